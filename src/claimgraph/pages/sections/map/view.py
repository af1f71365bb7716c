"""What an evidence map shows, and what it folds away so as to stay readable.

Each claim is drawn by itself, with its notes beside it and their studies beside those. A note or a study that bears
on several claims is drawn under each, so every line is short and no two claims' lines meet.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from operator import itemgetter

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.format.items import Claim, Question
from claimgraph.format.relations import STANCES, Edge
from claimgraph.pages.rule.evidence import short
from claimgraph.pages.sections.candidates.order import Lettered, lettered_claims
from claimgraph.pages.sections.evidence import all_notes_address
from claimgraph.pages.shared.links import ItemLink, item_link

_MOST_QUESTIONS = 4
_MOST_CLAIMS = 12
_MOST_DRAWN = 80  # notes in the whole map, though every side of a claim keeps one
_MOST_ON_A_CLAIM = 14
_MOST_FOLDED = 240  # titles listed inside the folds
_MOST_STUDIES = 4  # named beside one note
_READING_ORDER = (*STANCES, "informs")


class MapStudy(Struct, frozen=True, gc=False, array_like=True):
    """A study that a note on the map cites."""

    id: str
    link: ItemLink
    citation: str
    also: str  # the letters of the map's other claims on which it bears


class MapNote(Struct, frozen=True, gc=False, array_like=True):
    """A note as it bears on one claim, or on the question itself."""

    id: str
    link: ItemLink
    relation: str
    indirect: bool
    set_aside: bool  # all its studies are retracted


class Twig(Struct, frozen=True, gc=False, array_like=True):
    """The notes on one claim that cite the same studies."""

    row: int  # of its first note among the claim's, from 1
    notes: list[MapNote]
    studies: list[MapStudy]
    more_studies: int


class Branch(Struct, frozen=True, gc=False, array_like=True):
    """A claim with its notes. Notes that bear on the question itself make a branch without a link."""

    id: str
    letter: str
    link: ItemLink | None
    role: str
    twigs: list[Twig]
    folded: list[Twig]  # the first of the notes that are not drawn
    folded_counts: list[tuple[str, int]]  # all of them, by relation
    folded_retracted: int


class MapView(Struct, frozen=True, gc=False):
    """The content of one evidence map."""

    address: str  # of the page that it is on
    all_notes: str  # the address that lists what the folds do not
    branches: list[Branch]
    questions: list[tuple[ItemLink, str]]  # each with the claim's role, on a claim's page
    more_questions: int = 0
    more_claims: int = 0
    mentioned: int = 0  # notes that the question's text links and that have no other tie to it


def map_view(base: Base, item: Question | Claim) -> MapView | None:
    """The content of an item's map, if there is anything to draw."""
    addresses = base.address(item.id), all_notes_address(base, item.id)
    drawn = {claim: _stances(base, claim.id) for claim in lettered_claims(base, item.id)[:_MOST_CLAIMS]}
    if isinstance(item, Claim):
        bearings = base.network.questions_of(item.id)
        above = [
            (item_link(base, e.target), Lettered(item.id, "", e).role) for e in bearings[:_MOST_QUESTIONS]
        ]
        view = MapView(*addresses, _branches(base, drawn), above, len(bearings) - len(above))
        return view if any(drawn.values()) else None
    claims = base.network.bearing_on(item.id, "claim")
    on_claims = {edge.source for claim in claims for edge in _stances(base, claim.source)}
    background = [edge for edge in base.network.bearing_on(item.id, "note") if edge.source not in on_claims]
    view = MapView(
        *addresses,
        _branches(base, drawn | ({Lettered(item.id): background} if background else {})),
        [(item_link(base, item.id), "")],
        more_claims=len(claims) - len(drawn),
        mentioned=len(base.ledger.tally(item.id).notes) - len(on_claims) - len(background),
    )
    return view if view.branches else None


def _stances(base: Base, claim: str) -> list[Edge]:
    return [edge for edge in base.incoming(claim, *STANCES) if base.items[edge.source].kind == "note"]


def _branches(base: Base, stances: dict[Lettered, list[Edge]]) -> list[Branch]:
    letters: dict[str, dict[str, None]] = defaultdict(dict)
    for claim, edges in stances.items():
        for study in (study for edge in edges for study in base.ledger.studies_behind(edge.source)):
            letters[study.id][claim.letter] = None
    sizes = [len(edges) for edges in stances.values()]
    shares = _shares([min(size, _MOST_ON_A_CLAIM) for size in sizes], _MOST_DRAWN)
    listed = _shares([size - share for size, share in zip(sizes, shares, strict=True)], _MOST_FOLDED)
    branches = []
    for (claim, edges), share, room in zip(stances.items(), shares, listed, strict=True):
        ranked, is_claim = _in_proportion(base, edges), base.items[claim.id].kind == "claim"
        drawn, rest = ranked[:share], ranked[share:]
        relations = Counter(edge.relation for edge in rest)
        branches.append(
            Branch(
                short(claim.id),
                claim.letter,
                item_link(base, claim.id) if is_claim else None,
                claim.role if is_claim else "Background",
                _twigs(base, drawn, claim.letter, letters),
                _twigs(base, rest[:room], claim.letter, letters),
                [(name, relations[name]) for name in _READING_ORDER if relations[name]],
                sum(bool(item_link(base, edge.source).flags) for edge in rest),
            )
        )
    return branches


def _shares(wanted: Sequence[int], total: int) -> list[int]:
    """An even share of the total for each. What one does not need goes to the others."""
    shares = list(wanted)
    for served, place in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        shares[place] = min(wanted[place], total // (len(wanted) - served))
        total -= shares[place]
    return shares


def _in_proportion(base: Base, edges: list[Edge]) -> list[Edge]:
    """One from each side, then those that count towards the standing, each side in proportion to its size."""

    ranked = [
        ((not any(study.live for study in base.ledger.studies_behind(edge.source)), edge.indirect), edge)
        for edge in edges
    ]
    sizes, taken, turns = Counter(edge.relation for edge in edges), Counter[str](), []
    for rank, edge in sorted(ranked, key=itemgetter(0)):
        turns.append(((taken[edge.relation] > 0, rank, taken[edge.relation] / sizes[edge.relation]), edge))
        taken[edge.relation] += 1
    return [edge for _, edge in sorted(turns, key=itemgetter(0))]


def _twigs(base: Base, edges: list[Edge], letter: str, letters: dict[str, dict[str, None]]) -> list[Twig]:
    notes = defaultdict(list)
    for edge in sorted(edges, key=lambda edge: (edge.indirect, _READING_ORDER.index(edge.relation))):
        studies = sorted(base.ledger.studies_behind(edge.source), key=lambda study: (study.live, study.id))
        set_aside = bool(studies) and not studies[-1].live
        note = MapNote(
            short(edge.source), item_link(base, edge.source), edge.relation, edge.indirect, set_aside
        )
        notes[tuple(study.id for study in studies)].append(note)

    def named(id_: str) -> MapStudy:
        also = ", ".join(other for other in letters[id_] if other and other != letter)
        return MapStudy(short(id_), item_link(base, id_), base.citation(id_), also)

    rows = accumulate(map(len, notes.values()), initial=1)
    return [
        Twig(row, found, [named(id_) for id_ in ids[:_MOST_STUDIES]], max(0, len(ids) - _MOST_STUDIES))
        for (ids, found), row in zip(notes.items(), rows, strict=False)
    ]

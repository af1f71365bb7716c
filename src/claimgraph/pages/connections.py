"""Typed links both ways, and backlinks with their sentence."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.memo import per_base
from claimgraph.model import STANCES, Edge
from claimgraph.pages.body import sentence_around
from claimgraph.pages.links import ItemLink, clipped, item_link
from claimgraph.pages.paging import More, Paged, page_numbers, page_of
from claimgraph.pages.parts import Page

SHOWN = 20  # of each relation, on the item's own page

# How each relation reads from its source and from its target, the most telling first.
RELATION_WORDS = {
    "answers": ("Answers", "Answered by"),
    "supports": ("Supports", "Supported by"),
    "contradicts": ("Contradicts", "Contradicted by"),
    "qualifies": ("Qualifies", "Qualified by"),
    "cites": ("Cites", "Cited by"),
    "informs": ("Informs", "Informed by"),
    "extends": ("Extends", "Extended by"),
    "parallels": ("Parallels", "Paralleled by"),
    "explains": ("Explains", "Explained by"),
    "same_study_as": ("Same study as", "Same study as"),
    "start_with": ("Starts with", "Starting point for"),
    "mentions": ("Links to", "Linked from"),
}
# A source's page lists its notes and its other reports apart.
_ORDER = {name: index for index, name in enumerate(RELATION_WORDS) if name not in ("cites", "same_study_as")}


class Connection(Struct, frozen=True, gc=False, array_like=True):
    link: ItemLink
    indirect: bool = False
    why: str = ""
    sentence: tuple[str, str, str] | None = None  # before the link, the link, and after it


class Relation(Struct, frozen=True, gc=False, array_like=True):
    name: str
    label: str
    connections: list[Connection]
    more: More | None = None


def outgoing(base: Base, id_: str, *relations: str) -> list[Relation]:
    """These are never cut, since the item's own file lists them."""
    found: dict[str, list[Connection]] = defaultdict(list)
    for edge in base.outgoing(id_, *relations):
        found[edge.relation].append(Connection(item_link(base, edge.target), edge.indirect, edge.why))
    return [Relation(name, RELATION_WORDS[name][0], found[name]) for name in relations if name in found]


def incoming(base: Base, id_: str) -> list[Relation]:
    relations, start = [], 0
    for name, group in groupby(incoming_edges(base, id_), lambda edge: edge.relation):
        edges = list(group)
        hidden = len(edges) - SHOWN
        more = More(hidden, _paged(base, id_).holding(start + SHOWN)) if hidden > 0 else None
        relations.append(_relation(base, name, edges[:SHOWN], more))
        start += len(edges)
    return relations


def incoming_edges(base: Base, id_: str) -> list[Edge]:
    """In the order shown. What counts as evidence is listed by study instead."""
    edges = [
        edge
        for edge in base.incoming(id_)
        if edge.relation in _ORDER
        and not (
            edge.source.startswith("notes/") and (edge.relation in STANCES or edge.relation == "informs")
        )
    ]
    edges.sort(key=lambda edge: (_ORDER[edge.relation], edge.indirect, edge.source.startswith("notes/")))
    return edges


def overflow_addresses(base: Base, id_: str) -> dict[int, str]:
    """The pages that list every link to an item, if its own page does not."""
    edges = _kept_edges(base, id_)
    if all(count <= SHOWN for count in Counter(edge.relation for edge in edges).values()):
        return {}
    return {number: _paged(base, id_).address(number) for number in page_numbers(len(edges))}


def overflow_page(base: Base, id_: str, number: int) -> Page:
    edges, pager = page_of(_kept_edges(base, id_), _paged(base, id_), number)
    owner = item_link(base, id_)
    relations = [_relation(base, name, list(group)) for name, group in groupby(edges, lambda e: e.relation)]
    return Page(
        _paged(base, id_).address(number),
        f"{owner.kind}s/",
        f"Links to “{owner.title}”, page {number}",
        f"Everything that links to this {owner.kind}.",
        "all_links.html",
        {"owner": owner, "relations": relations, "pager": pager},
    )


_kept_edges = per_base(incoming_edges)


def _paged(base: Base, id_: str) -> Paged:
    return Paged(base.address(id_), "links")


def _relation(base: Base, name: str, edges: Sequence[Edge], more: More | None = None) -> Relation:
    if name == "mentions":
        connections = [Connection(item_link(base, e.source), sentence=_sentence(base, e)) for e in edges]
    else:
        connections = [Connection(item_link(base, e.source), e.indirect, clipped(e.why)) for e in edges]
    return Relation(name, RELATION_WORDS[name][1], connections, more)


def _sentence(base: Base, edge: Edge) -> tuple[str, str, str] | None:
    sentence = sentence_around(base, base.items[edge.source], _first_links(base, edge.source)[edge.target])
    return sentence if sentence[0] or sentence[2] else None


@per_base
def _first_links(base: Base, id_: str) -> dict[str, int]:
    """For each item that this one's body links to, the number of the first such link."""
    first: dict[str, int] = {}
    for index, target in enumerate(base.targets(id_)):
        first.setdefault(target.id, index)
    return first

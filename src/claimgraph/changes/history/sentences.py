"""Changes in words. The command, the pages and the feed all show these."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, get_args

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.changes.history.footing import Event, Named, StudyChange, StudyPart
from claimgraph.changes.history.steps import ClaimStep
from claimgraph.changes.history.trail import Fate, Trail
from claimgraph.diagnostics import shorten
from claimgraph.evidence.pool_wording import change_words
from claimgraph.evidence.wording import STANDING_LABELS, studies

_MOST_NAMED = 6  # studies in one sentence, for readers
_MOST_CLAIMS = 2  # in one sentence
_LONGEST_TITLE = 300
_SIDES = {"supports": "for", "contradicts": "against", "qualifies": "qualifying"}
_HAPPENED: dict[Event, str] = {
    "added": "added",
    "removed": "removed",
    "retracted": "retracted, and no longer counted",
    "reinstated": "no longer retracted, and counted again",
    "concern": "had a concern raised",
    "cleared": "cleared of a concern",
    "merged": "now made of reports that were counted apart",
    "moved": "changed stance",
    "revised": "had findings or figures edited",
}


class Phrase(Struct, frozen=True, gc=False, array_like=True):
    """Part of a sentence."""

    text: str
    item: str = ""  # today's id of what it names
    standing: str = ""  # if it is the label of one


Sentence = tuple[Phrase, ...]


def sentence(*parts: str | Phrase) -> Sentence:
    """A sentence of these words and phrases."""
    return tuple(Phrase(part) if isinstance(part, str) else part for part in parts if part)


def plain(words: Sentence) -> str:
    """The sentence as text, with the words of a claim in quotation marks."""
    return "".join(f"“{each.text}”" if each.item.startswith("claims/") else each.text for each in words)


class Seen(NamedTuple):
    """A study's part in a question, in today's terms."""

    name: Phrase
    sides: dict[Fate, tuple[Phrase, str]]  # for each claim, its name and words like "indirectly for"


class Narrator:
    """Words for the items of a trail's present time. For readers, it names only those that are still listed."""

    def __init__(self, base: Base, trail: Trail, *, for_readers: bool) -> None:
        self._base, self._trail, self._for_readers = base, trail, for_readers

    def item(self, named: Named, unlisted: str) -> Phrase:
        """A claim or a question, by its title today."""
        id_, is_listed = self._trail.fate(named)
        if is_listed:
            return Phrase(shorten(self._base.items[id_].title, _LONGEST_TITLE), id_)
        return Phrase(unlisted) if self._for_readers else Phrase(named.title, id_)

    def study(self, part: StudyPart) -> Phrase:
        """A study, by its name today."""
        if id_ := self._trail.study(part):
            return Phrase(self._base.citation(id_), id_)
        return Phrase("" if self._for_readers else part.reports[0].citation)

    def seen(self, part: StudyPart) -> Seen:
        """A study, and the sides that it takes."""
        sides = {}
        for claim, own in groupby(part.positions, key=lambda each: each.claim):
            words = " and ".join("indirectly " * each.indirect + _SIDES[each.relation] for each in own)
            sides[self._trail.fate(claim)] = self.item(claim, "a claim no longer listed"), words
        return Seen(self.study(part), sides)

    def claim(self, step: ClaimStep) -> Iterator[Sentence]:
        """How a claim's standing and pooled estimate moved."""
        name = self.item(step.claim, "A claim no longer listed")
        is_reworded = name.item in self._base.items and self._base.items[name.item].title != step.claim.title
        subject = (name, " (since reworded)" * is_reworded)
        was, now = (
            each and Phrase(STANDING_LABELS[each], standing=each) for each in (step.before, step.after)
        )
        if was and now and was != now:
            yield sentence(*subject, " went from ", was, " to ", now, ".")
        elif now and not was:
            yield sentence(*subject, " was added, standing at ", now, ".")
        elif was and not now:
            yield sentence(*subject, " was removed. It stood at ", was, ".")
        for change in step.pools if now else ():
            numbers = f": {change_words(change)}." if name.item else "."
            yield sentence(
                *subject, " has a new pooled estimate" if change.after else " is no longer pooled", numbers
            )

    def studies(
        self, changes: Iterable[StudyChange], earlier: "Narrator", *, name_claims: bool
    ) -> Iterator[Sentence]:
        """A sentence for each thing that happened, with the studies that it happened to."""
        alike: dict[tuple[Event, Sentence], list[Phrase]] = defaultdict(list)
        for change in changes:
            last, details = (self if change.after else earlier).seen(change.part), sentence()
            if change.event == "moved" and change.before:
                details = _moves(earlier.seen(change.before), last, name_claims)
            elif change.event in ("added", "removed"):
                details = _sides(last, name_claims, ", " if change.after else ", formerly ")
            alike[change.event, details].append(last.name)
        for (event, details), names in sorted(
            alike.items(), key=lambda pair: get_args(Event).index(pair[0][0])
        ):
            count = "One study" if len(names) == 1 else studies(len(names))
            yield sentence(f"{count} {_HAPPENED[event]}", *details, " (", *self.listed(names), ").")

    def listed(self, names: Sequence[Phrase]) -> Sentence:
        """The names of studies, in a row. For readers a long one is cut."""
        known = sorted(
            (name for name in names if name.item or not self._for_readers), key=lambda name: name.text
        )
        shown = known[:_MOST_NAMED] if self._for_readers else known
        more, unlisted = len(known) - len(shown), len(names) - len(known)
        rest = [f"{more:,} more"] * bool(more)
        rest += [f"{'a study' if unlisted == 1 else studies(unlisted)} no longer listed"] * bool(unlisted)
        return _joined([*((name,) for name in shown), *map(sentence, rest)], "; ")


def _sides(study: Seen, name_claims: bool, opening: str) -> Sentence:
    if len(study.sides) > _MOST_CLAIMS:
        return sentence(f"{opening}bearing on {len(study.sides):,} claims")
    sides = [
        sentence(f"{words} ", claim) if name_claims else sentence(words)
        for claim, words in study.sides.values()
    ]
    return sentence(opening * bool(sides), *_joined(sides, ", and "))


def _moves(before: Seen, after: Seen, name_claims: bool) -> Sentence:
    moves = []
    for key, (claim, _) in (before.sides | after.sides).items():
        was, now = (each.sides[key][1] if key in each.sides else "none" for each in (before, after))
        if was != now:
            moves.append(sentence(*((" on ", claim) if name_claims else ()), f": was {was}, now {now}"))
    return _joined(moves, "; and") if len(moves) <= _MOST_CLAIMS else sentence(f" on {len(moves):,} claims")


def _joined(parts: Sequence[Sentence], separator: str) -> Sentence:
    return tuple(phrase for part in parts for phrase in (Phrase(separator), *part))[1:]

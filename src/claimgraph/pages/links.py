"""How one item appears on another's page. Worked out once for each base, since hubs appear thousands of times."""

from typing import Literal
from weakref import WeakKeyDictionary, proxy

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.evidence import wording
from claimgraph.evidence.fingerprint import is_stale
from claimgraph.model import AnyItem, Claim, Kind, Note, Question

Flag = Literal["retracted", "concern", "cites-retracted", "set-aside", "stale"]


class ItemLink(Struct, frozen=True, gc=False, array_like=True):
    kind: Kind
    address: str
    title: str
    standing: str  # a claim's
    flags: tuple[Flag, ...]


class Card(Struct, frozen=True, gc=False, array_like=True):
    """A link with a line about the item."""

    link: ItemLink
    summary: str  # an answer, a standing's reason or a finding
    tally: tuple[str, ...] = ()  # a question's


class Links:
    def __init__(self, base: Base) -> None:
        self._base = base
        self._links: dict[str, ItemLink] = {}
        self._cards: dict[str, Card] = {}

    def link(self, id_: str) -> ItemLink:
        if id_ not in self._links:
            item = self._base.items[id_]
            standing = self._base.ledger.standing(id_).name if item.kind == "claim" else ""
            self._links[id_] = ItemLink(
                item.kind, self._base.address(id_), item.title, standing, self._flags(item)
            )
        return self._links[id_]

    def card(self, id_: str) -> Card:
        if id_ not in self._cards:
            self._cards[id_] = self._card(self._base.items[id_])
        return self._cards[id_]

    def _card(self, item: AnyItem) -> Card:
        link, ledger = self.link(item.id), self._base.ledger
        if isinstance(item, Question):
            return Card(link, item.answer, wording.tally_parts(ledger.tally(item.id)))
        if isinstance(item, Claim):
            return Card(link, wording.reason(ledger.standing(item.id)))
        return Card(link, item.finding if isinstance(item, Note) else "")

    def _flags(self, item: AnyItem) -> tuple[Flag, ...]:
        ledger = self._base.ledger
        if isinstance(item, Question):
            stale: tuple[Flag, ...] = ("stale",) if is_stale(ledger, item) else ()
            return (*stale, "set-aside") if ledger.tally(item.id).studies_set_aside else stale
        if isinstance(item, Claim):
            return ("set-aside",) if ledger.standing(item.id).studies_set_aside else ()
        if isinstance(item, Note):
            return () if all(study.live for study in ledger.studies_behind(item.id)) else ("cites-retracted",)
        integrity = ledger.study_of[item.id].integrity
        return (integrity,) if integrity else ()


_OF_BASE: WeakKeyDictionary[Base, Links] = WeakKeyDictionary()


def links_of(base: Base) -> Links:
    if base not in _OF_BASE:
        _OF_BASE[base] = Links(proxy(base))  # A strong reference would keep every base that `serve` loads.
    return _OF_BASE[base]

"""Typed links both ways, and backlinks with their sentence."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.format.relations import BEARINGS, RELATIONS, STANCES, Edge
from claimgraph.pages.sections.section import Section
from claimgraph.pages.shared.body import sentence_around
from claimgraph.pages.shared.links import ItemLink, clipped, item_link
from claimgraph.pages.shared.paging import More, Paged, page_numbers, page_of
from claimgraph.pages.shared.parts import Feature, Page, Pages, Site
from claimgraph.runtime.memo import per_base

SHOWN = 20  # of each relation, on the item's own page

# A source's page lists its notes, its other reports and its screenings apart.
_ORDER = {
    name: index
    for index, name in enumerate(RELATIONS)
    if RELATIONS[name].role not in ("evidence", "screening")
}
_OF_EVIDENCE = frozenset(STANCES + BEARINGS)
_TYPED = tuple(name for name in _ORDER if name != "mentions")


class Connection(Struct, frozen=True, gc=False, array_like=True):
    """One linked item, with the reason for the link or the sentence that holds it."""

    link: ItemLink
    indirect: bool = False
    why: str = ""
    sentence: tuple[str, str, str] | None = None  # before the link, the link, and after it


class Connections(Struct, frozen=True, gc=False, array_like=True):
    """An item's links of one relation, in one direction."""

    name: str
    label: str
    connections: list[Connection]
    more: More | None = None


def outgoing(base: Base, id_: str, *relations: str) -> list[Connections]:
    """An item's own links of these relations. None is left out, since its file lists them all."""
    found: dict[str, list[Connection]] = defaultdict(list)
    for edge in base.outgoing(id_, *relations):
        found[edge.relation].append(Connection(item_link(base, edge.target), edge.indirect, edge.why))
    return [Connections(name, RELATIONS[name].label, found[name]) for name in relations if name in found]


def typed_incoming(base: Base, id_: str) -> list[Connections]:
    """The first few links of each relation that other items' front matter makes to this one."""
    return _incoming(base, id_, backlinks=False) if base.incoming(id_, *_TYPED) else []


def links_address(base: Base, id_: str) -> str:
    """The first of the pages that list every link to an item. They exist if a relation has more than `SHOWN`."""
    return _paged(base, id_).address(1)


def _incoming(base: Base, id_: str, *, backlinks: bool) -> list[Connections]:
    relations, start = [], 0
    for name, group in groupby(_incoming_edges(base, id_), attrgetter("relation")):
        edges = list(group)
        hidden = len(edges) - SHOWN
        more = More(hidden, _paged(base, id_).holding(start + SHOWN)) if hidden > 0 else None
        if (name == "mentions") == backlinks:
            relations.append(_relation(base, name, edges[:SHOWN], more))
        start += len(edges)
    return relations


def _incoming_edges(base: Base, id_: str) -> list[Edge]:
    """In the order shown. What counts as evidence is listed by study instead."""
    edges = [
        edge
        for edge in base.incoming(id_)
        if edge.relation in _ORDER
        and not (edge.relation in _OF_EVIDENCE and edge.source.startswith("notes/"))
    ]
    edges.sort(key=lambda edge: (_ORDER[edge.relation], edge.indirect, edge.source.startswith("notes/")))
    return edges


def _overflow_pages(base: Base, site: Site) -> Pages:
    """The pages that list every link to an item, where its own page does not."""
    for id_, total in Counter(map(attrgetter("target"), base.edges)).items():
        edges = _kept_edges(base, id_) if total > SHOWN else []
        if any(count > SHOWN for count in Counter(edge.relation for edge in edges).values()):
            for number in page_numbers(len(edges)):
                yield _paged(base, id_).address(number), partial(_overflow_page, base, id_, number)


def _overflow_page(base: Base, id_: str, number: int) -> Page:
    edges, pager = page_of(_kept_edges(base, id_), _paged(base, id_), number)
    owner = item_link(base, id_)
    relations = [_relation(base, name, list(group)) for name, group in groupby(edges, lambda e: e.relation)]
    return Page(
        _paged(base, id_).address(number),
        f"{owner.kind}s/",
        f"Links to “{owner.title}”, page {number}",
        f"Everything that links to this {owner.kind}.",
        "sections/connections/all_links.html",
        {"owner": owner, "relations": relations, "pager": pager},
    )


_kept_edges = per_base(_incoming_edges)


def _paged(base: Base, id_: str) -> Paged:
    return Paged(base.address(id_), "links")


def _relation(base: Base, name: str, edges: Sequence[Edge], more: More | None = None) -> Connections:
    if name == "mentions":
        connections = [Connection(item_link(base, e.source), sentence=_sentence(base, e)) for e in edges]
    else:
        connections = [Connection(item_link(base, e.source), e.indirect, clipped(e.why)) for e in edges]
    return Connections(name, RELATIONS[name].reverse_label, connections, more)


def _sentence(base: Base, edge: Edge) -> tuple[str, str, str] | None:
    if edge.in_property:  # the value around the link is not published
        return None
    sentence = sentence_around(base, base.items[edge.source], edge.link)
    return sentence if sentence[0] or sentence[2] else None


FEATURE = Feature(_overflow_pages)
BACKLINKS = Section(
    "cg-backlinks",
    "Linked from",
    lambda base, item: next(iter(_incoming(base, item.id, backlinks=True)), None),
    "sections/connections/connections.html:backlinks",
)

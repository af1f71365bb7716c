"""Items and the edges between them, both ways."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from claimgraph.format.items import AnyItem, Source
from claimgraph.format.kinds import Kind
from claimgraph.format.relations import BEARINGS, Edge


class Network:
    """Items by id, with their edges indexed from both ends."""

    def __init__(self, items: Mapping[str, AnyItem], edges: Iterable[Edge]) -> None:
        """Edges whose ends are not both among the items are left out."""
        self.items = items
        self.edges = tuple([edge for edge in edges if edge.source in items and edge.target in items])
        self.sources = {id_: item for id_, item in items.items() if isinstance(item, Source)}
        self._outgoing: dict[str, list[Edge]] = defaultdict(list)
        self._incoming: dict[str, list[Edge]] = defaultdict(list)
        # Most edges are mentions, and most callers want the others, so those are also kept apart.
        self._typed_outgoing: dict[str, list[Edge]] = defaultdict(list)
        self._typed_incoming: dict[str, list[Edge]] = defaultdict(list)
        for edge in self.edges:
            self._outgoing[edge.source].append(edge)
            self._incoming[edge.target].append(edge)
            if edge.relation != "mentions":
                self._typed_outgoing[edge.source].append(edge)
                self._typed_incoming[edge.target].append(edge)

    def outgoing(self, id_: str, *relations: str) -> list[Edge]:
        """The edges from an item, in the order written, of the given relations or of all."""
        if not relations:
            return list(self._outgoing.get(id_, ()))
        edges = (self._outgoing if "mentions" in relations else self._typed_outgoing).get(id_)
        return [edge for edge in edges if edge.relation in relations] if edges else []

    def incoming(self, id_: str, *relations: str) -> list[Edge]:
        """The edges to an item, in the order of their sources' ids, of the given relations or of all."""
        if not relations:
            return list(self._incoming.get(id_, ()))
        edges = (self._incoming if "mentions" in relations else self._typed_incoming).get(id_)
        return [edge for edge in edges if edge.relation in relations] if edges else []

    def in_degree(self, id_: str) -> int:
        """How many edges lead to an item."""
        return len(self._incoming.get(id_, ()))

    def degree(self, id_: str) -> int:
        """How many edges an item has, both ways."""
        return self.in_degree(id_) + len(self._outgoing.get(id_, ()))

    def linked_in_body(self, id_: str) -> list[str]:
        """The items that an item's body links to. Links in the author's own keys only lead from page to page."""
        return [edge.target for edge in self.outgoing(id_, "mentions") if not edge.in_property]

    def bearing_on(self, question: str, kind: Kind) -> list[Edge]:
        """The claims, or the notes, that answer or inform a question: one edge each, in `strongest_first` order."""
        edges = self.incoming(question, *BEARINGS)
        return strongest_first(edge for edge in edges if self.items[edge.source].kind == kind)

    def questions_of(self, id_: str) -> list[Edge]:
        """The questions that a claim or note answers or informs: one edge each, in `strongest_first` order."""
        return strongest_first(self.outgoing(id_, *BEARINGS))


def strongest_first(bearings: Iterable[Edge]) -> list[Edge]:
    """Direct answers, then indirect ones, then background. Of two edges between the same items, the first stays."""
    kept: dict[tuple[str, str], Edge] = {}
    for edge in sorted(bearings, key=lambda edge: (BEARINGS.index(edge.relation), edge.indirect)):
        kept.setdefault((edge.source, edge.target), edge)
    return list(kept.values())

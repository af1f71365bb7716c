"""Items and the edges between them, both ways."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from claimgraph.model import AnyItem, Edge, Source


class Network:
    def __init__(self, items: Mapping[str, AnyItem], edges: Iterable[Edge]) -> None:
        """Edges whose ends are not both among the items are left out."""
        self.items = items
        self.edges = tuple(edge for edge in edges if edge.source in items and edge.target in items)
        self.sources = {id_: item for id_, item in items.items() if isinstance(item, Source)}
        self._outgoing: dict[str, list[Edge]] = defaultdict(list)
        self._incoming: dict[str, list[Edge]] = defaultdict(list)
        for edge in self.edges:
            self._outgoing[edge.source].append(edge)
            self._incoming[edge.target].append(edge)

    def outgoing(self, id_: str, *relations: str) -> list[Edge]:
        """The edges from an item, in the order written, of the given relations or of all."""
        edges = self._outgoing.get(id_, ())
        return [edge for edge in edges if edge.relation in relations] if relations else list(edges)

    def incoming(self, id_: str, *relations: str) -> list[Edge]:
        """The edges to an item, in the order of their sources' ids, of the given relations or of all."""
        edges = self._incoming.get(id_, ())
        return [edge for edge in edges if edge.relation in relations] if relations else list(edges)

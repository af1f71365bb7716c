"""Making the graph of a whole base, or of one question or claim."""

from collections.abc import Iterable, Mapping
from itertools import chain
from operator import attrgetter
from urllib.parse import quote

from msgspec import structs

from claimgraph.evidence.fingerprint import is_stale
from claimgraph.evidence.ledger import Ledger
from claimgraph.evidence.verification import verifications
from claimgraph.format.items import AnyItem, Claim, Note, Question
from claimgraph.format.relations import STANCES, Edge
from claimgraph.graph.nodes import (
    About,
    AnyNode,
    CheckedReading,
    ClaimNode,
    Graph,
    NoteNode,
    QuestionNode,
    SourceNode,
)
from claimgraph.reading.verified import Entries
from claimgraph.settings import Settings

_EDGE_ORDER = attrgetter("target", "relation")


class GraphMaker:
    """Makes graphs of one base, describing an item once however many of them hold it."""

    def __init__(
        self, settings: Settings, ledger: Ledger, addresses: Mapping[str, str], verified: Entries
    ) -> None:
        self._settings, self._ledger, self._addresses = settings, ledger, addresses
        self._verified = verified
        self._nodes: dict[str, AnyNode] = {}

    def whole(self) -> Graph:
        """Every item and edge."""
        return self._graph(self._ledger.network.items)

    def of_question(self, question: str) -> Graph:
        """Its claims, its notes and every report of their studies, weighed in the whole base."""
        notes = self._ledger.tally(question).notes
        claims = (edge.source for edge in self._ledger.network.bearing_on(question, "claim"))
        return self._graph({question, *claims, *notes, *self._sources(notes)}, question=question)

    def of_claim(self, claim: str) -> Graph:
        """The notes that take a stance on it and every report of their studies, weighed in the whole base."""
        network = self._ledger.network
        notes = [
            e.source for e in network.incoming(claim, *STANCES) if network.items[e.source].kind == "note"
        ]
        return self._graph({claim, *notes, *self._sources(notes)}, claim=claim)

    def about(self, question: str = "", claim: str = "") -> About:
        """What a graph says of itself."""
        settings, rule = self._settings, self._ledger.rule
        return About(
            settings.format, rule, settings.name, settings.license, settings.site_url, question, claim=claim
        )

    def node(self, id_: str) -> AnyNode:
        """The node of one item."""
        if id_ not in self._nodes:
            self._nodes[id_] = self._node(self._ledger.network.items[id_])
        return self._nodes[id_]

    def _sources(self, notes: Iterable[str]) -> list[str]:
        """Every report of the notes' studies, and of the studies in those that are reviews."""
        ledger = self._ledger
        studies = {study.id: study for note in notes for study in ledger.studies_behind(note)}
        inside = {id_ for study in studies.values() for id_ in study.includes if id_ in ledger.studies}
        return [source.id for id_ in {*studies, *inside} for source in ledger.studies[id_].sources]

    def _graph(self, ids: Iterable[str], question: str = "", claim: str = "") -> Graph:
        network = self._ledger.network
        nodes = {id_: self.node(id_) for id_ in sorted(ids)}
        inside = ([edge for edge in network.outgoing(id_) if edge.target in nodes] for id_ in nodes)
        edges = chain.from_iterable(sorted(own, key=_EDGE_ORDER) for own in inside)
        return Graph(
            self.about(question, claim),
            tuple(nodes.values()),
            tuple(map(self._checked, edges) if self._verified else edges),
        )

    def _checked(self, edge: Edge) -> Edge:
        readings = []
        for reading in edge.readings:
            found = (
                each
                for each in verifications(self._ledger, self._verified, edge.target, reading)
                if each.found
            )
            readings.append(CheckedReading(**structs.asdict(reading), verified=tuple(found)))
        return structs.replace(edge, readings=tuple(readings)) if readings else edge

    def _node(self, item: AnyItem) -> AnyNode:
        ledger, address = self._ledger, self._addresses[item.id]
        # In an address, only letters outside ASCII need encoding.
        common = (item.id, item.kind, item.title, address if address.isascii() else quote(address))
        if isinstance(item, Note):
            return NoteNode(item, *common)
        if isinstance(item, Claim):
            standing = ledger.standing(item.id)
            studies = len(standing.studies_for), len(standing.studies_against)
            return ClaimNode(
                item,
                *common,
                standing.name,
                *studies,
                standing.teams_for,
                standing.teams_against,
                standing.pooled,
            )
        if isinstance(item, Question):
            tally = ledger.tally(item.id)
            review = item.reviewed.date if item.reviewed else None, is_stale(ledger, item)
            counts = len(tally.notes), len(tally.studies), len(tally.direct_studies)
            return QuestionNode(item, *common, *review, *counts)
        study, team = ledger.study_of[item.id], next(iter(item.teams), None)
        names = study.id, ledger.citations[item.id], team
        authors = item.authors, tuple(name.written for name in item.byline.names if name.organisation)
        return SourceNode(item, *common, *names, item.status, not study.live, item.incomplete, *authors)

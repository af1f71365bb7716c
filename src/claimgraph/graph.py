"""The claim graph as plain data. These classes are the JSON export, and its schema is made from them."""

from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import quote

import msgspec
from msgspec import Meta, Struct

from claimgraph.evidence.standing import StandingName
from claimgraph.model import (
    FORMAT,
    RELATIONS,
    RULE,
    AnyItem,
    Claim,
    Edge,
    Integrity,
    Note,
    Question,
    Read,
    Reading,
    Source,
    Status,
)

if TYPE_CHECKING:
    from claimgraph.base import Base

Count = Annotated[int, Meta(ge=0)]
RELATION_NAMES = sorted({"cites", "mentions"}.union(*RELATIONS.values()))
_EDGE_ORDER = attrgetter("target", "relation")


class Node(Struct, frozen=True, gc=False, tag_field="kind"):
    id: str
    title: str
    url: Annotated[str, Meta(description="The item's page, relative to the site and percent-encoded.")]
    tags: tuple[str, ...]

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class QuestionNode(Node, frozen=True, tag="question"):
    """A question, its written answer, and how much stands behind it."""

    answer: str
    scope: str
    caveat: str
    reviewed: Annotated[str | None, Meta(description="The ISO date of the answer's last review.")]
    stale: Annotated[bool, Meta(description="Whether the evidence has changed since that review.")]
    notes: Count
    studies: Count
    direct_studies: Count


class ClaimNode(Node, frozen=True, tag="claim"):
    """A claim. The counts are of studies that test it directly and are not set aside."""

    standing: StandingName
    studies_for: Count
    studies_against: Count
    teams_for: Count
    teams_against: Count


class NoteNode(Node, frozen=True, tag="note"):
    """One finding. Its `cites` edges lead to the sources that its stances apply to."""

    finding: str
    limits: str


class SourceNode(Node, frozen=True, tag="source"):
    """One report of a study."""

    study: Annotated[str, Meta(description="The id of the study's main report.")]
    citation: Annotated[str, Meta(description="A short name that no other study has.")]
    team: Annotated[str | None, Meta(description="The first of `teams`.")]
    teams: tuple[str, ...]
    status: Status
    integrity: Integrity | None
    set_aside: Annotated[bool, Meta(description="Whether any report of the study is retracted.")]
    design: str
    incomplete: Annotated[bool, Meta(description="Whether only an identifier is known.")]
    authors: tuple[str, ...]
    year: int | None
    venue: str
    volume: str
    issue: str
    pages: str
    publisher: str
    entry_type: Annotated[str, Meta(description="A CSL type, if a bibliography gave one.")]
    doi: str
    arxiv: str
    link: Annotated[str, Meta(description="The source's own web address.")]


AnyNode = QuestionNode | ClaimNode | NoteNode | SourceNode


class FigureData(Struct, frozen=True, gc=False):
    """A figure as the note gives it. The value is text, since it may be a range."""

    what: str
    value: str
    unit: str


class ReadingData(Struct, frozen=True, gc=False):
    """Where in a source a note looked, and how much of it was read."""

    at: str
    read: Read
    figures: tuple[FigureData, ...]
    quote: str


class EdgeData(Struct, frozen=True, gc=False, omit_defaults=True):
    """A relation. There is one for each source, target and relation, and only `cites` has readings."""

    source: str
    target: str
    key: Annotated[str, Meta(description="source|relation|target")]
    relation: Annotated[str, Meta(extra_json_schema={"enum": RELATION_NAMES})]
    indirect: bool
    why: str
    readings: tuple[ReadingData, ...] = ()


class About(Struct, frozen=True, gc=False, omit_defaults=True):
    """The base, and the part of it that the file holds."""

    format: Annotated[int, Meta(extra_json_schema={"const": FORMAT})]
    rule: Annotated[int, Meta(description="The version of the rule that gave the standings.")]
    name: str
    license: str
    site_url: str = ""
    question: Annotated[str, Meta(description="The question that the file is limited to.")] = ""
    without: Annotated[tuple[str, ...], Meta(description="The studies that were left out.")] = ()


class Graph(Struct, frozen=True, gc=False):
    """A claim graph as node-link data. Nodes are sorted by id, and edges by source, target and relation."""

    directed: Annotated[bool, Meta(extra_json_schema={"const": True})]
    multigraph: Annotated[bool, Meta(extra_json_schema={"const": True})]
    graph: About
    nodes: tuple[AnyNode, ...]
    edges: tuple[EdgeData, ...]


class GraphMaker:
    """Makes the whole graph and each question's, describing an item once however many of them hold it."""

    def __init__(self, base: "Base", without: Iterable[str] = ()) -> None:
        self._without = tuple(sorted({base.study(source).id for source in without}))
        self.base = base.without(*self._without)
        self._nodes: dict[str, AnyNode] = {}
        self._edges: dict[str, list[EdgeData]] = {}

    def whole(self) -> Graph:
        edges = [edge for id_ in self.base.items for edge in self._edges_from(id_)]
        return self._graph(self.base.items, edges)

    def of_question(self, question: str) -> Graph:
        """Its claims, its notes and every report of their studies, weighed in the whole base."""
        base = self.base
        notes = base.ledger.tally(question).notes
        ids = {question, *notes, *(edge.source for edge in base.incoming(question, "answers", "informs"))}
        studies = {study.id: study for note in notes for study in base.ledger.studies_behind(note)}
        ids.update(source.id for study in studies.values() for source in study.sources)
        ordered = sorted(ids)
        edges = [edge for id_ in ordered for edge in self._edges_from(id_) if edge.target in ids]
        return self._graph(ordered, edges, question)

    def node(self, id_: str) -> AnyNode:
        if id_ not in self._nodes:
            self._nodes[id_] = _node(self.base, self.base.items[id_])
        return self._nodes[id_]

    def _edges_from(self, id_: str) -> list[EdgeData]:
        if id_ not in self._edges:
            self._edges[id_] = sorted(map(_edge, self.base.outgoing(id_)), key=_EDGE_ORDER)
        return self._edges[id_]

    def _graph(self, ids: Iterable[str], edges: list[EdgeData], question: str = "") -> Graph:
        settings = self.base.settings
        about = About(
            FORMAT, RULE, settings.name, settings.license, settings.site_url, question, self._without
        )
        return Graph(True, True, about, tuple(map(self.node, ids)), tuple(edges))


def node_link_data(base: "Base") -> dict[str, Any]:
    """What parsing the JSON export gives."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(GraphMaker(base).whole()))
    return data


def _node(base: "Base", item: AnyItem) -> AnyNode:
    address = base.address(item.id)  # in which only letters outside ASCII need encoding
    common = (item.id, item.title, address if address.isascii() else quote(address), item.tags)
    if isinstance(item, Note):
        return NoteNode(*common, item.finding, item.limits)
    if isinstance(item, Claim):
        standing = base.ledger.standing(item.id)
        studies = len(standing.studies_for), len(standing.studies_against)
        return ClaimNode(*common, standing.name, *studies, standing.teams_for, standing.teams_against)
    if isinstance(item, Question):
        tally = base.ledger.tally(item.id)
        review = item.reviewed.date if item.reviewed else None, base.is_stale(item)
        counts = len(tally.notes), len(tally.studies), len(tally.direct_studies)
        return QuestionNode(*common, item.answer, item.scope, item.caveat, *review, *counts)
    return _source_node(base, item, common)


def _source_node(base: "Base", source: Source, common: tuple[str, str, str, tuple[str, ...]]) -> SourceNode:
    study = base.ledger.study_of[source.id]
    return SourceNode(
        *common,
        study=study.id,
        citation=base.citation(source.id),
        team=source.teams[0] if source.teams else None,
        teams=source.teams,
        status=source.status,
        integrity=source.integrity,
        set_aside=not study.live,
        design=source.design,
        incomplete=source.incomplete,
        authors=source.authors,
        year=source.year,
        venue=source.venue,
        volume=source.volume,
        issue=source.issue,
        pages=source.pages,
        publisher=source.publisher,
        entry_type=source.entry_type,
        doi=source.doi,
        arxiv=source.arxiv,
        link=source.url,
    )


def _edge(edge: Edge) -> EdgeData:
    key = f"{edge.source}|{edge.relation}|{edge.target}"
    readings = tuple(map(_reading, edge.readings)) if edge.readings else ()
    return EdgeData(edge.source, edge.target, key, edge.relation, edge.indirect, edge.why, readings)


def _reading(reading: Reading) -> ReadingData:
    figures = tuple([FigureData(figure.what, figure.value, figure.unit) for figure in reading.figures])
    return ReadingData(reading.at, reading.read, figures, reading.quote)

"""A question's page."""

from collections import Counter
from typing import Any

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.evidence import wording
from claimgraph.model import Edge, Question
from claimgraph.pages import connections
from claimgraph.pages.contribute import new_evidence
from claimgraph.pages.downloads import question_downloads
from claimgraph.pages.evidence_lists import Group, groups, questions_by_study
from claimgraph.pages.evidence_map import map_view
from claimgraph.pages.frame import item_frame, item_page
from claimgraph.pages.links import Card, ItemLink, card, clipped, item_link
from claimgraph.pages.parts import Page
from claimgraph.pages.search import possibly_relevant
from claimgraph.pages.what_if import what_if_file

_MONTHS = "January February March April May June July August September October November December"
_CLAIMS_WITH_EVIDENCE = 8
_RELATED = 5
_QUESTIONS_A_STUDY = 50  # Keeps the search for related questions linear when one study is behind them all.


class Candidate(Struct, frozen=True, array_like=True):
    card: Card
    indirect: bool
    why: str
    sides: list[Group]


def question_page(base: Base, question: Question) -> Page:
    tally = base.ledger.tally(question.id)
    reviewed = _in_words(question.reviewed.date) if question.reviewed else ""
    new_file = new_evidence(base, question)
    frame = item_frame(base, question, _schema(question), tally.studies_set_aside, new_file, reviewed)
    edges = connections.incoming_edges(base, question.id)
    answers, background = (
        [edge for edge in edges if edge.relation == relation][: connections.SHOWN]
        for relation in ("answers", "informs")
    )
    parts = wording.tally_parts(tally)
    view = {
        "answer": question.answer,
        "scope": question.scope,
        "caveat": question.caveat,
        "tally": parts,
        "candidates": [_candidate(base, e, n < _CLAIMS_WITH_EVIDENCE) for n, e in enumerate(answers)],
        "background": [_candidate(base, edge, False) for edge in background],
        "more": {relation.name: relation.more for relation in frame.incoming},
        "what_if": what_if_file(base, question),
        "map": map_view(base, question),
        "sources": groups(base, question.id),
        "start_with": [item_link(base, edge.target) for edge in base.outgoing(question.id, "start_with")],
        "related": _related(base, question),
        "unassessed": [card(base, id_) for id_ in possibly_relevant(base, question)],
        "downloads": question_downloads(base, question),
    }
    return item_page(question, frame, question.answer or f"No answer yet. {', '.join(parts)}.", view)


def _candidate(base: Base, edge: Edge, with_evidence: bool) -> Candidate:
    sides = groups(base, edge.source, in_brief=True) if with_evidence else []
    return Candidate(card(base, edge.source), edge.indirect, clipped(edge.why), sides)


def _related(base: Base, question: Question) -> list[tuple[ItemLink, int]]:
    """Other questions, with the number of live studies that each shares with this one."""
    studies, asking = base.ledger.tally(question.id).studies, questions_by_study(base)
    met = Counter(
        other for study in studies for other in asking[study][:_QUESTIONS_A_STUDY] if other != question.id
    )
    own = set(studies)
    shared = {
        id_: len(own.intersection(base.ledger.tally(id_).studies)) for id_, _ in met.most_common(_RELATED)
    }
    return [
        (item_link(base, id_), shared[id_]) for id_ in sorted(shared, key=lambda id_: (-shared[id_], id_))
    ]


def _schema(question: Question) -> dict[str, Any]:
    schema: dict[str, Any] = {"@type": "Question"}
    if question.answer:
        schema["acceptedAnswer"] = {"@type": "Answer", "text": question.answer}
    if question.reviewed:
        schema["dateModified"] = question.reviewed.date
    return schema


def _in_words(iso_date: str) -> str:
    """The same in every locale, unlike strftime."""
    year, month, day = map(int, iso_date.split("-"))
    return f"{day} {_MONTHS.split()[month - 1]} {year}"

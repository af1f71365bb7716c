"""A note's page."""

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.evidence.wording import READ_LABELS
from claimgraph.model import STANCES, Note, Reading
from claimgraph.pages.connections import SHOWN, outgoing
from claimgraph.pages.frame import item_frame, item_page
from claimgraph.pages.links import Card, card, item_link
from claimgraph.pages.parts import Page


class Cited(Struct, frozen=True, gc=False, array_like=True):
    card: Card
    readings: list[tuple[str, str, tuple[object, ...], str]]  # where, how much was read, figures and quote


def note_page(base: Base, note: Note) -> Page:
    cited = []
    through_claims: dict[str, None] = {}
    for edge in base.outgoing(note.id):
        if edge.relation == "cites":
            cited.append(Cited(card(base, edge.target), [_shown(reading) for reading in edge.readings]))
        elif edge.relation in STANCES:
            through_claims |= {e.target: None for e in base.outgoing(edge.target, "answers", "informs")}
    set_aside = [study.id for study in base.ledger.studies_behind(note.id) if not study.live]
    frame = item_frame(base, note, {"@type": "Article", "headline": note.title}, set_aside)
    questions = list(through_claims)
    view = {
        "finding": note.finding,
        "limits": note.limits,
        "cited": cited,
        "stances": outgoing(base, note.id, *STANCES, "informs"),
        "questions": [item_link(base, id_) for id_ in questions[:SHOWN]],
        "more_questions": max(len(questions) - SHOWN, 0),
        "related": outgoing(base, note.id, "extends", "parallels", "explains"),
    }
    return item_page(note, frame, card(base, note.id).summary, view)


def _shown(reading: Reading) -> tuple[str, str, tuple[object, ...], str]:
    """Without its line number, which any edit above it would change."""
    return reading.at, READ_LABELS[reading.read], reading.figures, reading.quote

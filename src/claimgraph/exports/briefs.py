"""An evidence brief for each question, in Markdown that stands by itself."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from claimgraph.base import Base
from claimgraph.evidence import wording
from claimgraph.evidence.fingerprint import is_stale
from claimgraph.evidence.pool_wording import effect_words
from claimgraph.evidence.screening import last_searched
from claimgraph.evidence.stances import Stance
from claimgraph.evidence.verification import Verification
from claimgraph.exports.how_found import how_found
from claimgraph.exports.look import caption, integrity_mark, web_addresses
from claimgraph.exports.prose import prose
from claimgraph.exports.text import credit, lines_file, markdown_address
from claimgraph.exports.text import markdown_text as text
from claimgraph.format.items import Claim, Note, summary_of
from claimgraph.format.records import Reading
from claimgraph.format.relations import STANCES, Edge
from claimgraph.graph.nodes import AnyNode, Graph, QuestionNode, SourceNode
from claimgraph.reading.markdown.text_links import with_outside_links
from claimgraph.runtime.memo import per_base

PREAMBLE = (
    "A standing describes the studies in this collection and is not a verdict. Evidence is direct if the study "
    "itself tested the claim. Several notes or reports on one study count once, and a retracted study is set aside."
)


def write_briefs(graph: Graph, base: Base) -> bytes:
    """One Markdown file with the answer, claims, notes and references of each question, or of one claim."""
    about = graph.about
    subjects = [node for node in graph.nodes if isinstance(node, QuestionNode) or node.id == about.claim]
    is_one = bool(about.question or about.claim)
    blocks = [] if is_one else [f"# {text(about.name)}", PREAMBLE]
    for node in subjects:
        blocks += _Brief(base, node, 1 if is_one else 2).blocks(left_out=about.without)
    closing = [PREAMBLE] if is_one else [] if subjects else ["This base has no questions yet."]
    return lines_file(["\n\n".join([*blocks, "---", *closing, text(credit(about))])])


class _Brief:
    def __init__(self, base: Base, subject: AnyNode, level: int) -> None:
        self._base, self._subject, self._level = base, subject, level
        self._studies: set[str] = set()

    def blocks(self, left_out: tuple[str, ...]) -> Iterator[str]:
        base, subject = self._base, self._subject
        yield self._heading(0, subject.title)
        if isinstance(subject, QuestionNode):
            yield from self._answer(subject, left_out)
            claims = base.network.bearing_on(subject.id, "claim")
            for relation, title in (("answers", "Candidate answers"), ("informs", "Background claims")):
                edges = [edge for edge in claims if edge.relation == relation]
                yield from self._section(title, (block for edge in edges for block in self._claim(edge)))
            notes, body_title = base.ledger.tally(subject.id).notes, "Synthesis"
        else:
            yield from filter(None, self._standing(subject.id))
            taking_sides = {edge.source for edge in base.incoming(subject.id, *STANCES)}
            notes, body_title = (
                tuple(sorted(n for n in taking_sides if base.items[n].kind == "note")),
                "The claim",
            )
        self._studies.update(study.id for note in notes for study in base.ledger.studies_behind(note))
        yield from self._section(body_title, [prose(subject.item.body.html, self._link, self._level + 2)])
        yield from self._section("Notes", ["\n".join(map(self._note, notes))])
        if isinstance(subject, QuestionNode):
            yield from self._section("How the evidence was found", how_found(base, subject.item))
        # Last, since the synthesis can cite a source that no note does.
        references = sorted(_reference(base, id_) for id_ in self._studies)
        yield from self._section("References", ["\n".join(references)])

    def _heading(self, depth: int, title: str) -> str:
        return f"{'#' * (self._level + depth)} {text(title)}"

    def _section(self, title: str, blocks: Iterable[str]) -> list[str]:
        filled = list(filter(None, blocks))
        return [self._heading(1, title), *filled] if filled else []

    def _answer(self, question: QuestionNode, left_out: tuple[str, ...]) -> Iterator[str]:
        answer = question.item.answer
        yield f"**Answer:** {text(answer)}" if answer else "No answer has been written."
        review = [f"Reviewed {question.reviewed}"] if question.reviewed else []
        review += [f"Last searched {day}"] if (day := last_searched(question.item)) else []
        yield " · ".join([*wording.tally_parts(self._base.ledger.tally(question.id)), *review])
        if left_out:
            yield (
                f"**Left out:** {text(', '.join(left_out))}. Standings and counts are recomputed; "
                "the written answer and synthesis are not."
            )
        elif question.stale:
            yield "**The evidence has changed since this answer was reviewed.**"
        for label, words in (("Scope", question.item.scope), ("Caveat", question.item.caveat)):
            if words:
                yield f"**{label}:** {text(words)}"
        if site_url := self._base.settings.site_url:
            yield f"Current version: <{markdown_address(site_url + question.url)}>"

    def _claim(self, edge: Edge) -> Iterator[str]:
        yield self._heading(2, self._base.items[edge.source].title)
        if edge.indirect:
            yield f"This bears on the question only indirectly. {text(edge.why)}".rstrip()
        yield from self._standing(edge.source)

    def _standing(self, claim: str) -> Iterator[str]:
        standing = self._base.ledger.standing(claim)
        sentences = [
            wording.reason(standing),
            *([wording.count_sentences(standing)] if standing.pooled else []),
            *self._base.caveats(claim),
            wording.would_change(standing),
        ]
        yield f"**{wording.STANDING_LABELS[standing.name]}.** {text(' '.join(sentences))}"
        yield from self._judgements(claim)
        groups: dict[tuple[bool, bool, int, str], list[Stance]] = defaultdict(list)
        for stance in standing.stances:
            place = not stance.study.live, stance.indirect, STANCES.index(stance.relation), stance.study.id
            groups[place].append(stance)
        yield "\n".join(self._stance(groups[key]) for key in sorted(groups))

    def _judgements(self, id_: str) -> Iterator[str]:
        """What stands beside a claim's standing, and does not move it."""
        claim, ledger = self._base.items[id_], self._base.ledger
        assert isinstance(claim, Claim)
        if argued := wording.argued_from(len(ledger.argued_from(id_))):
            yield f"It is also {argued}, which moves no standing."
        if claim.assessment:
            yield f"**Assessment:** {text(wording.assessment_words(claim.assessment, is_stale(ledger, claim)))}"
        if claim.needs:
            yield f"**Needs:** {text(claim.needs)}"

    def _stance(self, stances: list[Stance]) -> str:
        first = stances[0]
        marks = [wording.STANCE_LABELS[first.relation], "indirect" if first.indirect else "direct"]
        marks += [] if first.study.live else ["set aside"]
        marks += ["a review"] if first.study.includes else []
        lines = [f"- **{', '.join(marks)}:** {text(caption(self._base.graphs.node(first.study.id)))}"]
        for stance in stances:
            note = self._base.items[stance.note]
            why = f" ({text(stance.why)})" if stance.why else ""
            lines.append(f"  - {text(summary_of(note) or note.title)}{why}")
        return "\n".join(lines)

    def _note(self, id_: str) -> str:
        note = self._base.items[id_]
        assert isinstance(note, Note)
        lines = [f"- {text(note.title)}", *([f"  - Finding: {text(note.finding)}"] if note.finding else [])]
        lines += _own_fields(self._base, id_)
        for edge in sorted(self._base.outgoing(id_, "cites"), key=lambda edge: edge.target):
            for reading in edge.readings:
                lines.append(
                    _reading(
                        self._citation(edge.target), reading, self._base.verifications(edge.target, reading)
                    )
                )
        return "\n".join([*lines, *([f"  - Limits: {text(note.limits)}"] if note.limits else [])])

    def _citation(self, source: str) -> str:
        mark = "" if self._base.ledger.study_of[source].live else ", retracted study"
        return text(self._base.citation(source)) + mark

    def _link(self, index: int, typed: str) -> str:
        """A link to a note or a source becomes a citation, since the reader may have only this file."""
        base, subject = self._base, self._subject.id
        link, item = base.items[subject].body.links[index], base.items.get(base.targets(subject)[index].id)
        if item is None:
            return typed
        if item.kind == "source":
            self._studies.add(base.ledger.study_of[item.id].id)
            if link.form == "citation" or not link.text:
                return ", ".join(filter(None, (self._citation(item.id), text(link.text))))
            return f"{typed} ({self._citation(item.id)})"
        words = typed if link.text or item.id == subject else text(item.title)
        cited = "; ".join(map(self._citation, sorted(s.id for s in base.ledger.studies_behind(item.id))))
        return f"{words} ({cited})" if cited else words


@per_base  # Many questions can cite one study.
def _reference(base: Base, study: str) -> str:
    reports = [base.graphs.node(source.id) for source in base.studies[study].sources]
    entries = [_entry(report) for report in reports if isinstance(report, SourceNode)]
    details = (line for report in reports for line in _own_fields(base, report.id))
    return "\n".join(["- " + "\n  - Also reported as ".join(entries), *dict.fromkeys(details)])


def _own_fields(base: Base, id_: str) -> list[str]:
    item = base.items[id_]
    pairs = base.settings.vocabulary.labelled(item) if item.fields else ()
    return [f"  - {text(label)}: {text(value)}" for label, value in pairs]


def _reading(citation: str, reading: Reading, verifications: tuple[Verification, ...]) -> str:
    at = "".join(map(_linked, with_outside_links(reading.at)))
    where = ", ".join(filter(None, (citation, at, wording.READ_LABELS[reading.read])))
    figures = [": ".join(filter(None, (f.what, f"{f.value} {f.unit}".strip()))) for f in reading.figures]
    details = [
        *figures,
        *([effect_words(reading.effect)] if reading.effect else []),
        *(f"“{each.text}” {each.words}." for each in verifications if each.what == "quote"),
    ]
    return "\n".join([f"  - Source: {where}", *(f"    - {text(detail)}" for detail in details)])


def _linked(piece: tuple[str, str]) -> str:
    words, address = piece
    if address:
        return f"[{text(words)}]({markdown_address(address)})"
    return re.sub("!$", r"\\!", text(words))  # Before a link, "!" would make an image of it.


def _entry(source: SourceNode) -> str:
    place = ", ".join(filter(None, (source.item.venue, source.item.volume, source.item.pages)))
    parts = (integrity_mark(source), "; ".join(source.item.authors), source.title, place)
    sentences = [text(part if part[-1] in ".?!" else f"{part}.") for part in parts if part]
    addresses = [f"<{address}>" for address in dict.fromkeys(map(markdown_address, web_addresses(source)))]
    return " ".join([f"{text(source.citation)}:", *sentences, *addresses])

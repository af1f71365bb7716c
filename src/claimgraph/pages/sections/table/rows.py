"""A study's row: its marks, its values of the base's own fields, and the notes that opening it shows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import structs

from claimgraph.base import Base
from claimgraph.diagnostics import counted
from claimgraph.evidence.pool_wording import effect_words
from claimgraph.evidence.standing import without_covered_reviews
from claimgraph.evidence.studies import Study
from claimgraph.evidence.wording import READ_LABELS
from claimgraph.format.items import Note
from claimgraph.format.own_fields import OwnField, OwnValue, own_text
from claimgraph.format.records import Reading
from claimgraph.format.relations import STANCES
from claimgraph.pages.history.told import since_reviews
from claimgraph.pages.rule.evidence import own_values, short
from claimgraph.pages.sections.candidates.order import Lettered, lettered_claims
from claimgraph.pages.sections.evidence import all_notes_address, entries_of, how_read, readings
from claimgraph.pages.sections.table.parts import Mark, NoteStance, RowNote, ShownReading, TableRow
from claimgraph.pages.shared.links import clipped, item_link, source_facts
from claimgraph.pages.shared.paging import More

NO_SOURCE = ""  # in place of a study's id
_MOST_NOTES = 300  # in the opened rows of one page
_MOST_READINGS = 6  # of one study in one note; the note's page has the rest
_MOST_QUOTES = 3  # of one reading

Side = tuple[bool, int]  # whether a stance is indirect, and its relation's place in STANCES


class RowMaker:
    """Makes the rows of one question's or claim's page. It gives each finding once, in the first row that can."""

    def __init__(self, base: Base, id_: str) -> None:
        self._base, self._id = base, id_
        self.claims = lettered_claims(base, id_)
        self._letters = {claim.id: claim.letter for claim in self.claims}
        self._since = since_reviews(base).get(id_)
        self._given_under: dict[str, str] = {}
        # For each study: its notes, and by claim and side the notes that take that stance.
        self.notes: dict[str, dict[str, None]] = defaultdict(dict)
        self.sides: dict[str, dict[str, dict[Side, list[str]]]] = defaultdict(dict)
        for entry in entries_of(base, id_):
            self.notes[entry.study.id if entry.study else NO_SOURCE][entry.note] = None
        self._stances = {
            note: [edge for edge in base.outgoing(note, *STANCES) if edge.target in self._letters]
            for notes in self.notes.values()
            for note in notes
        }
        for study, notes in self.notes.items():
            for edge in (edge for note in notes for edge in self._stances[note]):
                side = edge.indirect, STANCES.index(edge.relation)
                self.sides[study].setdefault(edge.target, {}).setdefault(side, []).append(edge.source)
        self._covered = {
            (claim.id, stance.study.id, (stance.indirect, STANCES.index(stance.relation)))
            for claim in self.claims
            if (standing := base.ledger.standing(claim.id)).reviews
            for stance in without_covered_reviews([s for s in standing.stances if s.study.live])[1]
        }
        is_crowded = sum(map(len, self.notes.values())) > _MOST_NOTES
        self._notes_each = max(2, _MOST_NOTES // len(self.notes)) if is_crowded else _MOST_NOTES

    def fields(self, studies: Sequence[str]) -> list[OwnField]:
        """The base's own columns for which any of these studies, or of their notes here, has a value."""
        own = (field for field in self._base.settings.own_fields if field.column)
        return [field for field in own if any(self._values(study, field) for study in studies)]

    def row(
        self,
        id_: str,
        cells: Sequence[Sequence[Lettered]],
        fields: Sequence[OwnField],
        *,
        findings: bool = False,
    ) -> TableRow:
        """A study's row, with a cell for each group of claims. With `findings`, each mark says what was found."""
        base, study = self._base, self._base.studies.get(id_)
        citation = base.citation(id_) if study else "No source given"
        sides = self.sides[id_]
        marks = [
            [
                mark
                for claim in cell
                if claim.id in sides
                for mark in self._marks(id_, claim, citation, findings)
            ]
            for cell in cells
        ]
        notes = list(self.notes[id_])
        if len(notes) > 1:
            notes.sort(key=self._first_claim)
        in_columns = {cell[0].id for cell in cells if len(cell) == 1}
        hidden = len(notes) - self._notes_each
        return TableRow(
            short(id_),
            item_link(base, id_) if study else None,
            citation,
            list(self._facts(study)) if study else ["not counted"],
            how_read(base.ledger.reads(study)) if study else "",
            marks,
            [_cell(field, self._values(id_, field)) for field in fields],
            [self._note(note, id_, citation, in_columns) for note in notes[: self._notes_each]],
            More(hidden, all_notes_address(base, self._id)) if hidden > 0 else None,
            self._since.marks.get(id_, "") if self._since else "",
        )

    def _first_claim(self, note: str) -> tuple[int, str]:
        """A key that puts a study's notes in the order of the claims that they bear on."""
        letters = (self._letters[edge.target] for edge in self._stances[note])
        return min(((len(letter), letter) for letter in letters), default=(9, ""))

    def _facts(self, study: Study) -> Iterable[str]:
        yield from source_facts(study.main, study.design)
        if study.includes:
            yield f"includes {counted(len(study.includes), 'study', 'studies')} in this base"
        if all(self._is_second_hand(note, study.id) for note in self.notes[study.id]):
            yield "second-hand"

    def _is_second_hand(self, note: str, study: str) -> bool:
        return readings(self._base, note).get(study) == {"secondhand"}

    def _marks(self, study: str, claim: Lettered, citation: str, findings: bool) -> Iterable[Mark]:
        for side, notes in sorted(self.sides[study][claim.id].items()):
            note = min(notes, key=lambda note: self._is_second_hand(note, study)) if notes[1:] else notes[0]
            link, covered = item_link(self._base, note), (claim.id, study, side) in self._covered
            finding = (self._finding(note, citation) or link.title) if findings else ""
            yield Mark(claim.letter, STANCES[side[1]], side[0], link.address, covered, finding)

    def _finding(self, id_: str, citation: str) -> str:
        """A note's finding, the first time that it is asked for."""
        note = self._base.items[id_]
        if id_ in self._given_under or not (isinstance(note, Note) and note.finding):
            return ""
        self._given_under[id_] = citation
        return clipped(note.finding)

    def _note(self, id_: str, study: str, citation: str, in_columns: set[str]) -> RowNote:
        base, finding = self._base, self._finding(id_, citation)
        elsewhere = self._given_under.get(id_, citation) != citation
        stances = [
            NoteStance(
                self._letters[edge.target],
                None if edge.target in in_columns else item_link(base, edge.target),
                edge.relation,
                edge.indirect,
                clipped(edge.why),
            )
            for edge in self._stances[id_]
        ]
        cites = (
            edge for edge in base.outgoing(id_, "cites") if base.ledger.study_of[edge.target].id == study
        )
        found = [(edge.target, reading) for edge in cites for reading in edge.readings][:_MOST_READINGS]
        under = self._given_under[id_] if elsewhere else ""
        return RowNote(
            short(id_),
            item_link(base, id_),
            finding,
            under,
            stances,
            [_shown_reading(base, *each) for each in found],
        )

    def _values(self, study: str, field: OwnField) -> list[OwnValue]:
        """The study's one value, or the different ones that its notes here have, in any order declared."""
        base = self._base
        if field.kind == "note":
            found = [own_values([base.items[note]]).get(field.name) for note in self.notes[study]]
        else:
            found = [own_values(base.studies[study].sources).get(field.name)] if study else []
        parts = (value if isinstance(value, tuple) else (value,) for value in found if value is not None)
        different = {part: None for some in parts for part in some}
        return [value for value in field.values if value in different] or list(different)


def _shown_reading(base: Base, source_id: str, reading: Reading) -> ShownReading:
    """A reading in words, without its line number, which any edit above it would change."""
    effect = effect_words(reading.effect) if reading.effect else ""
    count = len(reading.all_quotes)
    quotes = base.verifications(source_id, reading)[:count] if count else ()
    shown = [structs.replace(quote, text=clipped(quote.text)) for quote in quotes[:_MOST_QUOTES]]
    read, at = READ_LABELS[reading.read], clipped(reading.at, 200)
    return ShownReading(read, at, shown, count - len(shown), reading.figures, effect)


def _cell(field: OwnField, values: list[OwnValue]) -> tuple[str, float | None]:
    """Numbers sort by size, and a field's `values` in the order declared."""
    text, first = clipped(", ".join(map(own_text, values)), 120), values[0] if values else None
    if isinstance(first, str) and first in field.values:
        return text, field.values.index(first)
    return text, first if isinstance(first, int | float) else None

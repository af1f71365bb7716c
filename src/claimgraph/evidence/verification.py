"""Which of a reading's quotes and figures were found in the paper, according to verified.yml, and how to say so.

That the words are in the paper does not show that the note draws the right conclusion, and no wording may imply it.
"""

import hashlib
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Struct

from claimgraph.evidence.ledger import Ledger
from claimgraph.format.fields import Field
from claimgraph.format.items import Source, identities
from claimgraph.format.records import Reading
from claimgraph.reading.verified import Entries

What = Literal["quote", "figure"]

FOUND_MEANS = "Found means only that the words are there, not that they bear out the note."


class Excerpt(Struct, frozen=True, gc=False):
    """Something that a reading takes from its source, and that can be looked up there."""

    what: What
    text: str
    value: str = ""  # the part of a figure's text that holds its numbers
    is_share: bool = False  # a risk difference, which the paper may give in percent


class Verification(Struct, frozen=True, gc=False):
    """Whether a quote, or the numbers of a figure or an effect, were found in the paper."""

    what: Annotated[What, Field("An effect counts as a figure.")]
    text: Annotated[str, Field("The quote, or the figure in words.")]
    found: bool = False
    page: Annotated[int | None, Field("The page of the PDF, from 1.")] = None
    in_abstract: Annotated[bool, Field("Whether the text was a bibliography's abstract.", optional=True)] = (
        False
    )
    report: Annotated[str, Field("The other report of the study that has it.", optional=True)] = ""
    words: str = ""  # like "Quote found in the paper, p. 4"


def excerpts(reading: Reading) -> Iterator[Excerpt]:
    """Its quotes, then its figures, then its effect."""
    yield from (Excerpt("quote", quote) for quote in reading.all_quotes)
    for figure in reading.figures:
        text = ": ".join(filter(None, (figure.what, f"{figure.value} {figure.unit}".rstrip())))
        yield Excerpt("figure", text, figure.value)
    if effect := reading.effect:
        text = f"{effect.measure}: {', '.join(f'{name} {number}' for name, number in effect.stated)}"
        yield Excerpt(
            "figure", text, "; ".join(number for _, number in effect.stated), effect.measure == "RD"
        )


def report_keys(report: Source) -> list[str]:
    """The digests by which the record may know a report. A file name is none of them, so a rename changes nothing."""
    names = (*identities(report), f"{report.title.casefold()} {report.year}")
    return [_digest(name)[:12] for name in names]


def entry_keys(report: Source, excerpt: Excerpt) -> list[str]:
    """The keys under which an excerpt may be recorded. A new entry takes the first."""
    words = _digest(excerpt.what, excerpt.text, excerpt.value)[:20]
    return [f"{key}-{words}" for key in report_keys(report)]


def _digest(*texts: str) -> str:
    """Every base's verified.yml holds these, so they must never change."""
    parts = (text.encode() for text in texts)
    return hashlib.sha256(b"".join(b"%d:%b" % (len(part), part) for part in parts)).hexdigest()


def reports_for(ledger: Ledger, source_id: str) -> list[Source]:
    """Every report of a source's study, starting with that source."""
    return sorted(ledger.study_of[source_id].sources, key=lambda report: report.id != source_id)


def verifications(
    ledger: Ledger, entries: Entries, source_id: str, reading: Reading
) -> tuple[Verification, ...]:
    """One for each of a reading's `excerpts`."""
    return tuple(_verification(ledger, entries, source_id, excerpt) for excerpt in excerpts(reading))


def _verification(ledger: Ledger, entries: Entries, source_id: str, excerpt: Excerpt) -> Verification:
    subject = "Quote" if excerpt.what == "quote" else "Figure"
    for report in reports_for(ledger, source_id) if entries else ():
        if place := next(filter(None, map(entries.get, entry_keys(report, excerpt))), None):
            page = int(place.removeprefix("page ")) if place.startswith("page") else None
            other, in_abstract = "" if report.id == source_id else report.id, place == "abstract"
            where = place_words(page, in_abstract, ledger.citations[other] if other else "")
            words = f"Quote found in {where}" if subject == "Quote" else f"The numbers occur in {where}"
            return Verification(excerpt.what, excerpt.text, True, page, in_abstract, other, words)
    return Verification(excerpt.what, excerpt.text, words=f"{subject} not checked against the paper")


def place_words(page: int | None, in_abstract: bool, other_report: str) -> str:
    """Like "the paper, p. 4" or "the abstract of another report of this study (Okoro 2024)"."""
    report = f"another report of this study ({other_report})" if other_report else "the paper"
    if in_abstract:
        return f"the abstract of {report}" if other_report else "the abstract"
    return f"{report}, p. {page}" if page else report

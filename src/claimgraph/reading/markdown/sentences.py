"""Where the sentences of a paragraph start."""

import re

from claimgraph.reading.markdown.links import LEAD
from claimgraph.reading.markdown.sanitise import names

# Links are masked, since their text is neither the end of a sentence nor evidence of a start.
LINK, CITATION = "\ufffc", "\ufff9"

_AFTER_STOP = rf"""["'”’)\]」]*+
    (?:{LINK}++|\ ?\({CITATION}[{CITATION};\ ]*+\)(?=\ [A-Z]))?  # a reference that follows the stop
    (?:\s++|(?<=[。！？」]))"""
_OTHER_STOPS = "!?…。！？"
_ANY_STOP = re.compile(f"[.{_OTHER_STOPS}]{_AFTER_STOP}", re.VERBOSE)
_FULL_STOP = re.compile(rf"\.{_AFTER_STOP}", re.VERBOSE)  # does for most paragraphs, and is much quicker
_SHORT_WORDS = names("al cf vs viz ca approx resp incl fig figs eq eqs dr prof mr mrs st")
_BEFORE_NUMBER = names(
    "p pp no vol ch chap sec sect tab para exp app art ed est jan feb mar apr jun jul aug sep sept oct nov dec"
)
_ABBREVIATED = _SHORT_WORDS | _BEFORE_NUMBER
_ABBREVIATION = re.compile(
    rf"""(?<![\w'’])(?:
    (?i:{"|".join(_SHORT_WORDS)}|e\.g|i\.e|u\.s|u\.k|ph\.d)
    | (?P<before_number>(?i:{"|".join(_BEFORE_NUMBER)}))
    | (?P<initial>[A-Z])
    )\Z""",
    re.VERBOSE,
)
# "Model B." ends a sentence where "J. Smith" does not.
_LABELLED = re.compile(
    r"(?i:appendix|model|group|study|experiment|condition|table|figure|panel|type|vitamin|and|or|than) .\Z"
)
_CITATION_LEAD = re.compile(rf"(?:(?<=\()|(?<=; )){LEAD}{CITATION}")
_TRAILING = LINK + CITATION + " ,;.()[]"


def sentence_starts(masked: str) -> list[int]:
    """Offsets in order, from 0. Links at the very end belong to the sentence before them."""
    if CITATION in masked:
        masked = _CITATION_LEAD.sub(lambda lead: CITATION * len(lead[0]), masked)
    last_word = len(masked.rstrip(_TRAILING))
    starts = [0]
    for stop in (_ANY_STOP if any(map(masked.__contains__, _OTHER_STOPS)) else _FULL_STOP).finditer(masked):
        start, end = stop.span()
        if end < last_word and not masked[end].islower() and not _is_abbreviation(masked, start, end):
            starts.append(end)
    return starts


def _is_abbreviation(text: str, stop: int, following: int) -> bool:
    last = text[stop - 7 if stop > 7 else 0 : stop].rpartition(" ")[2]
    if len(last) > 1 and last.isalpha() and last.lower() not in _ABBREVIATED:  # spares the slow pattern
        return False
    word = text[stop] == "." and _ABBREVIATION.search(text, max(0, stop - 6), stop)
    if not word:
        return False
    if word["before_number"]:
        return any(character.isdigit() for character in text[following : following + 2])
    if word["initial"]:
        return text[following].isupper() and not _LABELLED.search(text, max(0, stop - 12), stop)
    return True

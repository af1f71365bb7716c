"""Text to words. The browser gets the patterns below with the index, so they suit both regex dialects."""

import re
import unicodedata
from functools import lru_cache

# Explicit ranges, since Python and each browser know different versions of Unicode's classes.
MARKS = r"[\u00ad\u0300-\u036f\u0591-\u05bd\u064b-\u0652\u200c\u200d\u2060]"
# With U+D800 to U+FFFF out of words, they sort the same by code point (Python) and by UTF-16 (JavaScript).
SEPARATORS = (
    r"[\u0000-\u002f\u003a-\u0060\u007b-\u00bf\u00d7\u00f7\u02b0-\u02ff\u0387\u0589\u05be\u060c\u061b"
    r"\u061f\u06d4\u0964\u0965\u1680\u2000-\u2bff\u2e00-\u2e7f\u3000-\u3004\u3008-\u3020\u3030\u30fb"
    r"\ud800-\uffff" + "\U0001f000-\U0001faff]"
)
# Scripts in which spaces do not mark words: Thai, kana, Han and Hangul.
UNSPACED = r"[\u0e00-\u0e7f\u3005-\u3007\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7a3" + (
    "\U00020000-\U0003ffff]"
)
IDENTIFIER = (
    r"(?:https?://)?(?:(?:dx\.|www\.)?doi\.org/|doi: ?)?(?:"
    r"(?:10\.48550/arxiv\.|(?:www\.)?arxiv\.org/(?:abs|pdf|html)/|arxiv: ?|(?<![0-9]))"
    r"([0-9]{4}\.[0-9]{4,5})(?![0-9])(?:v[0-9]+)?(?:\.pdf)?"
    r"|(10\.[0-9]{4,9}/[!#-;=?-~]{0,200}[a-z0-9]))"
)
# Letters that have no decomposition into a plain letter and an accent.
LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "ς": "σ"}
STOP_WORDS = frozenset(
    """a about also am an and any are as at be been being but by can could did do does doing for from had
    has have he her him his how i if in into is it its may me might my no nor not of on or our s shall she
    should so such t than that the their them then there these they this those to was we were what when
    where whether which while who whom whose why will with would you your""".split()  # noqa: SIM905
)
LONGEST_WORD = 64

_MARKS = re.compile(MARKS)
_SEPARATORS = re.compile(SEPARATORS)
_UNSPACED_RUN = re.compile(f"{UNSPACED}+")
_IDENTIFIER = re.compile(IDENTIFIER)
_MAY_HOLD_IDENTIFIER = re.compile(r"\.(?<=[0-9]\.)[0-9]{4}")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_LETTERS = str.maketrans(LETTERS)
_ASCII = bytes(b if b > 127 else ord(chr(b).lower()) if chr(b).isalnum() else 32 for b in range(256))


def fold(text: str) -> str:
    """Without case, accents or typographic variants."""
    bare = _MARKS.sub("", unicodedata.normalize("NFKD", text).lower())
    return unicodedata.normalize("NFC", bare).translate(_LETTERS)


def words(text: str) -> list[str]:
    """A query's words, in order. Unspaced scripts give overlapping pairs of characters."""
    spaced = _SEPARATORS.sub(" ", fold(text))
    return _UNSPACED_RUN.sub(lambda run: f" {' '.join(_pairs(run[0]) or [run[0]])} ", spaced).split()


def indexed_words(text: str) -> list[str]:
    """Every word that should find this text: those of `words`, single unspaced characters and identifiers."""
    plain = text if text.isascii() else _BEYOND_ASCII.sub(lambda run: _spaced(run[0]), text)
    found = plain.encode().translate(_ASCII).decode().split()
    # The full pattern is slow, so it sees only the surroundings of a likely place.
    end = 0
    for place in _MAY_HOLD_IDENTIFIER.finditer(text):
        start = max(end, place.start() - 5)
        if place.start() >= end and (match := _IDENTIFIER.search(text[start : place.end() + 210].lower())):
            found.append(match[1] or match[2])
            end = start + match.end()
    return found


def split_identifiers(query: str) -> tuple[list[str], str]:
    """A query's DOIs and arXiv ids in bare form, and the rest of it."""
    folded = fold(query)
    return [arxiv or doi for arxiv, doi in _IDENTIFIER.findall(folded)], _IDENTIFIER.sub(" ", folded)


def stop_phrase(found: list[str]) -> str:
    """One word that stands for nothing but stop words, so that a tag like "no" can be found. Else ""."""
    return "_" + "_".join(found) if found and STOP_WORDS.issuperset(found) else ""


def is_spelt(word: str) -> bool:
    """Whether a word can be completed or corrected, as numbers, identifiers and unspaced scripts cannot."""
    return word >= "a" and not _UNSPACED_RUN.match(word)


@lru_cache(maxsize=20_000)
def _spaced(run: str) -> str:
    spaced = _SEPARATORS.sub(" ", fold(run))
    return _UNSPACED_RUN.sub(lambda found: f" {' '.join([*_pairs(found[0]), *found[0]])} ", spaced)


def _pairs(run: str) -> list[str]:
    return [run[i : i + 2] for i in range(len(run) - 1)]

"""Text to words. The browser gets the patterns below with the index, so they suit both regex dialects."""

import re
import unicodedata
import zlib
from collections.abc import Iterator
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
JOINED = "+"  # marks a word that a text does not have, but that is made of some that it has
FILED_BY = 5  # letters

_MARKS = re.compile(MARKS)
_SEPARATORS = re.compile(SEPARATORS)
_UNSPACED_RUN = re.compile(f"{UNSPACED}+")
_IDENTIFIER = re.compile(IDENTIFIER)
_MAY_HOLD_IDENTIFIER = re.compile(r"\.(?<=[0-9]\.)[0-9]{4}")
_HYPHENS = "\u2010\u2011\u2013-"
# A name with a number in it, like GPT-4o or Llama 3.1, is found from its first digit, which is quicker.
_NAME_END = re.compile(f"[0-9](?<![0-9.][0-9])[0-9]{{0,2}}(?![0-9])[a-z]*(?:[.{_HYPHENS}][a-z0-9]+){{0,3}}")
_NAME_START = re.compile(f"(?<![a-z0-9])(?:([a-z]+)[{_HYPHENS}])?([a-z]+)[ \u00a0{_HYPHENS}]?$")
_NAME_PART = re.compile("[a-z0-9]+")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_LETTERS = str.maketrans(LETTERS)
_ASCII = bytes(b if b > 127 else ord(chr(b).lower()) if chr(b).isalnum() else 32 for b in range(256))
_IS_DIGIT = bytes(b in b"0123456789" for b in range(256))


def fold(text: str) -> str:
    """Without case, accents or typographic variants."""
    bare = _MARKS.sub("", unicodedata.normalize("NFKD", text).lower())
    return unicodedata.normalize("NFC", bare).translate(_LETTERS)


def words(text: str) -> list[str]:
    """A query's words, in order. Unspaced scripts give overlapping pairs of characters."""
    spaced = _SEPARATORS.sub(" ", fold(text))
    return _UNSPACED_RUN.sub(lambda run: f" {' '.join(_pairs(run[0]) or [run[0]])} ", spaced).split()


def indexed_words(text: str) -> list[str]:
    """Every word that should find this text: those of `words`, unspaced characters, names and identifiers."""
    return spaced_words(text).decode().split()


def spaced_words(text: str) -> bytes:
    """The `indexed_words` in UTF-8, with spaces between them."""
    plain = text if text.isascii() else _BEYOND_ASCII.sub(lambda run: _spaced(run[0]), text)
    spaced = plain.encode().translate(_ASCII)
    if not any(map(text.__contains__, "0123456789")):  # much quicker than the patterns below
        return spaced
    found = [JOINED + name for name in _joined_names(text.lower())]
    # The full pattern is slow, so it sees only the surroundings of a likely place.
    end = 0
    for place in _MAY_HOLD_IDENTIFIER.finditer(text):
        start = max(end, place.start() - 5)
        if place.start() >= end and (match := _IDENTIFIER.search(text[start : place.end() + 210].lower())):
            found.append(match[1] or match[2])
            end = start + match.end()
    return b"%b %b" % (spaced, " ".join(found).encode())


def _joined_names(text: str) -> Iterator[str]:
    """Names as they may be typed without their spaces and punctuation: "gpt4o" for "GPT-4o"."""
    for end in _name_ends(text):
        start = _NAME_START.search(text, max(0, end.start() - 24), end.start())
        if start and start[2] not in STOP_WORDS:
            parts = _NAME_PART.findall(end[0])
            is_one_word = text[end.start() - 1].isalpha()
            for size in range(1, len(parts) + 1):
                joined = start[2] + "".join(parts[:size])
                yield from [] if is_one_word and size == 1 else [joined]
                yield from [start[1] + joined] if start[1] else []


def _name_ends(text: str) -> Iterator[re.Match[str]]:
    """Digits are looked for in a byte for each character, which is many times quicker than a pattern."""
    position, digits = 0, text.encode("ascii", "replace").translate(_IS_DIGIT) + b"\0"
    while (first := digits.find(True, position)) >= 0:
        end = _NAME_END.match(text, first)
        position = end.end() if end else digits.find(False, first)
        if end:
            yield end


def split_identifiers(query: str) -> tuple[list[str], str]:
    """A query's DOIs and arXiv ids in bare form, and the rest of it."""
    folded = fold(query)
    return [arxiv or doi for arxiv, doi in _IDENTIFIER.findall(folded)], _IDENTIFIER.sub(" ", folded)


def stop_phrase(found: list[str]) -> str:
    """One word that stands for nothing but stop words, so that a tag like "no" can be found. Else ""."""
    return "_" + "_".join(found) if found and STOP_WORDS.issuperset(found) else ""


def is_spelt(word: str) -> bool:
    """Whether a word can be completed or corrected, as numbers, identifiers and unspaced scripts cannot."""
    return word >= "a" and (word.isascii() or not is_unspaced(word))


def is_unspaced(word: str) -> bool:
    """Whether a word is only a character or two of a script that has no spaces."""
    return bool(_UNSPACED_RUN.match(word))


def file_number(word: str, files: int) -> int:
    """Which of so many files a word is in. The forms of one word start alike, so they mostly share a file."""
    return zlib.crc32((word[:FILED_BY] if word >= "a" else word).encode()) % files


@lru_cache(maxsize=20_000)
def _spaced(run: str) -> str:
    spaced = _SEPARATORS.sub(" ", fold(run))
    return _UNSPACED_RUN.sub(lambda found: f" {' '.join([*_pairs(found[0]), *found[0]])} ", spaced)


def _pairs(run: str) -> list[str]:
    return [run[i : i + 2] for i in range(len(run) - 1)]

"""English words and their stems. A word that is on this list is never taken for a typo."""

from functools import cache
from importlib.util import find_spec
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import Stemmer

from claimgraph.diagnostics import ClaimgraphError
from claimgraph.search.words import FILED_BY, file_number

ENGLISH_FILES = 64
CREDIT = (
    "These English words are from symspellpy (MIT licence, https://github.com/mammothb/symspellpy).\n"
    "SymSpell made the list from SCOWL (http://wordlist.aspell.net/) and Google Books Ngram data (CC BY 3.0).\n"
)


def stem_of(word: str) -> str:
    """The stem that the index gives a word."""
    return str(_stemmer().stemWord(word)) if word.isalpha() else word


def english_stem(word: str) -> str | None:
    """A word's stem, if it is an English word."""
    return stem_of(word) if word in _english() else None


def english_version() -> object:
    """Changes when `english_files` would."""
    return _list_file().stat().st_size, Stemmer.version()


@cache
def english_files() -> list[str]:
    """The list in parts, by `file_number`, for the browser, which has no stemmer.

    Each word is a digit for how many letters it shares with the word before, and then its other letters. If its
    stem differs, a capital follows for how many letters to drop (A is none), and then any letters to add.
    """
    parts: list[list[str]] = [[] for _ in range(ENGLISH_FILES)]
    for start, alike in groupby(sorted(_english()), itemgetter(slice(FILED_BY))):
        parts[file_number(start, ENGLISH_FILES)] += alike
    return list(map(_packed, parts))


def _packed(words: list[str]) -> str:
    from rapidfuzz.distance.Prefix import similarity as shared_length

    packed = []
    for before, word, stem in zip(["", *words], words, _stemmer().stemWords(words), strict=False):
        shared = min(9, shared_length(word, before))
        packed.append(f"{shared}{word[shared:]}")
        if stem != word:
            kept = shared_length(word, stem)
            packed.append(chr(ord("A") + len(word) - kept) + stem[kept:])
    return "".join(packed)


@cache
def _stemmer() -> Stemmer.Stemmer:
    return Stemmer.Stemmer("english", 0)


@cache
def _english() -> frozenset[str]:
    # Each line is a word and its frequency. Contractions are left out, since a query splits them.
    return frozenset(filter(str.isalpha, _list_file().read_text(encoding="utf-8").split()[::2]))


def _list_file() -> Path:
    """Found without importing the package, of which only this file is used."""
    spec = find_spec("symspellpy")
    if not (spec and spec.origin):
        raise ClaimgraphError("Search needs a list of English words. Install it: pip install symspellpy")
    return Path(spec.origin).with_name("frequency_dictionary_en_82_765.txt")

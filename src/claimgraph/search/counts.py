"""How often each word is in each document. Tokenising is the slow step, so its result is kept between runs."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import msgspec
import numpy as np
import Stemmer
from msgspec import Struct
from numpy.typing import NDArray

from claimgraph.runtime.cache import Cache, digest
from claimgraph.search.documents import Document
from claimgraph.search.english import stem_of
from claimgraph.search.word_table import WordTable
from claimgraph.search.words import (
    JOINED,
    LONGEST_WORD,
    STOP_WORDS,
    indexed_words,
    spaced_words,
    stop_phrase,
    words,
)

# One word in one document. `head` is a weighted count in the title and summary, `body` a plain one elsewhere.
ROW = np.dtype([("word", "<u4"), ("head", "u1"), ("body", "u1")])
NAME_WEIGHT = 3  # title and aliases
SUMMARY_WEIGHT = 2  # summary and keywords
ASKED = 255  # a `head` that marks a word as being in a question's title or aliases

Rows = NDArray[np.void]
Synonyms = tuple[tuple[tuple[str, ...], ...], ...]  # groups of phrases of stems

_BREAK = "|"  # parts one name from the next, so that no phrase is found across them
_SPACED_BREAK = f" {_BREAK} ".encode()
_BATCH = 100
_RESAVE_SHARE = 0.02  # below this share of changed documents, counting again is quicker than saving


class Counts(Struct, frozen=True):
    """The words of every document: `rows` has one `ROW` for each, a document after another."""

    words: list[str]  # in no fixed order, and some may no longer occur
    stems: list[str]
    sizes: NDArray[np.int64]  # the number of rows that each document has
    rows: Rows


class _Saved(Struct, frozen=True, array_like=True):
    recipe: bytes
    words: list[str]
    stems: list[str]
    documents: dict[bytes, memoryview]  # from a digest of the content to its rows


class WordNumbers(dict[str, int]):
    """Numbers each word when first asked for it. Words that are not indexed get -1."""

    def __init__(self, known: list[str], stems: list[str]) -> None:
        super().__init__(zip(known, range(len(known)), strict=True))
        self.words, self.stems = known, stems

    def __missing__(self, word: str) -> int:
        if word in STOP_WORDS or (len(word) > LONGEST_WORD and not word.startswith("10.")):
            self[word] = -1
        else:
            self[word] = len(self.words)
            self.words.append(word)
            self.stems.append(stem_of(word.removeprefix(JOINED)))
        return self[word]

    def stems_of(self, text: str) -> list[str]:
        """The stems of a text's indexed words, in order."""
        return [self.stems[self[word]] for word in words(text) if self[word] >= 0]


def synonym_term(group: int) -> str:
    """The word that stands for every phrase of a group. No text can hold it."""
    return f"={group}"


def stem_synonyms(groups: Iterable[Iterable[str]]) -> tuple[Synonyms, dict[str, str]]:
    """The groups as stems, and the stem of each word in them."""
    numbered = WordNumbers([], [])
    stemmed = [sorted(filter(None, {tuple(numbered.stems_of(text)) for text in group})) for group in groups]
    return tuple(map(tuple, stemmed)), dict(zip(numbered.words, numbered.stems, strict=True))


def count_words(documents: Sequence[Document], synonyms: Synonyms, cache: Cache, name: str) -> Counts:
    """Count the words of each document, reusing the counts cached under `name` for the unchanged ones."""
    recipe = _digest((Stemmer.version(), NAME_WEIGHT, SUMMARY_WEIGHT, sorted(STOP_WORDS), synonyms))
    saved = _read(cache, name, recipe)
    numbered = WordNumbers(saved.words, saved.stems)
    table = WordTable(numbered.__getitem__)
    keys = [_digest(document) for document in documents]
    missing = [number for number, key in enumerate(keys) if key not in saved.documents]
    for start in range(0, len(missing), _BATCH):
        batch = missing[start : start + _BATCH]
        counted = _count([documents[number] for number in batch], numbered, table, synonyms)
        saved.documents.update(zip((keys[number] for number in batch), counted, strict=True))
    current = [saved.documents[key] for key in keys]
    if len(missing) > _RESAVE_SHARE * len(documents):
        kept = _Saved(recipe, numbered.words, numbered.stems, dict(zip(keys, current, strict=True)))
        cache.write(name, msgspec.msgpack.encode(kept))
    sizes = np.fromiter(map(len, current), np.int64, len(current)) // ROW.itemsize
    return Counts(numbered.words, numbered.stems, sizes, np.frombuffer(b"".join(current), ROW))


def _digest(value: object) -> bytes:
    return digest(msgspec.msgpack.encode(value))


def _read(cache: Cache, name: str, recipe: bytes) -> _Saved:
    try:
        saved = msgspec.msgpack.decode(cache.read(name) or b"", type=_Saved)
    except msgspec.DecodeError:
        saved = None
    return saved if saved and saved.recipe == recipe else _Saved(recipe, [], [], {})


@lru_cache(maxsize=4096)
def _name_words(name: str) -> bytes:
    found = indexed_words(name)
    return (stop_phrase(found) or " ".join(found)).encode()


def _fields(document: Document) -> Iterator[bytes]:
    for names in ((document.title, *document.aliases), (document.summary, *document.keywords)):
        yield _SPACED_BREAK.join([*map(_name_words, names), b""])
    yield spaced_words(f"{document.text}\n{document.details}") + _SPACED_BREAK


def _count(
    documents: list[Document], numbered: WordNumbers, table: WordTable, synonyms: Synonyms
) -> list[memoryview]:
    fields = [field for document in documents for field in _fields(document)]
    word, offsets = table.numbers(b"".join(fields))
    sizes = np.diff(np.searchsorted(offsets, np.cumsum([0, *map(len, fields)])))
    field = np.repeat(np.arange(len(fields)), sizes)
    word, field = word[word >= 0], field[word >= 0]
    groups, places = _find_synonyms(word, numbered, synonyms)
    word, field = np.concatenate((word, groups)), np.concatenate((field, field[places]))
    every_field = np.arange(len(fields))
    keys = np.sort(
        (((every_field // 3) << 34 | every_field % 3)[field] | word << 2)[word != numbered[_BREAK]]
    )
    starts = run_starts(keys >> 2)
    firsts, rows = keys[starts], np.empty(len(starts), ROW)
    rows["word"] = firsts >> 2 & 0xFFFFFFFF
    # One sum gives both counts, with that of the head in its upper half.
    sums = np.add.reduceat(np.array((NAME_WEIGHT << 32, SUMMARY_WEIGHT << 32, 1))[keys & 3], starts)
    rows["head"], rows["body"] = ((half & 0xFFFFFFFF).clip(max=ASKED - 1) for half in (sums >> 32, sums))
    is_question = np.array([document.kind == "question" for document in documents])
    rows["head"][is_question[firsts >> 34] & (firsts & 3 == 0)] = ASKED
    ends = (np.searchsorted(firsts >> 34, np.arange(len(documents) + 1)) * ROW.itemsize).tolist()
    data = memoryview(rows.tobytes())
    return [data[ends[i] : ends[i + 1]] for i in range(len(documents))]


def _find_synonyms(
    word: NDArray[np.int64], numbered: WordNumbers, synonyms: Synonyms
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For each phrase found in a run of words, its group's word and its place."""
    groups, places = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    wanted = {stem: n for n, stem in enumerate({s for group in synonyms for phrase in group for s in phrase})}
    if wanted:
        of_word, present = np.zeros(len(numbered.stems), np.int64), np.flatnonzero(np.bincount(word))
        of_word[present] = [wanted.get(numbered.stems[number], -1) for number in present.tolist()]
        stem = of_word[word]
        candidates = np.flatnonzero(stem >= 0)
        for number, group in enumerate(synonyms):
            for phrase in group:
                starts = candidates
                for offset, part in enumerate(phrase):  # a run ends in a break, so this cannot pass its end
                    starts = starts[stem[starts + offset] == wanted[part]]
                places.append(starts)
                groups.append(np.full(len(starts), numbered[synonym_term(number)]))
    return np.concatenate(groups), np.concatenate(places)


def run_starts(ordered: NDArray[np.int64]) -> NDArray[np.intp]:
    """Where each run of equal values starts."""
    is_start = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_start[1:])
    return np.flatnonzero(is_start)

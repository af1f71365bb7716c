"""A BM25 index held as small integers, so that Python and the browser add up to exactly the same scores."""

from collections import defaultdict
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from claimgraph.base import Base
from claimgraph.runtime.cache import Cache
from claimgraph.runtime.memo import per_base
from claimgraph.search.counts import ASKED, Counts, count_words, run_starts, stem_synonyms
from claimgraph.search.documents import SEARCH_KINDS, Document, item_documents
from claimgraph.search.english import english_stem
from claimgraph.search.numbering import number_documents
from claimgraph.search.words import JOINED, is_spelt
from claimgraph.settings import Settings

K1 = 1.2
B = 0.75
# An impact is a term's saturated frequency in one document. Only a word of a question's title has it in full.
FULL_IMPACT = 63
RARITY_UNIT = 100
SPELLING_LISTS = 32

_BLOCK = 1 << 16  # rows worked on at a time, to keep temporary arrays small


@per_base
def index_of(base: Base) -> "Index":
    """The search index of a base's items, built when it is first asked for."""
    return Index(base.settings, item_documents(base), "items")


class Index:
    """Term n is in the `documents` at `places[starts[n]:starts[n + 1]]`, with the `impacts` of the same slice."""

    def __init__(
        self, settings: Settings, found: list[Document], name: str, beside: "Index | None" = None
    ) -> None:
        self._beside = beside
        self.numbering = number_documents(found)
        self.documents = found = self.numbering.documents
        self.kinds = np.array([SEARCH_KINDS.index(document.kind) for document in found], np.int64)
        self.synonyms, synonym_stems = stem_synonyms(settings.synonyms)
        counts = count_words(found, self.synonyms, Cache(settings.root), f"search-counts-{name}")
        spread = np.bincount(counts.rows["word"], minlength=len(counts.words))
        used = np.flatnonzero(spread).tolist()
        self._spread = {counts.words[n]: size for n, size in zip(used, spread[used].tolist(), strict=True)}
        self.stems = {counts.words[n]: counts.stems[n] for n in used} | synonym_stems
        self.terms = {term: n for n, term in enumerate(sorted(set(self.stems.values())))}
        term_of_word = np.zeros(len(counts.words), np.int64)
        term_of_word[used] = [self.terms[counts.stems[n]] for n in used]
        self.starts, self.places, self.impacts = _invert(counts, term_of_word, len(self.terms))
        self.rarities = _rarity(np.diff(self.starts), len(found)).tolist()
        self.unseen_rarity = int(_rarity(np.ones(1, np.int64), len(found))[0])

    def stem(self, word: str) -> str | None:
        """The term for a word of the vocabulary, or for a term itself."""
        return self.stems.get(word) or (word if word in self.terms else None)

    def real_stem(self, word: str) -> str | None:
        """The stem of a word that this index lacks, if it is a real one: English, or in the index beside this."""
        return (self._beside and self._beside.stem(word)) or english_stem(word)

    def rarity(self, term: str) -> int:
        """What a term weighs: the fewer documents have it, the more."""
        return int(self.rarities[self.terms[term]])

    def postings(self, term: str) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
        """The places of the documents that have a term, and its impact in each."""
        start, end = self.starts[self.terms[term] : self.terms[term] + 2]
        return self.places[start:end], self.impacts[start:end]

    @cached_property
    def spellings(self) -> dict[int, list[str]]:
        """The words to complete or correct to, by `spelling_list`, those in most documents first."""
        lists = defaultdict(list)
        alphabetical = sorted(filter(is_spelt, self._spread))
        for word in sorted(alphabetical, key=self._spread.__getitem__, reverse=True):
            lists[spelling_list(word)].append(word)
        return dict(lists)


def spelling_list(word: str) -> int:
    """The number of the list of spellings that a word is in, which follows from its first letter."""
    return ord(word[0]) % SPELLING_LISTS


def _rarity(spread: NDArray[np.int64], total: int) -> NDArray[np.int64]:
    idf = np.log((total + 1) / (spread + 0.5))
    return np.asarray(np.rint(RARITY_UNIT * idf).clip(min=1), np.int64)


def _invert(
    counts: Counts, term_of_word: NDArray[np.int64], terms: int
) -> tuple[NDArray[np.int64], NDArray[np.int32], NDArray[np.uint8]]:
    rows, total = counts.rows, len(counts.sizes)
    # Packing term, document, head and body into one integer lets a plain sort do the inverting.
    bits = total.bit_length()
    number = np.repeat(np.arange(total, dtype=np.int32), counts.sizes)
    is_written = np.array([not word.startswith(JOINED) for word in counts.words], bool)
    scale = _length_scales(_sums(rows["body"] * is_written.take(rows["word"]), counts.sizes))
    keys = (term_of_word << bits)[rows["word"]]
    keys |= number
    for field in ("head", "body"):
        keys <<= 8
        keys |= rows[field]
    keys.sort()
    first_of_term = np.searchsorted(keys, np.arange(terms + 1) << bits + 16)
    cuts = np.unique(first_of_term[np.searchsorted(first_of_term, np.arange(0, len(keys), _BLOCK))])
    spread, numbers, impacts = np.zeros(terms, np.int64), [], []
    for block in np.split(keys, cuts):
        firsts = run_starts(block >> 16)  # words with one stem are merged
        pairs, document = block[firsts] >> 16, block >> 16 & (1 << bits) - 1
        frequency = np.add.reduceat((block >> 8 & 255) + (block & 255) * scale[document], firsts)
        impact = np.rint(FULL_IMPACT * frequency / (frequency + K1)).clip(1, FULL_IMPACT - 1).astype(np.uint8)
        impact[np.searchsorted(pairs, block[block >> 8 & 255 == ASKED] >> 16)] = FULL_IMPACT
        impacts.append(impact)
        numbers.append(document[firsts].astype(np.int32))
        spread += np.bincount(pairs >> bits, minlength=terms)
    return np.concatenate(([0], np.cumsum(spread))), np.concatenate(numbers), np.concatenate(impacts)


def _sums(values: NDArray[np.uint8], sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    """The sum of each run of values, given the runs' sizes, of which some may be 0."""
    sums = np.zeros_like(sizes)
    sums[sizes > 0] = np.add.reduceat(values, (sizes.cumsum() - sizes)[sizes > 0], dtype=np.int64)
    return sums


def _length_scales(lengths: NDArray[np.generic]) -> NDArray[np.float64]:
    """What one word of each body is worth. Titles and summaries count in full however long the body is."""
    sizes = lengths.astype(np.float64)
    # Rounded, so that an edit to one note does not change every file of the index.
    usual = float(f"{sizes[sizes > 0].mean():.2g}") if sizes.any() else 1.0
    return 1 / (1 - B + B * sizes / usual)

"""An index as small pieces of data for the browser, which loads only those that a query needs.

No piece depends on the size of the base or on its other words, so an edit changes only those of its own words.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from claimgraph.search import thesaurus, words
from claimgraph.search.documents import SEARCH_KINDS
from claimgraph.search.english import ENGLISH_FILES
from claimgraph.search.ideas import vocabulary
from claimgraph.search.index import RARITY_UNIT, SPELLING_LISTS, Index
from claimgraph.search.numbering import power_of_two
from claimgraph.search.rules import RULES
from claimgraph.search.spelling import ENDINGS, MENDS, VARIANTS

SHARD_SIZE = 5_000  # characters on average, at most
MOST_SHARDS = 2048  # past this, shards grow instead
_ZERO = ord("#")  # numbers are written as the characters from here on

Entry = str | tuple[str, str] | tuple[str, str, str]


def language() -> dict[str, object]:
    """What the browser needs to read and score a query. It is the same for every base."""
    return {
        "kinds": SEARCH_KINDS,
        "spellingLists": SPELLING_LISTS,
        "englishFiles": ENGLISH_FILES,
        "filedBy": words.FILED_BY,
        "rarityUnit": RARITY_UNIT,
        "rules": RULES,
        "endings": ENDINGS,
        "mends": MENDS,
        "variants": VARIANTS,
        "vocabulary": vocabulary(),
        "askingWords": sorted(thesaurus.ASKING),
        "stopWords": sorted(words.STOP_WORDS),
        "letters": words.LETTERS,
        "marks": words.MARKS,
        "separators": words.SEPARATORS,
        "unspaced": words.UNSPACED,
        "identifier": words.IDENTIFIER,
    }


def index_files(index: Index) -> Iterator[tuple[str, object]]:
    """Names with their data. "meta" says where the others are."""
    entries = _entries(index)
    size = 8 * len(entries) + sum(map(len, chain(entries, chain.from_iterable(entries.values()))))
    count = min(MOST_SHARDS, power_of_two(size // SHARD_SIZE))
    # Pairs, since a word like "constructor" is no ordinary key in JavaScript.
    shards: list[list[tuple[str, Entry]]] = [[] for _ in range(count)]
    for key in sorted(entries):
        shards[words.file_number(key, count)].append((key, entries[key]))
    folder = index.numbering.name
    yield from ((f"{folder}-{count}/terms/{number}", shard) for number, shard in enumerate(shards))
    for number in sorted(index.spellings):
        yield f"{folder}-{count}/spellings/{number}", " ".join(index.spellings[number])
    meta = {
        "numbering": folder,
        "shards": count,
        "documents": len(index.documents),
        "kindEnds": index.numbering.ends,
        "spellings": sorted(index.spellings),
        "synonyms": index.synonyms,
    }
    yield "meta", meta


def _entries(index: Index) -> dict[str, Entry]:
    """A word gives its stem, and a term its documents and impacts. What is both gives all three."""
    gaps, ends = _gap_text(np.array(index.numbering.numbers, np.int32)[index.places], index.starts)
    impacts = (index.impacts + _ZERO).tobytes().decode()
    starts = index.starts.tolist()
    entries: dict[str, Entry] = {
        word: stem for word, stem in index.stems.items() if not word.startswith(words.JOINED)
    }
    for term, n in index.terms.items():
        entry = (gaps[ends[n] : ends[n + 1]], impacts[starts[n] : starts[n + 1]])
        stem = index.stems.get(term, term)
        entries[term] = entry if stem == term else (*entry, stem)
    return entries


def _gap_text(numbers: NDArray[np.int32], starts: NDArray[np.int64]) -> tuple[str, list[int]]:
    """Each term's documents as steps from the last, in base 32, low digit first, with 32 added for "more"."""
    gaps = np.diff(numbers, prepend=np.int32(0))
    firsts = starts[:-1][np.diff(starts) > 0]
    gaps[firsts] = numbers[firsts]
    width = max(1, (int(gaps.max(initial=0)).bit_length() + 4) // 5)
    digits, used = np.empty((len(gaps), width), np.uint8), np.ones((len(gaps), width), bool)
    sizes = np.zeros(len(gaps) + 1, np.int32)
    for place in range(width):
        more = gaps > 31
        digits[:, place] = (gaps.astype(np.uint8) & 31 | more.view(np.uint8) << 5) + _ZERO
        sizes[1:] += used[:, place]
        if place + 1 < width:
            used[:, place + 1] = more
        gaps >>= 5
    return digits[used].tobytes().decode(), np.cumsum(sizes, out=sizes)[starts].tolist()

"""The index as small pieces of data for the browser, which loads only those that a query needs."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from claimgraph.search import words
from claimgraph.search.cards import CARDS_PER_FILE
from claimgraph.search.documents import SEARCH_KINDS, numbering
from claimgraph.search.index import FULL_IMPACT, SPELLING_LISTS, Index
from claimgraph.search.query import ENDINGS, MENDS, RULES, VARIANTS

SHARD_SIZE = 5_000  # characters, unless one term alone has more
MOST_SHARDS = 3_000  # roughly: past this, shards grow instead
_ZERO = ord("#")  # numbers are written as the characters from here on


def index_files(index: Index, extras: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    """Names with their data. "meta" says which of the others holds what."""
    folder = numbering(index.documents)
    entries = _entries(index)
    keys = sorted(entries)
    firsts = _shard_starts(keys, entries)
    for number, (start, end) in enumerate(zip(firsts, [*firsts[1:], len(keys)], strict=True)):
        # Pairs, since a word like "constructor" is no ordinary key in JavaScript.
        yield f"{folder}/terms/{number}", [(key, entries[key]) for key in keys[start:end]]
    for number in sorted(index.spellings):
        yield f"{folder}/spellings/{number}", " ".join(index.spellings[number])
    bounds = [_shortest_above(keys[n], keys[n - 1]) for n in firsts[1:]]
    yield "meta", {**_meta(index, bounds), "numbering": folder, **extras}


def _shortest_above(key: str, below: str) -> str:
    return next(key[:size] for size in range(1, len(key) + 1) if key[:size] > below)


def _meta(index: Index, bounds: list[str]) -> dict[str, object]:
    return {
        "bounds": bounds,
        "kinds": SEARCH_KINDS,
        "kindEnds": [bisect_left(index.kinds, kind + 1) for kind in range(len(SEARCH_KINDS))],
        "cardsPerFile": CARDS_PER_FILE,
        "spellingLists": SPELLING_LISTS,
        "spellings": sorted(index.spellings),
        "fullImpact": FULL_IMPACT,
        "unseenRarity": index.unseen_rarity,
        "synonyms": index.synonyms,
        "rules": RULES,
        "endings": ENDINGS,
        "mends": MENDS,
        "variants": VARIANTS,
        "stopWords": sorted(words.STOP_WORDS),
        "letters": words.LETTERS,
        "marks": words.MARKS,
        "separators": words.SEPARATORS,
        "unspaced": words.UNSPACED,
        "identifier": words.IDENTIFIER,
    }


Entry = str | tuple[int, str, str] | tuple[int, str, str, str]


def _entries(index: Index) -> dict[str, Entry]:
    """A word gives its stem, and a term its rarity, documents and impacts. What is both gives all four."""
    gaps, ends = _gap_text(index.numbers, index.starts)
    impacts = (index.impacts + _ZERO).tobytes().decode()
    starts = index.starts.tolist()
    entries: dict[str, Entry] = dict(index.stems)
    for term, n in index.terms.items():
        entry = (index.rarities[n], gaps[ends[n] : ends[n + 1]], impacts[starts[n] : starts[n + 1]])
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


def _size(entry: Entry) -> int:
    return len(entry) if isinstance(entry, str) else len(entry[1]) + len(entry[2])


def _shard_starts(keys: list[str], entries: dict[str, Entry]) -> list[int]:
    sizes = [len(key) + 8 + _size(entries[key]) for key in keys]
    limit = max(SHARD_SIZE, sum(sizes) // MOST_SHARDS)
    firsts, filled = [0], 0
    for place, size in enumerate(sizes):
        if filled and filled + size > limit:
            firsts.append(place)
            filled = 0
        filled += size
    return firsts

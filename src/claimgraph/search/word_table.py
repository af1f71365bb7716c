"""Numbering the words of a long text all at once, without making a string of each."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

_SPACE = ord(" ")
_SLOT_BITS = 17
_LONGEST = 15  # bytes. Such a word and the zeros after it fit in two integers, which no longer word matches.
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)  # any large odd numbers


class WordTable:
    """A cache in front of `number`: a hash table in arrays, which holds the first short word that reaches each slot."""

    def __init__(self, number: Callable[[str], int]) -> None:
        self._number = number
        self._heads, self._tails = (np.zeros(1 << _SLOT_BITS, np.uint64) for _ in range(2))
        self._numbers = np.zeros(1 << _SLOT_BITS, np.int64)

    def numbers(self, text: bytes) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
        """The number of each word of a UTF-8 text, and where it starts. Spaces part the words, and no byte is zero."""
        padded = text + b" " * 16
        is_letter = np.frombuffer(b" " + padded, np.uint8) != _SPACE
        starts, ends = np.flatnonzero(is_letter[1:] != is_letter[:-1]).reshape(-1, 2).T.copy()
        lengths = ends - starts
        eight_bytes: NDArray[np.uint64] = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))
        heads = eight_bytes[starts] & _FIRST_BYTES[np.minimum(lengths, 8)]
        tails = eight_bytes[starts + 8] & _FIRST_BYTES[(lengths - 8).clip(0, 8)]
        slots = ((heads * _MIXERS[0] + tails * _MIXERS[1]) >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        found = self._numbers[slots]
        missed = np.flatnonzero((self._heads[slots] != heads) | (self._tails[slots] != tails))
        spans = zip(starts[missed].tolist(), ends[missed].tolist(), strict=True)
        found[missed] = [self._number(text[start:end].decode()) for start, end in spans]

        new = missed[(lengths[missed] <= _LONGEST) & (self._heads[slots[missed]] == 0)]
        free, firsts = np.unique(slots[new], return_index=True)
        for held, given in ((self._heads, heads), (self._tails, tails), (self._numbers, found)):
            held[free] = given[new[firsts]]
        return found, starts

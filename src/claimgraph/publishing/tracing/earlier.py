"""The lookups of the last build, and what is known so far about whether they still hold."""

from collections.abc import Callable, Mapping
from itertools import compress
from multiprocessing.sharedctypes import RawArray


class EarlierLookups:
    """Records by their hashes. The verdicts lie in memory that all workers share, so none repeats another's work."""

    def __init__(self, records: Mapping[int, bytes]) -> None:
        self._places = dict(zip(records, range(len(records)), strict=True))
        self._records = list(records.values())
        # A flag is only ever set, so workers need no lock.
        self._held, self._failed = RawArray("b", len(records)), RawArray("b", len(records))

    def holds(self, hash_: int, check: Callable[[int, bytes], bool]) -> bool:
        """Whether a lookup still gives its result. Unless a worker has found that out, `check` gets its record."""
        place = self._places[hash_]
        if not (self._held[place] or self._failed[place]):
            (self._held if check(hash_, self._records[place]) else self._failed)[place] = 1
        return bool(self._held[place])

    def confirm(self, hash_: int) -> bool:
        """Whether the last build had a lookup that this one has made too. If so, every worker learns that it holds."""
        if (place := self._places.get(hash_)) is not None:
            self._held[place] = 1
        return place is not None

    def holding(self) -> dict[int, bytes]:
        """The records of those that were found to hold, which the next build needs again."""
        records = zip(self._places, self._records, strict=True)
        return dict(compress(records, self._held[:]))

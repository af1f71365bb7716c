"""Recording what a part looks up, and checking an earlier build's record against today's base."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar, cast

import msgspec

from claimgraph.base import Base
from claimgraph.publishing.tracing.earlier import EarlierLookups
from claimgraph.publishing.tracing.lookups import UNKNOWN, BaseLookup, Hasher, StoredLookup, as_asked
from claimgraph.publishing.tracing.stand_ins import DATA, Notebook
from claimgraph.runtime.memo import REMEMBERED

R = TypeVar("R")

# A `per_base` result that rests on more lookups, or on a wide one, counts as one lookup, to keep traces short.
_MOST_PASSED_ON = 24

_decode = msgspec.msgpack.Decoder(StoredLookup).decode


def traced(base: Base, earlier: EarlierLookups) -> Base:
    """A stand-in for the base. `tracer_of` gives what it has noted."""
    return cast(Base, Tracer(base, earlier).base)


def tracer_of(base: Base) -> "Tracer":
    """The tracer behind a stand-in from `traced`."""
    return cast(Tracer, base.memo)


class Tracer(Notebook):
    """Turns the log into traces. It also serves as its stand-in's `memo`, and so sees every `per_base` call."""

    def __init__(self, base: Base, earlier: EarlierLookups) -> None:
        super().__init__(base)
        self.hasher = Hasher(base, earlier)
        self._results: dict[tuple[str, tuple[object, ...]], tuple[object, Iterable[BaseLookup]]] = {}
        vars(self.base)["memo"] = self

    def __reduce__(self) -> tuple[type["Tracer"], tuple[Base, EarlierLookups]]:
        """A spawned worker starts its own trace."""
        return Tracer, (self._real, self.hasher.earlier)

    def noting(self, work: Callable[[], R], lookups: set[BaseLookup]) -> R:
        """The result of some work. What it looks up is added to `lookups`."""
        self.log.clear()
        result = work()
        lookups.update(self.log)
        return result

    def get(self, call: tuple[str, tuple[object, ...]]) -> object:
        """As `Memo.get`. A result that is held brings with it the lookups that it rests on."""
        if held := self._results.get(call):
            self.log += held[1]
            return held[0]
        return None

    def work_out(self, base: Base, name: str, arguments: tuple[object, ...]) -> object:
        """As `Memo.work_out`. Of a function of the base alone, which reads it all, only the result is followed."""
        start = len(self.log)
        if not arguments:
            result = self.stand_in((name,), self.real((name,)))
            result = self.whole((name,)) if result is None else result
            self._results[name, arguments] = result, self.log[start:]
            return result
        result = REMEMBERED[name].__wrapped__(base, *arguments)  # type: ignore[attr-defined]
        if not isinstance(result, DATA):  # Such an object may look more up later, and keep what it found.
            self.give_up()
        used = tuple(set(self.log[start:]))
        if len(used) > _MOST_PASSED_ON or any(map(_is_wide, used)):
            used = self.log[start:] = (BaseLookup((name, "result"), arguments, result, used),)
        self._results[name, arguments] = result, used
        return result

    def repeat(self, record: StoredLookup) -> int:
        """The hash that a recorded lookup has in this base."""
        argument: Any = as_asked(record.argument)
        if record.route[-1] != "result":
            return self.hasher.hash(self.lookups(record.route)[argument])
        lookups: set[BaseLookup] = set()
        self.noting(partial(REMEMBERED[record.route[0]], self.base, *argument), lookups)
        return self.hasher.hash(lookups.pop()) if len(lookups) == 1 else UNKNOWN


def _is_wide(lookup: BaseLookup) -> bool:
    """Whether it is the whole result of a function, which changes far more often than what one user takes from it."""
    return lookup.route[-1] == "result" or (lookup.route[-1] == "whole" and lookup.route[0] in REMEMBERED)


class TraceChecker(dict[int, bool]):
    """For the hash of a lookup in an earlier build, whether it gives the same result in the tracer's base."""

    def __init__(self, tracer: Tracer) -> None:
        self._tracer, self._earlier = tracer, tracer.hasher.earlier

    def holds(self, trace: bytes | None) -> bool:
        """Whether all of a trace's lookups do."""
        return trace is not None and all(map(self.__getitem__, memoryview(trace).cast("Q")))

    def __missing__(self, hash_: int) -> bool:
        holds = self[hash_] = self._earlier.holds(hash_, self._check)
        return holds

    def _check(self, hash_: int, stored: bytes) -> bool:
        record = _decode(stored)
        if self.holds(record.basis):
            return True
        try:
            return self._tracer.repeat(record) == hash_
        except Exception:  # It asks about something that is gone. A real fault recurs when the part is made.
            return False

"""Doing the same work on many things, one step at a time.

Parsing fifty files' YAML and then their fifty bodies is about a seventh quicker than finishing each file in turn,
because each step's code stays in the processor's caches. The same holds for making, rendering and writing pages.
"""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from typing import TypeVar

R = TypeVar("R")
Steps = Generator[None, None, R]  # work that yields between its steps, and returns its result

_AT_ONCE = 50  # More gain nothing, and each holds its unfinished work in memory.


def in_step(works: Iterable[Steps[R]]) -> Iterator[R]:
    """The result of each, in order. Within a batch, all take their first step, then all their second, and so on."""
    waiting = iter(works)
    while batch := list(islice(waiting, _AT_ONCE)):
        results: dict[Steps[R], R] = {}
        while unfinished := [work for work in batch if work not in results]:
            for work in unfinished:
                try:
                    next(work)
                except StopIteration as end:
                    results[work] = end.value
        yield from map(results.__getitem__, batch)


def finished(work: Steps[R]) -> R:
    """The result of one piece of work by itself."""
    return next(in_step([work]))

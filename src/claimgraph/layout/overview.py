"""Positions for a whole graph: related items near each other, each in a cell of its own.

Items are drawn towards their neighbours and spread over a grid again, round after round. All the
arithmetic is on whole numbers, so every machine gives the same answer.
"""

from collections.abc import Iterable, Sequence
from math import isqrt

import numpy as np
from numpy.typing import NDArray

# A cell holds a label of about 200 by 90 pixels.
CELL_WIDTH = 240
CELL_HEIGHT = 130

_ROUNDS = 36
_PRECISION = 64  # steps to a pixel while items are between cells
_MOST_ITEMS_TO_SWAP = 300

_Numbers = NDArray[np.int64]


def overview_positions(ids: Sequence[str], links: Iterable[tuple[str, str]]) -> dict[str, tuple[int, int]]:
    """The centre of each item in pixels, whatever the order of ids and links. Unknown ids are ignored."""
    names = sorted(set(ids))
    if not names:
        return {}
    starts, ends = _both_ways(names, links)
    degree = np.bincount(starts, minlength=len(names))
    # A hub is near nothing in particular, so its links pull less.
    weights = 1 + 256 // np.maximum(degree[starts], degree[ends])
    cells = _grid(len(names))
    cell_of = _settle(cells, starts, ends, weights)
    if len(names) <= _MOST_ITEMS_TO_SWAP:
        _swap(cells, cell_of, starts, ends, weights)
    return {name: (x, y) for name, (x, y) in zip(names, cells[cell_of].tolist(), strict=True)}


def _both_ways(names: list[str], links: Iterable[tuple[str, str]]) -> tuple[_Numbers, _Numbers]:
    """Each linked pair once in each direction, sorted by where it starts."""
    number = {name: index for index, name in enumerate(names)}
    pairs = np.fromiter((number.get(name, -1) for link in links for name in link), np.int64).reshape(-1, 2)
    one, other = pairs[(pairs.min(axis=1) >= 0) & (pairs[:, 0] != pairs[:, 1])].T
    return np.divmod(np.unique(np.append(one * len(names) + other, other * len(names) + one)), len(names))


def _grid(count: int) -> _Numbers:
    """Cells column by column. Rows are staggered, so that fewer lines pass behind labels."""
    column, row = np.divmod(np.arange(count, dtype=np.int64), isqrt(count * 5 // 4))
    return np.column_stack((column * CELL_WIDTH + row % 2 * (CELL_WIDTH // 2), row * CELL_HEIGHT))


def _walk(count: int, starts: _Numbers, ends: _Numbers) -> _Numbers:
    """Each item's turn in a breadth-first walk, which keeps every component together."""
    first = np.searchsorted(starts, np.arange(count + 1)).tolist()
    targets = ends.tolist()
    turn = [-1] * count
    taken = 0
    for root in np.argsort(np.diff(first), kind="stable").tolist():
        queue = [root]
        for item in queue:
            if turn[item] < 0:
                turn[item] = taken
                taken += 1
                queue += targets[first[item] : first[item + 1]]
    return np.array(turn, dtype=np.int64)


def _settle(cells: _Numbers, starts: _Numbers, ends: _Numbers, weights: _Numbers) -> _Numbers:
    """The cell of each item."""
    count = len(cells)
    column = cells[:, 0] // CELL_WIDTH
    cell_of = _walk(count, starts, ends)

    def total(values: _Numbers) -> _Numbers:
        # bincount adds floats, which is exact for whole numbers below 2**53.
        return np.bincount(starts, values, count).astype(np.int64)

    pull = total(weights)
    inertia = 1 + pull // 3
    for done in range(_ROUNDS):
        x, y = cells[cell_of].T * _PRECISION
        for _ in range(4 if done < _ROUNDS // 2 else 1):
            x, y = ((total(axis[ends] * weights) + axis * inertia) // (pull + inertia) for axis in (x, y))
        across = np.argsort(x, kind="stable")
        cell_of[across[np.lexsort((y[across], column))]] = np.arange(count)
    return cell_of


def _swap(cells: _Numbers, cell_of: _Numbers, starts: _Numbers, ends: _Numbers, weights: _Numbers) -> None:
    """Exchange the cells of two items, in place, wherever that shortens the links."""
    count = len(cells)
    squares = ((cells[:, None] - cells[None]) ** 2).sum(axis=2)
    distance = np.sqrt(squares).astype(np.int64)  # IEEE 754 fixes a square root to the last bit
    pull = np.zeros((count, count), dtype=np.int64)
    pull[starts, ends] = weights
    cost = pull @ distance[cell_of]  # of each item's links, were it in each cell
    everyone = np.arange(count)
    for item in list(range(count)) * 4:
        here = cell_of[item]
        change = cost[item, cell_of] - cost[item, here] + cost[:, here] - cost[everyone, cell_of]
        change += 2 * pull[item] * distance[here, cell_of]
        other = int(change.argmin())
        if change[other] < 0:
            there = cell_of[other]
            cost += np.outer(pull[item] - pull[other], distance[there] - distance[here])
            cell_of[item], cell_of[other] = there, here

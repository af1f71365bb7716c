"""The statistics of pooling, as pure functions of estimates. Everything here is on the pooling scale."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from claimgraph.format.measures import Estimate, Z

Numbers = NDArray[np.float64]

FEWEST_FOR_PREDICTION = 5
FEWEST_FOR_EGGER = 10
_GRID_STEP = 1.5
_TINY = 1e-300
_FRACTIONS = np.linspace(0, 1, 46)
_NARROWINGS = 4  # each to one part in 45. Across what is left, the slope is a straight line to 14 digits.


class Fit(NamedTuple):
    """Both models of one pool. Each reach is half the width of a 95% interval."""

    random: float
    random_reach: float
    common: float
    common_reach: float
    prediction_reach: float | None  # around `random`
    tau2: float
    i2: float  # in percent
    egger_p: float | None
    small_studies_show_more: bool


def fit(estimates: Iterable[Estimate]) -> Fit:
    """Pools two or more estimates. They are sorted first, so that their order cannot change even the last digit."""
    y, v = np.array(sorted(estimates, key=lambda each: (each.variance, each.value))).T
    k, tau2 = len(y), reml(y, v)
    weights = 1 / (v + tau2)
    mean = _mean(y, weights)
    # Hartung and Knapp's factor, kept from making the interval narrower than the usual one.
    variance = max(1.0, float(weights @ (y - mean) ** 2) / (k - 1)) / float(weights.sum())
    t = float(stdtrit(k - 1, 0.975))
    typical_variance = (k - 1) / _trace(1 / v)
    egger_p, at_largest, at_smallest = egger(y, v) if k >= FEWEST_FOR_EGGER else (None, 0.0, 0.0)
    return Fit(
        mean,
        t * math.sqrt(variance),
        _mean(y, 1 / v),
        Z / math.sqrt((1 / v).sum()),
        t * math.sqrt(variance + tau2) if k >= FEWEST_FOR_PREDICTION else None,
        tau2,
        100 * tau2 / (tau2 + typical_variance),
        egger_p,
        abs(at_smallest) > abs(at_largest) and at_smallest * mean > 0,
    )


def reml(y: Numbers, v: Numbers) -> float:
    """The variance between studies, τ², by restricted maximum likelihood.

    The likelihood can have several peaks, and Newton's method need not converge. So its slope is followed along a
    grid, each peak is narrowed down on ever finer ones, and the highest wins.
    """
    grid, high, end = [0.0], float(v.min()) / 100, 4 * float(np.ptp(y)) ** 2
    while grid[-1] < end:
        grid.append(high)
        high *= _GRID_STEP
    slopes = _slopes(y, v, np.array(grid))
    turns = np.flatnonzero((slopes[:-1] > 0) & (slopes[1:] <= 0))
    peaks = [_peak_between(y, v, grid[place], grid[place + 1]) for place in turns]
    return max([0.0, *peaks], key=lambda tau2: _log_likelihood(y, v, tau2)) if peaks else 0.0


def egger(y: Numbers, v: Numbers) -> tuple[float | None, float, float]:
    """Egger's regression of estimates on their standard errors.

    Gives the two-sided p-value of its slope, and its values at the most and the least precise study.
    """
    weights, se = 1 / v, np.sqrt(v)
    if np.ptp(se) <= 1e-9 * se.max() or not np.ptp(y):  # There is no slope to test.
        return None, 0.0, 0.0
    x, mean = se - _mean(se, weights), _mean(y, weights)
    spread = float(weights @ x**2)
    slope = float(weights @ (x * (y - mean))) / spread
    error = math.sqrt(float(weights @ (y - mean - slope * x) ** 2) / (len(y) - 2) / spread)
    p = 2 * float(stdtr(len(y) - 2, -abs(slope) / error)) if error else 0.0
    return p, mean + slope * float(x.min()), mean + slope * float(x.max())


def _mean(values: Numbers, weights: Numbers) -> float:
    return float(weights @ values / weights.sum())


def _trace(weights: Numbers) -> float:
    """Σw − Σw²/Σw, summed by pairs, so that no digits cancel when one study has nearly all the weight."""
    return 2 * float(weights[1:] @ weights[:-1].cumsum() / weights.sum())


def _slopes(y: Numbers, v: Numbers, tau2s: Numbers) -> Numbers:
    """The likelihood's slope at each of these values, with `_trace` worked out for all at once."""
    weights = 1 / (v + tau2s[:, None])
    running = weights.cumsum(axis=1)
    totals = running[:, -1]
    pulls = weights * (y - (weights @ y / totals)[:, None])
    slopes: Numbers = np.vecdot(pulls, pulls) - 2 * np.vecdot(weights[:, 1:], running[:, :-1]) / totals
    return slopes


def _log_likelihood(y: Numbers, v: Numbers, tau2: float) -> float:
    weights = 1 / (v + tau2)
    return float(np.log(weights).sum() - math.log(weights.sum()) - weights @ (y - _mean(y, weights)) ** 2)


def _peak_between(y: Numbers, v: Numbers, low: float, high: float) -> float:
    for _ in range(_NARROWINGS):
        points = low + (high - low) * _FRACTIONS
        slopes = _slopes(y, v, points)
        # The ends keep the signs that they were found to have, whatever rounding says now.
        slopes[0], slopes[-1] = max(slopes[0], _TINY), min(slopes[-1], 0)
        place = int((slopes <= 0).argmax())
        low, high = points[place - 1 : place + 1].tolist()
    rising, falling = slopes[place - 1 : place + 1].tolist()
    return float(low + (high - low) * rising / (rising - falling))

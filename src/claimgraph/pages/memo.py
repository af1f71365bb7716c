"""Results that are kept for as long as their base is."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from claimgraph.base import Base

F = TypeVar("F", bound=Callable[..., object])


def per_base(function: F) -> F:
    """Like `functools.cache` for a function of a base, without keeping every base that `serve` has loaded.

    A result must not refer to the base.
    """
    of_base: WeakKeyDictionary[Base, dict[tuple[Any, ...], object]] = WeakKeyDictionary()

    @wraps(function)
    def remembered(base: Base, *arguments: Any) -> object:
        try:
            return of_base[base][arguments]
        except KeyError:
            pass
        result = of_base.setdefault(base, {})[arguments] = function(base, *arguments)
        return result

    return cast(F, remembered)

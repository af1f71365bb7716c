"""Results that are kept for as long as their base is."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast
from weakref import finalize

from claimgraph.base import Base

F = TypeVar("F", bound=Callable[..., object])


def per_base(function: F) -> F:
    """Like `functools.cache` for a function of a base, without keeping every base that `serve` has loaded.

    A result must not refer to the base.
    """
    # A WeakKeyDictionary would take twice as long, and this is called for every link on every page.
    of_base: dict[int, dict[tuple[Any, ...], object]] = {}

    @wraps(function)
    def remembered(base: Base, *arguments: Any) -> object:
        results = of_base.get(id(base))
        if results is None:
            results = of_base[id(base)] = {}
            finalize(base, of_base.pop, id(base))
        if (result := results.get(arguments)) is None:
            result = results[arguments] = function(base, *arguments)
        return result

    return cast(F, remembered)

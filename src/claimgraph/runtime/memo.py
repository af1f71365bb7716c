"""Results that are kept for as long as their base is."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from claimgraph.runtime.workers import Background, in_background, worker_count

F = TypeVar("F", bound=Callable[..., object])

# Every function with `per_base`, by the name under which one build records it for the next.
REMEMBERED: dict[str, Callable[..., object]] = {}


class Memo(dict[tuple[object, ...], object]):
    """The results that one base holds. A copy for another process starts empty, since not all can be pickled."""

    def __init__(self) -> None:
        self._under_way: dict[str, Background[dict[str, object]]] = {}

    def __reduce__(self) -> tuple[type["Memo"], tuple[()]]:
        return Memo, ()

    def work_out(self, base: Any, name: str, arguments: tuple[object, ...]) -> object:
        """Call a function whose result is not held yet, and hold it."""
        if (work := self._under_way.pop(name, None)) and (results := work.result()):
            self.update({(each, ()): result for each, result in results.items()})
            return results[name]
        result = self[name, arguments] = REMEMBERED[name].__wrapped__(base, *arguments)  # type: ignore[attr-defined]
        return result

    def start_early(self, base: Any, *functions: Callable[[Any], object]) -> None:
        """Let another core work out these `per_base` functions of the base alone, while this one goes on."""
        if worker_count(len(base.items)) == 1:  # In a small base that costs more than it saves.
            return
        names = [name for name, function in REMEMBERED.items() if function in functions]
        work = in_background(lambda: {name: REMEMBERED[name](base) for name in names})
        self._under_way |= dict.fromkeys(names, work)

    def others_at_work(self) -> int:
        """How many other processes are still busy with what was started early."""
        return sum(not work.is_over() for work in set(self._under_way.values()))


def per_base(function: F) -> F:
    """Like `functools.cache` for a function of a base, but the results lie in the base's `memo` and go with it."""
    name = f"{function.__module__}:{function.__qualname__}"

    @wraps(function)
    def remembered(base: Any, *arguments: object) -> object:
        result = base.memo.get((name, arguments))
        return base.memo.work_out(base, name, arguments) if result is None else result

    REMEMBERED[name] = remembered
    return cast(F, remembered)

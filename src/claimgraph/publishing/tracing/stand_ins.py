"""Objects that act like a base and its parts, and note each lookup in a log."""

from collections import defaultdict
from collections.abc import Callable, ItemsView, Iterator, KeysView, Mapping, ValuesView
from functools import reduce
from itertools import repeat
from types import FunctionType, MethodType
from typing import Any, cast

from msgspec import Struct
from msgspec.msgpack import Ext

from claimgraph.base import Base
from claimgraph.evidence.ledger import Ledger
from claimgraph.evidence.studies import Study
from claimgraph.evidence.teams import Teams
from claimgraph.format.items import Item
from claimgraph.graph.maker import GraphMaker
from claimgraph.linking.linker import Linked
from claimgraph.linking.names import Names
from claimgraph.linking.network import Network
from claimgraph.publishing.tracing.lookups import BaseLookup, Lookups, Route
from claimgraph.runtime.memo import REMEMBERED
from claimgraph.settings import Settings

ABSENT = Ext(0, b"")  # the result of looking up a key that is not there
# These get stand-ins. Leaving a class out is safe: what uses it is then worked out at every build.
FOLLOWED = (Base, GraphMaker, Ledger, Linked, Names, Network, Settings, Teams)
# These keep results of their own, so a call is one lookup. Other methods run on the stand-in.
_KEEPING = (Ledger, Names, GraphMaker.node)
DATA = (Struct, tuple, list, dict, set, frozenset, str, bytes, int, float, type(None))
_ITEM, _STUDY = "\0item", "\0study"


class Notebook:
    """The stand-ins for one base, and the log of what is looked up through them."""

    def __init__(self, base: Base) -> None:
        self.log: list[BaseLookup] = []
        self.base = StandIn(self, (), base)
        self._real = base
        # What follows from an item's own file is nearly always looked up together.
        self._by_item = base.items, base._addresses, base.linked.targets, base.network._outgoing
        self._lookups: dict[Route, Lookups] = {}
        self._stand_ins: dict[object, object] = {}
        self._unknown = BaseLookup(("", "result"), None, object())

    def give_up(self) -> None:
        """Note that the part has used something that cannot be followed."""
        self.log.append(self._unknown)

    def real(self, route: Route) -> Any:
        """What lies at the end of a route in the base itself."""
        if route and route[0] in REMEMBERED:
            return reduce(getattr, route[1:], REMEMBERED[route[0]](self._real))
        return reduce(getattr, route, self._real)

    def stand_in(self, route: Route, real: object) -> Any:
        """One for this object, or None if it is of a sort that has none."""
        make = (
            DictStandIn if type(real) in (dict, defaultdict) else StandIn if type(real) in FOLLOWED else None
        )
        # Several routes lead to the network, and each lookup should be hashed only once.
        name = id(real) if make is StandIn else route
        if make and name not in self._stand_ins:
            self._stand_ins[name] = make(self, route, cast(Any, real))
        return self._stand_ins.get(name)

    def whole(self, route: Route) -> Any:
        """What lies at the end of a route, as one lookup."""
        self.log.append(lookup := self.lookups((*route, "whole"))[None])
        if not isinstance(lookup.result, DATA):
            self.give_up()
        return lookup.result

    def lookups(self, route: Route) -> Lookups:
        """Those along a route, whose last step says how its object is asked."""
        if route not in self._lookups:
            real = self.real(route[:-1])
            answers: dict[str, Callable[[Any], object]] = {
                "key": lambda key: real.get(key, ABSENT),
                "item": lambda id_: [each.get(id_, ABSENT) for each in self._by_item],
                "call": lambda given: real(given) if type(given) is str else real(*map(self._named, given)),
                "length": lambda _: len(real),
                "any": lambda _: bool(real),
                "whole": lambda _: real,
            }
            self._lookups[route] = Lookups(route, answers[route[-1]])
        return self._lookups[route]

    def lookups_by_key(self, route: Route, real: dict[Any, Any]) -> Mapping[Any, BaseLookup]:
        """Those for the keys of a dict. Where one lookup can do for many, there are fewer to hash and to check."""
        if not real:
            return defaultdict(repeat(self.lookups((*route, "any"))[None]).__next__)
        network = self._real.network
        # The typed edges are among all the edges, so a lookup of all stands for them too.
        if real is network._typed_incoming:
            return self.lookups(("network", "_incoming", "key"))
        is_by_item = any(real is each for each in (*self._by_item, network._typed_outgoing))
        return self.lookups(("item",) if is_by_item else (*route, "key"))

    def by_name(self, argument: object) -> object:
        """An argument as a record can hold it: one of the base's studies or items goes by its id."""
        if type(argument) is Study and self._real.studies.get(argument.id) is argument:
            return _STUDY, argument.id
        if isinstance(argument, Item) and id(self._real.items.get(argument.id)) == id(argument):
            return _ITEM, argument.id
        return argument

    def _named(self, argument: Any) -> object:
        if type(argument) is tuple and argument and argument[0] in (_STUDY, _ITEM):
            return (self._real.studies if argument[0] == _STUDY else self._real.items)[argument[1]]
        return argument


class StandIn:
    """For an object of a class in `FOLLOWED`."""

    def __init__(self, notebook: Notebook, route: Route, real: object) -> None:
        self._stands_for = notebook, route, real

    def __getattr__(self, name: str) -> Any:
        notebook, route, real = self._stands_for
        route, declared = (*route, name), getattr(type(real), name, None)
        found: object
        if not isinstance(declared, FunctionType):
            if (found := notebook.stand_in(route, getattr(real, name))) is None:
                return notebook.whole(route)
        elif type(real) in _KEEPING or declared in _KEEPING:
            found = _noting_calls(notebook, route)
        else:
            found = MethodType(declared, self)
        setattr(self, name, found)
        return found

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        """Only the stand-in for a whole base is ever sent to a spawned worker."""
        return getattr, (self._stands_for[0], "base")


def _noting_calls(notebook: Notebook, route: Route) -> Callable[..., object]:
    lookups, note, by_name = notebook.lookups((*route, "call")), notebook.log.append, notebook.by_name

    def call(*arguments: object, **named: object) -> object:
        if named:
            notebook.give_up()
            return notebook.real(route)(*arguments, **named)
        is_id = len(arguments) == 1 and type(arguments[0]) is str
        try:
            note(lookup := lookups[arguments[0] if is_id else tuple(map(by_name, arguments))])
        except Exception:  # The caller may carry on, knowing something that no lookup records.
            notebook.give_up()
            raise
        return lookup.result

    return call


class DictStandIn(Mapping[Any, Any]):
    """For a dict. Looking up a key depends on that key alone, and going through it depends on all of it."""

    def __init__(self, notebook: Notebook, route: Route, real: dict[Any, Any]) -> None:
        self._notebook, self._route, self._real = notebook, route, real
        self._lookups, self._note = notebook.lookups_by_key(route, real), notebook.log.append

    def __getitem__(self, key: object) -> Any:
        self._note(self._lookups[key])
        return self._real[key]

    def get(self, key: object, default: Any = None) -> Any:
        self._note(self._lookups[key])
        return self._real.get(key, default)

    def __contains__(self, key: object) -> bool:
        self._note(self._lookups[key])
        return key in self._real

    def __len__(self) -> int:
        self._note(self._notebook.lookups((*self._route, "length"))[None])
        return len(self._real)

    def __bool__(self) -> bool:
        self._note(self._notebook.lookups((*self._route, "any"))[None])
        return bool(self._real)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._whole())

    def __repr__(self) -> str:
        return repr(self._whole())

    def keys(self) -> KeysView[Any]:
        return self._whole().keys()

    def values(self) -> ValuesView[Any]:
        return self._whole().values()

    def items(self) -> ItemsView[Any, Any]:
        return self._whole().items()

    def _whole(self) -> dict[Any, Any]:
        self._notebook.whole(self._route)
        return self._real

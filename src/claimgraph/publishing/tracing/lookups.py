"""One thing that was looked up in a base, and the hash by which a later build tells if it is still so."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import astuple
from xxhash import xxh3_64_intdigest, xxh3_128_digest

from claimgraph.base import Base
from claimgraph.evidence.pools import Pooled, PoolMember, StudyEffects
from claimgraph.evidence.stances import Stance
from claimgraph.evidence.standing import Standing
from claimgraph.evidence.studies import Study
from claimgraph.format.items import ITEM_CLASSES
from claimgraph.graph.data import NODE_CLASSES
from claimgraph.graph.nodes import Graph
from claimgraph.pages.sections.evidence import Entry
from claimgraph.publishing.tracing.earlier import EarlierLookups

Route = tuple[str, ...]  # attributes from the base on, or a `per_base` function first; then how it is asked
UNKNOWN = 0  # the hash of a lookup that cannot be followed

_LARGE = {Study, *ITEM_CLASSES.values()}
_HOLDERS = {Entry, Graph, Pooled, PoolMember, Stance, Standing, StudyEffects, *NODE_CLASSES.values()}
_NESTED = _LARGE | _HOLDERS


class StoredLookup(Struct, frozen=True, gc=False, array_like=True):
    """A lookup as it is stored under its hash."""

    route: Route
    argument: Any
    basis: bytes | None = None  # a trace. While that holds, so does this lookup.


class BaseLookup:
    """A result, and how it was asked for. There is one object for each, so sets of them are quick."""

    __slots__ = ("argument", "basis", "hash", "result", "route")

    def __init__(
        self, route: Route, argument: object, result: Any, basis: "Iterable[BaseLookup] | None" = None
    ) -> None:
        self.route, self.argument, self.result, self.basis = route, argument, result, basis
        self.hash: int | None = None


class Lookups(dict[Any, BaseLookup]):
    """The lookups along one route, by their argument. Each is made when it is first wanted."""

    def __init__(self, route: Route, answer: Callable[[Any], object]) -> None:
        self._route, self._answer = route, answer

    def __missing__(self, argument: object) -> BaseLookup:
        made = self[argument] = BaseLookup(self._route, argument, self._answer(argument))
        return made


class Hasher:
    """Gives lookups their hashes, and collects a record of each that the last build did not have."""

    def __init__(self, base: Base, earlier: EarlierLookups) -> None:
        self.earlier = earlier
        self.records: dict[int, bytes] = {}  # encoded, since most only pass from build to build
        # By `id`, of objects that live as long as their lookups do. An item as it was parsed follows from its file.
        self._digests = {
            id(parsed.items[0]): xxh3_128_digest(_encode((file, parsed.blob)))
            for file, parsed in zip(base.inventory.files, base.parsed, strict=True)
            if parsed.blob and len(parsed.items) == 1
        }

    def hashes(self, lookups: Iterable[BaseLookup]) -> bytes | None:
        """The hash of each lookup in eight bytes, or None if one cannot be followed."""
        found = [each.hash or self.hash(each) for each in lookups]
        return None if UNKNOWN in found else array("Q", found).tobytes()

    def hash(self, lookup: BaseLookup) -> int:
        """That of one lookup, or UNKNOWN."""
        if lookup.hash is not None:
            return lookup.hash
        lookup.hash, argument = UNKNOWN, lookup.argument
        if type(argument) is not str and not _is_plain(argument):
            return UNKNOWN
        try:
            data = _encode((lookup.route, argument, self._condensed(lookup.result)))
        except (TypeError, ValueError, OverflowError):
            return UNKNOWN
        lookup.hash = found = xxh3_64_intdigest(data)
        if lookup.basis is not None or not self.earlier.confirm(found):
            basis = None if lookup.basis is None else self.hashes(lookup.basis)
            self.records[found] = _encode(StoredLookup(lookup.route, argument, basis))
        return found

    def _condensed(self, value: Any) -> object:
        """With a digest for each item and study, which many results hold. What this misses is only slower."""
        sort = type(value)
        if sort in _LARGE:
            if (known := self._digests.get(id(value))) is None:
                # Every field, since which ones msgspec leaves out as defaults changes when an item is pickled.
                parts = list(map(self._condensed, astuple(value))) if sort is Study else astuple(value)
                known = self._digests[id(value)] = xxh3_128_digest(_encode(parts))
            return known
        if sort is bytes:  # a whole file
            return xxh3_128_digest(value)
        if sort is tuple or sort is list:
            is_plain = not value or type(value[0]) not in _NESTED
            return value if is_plain else list(map(self._condensed, value))
        if sort in _HOLDERS:
            return list(map(self._condensed, value if isinstance(value, tuple) else astuple(value)))
        if sort is dict and value and type(next(iter(value.values()))) in _LARGE:
            return list(value), list(map(self._condensed, value.values()))
        return (
            sorted(value) if sort is set or sort is frozenset else value
        )  # A set's order differs between runs.


def _is_plain(argument: object) -> bool:
    """Whether `as_asked` will give it back from a record."""
    return (
        all(map(_is_plain, argument)) if type(argument) is tuple else isinstance(argument, str | int | None)
    )


def as_asked(argument: object) -> object:
    """An argument from a record, where its tuples became lists."""
    return tuple(map(as_asked, argument)) if isinstance(argument, list) else argument


def _as_data(value: object) -> Sequence[str]:
    if isinstance(value, Markup):
        return "markup", str(value)
    raise TypeError


_encode = msgspec.msgpack.Encoder(enc_hook=_as_data).encode

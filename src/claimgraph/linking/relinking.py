"""Linking one version of a base after another, following again only the names whose meaning may have changed.

A *clue* is a coarse form of a name. A name can mean an item only if the two share a clue, so `resolve` gives the
same result among the items with that clue as it does in the whole base.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import chain
from operator import attrgetter

from claimgraph.diagnostics import Diagnostic, failures
from claimgraph.format.former_identifiers import former_identity, former_keys
from claimgraph.format.identifiers import identity
from claimgraph.format.items import AnyItem, Note, Source, former_identifiers, identities
from claimgraph.format.kinds import KINDS, Kind
from claimgraph.linking.linker import Linked, Resolved, assemble, is_entry, resolve
from claimgraph.linking.names import Names, every_name, normal_name
from claimgraph.linking.network import Network
from claimgraph.reading.files import Inventory

_INDEX = "index"  # a clue of every name, since a link to a folder means its index


class _NamesWithoutHints(Names):
    def guess(self, name: str, kinds: Collection[Kind] = KINDS) -> None:
        """Guessing is slow, and nobody reads the hints of an old commit."""


class Relinker:
    """Gives the network that `link` would, less the `mentions` that nothing is counted by."""

    def __init__(self, linked: Linked, inventory: Inventory) -> None:
        """It starts from any version that has been linked. The nearer that is to the next, the less there is to do."""
        self._catalogue, self._other_files = linked.catalogue, _other_files(inventory)
        self._resolved = _counted(linked.resolved, linked.catalogue)
        # By id, the clues that an item goes by, and those in its references and links. Filled at the first change.
        self._borne: dict[str, set[str]] = {}
        self._used: dict[str, set[str]] = {}

    def link(
        self, catalogue: Mapping[str, AnyItem], inventory: Inventory
    ) -> tuple[Network, tuple[Diagnostic, ...]]:
        """The network of the next version, and the errors met in linking it."""
        if not catalogue:  # This comes before a first commit, which may have much of what is already linked.
            return Network({}, ()), ()
        old, other_files = self._catalogue, _other_files(inventory)
        changed = {
            id_ for id_, item in catalogue.items() if old.get(id_) is not item and old.get(id_) != item
        }
        changed |= old.keys() - catalogue.keys()
        touched = set(map(_word, other_files ^ self._other_files))
        self._catalogue, self._other_files = catalogue, other_files
        if changed or touched:
            self._relink([old[id_] for id_ in changed if id_ in old], changed, touched, inventory)
        return assemble(catalogue, self._resolved)[0], self._resolved.diagnostics

    def _relink(
        self, gone: list[AnyItem], changed: set[str], touched: set[str], inventory: Inventory
    ) -> None:
        """`gone` has the earlier versions of what has changed, and `touched` the clues whose meaning may have."""
        catalogue = self._catalogue
        for item in gone:
            touched.update(_borne(item), filter(_is_identifier, _used(item)))
            self._borne.pop(item.id, None)
            self._used.pop(item.id, None)
        for id_ in catalogue.keys() - self._used.keys():
            self._borne[id_], self._used[id_] = _borne(catalogue[id_]), _used(catalogue[id_])
        touched.update(*(self._borne[id_] for id_ in changed if id_ in catalogue))

        # Those that give the same identifier are resolved together, since the first can make a source of it.
        ids: set[str] = set()
        used: set[str] = set()
        pending = (changed & catalogue.keys()) | _having(self._used, touched)
        while pending:
            ids |= pending
            used.update(*map(self._used.__getitem__, pending))
            pending = _having(self._used, set(filter(_is_identifier, used))) - ids
        names = _NamesWithoutHints(catalogue[id_] for id_ in sorted(_having(self._borne, used)))
        items = [catalogue[id_] for id_ in sorted(ids)]
        fresh = _counted(resolve(names, items, inventory, ""), catalogue)
        self._resolved = _replaced(self._resolved, [*gone, *items], touched | used, fresh)


def _having(clues_by_id: Mapping[str, set[str]], wanted: set[str]) -> set[str]:
    return {id_ for id_, clues in clues_by_id.items() if not wanted.isdisjoint(clues)} if wanted else set()


def _other_files(inventory: Inventory) -> set[str]:
    """A link means one of these before an item."""
    return {*inventory.attachments, *inventory.pages}


def _counted(resolved: Resolved, catalogue: Mapping[str, AnyItem]) -> Resolved:
    """With only the errors, and only the mentions that bring a note to a question or an entry into the base."""
    asking = {id_ for id_, item in catalogue.items() if item.kind == "question"}
    entries = {id_ for id_, item in catalogue.items() if item.kind == "source" and is_entry(item)}
    edges = [
        e for e in resolved.edges if e.relation != "mentions" or e.source in asking or e.target in entries
    ]
    return resolved._replace(edges=edges, targets={}, diagnostics=tuple(failures(resolved.diagnostics)))


def _replaced(resolved: Resolved, items: list[AnyItem], clues: set[str], fresh: Resolved) -> Resolved:
    """With `fresh` in place of all that came from these items, which have all uses of the identifiers in `clues`."""
    ids, paths = {item.id for item in items}, {item.path for item in items}
    edges = [edge for edge in resolved.edges if edge.source not in ids]
    cited = {edge.target for edge in edges} if resolved.incomplete else ()
    former_ids = {
        id_: {each for each in resolved.former_ids.get(id_, ()) if each.removeprefix("sources/") not in clues}
        | fresh.former_ids.get(id_, set())
        for id_ in chain(resolved.former_ids, fresh.former_ids)
    }
    return Resolved(
        sorted(edges + fresh.edges, key=attrgetter("source")),
        {},
        {id_: source for id_, source in resolved.incomplete.items() if id_ in cited} | fresh.incomplete,
        former_ids,
        (*(each for each in resolved.diagnostics if each.path not in paths), *fresh.diagnostics),
    )


def _borne(item: AnyItem) -> set[str]:
    clues = set(map(_word, every_name(item)))
    if isinstance(item, Source):
        clues.update(identities(item), item.other_keys, former_keys(former_identifiers(item)))
    return clues


def _used(item: AnyItem) -> set[str]:
    names = [reference.name for reference in item.references]
    names += [link.name for link in (*item.body.links, *item.property_links) if link.name]
    for reading in item.evidence if isinstance(item, Note) else ():
        names += filter(None, (reading.source, reading.effect.claim if reading.effect else None))
    clues = set(chain.from_iterable(map(_clues, names)))
    if "" in clues:  # A name like "../" means one of the folders that the item is in.
        clues.update(map(_word, item.path.split("/")))
    return clues


@lru_cache(maxsize=1 << 16)
def _clues(name: str) -> Iterable[str]:
    if name.isalnum():  # no identifier, and no brackets
        return _word(name), _INDEX
    spellings = {name, name.removeprefix("sources/").removeprefix("url:")}
    keys = {key for text in spellings for key in (identity(text), former_identity(text)) if key}
    words = {_word(name), _word(name.strip("[]")), _INDEX}
    if "" in words:  # A name like "a/b/.." means one of its earlier parts.
        words.update(map(_word, name.split("/")))
    return keys | words


def _word(name: str) -> str:
    """A name's last part up to its first dot, without what may stand around a citation key."""
    last = normal_name(name).casefold().rstrip("/").rpartition("/")[2]
    return last.partition(".")[0].replace(":", "").strip("[@] ")


def _is_identifier(clue: str) -> bool:
    return ":" in clue

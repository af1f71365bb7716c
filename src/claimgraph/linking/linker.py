"""The link stage: every name in every item is resolved before anything is counted."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple, TypeGuard

from msgspec.structs import replace

from claimgraph.diagnostics import Diagnostic
from claimgraph.format.body import Target
from claimgraph.format.items import AnyItem, Source, identities, study_identities
from claimgraph.format.relations import SCREENING, Edge
from claimgraph.linking.groups import join
from claimgraph.linking.links import BodyLinker, PropertyLinker
from claimgraph.linking.merging import with_library, with_one_spelling_of_teams
from claimgraph.linking.names import Names
from claimgraph.linking.network import Network
from claimgraph.linking.references import ReferenceLinker
from claimgraph.reading.files import Inventory


@dataclass(frozen=True)
class Linked:
    """A base with every name resolved, and the problems met on the way."""

    network: Network
    targets: Mapping[str, tuple[Target, ...]]  # for each item, parallel to its body's links
    names: Names
    library: tuple[Source, ...]  # bibliography entries that nothing cites
    catalogue: Mapping[str, AnyItem]  # as it was given
    resolved: "Resolved"

    def attachments(self) -> list[str]:
        """The paths of the files that a body links or embeds, sorted."""
        return sorted(
            {t.id for targets in self.targets.values() for t in targets if t.status == "attachment"}
        )


class Resolved(NamedTuple):
    """Where the names in some items lead."""

    edges: list[Edge]  # sorted by the item that they start from
    targets: dict[str, tuple[Target, ...]]
    incomplete: dict[str, Source]  # made for the identifiers that no source has
    former_ids: Mapping[
        str, set[str]
    ]  # what the first release made of other spellings of a source's identifiers
    diagnostics: tuple[Diagnostic, ...]


def link(catalogue: Mapping[str, AnyItem], inventory: Inventory, docs_prefix: str) -> Linked:
    """Resolve every reference and body link. Drafts and uncited bibliography entries stay out of the network."""
    names = Names(catalogue.values())
    resolved = resolve(names, catalogue.values(), inventory, docs_prefix)
    network, library = assemble(catalogue, resolved)
    return Linked(network, resolved.targets, names, library, catalogue, resolved)


def is_entry(item: AnyItem) -> TypeGuard[Source]:
    """Whether it comes from a bibliography, and so is in the base only while something cites it."""
    return isinstance(item, Source) and item.origin != "file"


def resolve(names: Names, given: Iterable[AnyItem], inventory: Inventory, docs_prefix: str) -> Resolved:
    """Follow the references and links of these items, which come in the order of their ids."""
    references = ReferenceLinker(names)
    bodies = BodyLinker(names, inventory, docs_prefix)
    properties = PropertyLinker(names, inventory, docs_prefix)
    items = [item for item in given if not item.draft and not is_entry(item)]

    # Notes go first, since their evidence can make the sources that other items refer to.
    notes_first = sorted(items, key=lambda item: item.kind != "note")
    edges = [edge for item in notes_first for edge in references.edges(item)]
    targets = {item.id: tuple([bodies.target(item, link) for link in item.body.links]) for item in items}
    edges += [edge for item in items for edge in _mentions(item, targets[item.id], properties)]
    edges.sort(key=attrgetter("source"))
    found = (*references.diagnostics, *bodies.diagnostics, *properties.diagnostics)
    return Resolved(edges, targets, references.incomplete, references.former_ids, found)


def assemble(catalogue: Mapping[str, AnyItem], resolved: Resolved) -> tuple[Network, tuple[Source, ...]]:
    """The network of a whole catalogue, and the bibliography entries that stay out of it."""
    entries = {id_: item for id_, item in catalogue.items() if item.kind == "source" and is_entry(item)}
    items = {id_: item for id_, item in catalogue.items() if not item.draft and id_ not in entries}
    edges = _screening_known_reports(entries, resolved.edges, items, resolved.incomplete)
    cited = _cited(entries, edges, items.values())
    library = tuple(entry for id_, entry in entries.items() if id_ not in cited)
    items |= cited | resolved.incomplete
    for id_, former in resolved.former_ids.items():
        if isinstance(source := items.get(id_), Source) and not former <= {id_}:
            items[id_] = replace(source, former_ids=(*source.former_ids, *sorted(former)))
    sources = [item for item in items.values() if isinstance(item, Source)]
    items |= {source.id: source for source in with_one_spelling_of_teams(with_library(sources, library))}
    return Network(dict(sorted(items.items())), edges), library


def _mentions(item: AnyItem, targets: tuple[Target, ...], properties: PropertyLinker) -> Iterator[Edge]:
    in_properties = [(each, properties.target(item, each)) for each in item.property_links]
    seen = {item.id}
    for in_property, pairs in ((False, zip(item.body.links, targets, strict=True)), (True, in_properties)):
        for place, (each, target) in enumerate(pairs):
            if target.status in ("item", "lost-anchor") and target.id not in seen:
                seen.add(target.id)
                yield Edge(item.id, target.id, "mentions", each.line, in_property=in_property, link=place)


def _screening_known_reports(
    entries: Mapping[str, Source],
    edges: list[Edge],
    items: Mapping[str, AnyItem],
    incomplete: Mapping[str, Source],
) -> list[Edge]:
    """The edges, where one that screens an uncited entry leads to a report of its study that the base has anyway.

    As an item the entry would join that study, and that could make an answer stale.
    """
    wanted = (
        {edge.target for edge in edges if edge.relation in SCREENING} & entries.keys() if entries else set()
    )
    if not wanted:
        return edges
    cited = _cited(entries, [edge for edge in edges if edge.relation not in SCREENING], items.values())
    present = [
        item for item in (*items.values(), *cited.values(), *incomplete.values()) if isinstance(item, Source)
    ]
    records = (*present, *entries.values())
    roots = join(
        (each.id, key) for each in records for key in (each.id, *study_identities(each), *each.other_keys)
    )
    report_of = {roots[source.id]: source.id for source in reversed(present)}
    moved = {id_: report_of.get(roots[id_], id_) for id_ in wanted - cited.keys()}
    kept: dict[tuple[str, str, str], Edge] = {}
    for edge in edges:
        target = moved.get(edge.target, edge.target) if edge.relation in SCREENING else edge.target
        kept.setdefault(
            (edge.source, target, edge.relation),
            edge if target == edge.target else replace(edge, target=target),
        )
    return list(kept.values())


def _cited(entries: Mapping[str, Source], edges: list[Edge], items: Iterable[AnyItem]) -> dict[str, Source]:
    """The bibliography entries that become items.

    One that only a property links to stays out if it would join a study, since that could make an answer stale.
    """
    cited = {e.target: entries[e.target] for e in edges if e.target in entries and not e.in_property}
    linked = {e.target: entries[e.target] for e in edges if e.target in entries and e.in_property}
    sources = (item for item in (*items, *cited.values()) if isinstance(item, Source)) if linked else ()
    known = {key for source in sources for key in identities(source)}
    return cited | {id_: entry for id_, entry in linked.items() if known.isdisjoint(identities(entry))}

"""The stages in order, and the object that everything above them uses."""

import dataclasses
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from claimgraph.checks import SEVERITIES, run_checks
from claimgraph.checks.context import Context
from claimgraph.diagnostics import ClaimgraphError, Diagnostic, failures, settle, shorten
from claimgraph.evidence.caveats import caveats
from claimgraph.evidence.fingerprint import fingerprint, is_stale
from claimgraph.evidence.impact import Impact, impact
from claimgraph.evidence.ledger import Ledger, Tally
from claimgraph.evidence.standing import Standing
from claimgraph.evidence.studies import Study
from claimgraph.evidence.verification import Verification, verifications
from claimgraph.format.body import Target
from claimgraph.format.items import AnyItem, Claim, Item, Note, Question, Source
from claimgraph.format.kinds import KINDS, Kind
from claimgraph.format.records import Reading
from claimgraph.format.relations import Edge
from claimgraph.graph.data import node_link_data
from claimgraph.graph.maker import GraphMaker
from claimgraph.linking.addresses import CHANGES_ADDRESS, assign_addresses, former_addresses
from claimgraph.linking.catalogue import catalogue
from claimgraph.linking.linker import Linked, link
from claimgraph.linking.network import Network
from claimgraph.linking.permalinks import assign_permalinks
from claimgraph.linking.references import ambiguity
from claimgraph.reading.config import read_settings
from claimgraph.reading.docs_pages import vet_pages
from claimgraph.reading.files import BaseFile, Inventory, scan
from claimgraph.reading.parsed_files import ParsedFile, read_files
from claimgraph.reading.preamble import with_macros
from claimgraph.reading.privacy import withheld
from claimgraph.reading.reach import Withheld
from claimgraph.reading.redirects import read_redirects
from claimgraph.reading.tree import FileTree, Folder
from claimgraph.reading.verified import Entries, read_verified
from claimgraph.runtime.memo import Memo
from claimgraph.settings import Settings

if TYPE_CHECKING:
    import networkx as nx

T = TypeVar("T", bound=Item)
Reader = Callable[[FileTree, Sequence[BaseFile]], Iterable[ParsedFile]]


def load(
    path: str | os.PathLike[str] = ".",
    *,
    drafts: bool = False,
    config_file: str = "",
    reader: Reader = read_files,
) -> "Base":
    """Read, link and weigh the base in a folder.

    Problems do not raise: what is bad is left out and listed in `diagnostics`. If the settings do not make clear
    what is private, that is everything.
    """
    root = Path(path).resolve()
    if not root.is_dir():
        raise ClaimgraphError(f"There is no folder {path}.")
    base = load_tree(Folder(root), drafts=drafts, config_file=config_file, reader=reader)
    settings = base.settings
    if not settings.config_file and not any((root / folder).is_dir() for folder in settings.folders.values()):
        raise ClaimgraphError(
            f"{root} has no questions/, claims/, notes/ or sources/ folder. Start a base with "
            "`claimgraph init DIR`, or name one with `-C DIR`. To read a vault in place, give it an "
            "mkdocs.yml that holds `plugins: [claimgraph: {notes: .}]`. A discourse graph needs `claimgraph import`."
        )
    return base


def load_tree(
    tree: FileTree,
    *,
    drafts: bool = False,
    config_file: str = "",
    reader: Reader = read_files,
    fallback: Settings | None = None,
) -> "Base":
    """Like `load`, from a folder or from a git commit. A tree with no base in it gives an empty one.

    So do settings that leave it unclear what is private, unless there is a `fallback` to use in their place.
    """
    settings, found = read_settings(tree, config_file, SEVERITIES)
    settings = dataclasses.replace(fallback if settings.doubts and fallback else settings, show_drafts=drafts)
    settings = with_macros(tree, settings)
    inventory = vet_pages(tree, settings, scan(tree, settings))
    parsed = tuple(reader(tree, inventory.files))
    items, item_problems = catalogue(parsed, drafts=drafts)
    redirects, redirect_problems = read_redirects(tree)
    verified, record_problems = read_verified(tree)
    linked = link(items, inventory, settings.docs_prefix)
    redirects = former_addresses(linked.network.items) | redirects
    addresses = assign_addresses(linked.network.items)
    pages = (settings.page_address(path.removeprefix(settings.docs_prefix)) for path in inventory.pages)
    taken = (*pages, *redirects, *[CHANGES_ADDRESS] * settings.history)
    permalinks, unused = assign_permalinks(linked.network.items, addresses, taken)
    found += (
        *inventory.diagnostics,
        *item_problems,
        *redirect_problems,
        *record_problems,
        *linked.resolved.diagnostics,
        *unused,
    )
    return Base(
        settings, tree, inventory, parsed, linked, redirects, permalinks, verified, tuple(found), addresses
    )


@dataclasses.dataclass(frozen=True, repr=False, eq=False)
class Base:
    """A linked and weighed knowledge base. Methods take an item, its id, or any name that means only it."""

    settings: Settings
    tree: FileTree
    inventory: Inventory
    parsed: Sequence[ParsedFile]  # parallel to the inventory's files
    linked: Linked
    redirects: Mapping[str, str]  # from an old address to the id it leads to now
    permalinks: Mapping[str, str]  # likewise, from the addresses that items ask for
    verified: Entries  # what verified.yml records
    _found: tuple[Diagnostic, ...]
    _addresses: Mapping[str, str]
    _whole: Ledger | None = None  # of the base that `without` made this one from
    memo: Memo = dataclasses.field(default_factory=Memo, init=False)  # for `per_base`

    @cached_property
    def network(self) -> Network:
        """The items and the edges between them, both ways."""
        return self.linked.network

    @cached_property
    def items(self) -> Mapping[str, AnyItem]:
        """Every item by id, in the order of the ids."""
        return self.linked.network.items

    @property
    def edges(self) -> tuple[Edge, ...]:
        """Every relation between two items, sorted by the item that it starts from."""
        return self.linked.network.edges

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return self._all(Question)

    @cached_property
    def claims(self) -> tuple[Claim, ...]:
        return self._all(Claim)

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        return self._all(Note)

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        return self._all(Source)

    @property
    def library(self) -> tuple[Source, ...]:
        """Bibliography entries that nothing cites, and so are not items."""
        return self.linked.library

    @property
    def studies(self) -> Mapping[str, Study]:
        """Every study, by the id of its main report."""
        return self.ledger.studies

    @cached_property
    def ledger(self) -> Ledger:
        """What each claim and question rests on. Its methods take ids only."""
        return Ledger(self.network, self._whole)

    @property
    def full_ledger(self) -> Ledger:
        """The ledger as it was before `without` left studies out."""
        return self._whole or self.ledger

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """Every problem, from reading and from the checks, sorted by file and line."""
        context = Context(self.settings, self.linked, self.network, self.ledger)
        overrides = {} if self.settings.doubts else self.settings.checks
        return settle((*self._found, *run_checks(context)), overrides, self.settings.format)

    @cached_property
    def errors(self) -> tuple[Diagnostic, ...]:
        """The diagnostics that fail a build."""
        return tuple(failures(self.diagnostics))

    def find(self, name: str | Item, kind: Kind | None = None) -> AnyItem:
        """The item that a name means. Raises ClaimgraphError, with a suggestion, if there is not just one."""
        name = name if isinstance(name, str) else name.id
        item = self.items.get(name)
        if item is not None and kind in (None, item.kind):
            return item
        names, kinds = self.linked.names, (kind,) if kind else KINDS
        bare = name.strip().removeprefix("[[").removesuffix("]]").replace("\\", "/").removeprefix("./")
        found = names.resolve(bare, kinds)
        if not found and "source" in kinds:
            found = names.with_identifier(name)
        matches = [match for match in found if match.id in self.items]
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise ClaimgraphError(" ".join(ambiguity(name, matches)))
        if found:
            raise ClaimgraphError(
                f"`{found[0].id}` is a draft, uncited or left out, so it is not in the base."
            )
        guess = names.guess(bare, kinds)
        hint = f" Did you mean `{guess}`?" if guess else ""
        raise ClaimgraphError(f"No {kind or 'item'} is called `{shorten(name)}`.{hint}")

    def withheld(self, path: str) -> Withheld | None:
        """Why the file at a path below the base is not published, or None if it may be."""
        return withheld(self.tree, self.settings, path)

    def address(self, id_: str) -> str:
        """An item's page, relative to the site and not percent-encoded: "notes/a/"."""
        return self._addresses[id_]

    def outgoing(self, id_: str, *relations: str) -> list[Edge]:
        """The edges from an item, of the given relations or of all."""
        return self.network.outgoing(id_, *relations)

    def incoming(self, id_: str, *relations: str) -> list[Edge]:
        """The edges to an item, of the given relations or of all."""
        return self.network.incoming(id_, *relations)

    def targets(self, id_: str) -> tuple[Target, ...]:
        """Where each link in an item's body leads."""
        return self.linked.targets.get(id_, ())

    def study(self, source: str | Source) -> Study:
        """The study that a source reports, with its other reports."""
        return self.ledger.study_of[self.find(source, "source").id]

    def citation(self, source_id: str) -> str:
        """Like "Moore et al. 2025a": a short name that no other study in the base has."""
        return self.ledger.citations[source_id]

    def standing(self, claim: str | Claim) -> Standing:
        """Where a claim stands, with the studies on each side."""
        return self.ledger.standing(self.find(claim, "claim").id)

    def caveats(self, claim: str | Claim) -> list[str]:
        """Sentences on what to know before leaning on a claim's standing."""
        return caveats(self.ledger, self.find(claim, "claim").id)

    def verifications(self, source_id: str, reading: Reading) -> tuple[Verification, ...]:
        """For each quote, then each figure, then the effect of a reading: whether it was found, and that in words."""
        return verifications(self.ledger, self.verified, source_id, reading)

    def tally(self, question: str | Question) -> Tally:
        """The notes and studies behind a question."""
        return self.ledger.tally(self.find(question, "question").id)

    def fingerprint(self, question: str | Question) -> str:
        """The digest of a question's evidence that `review` would record now."""
        return fingerprint(self.ledger, self.find(question, "question").id)

    def is_stale(self, question: str | Question) -> bool:
        """Whether a question's evidence has changed since its answer was reviewed."""
        item = self.find(question, "question")
        return isinstance(item, Question) and is_stale(self.ledger, item)

    def impact(self, source: str | Source) -> Impact:
        """What would change without this source's study."""
        return impact(self.ledger, self.study(source))

    def without(self, *sources: str | Source) -> "Base":
        """The same base without these sources' studies. Their notes stay, and standings are recomputed."""
        gone = {report.id for source in sources for report in self.study(source).sources}
        if not gone:
            return self
        network = Network({id_: item for id_, item in self.items.items() if id_ not in gone}, self.edges)
        # Like a link to a draft, a link to what is left out shows only the text typed.
        targets = {
            id_: tuple(Target("draft") if target.id in gone else target for target in targets)
            for id_, targets in self.linked.targets.items()
        }
        return dataclasses.replace(
            self,
            linked=dataclasses.replace(self.linked, network=network, targets=targets),
            _whole=self.ledger,
        )

    @cached_property
    def graphs(self) -> GraphMaker:
        """The base as exports see it, whole or for one question."""
        self.settings.refuse_if_in_doubt()
        return GraphMaker(self.settings, self.ledger, self._addresses, self.verified)

    def graph(self) -> "nx.MultiDiGraph[str]":
        """The claim graph, with the attributes of the JSON export."""
        import networkx as nx

        return cast(
            "nx.MultiDiGraph[str]", nx.node_link_graph(node_link_data(self.graphs.whole()), edges="edges")
        )

    def _all(self, class_: type[T]) -> tuple[T, ...]:
        return tuple(item for item in self.items.values() if isinstance(item, class_))

"""A base at one commit after another. Each costs about as much as the files that it changes."""

import dataclasses
from collections.abc import Iterable, Mapping
from functools import cached_property

from claimgraph.base import Base
from claimgraph.changes.commit import CommitTree
from claimgraph.changes.git import BlobReader, FileChanges, Git
from claimgraph.changes.history.footing import StudyPart, footing
from claimgraph.changes.loading import CommitReader
from claimgraph.checks import SEVERITIES
from claimgraph.diagnostics import ClaimgraphError, failures, settle
from claimgraph.evidence.fingerprint import fingerprint
from claimgraph.evidence.ledger import Ledger
from claimgraph.format.items import AnyItem
from claimgraph.linking.addresses import assign_addresses, former_addresses
from claimgraph.linking.catalogue import catalogue
from claimgraph.linking.network import Network
from claimgraph.linking.relinking import Relinker
from claimgraph.reading.config import read_settings
from claimgraph.reading.config_files import CONFIG_FILES
from claimgraph.reading.files import Inventory, scan
from claimgraph.reading.parsed_files import ParsedFile
from claimgraph.reading.preamble import with_macros
from claimgraph.reading.reach import FOREIGN_MARKERS
from claimgraph.reading.redirects import read_redirects
from claimgraph.settings import REDIRECTS_FILE, Settings


@dataclasses.dataclass(frozen=True, eq=False)
class Moment:
    """The evidence in one commit."""

    ledger: Ledger
    redirects: Mapping[str, str]
    faulty: frozenset[str]  # the paths of the files that have errors
    in_doubt: bool  # its settings did not make clear what was private, so today's were used
    _fingerprints: dict[str, str] = dataclasses.field(default_factory=dict)
    _footings: dict[str, tuple[StudyPart, ...]] = dataclasses.field(default_factory=dict)

    def fingerprint(self, question: str) -> str:
        """The digest of a question's evidence."""
        if question not in self._fingerprints:
            self._fingerprints[question] = fingerprint(self.ledger, question)
        return self._fingerprints[question]

    def footing(self, question: str) -> tuple[StudyPart, ...]:
        """The studies behind a question."""
        if question not in self._footings:
            self._footings[question] = footing(self.ledger, question)
        return self._footings[question]

    def take_over(self, earlier: "Moment", changed: set[str]) -> None:
        """Keep what was worked out earlier for the questions that are not among these ids."""
        self._fingerprints.update(each for each in earlier._fingerprints.items() if each[0] not in changed)
        self._footings.update(each for each in earlier._footings.items() if each[0] not in changed)

    @property
    def items(self) -> Mapping[str, AnyItem]:
        """Every item by id, in the order of the ids."""
        return self.ledger.network.items

    def address(self, id_: str) -> str:
        """The page that an item had."""
        return self._addresses[id_]

    @cached_property
    def _addresses(self) -> dict[str, str]:
        return assign_addresses(self.items)


class Replay:
    """Reads a commit as `load_tree` does, and then others by how they differ. The latest is `moment`."""

    def __init__(self, today: Base, git: Git, read_blob: BlobReader, commit: str) -> None:
        """What the commit shares with today's base is neither parsed nor linked again."""
        self._today, self._reader, self._prefix = today.settings, CommitReader(today), git.prefix
        self._tree = CommitTree(today.settings.root, git, commit, read_blob)
        self._settings: Settings | None = None
        self._files: dict[str, ParsedFile] = {}
        self._attachments: set[str] = set()
        self._pages: set[str] = set()
        self._redirects = read_redirects(self._tree)[0]
        self._relinker = Relinker(today.linked, today.inventory)
        self._sources: object = None
        self._read(())

    def advance(self, changes: FileChanges) -> None:
        """Go on to the commit that differs in these files."""
        self._tree.apply(changes)
        if self._prefix + REDIRECTS_FILE in changes:
            self._redirects = read_redirects(self._tree)[0]
        self._read([*changes, *self._tree.links])  # What a link leads to may have changed.

    def _read(self, changed: Iterable[str]) -> None:
        settings, in_doubt = self._read_settings()
        if not self._list_files(settings, list(changed)) and self.moment.in_doubt == in_doubt:
            return
        items, found = catalogue(map(self._files.__getitem__, sorted(self._files)), drafts=False)
        inventory = Inventory((), tuple(sorted(self._attachments)), tuple(sorted(self._pages)), ())
        network, unlinked = self._relinker.link(items, inventory)
        errors = settle(failures((*found, *unlinked)), {}, settings.format)
        self.moment: Moment = Moment(
            self._weighed(network),
            former_addresses(network.items) | self._redirects,
            frozenset(error.path for error in failures(errors)),
            in_doubt,
        )

    def _weighed(self, network: Network) -> Ledger:
        """Most commits leave the sources alone, and so the studies too."""
        sources = network.sources, [edge for id_ in network.sources for edge in network.outgoing(id_)]
        is_same, self._sources = sources == self._sources, sources
        return Ledger(network, self.moment.ledger if is_same else None)

    def _read_settings(self) -> tuple[Settings, bool]:
        named = "" if self._today.config_file in CONFIG_FILES else self._today.config_file
        try:
            settings = read_settings(self._tree, named, SEVERITIES)[0]
        except ClaimgraphError:  # such as a format that does not exist
            settings = None
        if settings is None or settings.doubts:
            return with_macros(self._tree, dataclasses.replace(self._today, show_drafts=False)), True
        return with_macros(self._tree, settings), False

    def _list_files(self, settings: Settings, changed: list[str]) -> bool:
        """Bring the files up to date, and say whether the evidence can have changed."""
        is_whole = settings != self._settings or any(path.endswith(FOREIGN_MARKERS) for path in changed)
        self._settings = settings
        inventory = scan(self._tree if is_whole else self._tree.only(changed), settings)
        paths = {path.removeprefix(self._prefix) for path in changed if path.startswith(self._prefix)}
        if is_whole:
            paths = {*self._files, *self._attachments, *self._pages}
        others = self._attachments, self._pages
        self._attachments = self._attachments - paths | set(inventory.attachments)
        self._pages = self._pages - paths | set(inventory.pages)
        earlier = {path: self._files.pop(path) for path in paths if path in self._files}
        read = self._reader(self._tree, inventory.files)
        now = {file.path: parsed for file, parsed in zip(inventory.files, read, strict=True)}
        self._files |= now
        return (
            is_whole
            or now != earlier
            or others != (self._attachments, self._pages)
            or REDIRECTS_FILE in paths
        )

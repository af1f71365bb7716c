"""A base as it is, and as it was at a commit."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from claimgraph.base import Base, load, load_tree
from claimgraph.changes.commit import CommitTree
from claimgraph.changes.git import Baseline, Git
from claimgraph.reading.cached import read_quickly
from claimgraph.reading.files import BaseFile
from claimgraph.reading.parsed_files import ParsedFile, read_files
from claimgraph.reading.tree import FileTree
from claimgraph.repository import USUAL_BRANCHES


class CommitReader:
    """A reader for `load_tree` that parses a file only if it differs from a base's, and from the one read last.

    In a repository that uses another hash than SHA-1 nothing matches, and every file is simply parsed again.
    """

    def __init__(self, base: Base) -> None:
        pairs = zip(base.inventory.files, base.parsed, strict=True)
        self._known: dict[tuple[object, ...], ParsedFile] = {(file, each.blob): each for file, each in pairs}
        # Only the last for each path, since a large bibliography can change in every commit.
        self._last: dict[str, tuple[tuple[object, ...], ParsedFile]] = {}

    def __call__(self, tree: FileTree, files: Sequence[BaseFile]) -> Iterator[ParsedFile]:
        for file in files:
            key = (file, *tree.stamp(file.path))
            if (parsed := self._known.get(key)) is None:
                if file.path not in self._last or self._last[file.path][0] != key:
                    self._last[file.path] = key, next(read_files(tree, [file]))
                parsed = self._last[file.path][1]
            yield parsed


def load_both(root: Path, ref: str | None, since: str = "") -> tuple[Base, Base, Baseline]:
    """The base at the merge base with `ref`, or else before the day `since`, and the base in the work tree."""
    git = Git(root)
    now = load(root, reader=partial(read_quickly, remember=False))
    now.settings.refuse_if_in_doubt()
    baseline = (
        git.baseline_before(since) if since else git.baseline(ref, now.settings.branch or USUAL_BRANCHES[0])
    )
    with git.blobs() as read_blob:
        tree = CommitTree(now.settings.root, git, baseline.commit, read_blob)
        return load_tree(tree, reader=CommitReader(now), fallback=now.settings), now, baseline

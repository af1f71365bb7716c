"""Moving an item's file, and rewriting every name that would otherwise change its meaning."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from claimgraph.base import load
from claimgraph.diagnostics import ClaimgraphError
from claimgraph.editing.places import place
from claimgraph.editing.rename import guards, undo
from claimgraph.editing.rename.redirects import redirected
from claimgraph.editing.rename.snapshot import PAGE, Move, Snapshot
from claimgraph.editing.rename.spelling import respell
from claimgraph.editing.rename.splice import splice
from claimgraph.editing.rename.verify import verify
from claimgraph.editing.transaction import Transaction
from claimgraph.reading.cached import read_quickly
from claimgraph.reading.documents import Document
from claimgraph.reading.files import BaseFile
from claimgraph.settings import REDIRECTS_FILE

Edits = dict[str, bytes]  # new bytes, by the path before the move


class Renamer:
    """A base, read once and kept file by file, so that drafts and docs pages are rewritten too."""

    def __init__(self, root: Path) -> None:
        self._documents: dict[BaseFile, Document] = {}
        self.base = load(root, reader=self._read)
        settings, tree = self.base.settings, self.base.tree
        # README.md and its like often link to items as well.
        tops = {
            path.name for path in settings.root.glob("[!.]*.md") if path.is_file() and not path.is_symlink()
        }
        pages = sorted({*tree.pages, *tops} - {file.path for file in tree.files})
        list(self._read(settings.root, [BaseFile(path, "note", PAGE) for path in pages]))
        self._before = Snapshot(settings, tree, self._documents)
        self._plan = Transaction(settings.root)

    def plan(self, old: str, new: str) -> tuple[Transaction, list[str]]:
        """The verified plan, and what the user should know about it."""
        before, plan = self._before, self._plan
        item = guards.movable_item(self.base, before, old)
        move = Move(before.files[item.path], place(before.settings, item.kind, new, item.path))
        guards.check_free(before, move)
        guards.check_unread_files(before, move)
        plan.move(move.old.path, move.new.path)
        moved = before.moved(move, self._original(move.old.path))
        edits = _rewrite(before, moved, move, self._original, self.base.items)
        restored = self._restored(move)
        try:
            after, gained = self._verified(moved, move, edits | restored, restored)
        except ClaimgraphError:
            if not restored:
                raise
            restored = {}  # The base has changed since, so that the earlier spellings no longer work.
            after, gained = self._verified(moved, move, edits, restored)
        edits |= restored
        guards.check_symbolic_links(before, move, edits)
        if not restored:
            undo.remember(plan, move, self._irreversible(after, move, edits))
        for path, data in edits.items():
            self._write(path, data)
        return plan, [*guards.remarks(before, after, move), *gained]

    def _read(self, root: Path, files: Sequence[BaseFile]) -> Iterator[Document]:
        for file, document in zip(files, read_quickly(root, files, remember=False), strict=True):
            self._documents[file] = document
            yield document

    def _original(self, path: str) -> bytes:
        """A missing redirects.yml counts as empty."""
        if path == REDIRECTS_FILE and not os.path.lexists(self._before.settings.root / path):
            return b""
        return self._plan.read(path)

    def _write(self, path: str, data: bytes) -> None:
        if data == self._original(path):
            return
        if self._plan.is_free(path):
            self._plan.create(path, data)
        elif data:
            self._plan.replace(path, data)
        else:
            self._plan.delete(path)

    def _verified(
        self, moved: Snapshot, move: Move, edits: Edits, restored: Collection[str]
    ) -> tuple[Snapshot, list[str]]:
        after = moved.edited({move.path(path): data for path, data in edits.items()})
        return after, verify(self._before, after, move, restored)

    def _restored(self, move: Move) -> Edits:
        return {
            path: data
            for path, (digest, data) in (undo.recall(self._plan, move) or {}).items()
            if (path in self._before.files or path == REDIRECTS_FILE)
            and undo.is_unchanged(self._original(path), digest)
        }

    def _irreversible(self, after: Snapshot, move: Move, edits: Edits) -> dict[str, tuple[bytes, bytes]]:
        """The files that renaming back would not restore, found by trying it."""
        back = move.back()

        def edited(path: str) -> bytes:
            path = back.path(path)
            return edits[path] if path in edits else self._original(path)

        undone: Mapping[str, bytes] = {}
        with suppress(ClaimgraphError):
            undone = _rewrite(after, self._before, back, edited, [move.id(id_) for id_ in self.base.items])
        return {
            path: (original, edited(path))
            for path in {*map(move.path, edits), *undone}
            if (original := self._original(back.path(path))) != undone.get(path, edited(path))
        }


def _rewrite(
    before: Snapshot, after: Snapshot, move: Move, read: Callable[[str], bytes], published: Collection[str]
) -> Edits:
    edits = {REDIRECTS_FILE: redirected(read(REDIRECTS_FILE), move, published)}
    for path, file in before.files.items():
        if names := respell(before, after, move, path):
            edits[path] = splice(read(path), file, before.item_in(path), names)
    return edits

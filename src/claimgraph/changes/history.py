"""A base as it is, and as it was at a commit.

The earlier one is loaded from a temporary folder that has its settings and an empty file for every other, so that
the same rules decide what belongs to it. Contents come from git, and only where they differ from today's.
"""

import hashlib
import posixpath
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from claimgraph.base import Base, load
from claimgraph.changes.git import Baseline, BlobReader, Entry, Git
from claimgraph.reading.cached import read_quickly
from claimgraph.reading.documents import Document, read_document
from claimgraph.reading.files import BaseFile
from claimgraph.reading.text import NOTE_LIMIT, UnusableFileError, read_bytes

_Parsed = dict[tuple[BaseFile, str], Document]  # by file and git's id for its content
_LONGEST_CHAIN = 8


def load_both(root: Path, ref: str | None) -> tuple[Base, Base, Baseline]:
    """The base at the merge base with `ref`, and in the work tree."""
    git = Git(root)
    parsed: _Parsed = {}

    def read_work_tree(root: Path, files: Sequence[BaseFile]) -> Iterator[Document]:
        for file, document in zip(files, read_quickly(root, files, remember=False), strict=True):
            with suppress(UnusableFileError):
                parsed[file, _blob_id(read_bytes(root, file.path, file.limit))] = document
            yield document

    now = load(root, reader=read_work_tree)
    baseline = git.baseline(ref, now.settings.branch)
    with git.blobs() as read_blob:
        return _load_commit(git.tree(baseline.commit), git.prefix, read_blob, parsed), now, baseline


def _load_commit(tree: Mapping[str, Entry], prefix: str, read_blob: BlobReader, parsed: _Parsed) -> Base:
    # Settings outside the base's folder are there for mkdocs.yml to inherit.
    blobs = {
        path: blob
        for path in tree
        if (path.startswith(prefix) or _is_yaml(path)) and _is_safe(path)
        if (blob := _content(tree, path, "" if _is_yaml(path) else prefix, read_blob))
    }

    def read_commit(root: Path, files: Sequence[BaseFile]) -> Iterator[Document]:
        for file in files:
            blob = blobs.get(prefix + file.path, "")
            if (file, blob) in parsed:
                yield parsed[file, blob]
            elif blob and (data := read_blob(blob, file.limit)) is not None:
                yield read_document(file, data)

    with tempfile.TemporaryDirectory(prefix="claimgraph-") as name:
        top = Path(name)
        (top / prefix / "notes").mkdir(parents=True)  # A base that did not exist yet is an empty one.
        for folder in {posixpath.dirname(path) for path in blobs}:
            with suppress(OSError):
                (top / folder).mkdir(parents=True, exist_ok=True)
        for path, blob in blobs.items():
            data = read_blob(blob, NOTE_LIMIT) if _is_yaml(path) else b""
            with suppress(OSError):  # A name that this system cannot hold is missing from a checkout too.
                (top / path).write_bytes(data or b"")
        return load(top / prefix, reader=read_commit)


def _content(tree: Mapping[str, Entry], path: str, prefix: str, read_blob: BlobReader) -> str:
    """The blob of a file. A symbolic link is followed in the commit, and only to a visible file below `prefix`."""
    for _ in range(_LONGEST_CHAIN):
        entry = tree[path]
        if not entry.is_link:
            return entry.blob
        target = (read_blob(entry.blob, 4096) or b"").decode(errors="replace")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
        if path not in tree or not path.startswith(prefix) or "/." in f"/{path.removeprefix(prefix)}":
            break
    return ""


def _is_safe(path: str) -> bool:
    """git can store paths that it would refuse to check out."""
    parts = path.replace("\\", "/").split("/")
    return (
        all(part.rstrip(". ") and part.lower() != ".git" for part in parts)
        and not PureWindowsPath(path).drive
    )


def _is_yaml(path: str) -> bool:
    return path.endswith((".yml", ".yaml"))


def _blob_id(data: bytes) -> str:
    """In a repository that uses another hash nothing matches, and every file is simply read twice."""
    return hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest()

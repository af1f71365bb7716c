"""The file operations that run for every file of a site, on plain strings, since pathlib costs more than they do."""

import os
from collections.abc import Iterator

from claimgraph.diagnostics import ClaimgraphError

Stamp = tuple[str, int, int]  # a path below the site, its size, and the time it was written

_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)  # Only Windows has the last.


def stamps_in(folder: os.PathLike[str]) -> set[Stamp]:
    """Those of the files below a folder as they are now, if there is such a folder."""
    paths = list_files(folder) if os.path.isdir(folder) else ()
    return {_stamp(os.fspath(folder), path) for path in paths}


def _stamp(folder: str, path: str) -> Stamp:
    status = os.lstat(f"{folder}/{path}")
    return path, status.st_size, status.st_mtime_ns


def list_files(folder: os.PathLike[str]) -> Iterator[str]:
    """Paths below a folder, with "/". A symbolic link counts as a file."""
    top, pending = os.fspath(folder), [""]
    while pending:
        below = pending.pop()
        with os.scandir(f"{top}/{below}") as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    pending.append(f"{below}{entry.name}/")
                else:
                    yield below + entry.name


def write_file(folder: str, path: str, content: bytes) -> Stamp:
    """Write a new file below a folder, and return its stamp."""
    descriptor = os.open(place_for(folder, path), _NEW_FILE, 0o666)
    try:
        written = 0
        while written < len(content):
            written += os.write(descriptor, content[written:])
    finally:
        os.close(descriptor)
    return _stamp(folder, path)


def place_for(folder: str, path: str) -> str:
    """The whole path of a file below a folder, with its own folder made."""
    if ".." in path.replace("\\", "/").split("/"):
        raise ClaimgraphError(f"{path!r} is not a path inside the site.")
    target = f"{folder}/{path}"
    parent = target.rpartition("/")[0]
    try:
        os.mkdir(parent)
    except FileExistsError:
        pass
    except FileNotFoundError:
        os.makedirs(parent, exist_ok=True)
    return target

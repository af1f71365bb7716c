"""Work remembered between runs, as data only. Whatever is damaged, outdated or foreign reads as missing."""

import contextlib
import functools
import os
import sys
import tempfile
from pathlib import Path

from xxhash import xxh3_128

CACHE_FOLDER = ".claimgraph"
# Every entry gets this modification time. Git cannot set one, so a cache that came in a commit is never trusted.
_STAMP = 1_000_000_000
_CHECKSUM_BYTES = 16  # the length of a `digest`
_LIBRARIES = (
    *("bibtexparser", "jinja2", "markdown_it_py", "math_core", "mdit_py_plugins", "msgspec", "networkx"),
    *("nh3", "numpy", "pygments", "pylatexenc", "pystemmer", "pyvis", "pyyaml", "rapidfuzz", "rispy"),
    *("pypdfium2", "scipy", "symspellpy", "webencodings"),
)


def digest(*parts: bytes) -> bytes:
    """A short hash of several byte strings, which also depends on where each ends.

    It is made for speed and may change between releases, so nothing outside a cache or a built site may hold it.
    """
    hasher = xxh3_128()
    for part in parts:
        hasher.update(b"%d:" % len(part))
        hasher.update(part)
    return hasher.digest()


@functools.cache
def code_version() -> bytes:
    """A digest of claimgraph's files and of the versions of Python and the libraries that shape the output."""
    package = Path(__file__).parents[1]
    files = sorted(path for path in package.rglob("*.*") if path.suffix != ".pyc" and path.is_file())
    installed = sorted(
        entry.name
        for folder in sys.path
        for entry in Path(folder).glob("*.dist-info")
        if entry.name.lower().startswith(_LIBRARIES)
    )
    return digest(sys.version.encode(), " ".join(installed).encode(), *(path.read_bytes() for path in files))


def is_caching() -> bool:
    """Whether anything may be kept between runs. CLAIMGRAPH_NO_CACHE turns that off."""
    return not os.environ.get("CLAIMGRAPH_NO_CACHE")


class Cache:
    """Named entries in a base's .claimgraph folder. Failing to write one is no error."""

    def __init__(self, root: Path) -> None:
        self._folder = root / CACHE_FOLDER
        self._usable = not self._folder.is_symlink() and is_caching()

    def read(self, name: str) -> bytes | None:
        """An entry's bytes, or None unless this version of claimgraph wrote it here and it is whole."""
        path = self._folder / name
        try:
            if not self._usable or path.is_symlink() or int(path.stat().st_mtime) != _STAMP:
                return None
            with path.open("rb", buffering=0) as file:
                checksum, data = file.read(_CHECKSUM_BYTES), file.read()
        except OSError:
            return None
        return data if checksum == _checksum(name, data) else None

    def write(self, name: str, data: bytes) -> None:
        """Store an entry, in one step, so that no reader sees half of it."""
        if not self._usable:
            return
        with contextlib.suppress(OSError):
            self._folder.mkdir(exist_ok=True)
            if not (self._folder / ".gitignore").exists():
                self._replace(".gitignore", b"*\n")
            self._replace(name, _checksum(name, data), data)

    def _replace(self, name: str, *parts: bytes) -> None:
        descriptor, temporary = tempfile.mkstemp(dir=self._folder)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.writelines(parts)
            os.utime(temporary, (_STAMP, _STAMP))
            Path(temporary).replace(self._folder / name)
        finally:
            Path(temporary).unlink(missing_ok=True)


def _checksum(name: str, data: bytes) -> bytes:
    return digest(code_version(), name.encode(), data)

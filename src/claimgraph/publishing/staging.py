"""Where a site may go, and replacing it only once the new one is whole."""

import contextlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from claimgraph.diagnostics import ClaimgraphError
from claimgraph.publishing.files import Stamp, list_files, place_for, stamps_in
from claimgraph.publishing.lock import sole_build
from claimgraph.reading.config import read_settings
from claimgraph.reading.tree import Folder
from claimgraph.runtime.signals import held_signals
from claimgraph.settings import SITE_MARKER, Settings

_ABANDONED_AFTER = 3600  # seconds
_WORTH_PATCHING = 2_000  # unchanged files
_LARGEST_PATCH = 1_000  # changed files, which move in a few hundredths of a second
_MARKER_TEXT = b"claimgraph made this folder, and replaces it at every build.\n"


@contextlib.contextmanager
def claimed_site(
    root: Path, site: Path | None, report: Callable[[str], None], config_file: str = ""
) -> Iterator[Path]:
    """The folder that a base's site may replace, which no other build uses meanwhile. None means the usual one."""
    settings, _ = read_settings(Folder(root.resolve()), config_file)
    settings.refuse_if_in_doubt()
    real = _guard(settings, site or settings.root / settings.site_dir)
    with sole_build(real, report):
        yield real


def _guard(settings: Settings, site: Path) -> Path:
    """The site folder's real path, if replacing it can lose nothing of the user's."""
    root, real = settings.root, site.resolve()
    advice = "Name another with --site-dir or `site_dir`."
    if Path(os.path.normpath(site.absolute())).is_relative_to(root) and not real.is_relative_to(root):
        raise ClaimgraphError(f"The site folder {site} is a link that leads out of the base. {advice}")
    inputs = [(root / folder).resolve() for folder in (*settings.folders.values(), settings.docs_dir)]
    if any(
        folder.is_relative_to(real) or (folder != root and real.is_relative_to(folder)) for folder in inputs
    ):
        raise ClaimgraphError(f"The site folder {site} overlaps the base's own files. {advice}")
    if real.exists() and not real.is_dir():
        raise ClaimgraphError(f"{site} is a file, and the site needs a folder. {advice}")
    if real.exists() and any(real.iterdir()) and not (real / SITE_MARKER).is_file():
        raise ClaimgraphError(
            f"{site} holds files that claimgraph did not put there. Empty it yourself. {advice}"
        )
    if (real / ".git").exists() or os.path.ismount(real):
        raise ClaimgraphError(f"{site} is a git checkout or a mount point, and cannot be replaced. {advice}")
    return real


class Stage:
    """A hidden folder beside the site, so that files move between them without being copied."""

    def __init__(self, site: Path, present: set[Stamp] | None = None) -> None:
        """`present` is `stamps_in(site)`, if that is known already."""
        self.site = site
        self.present = stamps_in(site) if present is None else present
        prefix = f".{site.name}.claimgraph-"
        site.parent.mkdir(parents=True, exist_ok=True)
        for left in site.parent.iterdir():
            if left.name.startswith(prefix) and time.time() - left.lstat().st_mtime > _ABANDONED_AFTER:
                shutil.rmtree(left, ignore_errors=True)
        self._folder = Path(tempfile.mkdtemp(prefix=prefix, dir=site.parent))
        (self._folder / ".gitignore").write_bytes(b"*\n")
        self._old = self._folder / "old"
        self.new = self._folder / "new"
        self.new.mkdir()

    def commit(self, paths: set[str]) -> None:
        """Make the site hold just these files. Those that are not in `new` are kept from the old site."""
        staged = sorted(list_files(self.new) if self.site.exists() else paths)
        kept = paths.difference(staged)
        if len(kept) >= _WORTH_PATCHING and len(staged) <= _LARGEST_PATCH:
            outdated = sorted({path for path, _, _ in self.present} - kept - {SITE_MARKER})
            if len(outdated) <= _LARGEST_PATCH:
                self._patch(outdated, staged)
                return
        for path in kept:
            _share(f"{self.site}/{path}", place_for(str(self.new), path))
        (self.new / SITE_MARKER).write_bytes(_MARKER_TEXT)
        with _all_or_nothing() as move:
            if self.site.exists():
                move(self.site, self._old)
            move(self.new, self.site)

    def _patch(self, outdated: list[str], staged: list[str]) -> None:
        """Swapping the whole folder would make and delete a folder for every page, which takes seconds."""
        self._old.mkdir()
        with _all_or_nothing() as move:
            for number, path in enumerate(outdated):
                move(f"{self.site}/{path}", f"{self._old}/{number}")
            for path in staged:
                move(f"{self.new}/{path}", place_for(str(self.site), path))
        for path in set(outdated).difference(staged):
            with contextlib.suppress(OSError):  # It stops at the first folder that is not empty.
                os.removedirs((self.site / path).parent)

    def close(self) -> None:
        """Delete the stage, along with whatever was moved out of the site."""
        shutil.rmtree(self._folder, ignore_errors=True)


def _share(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # a file system without links
        shutil.copy2(source, target)


@contextlib.contextmanager
def _all_or_nothing() -> Iterator[Callable[[str | Path, str | Path], None]]:
    """Yields a function that moves things. An error or interrupt moves them all back."""
    moves: list[tuple[str | Path, str | Path]] = []

    def move(source: str | Path, target: str | Path) -> None:
        moves.append((source, target))
        os.rename(source, target)

    with held_signals() as interrupted:
        try:
            yield move
            if interrupted():
                raise KeyboardInterrupt
        except BaseException:
            for source, target in reversed(moves):
                if not os.path.lexists(source):
                    os.rename(target, source)
            raise

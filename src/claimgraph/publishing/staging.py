"""Where a site may go, and replacing it only once the new one is whole."""

import os
import shutil
import tempfile
import time
from pathlib import Path

from claimgraph.diagnostics import ClaimgraphError
from claimgraph.settings import SITE_MARKER, Settings

_ABANDONED_AFTER = 3600  # seconds


def guard(settings: Settings, site: Path) -> Path:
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

    def __init__(self, site: Path) -> None:
        self.site = site
        prefix = f".{site.name}.claimgraph-"
        site.parent.mkdir(parents=True, exist_ok=True)
        for left in site.parent.iterdir():
            if left.name.startswith(prefix) and time.time() - left.lstat().st_mtime > _ABANDONED_AFTER:
                shutil.rmtree(left, ignore_errors=True)
        self._folder = Path(tempfile.mkdtemp(prefix=prefix, dir=site.parent))
        (self._folder / ".gitignore").write_bytes(b"*\n")
        self.new = self._folder / "new"
        self.new.mkdir()

    def commit(self) -> None:
        (self.new / SITE_MARKER).write_bytes(
            b"claimgraph made this folder, and replaces it at every build.\n"
        )
        old = self._folder / "old"
        try:
            if self.site.exists():
                self.site.rename(old)
            self.new.rename(self.site)
        finally:
            if old.exists() and not self.site.exists():
                old.rename(self.site)

    def close(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

"""Tools that are not Python. A test skips without them, except in CI, where that would hide a gap."""

import os
import shutil

import pytest

from support.bases import REPOSITORY


def require_program(name, package=None):
    """The program's path. `package` is its Debian package, if that has another name."""
    path = shutil.which(name)
    if not path:
        _give_up(f"No `{name}` on PATH. Install it, for example with `apt-get install {package or name}`.")
    return path


def require_node_module(name):
    """The module's folder."""
    folder = REPOSITORY / "node_modules" / name
    if not folder.is_dir():
        _give_up(f"No node_modules/{name}. Run `npm ci` at the top of the repository.")
    return folder


def _give_up(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

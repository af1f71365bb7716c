"""Where a base lies in its git repository, if it is in one."""

import subprocess
from pathlib import Path


def folder_in_repository(root: Path) -> str:
    """The base's path from the top of its repository, ending in "/"; empty at the top or outside one."""
    top = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)
    return "" if top == root else f"{root.relative_to(top).as_posix()}/"


def head_commit(root: Path) -> str:
    """The commit that is checked out, or "" if git cannot tell."""
    try:
        result = subprocess.run(["git", "rev-parse", "--verify", "-q", "HEAD"], cwd=root, capture_output=True)
    except OSError:
        return ""
    return result.stdout.decode().strip() if result.returncode == 0 else ""

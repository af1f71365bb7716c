"""A base's history, from git alone: a step for each commit on the branch's own line."""

import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

import msgspec

from claimgraph.base import Base
from claimgraph.changes.git import Commit, Git
from claimgraph.changes.history.steps import Step
from claimgraph.changes.history.walk import Run, Walker
from claimgraph.reading.config_files import read_config_files
from claimgraph.reading.text import UnusableFileError
from claimgraph.runtime.cache import Cache, digest
from claimgraph.runtime.progress import with_progress
from claimgraph.runtime.workers import run_tasks, worker_count

# Why earlier changes are not known: `history_commits`, a shallow clone, or no commit of the base that can be read.
Cutoff = Literal["bound", "shallow", "uncommitted", "unreadable"]

_CACHE_ENTRY = "history"
_WORTH_CACHING = 50  # commits
_LONGEST_RUN = 250  # Each run starts by reading a whole commit.


class History(NamedTuple):
    """The steps, newest first, and how far back they go."""

    steps: Sequence[Step]
    cutoff: Cutoff | None = None
    since: str = ""  # with a cutoff, the day of the commit that the oldest step starts from
    fault: str = ""  # if it is unreadable, why; only for the base's keeper, since it can hold paths


def read_history(base: Base, *, always_cache: bool = False) -> History:
    """The history of the branch that is checked out. Raises ClaimgraphError if git cannot give it."""
    settings = base.settings
    git = Git(settings.root)
    selection = ("--first-parent", f"--max-count={settings.history_commits + 1}", "HEAD")
    commits = git.commits(*selection, paths=_paths(base, git)) if git.has_commits() else []
    if not commits:
        return History((), "uncommitted")
    oldest = commits[-1]
    cutoff: Cutoff | None = "bound" if len(commits) > settings.history_commits else None
    cutoff = "shallow" if git.lacks_parents(oldest) else cutoff
    starts = [*(commit.id for commit in commits[1:]), *([] if cutoff else [""])]
    pairs = list(zip(starts, commits, strict=False))[::-1]

    # A step whose own settings were in doubt depends on today's.
    cache, today = Cache(settings.root), digest(repr(settings).encode())
    stored = cache.read(_CACHE_ENTRY)
    made_with, known = (
        msgspec.msgpack.decode(stored, type=tuple[bytes, dict[str, Step]]) if stored else (b"", {})
    )
    known = {key: step for key, step in known.items() if made_with == today or not step.in_doubt}
    missing = [(start, commit) for start, commit in pairs if start + commit.id not in known]
    known |= zip((start + commit.id for start, commit in missing), _work_out(base, git, missing), strict=True)
    steps = {start + commit.id: known[start + commit.id] for start, commit in pairs}
    if missing and (always_cache or len(steps) >= _WORTH_CACHING):
        cache.write(_CACHE_ENTRY, msgspec.msgpack.encode((today, steps)))
    return History(list(steps.values())[::-1], cutoff, oldest.time[:10] if cutoff else "")


def _paths(base: Base, git: Git) -> list[str]:
    """Where a commit must change something to matter, if the base is only a part of its repository."""
    if not git.prefix:
        return []
    paths = [git.prefix]
    with suppress(UnusableFileError):
        inherited = (
            read_config_files(base.tree, base.settings.config_file) if base.settings.config_file else ()
        )
        paths += (posixpath.normpath(git.prefix + path) for path in inherited)
    return [path for path in paths if not path.startswith("../")]


def _work_out(base: Base, git: Git, pairs: list[tuple[str, Commit]]) -> Iterator[Step]:
    runs: list[Run] = []
    for start, commit in pairs:
        if runs and runs[-1].commits[-1].id == start and len(runs[-1].commits) < _LONGEST_RUN:
            runs[-1].commits.append(commit)
        else:
            runs.append(Run(start, [commit]))
    if runs:
        results = run_tasks(Walker.steps, Walker(git, base), runs, worker_count(len(pairs)))
        yield from (
            step for steps in with_progress(results, len(runs), "Reading the history") for step in steps
        )

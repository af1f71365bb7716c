"""Writing a site. A part whose data has not changed is linked in from the previous site, not made again."""

import os
import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec import Struct

from claimgraph.cache import Cache, digest
from claimgraph.diagnostics import ClaimgraphError
from claimgraph.progress import with_progress
from claimgraph.publishing import extras
from claimgraph.publishing.frame import Frame
from claimgraph.publishing.plan import Plan
from claimgraph.publishing.staging import Stage
from claimgraph.workers import run_tasks, worker_count

_PAGES_IN_A_TASK = 200
_encode = msgspec.msgpack.Encoder(enc_hook=str).encode  # The hook is for Markup.


class Written(Struct, frozen=True, gc=False, array_like=True):
    """A part's files with size and time, so that one that was changed or deleted in the site is made again."""

    key: bytes
    files: tuple[tuple[str, int, int], ...]


Manifest = dict[str, Written]


@dataclass(frozen=True)
class Job:
    plan: Plan
    frame: Frame
    old: str
    new: str
    previous: Manifest

    @cached_property
    def site_key(self) -> bytes:
        return digest(_encode((self.frame.site, self.frame.shells, self.frame.prefaces)))


def write_site(plan: Plan, frame: Frame, stage: Stage) -> None:
    """Fill the stage and put it in the site's place."""
    cache = Cache(plan.base.settings.root)
    name = f"site-{digest(os.fsencode(stage.site)).hex()}"
    stored = None if frame.shell_for else cache.read(name)
    previous = msgspec.msgpack.decode(stored, type=Manifest) if stored else {}
    job = Job(plan, frame, str(stage.site), str(stage.new), previous)

    addresses = list(plan.pages)
    tasks: list[int | list[str]] = [*range(len(plan.bundles))]
    tasks += (
        addresses[start : start + _PAGES_IN_A_TASK] for start in range(0, len(addresses), _PAGES_IN_A_TASK)
    )
    workers = 1 if frame.shell_for else worker_count(len(addresses))
    manifest: Manifest = {}
    for done in with_progress(run_tasks(_run, job, tasks, workers), len(tasks), "Building"):
        manifest |= msgspec.msgpack.decode(done, type=Manifest)

    for path, content in extras.redirects(plan.base, plan.site, plan.pages.keys()):
        write_file(job.new, path, content)
    _add_frame(frame.folder, stage.new)
    stage.commit()
    cache.write(name, _encode({} if frame.shell_for else manifest))


def page_path(address: str) -> str:
    return address if address.endswith(".html") else f"{address}index.html"


def _run(job: Job, task: int | list[str]) -> bytes:
    """A task is a bundle's number or some pages' addresses."""
    if isinstance(task, int):
        bundle = job.plan.bundles[task]
        name = f"bundle {bundle.prefix}"
        return _encode({name: _make(job, name, bundle.key(), bundle.files)})
    return _encode({address: _make_page(job, address) for address in task})


def _make_page(job: Job, address: str) -> Written:
    page = job.plan.pages[address]()
    return _make(job, address, page, lambda: [(page_path(address), job.frame.html(page))])


def _make(job: Job, name: str, data: object, files: Callable[[], Iterable[tuple[str, bytes]]]) -> Written:
    key = digest(job.site_key, _encode(data))
    before = job.previous.get(name)
    if before and before.key == key and _link(job, before):
        return before
    return Written(key, tuple(write_file(job.new, path, content) for path, content in files()))


def _link(job: Job, part: Written) -> bool:
    linked = []
    try:
        for path, size, time in part.files:
            status = os.lstat(f"{job.old}/{path}")
            if (status.st_size, status.st_mtime_ns) != (size, time):
                raise FileNotFoundError(path)
            os.link(f"{job.old}/{path}", target := _prepare(job.new, path))
            linked.append(target)
    except OSError:  # also where the file system has no links
        for target in linked:
            os.unlink(target)
        return False
    return True


def write_file(folder: str, path: str, content: bytes) -> tuple[str, int, int]:
    # Exclusive, so that nothing is ever written through a link into the previous site.
    with open(_prepare(folder, path), "xb", buffering=0) as file:
        view = memoryview(content)
        while view:
            view = view[file.write(view) :]
        return path, len(content), os.fstat(file.fileno()).st_mtime_ns


def _prepare(folder: str, path: str) -> str:
    """The place of a file below a folder, with its own folder made."""
    if "\\" in path or ":" in path or ".." in path.split("/"):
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


def _add_frame(frame: Path, site: Path) -> None:
    for file in frame.rglob("*"):
        if file.is_file():
            path = file.relative_to(frame)
            if (site / path).exists():
                raise ClaimgraphError(
                    f"The docs folder has a file for {path.as_posix()}, which claimgraph writes itself. Rename it."
                )
            (site / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, site / path)

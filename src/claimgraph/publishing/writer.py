"""Writing a site. What is unchanged since the previous one is neither made nor written again."""

import inspect
import os
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from types import FunctionType
from typing import TypeVar

import msgspec
from msgspec import Struct

from claimgraph.base import Base
from claimgraph.diagnostics import ClaimgraphError
from claimgraph.pages.shared.parts import Bundle
from claimgraph.publishing import extras
from claimgraph.publishing.files import Stamp, list_files, write_file
from claimgraph.publishing.frame import Frame
from claimgraph.publishing.plan import Plan
from claimgraph.publishing.staging import Stage
from claimgraph.publishing.tracing.earlier import EarlierLookups
from claimgraph.publishing.tracing.lookups import BaseLookup
from claimgraph.publishing.tracing.stand_ins import StandIn
from claimgraph.publishing.tracing.tracer import TraceChecker, Tracer, traced, tracer_of
from claimgraph.runtime.cache import Cache, digest, is_caching
from claimgraph.runtime.memo import REMEMBERED
from claimgraph.runtime.progress import with_progress
from claimgraph.runtime.steps import Steps, finished, in_step
from claimgraph.runtime.workers import run_tasks, worker_count

T = TypeVar("T")
# What gives the data that a part's files are made from, if it has such data, and what gives the files.
Recipe = tuple[Callable[[], object] | None, Callable[[], Iterable[tuple[str, bytes]]]]

_PAGES_IN_A_TASK = 200
_BUNDLES_IN_A_TASK = 50
_FRAME = "bundle of the frame"
_encode = msgspec.msgpack.Encoder(enc_hook=str).encode  # The hook is for Markup.


class Written(Struct, frozen=True, gc=False, array_like=True):
    """The record of one page or bundle, by which the next build tells whether it can be kept."""

    files: tuple[Stamp, ...]
    key: bytes  # a digest of the data that the files were made from, if the part has such data
    maker: bytes  # a digest of the function that worked it out and its arguments, if it could be traced
    trace: bytes  # the hashes of what that function looked up in the base


class Manifest(Struct, frozen=True, array_like=True):
    """What a build, or one of its tasks, leaves for the next build."""

    parts: dict[str, Written] = {}  # by a page's address or a bundle's name
    lookups: dict[int, bytes] = {}  # by their hashes


class Task(Struct, frozen=True):
    """The bundles and pages that a worker makes in one go."""

    bundles: Sequence[int] = ()  # places in the plan
    pages: Sequence[str] = ()


@dataclass(frozen=True)
class Job:
    """What every worker needs: the site to make, the old and new folders, and the last build's records."""

    plan: Plan
    frame: Frame
    old: str
    new: str
    present: set[Stamp]  # the files in the old folder
    previous: dict[str, Written]

    @cached_property
    def site_key(self) -> bytes:
        """A digest of what all pages share, so that a change to it makes every part again."""
        return digest(_encode((self.frame.site, self.frame.shells, self.frame.prefaces)))

    @cached_property
    def tracer(self) -> Tracer | None:
        """The one behind the plan's base, if the build is traced."""
        return tracer_of(self.plan.base) if isinstance(self.plan.base, StandIn) else None

    @cached_property
    def checker(self) -> TraceChecker:
        """Tells whether what the last build looked up is still so."""
        return TraceChecker(tracer_of(self.plan.base))


def write_site(base: Base, frame: Frame, stage: Stage) -> None:
    """Fill the stage and put it in the site's place."""
    is_remembered = is_caching() and not frame.shell_for  # Otherwise no later build can use a trace.
    cache, name = Cache(base.settings.root), f"site-{digest(os.fsencode(stage.site)).hex()}"
    decode = msgspec.msgpack.Decoder(Manifest).decode
    previous = decode((is_remembered and cache.read(name)) or _encode(Manifest()))
    earlier = EarlierLookups(previous.lookups)
    plan = Plan(traced(base, earlier) if is_remembered else base, frame.site)
    job = Job(plan, frame, str(stage.site), str(stage.new), stage.present, previous.parts)

    is_first_on_two_cores = not previous.parts and worker_count(len(base.items)) == 2
    first = dict(_while_others_work(base, job)) if is_first_on_two_cores else {}
    # Bundles first, since listing the pages may have to wait for the history.
    names = (*map(_name, plan.bundles), *plan.pages)
    workers = 1 if frame.shell_for else worker_count(len(plan.pages))
    manifest = Manifest({name: previous.parts[name] for name in names if name in previous.parts})
    tasks = _tasks(plan, first)
    others = with_progress(run_tasks(_run, job, tasks, workers), len(tasks), "Building")
    for done in map(decode, chain(first.values(), others)):
        manifest.parts.update(done.parts)
        manifest.lookups.update(done.lookups)

    rest = dict(extras.redirects(base, plan.site, plan.pages.keys()))
    made = {path for part in manifest.parts.values() for path, _, _ in part.files}
    rest |= _frame_files(frame.folder, made)
    rest |= dict(extras.permalinks(base, plan.site, made | rest.keys()))
    manifest.parts[_FRAME] = finished(_make(job, _FRAME, None, lambda: (None, rest.items)))
    stage.commit(made | rest.keys())
    lookups = earlier.holding() | manifest.lookups
    cache.write(name, _encode(Manifest(manifest.parts, lookups) if is_remembered else Manifest()))


def _tasks(plan: Plan, done: Container[int]) -> list[Task]:
    joint = {place: bundle.with_pages for place, bundle in enumerate(plan.bundles) if bundle.with_pages}
    taken = set().union(*joint.values())
    bundles = [place for place in range(len(plan.bundles)) if place not in joint and place not in done]
    pages = [address for address in plan.pages if address not in taken]
    return [
        *(Task([place], with_pages) for place, with_pages in joint.items()),
        *map(Task, _batches(bundles, _BUNDLES_IN_A_TASK)),
        *(Task(pages=batch) for batch in _batches(pages, _PAGES_IN_A_TASK)),
    ]


def _batches(parts: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (parts[start : start + size] for start in range(0, len(parts), size))


def _while_others_work(base: Base, job: Job) -> Iterator[tuple[int, bytes]]:
    """While other processes make the search index and read the history, this one makes bundles, each with its place.

    Both workers then start with all that it has worked out on the way, instead of each working that out again.
    It takes one at a time, so that the other core does not wait long once they are done.
    """
    for place, bundle in enumerate(job.plan.bundles):
        if not (others := base.memo.others_at_work()):
            return
        if others == 1:
            # The history is usually done by now, so the pages can be listed. Doing that last would idle a core.
            _ = job.plan.pages
        if not bundle.with_pages:
            yield place, _run(job, Task([place]))


def _run(job: Job, task: Task) -> bytes:
    """A `Manifest` of the parts that were not kept as they are."""
    works = {}
    for bundle in (job.plan.bundles[place] for place in task.bundles):
        name = _name(bundle)
        works[name] = _make(job, name, bundle.key or bundle.files, partial(_of_bundle, bundle))
    for address in task.pages:
        works[address] = _make(job, address, job.plan.pages[address], partial(_of_page, job, address))
    made = zip(works, in_step(works.values()), strict=True)
    parts = {name: part for name, part in made if part is not job.previous.get(name)}
    records = job.tracer.hasher.records if job.tracer else {}
    done = _encode(Manifest(parts, records))
    records.clear()
    return done


def _name(bundle: Bundle) -> str:
    return f"bundle {bundle.prefix}"


def _of_bundle(bundle: Bundle) -> Recipe:
    return bundle.key, bundle.files


def _of_page(job: Job, address: str) -> Recipe:
    page = job.plan.pages[address]()
    path = address if address.endswith(".html") else f"{address}index.html"
    # Most pages are kept by their trace from then on, so only one that is worked out again gets a key.
    data = (lambda: page) if address in job.previous else None
    return data, lambda: [(path, job.frame.html(page))]


def _make(job: Job, name: str, function: object, work_out: Callable[[], Recipe]) -> Steps[Written]:
    """A part is kept if its lookups hold, or else if its data is the same. So is each file whose bytes are."""
    if not (tracer := job.tracer):
        return (yield from _make_untraced(job, work_out))
    before, maker = job.previous.get(name), _identity(job, function)
    intact = {stamp[0]: stamp for stamp in before.files if stamp in job.present} if before else {}
    whole = before if before and len(intact) == len(before.files) else None
    if whole and maker and whole.maker == maker and job.checker.holds(whole.trace):
        return whole
    yield
    lookups: set[BaseLookup] = set()
    data, files = tracer.noting(work_out, lookups)
    key = b"" if data is None else digest(job.site_key, _encode(tracer.noting(data, lookups)))
    of_files = set() if key else lookups  # If there is data, the files follow from it.
    yield
    if whole and key and whole.key == key:
        stamps = whole.files
    else:
        contents = tracer.noting(files, of_files)
        yield
        # A large bundle makes each file only when it is taken, so writing can look things up too.
        stamps = tracer.noting(partial(_place_all, job, contents, intact), of_files)
    yield
    trace = tracer.hasher.hashes(lookups) if maker else None
    return Written(stamps, key, b"" if trace is None else maker, trace or b"")


def _make_untraced(job: Job, work_out: Callable[[], Recipe]) -> Steps[Written]:
    _, files = work_out()
    yield
    contents = files()
    yield
    return Written(_place_all(job, contents, {}), b"", b"", b"")


def _identity(job: Job, function: object) -> bytes:
    """A digest of a plain function with its arguments. A closure or a method may hold anything, and has none."""
    try:
        return digest(job.site_key, _encode_call(function)) if function else b""
    except (TypeError, ValueError):
        return b""


def _describe(value: object) -> object:
    if isinstance(value, partial):
        return value.func, value.args, value.keywords
    if isinstance(value, FunctionType) and value.__closure__ and value in REMEMBERED.values():
        value = inspect.unwrap(value)
    if isinstance(value, FunctionType) and not value.__closure__:
        return value.__module__, value.__qualname__, value.__code__.co_firstlineno, value.__defaults__
    if isinstance(value, StandIn):
        return None
    raise TypeError


_encode_call = msgspec.msgpack.Encoder(enc_hook=_describe).encode


def _place_all(job: Job, files: Iterable[tuple[str, bytes]], intact: dict[str, Stamp]) -> tuple[Stamp, ...]:
    return tuple([_place(job, path, content, intact.get(path)) for path, content in files])


def _place(job: Job, path: str, content: bytes, old: Stamp | None) -> Stamp:
    if old and old[1] == len(content):
        with open(f"{job.old}/{path}", "rb") as file:  # noqa: PTH123
            if file.read() == content:
                return old
    return write_file(job.new, path, content)


def _frame_files(folder: Path, taken: set[str]) -> dict[str, bytes]:
    paths = sorted(list_files(folder))
    if clash := next((path for path in paths if path in taken), None):
        raise ClaimgraphError(
            f"The docs folder has a file for {clash}, which claimgraph writes itself. Rename it."
        )
    return {path: (folder / path).read_bytes() for path in paths}

"""Running one function over many tasks, in worker processes when that pays."""

import contextlib
import gc
import mmap
import os
import pickle
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, cast

from claimgraph.diagnostics import ClaimgraphError
from claimgraph.runtime.signals import stop_signals

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R")

_MOST_WORKERS = 8
_FILES_FOR_A_WORKER = 150  # Below this, starting one costs more than it saves.
_job: tuple[Callable[[Any, Any], Any], Any] | None = None


def worker_count(files: int) -> int:
    """How many processes are worth starting for this many files. CLAIMGRAPH_WORKERS overrides it."""
    if stated := os.environ.get("CLAIMGRAPH_WORKERS"):
        if not stated.isdecimal() or int(stated) < 1:
            raise ClaimgraphError("CLAIMGRAPH_WORKERS must be a whole number, 1 or more.")
        return int(stated)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, _MOST_WORKERS, files // _FILES_FOR_A_WORKER))


def run_tasks(work: Callable[[S, T], R], shared: S, tasks: Sequence[T], workers: int) -> Iterator[R]:
    """`work(shared, task)` for each task, in order. `shared` goes to each worker once."""
    if workers == 1 or len(tasks) < 2:
        yield from (work(shared, task) for task in tasks)
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    if multiprocessing.current_process().daemon:
        raise ChildProcessError("Background work cannot start workers, so it is left to its caller.")
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context(_start_method()), _start, (work, shared))
    try:
        yield from pool.map(_run, tasks)
    finally:
        pool.shutdown(cancel_futures=True)


class Background(NamedTuple, Generic[R]):
    """Work that another process is doing. It can be asked about here, or in a worker that is forked later."""

    # Waits for it. With None, the work failed or had no core to run on. The caller then does it, and meets any error.
    result: Callable[[], R | None]
    is_over: Callable[[], bool]


def in_background(work: Callable[[], R]) -> Background[R]:
    """Start the work in a forked process."""
    if _start_method() != "fork" or worker_count(sys.maxsize) == 1:
        return Background(lambda: None, lambda: True)
    import multiprocessing

    file = tempfile.TemporaryFile()  # noqa: SIM115
    finished, running = multiprocessing.Pipe(duplex=False)

    def run() -> None:
        with contextlib.suppress(BaseException):
            _start(lambda *_: None, None)
            pickle.dump(work(), file)
            file.flush()
            running.send(None)

    def result() -> R | None:
        finished.poll(None)  # It is never read, so every process that waits sees it.
        with contextlib.suppress(ValueError, EOFError, pickle.UnpicklingError):
            return cast(R, pickle.loads(mmap.mmap(file.fileno(), 0)))
        return None

    multiprocessing.get_context("fork").Process(target=run, daemon=True).start()
    running.close()
    return Background(result, finished.poll)


def _start_method() -> str:
    # Forking hands over data for free, and is safe only on Linux with no other thread running.
    can_fork = sys.platform == "linux" and len(sys._current_frames()) == 1
    return os.environ.get("CLAIMGRAPH_START_METHOD") or ("fork" if can_fork else "spawn")


def _start(work: Callable[[Any, Any], Any], shared: object) -> None:
    import multiprocessing

    global _job
    _job = (work, shared)
    for number in stop_signals():
        signal.signal(number, signal.SIG_IGN)  # The parent decides what an interrupt means.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.freeze()
    gc.enable()
    gc.set_threshold(1_000_000)  # The work leaves few cycles behind.
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=(parent.join,), daemon=True).start()


def _end_with(wait_for_parent: Callable[[], None]) -> None:
    wait_for_parent()
    os._exit(1)


def _run(task: object) -> Any:
    assert _job is not None
    work, shared = _job
    return work(shared, task)

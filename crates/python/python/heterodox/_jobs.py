"""What matches and reports share: jobs on an executor, and files that no worker may keep locked."""

from __future__ import annotations

import os
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import TypeVar

from . import _native

# The jobs that are handed to the executor at a time.
_WINDOW = 1024

_Run = TypeVar("_Run", _native.MatchRun, _native.ReportRun)
_Job = TypeVar("_Job")
_Found = TypeVar("_Found")


class Cancellation(threading.Event):
    """Stops the jobs that are running on this process's threads. A copy stops nothing."""

    def __reduce__(self) -> tuple[type[Cancellation], tuple[()]]:
        return Cancellation, ()


# The runs that may hold a file's lock. A fork waits while one is between its start and this set.
_runs: set[_native.MatchRun | _native.ReportRun] = set()
_starting = threading.Lock()


def _close_runs_in_child() -> None:
    """A worker that kept a file open would keep it locked, even after its parent was killed."""
    while _runs:
        _runs.pop().close()
    _starting.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_starting.acquire,
        after_in_parent=_starting.release,
        after_in_child=_close_runs_in_child,
    )


@contextmanager
def started(start: Callable[[], _Run]) -> Iterator[_Run]:
    """A run that holds its files until the block ends."""
    with _starting:
        run = start()
        _runs.add(run)
    with ExitStack() as stack:
        stack.callback(_runs.discard, run)
        stack.callback(run.close)
        stack.callback(show_warnings, run)
        show_warnings(run)
        yield run


def show_warnings(run: _native.MatchRun | _native.ReportRun) -> None:
    for warning in run.take_warnings():
        warnings.warn(warning, stacklevel=1)


def check_version(version: str) -> None:
    """Refuses the jobs of another release, whose engine would play other games."""
    if version != _native.VERSION:
        raise RuntimeError(f"a worker has heterodox {_native.VERSION}, not {version}")


def run_all(
    executor: Executor | None,
    work: Callable[[_Job, Cancellation], _Found],
    jobs: Iterator[_Job],
    keep: Callable[[_Job, _Found], None],
    on_kept: Callable[[_Job, _Found], object],
) -> None:
    """Gives `keep` all that is finished, however this ends. The default has a thread a core."""
    if executor is None:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return run_all(pool, work, jobs, keep, on_kept)
    cancellation = Cancellation()
    running: dict[Future[_Found], _Job] = {}
    # `concurrent.futures.wait` never hears of a future that its executor cancels as it shuts down.
    done: SimpleQueue[Future[_Found]] = SimpleQueue()
    try:
        while True:
            for job in islice(jobs, _WINDOW - len(running)):
                future = executor.submit(work, job, cancellation)
                running[future] = job
                future.add_done_callback(done.put)
            if not running:
                return None
            future = _next_done(done)
            keep(running[future], future.result())
            on_kept(running.pop(future), future.result())
    finally:
        cancellation.set()
        for future, job in running.items():
            if not future.cancel() and future.done() and future.exception() is None:
                keep(job, future.result())


def _next_done(done: SimpleQueue[Future[_Found]]) -> Future[_Found]:
    while True:
        # Without a timeout, Windows would not wake for Ctrl-C.
        with suppress(Empty):
            return done.get(timeout=1)

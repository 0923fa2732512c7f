"""Worker processes, and Ctrl+C at moments when it would lose something."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TypeVar

_Job = TypeVar("_Job")
_Done = TypeVar("_Done")

_FEWEST_JOBS = 8  # for processes to be worth starting
_MOST_WORKERS = 8


@contextmanager
def interrupts_deferred() -> Iterator[None]:
    """Holds Ctrl+C back until the block has ended."""
    pressed = []
    with _handling_interrupts(lambda *_: pressed.append(True)):
        yield
    if pressed:
        signal.raise_signal(signal.SIGINT)


@contextmanager
def _handling_interrupts(handler: Callable[..., object] | signal.Handlers) -> Iterator[None]:
    with ExitStack() as restoring:
        if threading.current_thread() is threading.main_thread():
            restoring.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, handler))
        yield


@contextmanager
def on_every_core(work: Callable[[_Job], _Done], jobs: Sequence[_Job]) -> Iterator[Iterator[_Done]]:
    """Does the jobs in worker processes, and gives their results in order. Leaving the block drops the rest."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if cores == 1 or len(jobs) < _FEWEST_JOBS:
        yield map(work, jobs)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    spawn = get_context("spawn")  # as Windows and macOS must
    pool = ProcessPoolExecutor(min(cores, _MOST_WORKERS), spawn, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        with _handling_interrupts(signal.SIG_IGN):  # workers inherit this, so none has a traceback as it starts
            results = pool.map(work, jobs)
        yield results
    finally:
        pool.shutdown(cancel_futures=True)

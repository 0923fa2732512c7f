"""Worker processes, and Ctrl+C at moments when it would lose something."""

import os
import signal
import sys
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
    """Ctrl+C takes effect once the block has ended."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = []
    usual = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)


@contextmanager
def starting_workers() -> Iterator[None]:
    """Processes started inside never see Ctrl+C, not even while they import, so that it is left to this one."""
    with interrupts_deferred():
        if sys.platform == "win32":
            from ctypes import windll

            windll.kernel32.SetConsoleCtrlHandler(None, True)  # child processes inherit this
            try:
                yield
            finally:
                windll.kernel32.SetConsoleCtrlHandler(None, False)
        else:
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # starting it later would unblock the signal
            usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            try:
                yield
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, usual)


@contextmanager
def on_every_core(work: Callable[[_Job], _Done], jobs: Sequence[_Job]) -> Iterator[Iterator[_Done]]:
    """The results in order. Leaving the block ends the workers."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if cores == 1 or len(jobs) < _FEWEST_JOBS:
        yield map(work, jobs)
        return
    from multiprocessing import get_context

    spawn = get_context("spawn")  # as Windows and macOS must
    with ExitStack() as running:
        with starting_workers():
            pool = running.enter_context(
                spawn.Pool(min(cores, _MOST_WORKERS), signal.signal, (signal.SIGINT, signal.SIG_IGN))
            )
        yield pool.imap(work, jobs)

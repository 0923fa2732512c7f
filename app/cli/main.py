"""The `farmster` command. Nearly everything is imported late, so that Ctrl+C meanwhile is handled too."""

import gc
import os
import signal
import sys
from collections.abc import Sequence

from . import INTERRUPTED, UNUSABLE


def run() -> int:
    """`main` as a whole process, which need not look for garbage among its imports, at start or at exit."""
    pressed = []

    def interrupt(*_: object) -> None:
        pressed.append(True)
        raise KeyboardInterrupt

    try:
        is_listening = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if is_listening:
            signal.signal(signal.SIGINT, interrupt)
        sys.unraisablehook = lambda lost: None if pressed else sys.__unraisablehook__(lost)
        gc.set_threshold(100_000)
        sys.setswitchinterval(0.001)  # a thread back from OpenCV should not wait long for its turn
        try:
            status = main()
        finally:
            if is_listening:
                signal.signal(signal.SIGINT, signal.SIG_DFL)  # nothing is left to lose
            gc.freeze()
        if sys.argv[1:2] == ["scan"] and status != INTERRUPTED:
            os._exit(status)  # all is saved and flushed, and unloading the libraries would add a twentieth to its time
        return status
    except BaseException as error:
        if pressed or isinstance(error, KeyboardInterrupt):  # libraries that are loading turn it into other errors
            return INTERRUPTED
        if isinstance(error, ImportError):
            return _without_a_library(error)
        raise


def main(arguments: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are tiny, and its idle threads spin
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")  # the cores are shared out by photo instead
    from .dispatch import dispatch

    return dispatch(sys.argv[1:] if arguments is None else arguments)


def _without_a_library(error: ImportError) -> int:
    from ...templates.words import Words
    from .console import tell, user_language

    tell(Words(user_language())("cli.no_library", reason=str(error).strip().partition("\n")[0]))
    return UNUSABLE

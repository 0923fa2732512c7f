"""The `farmster` command. Nearly everything is imported late, so that Ctrl+C meanwhile is handled too."""

import gc
import os
import sys
from collections.abc import Sequence

from . import INTERRUPTED, UNUSABLE


def run() -> int:
    """Runs `main` as a whole process, and turns Ctrl+C or a missing library into an exit status."""
    sys.setswitchinterval(0.001)  # a thread back from OpenCV should not wait long for its turn
    try:
        return main()
    except KeyboardInterrupt:
        return INTERRUPTED
    except ImportError as error:
        return INTERRUPTED if isinstance(error.__context__, KeyboardInterrupt) else _without_a_library(error)
    finally:
        gc.freeze()  # a last search for garbage among the libraries would add a twelfth to a scan's time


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

"""The terminal on Linux, macOS and Windows: its language, its arguments, and output that survives any console."""

import codecs
import errno
import json
import locale
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from pathlib import Path

from ...engine.messages import ErrorCode, refusal

IS_WINDOWS = sys.platform == "win32"
IS_MAC = sys.platform == "darwin"

_PLAINER = {"×": "x", "·": "-", "–": "-", "±": "+-", "…": "..."}


def prepare_streams() -> None:
    def plainer(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return "".join(_PLAINER.get(character, "?") for character in error.object[error.start : error.end]), error.end

    codecs.register_error("farmster-plainer", plainer)
    # A stream that was closed before the start is None.
    sys.stdout, sys.stderr = (stream or Path(os.devnull).open("w") for stream in (sys.stdout, sys.stderr))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="farmster-plainer")


def user_language() -> str:
    """Returns the language to speak: Korean if the locale asks for it and the console can show it."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"))
    chosen = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)  # Windows says "Korean_Korea"
    is_korean = re.match(r"ko([-_.:]|rean|$)", chosen, re.IGNORECASE)
    can_show = "한".encode(sys.stdout.encoding or "utf-8", "ignore")
    return "ko" if is_korean and can_show else "en"


def tell(line: str) -> None:
    """Prints a line on standard error, which leaves standard output to the result."""
    with suppress(OSError):  # there is nowhere left to say so
        print(line, file=sys.stderr, flush=True)


def show(*lines: str, end: str = "\n") -> None:
    with printing():
        print(*lines, sep="\n", end=end)


@contextmanager
def printing() -> Iterator[None]:
    """Guards a write to standard output. A reader that left on purpose, as `| head` does, is no failure."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush fails again
        if not isinstance(error, BrokenPipeError) and not (IS_WINDOWS and error.errno == errno.EINVAL):
            raise refusal(ErrorCode.UNWRITABLE, "cli.output_failed", reason=error.strerror) from None


def print_bytes(document: bytes) -> None:
    """Prints a JSON document.

    JSON is UTF-8 whatever the console is. PowerShell 5.1 takes a pipe for its own code page, so it gets ASCII.
    """
    if IS_WINDOWS and not sys.stdout.isatty():
        document = re.sub(r"[^\0-\x7f]+", lambda found: json.dumps(found[0])[1:-1], document.decode()).encode()
    with printing():
        sys.stdout.flush()
        sys.stdout.buffer.write(document)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Shows progress: a bar on a terminal, and nothing in a pipe."""
    is_terminal = sys.stderr.isatty()

    def advance(done: int, total: int) -> None:
        if is_terminal:
            bar = "#" * (20 * done // max(total, 1))
            print(f"\r[{bar:<20}] {done}/{total} {label}", end="", file=sys.stderr, flush=True)

    try:
        yield advance
    finally:
        if is_terminal:
            print("\r" + " " * (36 + 2 * len(label)) + "\r", end="", file=sys.stderr, flush=True)


def as_typed(arguments: Sequence[str]) -> list[str]:
    if not IS_WINDOWS:
        return list(arguments)
    return [_with_home(argument) for argument in _without_stray_quotes(arguments)]


def _with_home(argument: str) -> str:
    return os.path.expanduser("~") + argument[1:] if re.match(r"~[/\\]", argument) else argument  # noqa: PTH111


def _without_stray_quotes(arguments: Sequence[str]) -> list[str]:
    r"""Splits arguments that PowerShell has run together.

    PowerShell 5.1 passes '.\my photos\' as ".\my photos\", and Windows takes \" for a quote in the name.

    From there to the next such quote, inside and outside are swapped: a space parts two arguments, and a break
    between two is a space.
    """
    typed: list[str] = []
    is_swapped = False
    for argument in arguments:
        if not is_swapped and not _is_a_folder_with_a_quote(argument):
            typed.append(argument)
            continue
        if is_swapped:
            typed[-1] += " "
        else:
            typed.append("")
        for character in argument:
            if character == '"':
                is_swapped = not is_swapped
            elif character == " " and is_swapped:
                typed.append("")
            else:
                typed[-1] += character
    return typed


def _is_a_folder_with_a_quote(argument: str) -> bool:
    folder, quote, rest = argument.partition('"')
    return bool(quote) and rest[:1] in ("", " ") and ("\\" in folder or os.path.isdir(folder))  # noqa: PTH112

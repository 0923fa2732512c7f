"""The one way to read a small file, and the one way to write any."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path

from .messages import ErrorCode, InputError, refusal

_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1, 1)  # seconds


@contextmanager
def read_errors() -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        raise refusal(ErrorCode.NOT_FOUND, "errors.not_found") from None
    except OSError as error:
        raise refusal(ErrorCode.UNREADABLE, "errors.cannot_read", reason=error.strerror) from None


@contextmanager
def about_file(name: object) -> Iterator[None]:
    """Names the file in any error raised inside."""
    try:
        yield
    except InputError as error:
        raise error.in_file(str(name)) from None


def read_small(path: Path, limit: int) -> bytes:
    with read_errors():
        if path.is_dir():
            raise refusal(ErrorCode.UNREADABLE, "errors.is_folder")
        with path.open("rb") as file:
            return within_limit(file.read(limit + 1), limit)


def as_text(data: bytes) -> str:
    """Decodes a file that a person saved as UTF-8, UTF-16 or cp949. Adding cp1252 would garble Korean names."""
    from charset_normalizer import from_bytes

    if not data.strip():
        raise refusal(ErrorCode.UNREADABLE, "errors.empty_file")
    if not (readings := from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp949"], threshold=inf)):
        raise refusal(ErrorCode.UNREADABLE, "errors.not_text")
    return str(min(readings, key=lambda each: each.encoding != "utf_8"))  # its own best turns ÄÖÜ into Hangul


def within_limit(data: bytes, limit: int) -> bytes:
    if len(data) > limit:
        raise refusal(ErrorCode.TOO_LARGE, "errors.too_large", limit=limit // 1000)
    return data


@contextmanager
def write_errors(path: object) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:  # also a null in the name, and a loop of links
        reason = getattr(error, "strerror", None) or error
        raise refusal(ErrorCode.UNWRITABLE, "errors.cannot_write", reason=reason).in_file(str(path)) from None


def check_writable(path: Path) -> None:
    """Fails as `write_whole` would, but before the work, and changes nothing."""
    with write_errors(path):
        if path.exists() and not path.is_file() and not path.is_dir():
            return  # opening a pipe would wait for its reader
        path = path.resolve()
        if path.exists():
            _patiently(lambda: path.open("r+b").close())  # Windows refuses while a spreadsheet has it open
        first_new = next((each for each in (*reversed(path.parents), path) if not each.exists()), _unfinished(path))
        first_new.touch(exist_ok=False)
        _patiently(first_new.unlink)


def write_whole(path: Path, data: bytes) -> None:
    """Writes a file whole. A failure, or a kill, leaves the old file as it was."""
    with write_errors(path):
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe must not be renamed over; a folder fails here
        else:
            _replace(path.resolve(), data)


def _replace(path: Path, data: bytes) -> None:
    unfinished = _unfinished(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with unfinished.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _patiently(lambda: unfinished.replace(path))
    finally:
        with suppress(OSError):
            unfinished.unlink()


def _unfinished(path: Path) -> Path:
    return path.with_name(f".{os.urandom(6).hex()}.part")


def _patiently(step: Callable[[], object]) -> None:
    """Runs a step, and tries again while the file is held, as a virus scanner or a sync client does on Windows."""
    for pause in _PAUSES:
        try:
            step()
        except PermissionError:
            time.sleep(pause)
        else:
            return
    step()

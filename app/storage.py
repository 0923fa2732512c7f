"""The web app's data folder: its names, which are frozen, and the interface to it. A browser has its own."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from ..engine.files import read_errors, read_small, write_errors, write_whole

GAMES = "games"  # a folder for each
RESULT = "result.json"
LEDGER = "ledger.json"  # beside the result
DAMAGED_LEDGER = "ledger.damaged"  # set aside, and never read again
BOARDS = "boards"
ALIASES = "aliases"  # a file for each two names that are one person
TABLES = "tables.json"  # each table's games, in their order
EVENING = "evening.json"  # left by release 1.1, and no longer read
LOCK = ".lock"

Stamp = tuple[int, ...]  # a file's time in nanoseconds and its size; empty if it is not there


class Storage(Protocol):
    """Paths are relative, with slashes. Every failure is an InputError."""

    def read(self, path: str, limit: int) -> bytes: ...

    def write(self, path: str, content: bytes) -> None: ...

    def remove(self, path: str) -> None:
        """Removes a file, or a folder with all that is in it, if it is there."""

    def names(self, folder: str) -> list[str]: ...

    def stamp(self, path: str) -> Stamp: ...


class DiskStorage:
    def __init__(self, root: Path) -> None:
        self._root = root

    def read(self, path: str, limit: int) -> bytes:
        return read_small(self._root / path, limit)

    def write(self, path: str, content: bytes) -> None:
        write_whole(self._root / path, content)

    def remove(self, path: str) -> None:
        with write_errors(path):
            if (self._root / path).is_dir():
                shutil.rmtree(self._root / path)
            (self._root / path).unlink(missing_ok=True)

    def names(self, folder: str) -> list[str]:
        with suppress(OSError):
            return os.listdir(self._root / folder)  # noqa: PTH208 (a thousand paths take longer than the rest of a page)
        return []

    def stamp(self, path: str) -> Stamp:
        with read_errors(), suppress(FileNotFoundError, NotADirectoryError):
            status = (self._root / path).stat()
            return status.st_mtime_ns, status.st_size
        return ()

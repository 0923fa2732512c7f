"""The web app's data folder: its names, which are frozen, and its files, on a disk or in memory."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from ..engine.files import read_errors, read_small, within_limit, write_errors, write_whole
from ..engine.messages import ErrorCode, refusal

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


class Entry(NamedTuple):
    path: str
    modified: float
    content: bytes | None  # None for a picture that a browser has not fetched


class MemoryStorage:
    def __init__(self) -> None:
        self._files: dict[str, Entry] = {}
        self._changed: set[str] = set()

    def read(self, path: str, limit: int) -> bytes:
        if path not in self._files or (content := self._files[path].content) is None:
            raise refusal(ErrorCode.NOT_FOUND, "errors.not_found")
        return within_limit(content, limit)

    def write(self, path: str, content: bytes, modified: float | None = None) -> None:
        self._files[path] = Entry(path, modified or time.time(), content)
        self._changed.add(path)

    def remove(self, path: str) -> None:
        for each in [each for each in self._files if each == path or each.startswith(f"{path}/")]:
            del self._files[each]
            self._changed.add(each)

    def names(self, folder: str) -> list[str]:
        start = f"{folder}/"
        inside = (path.removeprefix(start) for path in list(self._files) if path.startswith(start))
        return list({path.partition("/")[0] for path in inside})

    def stamp(self, path: str) -> Stamp:
        entry = self._files.get(path)
        return (int(entry.modified * 1e9), len(entry.content or b"")) if entry else ()

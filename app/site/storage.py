"""The data folder in a browser. Its files are held in memory, and saved to `worker/storage.js` after each request.

A stored picture stays there until it is fetched, so that a long History costs no memory.
"""

import os
import time
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from ...engine.files import within_limit
from ...engine.messages import ErrorCode, refusal
from ..storage import Stamp


class Entry(NamedTuple):
    path: str
    modified: float
    content: bytes | None  # None for a picture that has not been fetched


class Saving(StrEnum):
    SAVED = "saved"
    STALE = "stale"  # another tab saved first
    FULL = "full"


class Database(Protocol):
    async def edition(self) -> str: ...
    async def entries(self) -> list[Entry]: ...
    async def picture(self, path: str) -> bytes: ...
    async def save(self, before: str, written: Sequence[Entry], removed: Sequence[str]) -> tuple[Saving, str]: ...


def is_picture(path: str) -> bool:
    return path.endswith(".jpg")


class BrowserStorage:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._edition: str | None = None  # of the database, which changes with every save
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
        return list({path.removeprefix(start).partition("/")[0] for path in self._files if path.startswith(start)})

    def stamp(self, path: str) -> Stamp:
        entry = self._files.get(path)
        return (int(entry.modified * 1e9), len(entry.content or b"")) if entry else ()

    def paths(self) -> list[str]:
        return sorted(self._files)

    async def content(self, path: str) -> bytes:
        """Returns any file's content, without caching it."""
        held = self._files[path].content
        return await self._database.picture(path) if held is None else held

    async def fetch(self, paths: Iterable[str]) -> None:
        """Makes these pictures readable until the next save."""
        for path in self._files.keys() & set(paths):
            self._files[path] = self._files[path]._replace(content=await self.content(path))

    async def catch_up(self) -> bool:
        """Takes in what another tab saved, and drops what was not saved here. True if there was either."""
        edition = await self._database.edition()
        if is_behind := edition != self._edition or bool(self._changed):
            self._files = {entry.path: entry for entry in await self._database.entries()}
            self._edition, self._changed = edition, set()
        return is_behind

    async def save(self) -> Saving:
        """Saves all changes or none."""
        if self._changed:
            written = [self._files[path] for path in self._changed if path in self._files]
            removed = sorted(self._changed - self._files.keys())
            saving, edition = await self._database.save(self._edition or "", written, removed)
            if saving is not Saving.SAVED:
                return saving
            self._edition, self._changed = edition, set()
        for entry in [entry for entry in self._files.values() if entry.content and is_picture(entry.path)]:
            self._files[entry.path] = entry._replace(content=None)
        return Saving.SAVED


class IndexedDatabase:
    def __init__(self, database: Any) -> None:
        self._database = database

    async def edition(self) -> str:
        return str(await self._database.edition())

    async def entries(self) -> list[Entry]:
        found = await self._database.entries()
        return [
            Entry(each.path, each.modified, None if is_picture(each.path) else each.content.to_bytes())
            for each in found
        ]

    async def picture(self, path: str) -> bytes:
        return bytes((await self._database.picture(path)).to_bytes())

    async def save(self, before: str, written: Sequence[Entry], removed: Sequence[str]) -> tuple[Saving, str]:
        rows = [[*entry, is_picture(entry.path)] for entry in written]
        saving, edition = await self._database.save(before, rows, removed)
        return Saving(saving), edition


class MemoryDatabase:
    """For a browser that keeps nothing."""

    def __init__(self) -> None:
        self._edition = ""
        self._entries: dict[str, Entry] = {}

    async def edition(self) -> str:
        return self._edition

    async def entries(self) -> list[Entry]:
        return [each._replace(content=None) if is_picture(each.path) else each for each in self._entries.values()]

    async def picture(self, path: str) -> bytes:
        return self._entries[path].content or b""

    async def save(self, before: str, written: Sequence[Entry], removed: Sequence[str]) -> tuple[Saving, str]:
        if before != self._edition:
            return Saving.STALE, before
        self._entries = {path: entry for path, entry in self._entries.items() if path not in removed}
        self._entries.update((entry.path, entry) for entry in written)
        self._edition = os.urandom(8).hex()
        return Saving.SAVED, self._edition

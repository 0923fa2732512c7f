"""The data folder in a browser. Its files are held in memory, and saved to `worker/storage.js` after each request.

A stored picture stays there until it is fetched, so that a long History costs no memory.
"""

import os
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, Protocol

from ..storage import Entry, MemoryStorage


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


class BrowserStorage(MemoryStorage):
    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database
        self._edition: str | None = None  # of the database, which changes with every save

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

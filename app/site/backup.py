"""All games as one zip. Unpacked, it is a data folder for `serve --data` and `playtest`."""

import io
import json
import re
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from ...engine.board_file import parse_board
from ...engine.messages import ErrorCode, InputError, Message, message, refusal
from .. import jobs
from ..storage import BOARDS, GAMES, LEDGER, RESULT
from .storage import BrowserStorage, Saving, is_picture

_GAME_FILE = re.compile(rf"(?:^|/){GAMES}/(\w[\w .()-]*)/({RESULT}|{LEDGER}|[0-9a-f]+\.jpg)$")
_BOARD_FILE = re.compile(rf"(?:^|/){BOARDS}/(\w[\w-]*\.toml)$")
_LARGEST_GAME = 64 * 2**20
_MOST_NAMED = 3


class _Fate(Enum):
    IMPORTED = "site.imported"
    ALREADY_HERE = "site.already_here"
    KEPT_BOTH = "site.kept_both"


class _Sink(io.RawIOBase):
    def __init__(self, write: Callable[[bytes], object]) -> None:
        self._write = write

    def writable(self) -> bool:
        return True

    def write(self, piece: Any) -> int:
        self._write(bytes(piece))
        return len(piece)


async def export(storage: BrowserStorage, write: Callable[[bytes], object]) -> None:
    with ZipFile(_Sink(write), "w") as archive:
        for path in storage.paths():
            if _GAME_FILE.search(path) or _BOARD_FILE.search(path):
                entry = ZipInfo(path, time.localtime(storage.stamp(path)[0] / 1e9)[:6])
                entry.external_attr = 0o644 << 16
                # Pictures too: some readers refuse a stored entry whose size follows it, as in a streamed zip.
                archive.writestr(entry, await storage.content(path), ZIP_DEFLATED, 0 if is_picture(path) else 6)


async def restore(storage: BrowserStorage, file: BinaryIO) -> list[tuple[bool, Message]]:
    """Never loses what is here, and changes nothing the second time. Each message comes with whether it is good."""
    archive, games, boards = _opened(file)
    fates: Counter[_Fate] = Counter()
    damaged = []
    for name, entries in (*games.items(), *boards.items()):
        try:
            files = _unpacked(archive, entries)
            added = [_add_game(storage, name, files)] if name in games else []
            if name in boards:
                _add_board(storage, name, files[name])
        except InputError:
            damaged.append(name)
            await storage.catch_up()
            continue
        if await storage.save() is not Saving.SAVED:
            return [*_told(fates), (False, message("site.import_full"))]
        fates.update(added)
    left_out = message("site.damaged", n=len(damaged), names=tuple(damaged[:_MOST_NAMED]))
    return [*_told(fates), *([(False, left_out)] if damaged else [])]


def _told(fates: Counter[_Fate]) -> Iterator[tuple[bool, Message]]:
    yield True, message(_Fate.IMPORTED.value, n=fates[_Fate.IMPORTED] + fates[_Fate.KEPT_BOTH])
    yield from ((True, message(fate.value, n=n)) for fate, n in fates.items() if fate is not _Fate.IMPORTED)


def _opened(file: BinaryIO) -> tuple[ZipFile, dict[str, dict[str, ZipInfo]], dict[str, dict[str, ZipInfo]]]:
    """Names are only matched, never followed, so the zip may have been unpacked and packed again in any way."""
    try:
        archive = ZipFile(file)
    except Exception:  # zipfile raises many kinds on damaged data
        raise refusal(ErrorCode.UNREADABLE, "site.not_a_backup") from None
    games: dict[str, dict[str, ZipInfo]] = defaultdict(dict)
    boards = {}
    for entry in archive.infolist():
        path = entry.filename.replace("\\", "/")
        if found := _GAME_FILE.search(path):
            games[found[1]][found[2]] = entry
        elif found := _BOARD_FILE.search(path):
            boards[found[1]] = {found[1]: entry}
    if not games and not boards:
        raise refusal(ErrorCode.UNREADABLE, "site.not_a_backup")
    return archive, games, boards


def _unpacked(archive: ZipFile, entries: Mapping[str, ZipInfo]) -> dict[str, bytes]:
    is_bounded = all(entry.compress_type in (ZIP_STORED, ZIP_DEFLATED) for entry in entries.values())
    try:
        if is_bounded and sum(entry.file_size for entry in entries.values()) <= _LARGEST_GAME:
            return {name: archive.open(entry).read(entry.file_size) for name, entry in entries.items()}
    except Exception as error:
        raise refusal(ErrorCode.UNREADABLE, "photos.zip_damaged") from error
    raise refusal(ErrorCode.UNREADABLE, "photos.zip_damaged")


def _add_board(storage: BrowserStorage, name: str, content: bytes) -> None:
    parse_board(content)
    if not storage.stamp(f"{BOARDS}/{name}"):
        storage.write(f"{BOARDS}/{name}", content)


def _add_game(storage: BrowserStorage, game_id: str, files: Mapping[str, bytes]) -> _Fate:
    if RESULT not in files:
        raise refusal(ErrorCode.UNREADABLE, "photos.zip_damaged")
    theirs = _history(files)
    kept_as, here = game_id, {name: f"{GAMES}/{game_id}/{name}" for name in (RESULT, LEDGER)}
    ours = _history({name: storage.read(path, _LARGEST_GAME) for name, path in here.items() if storage.stamp(path)})
    if not ours < theirs:
        kept_as = f"{game_id}-{zlib.crc32(repr(sorted(theirs)).encode()):08x}"
        if theirs <= ours or storage.stamp(f"{GAMES}/{kept_as}/{RESULT}"):
            return _Fate.ALREADY_HERE
    for name, content in files.items():
        storage.write(f"{GAMES}/{kept_as}/{name}", content)
    jobs.read_result(files[RESULT])
    return _Fate.IMPORTED if kept_as == game_id else _Fate.KEPT_BOTH


def _history(files: Mapping[str, bytes]) -> set[str]:
    """A ledger only grows, so the later copy of a game has all that the earlier one has."""
    try:
        return {json.dumps(fact, sort_keys=True) for fact in json.loads(files[LEDGER])["facts"]}
    except (LookupError, ValueError, TypeError, RecursionError):
        return {files[RESULT].hex()} if RESULT in files else set()

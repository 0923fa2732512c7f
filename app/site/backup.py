"""All games as one zip. Unpacked, it is a data folder for `serve --data` and `playtest`."""

import io
import re
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from itertools import groupby
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from ...engine.ledger.facts import Closed, Opened
from ...engine.ledger.ledger import Ledger
from ...engine.messages import ErrorCode, InputError, Message, message, refusal
from .. import jobs
from ..storage import ALIASES, BOARDS, GAMES, LEDGER, RESULT, MemoryStorage
from ..web.store import GameStore
from .cut_zip import CutZip
from .storage import BrowserStorage, Saving, is_picture

_GAME_FILE = re.compile(rf"(?:^|/){GAMES}/(\w[\w .()-]*)/({RESULT}|{LEDGER}|[0-9a-f]+\.jpg)$")
_BOARD_FILE = re.compile(rf"(?:^|/)((?:{BOARDS}|{ALIASES})/\w[\w-]*)\.(toml|original|name|json)$")
_LARGEST_GAME = 64 * 2**20
_MOST_NAMED = 3

_Archive = ZipFile | CutZip


class _Fate(Enum):
    IMPORTED = "site.imported"
    ALREADY_HERE = "site.already_here"
    MERGED = "site.merged"
    RESULT_ONLY = "site.result_only"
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
    games = {game.id for game in GameStore(storage).summaries() if game.lines or game.trouble}
    if not (games or storage.names(BOARDS) or storage.names(ALIASES)):
        raise refusal(ErrorCode.NOT_FOUND, "site.nothing_to_export")
    with ZipFile(_Sink(write), "w") as archive:
        for path in storage.paths():
            if ((found := _GAME_FILE.search(path)) and found[1] in games) or _BOARD_FILE.search(path):
                entry = ZipInfo(path, time.localtime(storage.stamp(path)[0] / 1e9)[:6])
                entry.external_attr = 0o644 << 16
                # Pictures too: some readers refuse a stored entry whose size follows it, as in a streamed zip.
                archive.writestr(entry, await storage.content(path), ZIP_DEFLATED, 0 if is_picture(path) else 6)


async def restore(storage: BrowserStorage, file: BinaryIO) -> list[tuple[bool, Message]]:
    """Imports a backup, and returns each message with whether it is good. It loses nothing, and is safe to repeat."""
    archive, games, boards = _opened(file)
    left_out = []
    fates: Counter[_Fate] = Counter()
    damaged = []
    for name, entries in (*games.items(), *boards.items()):
        try:
            files = _unpacked(archive, entries)
            saved = min(time.time(), max(time.mktime((*each.date_time, 0, 0, -1)) for each in entries.values()))
            added = _add_game(storage, name, files, saved) if name in games else _add_board(storage, name, files)
        except InputError as error:
            if error.code is ErrorCode.NEWER_VERSION:
                left_out = [*error.messages]
            else:
                damaged.append(name)
            await storage.catch_up()
            continue
        if await storage.save() is not Saving.SAVED:
            return [*_told(fates), (False, message("site.import_full"))]
        fates.update(added)
    if isinstance(archive, CutZip):
        left_out.append(message("site.cut_short"))
    if damaged:
        left_out.append(message("site.damaged", n=len(damaged), names=tuple(damaged[:_MOST_NAMED])))
    return [*_told(fates), *((False, why) for why in left_out)]


def is_backup(file: BinaryIO) -> bool:
    with suppress(InputError):
        if file.read(2) == b"PK":
            return any(files.keys() & {RESULT, LEDGER} for files in _opened(file)[1].values())
    return False


def _told(fates: Counter[_Fate]) -> Iterator[tuple[bool, Message]]:
    yield True, message(_Fate.IMPORTED.value, n=fates[_Fate.IMPORTED] + fates[_Fate.KEPT_BOTH])
    for fate, n in fates.items():
        if fate is not _Fate.IMPORTED:
            yield fate is not _Fate.RESULT_ONLY, message(fate.value, n=n)


def _opened(file: BinaryIO) -> tuple[_Archive, dict[str, dict[str, ZipInfo]], dict[str, dict[str, ZipInfo]]]:
    """Opens a backup, and lists its games and boards.

    Names are only matched, never followed, so the zip may have been unpacked and packed again in any way.
    """
    try:
        archive: _Archive = ZipFile(file)
    except Exception:  # zipfile raises many kinds on damaged data
        archive = CutZip(file, (f"{BOARDS}/", f"{GAMES}/"))
    games: dict[str, dict[str, ZipInfo]] = defaultdict(dict)
    boards: dict[str, dict[str, ZipInfo]] = defaultdict(dict)
    for entry in archive.infolist():
        path = entry.filename.replace("\\", "/")
        if found := _GAME_FILE.search(path):
            games[found[1]][found[2]] = entry
        elif found := _BOARD_FILE.search(path):
            boards[found[1]][found[2]] = entry
    if not games and not boards:
        is_cut = isinstance(archive, CutZip) and archive.begins_as_expected
        raise refusal(ErrorCode.UNREADABLE, "site.cut_short" if is_cut else "site.not_a_backup")
    return archive, games, boards


def _unpacked(archive: _Archive, entries: Mapping[str, ZipInfo]) -> dict[str, bytes]:
    is_bounded = all(entry.compress_type in (ZIP_STORED, ZIP_DEFLATED) for entry in entries.values())
    try:
        if is_bounded and sum(entry.file_size for entry in entries.values()) <= _LARGEST_GAME:
            return {name: archive.open(entry).read(entry.file_size) for name, entry in entries.items()}
    except Exception as error:
        raise refusal(ErrorCode.UNREADABLE, "photos.zip_damaged") from error
    raise refusal(ErrorCode.UNREADABLE, "photos.zip_damaged")


def _add_board(storage: BrowserStorage, stem: str, files: Mapping[str, bytes]) -> list[_Fate]:
    for ending, content in files.items():
        if not storage.stamp(path := f"{stem}.{ending}"):
            storage.write(path, content)
    return []


def _add_game(storage: BrowserStorage, game_id: str, files: Mapping[str, bytes], saved: float) -> list[_Fate]:
    def copy(into: MemoryStorage, as_id: str) -> None:
        for name, content in files.items():
            into.write(f"{GAMES}/{as_id}/{name}", content, saved)

    copy(scratch := MemoryStorage(), game_id)
    theirs, store = GameStore(scratch).load(game_id), GameStore(storage)
    if not theirs.facts:
        raise refusal(ErrorCode.UNREADABLE, "photos.zip_damaged")
    if not theirs.game.played_seats:  # as release 1.2 kept after New game
        return []
    lack = [_Fate.RESULT_ONLY] if _is_only_a_result(theirs) else []
    try:
        ours = store.load(game_id)
    except InputError as error:  # not here, or beyond repair
        if error.code is ErrorCode.NEWER_VERSION:
            raise
        copy(storage, game_id)
        return [_Fate.IMPORTED, *lack]

    if jobs.stored_fact(ours.facts[0]) == jobs.stored_fact(theirs.facts[0]):
        if _changes(theirs) <= _changes(ours):
            return [_Fate.ALREADY_HERE]
        if not _changes(ours) < _changes(theirs):
            _merge(store, game_id, theirs, files)
            return [_Fate.MERGED]
    elif _totals(ours) != _totals(theirs):  # one has no ledger, so nothing says which is the later
        if store.exists(other_id := f"{game_id}-{zlib.crc32(files.get(RESULT) or files[LEDGER]):08x}"):
            return [_Fate.ALREADY_HERE]
        copy(storage, other_id)
        return [_Fate.KEPT_BOTH, *lack]
    elif lack or not _is_only_a_result(ours):
        return [_Fate.ALREADY_HERE]
    copy(storage, game_id)
    return [_Fate.IMPORTED]


def _merge(store: GameStore, game_id: str, theirs: Ledger, pictures: Mapping[str, bytes]) -> None:
    """Adds another copy's facts to a stored game.

    Their closing holds a result that lacks our changes, so the game closes anew.
    """
    new = _changes(theirs) - _changes(store.load(game_id))
    for _, step in groupby((fact for fact in theirs.facts if fact.id in new), lambda fact: fact.step):
        store.add(game_id, list(step), "en", pictures)


def _changes(ledger: Ledger) -> set[str]:
    """Returns the ids of a ledger's facts.

    A ledger only grows, so the later copy of a game has all that the earlier one has.
    """
    return {fact.id for fact in ledger.facts if not isinstance(fact, Closed)}


def _is_only_a_result(ledger: Ledger) -> bool:
    return isinstance(ledger.facts[0], Opened) and len(_changes(ledger)) == 1


def _totals(ledger: Ledger) -> dict[int, int]:
    return {player.sheet.seat: player.score.total for player in ledger.verdict.players}

"""The board library: the boards that ship, and added ones, kept as `boards/ID.toml`."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from ...engine.board_file import MAX_BOARD_BYTES, board_text, parse_board
from ...engine.messages import ErrorCode, InputError, refusal
from ...engine.rules.board import Board
from ...templates.built_in import BOARD_NAMES, built_in_board
from ..storage import BOARDS, Storage
from .board_migration import migrated

_ID = "%Y%m%d-%H%M%S-%f"  # the time is in the name, since a backup or a copy loses a file's own


class LibraryBoard(NamedTuple):
    board: Board
    tag: str | None = None  # when it was added


class BoardLibrary:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def boards(self) -> dict[str, LibraryBoard]:
        return self.read()[0]

    def read(self) -> tuple[dict[str, LibraryBoard], list[InputError]]:
        """Returns every board by its id, oldest first and each once, and why any cannot be read. Its file is kept."""
        found, errors = {name: LibraryBoard(built_in_board(name)) for name in BOARD_NAMES}, []
        for board_id in sorted(self._added(), key=self._when):
            try:
                if not _id_of(board := self._read(board_id), found):
                    time = f"{self._when(board_id):%Y-%m-%d %H:%M}"
                    twins = sum(each.board.name == board.name and time in (each.tag or "") for each in found.values())
                    found.setdefault(board_id, LibraryBoard(board, f"{time} #{twins + 1}" if twins else time))
            except InputError as error:
                errors.append(error.in_file(f"{BOARDS}/{board_id}.toml"))
        return found, errors

    def board(self, board_id: str) -> Board:
        if found := self.boards().get(board_id):
            return found.board
        raise refusal(ErrorCode.NOT_FOUND, "web.no_such_board")

    def add(self, board: Board) -> str:
        """Stores a board, unless the library has it already, and returns its id."""
        if known := _id_of(board, self.boards()):
            return known
        board_id = datetime.now().strftime(_ID)
        self._storage.write(f"{BOARDS}/{board_id}.toml", board_text(board).encode())
        return board_id

    def remove(self, board_id: str) -> None:
        """Removes an added board. Saved games keep their own copy of it."""
        if board_id in self._added():
            for ending in ("toml", "original", "name"):  # release 1.1 also kept what the file was called
                self._storage.remove(f"{BOARDS}/{board_id}.{ending}")

    def _read(self, board_id: str) -> Board:
        """Reads a stored board. An upload that only an earlier release could read is migrated, and kept beside it."""
        stored = self._storage.read(f"{BOARDS}/{board_id}.toml", MAX_BOARD_BYTES)
        with suppress(InputError, UnicodeDecodeError):
            return parse_board(stored.decode())
        board = parse_board(migrated(stored))
        with suppress(InputError):  # a folder that is read-only still opens
            self._storage.write(f"{BOARDS}/{board_id}.original", stored)
            self._storage.write(f"{BOARDS}/{board_id}.toml", board_text(board).encode())
        return board

    def _added(self) -> list[str]:
        return sorted(name.removesuffix(".toml") for name in self._storage.names(BOARDS) if name.endswith(".toml"))

    def _when(self, board_id: str) -> datetime:
        with suppress(ValueError):  # earlier releases named a board by its hash
            return datetime.strptime(board_id, _ID)
        nanoseconds, *_ = self._storage.stamp(f"{BOARDS}/{board_id}.toml") or (0,)
        return datetime.fromtimestamp(nanoseconds / 1e9)


def _id_of(board: Board, library: dict[str, LibraryBoard]) -> str | None:
    """Finds a board in the library. Boards that play alike may still differ in their author or stated rules."""
    alike = (key for key, each in library.items() if each.board == board)
    return next((key for key in alike if board_text(library[key].board) == board_text(board)), None)

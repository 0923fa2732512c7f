"""The board library: the boards that ship, and added ones, kept as `boards/ID.toml`. None is ever changed."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from ...engine.board_file import MAX_BOARD_BYTES, board_text, parse_board
from ...engine.files import within_limit
from ...engine.messages import ErrorCode, InputError, refusal
from ...engine.rules.board import Board
from ...templates.built_in import BOARD_NAMES, built_in_board
from ..storage import BOARDS, Storage

_ID = "%Y%m%d-%H%M%S-%f"  # the time is in the name, since a backup or a copy loses a file's own


class LibraryBoard(NamedTuple):
    board: Board
    tag: str | None = None  # when it was added


class BoardLibrary:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def boards(self) -> dict[str, LibraryBoard]:
        """The oldest first, and each once."""
        found = {name: LibraryBoard(built_in_board(name)) for name in BOARD_NAMES}
        for board_id in sorted(self._added(), key=self._when):
            with suppress(InputError):
                board = parse_board(self._storage.read(f"{BOARDS}/{board_id}.toml", MAX_BOARD_BYTES))
                if not _id_of(board, found):
                    time = f"{self._when(board_id):%Y-%m-%d %H:%M}"
                    twins = sum(each.board.name == board.name and time in (each.tag or "") for each in found.values())
                    found.setdefault(board_id, LibraryBoard(board, f"{time} #{twins + 1}" if twins else time))
        return found

    def board(self, board_id: str) -> Board:
        if found := self.boards().get(board_id):
            return found.board
        raise refusal(ErrorCode.NOT_FOUND, "web.no_such_board")

    def add(self, content: bytes) -> str:
        if known := _id_of(parse_board(within_limit(content, MAX_BOARD_BYTES)), self.boards()):
            return known
        board_id = datetime.now().strftime(_ID)
        self._storage.write(f"{BOARDS}/{board_id}.toml", content)
        return board_id

    def remove(self, board_id: str) -> None:
        """Saved games keep their own copy of a board."""
        if board_id in self._added():
            for ending in ("toml", "name"):  # release 1.1 also kept what the file was called
                self._storage.remove(f"{BOARDS}/{board_id}.{ending}")

    def _added(self) -> list[str]:
        return sorted(name.removesuffix(".toml") for name in self._storage.names(BOARDS) if name.endswith(".toml"))

    def _when(self, board_id: str) -> datetime:
        with suppress(ValueError):  # earlier releases named a board by its hash
            return datetime.strptime(board_id, _ID)
        nanoseconds, *_ = self._storage.stamp(f"{BOARDS}/{board_id}.toml") or (0,)
        return datetime.fromtimestamp(nanoseconds / 1e9)


def _id_of(board: Board, library: dict[str, LibraryBoard]) -> str | None:
    """Boards that play alike may still differ in their author, or in which rules are that person's."""
    alike = (key for key, each in library.items() if each.board == board)
    return next((key for key in alike if board_text(library[key].board) == board_text(board)), None)

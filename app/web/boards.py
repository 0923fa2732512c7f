"""The board library: the boards that ship, and uploaded ones, kept as `boards/ID.toml`."""

from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from ...engine.board_file import MAX_BOARD_BYTES, parse_board
from ...engine.files import within_limit
from ...engine.messages import ErrorCode, InputError, refusal
from ...engine.rules.board import Board
from ...templates.built_in import BOARD_NAMES, built_in_board
from ..storage import BOARDS, Storage


class LibraryBoard(NamedTuple):
    board: Board
    tag: str | None = None  # tells added boards apart


class BoardLibrary:
    """Beside each board, `ID.name` says what its file was called."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def boards(self) -> dict[str, LibraryBoard]:
        found = {name: LibraryBoard(built_in_board(name)) for name in BOARD_NAMES}
        for board_id in self._added():
            with suppress(InputError):
                board = parse_board(self._storage.read(f"{BOARDS}/{board_id}.toml", MAX_BOARD_BYTES))
                if all(board != each.board for each in found.values()):  # a game could not say which it was on
                    found.setdefault(board_id, LibraryBoard(board, self._file_name(board_id) or board_id[:4]))
        tags = [each.tag for each in found.values()]
        return {
            key: each._replace(tag=f"{each.tag}, {key[:4]}") if each.tag and tags.count(each.tag) > 1 else each
            for key, each in found.items()
        }

    def board(self, board_id: str) -> Board:
        if found := self.boards().get(board_id):
            return found.board
        raise refusal(ErrorCode.NOT_FOUND, "web.no_such_board")

    def add(self, content: bytes, file_name: str) -> str:
        board = parse_board(within_limit(content, MAX_BOARD_BYTES))
        if same := [key for key, each in self.boards().items() if each.board == board]:
            return same[0]
        board_id = sha256(content).hexdigest()[:12]
        self._storage.write(f"{BOARDS}/{board_id}.name", file_name.encode())
        self._storage.write(f"{BOARDS}/{board_id}.toml", content)
        return board_id

    def remove(self, board_id: str) -> None:
        """Saved games keep their own copy of a board."""
        if board_id in self._added():
            for ending in ("toml", "name"):
                self._storage.remove(f"{BOARDS}/{board_id}.{ending}")

    def _added(self) -> list[str]:
        return sorted(name.removesuffix(".toml") for name in self._storage.names(BOARDS) if name.endswith(".toml"))

    def _file_name(self, board_id: str) -> str | None:
        with suppress(InputError):
            return self._storage.read(f"{BOARDS}/{board_id}.name", MAX_BOARD_BYTES).decode("utf-8", "replace")
        return None

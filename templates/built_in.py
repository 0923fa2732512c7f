"""The boards that ship with Farmster."""

from functools import cache
from pathlib import Path

from ..engine.board_file import parse_board
from ..engine.rules.board import Board

BOARD_NAMES = ("default", "kids", "expert")
BOARDS_FOLDER = Path(__file__).with_name("boards")


@cache
def built_in_board(name: str = "default") -> Board:
    """Returns a board that ships.

    The default board is frozen: its sheets do not carry it, so old paper depends on this copy.
    """
    return parse_board((BOARDS_FOLDER / f"{name}.toml").read_text("utf-8"))

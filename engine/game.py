"""One game: its board, its rule options and everyone's sheets."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from .board import Board
from .options import Options
from .sheet import Sheet


class Problem(NamedTuple):
    """A file that could not be used, already put into words."""

    source: str
    code: str
    message: str


@dataclass(frozen=True)
class Game:
    board: Board
    options: Options
    sheets: tuple[Sheet, ...] = ()  # sorted by seat
    expected_players: int | None = None
    waiting_logs: tuple[Sheet, ...] = ()  # dice logs of seats whose board has not been seen
    title: str | None = None
    played_at: str | None = None  # ISO 8601

    @property
    def complete(self) -> bool:
        """Whether every board is here, so that the corn majorities can be known."""
        return len(self.sheets) >= max(2, self.expected_players or 0) and not self.waiting_logs

    def with_sheet(self, sheet: Sheet) -> Game:
        """The game with this sheet in its seat."""
        others = (other for other in self.sheets if other.seat != sheet.seat)
        return replace(self, sheets=tuple(sorted((*others, sheet), key=lambda each: each.seat)))

"""Points. Whatever is written counts, legal or not."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .board import FIELD_ZONES, Board
from .game import Game
from .sheet import Sheet


class Score(NamedTuple):
    almonds: int
    peanut: int
    corn: int
    majority: int
    total: int


class Majority(NamedTuple):
    number: int
    cells: dict[int, int]  # by seat
    seats: tuple[int, ...]  # who gets the points


def corn_counts(board: Board, sheet: Sheet) -> Counter[int]:
    return Counter(sheet.numbers(board.zone("corn").cells).values())


def majorities(game: Game) -> list[Majority]:
    """Returns who leads each corn number among the sheets at hand. It scores only once the game is complete."""
    counts = {sheet.seat: corn_counts(game.board, sheet) for sheet in game.sheets}
    found = []
    for number in sorted(set().union(*counts.values())):
        cells = {seat: count[number] for seat, count in counts.items()}
        leaders = tuple(seat for seat in cells if cells[seat] == max(cells.values()))
        found.append(
            Majority(number, cells, leaders if len(leaders) == 1 or game.options.majority_tie == "all" else ())
        )
    return found


def zone_points(board: Board, sheet: Sheet, zone: str) -> int:
    """Returns a zone's almonds and cell points, without majorities."""
    written = sheet.numbers(board.zone(zone).cells)
    return sum(map(board.almonds, written)) + (len(written) if zone in FIELD_ZONES else 0)


def scores(game: Game) -> dict[int, Score]:
    """Scores every sheet, by seat."""
    awarded, each = majorities(game) if game.complete else [], game.options.points_a_majority
    return {sheet.seat: _score(game.board, sheet, each * _won(sheet, awarded)) for sheet in game.sheets}


def score_alone(board: Board, sheet: Sheet) -> Score:
    """Scores one sheet without majorities, which need the other sheets."""
    return _score(board, sheet, 0)


def _won(sheet: Sheet, awarded: Sequence[Majority]) -> int:
    return sum(sheet.seat in each.seats for each in awarded)


def _score(board: Board, sheet: Sheet, majority: int) -> Score:
    written = sheet.numbers(board.cells)
    cells = Counter(cell.zone for cell in written)
    parts = (sum(map(board.almonds, written)), cells["peanut"], cells["corn"], majority)
    return Score(*parts, total=sum(parts))


def winners(by_seat: dict[int, Score]) -> tuple[int, ...]:
    """Returns the seats with the highest total. A tie shares the win."""
    best = max(score.total for score in by_seat.values())
    return tuple(seat for seat, score in by_seat.items() if score.total == best)

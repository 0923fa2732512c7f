"""Running totals over games, and means and differences with their 95% confidence intervals."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import pi, sqrt, tan
from typing import TypedDict

from ...engine.rules.board import ZONES
from ...engine.rules.game import Game
from ...engine.rules.score import scores, winners, zone_points

_Z = 1.959964

_WHOLE_WIN = 12  # so that a win shared by 2, 3 or 4 is a whole number, and sums come out the same in any order


class PerGame(TypedDict):
    """Of something measured once a game. The sheets of one game share their dice, so they are not independent."""

    games: int
    mean: float
    deviation: float


@dataclass
class Moments:
    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.absorb(Moments(1, value, value**2))

    def absorb(self, other: Moments) -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares

    def estimate(self, sign: int = 1) -> PerGame:
        mean = self.total / self.count
        variance = max(0.0, self.squares - mean * self.total) / max(1, self.count - 1)
        return PerGame(games=self.count, mean=round(sign * mean, 4), deviation=round(sqrt(variance), 4))


def interval(one: PerGame, less: PerGame | None = None) -> list[float] | None:
    """Returns a 95% interval: Student's for a mean, and Welch's for a difference. A single game has none."""
    sides = [one, less] if less else [one]
    if min(side["games"] for side in sides) < 2:
        return None
    errors = [(side["deviation"] ** 2 / side["games"], side["games"] - 1) for side in sides]
    variance = sum(error for error, _ in errors)
    freedom = variance**2 / sum(error**2 / free for error, free in errors) if variance else 1
    centre, margin = one["mean"] - (less["mean"] if less else 0), _t(freedom) * sqrt(variance)
    return [round(centre - margin, 2), round(centre + margin, 2)]


def share_interval(share: float, games: int) -> list[float]:
    """Returns a share's 95% interval: Wilson's, which stays honest for a handful of playtests."""
    weight = _Z**2 / games
    centre = (share + weight / 2) / (1 + weight)
    margin = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return [round(max(0.0, centre - margin), 4), round(centre + margin, 4)]


def _t(freedom: float) -> float:
    """Returns Student's 97.5th percentile, from its series in 1/freedom.

    That fails below 2, where 1's value is safe.
    """
    if freedom < 1.999:
        return tan(0.475 * pi)
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return _Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


@dataclass
class Tally:
    games: Counter[int] = field(default_factory=Counter)  # by player count
    totals: Counter[int] = field(default_factory=Counter)  # sheets with each score
    points: Counter[str] = field(default_factory=Counter)  # by zone; majorities count as corn
    taken: Counter[str] = field(default_factory=Counter)  # sheets with each cell written in
    per_game: dict[str, Moments] = field(default_factory=lambda: defaultdict(Moments))
    _wins: Counter[tuple[int, int]] = field(default_factory=Counter)

    def add(self, game: Game) -> None:
        by_seat = scores(game)
        players, won = len(game.sheets), winners(by_seat)
        self.games[players] += 1
        points: Counter[str] = Counter()
        taken = [cell for sheet in game.sheets for cell in sheet.numbers(game.board.cells)]
        for place, sheet in enumerate(game.sheets, 1):  # people may have used any of the printed seats
            self.totals[by_seat[sheet.seat].total] += 1
            points.update({zone: zone_points(game.board, sheet, zone) for zone in ZONES})
            points["corn"] += by_seat[sheet.seat].majority
            self._wins[players, place] += _WHOLE_WIN // len(won) * (sheet.seat in won)
        self.points.update(points)
        self.taken.update(cell.field for cell in taken)
        best, second = sorted((score.total for score in by_seat.values()), reverse=True)[:2]
        measured = {"score": points.total() / players, **{zone: points[zone] / players for zone in ZONES}}
        measured["winning_margin"] = best - second
        measured["cells_filled"] = len(taken) / players
        measured["icons_earned"] = sum(bool(game.board.icon(cell)) for cell in taken) / players
        for figure, value in measured.items():
            self.per_game[figure].add(value)

    def absorb(self, other: Tally) -> None:
        for counter in ("games", "totals", "points", "taken", "_wins"):
            getattr(self, counter).update(getattr(other, counter))
        for figure, moments in other.per_game.items():
            self.per_game[figure].absorb(moments)

    def wins(self, players: int, seat: int) -> float:
        return self._wins[players, seat] / _WHOLE_WIN

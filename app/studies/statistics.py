"""Running totals over games, confidence intervals, and the one test that a mean is beyond chance."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import fsum, pi, sqrt, tan
from statistics import fmean
from typing import TypedDict

from ...engine.rules.board import ZONES
from ...engine.rules.game import Game
from ...engine.rules.score import scores, winners, zone_points

FEWEST_GAMES = 5  # to say anything; a spread from fewer is itself a guess

_Z = 1.959964  # 95%
_Z_OF_A_FINDING = 3.090232  # 99.8%: of the ten figures that a comparison has, one then stands out in 2% of studies

WHOLE_WIN = 12  # so that a win shared by 2, 3 or 4 is a whole number, and sums come out the same in any order


class PerGame(TypedDict):
    """Of something measured once a game. The sheets of one game share their dice, so they are not independent."""

    games: int
    mean: float
    deviation: float


def estimate(values: Counter[float]) -> PerGame:
    games, mean = values.total(), fmean(values.keys(), values.values())
    variance = fsum(n * (value - mean) ** 2 for value, n in values.items()) / max(1, games - 1)
    return PerGame(games=games, mean=round(mean, 4), deviation=round(sqrt(variance), 4))


def sign_beyond_chance(one: PerGame, less: PerGame | None = None) -> int:
    """Returns 1 or -1 for a mean, or a difference, that is clearly above or below zero, and otherwise 0."""
    if min(one["games"], (less or one)["games"]) < FEWEST_GAMES:
        return 0
    low, high = interval(one, less, _Z_OF_A_FINDING) or (0, 0)
    return (low > 0) - (high < 0)


def interval(one: PerGame, less: PerGame | None = None, z: float = _Z) -> list[float] | None:
    """Returns an interval: Student's for a mean, and Welch's for a difference. A single game has none."""
    sides = [one, less] if less else [one]
    if min(side["games"] for side in sides) < 2:
        return None
    errors = [(side["deviation"] ** 2 / side["games"], side["games"] - 1) for side in sides]
    variance = sum(error for error, _ in errors)
    freedom = variance**2 / sum(error**2 / free for error, free in errors) if variance else 1
    centre, margin = one["mean"] - (less["mean"] if less else 0), _t(z, freedom) * sqrt(variance)
    return [round(centre - margin, 2), round(centre + margin, 2)]


def share_interval(share: float, games: int) -> list[float]:
    """Returns a share's 95% interval: Wilson's, which stays honest for a handful of playtests."""
    weight = _Z**2 / games
    centre = (share + weight / 2) / (1 + weight)
    margin = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return [round(max(0.0, centre - margin), 4), round(centre + margin, 4)]


def _t(z: float, freedom: float) -> float:
    """Returns the Student's t that matches a normal z, from its series in 1/freedom."""
    if freedom < 1.999:  # where the series fails, and which only 95% intervals reach; 1's value is safe
        return tan(0.475 * pi)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


@dataclass
class Tally:
    games: Counter[int] = field(default_factory=Counter)  # by player count
    totals: Counter[int] = field(default_factory=Counter)  # sheets with each score
    points: Counter[str] = field(default_factory=Counter)  # by zone; majorities count as corn
    taken: Counter[str] = field(default_factory=Counter)  # sheets with each cell written in
    wins: Counter[tuple[int, int]] = field(default_factory=Counter)  # by player count and seat
    measured: Counter[tuple[int, str, float]] = field(default_factory=Counter)  # by player count, figure and value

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
            self.wins[players, place] += WHOLE_WIN // len(won) * (sheet.seat in won)
        self.points.update(points)
        self.taken.update(cell.field for cell in taken)
        best, second = sorted((score.total for score in by_seat.values()), reverse=True)[:2]
        measured = {"score": points.total() / players, **{zone: points[zone] / players for zone in ZONES}}
        measured["winning_margin"] = best - second
        measured["cells_filled"] = len(taken) / players
        measured["icons_earned"] = sum(bool(game.board.icon(cell)) for cell in taken) / players
        self.measured.update((players, figure, value) for figure, value in measured.items())

    def absorb(self, other: Tally) -> None:
        for name, counts in vars(other).items():
            getattr(self, name).update(counts)

    def per_game(self, players: int | None = None) -> dict[str, PerGame]:
        """Returns each figure's mean, over the games of so many players or over all."""
        values: dict[str, Counter[float]] = defaultdict(Counter)
        for (size, figure, value), games in self.measured.items():
            if players in (None, size):
                values[figure][value] += games
        return {figure: estimate(each) for figure, each in values.items()}

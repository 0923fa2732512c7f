"""The figures that a designer reads, and two versions compared. Their names are the JSON's and the CSV's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from statistics import fmean, pstdev
from typing import NamedTuple, NotRequired, TypedDict

from ...engine.formats.schema import ErrorResult
from ...engine.rules.board import ZONES, Board
from .statistics import WHOLE_WIN, PerGame, Tally, interval, share_interval, sign_beyond_chance

_NEARLY_ALWAYS, _ALMOST_NEVER = 0.95, 0.05
_FEWEST_TO_CALL_LEVEL = 30  # games on each side

STUDY_FORMAT = 1


class Spread(TypedDict):
    mean: float
    deviation: float
    lowest: int
    p10: int
    median: int
    p90: int
    highest: int
    histogram: dict[str, int]


class SeatWins(TypedDict):
    players: int
    seat: int
    games: int
    share: float
    interval: list[float]


class Group(TypedDict):
    """People, or one kind of bot."""

    who: str
    games: int
    sheets: int
    scores: Spread
    zone_shares: dict[str, float]
    seat_wins: list[SeatWins]
    cells_taken: dict[str, float]
    nearly_always: list[str]
    almost_never: list[str]
    per_game: dict[str, PerGame]
    by_players: dict[str, dict[str, PerGame]]  # `per_game` for each size of table


class ZoneFirst(TypedDict):
    zone: str
    games: int
    lead: float  # over the mean of the balanced players at the same table
    interval: list[float]
    beats_balanced: bool


class Skill(TypedDict):
    skill: str
    games: int
    points: float  # what a bot loses, against the others at its table, by doing this at random
    interval: list[float]


class BrokenRule(TypedDict):
    code: str
    games: list[int]  # in which it was broken, and in all
    sheets: int
    share: float
    allowed_by: dict[str, int]


class BoardFigures(TypedDict):
    version: str  # a letter, for one board under one set of rules
    name: dict[str, str]
    rounds: int
    rules: dict[str, str]
    groups: list[Group]
    zone_first: NotRequired[list[ZoneFirst]]
    draft: NotRequired[list[Skill]]
    broken_rules: NotRequired[list[BrokenRule]]


def board_figures(board: Board, groups: list[Group]) -> BoardFigures:
    rules = board.options.as_table()
    return BoardFigures(version="A", name=board.name._asdict(), rounds=board.rounds, rules=rules, groups=groups)


def group_figures(who: str, tally: Tally, board: Board) -> Group:
    sheets = tally.totals.total()
    taken = {cell.field: round(tally.taken[cell.field] / sheets, 4) for cell in board.cells}
    return Group(
        who=who,
        games=tally.games.total(),
        sheets=sheets,
        scores=_spread(tally.totals),
        zone_shares={zone: round(tally.points[zone] / max(1, tally.points.total()), 4) for zone in ZONES},
        seat_wins=list(_seat_wins(tally)),
        cells_taken=taken,
        nearly_always=[cell for cell, share in taken.items() if share >= _NEARLY_ALWAYS],
        almost_never=[cell for cell, share in taken.items() if share <= _ALMOST_NEVER],
        per_game=tally.per_game(),
        by_players={str(players): tally.per_game(players) for players in sorted(tally.games)},
    )


def zone_first_figures(zone: str, lead: PerGame) -> ZoneFirst:
    mean, between, beats = round(lead["mean"], 2), interval(lead) or [0.0, 0.0], sign_beyond_chance(lead) > 0
    return ZoneFirst(zone=zone, games=lead["games"], lead=mean, interval=between, beats_balanced=beats)


def skill_figures(skill: str, worth: PerGame | None) -> Skill:
    """Sums up what a skill is worth. With no trial, the rules give the skill no effect at all."""
    worth = worth or PerGame(games=0, mean=0.0, deviation=0.0)
    between = interval(worth) or [0.0, 0.0]
    return Skill(skill=skill, games=worth["games"], points=round(worth["mean"], 2), interval=between)


def _spread(totals: Counter[int]) -> Spread:
    ordered = sorted(totals.elements())
    return Spread(
        mean=round(fmean(ordered), 2),
        deviation=round(pstdev(ordered), 2),
        lowest=ordered[0],
        p10=ordered[len(ordered) // 10],
        median=ordered[len(ordered) // 2],
        p90=ordered[len(ordered) * 9 // 10],
        highest=ordered[-1],
        histogram={str(total): totals[total] for total in sorted(totals)},
    )


def _seat_wins(tally: Tally) -> Iterator[SeatWins]:
    for players, games in sorted(tally.games.items()):
        for seat in range(1, players + 1):
            between = share_interval(share := tally.wins[players, seat] / WHOLE_WIN / games, games)
            yield SeatWins(players=players, seat=seat, games=games, share=round(share, 4), interval=between)


class Finding(StrEnum):
    HIGHER = "higher"
    LOWER = "lower"
    LEVEL = "no-clear-difference"
    TOO_FEW = "too-few-games"


class Difference(TypedDict):
    who: str
    players: int
    figure: str
    games: list[int]
    means: list[float]
    difference: float  # the second less the first
    interval: list[float] | None
    finding: Finding


class Comparison(TypedDict):
    versions: list[str]
    differences: list[Difference]


def version_letter(index: int) -> str:
    return (version_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def difference(who: str, players: int, figure: str, first: PerGame, second: PerGame) -> Difference:
    unclear = Finding.LEVEL if min(first["games"], second["games"]) >= _FEWEST_TO_CALL_LEVEL else Finding.TOO_FEW
    return Difference(
        who=who,
        players=players,
        figure=figure,
        games=[first["games"], second["games"]],
        means=[round(first["mean"], 2), round(second["mean"], 2)],
        difference=round(second["mean"] - first["mean"], 2),
        interval=interval(second, first),
        finding={1: Finding.HIGHER, -1: Finding.LOWER, 0: unclear}[sign_beyond_chance(second, first)],
    )


def _differences(first: BoardFigures, second: BoardFigures) -> Iterator[Difference]:
    """Compares like with like: the same kind of player, at the size of table that both versions have most games of."""
    later = {group["who"]: group["by_players"] for group in second["groups"]}
    for group in first["groups"]:
        old, new = group["by_players"], later.get(group["who"], {})
        games = {size: min(old[size]["score"]["games"], new[size]["score"]["games"]) for size in old if size in new}
        if size := max(games, key=games.__getitem__, default=None):
            for figure in (figure for figure in old[size] if figure in new[size]):
                yield difference(group["who"], int(size), figure, old[size][figure], new[size][figure])


class Why(StrEnum):
    DOUBTS = "doubts"  # it counts only for broken rules, and so do the next three
    INCOMPLETE = "incomplete"
    FAULTS = "faults"
    UNFINISHED = "unfinished"
    AMBIGUOUS = "ambiguous"  # these photos count for nothing
    UNKNOWN_RULES = "unknown-rules"  # nor does this game
    STRAY_TRACKER = "stray-tracker"


class Listed(TypedDict):
    game: str
    reason: Why
    photos: NotRequired[list[str]]


class Played(TypedDict):
    """One real game, and the files that it was made from."""

    game: str
    table: int | None
    time: str | None
    version: str
    totals: dict[str, int]  # by seat
    counted: bool  # its status is final
    rulings: dict[str, str]  # by seat
    photos: list[str]


class Study(NamedTuple):
    boards: Sequence[tuple[Board, BoardFigures]]
    comparisons: Sequence[Comparison]
    games: Sequence[Played] = ()
    listed: Sequence[Listed] = ()
    errors: Sequence[ErrorResult] = ()

    def as_document(self) -> dict[str, object]:
        return {"format": STUDY_FORMAT, **self._asdict(), "boards": [figures for _, figures in self.boards]}


def study_of(boards: Sequence[Board], versions: Sequence[BoardFigures]) -> Study:
    """Letters the versions, and compares each later one against the first that has figures."""
    for index, figures in enumerate(versions):
        figures["version"] = version_letter(index)
    played = [version for version in versions if version["groups"]]
    comparisons = [
        Comparison(versions=[played[0]["version"], later["version"]], differences=list(_differences(played[0], later)))
        for later in played[1:]
    ]
    return Study(list(zip(boards, versions, strict=True)), comparisons)

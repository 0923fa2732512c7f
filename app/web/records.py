"""Each saved game in a few figures, and players' records over the final ones."""

import json
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from ...engine.labels import clean_name
from ...engine.rules.board import ROUNDS, ZONES
from .tables import LONGEST_PAUSE_S


class Line(NamedTuple):
    seat: int
    name: str | None
    total: int
    has_won: bool


class Summary(NamedTuple):
    id: str
    when: datetime  # on the clock of the place where it was played
    title: str | None = None
    table: int | None = None
    lines: tuple[Line, ...] = ()
    is_final: bool = False


def summary_of(game_id: str, result: bytes, saved: datetime) -> Summary | None:
    """None unless this is a result as Farmster writes it."""
    try:
        return _summary(game_id, json.loads(result), saved)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        return None


def time_of(played_at: str | None, otherwise: datetime) -> datetime:
    try:
        return datetime.fromisoformat(played_at or "").replace(tzinfo=None)
    except ValueError:
        return otherwise


def evenings(newest_first: Sequence[Summary]) -> Iterator[list[Summary]]:
    """A long pause ends an evening, and midnight does not."""
    games: list[Summary] = []
    for game in newest_first:
        if games and (games[-1].when - game.when).total_seconds() > LONGEST_PAUSE_S:
            yield games
            games = []
        games.append(game)
    if games:
        yield games


def _summary(game_id: str, result: Any, saved: datetime) -> Summary:
    lines = tuple(
        Line(int(each["seat"]), _text(each["name"]), int(each["score"]["total"]), each["seat"] in result["winners"])
        for each in result["players"]
        if each.get("origin", {}).get("listed")
        or any(number is not None for zone in ZONES for row in each[zone] for number in row)
    )
    is_final = (
        result["complete"]
        and not result["provisional"]
        and result["rounds_played"] == result.get("board", {}).get("rounds", ROUNDS)
        and not _may_lack_a_player(result, lines)
    )
    when, table = time_of(result.get("played_at"), saved), int(result.get("table") or 0) or None
    return Summary(game_id, when, _text(result.get("title")), table, lines, is_final)


def _may_lack_a_player(result: Any, lines: Sequence[Line]) -> bool:
    """Release 1.0 called a game final in spite of a skipped seat."""
    return not result.get("expected_players") and any(line.seat > len(lines) for line in lines)


def _text(stored: str | None) -> str | None:
    return clean_name(stored or "") or None


@dataclass
class Record:
    name: str | None  # as it was last spelt
    namesake: int  # 2 for the second Sam of a game, by seat
    seat: int
    games: list[Summary] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)
    wins: int = 0

    @property
    def merit(self) -> tuple[int, int]:
        return self.wins, sum(self.totals)

    @property
    def tables(self) -> list[int]:
        return sorted({game.table for game in self.games if game.table})


def records(newest_first: Iterable[Summary]) -> Sequence[Record]:
    """Best first. Nothing says that two unnamed players are one person, so each has a record of one game."""
    return _records(tuple(game for game in newest_first if game.is_final))


@lru_cache(maxsize=2)
def _records(newest_first: tuple[Summary, ...]) -> Sequence[Record]:
    found: dict[object, Record] = {}
    for game in newest_first:
        for line, who, namesake in _players(game):
            key = (who, namesake) if who else (game.id, line.seat, None)
            record = found.get(key) or found.setdefault(key, Record(line.name, namesake, line.seat))
            record.games.append(game)
            record.totals.append(line.total)
            record.wins += line.has_won
    return sorted(found.values(), key=lambda record: record.merit, reverse=True)


def placed(best_first: Sequence[Record]) -> list[tuple[int, Record]]:
    """Equal records share a place."""
    return [(1 + sum(other.merit > record.merit for other in best_first), record) for record in best_first]


def recent_names(newest_first: Iterable[Summary], without: Iterable[str | None], most: int) -> list[str]:
    def unseen() -> Iterator[str]:
        seen = set(map(_folded, without))
        for line in (line for game in newest_first for line in game.lines):
            if line.name and _folded(line.name) not in seen:
                seen.add(_folded(line.name))
                yield line.name

    return list(islice(unseen(), most))


def _players(game: Summary) -> Iterator[tuple[Line, str, int]]:
    met: Counter[str] = Counter()
    for line in game.lines:
        who = _folded(line.name)
        met[who] += 1
        yield line, who, met[who] if who else 1


def _folded(name: str | None) -> str:
    return unicodedata.normalize("NFKC", name or "").casefold()

"""Each saved game in a few figures, and players' records over the final ones."""

import json
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from ...engine.board_file import board_from_table
from ...engine.formats.game_file import stored_players, stored_status
from ...engine.labels import clean_name
from ...engine.messages import InputError, Message
from ...engine.rules.board import Bilingual
from ...engine.rules.game import Status
from ...engine.thresholds import LONGEST_PAUSE
from ...templates.built_in import built_in_board


class Line(NamedTuple):
    seat: int
    name: str | None
    total: int
    has_won: bool
    ruling: str | None = None


class Summary(NamedTuple):
    id: str
    when: datetime  # on the clock of the place where it was played
    saved: datetime  # in UTC
    title: str | None = None
    table: int | None = None
    lines: tuple[Line, ...] = ()
    status: Status = Status.INCOMPLETE
    board: tuple[Bilingual, str] | None = None  # its name, and what tells it from others of that name
    trouble: Message | None = None  # why it cannot be opened


def summary_of(game_id: str, result: bytes, saved: datetime) -> Summary | None:
    """Summarises a stored result, or returns None if Farmster did not write it."""
    try:
        return _summary(game_id, json.loads(result), saved)
    except (InputError, ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        return None


def time_of(played_at: str | None, otherwise: datetime) -> datetime:
    try:
        return datetime.fromisoformat(played_at or "").replace(tzinfo=None)
    except ValueError:
        return otherwise.astimezone().replace(tzinfo=None)


def evenings(newest_first: Sequence[Summary]) -> Iterator[list[Summary]]:
    """Groups games into evenings. A long pause ends an evening, and midnight does not."""
    games: list[Summary] = []
    for game in newest_first:
        if games and games[-1].when - game.when > LONGEST_PAUSE:
            yield games
            games = []
        games.append(game)
    if games:
        yield games


def _summary(game_id: str, result: Any, saved: datetime) -> Summary:
    def line(player: Any) -> Line:
        seat, total = int(player["seat"]), int(player["score"]["total"])
        return Line(seat, _text(player["name"]), total, seat in result["winners"], player.get("ruling"))

    lines, board = tuple(map(line, stored_players(result))), _board(json.dumps(result.get("board")))
    when, table = time_of(result.get("played_at"), saved), int(result.get("table") or 0) or None
    return Summary(game_id, when, saved, _text(result.get("title")), table, lines, stored_status(result), board)


@lru_cache(maxsize=16)
def _board(stored: str) -> tuple[Bilingual, str]:
    board = board_from_table(table) if (table := json.loads(stored)) else built_in_board()
    return board.name, repr(board.cells_key)


def _text(stored: str | None) -> str | None:
    return clean_name(stored or "") or None


@dataclass
class Record:
    name: str | None  # as it was last spelt
    namesake: int  # 2 for the second Sam of a game, by seat
    seat: int
    table: int | None  # only for someone whose namesake played at another table meanwhile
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
    """Returns each player's record, best first. Each unnamed player has a record of one game."""
    return _records(tuple(game for game in newest_first if game.status is Status.FINAL))


@lru_cache(maxsize=8)
def _records(newest_first: tuple[Summary, ...]) -> Sequence[Record]:
    found: dict[object, Record] = {}
    for evening in evenings(newest_first):
        doubled = _at_two_tables(evening)
        for game in evening:
            for line, who, namesake in _players(game):
                table = game.table if who in doubled else None
                key = (who, namesake, table) if who else (game.id, line.seat)
                record = found.setdefault(key, Record(line.name, namesake, line.seat, table))
                record.games.append(game)
                record.totals.append(line.total)
                record.wins += line.has_won
    return sorted(found.values(), key=lambda record: record.merit, reverse=True)


def _at_two_tables(newest_first: Sequence[Summary]) -> set[str]:
    """Returns the names that must be two people, since they played two tables' first games, or their second."""
    played: Counter[int | None] = Counter()
    seen: Counter[tuple[str, int]] = Counter()
    for game in reversed(newest_first):
        played[game.table] += 1
        seen.update({(_folded(line.name), played[game.table]) for line in game.lines})
    return {who for (who, _), tables in seen.items() if tables > 1}


def records_by_board(newest_first: Iterable[Summary]) -> list[tuple[Bilingual, list[Record]]]:
    """Returns the named players' records for each board, since totals on two boards cannot be compared."""
    by_board: defaultdict[tuple[Bilingual, str], list[Summary]] = defaultdict(list)
    for game in newest_first:
        if game.board:
            by_board[game.board].append(game)
    named = ((name, [each for each in records(games) if each.name]) for (name, _), games in by_board.items())
    return [(name, found) for name, found in named if found]


def placed(best_first: Sequence[Record]) -> list[tuple[int, Record]]:
    """Gives each record its place. Equal records share a place."""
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

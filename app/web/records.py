"""Each saved game in a few figures, and players' records over the final ones."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from itertools import islice, permutations
from typing import Any, NamedTuple

from ...engine.board_file import board_from_table
from ...engine.formats.game_file import stored_players, stored_status
from ...engine.labels import clean_name
from ...engine.messages import InputError, Message
from ...engine.rules.board import Board
from ...engine.rules.game import Status
from ...engine.thresholds import LONGEST_PAUSE
from ...templates.built_in import built_in_board
from .aliases import Alias, Person, folded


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
    board: Board | None = None  # with the rule options that were played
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

    lines = tuple(map(line, stored_players(result)))
    board = _board(json.dumps([result.get("board"), result.get("rules", {})]))
    when, table = time_of(result.get("played_at"), saved), int(result.get("table") or 0) or None
    return Summary(game_id, when, saved, _text(result.get("title")), table, lines, stored_status(result), board)


@lru_cache(maxsize=16)
def _board(stored: str) -> Board:
    table, rules = json.loads(stored)
    return (board_from_table(table) if table else built_in_board()).with_rules(rules)


def _text(stored: str | None) -> str | None:
    return clean_name(stored or "") or None


@dataclass
class Record:
    person: Person  # as the name was last spelt
    seat: int
    games: list[Summary] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)
    wins: int = 0

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def merit(self) -> tuple[int, int]:
        return self.wins, sum(self.totals)

    @property
    def tables(self) -> list[int]:
        return sorted({game.table for game in self.games if game.table})


def records(newest_first: Iterable[Summary], aliases: Iterable[Alias] = ()) -> Sequence[Record]:
    """Returns each player's record, best first. Each unnamed player has a record of one game."""
    return _records(tuple(game for game in newest_first if game.status is Status.FINAL), tuple(aliases))


@lru_cache(maxsize=8)
def _records(newest_first: tuple[Summary, ...], aliases: tuple[Alias, ...]) -> Sequence[Record]:
    found: dict[object, Record] = {}
    counts_as = _resolved(aliases)
    for evening in evenings(newest_first):
        doubled = _at_two_tables(evening)
        for game in evening:
            own = [replace(each, table=game.table or 0) if each.who in doubled else each for each in _people(game)]
            joined = [counts_as.get(each, each) for each in own]
            for line, person, same in zip(game.lines, own, joined, strict=True):
                person = same if joined.count(same) == 1 else person  # two who meet in a game are two people
                record = found.setdefault(person if line.name else (game.id, line.seat), Record(person, line.seat))
                record.games.append(game)
                record.totals.append(line.total)
                record.wins += line.has_won
    return sorted(found.values(), key=lambda record: record.merit, reverse=True)


def _resolved(aliases: Iterable[Alias]) -> dict[Person, Person]:
    """Returns whom each alias counts as, through any chain of them."""
    found: dict[Person, Person] = {}
    for alias, person in aliases:
        old, new = found.get(alias, alias), found.get(person, person)
        found = {each: new if same == old else same for each, same in found.items()} | {old: new}
    return found


def have_met(games: Iterable[Summary], aliases: Iterable[Alias], *two: Person) -> bool:
    """Says whether two people, under any of their names, had two seats in one game."""
    counts_as = _resolved(aliases)
    one, other = (counts_as.get(each, each) for each in two)
    for game in games:
        rows = ((each, replace(each, table=game.table or 0)) for each in _people(game))
        seats = ({counts_as.get(each, each) for each in row} for row in rows)
        if one != other and any(one in first and other in second for first, second in permutations(seats, 2)):
            return True
    return False


def _at_two_tables(newest_first: Sequence[Summary]) -> set[str]:
    """Returns the names that must be two people, since they played two tables' first games, or their second."""
    played: Counter[int | None] = Counter()
    seen: Counter[tuple[str, int]] = Counter()
    for game in reversed(newest_first):
        played[game.table] += 1
        seen.update({(folded(line.name), played[game.table]) for line in game.lines})
    return {who for (who, _), tables in seen.items() if tables > 1}


def records_by_board(
    newest_first: Iterable[Summary], aliases: Collection[Alias] = ()
) -> list[tuple[Board, list[Record]]]:
    """Returns the named players' records for each version of a board, since their totals cannot be compared."""
    by_board: defaultdict[Board, list[Summary]] = defaultdict(list)
    for game in newest_first:
        if game.board:
            by_board[game.board].append(game)
    named = ((board, [r for r in records(games, aliases) if r.name]) for board, games in by_board.items())
    return [(board, found) for board, found in named if found]


class Version(NamedTuple):
    board: Board
    since: datetime
    number: int | None  # among the layouts and rules of its name, as they were first played; None if it is alone
    earlier: Board | None  # the version before it
    rounds_differ: bool  # among the boards of its name


def versions(newest_first: Sequence[Summary]) -> dict[Board, Version]:
    """Returns what tells each board that was played from the others of its name."""
    since, found = {game.board: game.when for game in newest_first if game.board}, {}
    for board, when in since.items():
        namesakes = sorted((each for each in reversed(since) if each.name == board.name), key=since.__getitem__)
        layouts = list(dict.fromkeys(each.with_rounds(board.rounds) for each in namesakes))
        index, rounds_differ = layouts.index(board), any(each.rounds != board.rounds for each in namesakes)
        number, earlier = index + 1 if len(layouts) > 1 else None, layouts[index - 1] if index else None
        found[board] = Version(board, when, number, earlier, rounds_differ)
    return found


def placed(best_first: Sequence[Record]) -> list[tuple[int, Record]]:
    """Gives each record its place. Equal records share a place."""
    return [(1 + sum(other.merit > record.merit for other in best_first), record) for record in best_first]


def recent_names(newest_first: Iterable[Summary], without: Iterable[str | None], most: int) -> list[str]:
    def unseen() -> Iterator[str]:
        seen = set(map(folded, without))
        for line in (line for game in newest_first for line in game.lines):
            if line.name and folded(line.name) not in seen:
                seen.add(folded(line.name))
                yield line.name

    return list(islice(unseen(), most))


def _people(game: Summary) -> Iterator[Person]:
    names = [folded(line.name) for line in game.lines]
    for index, line in enumerate(game.lines):
        yield Person(line.name or "", names[: index + 1].count(names[index]))

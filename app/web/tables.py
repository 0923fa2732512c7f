"""Each table's games in their order, and putting a photographed or typed sheet into the one that it is from.

The order is kept in a file of its own, so that neither a clock nor an imported game can change which is current.
"""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from ...engine import thresholds
from ...engine.formats.schema import MAX_GAME_BYTES
from ...engine.ledger.facts import BoardRead, Fact, Held, SheetRemoved, SheetTyped, Started, TrackerRead
from ...engine.ledger.ledger import Ledger
from ...engine.ledger.placing import TableGame, place
from ...engine.ledger.retakes import is_same_printout
from ...engine.ledger.state import tracker_of
from ...engine.messages import InputError, Message
from ...engine.rules.boxes import zone_of
from ...engine.rules.faults import DICE_FAULTS
from ...engine.rules.game import Status, Topic
from ...engine.verdict.referee import broken_rules
from ..storage import TABLES, Storage
from .records import Summary
from .store import GameStore

UNNUMBERED = 0
_GAMES_KEPT = 30  # of a table; an older one is changed only from its own page


def now() -> datetime:
    return datetime.now(UTC)


class Placed(NamedTuple):
    game_id: str | None  # None if it is not kept
    facts: Sequence[Fact]  # none for another photo of a closed game's sheet


class _Turn(NamedTuple):
    """A game's place in its table's order."""

    game: str
    last_sheet: str  # when it came, in UTC
    was_left: bool = False  # for a new game


class Tables:
    """A table's games follow one another, and only its last takes new sheets. Hold `store.turn` to change any."""

    def __init__(self, store: GameStore, storage: Storage) -> None:
        self._store, self._storage = store, storage

    def games(self, table: int) -> list[Summary]:
        """Returns the table's games that have a sheet, oldest first."""
        return [game for _, game in self._turns(table) if game.lines]

    def current(self, table: int) -> Summary | None:
        """Returns the game that the table's phones show. After New game, or a long pause, there is none."""
        for turn, game in reversed(self._turns(table)):
            if turn.was_left or not is_within(game, thresholds.LONGEST_PAUSE):
                break
            if game.lines or not any(_is_a_move(fact) for fact in self._store.load(game.id).in_force):
                return game
        return None

    def in_play(self) -> list[int]:
        return sorted(table for table in self._order() if (game := self.current(table)) and game.lines)

    def trouble(self, table: int) -> Message | None:
        """Says why the table's last game cannot be opened, if that is why it finds none."""
        last = (self._store.summary(turn.game) for turn in self._order().get(table, [])[-1:])
        return next((game.trouble for game in last if game and is_within(game, thresholds.LONGEST_PAUSE)), None)

    def neighbours(self, game_id: str | None, table: int) -> tuple[Summary | None, Summary | None]:
        """Returns the games before and after this one at its table. One that has not begun comes last."""
        games = [game for _, game in self._turns(table)]
        ids = [*(game.id for game in games), None]
        if game_id not in ids:
            return None, None
        earlier, later = games[: ids.index(game_id)], games[ids.index(game_id) + 1 :]
        return next((game for game in reversed(earlier) if game.lines), None), next(iter(later), None)

    def started(self, table: int) -> Started:
        """Returns the first fact of the table's next game, which keeps the rules that were set that evening."""
        before = [game for game in self.games(table)[-1:] if is_within(game, thresholds.LONGEST_PAUSE)]
        rules = self._store.load(before[0].id).state.lasting_rules if before else {}
        return Started(os.urandom(8).hex(), now().astimezone().isoformat(timespec="seconds"), table or None, rules)

    def open_game(self, table: int, lang: str) -> str:
        """Returns the game that the table is playing or preparing, and begins one if there is none."""
        game = self.current(table)
        return game.id if game and game.status is not Status.FINAL else self.next_game(table, lang)

    def next_game(self, table: int, lang: str) -> str:
        """Returns the table's last game if that has no sheet yet, or else begins one."""
        for _, game in self._turns(table)[-1:]:
            if not game.lines and is_within(game, thresholds.LONGEST_PAUSE):
                return game.id
        turns = self._order().get(table, [])
        game_id = self._store.create(self.started(table), lang)
        self._keep(table, [*turns, _Turn(game_id, now().isoformat())])
        return game_id

    def is_being_collected(self, game: Summary, table: int) -> bool:
        """Says whether it has fewer sheets than the game before, so that New game most likely means this one."""
        before, _ = self.neighbours(game.id, table)
        return game.status is not Status.FINAL and before is not None and len(game.lines) < len(before.lines)

    def leave(self, table: int, after: str | None) -> None:
        """Ends the current game for New game. `after` is the one that is meant, which the table may have left."""
        game = self.current(table)
        if game and game.lines and (game.id == after if after else not self.is_being_collected(game, table)):
            self._note(table, game.id, was_left=True)

    def place(self, fact: Fact, table: int, shown: str | None, lang: str) -> Placed:
        """Finds the game for a sheet, a tracker or a refusal. `shown` is one that the person had opened."""
        turns = {turn.game: turn for turn, _ in self._turns(table)}
        ledgers = {game_id: self._store.load(game_id) for game_id in turns}
        with suppress(InputError):
            if shown and (ledger := self._store.load(shown)).game.table in (None, table):
                ledgers[shown] = ledger
        if again := next((key for key, each in ledgers.items() if any(fact.id == f.id for f in each.facts)), None):
            return Placed(again, [fact])
        retakes = {game_id: _as_a_retake(fact, ledger) for game_id, ledger in ledgers.items()}
        is_new = all(facts is None for facts in retakes.values())
        if is_new and shown and shown in ledgers and _has_room_for(fact, ledgers[shown]):
            if shown not in turns and not ledgers[shown].game.sheets:  # prepared before a sheet named the table
                self._keep(table, [*turns.values(), _Turn(shown, now().isoformat())], shown)
            if shown not in turns or shown != [*turns][-1]:
                return Placed(shown, [fact])
        if is_new and not isinstance(fact, SheetTyped) and (not isinstance(fact, BoardRead) or fact.sheet.is_blank):
            return self._beside_the_sheets(fact, table, lang)
        ids = [game_id for game_id in ledgers if game_id not in turns and retakes[game_id] is not None]
        ids += (game_id for game_id in turns if ledgers[game_id].game.sheets or retakes[game_id] is not None)
        games = [_as_found(ledgers[each], turns.get(each), retakes[each] is not None) for each in ids]
        seat = fact.sheet.origin.printed if isinstance(fact, BoardRead) else None
        index, is_asked = place(games, seat)
        if index is not None and (facts := retakes[ids[index]]) is not None:
            return Placed(ids[index], facts)
        if isinstance(fact, BoardRead) and index is None:
            fact = replace(fact, may_be_earlier=is_asked)
        elif isinstance(fact, BoardRead) and index is not None and seat not in games[index].seats:
            is_doubled = any(each.topic is Topic.SAME_SEAT for each in ledgers[ids[index]].game.questions)
            fact = replace(fact, is_late=is_asked or is_doubled)
        game_id = self.next_game(table, lang) if index is None else ids[index]
        self._note(table, game_id, last_sheet=now().isoformat())
        return Placed(game_id, [fact])

    def _beside_the_sheets(self, fact: Fact, table: int, lang: str) -> Placed:
        """Places a tracker, a refusal or a blank board. Only a tracker begins a game after a final one."""
        if (game := self.current(table)) and game.status is Status.FINAL:
            if not isinstance(fact, TrackerRead):
                return Placed(None, [fact])
            if _is_its_tracker(fact, self._store.load(game.id)):
                return Placed(game.id, [fact])
        return Placed(self.open_game(table, lang), [fact])

    def _turns(self, table: int) -> list[tuple[_Turn, Summary]]:
        """Returns the table's games, oldest first. A damaged one must not stand in the way of the next."""
        found = ((turn, self._store.summary(turn.game)) for turn in self._order().get(table, []))
        return [(turn, game) for turn, game in found if game and not game.trouble]

    def _order(self) -> dict[int, list[_Turn]]:
        """Reads each table's games. Until that is first written, they are the recent ones, by their times."""
        with suppress(InputError, ValueError, TypeError, AttributeError):
            if self._storage.stamp(TABLES):
                stored = json.loads(self._storage.read(TABLES, MAX_GAME_BYTES))
                return {int(table): [_Turn(**turn) for turn in turns] for table, turns in stored.items()}
        order: dict[int, list[_Turn]] = {}
        for game in reversed(self._store.summaries()):
            if is_within(game, thresholds.LATEST_SHEET):
                order.setdefault(game.table or UNNUMBERED, []).append(_Turn(game.id, game.saved.isoformat()))
        return order

    def _note(self, table: int, game_id: str, **changes: str | bool) -> None:
        turns = self._order().get(table, [])
        self._keep(table, [turn._replace(**changes) if turn.game == game_id else turn for turn in turns])  # type: ignore[arg-type]

    def _keep(self, table: int, turns: Sequence[_Turn], moved: str | None = None) -> None:
        order = {key: [turn for turn in each if turn.game != moved] for key, each in self._order().items()}
        stored = {
            key: [turn._asdict() for turn in each[-_GAMES_KEPT:]] for key, each in {**order, table: turns}.items()
        }
        self._storage.write(TABLES, json.dumps(stored).encode())


def _is_a_move(fact: Fact) -> bool:
    return isinstance(fact, SheetRemoved) and fact.was_moved


def _as_found(ledger: Ledger, turn: _Turn | None, has_the_sheet: bool) -> TableGame:
    game = ledger.game
    return TableGame(
        seats={sheet.origin.printed or sheet.seat for sheet in game.sheets if not sheet.is_blank},
        since=now() - (datetime.fromisoformat(turn.last_sheet) if turn else now()),
        has_the_sheet=has_the_sheet,
        may_be_over=game.complete and ledger.verdict.rounds_played == game.board.rounds,
        is_closed=bool(ledger.closing),
        was_left=bool(turn and turn.was_left),
    )


def _as_a_retake(fact: Fact, ledger: Ledger) -> list[Fact] | None:
    """Returns the facts that add another photo of a paper that this game has, or None if it has no such paper.

    A closed game holds a differing photo back until a person lets it in.
    """
    if isinstance(fact, TrackerRead) and (tracker := ledger.state.tracker) and tracker.values:
        is_known = is_same_printout(tracker, tracker_of(fact.origin, fact.logs))
        return ([] if ledger.closing else [fact]) if is_known else None
    if not isinstance(fact, BoardRead) or fact.sheet.is_blank:
        return None
    if not (record := ledger.state.photographed_before(fact.sheet, fact.board)):
        return [fact] if ledger.state.find(fact.retake_of) else None
    if not ledger.closing or ledger.state.find(fact.retake_of) is record:
        return [fact]
    meant = replace(fact, retake_of=record.id)
    before, after = (
        [sheet.only(lambda box: bool(zone_of(box))).values for sheet in each.game.sheets]
        for each in (ledger, ledger.with_facts(meant))
    )
    return [] if before == after else [meant, Held(f"{fact.id}.held", fact.id)]


def _has_room_for(fact: Fact, ledger: Ledger) -> bool:
    taken = [sheet.origin.printed for sheet in ledger.game.sheets if not sheet.is_blank]
    is_missed = ledger.verdict.status is Status.INCOMPLETE
    return not ledger.closing and (
        not isinstance(fact, BoardRead) or (is_missed and fact.sheet.origin.printed not in taken)
    )


def _is_its_tracker(fact: TrackerRead, closed: Ledger) -> bool:
    """Says whether a tracker that comes after the boards holds their dice. Another game's would fit few of them."""
    if closed.state.tracker and closed.state.tracker.values:
        return False
    game = closed.with_facts(fact).game
    sheets = (replace(sheet, doubts=()) for sheet in game.sheets)
    misfits = sum(any(fault.code in DICE_FAULTS for fault in broken_rules(game, sheet)) for sheet in sheets)
    return not game.waiting_logs and 2 * misfits <= len(game.sheets)


def is_within(game: Summary, pause: timedelta) -> bool:
    """Says whether the game was last changed no longer ago than this."""
    return now() - game.saved <= pause

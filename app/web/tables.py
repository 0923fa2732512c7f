"""Which game a table is playing, and which game a sheet is from. Both follow from the saved games alone."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from ...engine import thresholds
from ...engine.ledger.facts import BoardRead, Fact, Held, Started, TrackerRead
from ...engine.ledger.ledger import Ledger
from ...engine.ledger.retakes import is_same_paper
from ...engine.ledger.state import tracker_of
from ...engine.messages import InputError, Message
from ...engine.rules.boxes import zone_of
from ...engine.rules.faults import DICE_FAULTS
from ...engine.rules.game import Choice, Status
from .records import LONGEST_PAUSE, Summary
from .store import GameStore

UNNUMBERED = 0
_RECENT = timedelta(days=1)  # an older game is changed only from its own page


def now() -> datetime:
    return datetime.now()


class Placed(NamedTuple):
    game_id: str | None  # None if it is not kept
    facts: Sequence[Fact]  # none for another photo of a closed game's sheet


class Tables:
    """A table's games follow one another, and only its last takes new sheets. Hold `store.turn` to change any."""

    def __init__(self, store: GameStore) -> None:
        self._store = store

    def games(self, table: int) -> list[Summary]:
        """Newest first."""
        return [game for game in self._recent() if (game.table or UNNUMBERED) == table]

    def current(self, table: int) -> Summary | None:
        """What its phones show. After a long pause there is none."""
        return next((game for game in self.games(table)[:1] if now() - game.saved <= LONGEST_PAUSE), None)

    def in_play(self) -> list[int]:
        tables = {game.table or UNNUMBERED for game in self._recent() if game.lines}
        return sorted(table for table in tables if self.current(table))

    def trouble(self) -> Message | None:
        """If the newest game cannot be opened, its table finds none, and must be told why."""
        return next((game.trouble for game in self._store.summaries(now() - LONGEST_PAUSE)[:1]), None)

    def neighbours(self, game_id: str) -> tuple[Summary | None, Summary | None]:
        """The games before and after it at its table, on that evening."""
        every = self._store.summaries(now() - _RECENT)
        every = every if any(game.id == game_id for game in every) else self._store.summaries()
        if (own := next((game for game in every if game.id == game_id), None)) is None:
            return None, None
        near = [each for each in every if each.table == own.table and abs(each.when - own.when) <= LONGEST_PAUSE]
        later, earlier = near[: near.index(own)], [each for each in near[near.index(own) + 1 :] if each.lines]
        return next(iter(earlier), None), next(reversed(later), None)

    def open_game(self, table: int, lang: str) -> str:
        """Begun if there is none."""
        game = self.current(table)
        return game.id if game and game.status is not Status.FINAL else self._begin(table, lang)

    def is_being_collected(self, game: Summary) -> bool:
        """It has fewer sheets than the game before, so New game most likely means this one."""
        before, _ = self.neighbours(game.id)
        return game.status is not Status.FINAL and before is not None and len(game.lines) < len(before.lines)

    def new_game(self, table: int, after: str | None, lang: str) -> str:
        """`after` is the game that is meant to end. If the table has moved on from it, there is nothing to do."""
        game = self.current(table)
        has_ended = game and game.lines and (game.id == after if after else not self.is_being_collected(game))
        return self._begin(table, lang) if has_ended else self.open_game(table, lang)

    def following(self, game_id: str, lang: str) -> str:
        _, after = self.neighbours(game_id)
        return after.id if after else self._begin(self._store.load(game_id).game.table or UNNUMBERED, lang)

    def place(self, fact: Fact, table: int, shown: str | None, lang: str) -> Placed:
        """Where a photographed printout goes. `shown` is a game that the person had opened, which is only a hint."""
        candidates = dict(self._ledgers(table, shown))
        for game_id, ledger in candidates.items():
            if any(each.id == fact.id for each in ledger.facts):  # it was sent twice
                return Placed(game_id, [fact])
        for game_id, ledger in candidates.items():
            if (facts := _as_a_retake(fact, ledger)) is not None:
                return Placed(game_id, facts)
        if shown in candidates and shown and _has_room_for(fact, candidates[shown]):
            return Placed(shown, [fact])
        game = self.current(table)
        if game and game.status is Status.FINAL:
            if isinstance(fact, TrackerRead) and _is_its_tracker(fact, candidates[game.id]):
                return Placed(game.id, [fact])
            if not (isinstance(fact, TrackerRead) or (isinstance(fact, BoardRead) and not fact.sheet.is_blank)):
                return Placed(None, [fact])  # nothing that begins a game
        elif game and isinstance(fact, BoardRead) and _may_be_over(game, candidates[game.id], fact):
            return Placed(game.id, [replace(fact, is_late=True)])
        return Placed(self.open_game(table, lang), [fact])

    def _recent(self) -> list[Summary]:
        """A damaged game must not stand in the way of the next."""
        return [game for game in self._store.summaries(now() - _RECENT) if not game.trouble]

    def _ledgers(self, table: int, shown: str | None) -> Iterator[tuple[str, Ledger]]:
        with suppress(InputError):
            if shown and (ledger := self._store.load(shown)).game.table in (None, table):
                yield shown, ledger
        yield from ((game.id, self._store.load(game.id)) for game in self.games(table))

    def _begin(self, table: int, lang: str) -> str:
        played_at = now().astimezone().isoformat(timespec="seconds")
        return self._store.create(Started(os.urandom(8).hex(), played_at, table or None), lang)


def _as_a_retake(fact: Fact, ledger: Ledger) -> list[Fact] | None:
    """None unless this game has that paper. A closed game takes it only if a person asks for that."""
    if isinstance(fact, TrackerRead) and (tracker := ledger.state.tracker) and tracker.values:
        is_known = is_same_paper(tracker, tracker_of(fact.origin, fact.logs))
        return ([] if ledger.closing else [fact]) if is_known else None
    if not isinstance(fact, BoardRead) or fact.sheet.is_blank:
        return None
    if not (paper := ledger.state.photographed_before(fact.sheet, fact.board)):
        return [fact] if ledger.state.find(fact.retake_of) else None
    if not ledger.closing or ledger.state.find(fact.retake_of) is paper:
        return [fact]
    meant = replace(fact, retake_of=paper.id)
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
    """It often comes after the boards. Another game's dice would fit few of them."""
    if closed.state.tracker and closed.state.tracker.values:
        return False
    verdict = closed.with_facts(fact).verdict
    misfits = sum(any(fault.code in DICE_FAULTS for fault in player.violations) for player in verdict.players)
    return not verdict.game.waiting_logs and 2 * misfits <= len(verdict.players)


def _may_be_over(game: Summary, ledger: Ledger, fact: BoardRead) -> bool:
    """So that a sheet for a free seat is asked about too."""
    if fact.sheet.is_blank or any(sheet.origin.printed == fact.sheet.origin.printed for sheet in ledger.game.sheets):
        return False
    is_whole = ledger.game.complete and ledger.verdict.rounds_played == ledger.game.board.rounds
    is_doubled = any(Choice.NEXT_GAME in question.choices for question in ledger.game.questions)
    return is_doubled or (is_whole and (now() - game.saved).total_seconds() > thresholds.LATE_S)

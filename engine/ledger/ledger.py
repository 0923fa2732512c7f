"""A game as the list of what happened. Everything else is worked out from it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import islice, takewhile

from ..messages import ErrorCode, InputError, message
from ..rules.board import Board
from ..rules.game import Game, Status
from ..rules.sheet import Look, Sheet
from ..verdict.plain import with_doubts
from ..verdict.referee import PlayerVerdict, Verdict, as_closed, referee
from .assembly import game_of, remarks
from .facts import (
    CLOSINGS_KEPT,
    BoardRead,
    Closed,
    Fact,
    Held,
    NameGiven,
    Opened,
    Started,
    TitleGiven,
    TrackerRead,
    Undone,
)
from .replay import apply
from .state import GameState

_LEAVE_CLOSED = (NameGiven, TitleGiven, Held, Started)


@dataclass(frozen=True)
class Ledger:
    default_board: Board  # until a photo or a person says otherwise
    facts: tuple[Fact, ...] = ()
    asks: bool = False  # someone is there to answer; if not, photocopies and skipped seats get a note

    def with_facts(self, *facts: Fact) -> Ledger:
        """Returns the ledger with these facts added. A fact whose id is already here is ignored."""
        by_id: dict[str, Fact] = {}
        for fact in (*self.facts, *facts):
            by_id.setdefault(fact.id, fact)
        if not (new := list(by_id.values())[len(self.facts) :]):
            return self
        ledger = replace(self, facts=(*self.facts, *new))
        if "state" in vars(self) and not any(isinstance(fact, Undone | Held) for fact in new):
            vars(ledger)["state"] = _after(self.state.copy(), new)
        return ledger

    def closed_if_final(self, step: str) -> Ledger:
        """Closes a final game.

        The closing belongs to the step that made the game final, so that one undo takes both back.
        """
        if self.closing or self.verdict.status is not Status.FINAL:
            return self
        players = self.verdict.players
        sheets = map(_as_settled, players)
        game = replace(self.game, sheets=tuple(sheets))
        closed = self.with_facts(Closed(f"{step}.closed", game, {each.sheet.seat: each.score for each in players}))
        stale = {fact.id for fact in [fact for fact in closed.facts if isinstance(fact, Closed)][:-CLOSINGS_KEPT]}
        pruned = replace(closed, facts=tuple(fact for fact in closed.facts if fact.id not in stale))
        vars(pruned)["state"] = closed.state
        return pruned

    @cached_property
    def in_force(self) -> tuple[Fact, ...]:
        """Returns the facts that no undo took back. Undoing what came before a closing reopens the game."""
        taken_back: set[str] = set()
        met: set[str] = set()
        kept = []
        for fact in reversed(self.facts):
            met |= {fact.id, fact.step}
            if fact.id in taken_back or fact.step in taken_back or (isinstance(fact, Closed) and taken_back - met):
                continue
            if isinstance(fact, Undone | Held):
                taken_back.add(fact.fact)
            if not isinstance(fact, Undone):
                kept.append(fact)
        return tuple(reversed(kept))

    @cached_property
    def closing(self) -> Closed | None:
        """Returns the game's closing, with the names that were given since. Any other fact reopens the game."""
        later = list(takewhile(lambda fact: isinstance(fact, _LEAVE_CLOSED), reversed(self.in_force)))
        last = next(islice(reversed(self.in_force), len(later), None), None)
        return replace(last, game=reduce(_relabelled, reversed(later), last.game)) if isinstance(last, Closed) else None

    @cached_property
    def game(self) -> Game:
        return self.closing.game if self.closing else with_doubts(game_of(self.state))

    @cached_property
    def verdict(self) -> Verdict:
        notes = tuple(remarks(self.state, self.game))
        return as_closed(self.game, self.closing.scores, notes) if self.closing else referee(self.game, notes)

    @property
    def held(self) -> list[tuple[Held, BoardRead]]:
        """Returns the photos that wait for a person to let them in."""
        holds = {fact.fact: fact for fact in self.in_force if isinstance(fact, Held)}
        return [(holds[fact.id], fact) for fact in self.facts if isinstance(fact, BoardRead) and fact.id in holds]

    @property
    def pictures(self) -> set[str]:
        """Returns every picture that an undo could bring back."""
        origins = [fact.sheet.origin for fact in self.facts if isinstance(fact, BoardRead)]
        origins += (fact.origin for fact in self.facts if isinstance(fact, TrackerRead))
        opened = (fact.game.pictures for fact in self.facts if isinstance(fact, Opened))
        return {origin.picture for origin in origins if origin.picture}.union(*opened)

    def sheet_id(self, fact_id: str) -> str | None:
        """Returns the sheet that a photo, or an earlier sheet, has become part of; None if it is gone."""
        record = self.state.find(fact_id)
        return record.id if record else None

    @cached_property
    def state(self) -> GameState:
        """Replays the facts in force. The state that it returns is never changed."""
        photos = {fact.id: fact.sheet for fact in self.facts if isinstance(fact, BoardRead)}
        for fact in self.in_force:
            photos.pop(fact.id, None)
        return _after(GameState(self.default_board, self.asks, undone_photos=photos), self.in_force)


def _after(state: GameState, facts: Iterable[Fact]) -> GameState:
    for fact in facts:
        apply(fact, state)
    return state


def _as_settled(player: PlayerVerdict) -> Sheet:
    """Returns a closed game's sheet. Nothing is inferred again, so only its uncertain boxes keep their evidence."""
    sheet = player.sheet
    kept = sheet.looking(Look.COUNTED).union(doubt.box for doubt in sheet.unsure)
    evidence = {box: seen for box, seen in sheet.evidence.items() if box in kept}
    return replace(sheet, evidence=evidence, ruling=player.ruling, ruled_on=None)


def _relabelled(game: Game, fact: Fact) -> Game:
    if isinstance(fact, NameGiven):
        sheets = (replace(each, name=fact.name) if each.origin.id == fact.sheet else each for each in game.sheets)
        return replace(game, sheets=tuple(sheets))
    return replace(game, title=fact.title) if isinstance(fact, TitleGiven) else game


def check_one_game(ledger: Ledger) -> None:
    by_table: defaultdict[int | None, dict[object, None]] = defaultdict(dict)
    for fact in ledger.in_force:
        if isinstance(fact, BoardRead | TrackerRead):
            origin = fact.sheet.origin if isinstance(fact, BoardRead) else fact.origin
            by_table[origin.table][origin.source] = None
        elif isinstance(fact, Opened):
            by_table[fact.game.table].update(dict.fromkeys(sheet.origin.source or "-" for sheet in fact.game.sheets))
    tables = sorted(table for table in by_table if table)
    if len(tables) > 1:
        listed = (message("table.photos_of_table", table=table, sources=tuple(by_table[table])) for table in tables)
        raise InputError(ErrorCode.OTHER_TABLE, message("table.mixed_tables", count=len(tables)), *listed)
    for problem in ledger.game.problems:
        if problem.code is ErrorCode.TOO_MANY_PLAYERS:
            raise InputError(problem.code, problem.what)

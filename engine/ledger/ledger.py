"""A game as the list of what happened. Everything else is worked out from it, afresh each time."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from ..messages import ErrorCode, InputError, message
from ..rules.board import Board
from ..rules.game import Game
from ..verdict.questions import with_questions
from ..verdict.referee import Verdict, referee
from .assembly import game_of, remarks
from .facts import BoardRead, Fact, Opened, TrackerRead, Undone
from .replay import apply
from .state import GameState


@dataclass(frozen=True)
class Ledger:
    default_board: Board  # until a photo or a person says otherwise
    facts: tuple[Fact, ...] = ()
    asks: bool = False  # someone is there to answer; if not, photocopies and skipped seats get a note

    def with_facts(self, *facts: Fact) -> Ledger:
        """A fact whose id is already here is ignored."""
        by_id: dict[str, Fact] = {}
        for fact in (*self.facts, *facts):
            by_id.setdefault(fact.id, fact)
        return self if len(by_id) == len(self.facts) else replace(self, facts=tuple(by_id.values()))

    @cached_property
    def in_force(self) -> tuple[Fact, ...]:
        """Without the undos, and without what they took back."""
        taken_back: set[str] = set()
        kept = []
        for fact in reversed(self.facts):
            if fact.id in taken_back or fact.id.partition(".")[0] in taken_back:
                continue
            if isinstance(fact, Undone):
                taken_back.add(fact.fact)
            else:
                kept.append(fact)
        return tuple(reversed(kept))

    @cached_property
    def game(self) -> Game:
        return with_questions(game_of(self._state))

    @cached_property
    def verdict(self) -> Verdict:
        return referee(self.game, tuple(remarks(self._state, self.game)))

    @property
    def pictures(self) -> set[str]:
        """Every picture that an undo could bring back."""
        origins = [fact.sheet.origin for fact in self.facts if isinstance(fact, BoardRead)]
        origins += (fact.origin for fact in self.facts if isinstance(fact, TrackerRead))
        opened = (fact.game.pictures for fact in self.facts if isinstance(fact, Opened))
        return {origin.picture for origin in origins if origin.picture}.union(*opened)

    def sheet_id(self, fact_id: str) -> str | None:
        """The sheet that a photo, or an earlier sheet, has become part of; None if it is gone."""
        paper = self._state.find(fact_id)
        return paper.id if paper else None

    @cached_property
    def _state(self) -> GameState:
        photos = {fact.id: fact.sheet for fact in self.facts if isinstance(fact, BoardRead)}
        for fact in self.in_force:
            photos.pop(fact.id, None)
        state = GameState(self.default_board, self.asks, undone_photos=photos)
        for fact in self.in_force:
            apply(fact, state)
        return state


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

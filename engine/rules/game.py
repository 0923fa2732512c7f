"""One game: its board, its rule options, everyone's sheets, and what only the table can say."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from ..messages import ErrorCode, Message, message
from ..options import Options
from .board import PLAYER_COUNTS, Board
from .sheet import DiceLog, Origin, Sheet


class Status(StrEnum):
    """Where a game stands: the first of these that applies."""

    INCOMPLETE = "incomplete"  # a board is or may be missing
    QUESTIONS = "questions"
    FAULTS = "faults"  # a broken rule awaits a ruling
    UNFINISHED = "unfinished"  # the sheets show a game still in play
    FINAL = "final"


class Topic(StrEnum):
    SAME_SEAT = "same-seat"  # another game, another table, a retake, or another player with a photocopy?
    TYPED_TOO = "typed-too"  # is this photo of the sheet that was typed in?
    WHICH_GAME = "which-game"  # a late sheet for a free seat of this game
    GAME_BEFORE = "game-before"  # a sheet that began this game, and may be of the one that has just closed
    MIXED = "mixed"  # two tables without numbers have sent sheets
    OTHER_TRACKER = "other-tracker"
    UNUSED_PHOTO = "unused-photo"
    HOUSE_RULES = "house-rules"
    OTHER_RULES = "other-rules"  # two sheets were printed with different ones
    EVERYONE = "everyone"


class Choice(StrEnum):
    NEXT_GAME = "next-game"  # the later one leaves for the table's next game
    GAME_BEFORE = "game-before"
    OTHER_TABLE = "other-table"
    REPLACE = "replace"  # the later one counts
    KEEP_BOTH = "keep-both"
    DISCARD = "discard"  # the later one goes
    CONFIRM = "confirm"

    @property
    def needs_another_game(self) -> bool:
        return self in (Choice.NEXT_GAME, Choice.GAME_BEFORE, Choice.OTHER_TABLE)


class Question(NamedTuple):
    topic: Topic
    what: Message
    choices: tuple[Choice, ...]
    about: tuple[Origin, ...] = ()  # the earlier first

    @property
    def id(self) -> str:
        return ":".join((self.topic, *(origin.id or "" for origin in self.about)))

    def label(self, choice: Choice) -> Message:
        key = f"to_{choice.name}" if choice.needs_another_game else f"{self.topic.name}_{choice.name}"
        return message(
            f"table.{key.lower()}", **dict(zip(("old", "new"), (o.printed for o in self.about), strict=False))
        )


class Problem(NamedTuple):
    """A file that could not be used."""

    source: str
    code: ErrorCode
    what: Message
    seat: int | None = None  # if the markers showed whose board it was


@dataclass(frozen=True)
class Game:
    board: Board
    options: Options
    sheets: tuple[Sheet, ...] = ()  # sorted by seat
    expected_players: int | None = None
    waiting_logs: tuple[DiceLog, ...] = ()  # of seats whose board has not been seen
    tracker: Origin | None = None
    title: str | None = None
    played_at: str | None = None  # ISO 8601
    problems: tuple[Problem, ...] = ()  # any of these files may have shown another board
    table: int | None = None
    questions: tuple[Question, ...] = ()
    stopped_after: int | None = None  # the table said that it played only this many rounds

    @property
    def played_seats(self) -> tuple[int, ...]:
        """Returns the seats whose sheets are not blank."""
        return tuple(sheet.seat for sheet in self.sheets if not sheet.is_blank)

    @property
    def complete(self) -> bool:
        """Says whether no board is known to be missing, so that the corn majorities can be worked out."""
        return len(self.played_seats) >= max(PLAYER_COUNTS[0], self.expected_players or 0) and not self.waiting_logs

    @property
    def may_change(self) -> bool:
        """Says whether a board may still come or go, and the majorities with it."""
        return not self.complete or bool(self.problems or self.questions)

    @property
    def skipped_seats(self) -> tuple[int, ...]:
        """Returns the empty seats below the last one in use. A tracker that nobody wrote on implies nobody."""
        has_logs = any(sheet.dice and not sheet.has_written_dice for sheet in self.sheets)
        printed_for = (self.tracker.printed or 0) if self.tracker and has_logs else 0
        seats = self.played_seats
        return tuple(seat for seat in range(1, max((*seats, printed_for)) + 1) if seat not in seats)

    @property
    def pictures(self) -> set[str]:
        asked_about = (origin for question in self.questions for origin in question.about)
        origins = (self.tracker or Origin(), *(sheet.origin for sheet in self.sheets), *asked_about)
        return {origin.picture for origin in origins if origin.picture}

    def log_may_be_anothers(self, sheet: Sheet) -> bool:
        """Photocopies of one seat, and typed sheets, are seated by a guess. The tracker's rows may not match."""
        if not self.tracker or sheet.has_written_dice or sheet.origin.placed:
            return False
        alike = sum(each.origin.printed == sheet.origin.printed and not each.origin.placed for each in self.sheets)
        if sheet.origin.printed is None:
            return alike > 1 or bool(self.waiting_logs)
        return alike > 1 or sheet.origin.printed != sheet.seat

    def with_sheet(self, sheet: Sheet) -> Game:
        """Returns the game with this sheet in its seat."""
        others = (other for other in self.sheets if other.seat != sheet.seat)
        return replace(self, sheets=tuple(sorted((*others, sheet), key=lambda each: each.seat)))

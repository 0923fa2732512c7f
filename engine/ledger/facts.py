"""What can happen to a game. A fact is never edited, and sheets are named by their `origin.id`."""

from dataclasses import dataclass

from ..rules.board import Board
from ..rules.boxes import Box
from ..rules.game import Choice, Game, Problem
from ..rules.sheet import DiceLog, Origin, Sheet


@dataclass(frozen=True)
class Fact:
    id: str  # from its sender, so that sending it twice does no harm; `STEP.0`, `STEP.1` are undone together


@dataclass(frozen=True)
class Opened(Fact):
    """A game file or a result, as the first fact."""

    game: Game


@dataclass(frozen=True)
class Started(Fact):
    played_at: str | None = None
    table: int | None = None


@dataclass(frozen=True)
class BoardRead(Fact):
    board: Board  # as printed, with its rule options
    sheet: Sheet
    retake_of: str | None = None  # the sheet, or the refused photo, that it was taken to replace


@dataclass(frozen=True)
class TrackerRead(Fact):
    origin: Origin
    logs: tuple[DiceLog, ...]
    retake_of: str | None = None


@dataclass(frozen=True)
class PhotoRefused(Fact):
    problem: Problem
    table: int | None = None
    is_glimpse: bool = False  # only a part shows, at the edge of a photo of something else


@dataclass(frozen=True)
class SheetTyped(Fact):
    """An empty sheet to fill in by hand. The fact's id becomes the sheet's."""

    seat: int | None = None


@dataclass(frozen=True)
class BoxAnswered(Fact):
    sheet: str
    boxes: tuple[Box, ...]
    value: int | None


@dataclass(frozen=True)
class NameGiven(Fact):
    sheet: str
    name: str | None


@dataclass(frozen=True)
class SeatChosen(Fact):
    """Whoever sat there gets this sheet's old seat."""

    sheet: str
    seat: int


@dataclass(frozen=True)
class SheetRemoved(Fact):
    sheet: str


@dataclass(frozen=True)
class TrackerRemoved(Fact):
    pass


@dataclass(frozen=True)
class BoardChosen(Fact):
    board: Board


@dataclass(frozen=True)
class OptionSet(Fact):
    option: str
    setting: str


@dataclass(frozen=True)
class PlayersSet(Fact):
    players: int | None


@dataclass(frozen=True)
class TitleGiven(Fact):
    title: str | None


@dataclass(frozen=True)
class EveryoneIsHere(Fact):
    """It holds for as long as the number of players stays the same."""


@dataclass(frozen=True)
class QuestionAnswered(Fact):
    question: str
    choice: Choice


@dataclass(frozen=True)
class Undone(Fact):
    """Takes back an earlier fact, which may itself be an undo."""

    fact: str

"""What can happen to a game. A fact is never edited, and sheets are named by their `origin.id`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..rules.board import Bilingual, Board
from ..rules.boxes import Box
from ..rules.game import Choice, Game, Problem
from ..rules.score import Score
from ..rules.sheet import Answer, DiceLog, Origin, Ruling, Sheet

CLOSINGS_KEPT = 8  # each holds a whole game, and an older one serves only to undo as many corrections


@dataclass(frozen=True)
class Fact:
    id: str  # from its sender, so that sending it twice does no harm; `STEP.0`, `STEP.1` are undone together
    said: Bilingual | None = field(default=None, kw_only=True, compare=False)  # what it did, in both languages

    @property
    def step(self) -> str:
        return self.id.partition(".")[0]


@dataclass(frozen=True)
class Opened(Fact):
    """A game file or a result, as the first fact."""

    game: Game


@dataclass(frozen=True)
class Started(Fact):
    played_at: str | None = None
    table: int | None = None
    rules: Mapping[str, str] = field(default_factory=dict)  # the options that the table set in its game before


@dataclass(frozen=True)
class BoardRead(Fact):
    board: Board  # as printed, with its rule options
    sheet: Sheet
    retake_of: str | None = None  # the sheet, or the refused photo, that it was taken to replace
    is_late: bool = False  # it may be from the next game
    may_be_earlier: bool = False  # it may be from the game before
    was_moved: bool = False  # here from another game, in the same step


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
class MarksCount(Fact):
    """These cells hold numbers, and which ones is left to the reader. Only release 1.2 wrote it."""

    sheet: str
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class Mended(Fact):
    """A change made in a sheet's check. Its boxes stay outlined until the check ends."""

    sheet: str
    answers: Mapping[Box, Answer]


@dataclass(frozen=True)
class Checked(Fact):
    """That's right: ends a sheet's check."""

    sheet: str
    answers: Mapping[Box, Answer]  # the outlined boxes, as they were shown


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
    was_moved: bool = False  # to another game, in the same step


@dataclass(frozen=True)
class TablesMixed(Fact):
    """Another table has sent sheets too, and nothing on them tells the two apart."""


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
class SamePlayers(Fact):
    """As in the game before."""

    names: tuple[str | None, ...]  # by seat
    players: int


@dataclass(frozen=True)
class Ruled(Fact):
    sheet: str
    ruling: Ruling | None
    faults: frozenset[str]  # the keys of those that the sheet had then


@dataclass(frozen=True)
class Stopped(Fact):
    """The table ended the game early."""

    rounds: int


@dataclass(frozen=True)
class Closed(Fact):
    """The final result. It stands until a person corrects the game, however a later release would replay it."""

    game: Game
    scores: Mapping[int, Score]  # by seat


@dataclass(frozen=True)
class Held(Fact):
    """Keeps a photo that differs from a closed game out of it. Undoing this lets the photo in."""

    fact: str


@dataclass(frozen=True)
class Undone(Fact):
    """Takes back an earlier fact, which may itself be an undo."""

    fact: str

"""The boxes that people write in. `field` is a box's id in files and on pages, and `parse_box` reads it back."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import ClassVar, TypeVar

from .board import CORN_BOXES, FACES, TRAY_DICE, ZONES, Board, Cell

SCORE_PARTS = ("almonds", "peanut", "corn", "majority", "total")
CLAIM_DIGITS = 3
TICKED = 1


@dataclass(frozen=True)
class ThickBox:
    """One of the four above the corn field."""

    kind: ClassVar[str] = "corn_header"
    place: int

    @property
    def field(self) -> str:
        return f"{self.kind}.{self.place}"


@dataclass(frozen=True)
class Tick:
    kind: ClassVar[str] = "round"
    round: int

    @property
    def field(self) -> str:
        return f"{self.kind}.{self.round}"


@dataclass(frozen=True)
class Claim:
    """One digit of a score that the player added up."""

    kind: ClassVar[str] = "claimed"
    part: str
    place: int

    @property
    def field(self) -> str:
        return f"{self.kind}.{self.part}.{self.place}"


@dataclass(frozen=True)
class Die:
    """A square of one player's tray in one round. Places count from 0, row by row."""

    kind: ClassVar[str] = "dice"
    round: int
    place: int

    @property
    def field(self) -> str:
        return f"{self.kind}.{self.round}.{self.place}"


@dataclass(frozen=True)
class TrackerDie(Die):
    """The same on the tracker, which has a row for each seat. A sheet only ever holds plain `Die`s."""

    seat: int

    @property
    def field(self) -> str:
        return f"{self.kind}.{self.seat}.{self.round}.{self.place}"

    @property
    def on_sheet(self) -> Die:
        return Die(self.round, self.place)


@dataclass(frozen=True)
class NameBox:
    kind: ClassVar[str] = "name"
    field: ClassVar[str] = "name"


Box = Cell | ThickBox | Tick | Claim | Die | NameBox
SomeBox = TypeVar("SomeBox", bound=Box)  # for mappings, whose keys cannot be widened

NAME = NameBox()
CORN_HEADER = tuple(map(ThickBox, range(CORN_BOXES)))
CLAIMED = {part: tuple(Claim(part, place) for place in range(CLAIM_DIGITS)) for part in SCORE_PARTS}


@cache
def round_ticks(rounds: int) -> tuple[Tick, ...]:
    return tuple(map(Tick, range(1, rounds + 1)))


@cache
def dice_log(rounds: int) -> tuple[tuple[Die, ...], ...]:
    """Returns the boxes of a dice log, one tuple a round."""
    return tuple(tuple(Die(number, place) for place in range(TRAY_DICE)) for number in range(1, rounds + 1))


def sheet_boxes(board: Board) -> tuple[Box, ...]:
    """Returns every box of one player that holds a number or a tick."""
    claims, dice = chain(*CLAIMED.values()), chain(*dice_log(board.rounds))
    return (*board.cells, *CORN_HEADER, *round_ticks(board.rounds), *claims, *dice)


def zone_of(box: Box) -> str | None:
    """Returns the zone whose rules bind this box."""
    return box.zone if isinstance(box, Cell) else "corn" if isinstance(box, ThickBox) else None


def enterable(box: Box) -> range:
    """Returns what a person may say that a box holds. Illegal numbers count: they are recorded, then reported."""
    match box:
        case Tick():
            return range(TICKED, TICKED + 1)
        case Die():
            return FACES
        case Claim():
            return range(10)
    return range(100)


def parse_box(field: str) -> Box | None:
    """Parses a field id, or returns None. Whether a board has that box is for `sheet_boxes` to say."""
    kind, *rest = field.split(".")
    match kind, [int(part) if re.fullmatch("[0-9]{1,2}", part) else part for part in rest]:
        case zone, [int(row), int(column)] if zone in ZONES:
            return Cell(zone, row, column)
        case ThickBox.kind, [int(place)]:
            return ThickBox(place)
        case Tick.kind, [int(number)]:
            return Tick(number)
        case Claim.kind, [str(part), int(place)] if part in SCORE_PARTS:
            return Claim(part, place)
        case Die.kind, [int(number), int(place)]:
            return Die(number, place)
        case Die.kind, [int(seat), int(number), int(place)]:
            return TrackerDie(number, place, seat)
    return NAME if field == NAME.field else None

"""A sheet: one player's board as it was filled in, with what is in doubt."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import chain
from typing import Final, Literal, NamedTuple, Self, TypeVar

from .. import thresholds
from ..distributions import Likelihoods, Value, normalised
from .board import FACES, ROUNDS, Cell
from .boxes import CLAIM_DIGITS, CLAIMED, CORN_HEADER, Box, Die, SomeBox, Tick, TrackerDie, dice_log, enterable

MAX_NUMBER = 999
TRAY_LAYOUT, WRITTEN_DICE_LAYOUT = 1, 2

COUNTS: Final = "counts"
Answer = Value | Literal["counts"]  # what a person says that a box holds, or only that it holds some number

SomeValue = TypeVar("SomeValue", bound=Value)

_ANY_NUMBER = range(FACES[0], 2 * FACES[-1] + 1)


class Reason(StrEnum):
    UNCLEAR = "unclear"
    CROSSED_OUT = "crossed-out"
    HIDDEN = "hidden"
    CONTRADICTED = "contradicted"  # a clear photo disagrees with an earlier answer
    CHANGED = "changed"  # two photos of the paper differ, and either may be the later
    MISMATCH = "mismatch"  # the sheet disagrees with its own sums or its dice
    UNTICKED = "unticked"  # no board shows that the game is over; the question is whether this round was played
    BEHIND = "behind"  # another board shows this round, and this photo may be from before it


class Ruling(StrEnum):
    STRIKE = "strike"
    ALLOW = "allow"


class Look(StrEnum):
    PLAIN = "plain"  # blank, or an ordinary number
    MARK = "mark"  # ink, but no ordinary number: crossed, faint, or anything else
    COUNTED = "counted"  # a person has said that it counts, but not which number it is


class Evidence(NamedTuple):
    """What a photo shows of one box, before any rule is applied."""

    likelihoods: Likelihoods
    reason: Reason = Reason.UNCLEAR  # why it would be in doubt
    look: Look = Look.PLAIN

    @property
    def sureness(self) -> float:
        return max(p for _, p in self.likelihoods)

    @property
    def value(self) -> Value:
        value, p = max(self.likelihoods, key=lambda pair: pair[1])
        return value if p > thresholds.LEGIBLE or self.look is Look.COUNTED else None

    def counted(self) -> Evidence:
        """Returns the evidence given that the box holds a number. Unless that is clear, any legal one may be meant."""
        numbers = normalised({number: p for number, p in self.likelihoods if number is not None})
        if self.look is Look.COUNTED or (self.value is not None and self.sureness > thresholds.CLEAR):
            return Evidence(_likelihoods(numbers), look=Look.PLAIN if self.look is Look.MARK else self.look)
        vague = thresholds.VAGUE / len(_ANY_NUMBER)
        mixed: dict[Value, float] = {n: vague + (1 - thresholds.VAGUE) * numbers.get(n, 0) for n in _ANY_NUMBER}
        return Evidence(_likelihoods(normalised(mixed)), look=Look.COUNTED)

    def or_else(self, value: Value) -> Evidence:
        """Returns the evidence given that a box which was read alike turned out to hold this value."""
        if value is None:
            return self._replace(look=Look.MARK)
        odds = dict(self.likelihoods)
        odds[value] = max(odds.get(value, 0), thresholds.LOOK_ALIKE * self.sureness)
        return self._replace(likelihoods=_likelihoods(normalised(odds)))


def _likelihoods(probabilities: Mapping[SomeValue, float]) -> Likelihoods:
    ranked = sorted(probabilities.items(), key=lambda pair: -pair[1])
    return tuple((value, round(p, 6)) for value, p in ranked if round(p, 6))


class Doubt(NamedTuple):
    box: Box
    reading: Value
    confidence: float
    alternatives: tuple[Value, ...]  # likeliest first
    reason: Reason
    question: int | None = None  # shared by the doubts that one answer settles
    asks_number: bool = True  # or else only whether the cell counts; worked out, so never stored

    @property
    def is_about_rounds(self) -> bool:
        """Says whether it was raised by comparing sheets and dice, and not by the box itself."""
        return self.reason in (Reason.UNTICKED, Reason.BEHIND)

    @property
    def may_be_empty(self) -> bool:
        return isinstance(self.box, Cell) and None in (self.reading, *self.alternatives)

    @property
    def as_read(self) -> Answer:
        """Returns what a person confirms who calls this reading right."""
        return self.reading if self.asks_number or self.reading is None else COUNTS


class Origin(NamedTuple):
    """The photo that a sheet or a tracker came from."""

    source: str | None = None
    printed: int | None = None  # the seat on a board, the player count on a tracker
    quality: float | None = None
    picture: str | None = None  # names the flattened photo
    id: str | None = None  # lasts through retakes and changes of seat
    signed: bool | None = None  # something is written in the name box
    layout: int = TRAY_LAYOUT
    table: int | None = None
    rounds: int = ROUNDS  # of a tracker
    placed: bool | None = None  # a person chose its seat
    listed: bool | None = None  # a game file lists this player, who therefore played even if nothing is written
    rules: str | None = None  # the house rules that it was printed with, as `pine_dice=pair tray=corners`
    options_unread: bool | None = None  # it was printed with house rules, in a code that could not be read
    checked: bool | None = None  # a person has compared the reading with the paper


@dataclass(frozen=True, kw_only=True)
class Entries:
    """What some boxes hold, and how far that is known."""

    values: Mapping[Box, int] = field(default_factory=dict)  # an empty box has no entry
    evidence: Mapping[Box, Evidence] = field(default_factory=dict)  # these boxes are inferred again after any change
    doubts: tuple[Doubt, ...] = ()  # a check outlines these
    unsure: tuple[Doubt, ...] = ()  # not certain, but no score depends on them
    corrected: frozenset[Box] = frozenset()  # settled by a person
    overruled: Mapping[Box, int | None] = field(default_factory=dict)  # what was read where a person has settled
    changed: Mapping[Box, int | None] = field(default_factory=dict)  # what stood where a person has put another value

    def row(self, boxes: Iterable[Box]) -> list[int | None]:
        return [self.values.get(box) for box in boxes]

    @property
    def dice(self) -> list[list[int | None]]:
        """Returns the log, up to its last round with an entry."""
        last = max((box.round for box in self.values if isinstance(box, Die)), default=0)
        return [self.row(tray) for tray in dice_log(last)]

    @property
    def uncertain(self) -> tuple[Doubt, ...]:
        return self.doubts + self.unsure

    @property
    def unclear(self) -> set[Box]:
        """Returns the boxes that are in doubt, or that the photo alone does not settle."""
        unsettled = (box for box, seen in self.evidence.items() if seen.sureness < 1 - thresholds.LISTED)
        return {*unsettled, *(doubt.box for doubt in self.uncertain)}

    def with_values(self, changes: Mapping[SomeBox, int | None]) -> Self:
        merged = (*self.values.items(), *changes.items())
        return replace(self, values={box: value for box, value in dict(merged).items() if value is not None})

    def settled(self, changes: Mapping[SomeBox, int | None]) -> Self:
        """Gives these boxes the values that a person has said, and takes them out of doubt."""
        numbers = {box for box, seen in self.evidence.items() if seen.look is Look.PLAIN and box in self.values}
        was_read = set(changes) - self.corrected - (self.unclear - numbers)
        clear: dict[Box, int | None] = {box: self.values.get(box) for box in changes if box in was_read}
        return replace(
            self.with_values(changes),
            evidence={box: seen for box, seen in self.evidence.items() if box not in changes},
            doubts=tuple(doubt for doubt in self.doubts if doubt.box not in changes),
            unsure=tuple(doubt for doubt in self.unsure if doubt.box not in changes),
            corrected=self.corrected.union(changes),
            overruled={**self.overruled, **clear},
        )

    def answered(self, answers: Mapping[SomeBox, Answer], corrects: bool = True) -> Self:
        """Applies what a person says of these boxes. A correction also reopens the boxes that were read alike."""
        numbers = {box: answer for box, answer in answers.items() if not isinstance(answer, str)}
        evidence = dict(self.evidence)
        for box, number in numbers.items() if corrects else ():
            evidence |= {other: evidence[other].or_else(number) for other in self._look_alikes(box, number)}
        after = replace(self, evidence=evidence).counting(answers.keys() - numbers.keys()).settled(numbers)
        before: dict[Box, Value] = {box: self.values.get(box) for box in answers if corrects}
        before |= self.changed
        return replace(after, changed={box: was for box, was in before.items() if was != after.values.get(box)})

    def _look_alikes(self, box: Box, number: Value) -> list[Box]:
        """Returns the other boxes of that writer which were read as this one was, if that was not as `number`."""
        seen = self.evidence.get(box)
        if not seen or seen.value in (None, number) or seen.look is not Look.PLAIN or isinstance(box, Tick):
            return []
        return [
            other
            for other, each in self.evidence.items()
            if (each.value, each.look) == (seen.value, seen.look) and other != box and not isinstance(other, Tick)
            if getattr(other, "seat", None) == getattr(box, "seat", None)
            if (isinstance(other, Cell) if number is None else number in enterable(other))
        ]

    def counting(self, boxes: Iterable[Box]) -> Self:
        """Takes these boxes to hold numbers. Which numbers is still inferred, unless a person has said."""
        unknown = (box for box in boxes if box in self.evidence or box not in self.values)
        counted = {box: self.evidence.get(box, Evidence(((None, 1.0),))).counted() for box in unknown}
        read = Entries(evidence=counted).before_inference()
        return self.only(lambda box: box not in counted).joined(read)

    def looking(self, look: Look) -> set[Box]:
        return {box for box, seen in self.evidence.items() if seen.look is look}

    def before_inference(self) -> Self:
        """Returns the entries as the photo alone shows them, so that no earlier inference can sway the next."""
        return replace(
            self.with_values({box: seen.value for box, seen in self.evidence.items()}),
            doubts=tuple(doubt for doubt in self.doubts if doubt.box not in self.evidence),
            unsure=tuple(doubt for doubt in self.unsure if doubt.box not in self.evidence),
        )

    def only(self, keeps: Callable[[Box], bool]) -> Self:
        return replace(
            self,
            values={box: value for box, value in self.values.items() if keeps(box)},
            evidence={box: seen for box, seen in self.evidence.items() if keeps(box)},
            doubts=tuple(doubt for doubt in self.doubts if keeps(doubt.box)),
            unsure=tuple(doubt for doubt in self.unsure if keeps(doubt.box)),
            corrected=frozenset(filter(keeps, self.corrected)),
            overruled={box: value for box, value in self.overruled.items() if keeps(box)},
            changed={box: value for box, value in self.changed.items() if keeps(box)},
        )

    def renamed(self, name: Callable[[Box], Box]) -> Self:
        return replace(
            self,
            values={name(box): value for box, value in self.values.items()},
            evidence={name(box): seen for box, seen in self.evidence.items()},
            doubts=tuple(doubt._replace(box=name(doubt.box)) for doubt in self.doubts),
            unsure=tuple(doubt._replace(box=name(doubt.box)) for doubt in self.unsure),
            corrected=frozenset(map(name, self.corrected)),
            overruled={name(box): value for box, value in self.overruled.items()},
            changed={name(box): value for box, value in self.changed.items()},
        )

    def joined(self, other: Entries) -> Self:
        return replace(
            self,
            values={**self.values, **other.values},
            evidence={**self.evidence, **other.evidence},
            doubts=self.doubts + other.doubts,
            unsure=self.unsure + other.unsure,
            corrected=self.corrected | other.corrected,
            overruled={**self.overruled, **other.overruled},
            changed={**self.changed, **other.changed},
        )


@dataclass(frozen=True)
class Tracker(Entries):
    """Every seat's dice, as `TrackerDie`s."""

    origin: Origin


@dataclass(frozen=True)
class DiceLog(Entries):
    """One seat's row of the tracker."""

    seat: int


@dataclass(frozen=True)
class Sheet(Entries):
    seat: int
    name: str | None = None
    corn_header_is_optional: bool = False  # a typed sheet may leave the boxes out, which is not leaving them empty
    origin: Origin = field(default_factory=Origin)
    mended: frozenset[Box] = frozenset()  # changed in a check that has not ended
    ruling: Ruling | None = None
    ruled_on: frozenset[str] | None = None  # the keys of the faults that it had then; None for all that it has now

    def numbers(self, cells: Iterable[Cell]) -> dict[Cell, int]:
        return {cell: value for cell in cells if (value := self.values.get(cell)) is not None}

    @property
    def is_blank(self) -> bool:
        """Says whether the sheet is nobody's: no cell holds a number, or a mark that could be one."""
        marked = (doubt.box for doubt in self.doubts if doubt.reason is not Reason.HIDDEN)
        return not self.origin.listed and not any(isinstance(box, Cell) for box in chain(self.values, marked))

    @property
    def is_typed(self) -> bool:
        return self.origin.printed is None

    @property
    def has_corn_header(self) -> bool:
        return not self.corn_header_is_optional or any(box in self.values for box in CORN_HEADER)

    @property
    def has_written_dice(self) -> bool:
        """Says whether the dice are logged on the board itself, so that the log is surely this player's."""
        return self.origin.layout == WRITTEN_DICE_LAYOUT

    @property
    def last_ticked_round(self) -> int:
        """Returns the last ticked round, or 0. A tick skipped before the last one was only forgotten."""
        return max((box.round for box in self.values if isinstance(box, Tick)), default=0)

    def claimed(self, part: str) -> int | None:
        digits = "".join(str(digit) for digit in self.row(CLAIMED[part]) if digit is not None)
        return int(digits) if digits else None

    def as_printed(self, box: Box) -> Box:
        """Returns where this box is on paper: a die may be on the tracker."""
        if isinstance(box, Die) and not self.has_written_dice:
            return TrackerDie(box.round, box.place, self.seat)
        return box


def claim_boxes(part: str, points: int | None) -> dict[Box, int | None]:
    """Returns a claimed score as one digit a box, from the left."""
    digits: list[int | None] = [] if points is None else [int(digit) for digit in str(points)]
    return dict(zip(CLAIMED[part], digits + [None] * (CLAIM_DIGITS - len(digits)), strict=True))

"""A sheet written as players really mark it. The values stay the truth, whatever else the pen does."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from farmster.engine.rules.board import ZONES, Board, Cell
from farmster.engine.rules.boxes import CLAIMED, Box, Die, ThickBox, Tick
from farmster.scanner.simulation.hand import Cancel, Hand
from farmster.scanner.simulation.ink import Ink, random_pen, with_tape
from farmster.scanner.simulation.paper import Page
from farmster.scanner.simulation.strokes import slant
from farmster.templates.geometry import Rect
from farmster.templates.layouts import badge_rect

from . import gestures
from .gestures import RoundMark, Sign


class Drawn(Enum):
    """What was drawn in a box besides its number, or in its place."""

    RING = auto()
    UNDERLINE = auto()
    TICK = auto()
    DOT = auto()
    BADGE = auto()
    CORRECTED = auto()
    OVERWRITTEN = auto()
    CANCELLED = auto()
    DEAD = auto()
    STRUCK = auto()
    FORGOTTEN = auto()  # a tick that is in the values, and not on the paper
    LOOSE_TOTAL = auto()  # in a row whose digits are not one to a box
    ERASED = auto()
    RULED = auto()
    COUNTED = auto()
    REPEATED = auto()
    UNUSED = auto()


class Totals(Enum):
    DIGIT_A_BOX = auto()
    IN_ONE_BOX = auto()
    ACROSS = auto()


class Habits(NamedTuple):
    """The defaults are a neat player's. Each float is a share of the boxes that could get that mark."""

    rings: float = 0
    underlines: float = 0
    ticks: float = 0
    dots: float = 0
    badge_marks: float = 0  # of the badges in written cells; a quarter as many in empty ones
    corrections: float = 0  # a cancelled number, and the right one beside it
    overwrites: float = 0
    cancels: float = 0  # a cancelled number in a cell that stays empty
    cancel: Cancel | None = None  # None: any way
    dead_cells: float = 0
    struck_dice: float = 0
    round_mark: RoundMark = RoundMark.TICK
    forgotten_ticks: int = 0  # the last so many
    totals: Totals = Totals.DIGIT_A_BOX
    second_pen: bool = False  # for rings, strokes and the like
    erasures: float = 0  # a number rubbed out, wiped off or taped over, whether or not another took its place
    residue: float = 0.2  # the share of its ink that is left
    is_taped: bool = False  # correction tape, in place of an eraser or a cloth
    ruled: tuple[str, ...] = ()  # forests with a line through what is written in each row or column
    is_wavy: bool = False
    counted: tuple[str, ...] = ()  # zones with a sign over every number
    count_sign: Sign = Sign.STROKE
    repeat_sign: Sign | None = None  # in place of each pine number above the bottom one
    unused: float = 0
    unused_sign: Sign = Sign.SLASH


def random_habits(rng: Generator) -> Habits:
    """A player with a few habits, which mark about a dozen cells."""

    def some(players: float, least: float, most: float) -> float:
        return rng.uniform(least, most) if rng.random() < players else 0

    return Habits(
        rings=some(0.5, 0.04, 0.2),
        underlines=some(0.2, 0.04, 0.2),
        ticks=some(0.2, 0.04, 0.2),
        dots=some(0.2, 0.1, 0.5),
        badge_marks=some(0.4, 0.2, 0.9),
        corrections=some(0.5, 0.01, 0.04),
        overwrites=some(0.25, 0.01, 0.03),
        cancels=some(0.5, 0.01, 0.06),
        cancel=list(Cancel)[rng.integers(len(Cancel))],
        dead_cells=some(0.4, 0.03, 0.2),
        struck_dice=some(0.8, 0.7, 1),
        round_mark=list(RoundMark)[rng.integers(len(RoundMark))],
        forgotten_ticks=int(some(0.3, 1, 5)),
        totals=list(Totals)[rng.integers(len(Totals))],
        second_pen=rng.random() < 0.2,
    )


def with_sheet_habits(habits: Habits, rng: Generator, share: float = 0.15) -> Habits:
    """Adds habits that no single box gives away, each for this share of players. Training draws none of them."""
    zones = tuple(zone for zone in ZONES if rng.random() < 0.5) or ZONES
    choices = (
        {"erasures": rng.uniform(0.02, 0.12), "residue": rng.uniform(0.04, 0.3)},
        {"ruled": (("macadamia",), ("macadamia", "pine"))[rng.integers(2)]},
        {"counted": zones},
        {"repeat_sign": (Sign.CROSS, Sign.TICK)[rng.integers(2)]},
        {"unused": rng.uniform(0.05, 0.5), "unused_sign": (Sign.SLASH, Sign.SLASH, Sign.CROSS)[rng.integers(3)]},
    )
    for choice, times in zip(choices, (2, 0.7, 0.4, 0.7, 1), strict=True):
        if rng.random() < share * times:
            habits = habits._replace(**choice)  # type: ignore[arg-type]
    return habits


def any_habits(rng: Generator) -> Habits:
    """Any of the marks, in any amount, from one cell to nearly all."""
    habits = with_sheet_habits(unforeseen_habits(rng) if rng.random() < 0.3 else random_habits(rng), rng, share=0.3)
    shares = np.multiply((habits.cancels, habits.dead_cells, habits.erasures, habits.unused), rng.lognormal(0, 1, 4))
    cancels, dead, erasures, unused = shares.tolist()
    return habits._replace(cancels=cancels, dead_cells=dead, erasures=erasures, unused=unused, forgotten_ticks=0)


def unforeseen_habits(rng: Generator) -> Habits:
    """One habit that neither the networks nor any threshold was fitted to."""
    zone = (ZONES[rng.integers(len(ZONES))],)
    choices = (
        Habits(ruled=("macadamia", "pine"), is_wavy=True),
        Habits(erasures=rng.uniform(0.03, 0.15), residue=rng.uniform(0.02, 0.12), is_taped=True),
        *(Habits(counted=zone, count_sign=sign) for sign in (Sign.TICK, Sign.WAVE)),
        *(Habits(repeat_sign=sign) for sign in (Sign.DITTO, Sign.ARROW)),
        *(Habits(unused=rng.uniform(0.05, 0.5), unused_sign=sign) for sign in (Sign.RING, Sign.WAVE, Sign.STAR)),
    )
    return choices[rng.integers(len(choices))]


class Marked(NamedTuple):
    page: Page
    marks: dict[Box, Drawn]


def marked(
    page: Page,
    boxes: Mapping[Box, Rect],
    values: Mapping[Box, int],
    hand: Hand,
    habits: Habits,
    rng: Generator,
    badges: Mapping[Box, Sequence[Rect]] = MappingProxyType({}),
) -> Marked:
    player = _Player(page, hand, habits, rng)
    rects = {box: page.on_paper(rect) for box, rect in boxes.items()}
    marks = player.tick_rounds({box: rects[box] for box in rects if isinstance(box, Tick) and box in values})
    for row in CLAIMED.values():
        if row[0] in rects and player.add_up([rects[box] for box in row], [values.get(box) for box in row]):
            marks |= dict.fromkeys(row, Drawn.LOOSE_TOTAL)
    for box, rect in rects.items():
        mark = None
        if isinstance(box, Die) and box in values:
            mark = player.log_die(values[box], rect)
        elif isinstance(box, Cell | ThickBox):
            mark = player.fill(box, values, rect)
            for badge in badges.get(box, ()):
                if rng.random() < habits.badge_marks * (1 if box in values else 0.25):
                    gestures.mark_badge(player.later_ink, player.later_hand, page.on_paper(badge), rng)
                    mark = mark or Drawn.BADGE
        if mark:
            marks[box] = mark
    marks |= player.rule_lines({box: rects[box] for box in rects if isinstance(box, Cell) and box in values})
    pixels = page.pixels
    if habits.erasures:
        pixels = with_tape(pixels, player.tapes, page.px_per_mm, rng)
        player.erased_ink.rub_out(habits.residue, rng.uniform(0.15, 0.6), rng)
        pixels = player.erased_ink.onto(pixels, hand.pen, rng)
    pixels = player.later_ink.onto(player.ink.onto(pixels, hand.pen, rng), player.later_hand.pen, rng)
    return Marked(page._replace(pixels=pixels), marks)


def badges_on(board: Board, boxes: Mapping[Box, Rect]) -> dict[Box, Sequence[Rect]]:
    counts = {cell: bool(board.almonds(cell)) + bool(board.icon(cell)) for cell in board.cells}
    return {cell: [badge_rect(boxes[cell], bool(place)) for place in range(count)] for cell, count in counts.items()}


class _Player:
    def __init__(self, page: Page, hand: Hand, habits: Habits, rng: Generator) -> None:
        self.hand, self.habits, self.rng = hand, habits, rng
        self.later_hand = hand._replace(pen=random_pen(rng)) if habits.second_pen else hand
        self.ink, self.later_ink, self.erased_ink = (Ink(page.pixels.shape, page.px_per_mm) for _ in range(3))
        self.slant, self.tapes = slant(rng), list[Rect]()

    def tick_rounds(self, played: Mapping[Tick, Rect]) -> dict[Box, Drawn]:
        ticks = sorted(played, key=lambda tick: tick.round)
        remembered = max(0, len(ticks) - self.habits.forgotten_ticks)
        for tick in ticks[:remembered]:
            gestures.mark_round(self.ink, self.hand, played[tick], self.rng, self.habits.round_mark)
        return dict.fromkeys(ticks[remembered:], Drawn.FORGOTTEN)

    def add_up(self, row: Sequence[Rect], digits: Sequence[int | None]) -> bool:
        """Returns whether the digits left their own boxes."""
        text = "".join(str(digit) for digit in digits if digit is not None)
        if not text or self.habits.totals is Totals.DIGIT_A_BOX:
            for rect, digit in zip(row, digits, strict=True):
                if digit is not None:
                    self.hand.write(self.ink, digit, rect, self.rng)
            return False
        if self.habits.totals is Totals.IN_ONE_BOX:
            self.hand.write(self.ink, int(text), row[int(self.rng.integers(len(row)))], self.rng)
        else:
            for figure, spot in zip(text, gestures.spots_across(row, len(text), self.rng), strict=True):
                self.hand._replace(wander=0.03).write(self.ink, int(figure), spot, self.rng)
        return True

    def log_die(self, face: int, rect: Rect) -> Drawn | None:
        written = self.hand.write(self.ink, face, rect, self.rng)
        if not self._does(self.habits.struck_dice):
            return None
        gestures.spend(self.later_ink, self.later_hand, written, rect, self.rng, self.slant)
        return Drawn.STRUCK

    def fill(self, box: Cell | ThickBox, values: Mapping[Box, int], rect: Rect) -> Drawn | None:
        habits, rng, number = self.habits, self.rng, values.get(box)
        is_erased = self._does(habits.erasures)
        if is_erased:
            written = self.hand.write(self.erased_ink, self._mistake(number), rect, rng)
            self.tapes += [written.grown(1)] * habits.is_taped
        if isinstance(box, Cell):
            if number is None and self._does(habits.unused):
                gestures.sign(self.later_ink, self.later_hand, rect, rng, habits.unused_sign)
                return Drawn.UNUSED
            is_repeat = box.zone == "pine" and number and number == values.get(Cell("pine", box.row + 1, box.column))
            if is_repeat and habits.repeat_sign:
                gestures.sign(self.ink, self.hand, rect, rng, habits.repeat_sign)
                return Drawn.REPEATED
            if number is not None and box.zone in habits.counted:
                self.hand.write(self.ink, number, rect, rng)
                gestures.sign(self.later_ink, self.later_hand, rect, rng, habits.count_sign)
                return Drawn.COUNTED
        mark = self.leave_empty(rect) if number is None else self.write_cell(number, rect)
        return mark or (Drawn.ERASED if is_erased else None)

    def rule_lines(self, written: Mapping[Cell, Rect]) -> dict[Box, Drawn]:
        lines = defaultdict(list)
        for cell in sorted(written, key=lambda cell: cell.field):
            if cell.zone in self.habits.ruled:
                lines[cell.zone, cell.column if cell.zone == "pine" else cell.row].append(cell)
        ruled = [line for line in lines.values() if len(line) > 2]
        for line in ruled:
            ends = written[line[0]], written[line[-1]]
            gestures.rule_through(self.later_ink, self.later_hand, *ends, self.rng, self.habits.is_wavy)
        return {cell: Drawn.RULED for line in ruled for cell in line}

    def write_cell(self, number: int, rect: Rect) -> Drawn | None:
        ink, hand, habits, rng = self.ink, self.hand, self.habits, self.rng
        if self._does(habits.corrections):
            hand.correct(ink, self._mistake(number), number, rect, rng, habits.cancel)
            return Drawn.CORRECTED
        if self._does(habits.overwrites):
            hand.overwrite(ink, number, hand.write(ink, self._mistake(number), rect, rng), rng)
            return Drawn.OVERWRITTEN
        written = hand.write(ink, number, rect, rng)
        for share, gesture, mark in (
            (habits.rings, gestures.ring, Drawn.RING),
            (habits.underlines, gestures.underline, Drawn.UNDERLINE),
            (habits.ticks, gestures.tick_beside, Drawn.TICK),
            (habits.dots, gestures.dot_beside, Drawn.DOT),
        ):
            if self._does(share):
                gesture(self.later_ink, self.later_hand, written, rect, rng)
                return mark
        return None

    def leave_empty(self, rect: Rect) -> Drawn | None:
        if self._does(self.habits.cancels):
            self.hand.cross_out(self.ink, self._mistake(None), rect, self.rng, self.habits.cancel)
            return Drawn.CANCELLED
        if self._does(self.habits.dead_cells):
            gestures.rule_out(self.later_ink, self.later_hand, rect, self.rng)
            return Drawn.DEAD
        return None

    def _does(self, share: float) -> bool:
        return self.rng.random() < share

    def _mistake(self, instead_of: int | None) -> int:
        highest = 6 if self.rng.random() < 0.7 else 12
        return int(self.rng.choice([number for number in range(1, highest + 1) if number != instead_of]))

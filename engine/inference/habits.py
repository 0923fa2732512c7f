"""One odd cell is a slip, and several alike are a habit. Finds the marks whose meaning one answer would settle."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from .. import thresholds
from ..distributions import Value
from ..options import Options
from ..rules.board import FIELD_ZONES, TRAY_DICE, Board, Cell
from ..rules.dice_audit import fewest_dice
from ..rules.score import score_alone
from ..rules.sheet import Doubt, Habit, Shape, Sheet
from ..rules.zones import check_placement
from .own_sums import own_sums_vouch
from .posterior import estimate_zones

_CROSSINGS = (Shape.STRUCK, Shape.CROSS, Shape.BLOT)
_EVEN = 0.5


class _Group(NamedTuple):
    habit: Habit
    cells: list[Cell]
    fewest: int = 1  # that make a habit


def with_known_habits(board: Board, options: Options, sheet: Sheet) -> Sheet:
    """Where marks were said to count, so does a cell that only may be crossed, and one that numbers hang on."""
    if len(sheet.marks(Shape.COUNTED)) < thresholds.FEWEST_ALIKE:
        return sheet
    crossed = sheet.marks(*_CROSSINGS)
    seen = sheet.before_inference()
    filled = seen.with_values(dict.fromkeys(crossed, 1))

    def is_needed(cell: Cell) -> bool:
        cut_off = _stranded(board, options, filled.with_values({cell: None})) - _stranded(board, options, filled)
        return bool(cut_off - crossed.keys())

    return sheet.counting(cell for cell in crossed if cell in seen.values or is_needed(cell))


def habit_doubts(board: Board, options: Options, sheet: Sheet) -> tuple[Doubt, ...]:
    """The next question about a habit on an inferred sheet, if any. Its answer may settle or regroup other marks."""
    if not sheet.marks(*_CROSSINGS, Shape.FAINT, Shape.STROKE):
        return ()
    finder = _Finder(board, options, sheet)
    return next((doubts for group in finder.groups() if (doubts := finder.question(group))), ())


class _Finder:
    def __init__(self, board: Board, options: Options, sheet: Sheet) -> None:
        self._board, self._options, self._sheet = board, options, sheet
        self._stranded = partial(_stranded, board, options)
        self._marks = sheet.marks(*Shape)
        self._strokes = sheet.marks(Shape.STROKE)
        crossed = sheet.marks(*_CROSSINGS, Shape.FAINT)
        self._voided = [cell for cell in crossed if None in (self._seen(cell), sheet.values.get(cell))]
        self._illegal = {cell for fault in check_placement(board, sheet, options) for cell in fault.offending}
        self._has_a_habit = bool(sheet.marks(Shape.COUNTED))

    def groups(self) -> list[_Group]:
        return sorted([*self._crossed_and_faint(), *self._slashes()], key=lambda group: -len(group.cells))

    def question(self, group: _Group) -> tuple[Doubt, ...]:
        sheet, cells = self._sheet, group.cells
        if len(cells) < (1 if self._has_a_habit else group.fewest):
            return ()
        numbers = self._numbers(group)
        counted, empty = sheet.with_values(numbers), sheet.with_values(dict.fromkeys(cells))
        if not self._is_at_stake(cells, counted if group.habit is Habit.STROKES else empty, counted, empty):
            return ()
        counts = self._seems_to_count(group, counted, empty)
        in_order = filter(cells.__contains__, self._board.cells)
        answers = {cell: (numbers[cell], None) if counts else (None, numbers[cell]) for cell in in_order}
        return tuple(
            Doubt(
                cell,
                reading,
                _EVEN,
                (other,),
                sheet.evidence[cell].reason,
                habit=group.habit,
            )
            for cell, (reading, other) in answers.items()
        )

    def _crossed_and_faint(self) -> Iterator[_Group]:
        """Only those that a player could have reached."""
        repeats = self._repeats()
        stranded = self._stranded(self._sheet.with_values(dict.fromkeys(self._voided, 1)))
        shapes = {cell: self._marks[cell].shape for cell in self._voided if cell not in stranded | repeats.keys()}
        through = self._struck_throughout([cell for cell in shapes if shapes[cell] is not Shape.FAINT])
        is_bare = any(self._marks[cell].shape is Shape.CROSS for cell in repeats)
        yield _Group(Habit.REPEATED, list(repeats), 1 if is_bare else thresholds.FEWEST_ALIKE)
        yield _Group(Habit.CROSSED, through, thresholds.FEWEST_ALIKE)
        yield _Group(Habit.CROSSED, [cell for cell in self._ends_of_ruled_lines() if cell in shapes])
        for habit, kinds, fewest in (
            (Habit.CROSSED, (Shape.STRUCK, Shape.CROSS), thresholds.FEWEST_ALIKE),
            (Habit.CROSSED, _CROSSINGS, thresholds.FEWEST_BLOTS),
            (Habit.FAINT, (Shape.FAINT,), 1),
        ):
            yield _Group(habit, [cell for cell in shapes if shapes[cell] in kinds and cell not in through], fewest)

    def _struck_throughout(self, cells: Sequence[Cell]) -> list[Cell]:
        """In zones where many numbers are struck: the marks whose number is legal there, and what those hang on."""
        struck = Counter(cell.zone for cell in cells if self._marks[cell].shape is Shape.STRUCK)
        crossed = Counter(cell.zone for cell in cells)
        plain = Counter(cell.zone for cell in self._sheet.numbers(self._board.cells) if cell not in self._marks)
        zones = [zone for zone in struck if crossed[zone] > max(plain[zone] / 2, thresholds.FEWEST_ALIKE)]
        shown = {cell: self._marks[cell].numbers[0][0] for cell in cells if cell.zone in zones}
        sheet = self._sheet.with_values(shown)
        for cell in sorted(shown, key=lambda cell: self._marks[cell].shape is Shape.STRUCK):
            without = sheet.with_values({cell: None})
            if self._faults(without) < self._faults(sheet) and not self._holds_others(cell, sheet):
                sheet = without
        return [cell for cell in shown if cell in sheet.values]

    def _ends_of_ruled_lines(self) -> Iterator[Cell]:
        """A line through a forest's row may seem to cancel only its last number."""
        crossed = self._sheet.marks(*_CROSSINGS).keys()
        for line in (line for zone in self._board.zones if zone.name not in FIELD_ZONES for line in zone.lines):
            written = list(takewhile(self._sheet.values.__contains__, line))
            if not crossed.isdisjoint(written):
                yield from takewhile(crossed.__contains__, line[len(written) :])

    def _repeats(self) -> dict[Cell, Value]:
        """The marks straight above a pine column's number, with that number."""
        values = self._sheet.values
        signs = {cell for cell in self._voided if self._marks[cell].shape is not Shape.FAINT}
        if all(cell.zone == "pine" or cell not in self._illegal for cell in self._strokes):
            signs |= self._strokes.keys()
        repeats: dict[Cell, Value] = {}
        for bottom, *above in self._board.zone("pine").lines:
            if (number := values.get(bottom)) and bottom not in signs:
                run = takewhile(lambda cell: cell in signs or cell in values, above)
                repeats |= {cell: number for cell in run if cell in signs and self._seen(cell) != number}
        return repeats

    def _slashes(self) -> Iterator[_Group]:
        """A stroke that other numbers hang on is a 1, and shows how this player writes one."""
        stranded = self._stranded(self._sheet) | self._strokes.keys()
        ones = {cell for cell in self._strokes if self._stranded(self._sheet.with_values({cell: None})) - stranded}
        loose = [cell for cell in self._strokes if cell not in ones]
        steepest = max((self._strokes[cell].slant + thresholds.OTHER_SLANT for cell in ones), default=0)
        yield _Group(Habit.STROKES, [cell for cell in loose if self._strokes[cell].slant > steepest])
        was_emptied = any(isinstance(box, Cell) and box not in self._sheet.values for box in self._sheet.corrected)
        illegal = [cell for cell in loose if cell in self._illegal]
        if was_emptied or len(illegal) >= thresholds.FEWEST_ALIKE:
            yield _Group(Habit.STROKES, illegal or loose)

    def _numbers(self, group: _Group) -> dict[Cell, Value]:
        """What each cell holds if the marks count."""
        if group.habit is Habit.REPEATED:
            return {cell: number for cell, number in self._repeats().items() if cell in group.cells}
        if group.habit is Habit.STROKES:
            return {cell: self._seen(cell) for cell in group.cells}
        estimates, _ = estimate_zones(self._board, self._options, self._sheet.counting(group.cells), group.cells)
        return {cell: estimates[cell].reading or self._marks[cell].numbers[0][0] for cell in group.cells}

    def _is_at_stake(self, cells: Iterable[Cell], as_seen: Sheet, counted: Sheet, empty: Sheet) -> bool:
        """Whether the marks decide a fault, or points that the player's own sums do not vouch for."""
        board, other = self._board, counted if as_seen is empty else empty
        if self._faults(other) < self._faults(as_seen) or any(
            cell in self._strokes and cell in self._illegal for cell in cells
        ):
            return True
        return not own_sums_vouch(as_seen, score_alone(board, as_seen), score_alone(board, other))

    def _seems_to_count(self, group: _Group, counted: Sheet, empty: Sheet) -> bool:
        """Until someone answers. The dice are a witness: a player spends nearly all, and never more."""
        if (gained := self._faults(empty) - self._faults(counted)) or group.habit is Habit.FAINT:
            return gained > 0
        dice = self._board.rounds * TRAY_DICE
        is_affordable = fewest_dice(self._board, counted, self._options) <= dice
        is_short = fewest_dice(self._board, empty, self._options) < thresholds.DICE_USUALLY_SPENT * dice
        is_usual = group.habit is not Habit.CROSSED or any(
            self._marks[cell].shape is Shape.STRUCK for cell in group.cells
        )
        return is_affordable and (is_short or is_usual)

    def _seen(self, cell: Cell) -> Value:
        return self._sheet.evidence[cell].value

    def _faults(self, sheet: Sheet) -> int:
        return len(check_placement(self._board, sheet, self._options))

    def _holds_others(self, cell: Cell, sheet: Sheet) -> bool:
        return bool(self._stranded(sheet.with_values({cell: None})) - self._stranded(sheet))


def _stranded(board: Board, options: Options, sheet: Sheet) -> set[Cell]:
    faults = check_placement(board, sheet, options)
    return {cell for fault in faults if fault.rests_on_empty_boxes for cell in fault.offending}

"""Could the dice have made this sheet? Only a proof that they could not is a violation.

With a log, each die keeps its round and its square. The order of play is ignored, and a die may be split between
numbers (the linear relaxation). Both err in the player's favour: a shortage is a proof, and finding none is not.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import lru_cache, partial
from itertools import combinations, islice, product
from typing import NamedTuple

from .. import thresholds
from ..messages import Message, message
from ..options import Options
from .board import FACES, ICON_ZONES, TRAY_DICE, WHEEL, ZONE_ICONS, ZONES, Board, Cell, Tray
from .boxes import dice_log, round_ticks
from .faults import FaultCode, Violation
from .sheet import Look, Sheet
from .simplex import Demand, OutOfStepsError, shortage
from .zones import allowed_numbers, rules_of
from .zones.base import Handful

Number = tuple[str, int]  # with its zone
LoggedTray = tuple[int | None, ...]  # by square

_Written = Mapping[Cell, int]
_Explanation = tuple[Message, list[Cell]]


class DiceCheck(StrEnum):
    """Whether a sheet was held against logged dice."""

    PASSED = "passed"
    FAILED = "failed"
    UNCHECKED = "unchecked"  # there is no log, or too little of one, or the search ran out of steps


class Audit(NamedTuple):
    violations: tuple[Violation, ...]
    check: DiceCheck


def audit_dice(board: Board, sheet: Sheet, options: Options, rounds: int) -> Audit:
    """Holds the sheet against the dice of this many rounds: their number, and their faces where they are logged."""
    numbers, resources = _to_pay(board, sheet, options, rounds)
    found, trays = tuple(islice(_over_budget(numbers, resources, rounds), 1)), resources.trays
    with suppress(OutOfStepsError):
        if _short(numbers, resources):
            what, cells = _explained(numbers, resources)
            working = tuple(_log_working({cell: numbers[cell] for cell in cells}, resources))
            fault = Violation(FaultCode.DICE_LOG, tuple(cells), what, working=working)
            return Audit((*found, fault), DiceCheck.FAILED)
        if 2 * sum(tray.count(None) for tray in trays) < len(trays) * TRAY_DICE:
            return Audit(found, DiceCheck.PASSED)
    return Audit(found, DiceCheck.UNCHECKED)


def _to_pay(board: Board, sheet: Sheet, options: Options, rounds: int) -> tuple[dict[Cell, int], Resources]:
    numbers, icons = _sure_numbers_and_icons(board, sheet, options)
    squares = tuple(board.squares(zone, options) for zone in ZONES)
    return numbers, Resources(_known_dice(sheet, rounds), icons, squares, options)


def _short(numbers: _Written, resources: Resources) -> frozenset[Number]:
    """Returns numbers that the logged dice cannot all have made; none without a log."""
    written = Counter((cell.zone, number) for cell, number in numbers.items())
    return unpayable(written, resources) if any(map(any, resources.trays)) else frozenset()


def _sure_numbers_and_icons(board: Board, sheet: Sheet, options: Options) -> tuple[dict[Cell, int], tuple[str, ...]]:
    """Returns the numbers to pay for and the icons earned. An uncertain cell costs nothing but earns its icon."""
    doubted = sheet.looking(Look.COUNTED).union(doubt.box for doubt in sheet.uncertain)
    written = sheet.numbers(board.cells)
    sure = {cell: n for cell, n in written.items() if cell not in doubted and n in allowed_numbers(cell.zone, options)}
    earned = (board.icon(cell) for cell in board.cells if cell in written or cell in doubted)
    return sure, tuple(sorted(filter(None, earned)))


def unpaid_cells(board: Board, sheet: Sheet, options: Options, rounds: int) -> set[Cell]:
    """Returns cells of which at least one must go before the dice suffice, or none if they do."""
    numbers, resources = _to_pay(board, sheet, options, rounds)
    for fault in _over_budget(numbers, resources, rounds):
        return {box for box in fault.boxes if isinstance(box, Cell)} or set(numbers)
    with suppress(OutOfStepsError):
        short = _short(numbers, resources)
        return {cell for cell, number in numbers.items() if (cell.zone, number) in short}
    return set()


def fewest_dice(board: Board, sheet: Sheet, options: Options) -> int:
    """Returns the fewest dice that this sheet can have been written with."""
    return _dice_needed(*_sure_numbers_and_icons(board, sheet, options), options, ZONES)


def _dice_needed(numbers: _Written, icons: Sequence[str], options: Options, zones: Sequence[str]) -> int:
    """Counts the dice needed for these zones, when the free numbers go to the dearest cells."""
    paid = []
    for zone in zones:
        costs = (rules_of(zone, options).dice_for[n][0] for cell, n in numbers.items() if cell.zone == zone)
        paid += sorted(costs, reverse=True)[icons.count(ZONE_ICONS[zone]) :]
    return sum(sorted(paid, reverse=True)[icons.count(WHEEL) :])


def _over_budget(numbers: _Written, resources: Resources, rounds: int) -> Iterator[Violation]:
    """Counts dice without a log: the whole sheet against the tray, then each group of zones against its squares."""
    _, icons, squares, options = resources
    needed = partial(_dice_needed, numbers, icons, options)
    working = partial(_budget_working, numbers, icons, options)
    if needed(ZONES) > rounds * TRAY_DICE:
        what = message("rules.budget", needed=needed(ZONES), rounds=rounds, given=rounds * TRAY_DICE)
        yield Violation(FaultCode.DICE_BUDGET, round_ticks(rounds), what, working=working(ZONES))
    for zones in (zones for size in range(1, len(ZONES) + 1) for zones in combinations(ZONES, size)):
        served = len({square for zone in zones for square in squares[ZONES.index(zone)]})
        if served < TRAY_DICE and needed(zones) > rounds * served:
            names = tuple(message(f"terms.{zone}") for zone in zones)
            what = message("rules.budget_of_zones", zones=names, needed=needed(zones), given=rounds * served)
            cells = tuple(cell for cell in numbers if cell.zone in zones)
            yield Violation(FaultCode.DICE_BUDGET, cells, what, working=working(zones))


def _budget_working(
    numbers: _Written, icons: Sequence[str], options: Options, zones: Sequence[str]
) -> tuple[Message, ...]:
    """Counts the dice that each zone's numbers take, and those that the free numbers save."""
    dice = {zone: _dice_needed(numbers, (), options, [zone]) for zone in zones}
    written = Counter(cell.zone for cell in numbers)
    lines = [message("verdict.zone_takes", zone=message(f"terms.{z}"), n=written[z], dice=dice[z]) for z in zones]
    return (*lines, message("verdict.icons_save", n=sum(dice.values()) - _dice_needed(numbers, icons, options, zones)))


def _log_working(short: _Written, resources: Resources) -> Iterator[Message]:
    """Lists the numbers that cannot all be made, each round's dice that could help, and the free numbers."""
    wanted = {zone: sorted(n for cell, n in short.items() if cell.zone == zone) for zone in ZONES}
    for zone in filter(wanted.get, ZONES):
        yield message("verdict.zone_needs", zone=message(f"terms.{zone}"), numbers=tuple(wanted[zone]))
    for number, tray in enumerate(resources.trays, 1):
        ways = (used for zone in ZONES for n, used in _makeable(zone, tray, resources) if n in wanted[zone])
        faces = tuple(tray[square] or "?" for square in sorted({square for used in ways for square in used}))
        if faces:
            yield message("verdict.round_gave", round=number, dice=faces)
    yield message("verdict.icons_gave", n=_free_for([*short], resources))


def _known_dice(sheet: Sheet, rounds: int) -> tuple[LoggedTray, ...]:
    """Returns each round's logged faces. A gap or an uncertain die is None, which stands for any face."""
    doubted = {doubt.box for doubt in sheet.uncertain}
    known = {die: face for die, face in sheet.values.items() if face in FACES and die not in doubted}
    return tuple(tuple(map(known.get, tray)) for tray in dice_log(max(rounds, len(sheet.dice))))


def _makeable(zone: str, tray: LoggedTray, resources: Resources) -> Iterator[tuple[int, Handful]]:
    """Yields each number that a tray can make for this zone, with the squares that it takes."""
    rules = rules_of(zone, resources.options)
    for used in rules.handfuls(resources.squares[ZONES.index(zone)]):
        choices = ([face] if (face := tray[square]) else FACES for square in used)
        yield from ((n, used) for n in {rules.number_from(*faces) for faces in product(*choices)} if n)


class Resources(NamedTuple):
    """What a player had to pay with."""

    trays: tuple[LoggedTray, ...]
    icons: tuple[str, ...]
    squares: Tray
    options: Options


def unpayable(written: Counter[Number], resources: Resources) -> frozenset[Number]:
    """Returns numbers that cannot all have been paid for; none if there is no proof. Raises OutOfStepsError."""
    return _unpayable(tuple(sorted(written.items())), resources, thresholds.SIMPLEX_STEPS)


@lru_cache(maxsize=1024)  # every sheet is refereed again after each tap
def _unpayable(written: tuple[tuple[Number, int], ...], resources: Resources, step_limit: int) -> frozenset[Number]:
    if not written:
        return frozenset()
    stock, ways = _stock_and_ways(resources)
    places = {thing: place for place, thing in enumerate(stock)}
    demands = []
    for (zone, number), times in written:
        free = [(icon,) for icon in dict.fromkeys(resources.icons) if zone in ICON_ZONES[icon]]
        demands.append(Demand(times, [tuple(places[thing] for thing in way) for way in (*ways[zone, number], *free)]))
    return frozenset(written[place][0] for place in shortage(demands, list(stock.values()), step_limit))


def _stock_and_ways(resources: Resources) -> tuple[Counter[Hashable], dict[Number, dict[tuple[Hashable, ...], None]]]:
    """Returns what is in stock, and the ways to each number.

    Dice that can stand in for each other are one kind of thing.
    """
    stock: Counter[Hashable] = Counter(resources.icons)
    ways: dict[Number, dict[tuple[Hashable, ...], None]] = defaultdict(dict)
    alike = [
        at if resources.options.pairs == "touching" else tuple(at in squares for squares in resources.squares)
        for at in range(len(resources.trays[0]))
    ]
    for index, tray in enumerate(resources.trays):
        dice = [(index, face or 0, alike[at]) for at, face in enumerate(tray)]
        stock.update(dice)
        for zone in ZONES:
            for number, used in _makeable(zone, tray, resources):
                way: list[Hashable] = [*sorted(dice[at] for at in used)]
                face = tray[used[0]]
                if len(used) > 1 and face == tray[used[1]] and tray.count(face) % 2:
                    stock[index, face] = tray.count(face) // 2  # or three equal dice would make one and a half doubles
                    way.append((index, face))
                ways[zone, number][tuple(way)] = None
    return stock, ways


def _explained(numbers: _Written, resources: Resources) -> _Explanation:
    """Explains a shortage: one face runs short, or one number of one zone does, or else several together."""
    what, cells = _one_face(numbers, resources) or _one_number(numbers, resources) or _together(numbers, resources)
    return message("rules.log_by_places", what=what) if resources.options.places_matter else what, cells


def _one_face(numbers: _Written, resources: Resources) -> _Explanation | None:
    for face in reversed(FACES):
        alone = [zone for zone in ZONES if rules_of(zone, resources.options).dice_for.get(face) == (1,)]
        cells = [cell for cell, number in numbers.items() if number == face and cell.zone in alone]
        drafted, free = (
            sum(tray.count(face) + tray.count(None) for tray in resources.trays),
            _free_for(cells, resources),
        )
        if len(cells) > drafted + free:
            return message("rules.log_face", n=face, written=len(cells), most=drafted + free), cells
    return None


def _one_number(numbers: _Written, resources: Resources) -> _Explanation | None:
    for zone, number in dict.fromkeys((cell.zone, n) for cell, n in numbers.items()):
        cells = [cell for cell, n in numbers.items() if (cell.zone, n) == (zone, number)]
        ways = (_makeable(zone, tray, resources) for tray in resources.trays)
        made = sum(_most_at_once([used for n, used in of_tray if n == number]) for of_tray in ways)
        if len(cells) > made + (free := _free_for(cells, resources)):
            values = {"n": number, "written": len(cells), "most": made + free}
            return message("rules.log_sum", zone=message(f"terms.{zone}"), **values), cells
    return None


def _together(numbers: _Written, resources: Resources) -> _Explanation:
    """Leaves out each number without which the rest still cannot be paid for."""
    written = Counter((cell.zone, number) for cell, number in numbers.items())
    kept = unpayable(written, resources)
    with suppress(OutOfStepsError):
        for number in sorted({number for _, number in kept}):
            kept = unpayable(Counter({key: written[key] for key in kept if key[1] != number}), resources) or kept
    cells = [cell for cell, number in numbers.items() if (cell.zone, number) in kept]
    return message("rules.log_together"), cells


def _free_for(cells: Sequence[Cell], resources: Resources) -> int:
    zones = Counter(cell.zone for cell in cells)
    return sum(min(n, sum(zones[zone] for zone in ICON_ZONES[icon])) for icon, n in Counter(resources.icons).items())


def _most_at_once(ways: Sequence[Handful]) -> int:
    """Returns how many of these can be used, when no two may share a die."""
    most = {frozenset[int](): 0}  # by the squares spent
    for way in ways:
        for spent, count in list(most.items()):
            if spent.isdisjoint(way):
                most[spent.union(way)] = max(most.get(spent.union(way), 0), count + 1)
    return max(most.values())

"""Which numbers are the wrong ones, and what a game is worth once the table has struck some."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from ..rules.board import FIELD_ZONES, ZONES, Board, Cell
from ..rules.faults import CUT_OFF, Violation
from ..rules.game import Game
from ..rules.score import scores
from ..rules.sheet import Ruling, Sheet
from ..rules.zones import check_zone

_BEAM = 32  # covers kept at each step; only the majorities can make a dearer one the better


def with_wrong_numbers(game: Game, sheet: Sheet, faults: Sequence[Violation]) -> list[Violation]:
    """Names each fault's wrong numbers. A sheet cannot show which neighbour came later, so they are the cheapest."""
    wrong = {cell for fault in faults if not fault.is_clash for cell in fault.offending}

    def total_without(cells: Collection[Cell]) -> int:
        return scores(game.with_sheet(struck(sheet, {*wrong, *cells})))[sheet.seat].total

    for zone in FIELD_ZONES:
        clashes = [each.offending for each in faults if each.is_clash and each.offending[0].zone == zone]
        if open_clashes := [pair for pair in clashes if wrong.isdisjoint(pair)]:
            wrong |= max(_cheapest_covers(game.board, open_clashes), key=total_without)
    return [fault._replace(offending=tuple(cell for cell in fault.offending if cell in wrong)) for fault in faults]


def last_unpaid(game: Game, sheet: Sheet, unpaid: Callable[[Sheet], set[Cell]], wrong: Collection[Cell]) -> set[Cell]:
    """Finds numbers that could have been written last, and without which the dice suffice: the cheapest it can.

    `unpaid` gives the cells of which one must go, and `wrong` those that other faults strike anyway.
    """

    def without(cells: Iterable[Cell]) -> Sheet:
        return sheet.with_values(dict.fromkeys(cells))

    def cut_off(zone: str, gone: Collection[Cell]) -> set[Cell]:
        faults = check_zone(game.board.zone(zone), without(gone), game.options)
        return wrong_numbers(fault for fault in faults if fault.code in CUT_OFF)

    already = {cell for zone in ZONES for cell in cut_off(zone, ())}

    def with_later(cell: Cell, gone: set[Cell]) -> set[Cell]:
        """Adds a cell, and those that can only have been written after it."""
        gone = gone | {cell}
        while later := cut_off(cell.zone, gone) - already - gone:
            gone |= later
        return gone

    def cost(gone: set[Cell]) -> tuple[int, int, int, list[Cell]]:
        total = scores(game.with_sheet(struck(sheet, {*wrong, *gone})))[sheet.seat].total
        return -total, sum(bool(game.board.icon(cell)) for cell in gone), len(gone), sorted(gone)

    found, gone = list[set[Cell]](), set[Cell]()
    while short := unpaid(without(gone)):
        steps = sorted((with_later(cell, gone) for cell in short), key=cost)
        if not gone:  # one dearer step may be enough, where it takes several cheap ones
            found += islice((step for step in steps if not unpaid(without(step))), 1)
        gone = steps[0]
    for cell in sorted(gone, key=lambda cell: cost({cell}), reverse=True):  # later steps may have made it needless
        if cut_off(cell.zone, gone - {cell}) <= already and not unpaid(without(gone - {cell})):
            gone = gone - {cell}
    return min([*found, gone], key=cost)


def wrong_numbers(faults: Iterable[Violation]) -> set[Cell]:
    return {cell for fault in faults for cell in fault.offending}


def struck(sheet: Sheet, cells: Iterable[Cell]) -> Sheet:
    """Returns the sheet without these cells, for scoring alone: the rules are checked with them in place."""
    return replace(sheet.with_values(dict.fromkeys(cells)), origin=sheet.origin._replace(listed=not sheet.is_blank))


def fault_keys(faults: Iterable[Violation]) -> frozenset[str]:
    return frozenset(key for fault in faults if fault.breaks_a_rule for key in fault.keys)


def ruling_in_force(sheet: Sheet, faults: Iterable[Violation]) -> Ruling | None:
    """Returns the sheet's ruling if it covers all these faults. A new fault needs a new ruling."""
    keys = fault_keys(faults)
    return sheet.ruling if keys and (sheet.ruled_on is None or keys <= sheet.ruled_on) else None


def _cheapest_covers(board: Board, clashes: Iterable[Sequence[Cell]]) -> list[frozenset[Cell]]:
    """Returns weighted vertex covers, cheapest first: either a cell is struck, or all that it clashes with are."""
    neighbours: defaultdict[Cell, set[Cell]] = defaultdict(set)
    for a, b in clashes:
        neighbours[a].add(b)
        neighbours[b].add(a)

    @cache
    def covers(cells: frozenset[Cell]) -> list[tuple[int, int, frozenset[Cell]]]:
        """Returns the cheapest covers of these cells' clashes, each with its points and its size."""
        if not cells:
            return [(0, 0, frozenset())]
        rest = cells - {last := max(cells)}
        found: dict[frozenset[Cell], tuple[int, int]] = {}
        for chosen in [{last}, near] if (near := neighbours[last] & rest) else [set()]:
            price = sum(1 + board.almonds(cell) for cell in chosen)
            found |= {
                cover | chosen: (points + price, size + len(chosen)) for points, size, cover in covers(rest - chosen)
            }
        return [(*found[cover], cover) for cover in sorted(found, key=found.__getitem__)[:_BEAM]]

    return [cover for _, _, cover in covers(frozenset(neighbours))]

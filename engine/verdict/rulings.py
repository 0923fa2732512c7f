"""Which numbers are the wrong ones, and what a game is worth once the table has struck some."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice

from ..rules.board import FIELD_ZONES, Board, Cell
from ..rules.faults import Violation
from ..rules.game import Game
from ..rules.score import scores
from ..rules.sheet import Ruling, Sheet
from ..rules.zones import rules_of

_BEAM = 32  # covers kept at each step; only the majorities can make a dearer one the better


def with_wrong_numbers(game: Game, sheet: Sheet, faults: Sequence[Violation]) -> list[Violation]:
    """Names each fault's wrong numbers. A sheet cannot show which neighbour came later, so they are the cheapest."""
    wrong = {cell for fault in faults if not fault.is_clash for cell in fault.offending}

    def total_without(cells: Collection[Cell]) -> int:
        return scores(game.with_sheet(struck(sheet, {*wrong, *cells})))[sheet.seat].total

    for zone in FIELD_ZONES:
        clashes = [each.offending for each in faults if each.is_clash and each.offending[0].zone == zone]
        if open_clashes := tuple(pair for pair in clashes if wrong.isdisjoint(pair)):
            wrong |= max(_cheapest_covers(game.board, open_clashes), key=total_without)
    return [fault._replace(offending=tuple(cell for cell in fault.offending if cell in wrong)) for fault in faults]


def last_unpaid(game: Game, sheet: Sheet, unpaid: Callable[[Sheet], set[Cell]], wrong: Collection[Cell]) -> set[Cell]:
    """Finds numbers that could have been written last, and without which the dice suffice: the cheapest it can.

    `unpaid` gives the cells of which one must go, and `wrong` those that other faults strike anyway.
    """

    board, written = game.board, sheet.numbers(game.board.cells)
    reachable = _reach_finder(game, written)
    in_reach = reachable(())
    points = {cell: 0 if cell in wrong else board.almonds(cell) + (cell.zone in FIELD_ZONES) for cell in written}
    may_cost_more = {cell for cell in written if board.icon(cell) or cell.zone == "corn"}

    def short_without(gone: Iterable[Cell]) -> set[Cell]:
        return unpaid(sheet.with_values(dict.fromkeys(gone)))

    def with_later(gone: set[Cell]) -> set[Cell]:
        """Adds the cells that can only have been written after these."""
        return gone | (in_reach - reachable(gone))

    def price(cells: Collection[Cell]) -> tuple[int, int, int]:
        return sum(map(points.__getitem__, cells)), len(may_cost_more.intersection(cells)), len(cells)

    def cost(gone: set[Cell]) -> tuple[object, ...]:
        """Prices cells with the majorities too, which is slower."""
        return -scores(game.with_sheet(struck(sheet, {*wrong, *gone})))[sheet.seat].total, price(gone), sorted(gone)

    def cheapest_step(short: set[Cell], gone: set[Cell]) -> set[Cell]:
        best = set[Cell]()
        for cell in sorted(short, key=lambda cell: (price([cell]), cell)):
            if best and price(best) <= price([cell]):
                break
            best = min(filter(None, (best, with_later(gone | {cell}) - gone)), key=price)
        return best

    gone = set[Cell]()
    while short := short_without(gone):
        gone |= cheapest_step(short, gone)
    for cell in sorted(gone, key=lambda cell: (price([cell]), cell), reverse=True):  # later steps may spare it
        if with_later(fewer := gone - {cell}) == fewer and not short_without(fewer):
            gone = fewer
    # One dearer step may do where it took several cheap ones, and one that looks as cheap may keep a majority.
    steps = (with_later({cell}) for cell in short_without(()))
    cheaper = sorted(
        (step for step in steps if price(step)[0] <= price(gone)[0] + game.options.points_a_majority), key=cost
    )
    return min([gone, *islice((step for step in cheaper if not short_without(step)), 1)], key=cost)


def _reach_finder(game: Game, written: Collection[Cell]) -> Callable[[Collection[Cell]], set[Cell]]:
    """Returns what finds the written cells that are still joined to their zone's start when some are gone."""
    zones = [(zone, rules_of(zone.name, game.options)) for zone in game.board.zones]
    starts = [cell for zone, rules in zones for cell in rules.first_cells(zone)]
    onward = {
        cell: [other for other, _ in rules.openings_after(zone, cell, {cell: rules.numbers[0]})]
        for zone, rules in zones
        for cell in zone.cells
    }

    def reachable(gone: Collection[Cell]) -> set[Cell]:
        left, waiting = set(written).difference(gone), list(starts)
        kept = left.copy()
        for cell in waiting:
            if cell in left:
                left.remove(cell)
                waiting += onward[cell]
        return kept - left

    return reachable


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


@lru_cache(maxsize=16)  # a sheet is refereed again after each tap
def _cheapest_covers(board: Board, clashes: tuple[tuple[Cell, ...], ...]) -> list[frozenset[Cell]]:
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

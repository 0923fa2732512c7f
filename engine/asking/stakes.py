"""What hangs on an open box: someone's total, a fault that is reported, or one that is not."""

from collections.abc import Iterator, Mapping

from ..rules.board import Cell
from ..rules.boxes import Box, zone_of
from ..rules.doubts import Reason
from ..rules.game import Game
from ..rules.misreadings import clears
from ..rules.placement import check_placement, check_zone
from ..rules.score import Score, scores
from .caution import Caution
from .chances import Value
from .own_sums import behind_own_sums, own_sums_say
from .weighing import Weighed

Mates = Mapping[Box, tuple[Box, ...]]

_POSSIBLE = 1e-4
_SURELY_EMPTY = 0.98


def worth_asking(game: Game, weighed: Weighed, mates: Mates, caution: Caution) -> set[Box]:
    """Among the cells and thick boxes. `game` holds everyone's latest readings."""
    points = scores(game)
    asked = {
        box
        for box in weighed.doubts
        if zone_of(box)
        and (
            _is_unseen_number(box, weighed)
            or _risk_to_totals(box, game, points, weighed, mates, caution) > caution.wrong_total
            or _may_hide_a_fault(box, game, weighed, mates, caution)
        )
    }
    if box := behind_own_sums(game, points[weighed.sheet.seat], weighed, asked, caution):
        asked.add(box)
    return asked | _behind_faults(game, weighed, mates, asked)


def rivals(box: Box, weighed: Weighed, least: float = _POSSIBLE) -> Iterator[tuple[Value, float]]:
    reading = weighed.doubts[box].reading
    return ((value, chance) for value, chance in weighed.chances[box].items() if value != reading and chance > least)


def _ways(box: Box, value: Value, mates: Mates) -> list[dict[Box, Value]]:
    """The box may be misread alone, or with its whole column or patch."""
    is_shared = value is not None and len(mates[box]) > 1
    return [{box: value}, dict.fromkeys(mates[box], value)] if is_shared else [{box: value}]


def _is_unseen_number(box: Box, weighed: Weighed) -> bool:
    """Nobody can vouch for a number that the photo does not show."""
    is_unseen = isinstance(box, Cell) and weighed.doubts[box].reason is Reason.HIDDEN
    return is_unseen and weighed.chances[box][None] < _SURELY_EMPTY


def _risk_to_totals(
    box: Box, game: Game, points: Mapping[int, Score], weighed: Weighed, mates: Mates, caution: Caution
) -> float:
    if not isinstance(box, Cell):
        return 0
    sheet, reading = weighed.sheet, weighed.doubts[box].reading
    is_final = not game.may_change
    at_risk = 0.0
    for value, chance in rivals(box, weighed, least=caution.wrong_total / caution.own_sum_odds / 2):
        if box.zone == "corn" or None in (value, reading):
            odds = [0.0]
            for way in _ways(box, value, mates):
                other = scores(game.with_sheet(sheet.with_values(way)))
                if other != points or (box.zone == "corn" and not is_final):
                    odds.append(own_sums_say(sheet, points[sheet.seat], other[sheet.seat], is_final, caution))
            at_risk += chance * max(odds)
    return at_risk / (at_risk + weighed.chances[box][reading])


def _may_hide_a_fault(box: Box, game: Game, weighed: Weighed, mates: Mates, caution: Caution) -> bool:
    if 1 - weighed.doubts[box].confidence < caution.illegal:
        return False
    zone = game.board.zone(zone_of(box) or "")

    def faults(changes: Mapping[Box, Value]) -> int:
        return len(check_zone(zone, weighed.sheet.with_values(changes), game.options))

    now = faults({})
    return caution.illegal < sum(
        chance
        for value, chance in rivals(box, weighed, least=caution.illegal / 10)
        if all(faults(way) > now for way in _ways(box, value, mates))
    )


def _behind_faults(game: Game, weighed: Weighed, mates: Mates, asked: set[Box]) -> set[Box]:
    """For each fault, the one box that is likeliest to undo it. Its answer shows whether another must be asked."""
    found: set[Box] = set()
    for fault in check_placement(game.board, weighed.sheet, game.options):
        undoing = {
            box: sum(
                weighed.chances[box][value]
                for value in doubt.alternatives
                if any(clears(way, fault, game, weighed.sheet) for way in _ways(box, value, mates))
            )
            for box, doubt in weighed.doubts.items()
            if zone_of(box) == zone_of(fault.boxes[0])
        }
        involved = {box: 1 - weighed.doubts[box].confidence for box in fault.boxes if box in weighed.doubts}
        suspects = {box: chance for box, chance in undoing.items() if chance} or involved
        if suspects and (asked | found).isdisjoint(suspects):
            found.add(max(suspects, key=suspects.__getitem__))
    return found

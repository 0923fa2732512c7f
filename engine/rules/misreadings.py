"""Nobody is accused on a reading that is still in question."""

from collections.abc import Iterator, Mapping, Sequence

from .boxes import Box, Die, zone_of
from .doubts import Doubt, Reason
from .faults import DICE_FAULTS, Violation
from .game import Game
from .placement import check_zone
from .sheet import Sheet

_SHAKY = 0.9  # a die read with less confidence
_MOST_DICE_ASKED = 3
_MOST_SHAKY_DICE = 8


def may_be_a_misreading(fault: Violation, game: Game, sheet: Sheet) -> bool:
    """A rule that is broken only by a doubtful reading is reported once someone has settled it."""
    if fault.code in DICE_FAULTS:
        return False  # the audit already leaves doubts out
    doubts = [doubt for doubt in sheet.doubts if zone_of(doubt.box) == zone_of(fault.boxes[0])]
    hidden = {doubt.box for doubt in doubts if doubt.reason is Reason.HIDDEN}
    if hidden.intersection(fault.boxes) or (hidden and fault.rests_on_empty_boxes):
        return True
    return any(clears(changes, fault, game, sheet) for changes in _other_readings(doubts))


def clears(changes: Mapping[Box, int | None], fault: Violation, game: Game, sheet: Sheet) -> bool:
    zone = game.board.zone(zone_of(fault.boxes[0]) or "")
    after = check_zone(zone, sheet.with_values(changes), game.options)
    return all((other.code, other.boxes) != (fault.code, fault.boxes) for other in after)


def log_is_messy(sheet: Sheet) -> bool:
    """Some die cannot be read at all, too many are shaky to ask about, or the questions have run out."""
    dice = [doubt for doubt in sheet.unsure if isinstance(doubt.box, Die)]
    is_gappy = bool(sheet.dice) and any(doubt.reading is None and doubt.confidence < _SHAKY for doubt in dice)
    is_left_open = bool(dice) and sum(isinstance(box, Die) for box in sheet.corrected) >= _MOST_DICE_ASKED
    return is_gappy or is_left_open or sum(doubt.confidence < _SHAKY for doubt in dice) > _MOST_SHAKY_DICE


def with_trusted_log(game: Game, sheet: Sheet) -> Sheet:
    """Without its dice, if they are too messy or may be someone else's."""
    if game.log_may_be_anothers(sheet) or log_is_messy(sheet):
        return sheet.only(lambda box: not isinstance(box, Die))
    return sheet


def _other_readings(doubts: Sequence[Doubt]) -> Iterator[dict[Box, int | None]]:
    for doubt in doubts:
        shared = [other.box for other in doubts if doubt.question is not None and other.question == doubt.question]
        for value in doubt.alternatives:
            yield {doubt.box: value}
            if len(shared) > 1:
                yield dict.fromkeys(shared, value)
    if len(doubts) > 1:
        yield {doubt.box: doubt.alternatives[0] for doubt in doubts if doubt.alternatives}

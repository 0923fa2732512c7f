"""A simulated player, who compares the check with the paper and mends only what the check shows."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from farmster.app.views.check import Check, check_of
from farmster.engine.ledger.answers import all_turned, answer_facts, as_shown
from farmster.engine.ledger.facts import Checked, Mended
from farmster.engine.ledger.ledger import Ledger
from farmster.engine.rules.board import ZONES
from farmster.engine.rules.boxes import CLAIMED, TICKED, Box, Claim, Die
from farmster.engine.rules.sheet import COUNTS, Answer, Sheet

Written = Mapping[int, Mapping[Box, int]]  # by seat
_Mend = tuple[Sheet, Mapping[Box, Answer], int]  # with the taps that it takes

_ON_THE_KEYPAD = 2  # taps


def checked_truly(ledger: Ledger, written: Written) -> tuple[Ledger, Mapping[int, list[int]]]:
    """Does every check. Returns the ledger then, and for each seat the taps that each of its checks took."""
    taps, so_far = defaultdict[int, list[int]](list), Counter[int]()
    while sheet := next((sheet for sheet in ledger.game.sheets if sheet.doubts), None):
        step, doubt = f"tap{len(ledger.facts)}", sheet.doubts[0]
        if doubt.is_about_rounds:
            ledger = ledger.with_facts(*answer_facts(step, ledger.game, sheet, doubt.box, TICKED))
        elif mend := next(_mends(check_of(ledger.game, sheet), written), None):
            whose, answers, cost = mend
            so_far[whose.seat] += cost
            ledger = ledger.with_facts(Mended(step, whose.origin.id or "", answers))
        else:
            taps[sheet.seat].append(so_far.pop(sheet.seat, 0) + 1)
            ledger = ledger.with_facts(Checked(step, sheet.origin.id or "", as_shown(sheet)))
    return ledger, taps


def _mends(check: Check, written: Written) -> Iterator[_Mend]:
    """Yields what is wrong on the screen. Beyond the outlined boxes, the player looks only when told to compare all."""
    sheet, own = check.sheet, written[check.sheet.seat]
    buttons = [all_turned(sheet, counts, zone) for counts in (True, False) for zone in (None, *ZONES)]
    gains = [sum(1 if (box in own) == (said is not None) else -1 for box, said in each.items()) for each in buttons]
    if max(gains) > 1:
        yield sheet, buttons[gains.index(max(gains))], 1
    compared = [cell for zone in check.zones for cell in zone.cells] if check.compares_all else []
    dice = [box for box in own if isinstance(box, Die)] if check.shows_dice else []
    digits = [box for part in check.sums for box in CLAIMED[part]]
    for box in (*(doubt.box for doubt in sheet.doubts), *compared, *dice, *digits):
        if isinstance(box, Claim) and sheet.claimed(box.part) == Sheet(0, values=own).claimed(box.part):
            continue
        if check.opens_keypad(box) and sheet.values.get(box) != own.get(box):
            yield sheet, {box: own.get(box)}, _ON_THE_KEYPAD
        elif (box in sheet.values) != (box in own):
            yield sheet, {box: COUNTS if box in own else None}, 1
    for other, cells in check.corn:
        for cell in (cell for cell in cells if other.values[cell] != written[other.seat].get(cell)):
            yield other, {cell: written[other.seat].get(cell)}, _ON_THE_KEYPAD

"""How one game goes at the table: the first verdict, its checks done truly, and the last verdict."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from farmster.engine.ledger.facts import Opened
from farmster.engine.ledger.ledger import Ledger
from farmster.engine.rules.boxes import CLAIMED, Box, Claim, Die
from farmster.engine.rules.dice_audit import DiceCheck
from farmster.engine.rules.faults import FaultCode, Violation
from farmster.engine.rules.game import Game
from farmster.engine.rules.score import scores
from farmster.engine.rules.sheet import Sheet
from farmster.engine.verdict.referee import PlayerVerdict, Verdict
from training.habits import Drawn

from .player import checked_truly
from .sheets import Truth


class Outcome(NamedTuple):
    game: Counter[str]
    sheets: list[tuple[Truth, Counter[str]]]
    first: Verdict
    last: Verdict


def outcome_of(read: Game, truths: Sequence[Truth]) -> Outcome:
    true = scores(replace(read, sheets=tuple(Sheet(truth.seat, values=truth.values) for truth in truths)))
    unread = len(truths) - len(read.sheets)
    truths = [truth for truth in truths if any(sheet.seat == truth.seat for sheet in read.sheets)]
    ledger = Ledger(read.board).with_facts(Opened("opened", read))
    checked, taps = checked_truly(ledger, {truth.seat: truth.values for truth in truths})
    first, last = ledger.verdict, checked.verdict

    def is_right(verdict: Verdict) -> bool:
        return not unread and all(player.score.total == true[player.sheet.seat].total for player in verdict.players)

    is_honest = not any(truth.planted for truth in truths)
    counts = Counter(
        games=1,
        unread=unread,
        honest_games=is_honest,
        final_at_once=is_honest and not first.provisional,
        right_at_once=is_right(first),
        right_in_the_end=is_right(last),
        wrong_unasked=not first.provisional and not is_right(first),
        final_but_wrong=any(not verdict.provisional and not is_right(verdict) for verdict in (first, last)),
    )
    sheets = [
        (truth, _reading(before.sheet, truth, read) + _checking(before, after, truth, taps[truth.seat]))
        for truth, before, after in zip(truths, first.players, last.players, strict=True)
    ]
    for (truth, counted), player in zip(sheets, last.players, strict=True):
        counted["wrong_total"] += player.score.total != true[truth.seat].total
    return Outcome(counts, sheets, first, last)


def misread(sheet: Sheet, truth: Truth) -> set[Box]:
    """A forgotten tick is not on the paper, and an own sum that is not a digit to a box may be ignored."""
    written = {box: value for box, value in truth.values.items() if truth.marks.get(box) is not Drawn.FORGOTTEN}
    wrong = {box for box in (*written, *sheet.values) if written.get(box) != sheet.values.get(box)}
    for part, row in CLAIMED.items():
        is_loose = truth.marks.get(row[0]) is Drawn.LOOSE_TOTAL
        if is_loose and sheet.claimed(part) in (None, Sheet(0, values=written).claimed(part)):
            wrong.difference_update(row)
    return wrong


def unlisted(sheet: Sheet, truth: Truth) -> set[Box]:
    """Misread, and in neither list. One open digit leaves a whole own sum unchecked."""
    listed = {doubt.box for doubt in sheet.uncertain}
    return (
        misread(sheet, truth)
        - listed
        - {box for each in listed if isinstance(each, Claim) for box in CLAIMED[each.part]}
    )


def _reading(sheet: Sheet, truth: Truth, game: Game) -> Counter[str]:
    wrong, silent = misread(sheet, truth), unlisted(sheet, truth)
    written = truth.values.keys() & game.board.cells
    blank = set(game.board.cells) - written
    dice = {box for box in truth.values if isinstance(box, Die)}
    struck = {die for die in dice if die in truth.marks}
    counts = Counter(sheets=1, logs=bool(dice))
    for name, boxes in (("written", written), ("blank", blank), ("clean_dice", dice - struck), ("struck_dice", struck)):
        counts.update({name: len(boxes), f"{name}_right": len(boxes - wrong)})
    counts.update(unlisted=bool(silent - dice), unlisted_dice=bool(silent & dice))
    counts.update(unsure=len(sheet.unsure), unsure_dice=sum(isinstance(doubt.box, Die) for doubt in sheet.unsure))
    return counts


def _checking(first: PlayerVerdict, last: PlayerVerdict, truth: Truth, taps: Sequence[int]) -> Counter[str]:
    def false_faults(player: PlayerVerdict) -> list[Violation]:
        excused = [box for part in truth.misadded for box in CLAIMED[part]]
        return [fault for fault in player.violations if not truth.planted and set(fault.boxes).isdisjoint(excused)]

    def reports(player: PlayerVerdict, boxes: Sequence[Box]) -> bool:
        return any(set(fault.boxes) & set(boxes) for fault in player.violations)

    plain_sums = [CLAIMED[part] for part in truth.misadded if CLAIMED[part][0] not in truth.marks]
    is_neat = not (truth.planted or truth.misadded or truth.is_marked)
    return Counter(f"taps {count}" for count in taps) + Counter(
        checks=len(taps),
        taps=sum(taps),
        checked_twice=len(taps) > 1,
        neat=is_neat,
        neat_checked=is_neat and bool(taps),
        honest=not truth.planted,
        accused_unasked=bool(false_faults(first)),
        accused_in_the_end=any(fault.breaks_a_rule for fault in false_faults(last)),
        planted=truth.planted is not None,
        planted_found=truth.planted is not None and any(f.code is not FaultCode.CLAIMED_SCORE for f in last.violations),
        misadded=len(plain_sums),
        misadded_found=sum(reports(last, row) for row in plain_sums),
        unchecked_logs=bool(last.sheet.dice) and last.dice_check is DiceCheck.UNCHECKED,
    )

"""How one game goes at the table: the first verdict, its questions answered truly, and the last verdict."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from farmster.engine.ledger.answers import answer_facts, habit_facts
from farmster.engine.ledger.facts import BoxAnswered, MarksCount
from farmster.engine.rules.boxes import CLAIMED, Box, Claim, Die
from farmster.engine.rules.faults import FaultCode, Violation
from farmster.engine.rules.game import Game
from farmster.engine.rules.score import scores
from farmster.engine.rules.sheet import Doubt, Sheet
from farmster.engine.thresholds import MOST_QUESTIONS
from farmster.engine.verdict.questions import with_questions
from farmster.engine.verdict.referee import PlayerVerdict, Verdict, referee
from training.habits import Drawn

from .sheets import Truth


class Outcome(NamedTuple):
    game: Counter[str]
    sheets: list[tuple[Truth, Counter[str]]]
    asked: Mapping[int, Sequence[Sequence[Doubt]]]  # each seat's questions, in order


def outcome_of(read: Game, truths: Sequence[Truth]) -> Outcome:
    true = scores(replace(read, sheets=tuple(Sheet(truth.seat, values=truth.values) for truth in truths)))
    unread = len(truths) - len(read.sheets)
    truths = [truth for truth in truths if any(sheet.seat == truth.seat for sheet in read.sheets)]
    game = with_questions(read)
    first = referee(game)
    questions = defaultdict[int, list[Sequence[Doubt]]](list)
    while asking := [(sheet, truth) for sheet, truth in zip(game.sheets, truths, strict=True) if sheet.doubts]:
        sheet, truth = asking[0]
        questions[sheet.seat].append(sheet.questions[0])
        game = with_questions(game.with_sheet(answered_truly(sheet, truth.values)))
    last = referee(game)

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
        (truth, _reading(before.sheet, truth, read) + _asking(before, after, truth, questions[truth.seat]))
        for truth, before, after in zip(truths, first.players, last.players, strict=True)
    ]
    for (truth, counted), player in zip(sheets, last.players, strict=True):
        counted["wrong_total"] += player.score.total != true[truth.seat].total
    return Outcome(counts, sheets, questions)


def answered_truly(sheet: Sheet, written: Mapping[Box, int]) -> Sheet:
    """After its first question, by someone who looks at every crop and taps a button if one fits."""
    doubt = sheet.doubts[0]
    if doubt.habit:
        facts = habit_facts("answer", sheet, doubt.box, written)
    else:
        facts = answer_facts("answer", sheet, doubt.box, written.get(doubt.box))
    for fact in facts:
        if isinstance(fact, BoxAnswered):
            sheet = sheet.settled(dict.fromkeys(fact.boxes, fact.value))
        elif isinstance(fact, MarksCount):
            sheet = sheet.counting(fact.boxes)
    return sheet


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


def _asking(
    first: PlayerVerdict, last: PlayerVerdict, truth: Truth, questions: Sequence[Sequence[Doubt]]
) -> Counter[str]:
    def false_faults(player: PlayerVerdict) -> list[Violation]:
        excused = [box for part in truth.misadded for box in CLAIMED[part]]
        return [fault for fault in player.violations if not truth.planted and set(fault.boxes).isdisjoint(excused)]

    def reports(player: PlayerVerdict, boxes: Sequence[Box]) -> bool:
        return any(set(fault.boxes) & set(boxes) for fault in player.violations)

    about = [[doubt.box for doubt in question] for question in questions]
    asked = {box for boxes in about for box in boxes}
    is_reported = first.sheet.values.get(truth.planted) == truth.values.get(truth.planted) and any(  # type: ignore[arg-type]
        fault.code is not FaultCode.CLAIMED_SCORE for fault in last.violations
    )
    plain_sums = [CLAIMED[part] for part in truth.misadded if CLAIMED[part][0] not in truth.marks]
    unasked = [] if first.sheet.doubts else false_faults(first)
    return Counter({f"asked {len(questions)}": 1}) + Counter(
        questions=len(questions),
        honest_questions=0 if truth.planted else len(questions),
        many_questions=len(questions) > MOST_QUESTIONS,
        retakes_asked=any(each.is_one_of_many for each in first.sheet.doubts),
        needless=sum(all(first.sheet.values.get(box) == truth.values.get(box) for box in each) for each in about),
        honest=not truth.planted,
        accused_unasked=bool(unasked),
        rule_accused_unasked=any(fault.breaks_a_rule for fault in unasked),
        accused_in_the_end=bool(false_faults(last)),
        planted=truth.planted is not None,
        planted_found=truth.planted is not None and (truth.planted in asked or is_reported),
        misadded=len(plain_sums),
        misadded_found=sum(reports(last, row) for row in plain_sums),
        unchecked_logs=first.dice_unchecked,
    )

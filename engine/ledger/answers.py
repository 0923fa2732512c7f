"""What a person says, as facts. The app, `--review` and `settle` all answer through these."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from ..distributions import Value
from ..rules.boxes import Box, Tick
from ..rules.sheet import Doubt, Habit, Reason, Ruling, Sheet, question_about
from ..verdict.referee import PlayerVerdict
from .facts import BoxAnswered, Fact, MarksCount, Ruled, Stopped
from .ledger import Ledger


def values_meant(question: Sequence[Doubt], box: Box, value: Value) -> dict[Box, Value]:
    """An answer about one box settles all that share its question."""
    doubts = {doubt.box: doubt for doubt in question}
    if box not in doubts or doubts[box].is_one_of_many or doubts[box].habit:
        return {box: value}
    if doubts[box].reason is not Reason.CHANGED:
        return dict.fromkeys(doubts, value)
    # The value says which of two photos is right.
    if value == doubts[box].reading:
        return {at: doubt.reading for at, doubt in doubts.items()}
    if value in doubts[box].alternatives:
        return {at: next(iter(doubt.alternatives), None) for at, doubt in doubts.items()}
    return {box: value}


def answer_facts(step: str, sheet: Sheet, box: Box, value: Value) -> list[Fact]:
    question = question_about(sheet, box)
    if question and question[0].habit and value in next(each for each in question if each.box == box).offers:
        return habit_facts(step, sheet, box, () if value is None else [doubt.box for doubt in question])
    facts = _answered(step, sheet, values_meant(question, box, value))
    was_unticked = any((doubt.box, doubt.reason) == (box, Reason.UNTICKED) for doubt in question)
    if was_unticked and value is None and isinstance(box, Tick):
        facts.append(Stopped(f"{step}.stopped", box.round - 1))
    return facts


def habit_facts(step: str, sheet: Sheet, box: Box, counting: Collection[Box]) -> list[Fact]:
    """Of the marks that are asked about with this box, these count and the others are empty."""
    question = question_about(sheet, box)
    numbers = {each.box: each.reading if each.reading is not None else each.alternatives[0] for each in question}
    is_unread = any(doubt.habit in (Habit.CROSSED, Habit.FAINT) for doubt in question)
    unread = tuple(each for each in numbers if is_unread and each in counting)
    said = {each: number if each in counting else None for each, number in numbers.items() if each not in unread}
    counted = [MarksCount(f"{step}.count", sheet.origin.id or "", unread)] if unread else []
    return [*counted, *_answered(step, sheet, said)]


def _answered(step: str, sheet: Sheet, values: Mapping[Box, Value]) -> list[Fact]:
    by_value: defaultdict[Value, list[Box]] = defaultdict(list)
    for box, value in values.items():
        by_value[value].append(box)
    return [
        BoxAnswered(f"{step}.{index}", sheet.origin.id or "", tuple(boxes), value)
        for index, (value, boxes) in enumerate(by_value.items())
    ]


def ruling_fact(step: str, player: PlayerVerdict, ruling: Ruling | None) -> Ruled:
    return Ruled(step, player.sheet.origin.id or "", ruling, player.fault_keys)


def with_rulings(ledger: Ledger, ruling: Ruling | None) -> Ledger:
    """The same for every broken rule."""
    faulty = (player for player in ledger.verdict.players if player.fault_keys)
    return ledger.with_facts(*(ruling_fact(f"ruled-{each.sheet.seat}", each, ruling) for each in faulty if ruling))

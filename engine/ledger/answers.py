"""What a person says, as facts. The app, `--review` and `settle` all answer through these."""

from collections import defaultdict
from collections.abc import Sequence

from ..distributions import Value
from ..rules.boxes import Box, Tick
from ..rules.sheet import Doubt, Habit, Reason, Ruling, Shape, Sheet, asked_with
from ..verdict.referee import PlayerVerdict
from .facts import BoxAnswered, Fact, MarksCount, MarksGrouped, Ruled, Stopped
from .ledger import Ledger

ONLY_SOME = 99  # in place of a number, as the answer about a habit: some of its cells count, and others do not


def values_meant(question: Sequence[Doubt], box: Box, value: Value) -> dict[Box, Value]:
    """An answer about one box settles all that share its question."""
    doubts = {doubt.box: doubt for doubt in question}
    if box not in doubts or (doubts[box].is_one_of_many and not doubts[box].habit):
        return {box: value}
    if doubts[box].reason is not Reason.CHANGED and not doubts[box].habit:
        return dict.fromkeys(doubts, value)
    # The value says which of two photos is right, or whether marks count.
    if value == doubts[box].reading:
        return {at: doubt.reading for at, doubt in doubts.items()}
    if value in doubts[box].alternatives:
        return {at: next(iter(doubt.alternatives), None) for at, doubt in doubts.items()}
    return {box: value}


def answer_facts(step: str, sheet: Sheet, box: Box, value: Value) -> list[Fact]:
    by_value: defaultdict[Value, list[Box]] = defaultdict(list)
    question = [doubt for doubt in sheet.doubts if doubt.box in asked_with(sheet, box)]
    habit, boxes, paper = question[0].habit if question else None, asked_with(sheet, box), sheet.origin.id or ""
    if value == ONLY_SOME and box in sheet.marks(*Shape):  # also if another phone has split the group already
        return [MarksGrouped(f"{step}.{index}", paper, part) for index, part in enumerate(_split(question))]
    if habit in (Habit.CROSSED, Habit.FAINT) and value is not None:
        return [BoxAnswered(f"{step}.0", paper, (box,), value), MarksCount(f"{step}.1", paper, boxes)]
    for at, meant in values_meant(question, box, value).items():
        by_value[meant].append(at)
    facts: list[Fact] = [
        BoxAnswered(f"{step}.{index}", paper, tuple(alike), meant)
        for index, (meant, alike) in enumerate(by_value.items())
    ]
    was_unticked = any((doubt.box, doubt.reason) == (box, Reason.UNTICKED) for doubt in question)
    if was_unticked and value is None and isinstance(box, Tick):
        facts.append(Stopped(f"{step}.stopped", box.round - 1))
    return facts


def _split(question: Sequence[Doubt]) -> list[tuple[Box, ...]]:
    """The cells that the rules speak for or against, and the others; or else two halves."""
    settled = [doubt.confidence == question[0].confidence for doubt in question]
    sides = [2 * place < len(question) for place in range(len(question))] if all(settled) else settled
    return [tuple(doubt.box for doubt, at in zip(question, sides, strict=True) if at == side) for side in (True, False)]


def ruling_fact(step: str, player: PlayerVerdict, ruling: Ruling | None) -> Ruled:
    return Ruled(step, player.sheet.origin.id or "", ruling, player.fault_keys)


def with_rulings(ledger: Ledger, ruling: Ruling | None) -> Ledger:
    """The same for every broken rule."""
    faulty = (player for player in ledger.verdict.players if player.fault_keys)
    return ledger.with_facts(*(ruling_fact(f"ruled-{each.sheet.seat}", each, ruling) for each in faulty if ruling))

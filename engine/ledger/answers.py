"""What a person says, as facts. The app, `--review` and `settle` all answer through these."""

from collections import defaultdict
from collections.abc import Sequence

from ..distributions import Value
from ..rules.boxes import Box, Tick
from ..rules.sheet import Doubt, Reason, Ruling, Sheet, asked_with
from ..verdict.referee import PlayerVerdict
from .facts import BoxAnswered, Fact, Ruled, Stopped
from .ledger import Ledger


def values_meant(question: Sequence[Doubt], box: Box, value: Value) -> dict[Box, Value]:
    """An answer about one box settles all that share its question."""
    doubts = {doubt.box: doubt for doubt in question}
    if box not in doubts or doubts[box].reason is not Reason.CHANGED:
        return dict.fromkeys(doubts or [box], value)
    # The value says which of two photos is right.
    if value == doubts[box].reading:
        return {at: doubt.reading for at, doubt in doubts.items()}
    if value in doubts[box].alternatives:
        return {at: next(iter(doubt.alternatives), None) for at, doubt in doubts.items()}
    return {box: value}


def answer_facts(step: str, sheet: Sheet, box: Box, value: Value) -> list[Fact]:
    by_value: defaultdict[Value, list[Box]] = defaultdict(list)
    question = [doubt for doubt in sheet.doubts if doubt.box in asked_with(sheet, box)]
    for at, meant in values_meant(question, box, value).items():
        by_value[meant].append(at)
    facts: list[Fact] = [
        BoxAnswered(f"{step}.{index}", sheet.origin.id or "", tuple(boxes), meant)
        for index, (meant, boxes) in enumerate(by_value.items())
    ]
    was_unticked = any((doubt.box, doubt.reason) == (box, Reason.UNTICKED) for doubt in question)
    if was_unticked and value is None and isinstance(box, Tick):
        facts.append(Stopped(f"{step}.stopped", box.round - 1))
    return facts


def ruling_fact(step: str, player: PlayerVerdict, ruling: Ruling | None) -> Ruled:
    return Ruled(step, player.sheet.origin.id or "", ruling, player.fault_keys)


def with_rulings(ledger: Ledger, ruling: Ruling | None) -> Ledger:
    """The same for every broken rule."""
    faulty = (player for player in ledger.verdict.players if player.fault_keys)
    return ledger.with_facts(*(ruling_fact(f"ruled-{each.sheet.seat}", each, ruling) for each in faulty if ruling))

"""What a person says, as facts. The app, `--review` and `settle` all answer through these."""

from collections.abc import Mapping

from ..distributions import Value
from ..rules.boxes import CLAIMED, Box, Claim, Tick
from ..rules.sheet import COUNTS, Answer, Reason, Ruling, Sheet
from ..verdict.referee import PlayerVerdict
from .facts import BoxAnswered, Fact, Ruled, Stopped
from .ledger import Ledger


def as_shown(sheet: Sheet) -> dict[Box, Answer]:
    """Returns what "That's right" confirms: each doubt as it is read, and all of an own sum that differs."""
    doubts = [doubt for doubt in sheet.doubts if not doubt.is_about_rounds]
    digits = (box for doubt in doubts if isinstance(doubt.box, Claim) for box in CLAIMED[doubt.box.part])
    return {**{box: sheet.values.get(box) for box in digits}, **{doubt.box: doubt.as_read for doubt in doubts}}


def all_turned(sheet: Sheet, counts: bool, zone: str | None = None) -> dict[Box, Answer]:
    """Returns the mends that make all the outlined cells that may be empty count, or none, in one zone or all."""
    turned = (doubt.box for doubt in sheet.doubts if doubt.may_be_empty and (doubt.reading is None) == counts)
    return {cell: COUNTS if counts else None for cell in turned if zone in (None, cell.kind)}


def answer_facts(step: str, sheet: Sheet, box: Box, value: Value) -> list[Fact]:
    """Returns the facts that settle one box, and the doubts that share its question."""
    facts: list[Fact] = [
        BoxAnswered(f"{step}.{index}", sheet.origin.id or "", (each,), meant)
        for index, (each, meant) in enumerate(_values_meant(sheet, box, value).items())
    ]
    was_unticked = any((doubt.box, doubt.reason) == (box, Reason.UNTICKED) for doubt in sheet.doubts)
    if was_unticked and value is None and isinstance(box, Tick):
        facts.append(Stopped(f"{step}.stopped", box.round - 1))
    return facts


def _values_meant(sheet: Sheet, box: Box, value: Value) -> Mapping[Box, Value]:
    """Doubts that share a question stand or fall together: all hold their readings, or all their alternatives."""
    asked = next((doubt for doubt in sheet.doubts if doubt.box == box), None)
    if not asked or value not in (values := (asked.reading, *asked.alternatives)):
        return {box: value}
    place = values.index(value)
    shared = (doubt for doubt in sheet.doubts if doubt.question == asked.question)
    return {doubt.box: (doubt.reading, *doubt.alternatives, *[value] * place)[place] for doubt in shared}


def ruling_fact(step: str, player: PlayerVerdict, ruling: Ruling | None) -> Ruled:
    return Ruled(step, player.sheet.origin.id or "", ruling, player.fault_keys)


def with_rulings(ledger: Ledger, ruling: Ruling | None) -> Ledger:
    """The same for every broken rule."""
    faulty = (player for player in ledger.verdict.players if player.fault_keys)
    return ledger.with_facts(*(ruling_fact(f"ruled-{each.sheet.seat}", each, ruling) for each in faulty if ruling))

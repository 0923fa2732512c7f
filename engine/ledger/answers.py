"""What a person says, as facts. The app, `--review` and `settle` all answer through these."""

from collections.abc import Mapping
from enum import StrEnum

from ..distributions import Value
from ..rules.boxes import CLAIMED, TICKED, Box, Claim, Tick
from ..rules.game import Game
from ..rules.sheet import COUNTS, Answer, Reason, Ruling, Sheet
from ..verdict.referee import PlayerVerdict
from ..verdict.rounds import rounds_played
from .facts import BoxAnswered, Checked, Fact, Ruled, Stopped
from .ledger import Ledger


class Ending(StrEnum):
    PLAYING = "playing"
    STOPPED = "stopped"
    FINISHED = "finished"


def as_shown(sheet: Sheet) -> dict[Box, Answer]:
    """Returns what "That's right" confirms: each doubt as it is read, and all of an own sum that differs."""
    doubts = [doubt for doubt in sheet.doubts if not doubt.is_about_rounds]
    digits = (box for doubt in doubts if isinstance(doubt.box, Claim) for box in CLAIMED[doubt.box.part])
    return {**{box: sheet.values.get(box) for box in digits}, **{doubt.box: doubt.as_read for doubt in doubts}}


def all_turned(sheet: Sheet, counts: bool, zone: str | None = None) -> dict[Box, Answer]:
    """Returns the mends that make all the outlined cells that may be empty count, or none, in one zone or all."""
    turned = (doubt.box for doubt in sheet.doubts if doubt.may_be_empty and (doubt.reading is None) == counts)
    return {cell: COUNTS if counts else None for cell in turned if zone in (None, cell.kind)}


def check_facts(step: str, sheet: Sheet) -> list[Fact]:
    """Returns the facts that take every doubt of a sheet as it is read."""
    about_rounds = {doubt.box: doubt.reason for doubt in sheet.doubts if doubt.is_about_rounds}
    ticks = {box: TICKED if reason is Reason.BEHIND else None for box, reason in about_rounds.items()}
    return [Checked(step, sheet.origin.id or "", {**as_shown(sheet), **ticks})]


def answer_facts(step: str, game: Game, sheet: Sheet, box: Box, value: Value) -> list[Fact]:
    """Returns the facts that settle one box, and the doubts that share its question."""
    reason = next((doubt.reason for doubt in sheet.doubts if doubt.box == box), None)
    if reason is Reason.UNTICKED and isinstance(box, Tick):
        return ending_facts(step, game, Ending.FINISHED) if value else [Stopped(step, box.round - 1)]
    values = {box: TICKED} if reason is Reason.BEHIND else _values_meant(sheet, box, value)
    return [
        BoxAnswered(f"{step}.{index}", sheet.origin.id or "", (each,), meant)
        for index, (each, meant) in enumerate(values.items())
    ]


def ending_facts(step: str, game: Game, ending: Ending) -> list[Fact]:
    """Returns the facts for what the table says of a game that no board shows to be over."""
    if ending is Ending.STOPPED:
        return [Stopped(step, rounds_played(game))]
    last, value = Tick(game.board.rounds), TICKED if ending is Ending.FINISHED else None
    played = (sheet for sheet in game.sheets if not sheet.is_blank)
    return [BoxAnswered(f"{step}.{sheet.seat}", sheet.origin.id or "", (last,), value) for sheet in played]


def _values_meant(sheet: Sheet, box: Box, value: Value) -> Mapping[Box, Value]:
    """Returns what one answer means for the doubts that share its question, which stand or fall together."""
    asked = next((doubt for doubt in sheet.doubts if doubt.box == box), None)
    if not asked or value not in (values := (asked.reading, *asked.alternatives)):
        return {box: value}
    place = values.index(value)
    shared = (doubt for doubt in sheet.doubts if doubt.question == asked.question)
    return {doubt.box: (doubt.reading, *doubt.alternatives, *[value] * place)[place] for doubt in shared}


def ruling_fact(step: str, player: PlayerVerdict, ruling: Ruling | None) -> Ruled:
    return Ruled(step, player.sheet.origin.id or "", ruling, player.fault_keys)


def with_rulings(ledger: Ledger, ruling: Ruling | None) -> Ledger:
    """Gives one ruling on every broken rule."""
    faulty = (player for player in ledger.verdict.players if player.fault_keys)
    return ledger.with_facts(*(ruling_fact(f"ruled-{each.sheet.seat}", each, ruling) for each in faulty if ruling))

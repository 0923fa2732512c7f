"""The dice as evidence: when they cannot have made a sheet, something was probably misread."""

from dataclasses import replace

from ..rules.board import Cell
from ..rules.boxes import TICKED, Box, Die, Tick
from ..rules.dice_audit import audit_dice
from ..rules.doubts import Doubt, Reason
from ..rules.game import Game
from ..rules.misreadings import with_trusted_log
from ..rules.rounds import outran_the_ticks, rounds_allowed, rounds_ticked
from ..rules.sheet import Sheet
from .stakes import rivals
from .weighing import Weighed

_MOST_TRIES = 12  # each is a search


def behind_dice_faults(game: Game, sheet: Sheet, weighed: Weighed) -> Box | None:
    """The likeliest misreading that would let the dice make this sheet, or else the log's shakiest die."""
    sheet, rounds = with_trusted_log(game, sheet), rounds_allowed(game)

    def is_faulty(read: Sheet) -> bool:
        return bool(audit_dice(game.board, read, game.options, rounds).violations)

    if not weighed.doubts or not is_faulty(sheet):
        return None
    unsure = [doubt for doubt in sheet.unsure if doubt.looks]
    dice = [doubt for doubt in unsure if isinstance(doubt.box, Die)]
    tries = [
        (chance, doubt.box, value)
        for doubt in (*dice, *(doubt for doubt in unsure if isinstance(doubt.box, Cell)))
        for value, chance in rivals(doubt.box, weighed)
        if value in doubt.alternatives
    ]
    for _, box, value in sorted(tries, key=lambda each: -each[0])[:_MOST_TRIES]:
        if not is_faulty(sheet.with_values({box: value})):
            return box
    return min(dice, key=lambda doubt: doubt.confidence).box if dice else None


def without_tick_question(sheet: Sheet) -> Sheet:
    return replace(sheet, doubts=tuple(doubt for doubt in sheet.doubts if doubt.reason is not Reason.UNTICKED))


def with_tick_question(game: Game) -> Game:
    """Whether the game went on after its last tick: asked once, and only if the dice say that it did."""
    was_asked = any(isinstance(box, Tick) for sheet in game.sheets for box in sheet.corrected)
    if was_asked or not (sheet := outran_the_ticks(game)):
        return game
    box = Tick(rounds_ticked(game) + 1)
    sheet = sheet.only(lambda other: other != box)
    question = Doubt(box, None, 0.0, (TICKED,), Reason.UNTICKED)
    return game.with_sheet(replace(sheet, doubts=(*sheet.doubts, question)))

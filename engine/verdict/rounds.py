"""How many rounds were played, and whether a dice log can be trusted. Forgotten ticks alone never accuse anyone."""

from collections import Counter

from .. import thresholds
from ..rules.board import TRAY_DICE
from ..rules.boxes import Die, Tick, round_ticks
from ..rules.dice_audit import audit_dice, fewest_dice
from ..rules.game import Game
from ..rules.sheet import Reason, Sheet


def with_trusted_log(game: Game, sheet: Sheet) -> Sheet:
    """Returns the sheet without its dice, if they may be someone else's."""
    if game.log_may_be_anothers(sheet):
        return sheet.only(lambda box: not isinstance(box, Die))
    return sheet


def rounds_ticked(game: Game) -> int:
    """The furthest that anyone ticked or logged. With no tick, or none that can be seen, it is a whole game."""
    lasts = [(sheet, _last_round(sheet)) for sheet in _played(game)]
    furthest = min(game.board.rounds, max((last for _, last in lasts), default=0))
    shown = [(sheet, last) for sheet, last in lasts if not _is_hidden(Tick(last + 1), sheet)]
    unticked = (sheet for sheet, last in shown if not last)
    if not shown or not furthest or any(each.is_typed or not _fits_in(furthest, game, each) for each in unticked):
        return game.board.rounds
    return furthest


def is_behind(game: Game, sheet: Sheet) -> bool:
    """Whether this photo seems to be from earlier in the game than the others."""
    rounds, last = rounds_ticked(game), _last_round(sheet) if sheet.has_written_dice else sheet.last_ticked_round
    was_asked = any(isinstance(box, Tick) and box.round >= rounds for box in sheet.corrected)
    if sheet.is_typed or sheet.is_blank or was_asked or last >= rounds:
        return False
    if last and not _is_hidden(Tick(last + 1), sheet):
        return _fits_in(last, game, sheet)  # or else a tick was only forgotten
    own = sheet.numbers_written
    for other in game.sheets:
        before, now = other.origin.grew_from, other.numbers_written
        if before and not sheet.origin.grew_from and own < (before + now) / 2:
            return True
        if other.last_ticked_round and own <= min(now * thresholds.SHARE_BEHIND, now - thresholds.NUMBERS_BEHIND):
            return True
    return False


def _fits_in(rounds: int, game: Game, sheet: Sheet) -> bool:
    return fewest_dice(game.board, sheet, game.options) <= rounds * TRAY_DICE


def rounds_allowed(game: Game) -> int:
    """Whose dice the sheets may have used: a whole game's, unless a person said that it stopped earlier."""
    ticked = rounds_ticked(game)
    unticked = round_ticks(game.board.rounds)[ticked:]
    is_confirmed = any(
        (sheet.is_typed and sheet.last_ticked_round == ticked) or sheet.corrected.intersection(unticked)
        for sheet in game.sheets
    )
    return ticked if is_confirmed or game.stopped_after == ticked else game.board.rounds


def outran_the_ticks(game: Game) -> Sheet | None:
    """A sheet that the ticked rounds' dice cannot have made, though a longer game's could."""
    ticked, allowed = rounds_ticked(game), rounds_allowed(game)

    def faults(sheet: Sheet, rounds: int) -> int:
        return len(audit_dice(game.board, with_trusted_log(game, sheet), game.options, rounds).violations)

    if ticked == allowed:
        return None
    return next((sheet for sheet in game.sheets if faults(sheet, ticked) > faults(sheet, allowed)), None)


def rounds_played(game: Game) -> int:
    """Ticks that were plainly forgotten say nothing."""
    if not game.sheets:
        return 0
    return game.board.rounds if outran_the_ticks(game) else rounds_ticked(game)


def _last_round(sheet: Sheet) -> int:
    unseen = {doubt.box for doubt in sheet.uncertain if doubt.reason is Reason.HIDDEN and doubt.box in sheet.evidence}
    asked = [doubt.box for doubt in sheet.doubts if not doubt.is_about_rounds and doubt.box not in sheet.evidence]
    ticks = [box.round for box in (*sheet.values, *asked) if isinstance(box, Tick) and box not in unseen]
    dice = Counter(box.round for box in sheet.values if isinstance(box, Die))
    logged = [number for number, count in dice.items() if count >= thresholds.FEWEST_LOGGED_DICE]
    return max((0, *ticks, *logged)) if ticks or sheet.has_written_dice else 0


def _is_hidden(tick: Tick, sheet: Sheet) -> bool:
    return any(doubt.box == tick and doubt.reason is Reason.HIDDEN for doubt in sheet.uncertain)


def _played(game: Game) -> list[Sheet]:
    """A spare sheet that nobody wrote on has no ticks either."""
    return [sheet for sheet in game.sheets if not sheet.is_blank] or list(game.sheets)

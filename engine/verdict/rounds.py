"""How many rounds were played. A board counts as finished only on grounds, and forgotten ticks accuse nobody."""

from collections import Counter
from dataclasses import replace
from math import ceil

from .. import thresholds
from ..rules.board import TRAY_DICE
from ..rules.boxes import TICKED, Die, Tick
from ..rules.dice_audit import fewest_dice
from ..rules.game import Game
from ..rules.sheet import Doubt, Reason, Sheet


def rounds_shown(game: Game, sheet: Sheet) -> int:
    """Returns how many rounds this board has grounds for: its ticks, its written dice, or the dice that it needed."""
    if sheet.is_typed:  # a person's word, and with no ticks a whole game
        return sheet.last_ticked_round or game.board.rounds
    needed = ceil(fewest_dice(game.board, sheet, game.options) / TRAY_DICE)
    return min(game.board.rounds, max(_last_marked(sheet), needed))


def rounds_played(game: Game) -> int:
    """Returns the most that any board has grounds for, unless the table said that it stopped earlier."""
    reached = max((rounds_shown(game, sheet) for sheet in _played(game)), default=game.board.rounds * bool(game.sheets))
    has_stopped = game.stopped_after and _last_marked(*_played(game)) <= game.stopped_after
    return game.stopped_after if game.stopped_after and has_stopped and reached < game.board.rounds else reached


def rounds_allowed(game: Game) -> int:
    """Returns whose dice the sheets may have used: a whole game's, unless a person said that it was shorter."""
    if not game.stopped_after and not any(sheet.is_typed for sheet in game.sheets):
        return game.board.rounds
    played = rounds_played(game)
    is_said = game.stopped_after == played or any(s.is_typed and s.last_ticked_round == played for s in game.sheets)
    return played if is_said else game.board.rounds


def with_round_doubts(game: Game) -> Game:
    """Asks about each board that lacks the grounds which another has; or, if none has any, once for the table."""
    if not game.complete or any(sheet.doubts for sheet in game.sheets):
        return game  # a check may still give grounds
    sheets, played = [sheet for sheet in _played(game) if not sheet.is_typed], rounds_played(game)
    marked = played if played == game.board.rounds else min(played, _last_marked(*_played(game)))
    if behind := [sheet for sheet in sheets if rounds_shown(game, sheet) < marked]:
        for sheet in behind:
            game = game.with_sheet(_asking(sheet, Tick(marked), Reason.BEHIND))
        return game
    is_still_playing = any(isinstance(box, Tick) for each in sheets for box in each.corrected - each.values.keys())
    if sheets and marked < played != game.stopped_after and not is_still_playing:
        return game.with_sheet(_asking(sheets[0], Tick((marked or played) + 1), Reason.UNTICKED))
    return game


def _asking(sheet: Sheet, tick: Tick, reason: Reason) -> Sheet:
    return replace(sheet.only(lambda box: box != tick), doubts=(Doubt(tick, None, 0.0, (TICKED,), reason),))


def _last_marked(*sheets: Sheet) -> int:
    """Returns the last round that is ticked, or has dice written, on any of these boards."""
    written = (sheet for sheet in sheets if sheet.has_written_dice)
    dice = Counter((sheet.seat, box.round) for sheet in written for box in sheet.values if isinstance(box, Die))
    logged = (number for (_, number), count in dice.items() if count >= thresholds.FEWEST_LOGGED_DICE)
    return max((0, *logged, *(sheet.last_ticked_round for sheet in sheets)))


def _played(game: Game) -> list[Sheet]:
    return [sheet for sheet in game.sheets if not sheet.is_blank]

"""The player's own sums as evidence: where they differ from ours, a cell may have been miscounted."""

from collections.abc import Collection

from ..rules.board import Cell
from ..rules.boxes import SCORE_PARTS, Box, Claim
from ..rules.claims import unread_parts
from ..rules.game import Game
from ..rules.score import Score, scores
from ..rules.sheet import Sheet
from .caution import Caution
from .chances import Chances, Value, likeliest
from .weighing import Weighed

_PARTS_OF_ONE_SHEET = ("almonds", "peanut", "corn")
_LIKELY = 0.5
_MOST_ASKED_IN_VAIN = 3  # then it is the sum that is wrong


def own_sums_say(sheet: Sheet, read: Score, other: Score, is_final: bool, caution: Caution) -> float:
    """The odds that they give to the other score. A step towards them counts, since several cells may be misread."""
    gained = 0
    for part, own in _legible(sheet, SCORE_PARTS if is_final else _PARTS_OF_ONE_SHEET, read).items():
        now, then = getattr(read, part), getattr(other, part)
        gained += 0 if then == now else 1 if min(now, own) <= then <= max(now, own) else -1
    return caution.own_sum_odds if gained > 0 else 1 / caution.own_sum_odds if gained < 0 else 1


def may_differ(sheet: Sheet, alone: Score) -> bool:
    """From a score without majorities. A total that stands by itself can be checked only in the whole game."""
    own = _legible(sheet, SCORE_PARTS, alone)
    agreed = [own[part] == getattr(alone, part) for part in _PARTS_OF_ONE_SHEET if part in own]
    if len(agreed) < len(_PARTS_OF_ONE_SHEET) and "total" in own:
        agreed.append(own["total"] - own.get("majority", 0) == alone.total)
    return not all(agreed)


def may_be_miscounted(box: Box, weighed: Weighed, caution: Caution) -> bool:
    """Taken for empty though it may hold a number, or the other way round."""
    is_empty = weighed.doubts[box].reading is None
    return isinstance(box, Cell) and abs(weighed.sights[box].empty - is_empty) > caution.miscounted


def behind_own_sums(game: Game, read: Score, weighed: Weighed, asked: Collection[Box], caution: Caution) -> Box | None:
    """The cell that is likeliest to explain a difference. Its answer shows whether another must be asked."""
    sheet = weighed.sheet
    if sum(isinstance(box, Cell) and box not in sheet.values for box in sheet.corrected) >= _MOST_ASKED_IN_VAIN:
        return None
    suspects: dict[Box, float] = {}
    for box, chances in weighed.chances.items():
        if may_be_miscounted(box, weighed, caution):
            value = None if box in sheet.values else _likeliest_number(chances)
            other = scores(game.with_sheet(sheet.with_values({box: value})))[sheet.seat]
            if own_sums_say(sheet, read, other, not game.may_change, caution) > 1:
                suspects[box] = chances[None] if value is None else 1 - chances[None]
    return max(suspects, key=suspects.__getitem__) if suspects and suspects.keys().isdisjoint(asked) else None


def _likeliest_number(chances: Chances) -> Value:
    return likeliest({value: chance for value, chance in chances.items() if value is not None})


def _legible(sheet: Sheet, parts: Collection[str], ours: Score) -> dict[str, int]:
    """An unsure sum may have been read to suit ours, so it counts only where it differs, and is likely read right."""
    unsure = unread_parts(sheet)
    unlikely = {each.box.part for each in sheet.uncertain if isinstance(each.box, Claim) and each.confidence < _LIKELY}
    return {
        part: own
        for part in parts
        if (own := sheet.claimed(part)) is not None and part not in (unsure if own == getattr(ours, part) else unlikely)
    }

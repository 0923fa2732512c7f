"""What a sheet's check shows and says, on a phone and on the terminal alike."""

from collections.abc import Iterator
from typing import NamedTuple

from ...engine.rules.board import ZONES, Cell, Zone
from ...engine.rules.boxes import SCORE_PARTS, Box, Claim, zone_of
from ...engine.rules.game import Game
from ...engine.rules.score import scores
from ...engine.rules.sheet import Reason, Sheet
from ...templates.words import Words
from .sentences import boxes_name


class Check(NamedTuple):
    sheet: Sheet
    zones: list[Zone]  # those that it opens on
    sums: dict[str, int]  # the own sums that are outlined, each with ours
    shows_dice: bool
    corn: list[tuple[Sheet, list[Cell]]]  # one cell of each patch of every player, if a majority may be misread

    @property
    def compares_all(self) -> bool:
        """Says whether the sheet disagrees with its own sums or dice, which may be due to any cell."""
        return any(doubt.reason is Reason.MISMATCH for doubt in self.sheet.doubts)

    def opens_keypad(self, box: Box) -> bool:
        """Says whether a tap on this box asks for its number. On any other, it turns the cell."""
        return not isinstance(box, Cell) or any(each.box == box and each.asks_number for each in self.sheet.doubts)


def check_of(game: Game, sheet: Sheet) -> Check:
    boxes = [doubt.box for doubt in sheet.doubts]
    ours = scores(game)[sheet.seat]._asdict()
    sums = {
        part: ours[part] for part in SCORE_PARTS if any(isinstance(box, Claim) and box.part == part for box in boxes)
    }
    # A total that differs by itself may be due to any zone, or to a rival's corn.
    parts = set(sums) - {"total"} or ({"almonds", "majority"} if sums else set())
    names = {*map(zone_of, boxes), *parts, *(ZONES if "almonds" in parts else ()), "majority" in parts and "corn"}
    is_unpaid = any(doubt.reason is Reason.MISMATCH and isinstance(doubt.box, Cell) for doubt in sheet.doubts)
    field, compared = game.board.zone("corn"), game.sheets if "majority" in parts else ()
    corn = [(each, [patch[0] for patch in field.patches(each.numbers(field.cells), game.options)]) for each in compared]
    zones = [zone for zone in game.board.zones if zone.name in names]
    return Check(sheet, zones, sums, is_unpaid or any(box.kind == "dice" for box in boxes), corn)


def reasons(words: Words, game: Game, sheet: Sheet, names_boxes: bool = True) -> Iterator[str]:
    """Yields a sentence for each thing that the sheet needs a check for. None of them accuses anyone."""
    doubts = [doubt for doubt in sheet.doubts if not doubt.is_about_rounds]
    for reason, key in ((Reason.HIDDEN, "hidden"), (Reason.CHANGED, "changed"), (Reason.CONTRADICTED, "contradicted")):
        if boxes := [doubt.box for doubt in doubts if doubt.reason is reason]:
            yield words(f"check.{key}", where=boxes_name(words, boxes))
    unclear = [doubt.box for doubt in doubts if doubt.reason in (Reason.UNCLEAR, Reason.CROSSED_OUT)]
    if unclear and names_boxes:
        yield words("check.unclear", where=boxes_name(words, unclear))
    if any(doubt.reason is Reason.MISMATCH and isinstance(doubt.box, Cell) for doubt in doubts):
        yield words("check.dice")
    for part in (each.box.part for each in doubts if each.reason is Reason.MISMATCH and isinstance(each.box, Claim)):
        ours = getattr(scores(game)[sheet.seat], part)
        yield words("check.sum", part=words(f"terms.part_{part}"), own=sheet.claimed(part), ours=ours)
    for doubt in sheet.doubts:
        if doubt.is_about_rounds:
            yield words(f"asking.{doubt.reason}")

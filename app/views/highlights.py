"""Which boxes are highlighted wherever a sheet is drawn, and where each is on its photo."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from ...engine.rules.board import PLAYER_COUNTS
from ...engine.rules.boxes import Box, TrackerDie
from ...engine.rules.faults import DICE_FAULTS, FaultCode, Violation
from ...engine.rules.game import Game
from ...engine.rules.sheet import Origin, Sheet
from ...engine.verdict.referee import PlayerVerdict
from ...templates.geometry import FRAME, Rect
from ...templates.layouts import BoardLayout, board_layout, tracker_boxes


class Highlight(StrEnum):
    FAULT = "fault"
    MISADDED = "misadded"  # a wrong own sum breaks no rule
    DOUBT = "doubt"
    UNSURE = "unsure"
    CHANGED = "changed"  # by a person

    @property
    def sign(self) -> str:
        return dict(zip(Highlight, "!≠?~+", strict=True))[self]


def highlight_for(fault: Violation) -> Highlight:
    return Highlight.MISADDED if fault.code is FaultCode.CLAIMED_SCORE else Highlight.FAULT


def highlights_of(player: PlayerVerdict) -> dict[Box, Highlight]:
    """Returns how each box of a sheet is highlighted. Where a box has two, the later one here shows."""
    return {
        **{doubt.box: Highlight.UNSURE for doubt in player.sheet.unsure},
        **dict.fromkeys(player.sheet.changed, Highlight.CHANGED),
        **{box: highlight_for(fault) for fault in player.violations for box in fault.marked},
        **{doubt.box: Highlight.DOUBT for doubt in player.sheet.doubts},
    }


def faults_by_rule(player: PlayerVerdict) -> list[list[Violation]]:
    """Groups a player's faults, so that those of one zone and one rule are together."""
    grouped: dict[object, list[Violation]] = {}
    for index, fault in enumerate(player.violations):
        rule = (
            (fault.code, fault.offending[0].zone, fault.allowed_by)
            if fault.offending and fault.code not in DICE_FAULTS
            else index
        )
        grouped.setdefault(rule, []).append(fault)
    return list(grouped.values())


class Place(NamedTuple):
    picture: str | None
    rect: Rect


def layout_of(game: Game, sheet: Sheet) -> BoardLayout:
    return board_layout(game.board, sheet.origin.layout)


def boxes_of_tracker(tracker: Origin) -> dict[Box, Rect]:
    """Returns where a tracker's boxes are, by its own rounds, since it may come from another kit than the boards."""
    return (
        tracker_boxes(tracker.printed, tracker.rounds) if tracker.printed and tracker.printed in PLAYER_COUNTS else {}
    )


def on_tracker(game: Game, sheet: Sheet) -> dict[Box, Rect]:
    """Returns this player's dice on the tracker, if that is where they were logged."""
    boxes = boxes_of_tracker(game.tracker) if game.tracker and not sheet.has_written_dice else {}
    return {
        box.on_sheet: rect
        for box, rect in boxes.items()
        if isinstance(box, TrackerDie) and box.seat == sheet.seat and box.round <= game.board.rounds
    }


def places_of(game: Game, sheet: Sheet) -> dict[Box, Place]:
    tracker = game.tracker.picture if game.tracker else None
    logged = {box: Place(tracker, rect) for box, rect in on_tracker(game, sheet).items()}
    return logged | {box: Place(sheet.origin.picture, rect) for box, rect in layout_of(game, sheet).boxes.items()}


def area_around(game: Game, sheet: Sheet, boxes: Iterable[Box]) -> Rect:
    """Returns the area to show for these boxes: their zone's grid, or the whole board if they span zones."""
    layout, zones = layout_of(game, sheet), {box.kind for box in boxes}
    return layout.zones[zones.pop()].grid.grown(4.5) if len(zones) == 1 and zones <= set(layout.zones) else FRAME

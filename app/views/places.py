"""Where a box is to be seen: on which flattened photo, and where in it."""

from typing import NamedTuple

from ...engine.rules.boxes import Box, TrackerDie
from ...engine.rules.game import Game
from ...engine.rules.sheet import Origin, Sheet
from ...engine.rules.table import PLAYER_COUNTS
from ...templates.board_layout import BoardLayout, board_layout
from ...templates.geometry import Rect
from ...templates.tracker_layout import tracker_boxes


class Place(NamedTuple):
    picture: str | None
    rect: Rect


def layout_of(game: Game, sheet: Sheet) -> BoardLayout:
    return board_layout(game.board, sheet.origin.layout)


def boxes_of_tracker(tracker: Origin) -> dict[Box, Rect]:
    """By its own rounds, since it may come from another kit than the boards."""
    return (
        tracker_boxes(tracker.printed, tracker.rounds) if tracker.printed and tracker.printed in PLAYER_COUNTS else {}
    )


def on_tracker(game: Game, sheet: Sheet) -> dict[Box, Rect]:
    """This player's dice on the tracker, if that is where they were logged."""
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

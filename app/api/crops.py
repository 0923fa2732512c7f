"""Each doubt's piece of its photo, for programs that ask their own questions."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from io import BytesIO
from typing import Any

from ...engine.formats.shape import DoubtResult, Result
from ...engine.ledger.facts import BoardRead, TrackerRead
from ...engine.ledger.ledger import Ledger
from ...engine.rules.boxes import Box, TrackerDie, parse_box
from ...engine.rules.game import Game
from ...engine.rules.sheet import Origin
from ...templates.board_layout import board_layout
from ...templates.geometry import FRAME, Rect
from ..views.places import boxes_of_tracker

_MARGIN_MM = 2.5
_ENLARGED = 2
_TRACKER = "tracker"

Crops = dict[tuple[object, Box], str]  # data URLs, by the sheet's id and the box


def crops_in(result: Mapping[str, object], game: Game) -> Crops:
    """Those that an earlier result holds: its photos are gone, and its doubts may still be open."""
    return {key: doubt["picture"] for key, doubt in _doubts(result, game) if isinstance(doubt.get("picture"), str)}


def add_crops(result: Result, ledger: Ledger, pictures: Mapping[str, bytes], earlier: Crops) -> Result:
    """From the photo that counts if it is at hand, and else from the latest one of that paper."""
    game = ledger.game
    counting = {_TRACKER: game.tracker, **{sheet.origin.id: sheet.origin for sheet in game.sheets}}
    origins: dict[object, Origin] = {}
    for fact in ledger.in_force:
        if isinstance(fact, BoardRead):
            origins[ledger.sheet_id(fact.id)] = fact.sheet.origin
        elif isinstance(fact, TrackerRead) and not any(fact.id in each.id for each in game.questions):
            origins[_TRACKER] = fact.origin
    origins |= {paper: origin for paper, origin in counting.items() if origin and origin.picture in pictures}
    for (paper, box), doubt in _doubts(result, game):
        origin = origins.get(paper, Origin())
        if origin.picture and origin.picture in pictures and (rect := _rects(origin, box, game).get(box)):
            doubt["picture"] = _crop(pictures[origin.picture], rect.grown(_MARGIN_MM))
        elif (paper, box) in earlier:
            doubt["picture"] = earlier[paper, box]
    return result


def _doubts(result: Mapping[str, Any], game: Game) -> Iterator[tuple[tuple[object, Box], DoubtResult]]:
    """`game` was read from, or written as, this result, so its shape has been checked."""
    ids = {sheet.seat: sheet.origin.id for sheet in game.sheets}
    for player in (*(result.get("players") or ()), *(result.get("waiting_logs") or ())):
        for doubt in (*(player.get("doubts") or ()), *(player.get("unsure") or ())):
            if box := parse_box(doubt["field"]):
                yield (_TRACKER if isinstance(box, TrackerDie) else ids.get(player.get("seat")), box), doubt


def _rects(origin: Origin, box: Box, game: Game) -> Mapping[Box, Rect]:
    if isinstance(box, TrackerDie):
        return boxes_of_tracker(origin)
    return board_layout(game.board, origin.layout).boxes


def _crop(jpeg: bytes, rect: Rect) -> str:
    from PIL import Image

    file = BytesIO()
    with Image.open(BytesIO(jpeg)) as flat:
        left, top, right, bottom = (
            round(mm * flat.width / FRAME.width) for mm in (rect.x, rect.y, rect.right, rect.bottom)
        )
        crop = flat.crop((left, top, right, bottom))
        crop.resize((crop.width * _ENLARGED, crop.height * _ENLARGED), Image.Resampling.BICUBIC).save(file, "JPEG")
    return "data:image/jpeg;base64," + b64encode(file.getvalue()).decode()

"""A whole game written on a printed kit and photographed."""

from collections.abc import Iterator

import numpy as np

from ...engine.rules.game import Game
from ...templates.layouts import board_layout, tracker_boxes
from .camera import as_jpeg, ordinary_camera, photograph
from .hand import random_hand
from .paper import filled, printed_page
from .strokes import drawn_digits


def photos_of(game: Game, kit: bytes, seed: int) -> Iterator[bytes]:
    """Yields a simulated JPEG of each board, then one of the tracker."""
    rng = np.random.default_rng(seed)
    pages = [(board_layout(game.board).boxes, sheet.values) for sheet in game.sheets]
    everyones = {sheet.as_printed(box): value for sheet in game.sheets for box, value in sheet.values.items()}
    for index, (boxes, values) in enumerate([*pages, (tracker_boxes(len(game.sheets)), everyones)]):
        page = filled(printed_page(kit, index), boxes, values, random_hand(drawn_digits(rng), rng), rng)
        yield as_jpeg(photograph([page], ordinary_camera(rng), rng))

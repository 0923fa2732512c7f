"""Empty boxes cut from really printed kits, with their lines, badges, labels and neighbours."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from farmster.engine.board_file import board_from_table
from farmster.engine.rules.board import Board
from farmster.engine.rules.boxes import NAME, Box
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.scanner.pixels import Pixels
from farmster.scanner.reader.inputs import Use, use_of
from farmster.scanner.simulation.paper import Page, printed_page
from farmster.templates.built_in import built_in_board
from farmster.templates.geometry import Rect
from farmster.templates.layouts import board_layout, tracker_boxes
from farmster.templates.markers import LAYOUTS

from .habits import badges_on

TILE_PX, PX_PER_MM = 160, 8
BOX = Rect(4, 4, 12, 12)  # every box is scaled to this, in the tile's millimetres

_ALMONDS = [f"A{points}" for points in (*range(1, 13), 15, 20, 47)]
_TOKENS = (*"." * 14, *"PNMCW" * 2, *_ALMONDS, *map("+".join, zip(_ALMONDS, "PNMCW" * 3, strict=True)))


class Background(NamedTuple):
    pixels: Pixels
    use: Use
    box_mm: float
    badges: Sequence[Rect]


@cache
def backgrounds() -> list[Background]:
    rng = np.random.default_rng(0)
    default = built_in_board()
    boards = [default] * 6 + [_crowded_board(*size, rng) for size in ((3, 4), (5, 8), (4, 6), (5, 8))]
    found: list[Background] = []
    for index, board in enumerate(boards):
        dice, ink = ("tray", "written")[index // 2 % 2], ("colour", "mono")[index % 2]
        pdf = make_kit(KitOrder(board, 2, ("both", "ko", "en")[index % 3], ink=ink, dice=dice)).pdf
        boxes = board_layout(board, LAYOUTS[dice]).boxes
        found += _tiles(printed_page(pdf, 0, 12), boxes, badges_on(board, boxes))
    for rounds, ink in ((5, "colour"), (6, "mono")):  # six rounds have smaller boxes
        pdf = make_kit(KitOrder(replace(default, rounds=rounds), 2, ink=ink)).pdf
        found += _tiles(printed_page(pdf, 2, 12), tracker_boxes(2, rounds), {})
    return found


def _crowded_board(rows: int, columns: int, rng: np.random.Generator) -> Board:
    def grid(with_hamster: bool) -> dict[str, str]:
        tokens = rng.choice(_TOKENS, (rows, columns))
        tokens[1, 1] = "H" if with_hamster else "."
        return {"grid": "\n".join(" ".join(row) for row in tokens)}

    zones = {"peanut": grid(True), "pine": grid(False), "macadamia": grid(False), "corn": grid(True)}
    return board_from_table({"format": 2, **zones})


def _tiles(page: Page, boxes: Mapping[Box, Rect], badges: Mapping[Box, Sequence[Rect]]) -> Iterator[Background]:
    grey = cv2.cvtColor(page.pixels, cv2.COLOR_RGB2GRAY)
    for box, rect in boxes.items():
        if box != NAME:
            zoom = BOX.width / rect.width
            area = rect.grown(BOX.x / zoom)
            left, top, size, _ = (round(value * page.px_per_mm) for value in page.on_paper(area))
            tile = cv2.resize(
                grey[top : top + size, left : left + size], (TILE_PX, TILE_PX), interpolation=cv2.INTER_AREA
            )
            in_tile = [Rect(*(zoom * mm for mm in badge.moved(-area.x, -area.y))) for badge in badges.get(box, ())]
            yield Background(tile, use_of(box), rect.width, in_tile)

"""A board's QR code where an ordinary reader gives up."""

from functools import cache

import cv2
import pytest
import zxingcpp

from benchmarks import mishaps
from farmster.engine.messages import InputError
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.scanner.locate.markers import find_printouts
from farmster.scanner.locate.printed_board import what_is_printed
from farmster.scanner.locate.warp import Warp
from farmster.scanner.simulation.paper import printed_page
from farmster.templates.built_in import built_in_board
from farmster.templates.layouts import CODES
from support import photos
from support.kits import LONG

EXPERT = built_in_board("expert")
PX_PER_MM = 6


@cache
def page(board, dice):
    return printed_page(make_kit(KitOrder(board, 2, "en", dice=dice)).pdf, 0, PX_PER_MM)


def blurred(page, mm):
    return cv2.GaussianBlur(page.pixels[..., 1], (0, 0), mm * PX_PER_MM)


def board_in(grey):
    (located,) = find_printouts(grey)
    warp = Warp.through(located.homography(), located.on_paper, located.in_picture)
    return what_is_printed(located.printout, grey, warp, lambda: grey).board.board


@pytest.mark.parametrize(("board", "dice"), [(EXPERT, "tray"), (LONG, "written")], ids=["format 1", "format 2"])
@pytest.mark.parametrize("harm", ["blur", "streaks"])
def test_a_code_is_read_where_the_markers_are(board, dice, harm):
    printed = page(board, dice)
    grey = blurred(printed, 0.45) if harm == "blur" else blurred(mishaps.streaked(printed, photos.rng(1)), 0.37)
    assert not zxingcpp.read_barcodes(grey) and board_in(grey) == board


@pytest.mark.parametrize("cover", [0, 255, None], ids=["black", "white", "noise"])
def test_no_board_is_made_up_from_a_lost_code(cover):
    printed = page(EXPERT, "tray")
    grey = blurred(printed, 0.1)
    x, y, width, height = (round(mm * PX_PER_MM) for mm in printed.on_paper(CODES[1].grown(1)))
    grey[y : y + height, x : x + width] = photos.rng().integers(256, size=(height, width)) if cover is None else cover
    with pytest.raises(InputError) as refused:
        board_in(grey)
    assert refused.value.messages[0].key == "photos.no_code"

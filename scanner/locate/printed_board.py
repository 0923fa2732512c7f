"""What a printout was printed with: its board, from the QR code where it has one, and its boxes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from ...engine.messages import ErrorCode, refusal
from ...engine.rules.board import Board
from ...engine.rules.boxes import NAME, Box
from ...templates.board_code import decode_board
from ...templates.built_in import built_in_board
from ...templates.geometry import Rect
from ...templates.layouts import CODES, boxes_on
from ...templates.markers import Kind, PrintoutId
from ..pixels import Pixels
from .restore_code import restored_codes
from .warp import Warp, flatten

_MARGIN_MM, _PX_PER_MM = 5, 12


class PrintedBoard(NamedTuple):
    board: Board
    options_are_known: bool = True


class Printed(NamedTuple):
    id: PrintoutId  # board or tracker, seat or players, layout and table
    board: PrintedBoard | None  # None for a tracker
    boxes: dict[Box, Rect]  # those to read: not the name, and none at all on the tracker of layout 2


def what_is_printed(
    printout: PrintoutId, grey: Pixels, warp: Warp, closer: Callable[[], Pixels], given: Board | None = None
) -> Printed:
    """Works out which boxes a printout has.

    `closer` gives the same picture with more pixels, and is called only for a code that is hard to read.
    """
    if printout.kind is Kind.TRACKER:
        return Printed(printout, None, boxes_on(printout))
    in_code = None
    if printout.kind is not Kind.DEFAULT_BOARD:
        in_code = _read_code(grey, warp, printout.layout)
        if in_code is None and (close := closer()).shape != grey.shape:
            in_code = _read_code(close, warp.scaled(close.shape[1] / grey.shape[1]), printout.layout)
    printed = _printed_board(printout.kind, in_code, given)
    boxes = {box: rect for box, rect in boxes_on(printout, printed.board).items() if box != NAME}
    return Printed(printout, printed, boxes)


def _read_code(grey: Pixels, warp: Warp, layout: int) -> Board | None:
    import zxingcpp

    for picture in _enhanced(flatten(grey, warp, CODES[layout].grown(_MARGIN_MM), _PX_PER_MM)):
        for code in zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode):
            if board := decode_board(code.bytes):
                return board
    return None


def _printed_board(kind: Kind, in_code: Board | None, given: Board | None) -> PrintedBoard:
    """Returns the board that a sheet was printed with.

    `given` stands in for a code that cannot be read, and must agree with one that can.
    """
    if kind is Kind.CUSTOM_BOARD and in_code is None:
        if given is None:
            raise refusal(ErrorCode.OTHER_BOARD, "photos.no_code")
        return PrintedBoard(given)
    board = in_code or built_in_board()
    if given and not given.same_cells_as(board):
        raise refusal(ErrorCode.OTHER_BOARD, "photos.not_given_board", board=board.name)
    return PrintedBoard(board, options_are_known=in_code is not None or kind is Kind.DEFAULT_BOARD)


def _enhanced(flat: Pixels) -> Iterator[Pixels]:
    yield flat
    even = cv2.divide(flat, cv2.morphologyEx(flat, cv2.MORPH_CLOSE, np.ones((81, 81), np.uint8)), scale=255)
    yield cv2.addWeighted(cv2.GaussianBlur(even, (0, 0), 1.2), 2.5, cv2.GaussianBlur(even, (0, 0), 3), -1.5, 0)
    yield from restored_codes(even, _PX_PER_MM, _MARGIN_MM)

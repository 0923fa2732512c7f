"""What a scan is told, and what comes of each photo."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ..engine.messages import InputError, Message, message
from ..engine.rules.board import Board
from ..engine.rules.sheet import Entries
from ..templates.markers import Kind, PrintoutId

if TYPE_CHECKING:
    from .locate.printed_board import PrintedBoard
    from .pixels import Pixels

READERS = ("cnn", "tesseract")

Progress = Callable[[int, int], None]
DebugWriter = Callable[[str, str, bytes], None]  # a photo's name, a stage's name, and its picture as a JPEG


class PartlySeen(InputError):
    """No harm, if it only shows at the edge of another's photo."""


class ShowsThrough(InputError):
    """The back of a sheet, as a feeder scans it. No harm, if the front is there too."""


class ReadPrintout(NamedTuple):
    id: PrintoutId
    printed: PrintedBoard | None  # None for a tracker
    entries: Entries
    rating: float
    name_pictures: list[Pixels]
    picture: bytes | None  # the layout's frame, as a JPEG without metadata


class Failure(NamedTuple):
    printout: PrintoutId | None  # if its markers could be read
    error: InputError


class PhotoResult(NamedTuple):
    source: str
    printouts: list[ReadPrintout]
    failures: list[Failure]


def printout_title(printout: PrintoutId) -> Message:
    is_tracker = printout.kind is Kind.TRACKER
    return message("terms.tracker") if is_tracker else message("kit.board_of", seat=printout.number)


class Settings(NamedTuple):
    board: Board | None = None  # stands in for a QR code that cannot be read
    reader: str = "cnn"
    pictures: bool = False  # keep each flattened sheet, for showing
    debug: DebugWriter | None = None

"""One photo's way through the stages: load, find, flatten, align, cut, read."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from ..engine.messages import ErrorCode, InputError, message, refusal
from ..engine.rules.board import ZONES, Board, Cell
from ..engine.rules.boxes import Box
from ..engine.rules.sheet import Entries
from ..templates.geometry import FRAME, Rect
from ..templates.layouts import badge_rect
from ..templates.markers import Kind, PrintoutId
from . import thresholds
from .debug import NO_DEBUG_IMAGES, DebugImages
from .io.formats import CLOSE_PX, USUAL_PX
from .io.load import Photo
from .locate import quality
from .locate.align import align
from .locate.markers import LocatedPrintout, find_printouts, from_closer, is_far
from .locate.printed_board import Printed, what_is_printed
from .locate.quality import Quality, lies_under, unseen_boxes, washed_out, why_no_sheet
from .locate.warp import Warp, flatten
from .ocr import name_pictures, reread
from .pixels import Floats, Pixels, brightened, ranked
from .reader.evidence import ReadBoxes, entries_of
from .reader.networks import read_boxes
from .results import Failure, PartlySeen, PhotoResult, ReadPrintout, Settings, ShowsThrough, printout_title

_PX_PER_MM = 5
_EVERY_PX = 16  # samples enough to find the paper's colour
_PAPER_RANK = 0.9
_WHITE, _DARKEST_PAPER = 245, 40.0
_JPEG_QUALITY = 80


class View(NamedTuple):
    """A printout located in a picture, box by box."""

    warp: Warp
    printed: Printed
    quality: Quality
    corners: dict[Box, Floats]
    read: ReadBoxes | None  # None for a printout with nothing to write in


class Found(NamedTuple):
    """The printouts in a photo that was decoded at the usual size."""

    grey: Pixels
    printouts: list[LocatedPrintout]

    @property
    def has_codes(self) -> bool:
        kinds = {each.printout.kind for each in self.printouts if each.printout}
        return bool(kinds & {Kind.CUSTOM_BOARD, Kind.HOUSE_RULES})

    @property
    def may_need_more_pixels(self) -> bool:
        return self.has_codes or is_far(*self)


def read_photo(photo: Photo, settings: Settings, found: Found | None = None) -> PhotoResult:
    """Reads every printout in one photo.

    `found` is given by a browser, which must decode and load what the later stages need before they run.
    """
    result, debug_images = PhotoResult(photo.source, [], []), DebugImages(photo.source, settings.debug)

    def failed(printout: PrintoutId | None, error: InputError) -> None:
        # A copy, without the traceback and its pixels.
        result.failures.append(Failure(printout, photo.explained(error).in_file(photo.source)))

    try:
        grey, printouts = in_enough_detail(photo, found or load_and_find(photo), debug_images)
        for located in printouts:
            try:
                result.printouts.append(read_printout(photo, grey, located, settings, debug_images, printouts))
            except InputError as error:
                failed(located.printout, error)
        if lost := photo.lost_room_for(min(each.px_per_mm for each in printouts) * FRAME.height, grey):
            failed(None, lost)
    except InputError as error:
        failed(None, error)
    photo.release()
    return result


def load_and_find(photo: Photo) -> Found:
    grey = photo.pixels(USUAL_PX)
    return Found(grey, find_printouts(grey))


def in_enough_detail(photo: Photo, found: Found, debug_images: DebugImages = NO_DEBUG_IMAGES) -> Found:
    debug_images.loaded(found.grey)
    found = Found(*from_closer(*found, partial(photo.pixels, CLOSE_PX)))
    debug_images.found(*found)
    if not found.printouts:
        raise why_no_sheet(found.grey)
    return found


def view_printout(
    photo: Photo,
    grey: Pixels,
    located: LocatedPrintout,
    given: Board | None,
    debug_images: DebugImages = NO_DEBUG_IMAGES,
    others: Sequence[LocatedPrintout] = (),
) -> View:
    printout, quality = fit_to_read(grey, located)
    by_markers = Warp.through(located.homography(), located.on_paper, located.in_picture)
    debug_images.flattened(grey, by_markers)
    printed = what_is_printed(printout, grey, by_markers, partial(photo.pixels, CLOSE_PX), given)
    boxes, rects = list(printed.boxes), list(printed.boxes.values())
    if not boxes:
        return View(by_markers, printed, quality, {}, None)
    warp, sides = align(grey, by_markers, rects)
    corners = warp.corners_of(rects)
    if any(lies_under(located, other, corners) for other in others):
        raise PartlySeen(ErrorCode.POOR_PHOTO, message("photos.overlapped", sheet=printout_title(printout)))
    unseen = unseen_boxes(grey, corners, sides)
    debug_images.aligned(grey, corners, unseen)
    mostly_in_view(printout, boxes, unseen)
    debug_images.cut(grey, corners)
    output = read_boxes(grey, corners, boxes, [_badges(printed, box) for box in boxes])
    debug_images.read(grey, warp, rects, output)
    read = ReadBoxes(boxes, output, unseen, washed_out(grey, warp, corners, sides))
    return View(warp, printed, quality, dict(zip(boxes, corners, strict=True)), read)


def _badges(printed: Printed, box: Box) -> list[Rect]:
    """Returns where an almond or an icon is printed in this box, in shares of the box."""
    if not printed.board or not isinstance(box, Cell):
        return []
    board, size = printed.board.board, printed.boxes[box].width
    count = bool(board.almonds(box)) + bool(board.icon(box))
    return [Rect(*(mm / size for mm in badge_rect(Rect(0, 0, size, size), at > 0))) for at in range(count)]


def read_printout(
    photo: Photo,
    grey: Pixels,
    located: LocatedPrintout,
    settings: Settings,
    debug_images: DebugImages,
    others: Sequence[LocatedPrintout],
) -> ReadPrintout:
    view = view_printout(photo, grey, located, settings.board, debug_images, others)
    board = view.printed.board.board if view.printed.board else None
    entries = entries_of(view.read) if view.read else Entries()
    if settings.reader == "tesseract":
        entries = reread(entries, grey, view.corners, board.badged_cells if board else ())
    debug_images.decided(grey, view.warp, view.printed.boxes, entries)
    names = name_pictures(grey, view.warp) if board else []
    picture = flat_jpeg(photo, grey, view.warp) if settings.pictures else None
    return ReadPrintout(view.printed.id, view.printed.board, entries, view.quality.rating, names, picture)


def fit_to_read(grey: Pixels, located: LocatedPrintout) -> tuple[PrintoutId, quality.Quality]:
    if located.printout is None:
        raise refusal(ErrorCode.NEWER_VERSION, "errors.newer_sheet")
    measured = quality.measure(grey, located)
    if measured.black > thresholds.SHOWS_THROUGH and located.is_mirrored:
        raise ShowsThrough(ErrorCode.NO_SHEET, message("photos.back", sheet=printout_title(located.printout)))
    quality.check(measured)
    if len(located.markers) < thresholds.FEWEST_MARKERS:
        raise _partly_seen(located.printout)
    return located.printout, measured


def mostly_in_view(printout: PrintoutId, boxes: Sequence[Box], unseen: Floats) -> None:
    """Refuses a printout with many hidden cells, since a new photo is less trouble than a question about each."""
    if unseen.mean() > thresholds.MOST_HIDDEN:
        raise _partly_seen(printout)
    cells = [(box.zone, bool(is_unseen)) for box, is_unseen in zip(boxes, unseen, strict=True) if isinstance(box, Cell)]
    hidden = [zone for zone, is_unseen in cells if is_unseen]
    if len(hidden) > thresholds.MOST_CELLS_HIDDEN * len(cells):
        zones = tuple(message(f"terms.{zone}") for zone in ZONES if zone in hidden)
        what = message("photos.zones_missing", sheet=printout_title(printout), n=len(hidden), zones=zones)
        raise PartlySeen(ErrorCode.POOR_PHOTO, what)


def _partly_seen(printout: PrintoutId) -> PartlySeen:
    return PartlySeen(ErrorCode.POOR_PHOTO, message("photos.partly_seen", sheet=printout_title(printout)))


def flat_jpeg(photo: Photo, grey: Pixels, warp: Warp) -> bytes:
    colour = photo.pixels(min(max(grey.shape), CLOSE_PX) - 1, colour=True)
    flat = flatten(colour, warp.scaled(colour.shape[1] / grey.shape[1]), FRAME, _PX_PER_MM)
    paper = ranked(flat[::_EVERY_PX, ::_EVERY_PX].reshape(-1, 3).T, _PAPER_RANK)
    lit = cv2.cvtColor(brightened(flat, _WHITE / np.maximum(paper, _DARKEST_PAPER)), cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", lit, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()

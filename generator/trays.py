"""The dice trays of both layouts, and the pictures of which squares serve which zone."""

from ..engine.rules.board import TRAY_DICE, ZONES, Board
from ..templates.geometry import Rect
from ..templates.layouts import TRAY, WRITTEN_TRAYS, written_trays
from ..templates.palette import WHITE
from .parts import CELL_LINE_MM, square
from .pen import Pen

_QUARTERS = {"peanut": (-1, -1), "pine": (-1, 1), "macadamia": (1, -1), "corn": (1, 1)}  # as the zones lie on a board


def draw_tray(pen: Pen, board: Board) -> None:
    """Draws a tray for real dice. Where places matter, each square shows the crops that may take from it."""
    tones = pen.tones()
    label = Rect(TRAY.centre[0] - 12, TRAY.y - 10, 24, 9)
    pen.paragraph(pen.lines("terms.tray"), label, 9.5, tones.dark, bold=True, align="centre")
    pen.box(TRAY, tones.mid, radius=3)
    for place in range(TRAY_DICE):
        slot = TRAY.ninth(place).grown(-0.6)
        pen.box(slot, tones.pale, tones.dark if pen.mono else None, 0.2, radius=2.6)
        for zone, (right, down) in _QUARTERS.items():
            if board.options.tray != "any" and place in board.squares(zone):
                spot = square(slot.centre[0] + 3.9 * right, slot.centre[1] + 3.9 * down, 7.4)
                pen.box(spot, pen.tones(zone).mid, radius=2)
                pen.picture(zone, spot.grown(-0.7))


def draw_written_trays(pen: Pen, board: Board) -> None:
    tones, area = pen.tones(), WRITTEN_TRAYS
    pen.box(area, tones.pale, radius=2)
    pen.paragraph(pen.lines("terms.tray"), Rect(area.x + 1.5, area.y, 17, 7), 9, tones.dark, bold=True)
    beside = Rect(area.x + 19, area.y, area.width - 20, 7)
    if board.options.tray == "any":
        pen.paragraph(pen.lines("kit.write_dice"), beside, 7.5)
    else:
        draw_tray_key(pen, board, beside.grown(-0.4))
    for number, tray in enumerate(written_trays(board.rounds), 1):
        if number > board.rounds:
            pen.picture("hamster", tray.grown(-2.5))
            continue
        title = " · ".join(pen.each("kit.round", number=number))
        pen.text(title, tray.centre[0], tray.y - 1.7, 7, tones.dark, bold=True, align="centre")
        for place in range(TRAY_DICE):
            pen.box(tray.ninth(place), WHITE, tones.dark, CELL_LINE_MM)


def draw_tray_key(pen: Pen, board: Board, area: Rect) -> None:
    """Draws each crop beside its squares, in a row."""
    size, middle = area.height, area.centre[1]
    for index, zone in enumerate(ZONES):
        x = area.x + (index + 0.5) * area.width / len(ZONES)
        pen.picture(zone, square(x - 0.5 * size, middle, 0.85 * size))
        draw_zones_squares(pen, board, zone, square(x + 0.5 * size, middle, size))


def draw_zones_squares(pen: Pen, board: Board, zone: str, rect: Rect) -> None:
    """Draws a little tray, dark where this zone may take dice."""
    dark = pen.tones(zone).dark
    for place in range(TRAY_DICE):
        spot = rect.ninth(place).grown(-rect.width / 36)
        pen.box(spot, dark if place in board.squares(zone) else WHITE, dark, 0.15, radius=rect.width / 20)

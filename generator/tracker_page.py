"""The round tracker: who rolls, who picks, and the corn majorities. Layout 1 also has the dice log."""

from collections.abc import Sequence
from itertools import product

from ..engine.rules.board import FACES, PASSES, dice_rolled, picking_order
from ..templates.geometry import FRAME, Rect
from ..templates.layouts import ROUNDS_AREA, log_top, round_column, tracker_boxes, used_spot
from ..templates.markers import Kind, PrintoutId
from ..templates.palette import ROUND_TONES, WHITE
from .fonts import printable
from .order import KitOrder
from .parts import (
    CELL_LINE_MM,
    draw_address_code,
    draw_arrow,
    draw_die,
    draw_markers,
    draw_seat,
    draw_table_sign,
    draw_title,
    square,
)
from .pen import Pen

_HEAD, _FOOT = Rect(141, 0, 108, 12), Rect(141, 182, 108, 12)
_TABLE_SIGN, _ADDRESS_CODE = Rect(97.5, 0.5, 25, 11), Rect(231, 0, 18.5, 18.5)

_GAP, _ROLLS_MM, _TALLEST_ROW = 2.0, 8.0, 16.0
_BESIDE_THE_PICKS = 142.0  # the width of the panel to their left
_GUIDE_MM = 80.0  # the height of the rolls and picks, where there is no log


def draw_tracker(pen: Pen, order: KitOrder, table: int | None) -> None:
    printout = PrintoutId(Kind.TRACKER, order.players, order.layout, table, order.board.rounds)
    pen.repeated("tracker", lambda: _rounds(pen, order))
    if table:
        draw_table_sign(pen, _TABLE_SIGN, table)
    _names(pen, order.names_at(table))
    draw_markers(pen, printout)


def _rounds(pen: Pen, order: KitOrder) -> None:
    """Draws all that is the same for every table."""
    players, rounds, area = order.players, order.board.rounds, ROUNDS_AREA._replace(height=166)
    height = log_top(players, 1) - _ROLLS_MM - 2 * _GAP - area.y if order.layout == 1 else _GUIDE_MM
    left = area._replace(width=_BESIDE_THE_PICKS, height=height)
    right = _ADDRESS_CODE.x - _GAP if order.scorer_url else area.right
    _picks(pen, players, left._replace(x=left.right + _GAP, width=right - left.right - _GAP))
    if order.layout == 1:
        _log(pen, players, rounds, left.bottom + _GAP)
    else:
        pitch = (height + _GAP) / rounds
        for index in range(rounds):
            _rolls(pen, players, index, left._replace(y=left.y + index * pitch, height=pitch - _GAP))
    _majorities(pen, order, left if order.layout == 1 else area.below(left.bottom + _GAP))
    _title(pen, players)
    _how_to_pick(pen, order.scorer_url)
    pen.paragraph(pen.lines(f"kit.tracker_{order.dice}"), _FOOT, 8.5)


def _title(pen: Pen, players: int) -> None:
    pen.picture("farmer", square(21, 6, 11))
    draw_title(pen, pen.each("terms.tracker"), 28.5, 3.6, 14, pen.tones().dark)
    pen.text(" · ".join(pen.each("kit.players", players=players, dice=dice_rolled(players))), 28.5, 9.8, 8.5)


def _how_to_pick(pen: Pen, scorer_url: str | None) -> None:
    if not scorer_url:
        pen.paragraph(pen.lines("kit.passes"), _HEAD, 8.5)
        return
    room = _HEAD._replace(width=_ADDRESS_CODE.x - _HEAD.x - 2)
    pen.paragraph(pen.lines("kit.passes"), room._replace(height=6.4), 8.5)
    left = pen.text(" ".join(pen.each("kit.scorer")), room.x, 9.9, 7.5, pen.tones().dark, bold=True) + 1.5
    pen.users_text(scorer_url, Rect(left, 6.8, room.right - left, 6.2), 9)
    draw_address_code(pen, _ADDRESS_CODE, scorer_url)


def _names(pen: Pen, names: Sequence[str]) -> None:
    for index, name in enumerate(names):
        room = Rect(20 + index % 2 * 54.5, 182 + index // 2 * 6, 49, 6)
        draw_seat(pen, index + 1, room.x - 3, room.centre[1], 2.2)
        pen.users_text(name, room, 10)
        if not printable(name):
            pen.stroke([(room.x, room.bottom - 0.8), (room.right - 3, room.bottom - 0.8)], pen.tones().dark, 0.15)


def _panel(pen: Pen, rect: Rect, tone: str) -> None:
    pen.box(rect, pen.tones(tone).pale, pen.tones(tone).dark if pen.mono else None, 0.15, radius=2)


def _log(pen: Pen, players: int, rounds: int, top: float) -> None:
    dark = pen.tones().dark
    for index in range(rounds):
        _panel(pen, column := round_column(index, rounds).below(top), ROUND_TONES[index])
        _rolls(pen, players, index, column._replace(height=_ROLLS_MM))
    for box in tracker_boxes(players, rounds).values():
        pen.box(box, WHITE, dark, CELL_LINE_MM)
        spot = used_spot(box)
        pen.disc(*spot.centre, spot.width / 2, WHITE, dark)
    for seat, x in product(range(1, players + 1), (6.5, FRAME.width - 6.5)):
        draw_seat(pen, seat, x, log_top(players, seat) + 16, 4.5)


def _rolls(pen: Pen, players: int, round_index: int, strip: Rect) -> None:
    """Draws a round's name, and who rolls in each of its passes."""
    tones = pen.tones(ROUND_TONES[round_index])
    pen.box(strip, tones.mid, tones.dark if pen.mono else None, 0.15, radius=2)
    title = strip._replace(width=0.32 * strip.width)
    pen.paragraph(pen.lines("kit.round", number=round_index + 1), title.grown(-0.7), 13, bold=True, align="centre")
    step = (strip.width - title.width - 0.8) / PASSES
    for index in range(PASSES):
        x, roller = title.right + (index + 0.5) * step, picking_order(players, round_index, index)[0]
        draw_seat(pen, roller, x, strip.centre[1], min(0.45 * step, 0.38 * strip.height, 5.5), filled=False)


def _picks(pen: Pen, players: int, panel: Rect) -> None:
    """Draws the order of picks once for each roller: first dice, then second dice."""
    _panel(pen, panel, "neutral")
    dark, half = pen.tones().dark, panel.width / 2
    heading = min(12, 0.25 * panel.height)
    pitch, step = min((panel.height - heading - 0.5) / players, _TALLEST_ROW), (half - 2) / players
    radius, top = min(0.44 * pitch, step / 2 - 1.6, 5), panel.centre[1] - (heading + players * pitch) / 2
    for turn, key in enumerate(("kit.first_pick", "kit.second_pick")):
        room = Rect(panel.x + turn * half, top, half, heading)
        pen.paragraph(pen.lines(key), room.grown(-0.3), 8.5, dark, bold=True, align="centre")
    pen.stroke([(panel.centre[0], panel.y + 1.5), (panel.centre[0], panel.bottom - 1.5)], dark, 0.15)
    for row in range(players):
        for index, seat in enumerate(picking_order(players, 0, row)):
            turn, place = divmod(index, players)
            x, y = panel.x + 1 + turn * half + (place + 0.5) * step, top + heading + (row + 0.5) * pitch
            draw_seat(pen, seat, x, y, radius, filled=index == 0)
            if place:
                draw_arrow(pen, x - step + radius + 0.6, y, step - 2 * radius - 1.2, 0, dark)


def _majorities(pen: Pen, order: KitOrder, panel: Rect) -> None:
    """Draws a table of players by corn numbers, with a last column for the points. It is not scanned."""
    _panel(pen, panel, "corn")
    dark, options = pen.tones("corn").dark, order.board.options
    note = Rect(panel.x + 2, panel.y + 0.5, min(0.45 * panel.width, 75), panel.height - 1)
    title = note._replace(height=min(16, 0.2 * note.height))
    names = (name.replace(" ", "\N{NO-BREAK SPACE}") for name in pen.each("terms.part_majority"))
    pen.paragraph(" ".join(names), title, 14, dark, bold=True)
    how = pen.lines(f"kit.majorities_{options.majority_tie}", points=options.majority_points)
    pen.paragraph(how, note.below(title.bottom), 11, from_top=True)
    width = (panel.right - note.right - 2) / (len(FACES) + 2)
    height = min((panel.height - 1.2) / (order.players + 1), _TALLEST_ROW)
    first = Rect(note.right + 0.8 * width, panel.centre[1] - (order.players + 1) * height / 2, width, height)
    columns = [first.moved(index * width, 0) for index in range(len(FACES))]
    for face, column in zip(FACES, columns, strict=True):
        draw_die(pen, square(*column.centre, 0.8 * min(width, height)), face, dark)
    points = first.moved((len(FACES) + 0.2) * width, 0)
    pen.paragraph(
        " ".join(pen.each("kit.points")), points.grown(0.4), 10, dark, bold=True, align="centre", spacing=1.05
    )
    for seat in range(1, order.players + 1):
        draw_seat(pen, seat, first.x - 0.4 * width, first.centre[1] + seat * height, min(0.42 * height, 0.3 * width))
        for column in (*columns, points):
            pen.box(column.moved(0, seat * height), WHITE, dark, 0.5 if column is points else 0.2)

"""The round tracker: who rolls and who picks. Layout 1 also has the dice log."""

from collections.abc import Sequence

from ..engine.rules.board import PASSES, dice_rolled, picking_order
from ..templates.geometry import FRAME, Rect
from ..templates.layouts import ROUNDS_AREA, log_top, round_column, tracker_boxes, used_spot
from ..templates.markers import Kind, PrintoutId
from ..templates.palette import ROUND_TONES, WHITE, Tones
from .fonts import printable
from .order import KitOrder
from .parts import (
    CELL_LINE_MM,
    around_markers,
    draw_address_code,
    draw_arrow,
    draw_crop_beds,
    draw_die,
    draw_markers,
    draw_seat,
    draw_sprout,
    draw_table_sign,
    draw_title,
    square,
)
from .pen import Pen

_HEAD, _FOOT = Rect(141, 0, 108, 12), Rect(141, 182, 108, 12)
_TABLE_SIGN, _ADDRESS_CODE = Rect(97.5, 0.5, 25, 11), Rect(231, 0, 18.5, 18.5)

_HEADING_MM = 7.0

_HEADINGS_MM, _LABEL_MM, _CARD_PITCH, _GAP = 7.5, 21.0, 38.5, 1.5


def draw_tracker(pen: Pen, order: KitOrder, table: int | None) -> None:
    printout = PrintoutId(Kind.TRACKER, order.players, order.layout, table, order.board.rounds)
    pen.repeated("tracker", lambda: _rounds(pen, order, printout))
    if table:
        draw_table_sign(pen, _TABLE_SIGN, table)
    _names(pen, order.names_at(table))
    draw_markers(pen, printout)


def _rounds(pen: Pen, order: KitOrder, printout: PrintoutId) -> None:
    """Draws all that is the same for every table."""
    players, rounds = order.players, order.board.rounds
    headings_end = _ADDRESS_CODE.x - 2 if order.scorer_url else FRAME.width
    taken = around_markers(printout)
    if order.layout == 1:
        draw_log(pen, players, rounds, headings_end)
        taken += [spot.grown(1.5) for _, spot in seat_spots(players)]
    else:
        draw_guide(pen, players, rounds, headings_end)
    draw_crop_beds(pen, ("peanut", "pine"), Rect(0, 14, 12, 166), taken)
    draw_crop_beds(pen, ("macadamia", "corn"), Rect(FRAME.width - 12, 14, 12, 166), taken)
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


def draw_log(pen: Pen, players: int, rounds: int, headings_end: float) -> None:
    dark = pen.tones().dark
    for round_index in range(rounds):
        _round(pen, players, round_index, rounds, headings_end)
    for box in tracker_boxes(players, rounds).values():
        pen.box(box, WHITE, dark, CELL_LINE_MM)
        spot = used_spot(box)
        pen.disc(*spot.centre, spot.width / 2, WHITE, dark)
    for seat, spot in seat_spots(players):
        draw_seat(pen, seat, *spot.centre, spot.width / 2)


def seat_spots(players: int) -> list[tuple[int, Rect]]:
    """Returns where the seats are marked: at both ends of each player's row."""
    sides = (6.5, FRAME.width - 6.5)
    return [(seat, square(x, log_top(players, seat) + 16, 9)) for seat in range(1, players + 1) for x in sides]


def _round(pen: Pen, players: int, round_index: int, rounds: int, headings_end: float) -> None:
    column, tones = round_column(round_index, rounds), pen.tones(ROUND_TONES[round_index])
    outline = tones.dark if pen.mono else None
    pen.box(column, tones.pale, outline, 0.15, radius=2)
    heading = column._replace(width=min(column.width, headings_end - column.x), height=_HEADING_MM)
    pen.box(heading, tones.mid, outline, 0.15, radius=2)
    draw_sprout(pen, square(heading.x + 3.6, heading.centre[1], 5.8), round_index, rounds)
    title = heading._replace(x=heading.x + 6, width=heading.width - 6)
    titles = " ".join(each.replace(" ", "\N{NO-BREAK SPACE}") for each in pen.each("kit.round", number=round_index + 1))
    pen.paragraph(titles, title, 10, tones.dark, bold=True, align="centre")
    pitch = (log_top(players, 1) - heading.bottom - 2.5) / PASSES
    for pass_index in range(PASSES):
        row = Rect(column.x, heading.bottom + 0.5 + pass_index * pitch, column.width, pitch)
        _pass(pen, row, picking_order(players, round_index, pass_index), 2 * players, tones.dark)


def _pass(pen: Pen, row: Rect, order: Sequence[int], most_picks: int, dark: str) -> None:
    """Draws a box to tick, and the seats in picking order with the roller filled in."""
    step = min((row.width - 2) / (most_picks + 1.2), row.height * 0.95, 10)
    x, middle = row.centre[0] - step * (most_picks + 0.2) / 2, row.centre[1]
    pen.box(square(x, middle, 0.8 * step), WHITE, dark, 0.3, radius=0.7)
    for index, seat in enumerate(order):
        draw_seat(pen, seat, x + (1.2 + index) * step, middle, 0.44 * step, filled=index == 0)


def draw_guide(pen: Pen, players: int, rounds: int, headings_end: float) -> None:
    area, dark = ROUNDS_AREA._replace(height=ROUNDS_AREA.height - 0.7), pen.tones().dark
    lefts = [area.x + _LABEL_MM + index * _CARD_PITCH for index in range(PASSES + 1)]
    for number, left in enumerate(lefts[:-1], 1):
        heading = Rect(left, area.y, min(_CARD_PITCH - _GAP, headings_end - left), _HEADINGS_MM - 0.5)
        pen.paragraph(" · ".join(pen.each(f"kit.pass_{number}")), heading, 9, dark, bold=True, align="centre")
    pitch = (area.height - _HEADINGS_MM + _GAP) / rounds
    for round_index in range(rounds):
        tones = pen.tones(ROUND_TONES[round_index])
        row = area._replace(y=area.y + _HEADINGS_MM + round_index * pitch, height=pitch - _GAP)
        pen.box(row, tones.mid, tones.dark if pen.mono else None, 0.3, radius=3)
        title = pen.lines("kit.round", number=round_index + 1)
        draw_sprout(pen, _captioned(pen, row._replace(width=_LABEL_MM), title, tones), round_index, rounds)
        for pass_index, left in enumerate(lefts[:-1]):
            card = Rect(left, row.y + _GAP, _CARD_PITCH - _GAP, row.height - 2 * _GAP)
            _card(pen, card, players, picking_order(players, round_index, pass_index), tones)
        end = row._replace(x=lefts[-1] - _GAP, width=row.right - lefts[-1] + _GAP)
        pen.picture("farmer", _captioned(pen, end, pen.lines("kit.act"), tones))


def _captioned(pen: Pen, area: Rect, text: str, tones: Tones) -> Rect:
    """Returns the room for a picture above the text."""
    x, y = area.centre
    pen.paragraph(text, Rect(area.x + 1, y + 2.5, area.width - 2, 8.5), 11, tones.dark, bold=True, align="centre")
    return square(x, y - 4.5, 12.5)


def _card(pen: Pen, card: Rect, players: int, order: Sequence[int], tones: Tones) -> None:
    """Draws a box to tick and the dice to roll, above the first picks and the second."""
    pen.box(card, WHITE, tones.dark if pen.mono else None, 0.15, radius=2.2)
    line = min(card.height / 3, 11.5)
    top = card.centre[1] - line
    pen.box(square(card.x + 4.6, top, 4.8), WHITE, tones.dark, 0.35, radius=0.9)
    draw_die(pen, square(card.right - 11, top, 4.6), 5, tones.dark)
    pen.text(f"×{dice_rolled(players)}", card.right - 8.2, top, 10, tones.dark, bold=True)
    step = min((card.width + 0.8) / players, 14)
    radius = min(0.42 * line, step / 2 - 1.7)
    for index, seat in enumerate(order):
        turn, place = divmod(index, players)
        x, y = card.centre[0] + (place - (players - 1) / 2) * step, top + (turn + 1) * line - 0.3
        draw_seat(pen, seat, x, y, radius, filled=index == 0)
        if place:
            draw_arrow(pen, x - step + radius + 0.6, y, step - 2 * radius - 1.2, 0, tones.dark)

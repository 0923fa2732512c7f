"""A personal board: its four zones, its middle and its score pad."""

import segno

from ..engine.options import Options
from ..engine.rules.board import FIELD_ZONES, ROUNDS, WHEEL, Board, Zone, column_label, row_label
from ..engine.rules.boxes import CLAIMED, CORN_HEADER, Box, round_ticks
from ..engine.rules.zones import allowed_numbers
from ..templates.board_code import encode_board
from ..templates.built_in import built_in_board
from ..templates.geometry import Rect
from ..templates.layouts import (
    CODES,
    HEADING_MM,
    NAME_BOX,
    SCORE_PAD,
    BoardLayout,
    ZoneLayout,
    almond_slips,
    board_layout,
    kind_of_board,
)
from ..templates.markers import Kind, PrintoutId
from ..templates.palette import WHITE
from ..templates.words import Words, reminder
from .art import PART_PICTURES
from .fonts import width_mm
from .order import KitOrder
from .parts import (
    BALLPOINT,
    CELL_LINE_MM,
    THICK_LINE_MM,
    draw_arrow,
    draw_badge,
    draw_cell,
    draw_correction,
    draw_cross,
    draw_die,
    draw_markers,
    draw_number,
    draw_seat,
    draw_table_sign,
    draw_title,
    square,
)
from .pen import Pen
from .trays import draw_tray, draw_written_trays, draw_zones_squares

_FOOT = Rect(15, 182, 108, 6)  # the upper of two rows between markers; two more are 126 mm to the right
_TITLE = Rect(141.5, 0.5, 25, 11)

_TITLE_MM, _HALO_MM = 6.2, 0.9
_OVERHANG_MM = 0.5  # past the frame, where a grid would otherwise cut its panel's outline


def draw_board(pen: Pen, order: KitOrder, seat: int, table: int | None) -> None:
    printout = PrintoutId(kind_of_board(order.board), seat, order.layout, table)
    pen.repeated("board", lambda: _farm(pen, order.board, printout))
    _player(pen, seat, order.names_at(table)[seat - 1])
    _title(pen, table, order.board.rounds)
    draw_markers(pen, printout)


def _farm(pen: Pen, board: Board, printout: PrintoutId) -> None:
    """Draws all that is the same for every player."""
    boxes = board_layout(board, printout.layout).boxes
    for zone in board.zones:
        draw_zone(pen, board, zone, printout.layout)
    _rounds(pen, [boxes[tick] for tick in round_ticks(board.rounds)])
    if printout.kind is Kind.DEFAULT_BOARD:
        _logo(pen, CODES[printout.layout])
    else:
        _code(pen, board, CODES[printout.layout])
    if printout.layout == 1:
        draw_tray(pen, board)
    else:
        draw_written_trays(pen, board)
    _score_pad(pen, boxes)
    _legend(pen, board)
    _foot_note(pen, board)


def _player(pen: Pen, seat: int, name: str) -> None:
    dark = pen.tones().dark
    draw_seat(pen, seat, 20.5, 6, 5)
    pen.paragraph(pen.lines("terms.seat", seat=seat), Rect(27.5, 1, 22, 10), 9.5, dark, bold=True)
    pen.paragraph(pen.lines("terms.name"), Rect(50, 1, 10.5, 10), 8, dark, align="right")
    pen.box(NAME_BOX, WHITE, dark, CELL_LINE_MM)
    pen.users_text(name, NAME_BOX.grown(-1.0), 16, "centre")


def _title(pen: Pen, table: int | None, rounds: int) -> None:
    if table:
        draw_table_sign(pen, _TITLE, table)
    else:
        titles = pen.each("terms.farmster")
        draw_title(pen, titles if rounds <= ROUNDS else titles[:1], _TITLE.x, 6, 14.5, pen.tones().dark)


def _rounds(pen: Pen, boxes: list[Rect]) -> None:
    dark = pen.tones().dark
    label = boxes[0]._replace(x=boxes[0].x - 13, width=11.5)
    pen.paragraph(pen.lines("terms.round"), label, 8, dark, bold=True, align="right")
    for number, box in enumerate(boxes, 1):
        pen.text(str(number), box.centre[0], box.y - 1.7, 7, dark, bold=True, align="centre")
        pen.box(box, WHITE, dark, CELL_LINE_MM)


def _logo(pen: Pen, area: Rect) -> None:
    x, y = area.centre
    pen.disc(x, y + 0.5, area.width / 2 + 0.5, pen.tones("corn").pale, pen.tones("corn").mid)
    pen.picture("farmer", square(x, y, area.width - 5))


def _code(pen: Pen, board: Board, area: Rect) -> None:
    """Draws the board's QR code, and beside it what it is for."""
    pen.modules(area, segno.make_qr(encode_board(board), error="m").matrix)
    for label, x in zip(pen.each("kit.code"), (area.x - 4.9, area.right + 4.9), strict=False):
        pen.upright_text(label, x, area.centre[1], pen.tones().dark)


def _score_pad(pen: Pen, fields: dict[Box, Rect]) -> None:
    """Draws the score as a written sum: four terms with their signs, a rule, and the total."""
    tones, left = pen.tones(), SCORE_PAD.x
    pen.box(SCORE_PAD, tones.pale, radius=2)
    for (part, names), sign in zip(CLAIMED.items(), " +++=", strict=True):
        boxes = [fields[name] for name in names]
        top, is_total = boxes[0].y, part == "total"
        if is_total:
            pen.box(Rect(left, top - 1.1, SCORE_PAD.width, 11.1), tones.mid)
            pen.stroke([(left, top - 1.1), (SCORE_PAD.right, top - 1.1)], tones.dark, 0.5)
        else:
            pen.picture(PART_PICTURES[part], square(left + 6.6, top + 4.5, 4.6))
        pen.text(sign, left + 2.2, top + 4.5, 13, tones.dark, bold=True, align="centre")
        label = Rect(left + 9.4, top, 16.2, 9)
        pen.paragraph(pen.lines(f"kit.pad_{part}"), label, 10 if is_total else 7, bold=is_total)
        for box in boxes:
            pen.box(box, WHITE, tones.dark, CELL_LINE_MM)


def _legend(pen: Pen, board: Board) -> None:
    crops, lower = [icon for icon in board.icons if icon != WHEEL], _FOOT.moved(0, _FOOT.height)
    for tokens, key, room in (
        (crops, "icon", _FOOT._replace(width=64)),
        ([WHEEL] * (WHEEL in board.icons), "wheel", _FOOT._replace(x=_FOOT.x + 70 * bool(crops), width=38)),
        (board.icons[:1], "used", lower._replace(width=69)),
        (["A5"] * board.has_almonds, "almond", lower._replace(x=lower.x + 70, width=38)),
    ):
        spots = [square(room.x + 2.6 + 5.4 * index, room.centre[1], 5) for index in range(len(tokens))]
        for token, spot in zip(tokens, spots, strict=True):
            draw_badge(pen, spot, token)
            if key == "used":
                draw_cross(pen, spot.grown(-0.3), pen.colour(BALLPOINT))
        if spots:
            _caption(pen, f"kit.legend_{key}", room, spots[-1])


def _caption(pen: Pen, key: str, room: Rect, picture: Rect) -> None:
    pen.paragraph(pen.lines(key), room._replace(x=picture.right + 1.2, width=room.right - picture.right - 1.2), 8)


def _foot_note(pen: Pen, board: Board) -> None:
    upper, lower = _FOOT.moved(126, 0), _FOOT.moved(126, _FOOT.height)
    draw_correction(pen, cell := square(upper.x + 2.6, upper.centre[1], 5))
    _caption(pen, "kit.tip", upper, cell)
    for index, digit in enumerate((8, 4)):
        pen.box(box := cell.moved(index * cell.width, _FOOT.height), WHITE, pen.tones().dark, CELL_LINE_MM)
        draw_number(pen, box, digit)
    _caption(pen, "kit.one_digit", lower._replace(width=48), box)
    about = lower._replace(x=lower.x + 50, width=lower.width - 50)
    default, names = built_in_board(), dict.fromkeys(map(board.name.in_language, pen.languages))
    if (board.name, board.zones, board.author) == (default.name, default.zones, ""):
        pen.paragraph(pen.lines("kit.own_design"), about, align="right")
    else:
        credit = [Words(pen.languages[0])("kit.by_author", author=board.author)] * bool(board.author)
        pen.users_text(" · ".join((*names, *credit)), about, 9, "right")


def draw_zone(pen: Pen, board: Board, zone: Zone, version: int) -> None:
    layout = board_layout(board, version)
    place, tones = layout.zones[zone.name], pen.tones(zone.name)
    overhang = 0 if place.gutter_mm or place.on_the_left else _OVERHANG_MM
    panel = place.panel._replace(width=place.panel.width + overhang)
    pen.box(panel, tones.pale, tones.dark if pen.mono else tones.mid, 0.3, radius=3)
    _almond_slip(pen, board, zone, almond_slips(version)[zone.name])
    _heading(pen, board, zone.name, place)
    printed = (*zone.cells, *zone.hamsters)
    for cell in printed:
        pen.box(place.rect(cell).grown(_HALO_MM), WHITE, radius=_HALO_MM)
    for cell in printed:
        draw_cell(pen, place.rect(cell), zone.token(cell), zone.name)
    _labels(pen, zone, place)
    if zone.name not in FIELD_ZONES:
        _arrows(pen, zone, place)
    if zone.name == "corn":
        _corn_boxes(pen, layout)


def _almond_slip(pen: Pen, board: Board, zone: Zone, slip: Rect) -> None:
    """Draws a place for the sum of a zone's almonds, or only its crop if it has none."""
    tones, (x, y) = pen.tones(zone.name), slip.centre
    pen.box(slip, tones.mid, tones.dark if pen.mono else None, 0.2, radius=2.4)
    if not any(map(board.almonds, zone.cells)):
        pen.picture(zone.name, square(x, y, 10))
        return
    pen.picture(zone.name, square(x - 2.6, slip.y + 4.2, 5.2))
    pen.picture("almond", square(x + 2.8, slip.y + 4.2, 4.6))
    pen.paragraph(pen.lines("kit.slip"), Rect(slip.x, slip.y + 7.6, slip.width, 7), 7, tones.dark, align="centre")
    pen.box(slip.below(y + 0.4).grown(-0.8), WHITE, tones.dark, 0.2, radius=1.8)


def _inner(place: ZoneLayout) -> Rect:
    """Returns the panel without its gutter."""
    left = max(place.gutter_mm + 1, 2) if place.on_the_left else 2
    return place.panel._replace(x=place.panel.x + left, width=place.panel.width - place.gutter_mm - 3)


def _heading(pen: Pen, board: Board, zone: str, place: ZoneLayout) -> None:
    inner, dark = _inner(place), pen.tones(zone).dark
    middle, right = inner.y + _TITLE_MM / 2 + 0.6, inner.right
    draw_title(pen, pen.each(f"terms.{zone}"), inner.x, middle, 11.5, dark)
    if board.options.tray != "any":
        draw_zones_squares(pen, board, zone, square(right - 2.5, middle, 5))
        right -= 6.2
    _dice_cost(pen, zone, board.options, right, middle)
    text = "\n".join(reminder(Words(lang), zone, board.options) for lang in pen.languages)
    pen.paragraph(text, Rect(inner.x, inner.y + _TITLE_MM + 0.4, inner.width, HEADING_MM - _TITLE_MM - 0.3), 8.5)


def _dice_cost(pen: Pen, zone: str, options: Options, right: float, middle: float) -> None:
    """Draws dice and signs from right to left, such as `die + die 2-12`."""
    dark, allowed = pen.tones(zone).dark, allowed_numbers(zone, options)
    costs: dict[str, tuple[int | str, ...]] = {
        "pine": (2, "+", 5) if options.pine_dice == "sum" else (3, "=", 3),
        "macadamia": (3, "/", 2, "+", 5),
    }
    span = f"{allowed[0]}-{allowed[-1]}"
    pen.text(span, right, middle, 8.5, dark, bold=True, align="right")
    x = right - width_mm(span, 8.5, bold=True) - 1.2
    for part in reversed(costs.get(zone, (5,))):
        if isinstance(part, int):
            draw_die(pen, square(x - 2, middle, 4), part, dark)
        else:
            pen.text(part, x - 1.3, middle, 8, dark, bold=True, align="centre")
        x -= 4 if isinstance(part, int) else 2.6


def _labels(pen: Pen, zone: Zone, place: ZoneLayout) -> None:
    dark = pen.tones(zone.name).dark
    for cell in zone.grid[0]:
        pen.text(column_label(cell.column), place.rect(cell).centre[0], place.grid.y - 2.1, 7, dark, align="centre")
    for cell, *_ in zone.grid:
        pen.text(row_label(cell.row), place.grid.x - 1.3, place.rect(cell).centre[1], 7, dark, align="right")


def _arrows(pen: Pen, zone: Zone, place: ZoneLayout) -> None:
    """Draws a forest's writing direction beside the grid's labels, where they touch no cell."""
    dark = pen.tones(zone.name).dark
    for line in zone.lines:
        x, y = place.rect(line[0]).centre
        if zone.name == "pine":
            draw_arrow(pen, x + 2.6, place.grid.y - 1.3, 0, -1.9, dark)
        else:
            draw_arrow(pen, place.grid.x - 3.5, y + 2.8, 2.4, 0, dark)


def _corn_boxes(pen: Pen, layout: BoardLayout) -> None:
    boxes = [layout.boxes[box] for box in CORN_HEADER]
    for box in boxes:
        pen.box(box, WHITE, pen.tones("corn").dark, THICK_LINE_MM)
    left = _inner(layout.zones["corn"]).x
    label = Rect(left, boxes[0].y, boxes[0].x - left - 2.5, boxes[0].height)
    pen.paragraph(pen.lines("kit.corn_boxes"), label, 8, pen.tones("corn").dark, bold=True, align="right")

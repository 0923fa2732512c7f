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
    CELL_LINE_MM,
    THICK_LINE_MM,
    around_markers,
    draw_arrow,
    draw_badge,
    draw_cell,
    draw_crop_beds,
    draw_die,
    draw_markers,
    draw_seat,
    draw_table_sign,
    draw_title,
    square,
)
from .pen import Pen
from .trays import draw_tray, draw_written_trays, draw_zones_squares

_FOOT = Rect(15, 182, 108, 12)  # between two markers; its twin is 126 mm to the right
_TITLE = Rect(141.5, 0.5, 25, 11)
_BEDS = {
    "peanut": Rect(91, 14, 12, 28),
    "macadamia": Rect(161, 14, 12, 28),
    "pine": Rect(91, 143, 12, 37),
    "corn": Rect(161, 143, 12, 37),
}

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
        draw_zone(pen, board, zone, printout)
    _rounds(pen, [boxes[tick] for tick in round_ticks(board.rounds)])
    if printout.kind is Kind.DEFAULT_BOARD:
        _logo(pen, CODES[printout.layout])
    else:
        pen.modules(CODES[printout.layout], segno.make_qr(encode_board(board), error="m").matrix)
    if printout.layout == 1:
        draw_tray(pen, board)
    else:
        draw_written_trays(pen, board)
    _crops(pen, printout)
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


def _crops(pen: Pen, printout: PrintoutId) -> None:
    """Draws crops in whatever room the middle column has left."""
    if printout.layout == 2:
        for zone, bed in _BEDS.items():
            draw_crop_beds(pen, [zone], bed, ())
    elif printout.kind is Kind.DEFAULT_BOARD:
        x, y = CODES[1].centre
        for zone, right, down in (("peanut", -21, -11), ("pine", -21, 12), ("macadamia", 21, -11), ("corn", 21, 12)):
            pen.picture(zone, square(x + right, y + down, 9))


def _score_pad(pen: Pen, fields: dict[Box, Rect]) -> None:
    tones = pen.tones()
    pen.box(SCORE_PAD, tones.pale, radius=2)
    for part, names in CLAIMED.items():
        boxes = [fields[name] for name in names]
        top, is_total = boxes[0].y, part == "total"
        if is_total:
            pen.box(Rect(SCORE_PAD.x, top - 0.9, SCORE_PAD.width, 10.9), tones.mid, radius=2)
        else:
            pen.picture(PART_PICTURES[part], square(SCORE_PAD.x + 3.4, top + 4.5, 5))
        label = Rect(SCORE_PAD.x + 6.6, top, 18.2, 9)
        pen.paragraph(pen.lines(f"kit.pad_{part}"), label, 10 if is_total else 7.5, bold=is_total)
        for box in boxes:
            pen.box(box, WHITE, tones.dark, CELL_LINE_MM)


def _legend(pen: Pen, board: Board) -> None:
    x, crops = _FOOT.x, [icon for icon in board.icons if icon != WHEEL]
    for tokens, key, width in (
        (crops, "icon", 33),
        ([WHEEL] * (WHEEL in board.icons), *(("wheel", 17) if crops else ("wheel_alone", 42))),
        (["A5"] * board.has_almonds, "almond", 18),
    ):
        if not tokens:
            continue
        for token in tokens:
            draw_badge(pen, square(x + 2.7, _FOOT.centre[1], 5.4), token)
            x += 5.8
        pen.paragraph(pen.lines(f"kit.legend_{key}"), Rect(x + 0.6, _FOOT.y, width, _FOOT.height), 7.5)
        x += width + 2


def _foot_note(pen: Pen, board: Board) -> None:
    foot = _FOOT.moved(126, 0)
    pen.paragraph(pen.lines("kit.tip"), foot._replace(height=7.5), 7.5)
    about = foot._replace(y=foot.y + 7.5, height=4)
    default, names = built_in_board(), dict.fromkeys(map(board.name.in_language, pen.languages))
    if board.author:
        pen.users_text(" · ".join((*names, Words(pen.languages[0])("kit.by_author", author=board.author))), about, 9)
    elif (board.name, board.zones) == (default.name, default.zones):
        pen.paragraph(" ".join(pen.each("kit.own_design")), about)
    else:
        pen.users_text(" · ".join(names), about, 9)


def draw_zone(pen: Pen, board: Board, zone: Zone, printout: PrintoutId) -> None:
    layout = board_layout(board, printout.layout)
    place, tones = layout.zones[zone.name], pen.tones(zone.name)
    overhang = 0 if place.gutter_mm or place.on_the_left else _OVERHANG_MM
    pen.box(
        place.panel._replace(width=place.panel.width + overhang),
        tones.pale,
        tones.dark if pen.mono else tones.mid,
        0.3,
        radius=3,
    )
    if place.gutter_mm:
        draw_crop_beds(pen, [zone.name], _gutter(place), around_markers(printout))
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


def _inner(place: ZoneLayout) -> Rect:
    """Returns the panel without its gutter."""
    left = max(place.gutter_mm + 1, 2) if place.on_the_left else 2
    return place.panel._replace(x=place.panel.x + left, width=place.panel.width - place.gutter_mm - 3)


def _gutter(place: ZoneLayout) -> Rect:
    panel = place.panel.grown(-1)
    return panel._replace(x=panel.x if place.on_the_left else panel.right - 11.5, width=11.5)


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

"""What stands where on the two pages, with the table of icons and the score formula."""

from collections.abc import Iterator, Sequence

from ...engine.options import CHOICES
from ...engine.rules.board import ICON_ZONES, PLAIN, ROUNDS, WHEEL, Board, Cell, Zone
from ...engine.rules.boxes import SCORE_PARTS
from ...templates.geometry import FRAME, Rect
from ...templates.words import Words
from ..art import ICON_PICTURES, PART_PICTURES
from ..fonts import printable
from ..order import KitOrder
from ..parts import draw_address_code, draw_arrow, draw_badge, draw_correction, square
from ..pen import Pen
from ..trays import draw_tray_key
from .first_round import draw_first_round
from .lessons import lesson_for
from .parts import HEADING_MM, draw_heading, draw_piece, draw_prose, largest_size
from .zones import draw_zone_rules

_TURN = Rect(0, 17, 76, 170.5)
_ZONES = {
    "peanut": Rect(79, 17, 89, 51),
    "macadamia": Rect(170, 17, 94, 51),
    "pine": Rect(79, 70, 71, 69),
    "corn": Rect(152, 70, 112, 69),
}
_ICONS = Rect(79, 141, 185, 46.5)
_SCORE, _MISTAKE, _PHOTO = Rect(0, 0, 132, 53), Rect(135, 0, 56, 53), Rect(194, 0, 70, 53)
_FIRST_ROUND = Rect(0, 55, FRAME.width, 122)
_RULINGS, _FOOT = Rect(0, 177.5, FRAME.width, 10), Rect(0, 187.5, FRAME.width - 8, 6.5)
_KEY_MM, _CODE_MM, _CORRECTION_MM, _SECTION_GAP = 9.0, 24.0, 12.0, 0.8

_TABLE_MM, _NAME_MM, _CHAIN_MM, _CELL_MM, _ARROW_MM, _ROW_MM = 80.0, 21.0, 19.5, 10.0, 6.0, 10.0

_MINUTES_A_ROUND = (6, 8)  # our guess, for two players and for four
_FORMULA_MM, _EXAMPLE_MM, _SIGN_MM = 15.0, 14.0, 4.0


def drawn_rules(pen: Pen, lang: str, order: KitOrder) -> Iterator[str]:
    """Draws one page at a time, and yields its title."""
    words, board = Words(lang), order.board
    _banner(pen, words, board)
    _turn(pen, words, order)
    for zone, panel in _ZONES.items():
        draw_zone_rules(pen, words, zone, board, panel)
    draw_icons(pen, words, board, _ICONS)
    _foot(pen, 1, words("rulebook.see_rulings"))
    yield words("rulebook.title")

    draw_score(pen, words, board, _SCORE)
    _mistake(pen, words)
    _photo(pen, words, order)
    draw_first_round(pen, words, order, _FIRST_ROUND)
    pen.paragraph(_rulings(words, board), _RULINGS, 8, pen.tones().dark)
    _foot(pen, 2, _credit(words, board))
    yield words("rulebook.second_title")


def _banner(pen: Pen, words: Words, board: Board) -> None:
    pen.box(Rect(0, 0, FRAME.width, 15), pen.tones("corn").pale, radius=3)
    pen.picture("farmer", square(9, 7.5, 13))
    end = pen.text(words("rulebook.title"), 18, 7.5, 19, pen.tones().dark, bold=True)
    pen.paragraph(words("rulebook.aim"), Rect(end + 6, 1, FRAME.width - end - 60, 13), 10)
    least, most = (5 * round(minutes * board.rounds / 5) for minutes in _MINUTES_A_ROUND)
    estimates = words("rulebook.estimates", least=least, most=most, age=lesson_for(board).age)
    pen.paragraph(estimates, Rect(FRAME.width - 52, 1, 49, 13), 9, pen.tones().dark, bold=True, align="right")


def _rulings(words: Words, board: Board) -> str:
    """Lists all that the designer's rules do not say, except what the board's author set."""
    changed = {"rounds": board.rounds != ROUNDS, **dict.fromkeys(board.options.house_rules, True)}
    names = [*CHOICES, "tray", *(name for name in ("pairs", "majority_points", "rounds") if changed.get(name))]
    ours = [words(f"rulebook.ours_{name}") for name in names if not board.is_authors_rule(name)]
    return words("rulebook.rulings", topics=(*ours, words("rulebook.ours_always")))


def _credit(words: Words, board: Board) -> str:
    boards = words("kit.by_author", author=printable(board.author)) if board.author else words("rulebook.credit_ours")
    return words("rulebook.credit", boards=boards)


def _foot(pen: Pen, page: int, text: str) -> None:
    pen.paragraph(text, _FOOT, 7.5, pen.tones().dark)
    pen.text(f"{page}/2", FRAME.right, _FOOT.centre[1], 8, pen.tones().dark, bold=True, align="right")


def _turn(pen: Pen, words: Words, order: KitOrder) -> None:
    board, options = order.board, order.board.options
    has_key = options.tray != "any"
    values = {
        "rounds": board.rounds,
        **{name: words(f"rulebook.{name}_{order.dice}") for name in ("dice", "roll", "spend")},
        "pairs": words(f"rulebook.pairs_{options.pairs}"),
        "tray": words("rulebook.tray_key" if has_key else f"rulebook.any_square_{order.dice}"),
        "keep": words(f"rulebook.keep_{order.dice}{'_carefully' * options.places_matter}"),
    }
    sections = {name: words(f"rulebook.{name}", **values) for name in ("need", "round", "take", "act")}
    taken = len(sections) * (HEADING_MM + _SECTION_GAP) + has_key * _KEY_MM
    size, rest = largest_size(list(sections.values()), _TURN.below(_TURN.y + taken)), _TURN
    for name, text in sections.items():
        rest = draw_prose(pen, text, draw_heading(pen, words(f"rulebook.{name}_title"), rest), size)
        rest = rest.below(rest.y + _SECTION_GAP)
    if has_key:
        draw_tray_key(pen, board, rest._replace(height=_KEY_MM - 1))


def _mistake(pen: Pen, words: Words) -> None:
    rest = draw_heading(pen, words("rulebook.mistake_title"), _MISTAKE)
    draw_prose(pen, words("rulebook.mistake"), rest._replace(height=rest.height - _CORRECTION_MM))
    draw_correction(pen, square(rest.centre[0], rest.bottom - _CORRECTION_MM / 2, _CORRECTION_MM))


def _photo(pen: Pen, words: Words, order: KitOrder) -> None:
    rest = draw_heading(pen, words("rulebook.photo_title"), _PHOTO)
    how = words(f"rulebook.photo_{order.dice}")
    if not order.scorer_url:
        draw_prose(pen, f"{how}\n{words('rulebook.scorer_unknown')}", rest)
        return
    code = Rect(rest.right - _CODE_MM - 1, rest.bottom - _CODE_MM, _CODE_MM, _CODE_MM)
    draw_address_code(pen, code, order.scorer_url)
    draw_prose(pen, how, rest._replace(height=rest.height - _CODE_MM - 1.5))
    beside = draw_prose(pen, words("rulebook.scorer_here"), Rect(rest.x, code.y, code.x - rest.x - 2, _CODE_MM / 2))
    pen.users_text(order.scorer_url, Rect(beside.x + 1, beside.y, beside.width - 2, code.bottom - beside.y), 9)


def draw_icons(pen: Pen, words: Words, board: Board, area: Rect) -> None:
    """Explains the icons that the board has."""
    if not board.badged_cells:
        return
    rest = draw_heading(pen, words("rulebook.icons_title"), area)
    _table(pen, words, board, rest._replace(width=_TABLE_MM))
    if not board.icons:
        return
    beside = rest._replace(x=rest.x + _TABLE_MM + 2, width=rest.width - _TABLE_MM - 2)
    has_two_badges = any(board.almonds(cell) and board.icon(cell) for cell in board.cells)
    keys = ["icons_wheel" if board.icons == [WHEEL] else "icons_crop", "icons"]
    keys += ["same_zone"] * (WHEEL in board.icons) + ["two_badges"] * has_two_badges
    text = " ".join(words(f"rulebook.{key}") for key in keys)
    draw_prose(pen, text, beside._replace(height=beside.height - _CHAIN_MM))
    _chain(pen, words, chain(board.icons), beside.below(beside.bottom - _CHAIN_MM).grown(-0.5))


def chain(icons: Sequence[str]) -> list[tuple[str, str, int]]:
    """Returns an example of one free number that earns another: each cell's zone, token and number."""
    crops = [icon for icon in icons if icon != WHEEL] or icons
    first, second = crops[0], crops[-1]
    return [("macadamia", first, 5), (ICON_ZONES[first][0], second, 2), (ICON_ZONES[second][-1], PLAIN, 6)]


def _table(pen: Pen, words: Words, board: Board, area: Rect) -> None:
    crops = {ICON_PICTURES[icon]: icon for icon in board.icons if icon != WHEEL}
    rows = [
        (zone, icon, zone, words("rulebook.gives_crop", zone=words(f"terms.{zone}"))) for zone, icon in crops.items()
    ]
    rows += [("wheel", WHEEL, "neutral", words("rulebook.gives_wheel"))] * (WHEEL in board.icons)
    rows += [("almond", "A5", "neutral", words("rulebook.gives_almond"))] * board.has_almonds
    pitch = min(_ROW_MM, area.height / len(rows))
    for index, (name, token, tone, gives) in enumerate(rows):
        row, tones = area._replace(y=area.y + index * pitch, height=pitch - 0.6), pen.tones(tone)
        pen.box(row, tones.pale, tones.dark if pen.mono else None, 0.15, radius=1.5)
        draw_badge(pen, square(row.x + 3.8, row.centre[1], 5.4), token)
        pen.text(words(f"rulebook.icon_{name}"), row.x + 8, row.centre[1], 8.5, tones.dark, bold=True)
        pen.paragraph(gives, row._replace(x=row.x + 5 + _NAME_MM, width=row.width - 5.5 - _NAME_MM), 8, spacing=1.05)


def _chain(pen: Pen, words: Words, links: Sequence[tuple[str, str, int]], area: Rect) -> None:
    width = (area.width - (len(links) - 1) * _ARROW_MM) / len(links)
    for index, (zone, token, number) in enumerate(links):
        card, tones = area._replace(x=area.x + index * (width + _ARROW_MM), width=width), pen.tones(zone)
        pen.box(card, tones.pale, tones.dark if pen.mono else tones.mid, 0.3, radius=2)
        pen.text(words(f"terms.{zone}"), card.centre[0], card.y + 2.9, 8, tones.dark, bold=True, align="centre")
        cell = Rect(card.x + 1.8, card.bottom - _CELL_MM - 2, _CELL_MM, _CELL_MM)
        draw_piece(pen, Zone(zone, ((token,),)), cell, {Cell(zone, 0, 0): number})
        caption = Rect(cell.right + 1.2, cell.y - 1, card.right - cell.right - 1.7, _CELL_MM + 2)
        icon = words(f"rulebook.icon_{ICON_PICTURES[token]}").lower() if token != PLAIN else ""
        pen.paragraph(words(f"rulebook.chain_{index + 1}", number=number, icon=icon), caption, 7.5, spacing=1.1)
        if index:
            draw_arrow(pen, card.x - _ARROW_MM + 1, cell.centre[1], _ARROW_MM - 2, 0, pen.ink)


def draw_score(pen: Pen, words: Words, board: Board, area: Rect) -> None:
    rest, tones = draw_heading(pen, words("rulebook.score_title"), area), pen.tones()
    lesson, each = lesson_for(board), board.options.points_a_majority
    points = [sum(lesson.almonds), lesson.peanut, lesson.corn, len(lesson.majorities) * each]
    reasons: dict[str, dict[str, object]] = {
        "almonds": {"sum": "+".join(map(str, lesson.almonds))},
        "peanut": {"n": lesson.peanut},
        "corn": {"n": lesson.corn},
        "majority": {"numbers": lesson.majorities, "points": each},
    }
    width = (rest.width - (len(SCORE_PARTS) - 1) * _SIGN_MM) / len(SCORE_PARTS)
    for index, (part, figure) in enumerate(zip(SCORE_PARTS, (*points, sum(points)), strict=True)):
        term = Rect(rest.x + index * (width + _SIGN_MM), rest.y, width, _FORMULA_MM)
        pen.box(term, tones.pale, tones.dark if pen.mono else None, 0.2, radius=2)
        if part in PART_PICTURES:
            pen.picture(PART_PICTURES[part], square(term.centre[0], term.y + 4.2, 6.6))
        label = words(f"terms.part_{part}")
        room, size = (term.below(term.y + 7.2), 8.5) if part in PART_PICTURES else (term, 13)
        pen.paragraph(label, room.grown(-0.7), size, tones.dark, bold=True, align="centre", spacing=1.05)
        pen.text(str(figure), term.centre[0], term.bottom + 3.6, 13, bold=True, align="centre")
        reason = Rect(term.x, term.bottom + 6.4, width, _EXAMPLE_MM - 7)
        text = words(f"rulebook.example_{part}", **reasons.get(part, {}))
        pen.paragraph(text, reason, 7.5, align="centre", spacing=1.1, from_top=True)
        for middle in (term.centre[1], term.bottom + 3.6) if index else ():
            pen.text("=" if part == "total" else "+", term.x - _SIGN_MM / 2, middle, 11, bold=True, align="centre")
    draw_prose(pen, words("rulebook.score"), rest.below(rest.y + _FORMULA_MM + _EXAMPLE_MM))

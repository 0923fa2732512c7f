"""Every text has room, whatever the language, board and options."""

from dataclasses import replace
from itertools import combinations, cycle, product

import pytest

from farmster.engine.options import CHOICES
from farmster.generator.board_page import draw_zone
from farmster.generator.fonts import width_mm
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.generator.pen import Pen
from farmster.generator.rulebook.pages import drawn_rules
from farmster.templates.built_in import built_in_board
from farmster.templates.geometry import FRAME, Rect
from farmster.templates.layouts import CODES, almond_slips, boxes_on, kind_of_board
from farmster.templates.markers import QUIET_MM, Kind, PrintoutId
from support.kits import EVERY_HOUSE_RULE, LONG, LONGEST_URL, NAMES, SHORT, URL, changed, overlap

BOARD = built_in_board()
AT_THE_TRAY = list(product(("tray", "written"), ("any", "board"), ("any", "touching"), ("3", "9")))
CROWDED = [
    KitOrder(BOARD, 2),
    KitOrder(replace(LONG, author="W" * 40), 2),
    KitOrder(replace(changed("kids", corn={"grid": "H M"}), author="햄" * 40), 2, dice="written"),
    KitOrder(SHORT, 4),
    KitOrder(SHORT, 3, dice="written", scorer_url=URL),
    KitOrder(BOARD.with_rules(EVERY_HOUSE_RULE), 2, dice="written", tables=1),
    KitOrder(LONG.with_rules(EVERY_HOUSE_RULE), 4, scorer_url=LONGEST_URL),
    KitOrder(LONG, 4, dice="written", tables=1, scorer_url=LONGEST_URL),
]


@pytest.mark.parametrize("lang", ["ko", "en", "both"])
@pytest.mark.parametrize("order", CROWDED, ids=range(len(CROWDED)))
def test_no_text_is_under_7_points_or_over_other_text_or_a_marker_or_a_box(order, lang, monkeypatch):
    drawn, draw, draw_users, draw_upright = {}, Pen.text, Pen.users_text, Pen.upright_text

    def text(pen, text, x, middle, size=7, *rest, **named):
        right, width = draw(pen, text, x, middle, size, *rest, **named), width_mm(text, size, named.get("bold", False))
        assert size >= 7
        drawn.setdefault(pen._canvas.getPageNumber(), []).append(
            (text, Rect(right - width, middle - 0.15 * size, width, 0.3 * size))
        )
        return right

    def users_text(pen, text, room, *rest):  # it is narrowed to fit its room
        page = drawn[pen._canvas.getPageNumber()]
        before = len(page)
        draw_users(pen, text, room, *rest)
        page[before:] = [(text, room)]

    def upright_text(pen, text, x, y, colour):
        draw_upright(pen, text, x, y, colour)
        page = drawn[pen._canvas.getPageNumber()]
        _, _, length, height = page.pop()[1]
        page.append((text, Rect(x - height / 2, y - length / 2, height, length)))

    monkeypatch.setattr(Pen, "text", text)
    monkeypatch.setattr(Pen, "upright_text", upright_text)
    monkeypatch.setattr(Pen, "users_text", users_text)
    make_kit(order._replace(lang=lang, names=NAMES))
    for page in drawn.values():
        assert [(a, b) for (a, here), (b, there) in combinations(page, 2) if overlap(here, there)] == []
        assert all(rect.x > -0.1 and rect.right < FRAME.width + 0.1 for _, rect in page)
    board = PrintoutId(kind_of_board(order.board), 1, order.layout)
    tracker = PrintoutId(Kind.TRACKER, order.players, order.layout, rounds=order.board.rounds)
    for printout, page in ((board, 1), (tracker, order.players + 1)):
        kept_clear = [*(each.grown(QUIET_MM) for each in printout.markers.values())]
        kept_clear += boxes_on(printout, order.board).values()
        strays = [text for text, rect in drawn[page] if any(overlap(rect, each) for each in kept_clear)]
        assert [text for text in strays if not text.isdigit() and text not in NAMES] == []  # almonds stand in cells


@pytest.mark.parametrize("order", CROWDED, ids=range(len(CROWDED)))
def test_the_almond_slips_are_clear_of_all_that_is_scanned(order):
    printout = PrintoutId(kind_of_board(order.board), 1, order.layout)
    scanned = [*(each.grown(QUIET_MM) for each in printout.markers.values()), CODES[order.layout].grown(4)]
    scanned += (box.grown(1.5) for box in boxes_on(printout, order.board).values())
    assert not any(overlap(slip, each) for slip in almond_slips(order.layout).values() for each in scanned)


class NoCanvas:
    def __getattr__(self, _):
        return lambda *_, **__: self


def test_the_texts_of_every_set_of_options_have_room():
    for zones, (dice, tray, pairs, points) in zip(product(*CHOICES.values()), cycle(AT_THE_TRAY)):
        board = LONG.with_rules(dict(zip(CHOICES, zones, strict=True), tray=tray, pairs=pairs, majority_points=points))
        pen = Pen(NoCanvas(), "a4", ("ko", "en"), mono=False)
        for zone, each in product(board.zones, ("any", "touching")):
            draw_zone(pen, board.with_rules({"pairs": each}), zone, 1)
        assert all(next(drawn_rules(pen, lang, KitOrder(board, dice=dice))) for lang in pen.languages)

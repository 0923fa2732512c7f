from io import BytesIO
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import zxingcpp
from pypdf import PdfReader

import farmster
from farmster.app.views.pictures import result_pdf
from farmster.engine.messages import InputError
from farmster.engine.options import ALL_CHOICES
from farmster.engine.rules.boxes import TrackerDie
from farmster.engine.verdict.referee import referee
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.generator.pen import Pen
from farmster.scanner.io.pdf import page_bitmap
from farmster.scanner.locate.markers import find_printouts
from farmster.scanner.simulation.hand import Cancel, random_hand
from farmster.scanner.simulation.ink import Ink
from farmster.scanner.simulation.paper import filled, printed_page
from farmster.scanner.simulation.strokes import drawn_digits
from farmster.templates.built_in import built_in_board
from farmster.templates.geometry import Rect
from farmster.templates.layouts import TRAY, log_top, tracker_boxes
from farmster.templates.markers import Kind
from farmster.templates.words import Words
from scripts.ready_made import KITS
from support import photos
from support.kits import EVERY_HOUSE_RULE, LONG, LONGEST_URL, NAMES, URL, overlap, page_texts
from support.sheets import game, sheet

BOARD = built_in_board()
COMBINATIONS = [
    KitOrder(BOARD, 2 + index % 3, lang, paper, ink, dice=("tray", "written")[index % 2])
    for index, (paper, ink, lang) in enumerate(product(("a4", "letter"), ("colour", "mono"), ("ko", "en", "both")))
]


def texts(*choices, **named):
    return page_texts(make_kit(KitOrder(*choices, **named)).pdf)


def test_a_kit_is_boards_then_the_tracker_then_the_rules():
    pages = texts(BOARD, 3, names=NAMES[:1])
    assert len(pages) == 8
    assert all(f"Player {seat}" in pages[seat - 1] and "땅콩밭" in pages[seat - 1] for seat in (1, 2, 3))
    assert "민지" in pages[0] and "민지" not in pages[1]
    assert "Round tracker" in pages[3] and "규칙서" in pages[4] and "Farmster rules" in pages[6]


@pytest.mark.parametrize(("paper", "scaling"), [("a4", "/None"), ("letter", None)])
def test_a4_asks_for_actual_size_and_letter_may_be_fitted(paper, scaling):
    pdf = PdfReader(BytesIO(make_kit(KitOrder(BOARD, 2, paper=paper, only="tracker")).pdf))
    assert pdf.viewer_preferences.get("/PrintScaling") == scaling


def test_tables_follow_one_another_and_say_their_number_to_people_and_to_the_scanner():
    order = KitOrder(BOARD, 2, "en", names=["Ana", "Bo", "Cy"], tables=2)
    pages = page_texts(pdf := make_kit(order).pdf)
    seen = [find_printouts(printed_page(pdf, index, 4).pixels[..., 1])[0].printout for index in range(6)]
    assert [(each.table, each.kind is Kind.TRACKER) for each in seen] == list(product((1, 2), (False, False, True)))
    assert all(f"Table {each.table}" in page for each, page in zip(seen, pages, strict=False))
    assert len(pages) == 8 and [index for index, page in enumerate(pages) if " Cy" in page] == [3, 5]


def test_the_scorers_address_is_on_the_tracker_and_the_rules_as_text_and_as_a_code():
    order = KitOrder(BOARD, 2, "ko", scorer_url=URL)
    pdf = make_kit(order).pdf
    codes = [[code.text for code in zxingcpp.read_barcodes(printed_page(pdf, index, 6).pixels)] for index in range(5)]
    assert codes == [[], [], [URL], [], [URL]]
    assert [URL in page.replace(" ", "") for page in page_texts(pdf)] == [False, False, True, False, True]


@pytest.mark.parametrize(
    ("choice", "key"),
    [
        *(({"tables": tables}, "printing.bad_tables") for tables in (0, 31, 2.0, True, "2")),
        *(
            ({"scorer_url": url}, "printing.bad_url")
            for url in ("example.org", "javascript:x", "http://a b", "http://[")
        ),
        ({"scorer_url": LONGEST_URL + "w"}, "printing.long_url"),
        ({"dice": "none"}, "errors.choice"),
        ({"tables": 2, "names": "abcde"}, "errors.too_many_names"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(choice, key):
    with pytest.raises(InputError) as refused:
        make_kit(KitOrder(BOARD, 2, **choice))
    assert refused.value.messages[0].key == key


def test_the_pdf_is_small_vector_and_ready_to_print():
    pdf = farmster.print_kit(names=["Nguyễn"])
    reader = PdfReader(BytesIO(pdf))
    fonts = [font.get_object() for page in reader.pages for font in page["/Resources"]["/Font"].values()]
    assert len(pdf) < 400_000
    assert fonts and all("/FontFile2" in font["/FontDescriptor"] for font in fonts)
    assert not any(page.images for page in reader.pages)
    assert "Farmster" in reader.metadata.title and reader.root_object["/Lang"] == "ko"
    assert len(reader.outline) == len(reader.pages) and reader.viewer_preferences.print_scaling == "/None"


@pytest.mark.parametrize("order", COMBINATIONS, ids=lambda order: "-".join(map(str, (*order[1:5], order.dice))))
def test_every_combination_keeps_its_margin_and_scans_as_blank(order):
    pdf = make_kit(order).pdf
    pages = [printed_page(pdf, index, 6, order.paper) for index in range(1, len(PdfReader(BytesIO(pdf)).pages))]
    for page in pages:
        inked = page.pixels.min(axis=2) < 250
        assert inked.sum() == inked[42:-42, 42:-42].sum()  # 7 mm
    verdict = photos.scan(photos.shoot(pages[0]), photos.shoot(pages[order.players - 1]))
    (blank,) = verdict.game.sheets
    assert (blank.seat, blank.values, blank.doubts, blank.name) == (2, {}, (), None)
    assert not verdict.game.waiting_logs and not verdict.problems


@pytest.mark.parametrize("dice", ["tray", "written"])
def test_the_paper_has_a_place_for_each_sum_and_follows_the_rules_for_majorities(dice):
    board, _, tracker, *_ = texts(BOARD, 2, "en", dice=dice)
    assert board.count("Almonds") == 3  # the corn field has none
    assert all(each in board for each in ("+ Peanut cells", "= Total", "Cross off an icon", "one digit", "or die?"))
    assert "all who tie" in tracker and "Each ring scores 3" in tracker
    (tracker,) = texts(BOARD.with_rules(EVERY_HOUSE_RULE), 2, "en", dice=dice, only="tracker")
    assert "none in a tie" in tracker and "Each ring scores 5" in tracker


def test_writing_all_over_the_majorities_and_the_rolls_leaves_the_log_as_written():
    rng, page = np.random.default_rng(1), printed_page(make_kit(KitOrder(BOARD, 4, only="tracker")).pdf, 0, 6)
    hand, ink = random_hand(drawn_digits(rng), rng), Ink(page.pixels.shape, page.px_per_mm)
    for x, y in product(range(15, 245, 7), range(15, int(log_top(4, 1)) - 7, 6)):
        hand.cross_out(ink, 4, page.on_paper(Rect(x, y, 7, 7)), rng, Cancel.CROSS)
    dice = {TrackerDie(1, place, 1): 1 + place % 6 for place in range(9)}
    written = filled(page._replace(pixels=ink.onto(page.pixels, hand.pen, rng)), tracker_boxes(4), dice, hand, rng)
    verdict = photos.scan(photos.shoot(written), photos.shoot(printed_page(farmster.print_kit(), 0, 6)))
    assert verdict.game.sheets[0].values == {die.on_sheet: face for die, face in dice.items()}
    assert not verdict.game.waiting_logs and not verdict.problems


def test_a_long_name_is_printed_whole():
    assert NAMES[1].replace(" ", "") in texts(BOARD, 2, names=NAMES)[1].replace(" ", "")


def test_a_mono_board_is_black_and_covers_little_of_the_page():
    pixels = printed_page(farmster.print_kit(ink="mono"), 0, 5).pixels.astype(int)
    assert np.ptp(pixels, axis=2).max() == 0
    assert 1 - pixels.mean() / 255 < 0.12


def test_every_option_changes_the_board_and_the_rules():
    def pages(**rules):
        pdf = make_kit(KitOrder(BOARD.with_rules({"majority_points": 4, **rules}), 2, "ko")).pdf
        board = printed_page(pdf, 0, 3).pixels
        return np.delete(board, np.s_[380:510], axis=1).tobytes(), page_texts(pdf)[3]

    usual = pages()  # without the middle, where the QR code would differ anyway
    for option, values in ALL_CHOICES.items():
        assert all(a != b for a, b in zip(pages(**{option: values[1]}), usual, strict=True)), option


def test_each_square_of_the_tray_shows_the_crops_that_take_from_it(monkeypatch):
    shown, draw = set(), Pen.picture

    def picture(pen, name, rect):
        if pen._canvas.getPageNumber() == 1:
            shown.update((name, place) for place in range(9) if overlap(rect, TRAY.ninth(place)))
        draw(pen, name, rect)

    monkeypatch.setattr(Pen, "picture", picture)
    make_kit(KitOrder(LONG, 2, "en"))
    expected = {"peanut": (0, 1, 2), "pine": (0, 3, 6, 7, 8), "macadamia": range(9), "corn": (4, 5, 8)}
    assert shown == {(zone, place) for zone, places in expected.items() for place in places}


def test_letters_that_the_korean_font_lacks_come_from_a_second_one():
    kit = make_kit(KitOrder(BOARD, 2, "en", names=["Nguyễn Şahin", "Γιώργος"]))
    first, second, *_ = page_texts(kit.pdf)
    assert "Nguyễn Şahin" in first and "Γιώργος" in second and not kit.warnings


def test_an_emoji_is_left_out_of_the_kit_with_a_warning():
    with pytest.warns(UserWarning, match="🐹"):
        pdf = farmster.print_kit(players=2, names=["Ana 🐹 ❤️ 👩‍🌾 Kim"])
    assert "Ana Kim" in (text := page_texts(pdf)[0]) and "Ana ?" not in text


def test_an_emoji_is_left_out_of_the_result_picture():
    verdict = referee(game(sheet(1, name="🐹", peanut=". 1", rounds=5), sheet(2, name="Nguyễn 🐹", peanut=". 1 2")))
    text = page_texts(result_pdf(Words("en"), verdict))[0]
    assert "1 Nguyễn " in text and "2 Player 1 " in text and "?" not in text


@pytest.mark.parametrize("name", KITS)
def test_the_ready_made_kits_are_up_to_date(name):
    kept, fresh = (Path(__file__).parents[2] / "docs" / "kits" / name).read_bytes(), make_kit(KITS[name]).pdf
    assert page_texts(kept) == page_texts(fresh)
    for index in (0, *range(KITS[name].players, len(page_texts(fresh)))):
        assert page_bitmap(kept, index, 300) == page_bitmap(fresh, index, 300)

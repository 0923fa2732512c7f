"""Boards that stretch the printed kit, and reading a kit."""

from farmster.engine.board_file import board_from_table, board_table
from farmster.engine.options import CHOICES
from farmster.scanner.io.pdf import opened_pdf
from farmster.templates.built_in import built_in_board

HOUSE_RULES = {option: values[1] for option, values in CHOICES.items()}
EVERY_HOUSE_RULE = HOUSE_RULES | {"tray": "corners", "pairs": "touching", "majority_points": "5"}
URL = "https://example.org/farmster/?table=일요일&x=(1)"
LONGEST_URL = "https://example.org/" + "w" * 100
NAMES = ["민지", "Alexandra-Wilhelmina Featherstonehaugh"]
TRAY = {
    "peanut": "x x x\n. . .\n. . .",
    "pine": "x . .\nx . .\nx x x",
    "macadamia": "x x x\nx x x\nx x x",
    "corn": ". . .\n. x x\n. . x",
}


def changed(name, **keys):
    return board_from_table({**board_table(built_in_board(name)), "format": 2, "rules": {}, **keys})


SHORT = changed("kids", rounds=3)
LONG = changed("expert", rounds=6, tray=TRAY, macadamia={"grid": ". A1+N A4 -\n. A9+C . A13+W"})


def page_texts(pdf):
    with opened_pdf(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def overlap(a, b):
    return min(a.right, b.right) - max(a.x, b.x) > 0.1 and min(a.bottom, b.bottom) - max(a.y, b.y) > 0.1

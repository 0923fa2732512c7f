"""A board's author, and the kit's `only` and `rounds`, as other programs and stored files rely on them."""

import json
from dataclasses import replace
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import farmster
from farmster.engine.board_file import board_table, board_text, parse_board
from farmster.engine.options import ALL_CHOICES
from farmster.engine.rules.board import PLAYER_COUNTS, ROUND_COUNTS
from farmster.generator.order import PARTS
from farmster.scanner.simulation.paper import printed_page
from farmster.templates.board_code import encode_board
from farmster.templates.built_in import built_in_board
from farmster.templates.geometry import PAPERS
from farmster.templates.markers import LAYOUTS
from support import photos
from support.kits import LONG, page_texts
from support.programs import farmster as command

SAMPLE = Path(__file__).with_name("v2") / "authored-board.toml"
BOARD = parse_board(SAMPLE.read_text("utf-8"))


def test_an_authors_rules_are_those_that_the_file_sets():
    assert BOARD.author == "김햄찌"
    assert list(filter(BOARD.is_authors_rule, ALL_CHOICES)) == ["pine_dice", "diagonals"]


def test_an_author_changes_no_code_and_no_game():
    nobodys = replace(BOARD, author="")
    assert encode_board(BOARD) == encode_board(nobodys) and encode_board(BOARD).startswith(b"FS1:")
    typed = {"players": [{"peanut": [], "pine": [], "macadamia": [], "corn": []}]}
    result = farmster.score(typed, board=SAMPLE)
    assert result["format"] == 1 and result["board"] == board_table(nobodys) and "author" not in result["board"]
    assert farmster.score({**typed, "board": {**result["board"], "author": "Bo"}}) == result


def test_a_board_is_written_as_it_was_read_and_in_the_lowest_format():
    assert board_text(BOARD) == SAMPLE.read_text(encoding="utf-8")
    assert parse_board(board_text(LONG)) == LONG and board_text(LONG).startswith("format = 2")


@pytest.mark.parametrize(
    ("only", "pages", "text"), [("boards", 4, "Almonds"), ("tracker", 2, "Pass 5"), ("rules", 2, "*")]
)
def test_only_those_pages_are_printed(only, pages, text, here):
    url = "https://example.org/f/"
    pdf = farmster.print_kit(players=2, lang="en", dice="written", tables=2, scorer_url=url, only=only, rounds=3)
    assert [text in page for page in page_texts(pdf)] == [True] * pages
    flags = f"--players 2 --lang en --dice written --tables 2 --scorer-url {url} --only {only} --rounds 3"
    assert "needs 5 dice" in command("print", *flags.split()).out
    assert (here / "farmster-kit.pdf").read_bytes() == pdf


def test_rounds_need_no_board_file(here):
    layout = farmster.layout(dice="written", rounds=3)
    fields = {field["id"] for field in layout["fields"]}
    assert {"round.3", "dice.3.8"} <= fields and not {"round.4", "dice.4.0"} & fields
    assert json.loads(command("layout", "--dice", "written", "--rounds", "3").out) == layout
    assert "needs 41 dice" in command("print", "--rounds", "6", "--only", "rules", "--lang", "en").out
    assert "6 rounds" in page_texts((here / "farmster-kit.pdf").read_bytes())[0]


@pytest.mark.parametrize("choice", [{"only": "cover"}, {"rounds": 7}, {"rounds": "3"}, {"dice": "bag"}])
def test_a_wrong_choice_is_named(choice):
    with pytest.raises(farmster.FarmsterError, match=next(iter(choice))):
        farmster.print_kit(**choice)


def test_the_signatures_name_the_choices_that_are_accepted():
    hints = get_type_hints(farmster.print_kit)
    for name, choices in {"players": PLAYER_COUNTS, "paper": PAPERS, "dice": LAYOUTS}.items():
        assert get_args(hints[name]) == tuple(choices)
    for name, choices in {"only": PARTS, "rounds": ROUND_COUNTS}.items():
        assert get_args(get_args(hints[name])[0]) == tuple(choices)


@pytest.mark.parametrize("board", ["default", "kids"])
def test_sheets_of_fewer_rounds_scan_as_that_game(board):
    sheet = printed_page(farmster.print_kit(players=2, board=board, rounds=3, dice="written", only="boards"), 0, 8)
    scanned = photos.scan(photos.shoot(sheet, size=(2400, 1800)))
    assert scanned.game.board == built_in_board(board).with_rounds(3)

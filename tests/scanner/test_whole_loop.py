import subprocess
from dataclasses import replace

import numpy as np
from hypothesis import Phase, given, settings
from PIL import Image

import farmster
from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.score import scores
from farmster.scanner.simulation.paper import Page, filled
from farmster.templates.built_in import built_in_board
from farmster.templates.layouts import BOARD_CODE
from support import photos
from support.photos import BOARD, BOXES, GAME, codes, on_board, scan, shoot, written
from support.programs import needs
from support.sheets import SMALL, valid_boards


@needs("pdftoppm")
def test_print_rasterise_independently_write_photograph_scan_and_compare(here):
    farmster.print_kit("kit.pdf", players=2, paper="letter")
    subprocess.run(["pdftoppm", "-r", "254", "-l", "2", "kit.pdf", "page"], check=True)
    for sheet in GAME.sheets:
        page = Page(np.array(Image.open(f"page-{sheet.seat}.ppm")), 10, "letter")
        page = filled(page, BOXES, sheet.values, photos.neat_hand(7), photos.rng(7))
        (here / f"{sheet.seat}.jpg").write_bytes(shoot(page, size=(4000, 3000), tilt=18, quarter_turns=sheet.seat))
    result = farmster.scan(["2.jpg", "1.jpg"])
    assert [player["score"] for player in result["players"]] == [score._asdict() for score in scores(GAME).values()]
    assert all(player["verified"] for player in result["players"]) and not result["provisional"]


def test_the_tracker_gives_each_seat_its_dice():
    verdict = scan(shoot(photos.tracker(GAME)), photos.photo(1), photos.photo(2))
    assert [sheet.values for sheet in verdict.game.sheets] == [sheet.values for sheet in GAME.sheets]
    assert verdict.all_verified


@settings(max_examples=10, phases=[Phase.generate])
@given(valid_boards())
def test_any_valid_board_prints_fills_scans_and_scores_with_no_file(board):
    game = seeded_game(board, 2, 1, "greedy")
    verdict = scan(*(shoot(written(sheet, board), size=(2400, 1800)) for sheet in game.sheets))
    assert (verdict.game.board, verdict.game.options) == (board, board.options)
    assert [player.score for player in verdict.players] == list(scores(game).values())


def test_house_rules_travel_on_the_default_board():
    board = replace(BOARD, options=BOARD.options._replace(pine_dice="pair"))
    assert scan(shoot(photos.blank(0, board))).game.options.pine_dice == "pair"


def without_code(page):
    x, y, width, height = (round(mm * page.px_per_mm) for mm in page.on_paper(BOARD_CODE))
    pixels = page.pixels.copy()
    pixels[y : y + height, x : x + width] = 255
    return shoot(page._replace(pixels=pixels))


def test_an_unreadable_code_asks_for_the_board_file():
    sheet = seeded_game(SMALL, 2, 1, "greedy").sheets[0]
    photo = without_code(written(sheet, SMALL))
    assert [problem.what.key for problem in scan(photo).problems] == ["photos.no_code"]
    assert scan(photo, board=SMALL).game.sheets[0].values == on_board(sheet)


def test_the_default_board_never_depends_on_its_code_but_asks_for_its_house_rules():
    board = replace(BOARD, options=BOARD.options._replace(diagonals="yes"))
    verdict = scan(without_code(written(GAME.sheets[0], board)))
    assert verdict.game.sheets[0].values == on_board(GAME.sheets[0])
    assert [question.topic for question in verdict.game.questions] == ["house-rules"] and verdict.provisional


def test_house_rules_come_from_whichever_sheets_code_can_be_read():
    board = replace(BOARD, options=BOARD.options._replace(majority_tie="none"))
    first, second = (written(sheet, board) for sheet in GAME.sheets)
    assert scan(without_code(first), shoot(second)).game.options == board.options


def test_sheets_of_different_boards_are_never_one_game():
    kids = built_in_board("kids")
    stray = shoot(written(seeded_game(kids, 3, 1, "greedy").sheets[2], kids))
    verdict = scan(stray, photos.photo(1), photos.photo(2))
    assert ([sheet.seat for sheet in verdict.game.sheets], codes(verdict)) == ([1, 2], ["other-board"])
    assert codes(scan(photos.photo(1), board=kids)) == ["other-board"]

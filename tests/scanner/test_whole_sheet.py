"""What no single box can show: a sheet's one pen, a player's habits, and pages that are only partly there."""

import json
from functools import cache
from io import StringIO

import numpy as np
import pytest

import farmster
from benchmarks import accidents
from benchmarks.marks import trial
from benchmarks.player import checked_truly
from farmster.app import jobs
from farmster.app.cli.review import review
from farmster.engine.bots.match import seeded_game
from farmster.engine.formats.ledger_file import ledger_json, read_facts
from farmster.engine.json_values import parse_json
from farmster.engine.rules.board import Cell
from farmster.engine.rules.boxes import Claim, parse_box
from farmster.engine.rules.score import scores
from farmster.scanner.io.sources import PhotoFile
from farmster.scanner.simulation.camera import as_jpeg
from farmster.scanner.simulation.ink import WritingPen
from farmster.scanner.simulation.paper import filled
from farmster.scanner.simulation.strokes import drawn_digits
from farmster.templates.words import Words
from support import photos
from support.photos import BOARD, BOXES, scan, shoot, written
from training.gestures import Sign
from training.habits import Habits, marked

GAME = seeded_game(BOARD, 2, seed=7)
SHEET = GAME.sheets[0]
VALUES = {box: value for box, value in SHEET.values.items() if not isinstance(box, Claim)}  # no sums to help
TOTAL = scores(GAME)[1].total
PENCIL = photos.neat_hand()._replace(pen=WritingPen(0.5, (90, 90, 90), 0.3))
MARKER = photos.neat_hand()._replace(pen=WritingPen(1.0, (25, 25, 30), 0.1))
RULED = Habits(ruled=("macadamia",))


def photo_of(habits, hand=PENCIL, seed=0):
    return shoot(marked(photos.blank(), BOXES, VALUES, hand, habits, photos.rng()).page, seed=seed)


@cache
def rival():
    return shoot(written(GAME.sheets[1]))


def ledger_of(*pictures):
    files = [PhotoFile(f"{number}.jpg", each) for number, each in enumerate((*pictures, rival()))]
    return jobs.scan_game(files, jobs.GameSetup()).ledger


def checked(ledger, values=VALUES):
    """The ledger once a player has mended what the check shows, and the taps that this took."""
    ledger, taps = checked_truly(ledger, {1: values, 2: GAME.sheets[1].values})
    return ledger, sum(taps[1])


def is_right(verdict):
    return verdict.all_verified and verdict.players[0].score.total == TOTAL


@pytest.fixture(scope="module")
def ruled():
    return ledger_of(photo_of(RULED))


@pytest.mark.parametrize(
    "habits",
    [
        RULED,
        Habits(counted=("corn",)),
        Habits(repeat_sign=Sign.CROSS),
        Habits(repeat_sign=Sign.TICK),
        Habits(dead_cells=0.3),
        Habits(erasures=0.5, residue=0.25),
    ],
)
def test_a_habit_takes_one_check_of_two_taps_and_accuses_nobody(habits):
    ledger = ledger_of(photo_of(habits))
    assert ledger.verdict.status == "questions" and not ledger.verdict.players[0].violations
    ledger, taps = checked(ledger)
    assert is_right(ledger.verdict) and taps <= 2


@pytest.mark.parametrize("values", [SHEET.values, VALUES], ids=["sums", "no sums"])
def test_slashes_in_unused_cells_do_not_pass_for_ones(values):
    ledger = ledger_of(shoot(marked(photos.blank(), BOXES, values, PENCIL, Habits(unused=0.25), photos.rng()).page))
    assert not ledger.verdict.players[0].violations and is_right(checked(ledger, values)[0].verdict)


def test_a_check_in_which_only_some_marks_count_is_kept_by_the_ledger():
    ledger, _ = checked(ledger_of(photo_of(Habits(counted=("corn",), dead_cells=0.4, count_sign=Sign.CROSS))))
    stored = jobs.new_ledger(*read_facts(parse_json(ledger_json(map(jobs.stored_fact, ledger.facts))), BOARD))
    assert is_right(ledger.verdict) and stored.game.sheets[0].values == ledger.game.sheets[0].values
    assert is_right(stored.verdict)


def test_a_retake_reopens_nothing_that_it_leaves_as_it_was(ruled):
    again = [PhotoFile("again.jpg", photo_of(RULED, seed=1))]
    assert is_right(jobs.scan_game(again, jobs.GameSetup(), into=checked(ruled)[0]).verdict)


def test_review_does_a_check_in_two_lines(ruled, monkeypatch):
    monkeypatch.setattr("sys.stdin", StringIO("all\n\n"))
    assert is_right(review(ruled, Words("en")).verdict)


def test_settle_ends_a_check_box_by_box_from_a_saved_result(ruled):
    result = jobs.result_in(Words("en"), ruled.verdict)
    while doubts := result["players"][0]["doubts"]:
        field = doubts[-1]["field"]
        result = farmster.settle(json.loads(json.dumps(result)), 1, field, VALUES.get(parse_box(field)))
    assert (result["status"], result["players"][0]["score"]["total"]) == ("final", TOTAL)


def test_settle_takes_every_doubt_as_it_is_read_and_that_lasts(ruled):
    before = jobs.result_in(Words("en"), ruled.verdict)
    after = farmster.score(json.loads(json.dumps(farmster.settle(before, 1, "checked", True))))
    assert (after["status"], after["players"][0]["score"]) == ("final", before["players"][0]["score"])


def test_erasures_that_are_half_as_dark_as_the_pen_take_one_check():
    ledger = ledger_of(photo_of(Habits(erasures=0.5, residue=0.35)))
    after, taps = checked(ledger)
    misread = [box for box in ledger.game.sheets[0].numbers(ledger.game.board.cells) if box not in VALUES]
    assert not ledger.verdict.players[0].violations and is_right(after.verdict)
    assert len(misread) <= 3 and taps <= 2 * len(misread) + 1  # the keypad for each, and "That's right"


def test_a_wiped_laminate_takes_one_tap_at_most():
    ledger, taps = checked(ledger_of(photo_of(Habits(erasures=0.6, residue=0.15), MARKER)))
    assert is_right(ledger.verdict) and taps <= 1


@pytest.mark.parametrize("colour", [(250, 240, 70), (255, 120, 190), (120, 220, 255)], ids=["yellow", "pink", "blue"])
def test_a_pen_of_any_colour_is_read_with_no_check(colour):
    assert is_right(ledger_of(photo_of(Habits(), MARKER._replace(pen=WritingPen(1.0, colour, 0.1)))).verdict)


def test_dots_that_are_no_number_are_outlined():
    last = next(cell for cell in reversed(BOARD.zone("peanut").cells) if cell in VALUES)
    page = filled(photos.blank(), BOXES, {box: n for box, n in VALUES.items() if box != last}, PENCIL, photos.rng())
    x, y = np.multiply(page.on_paper(BOXES[last]).centre, page.px_per_mm).astype(int)
    for step in (-14, 14):
        page.pixels[y + step - 3 : y + step + 3, x + step - 3 : x + step + 3] = 60
    assert last in [doubt.box for doubt in ledger_of(shoot(page)).game.sheets[0].doubts]


def test_a_filter_that_whitens_the_pale_print_away_leaves_no_blank_cell_trusted():
    pixels = written(SHEET).pixels
    assert is_right(ledger_of(as_jpeg(pixels)).verdict)
    whitened = np.where(pixels.min(axis=2, keepdims=True) > 170, 255, pixels).astype(np.uint8)
    sheet = ledger_of(as_jpeg(whitened)).game.sheets[0]
    assert {doubt.reason for doubt in sheet.uncertain if doubt.box not in sheet.values} == {"hidden"}


@pytest.mark.parametrize("grey", [170, 205, 232])
def test_a_whole_sheet_in_faint_pencil_is_read(grey):
    assert is_right(ledger_of(photo_of(Habits(), PENCIL._replace(pen=WritingPen(0.45, (grey,) * 3, 0.3)))).verdict)


def test_numbers_in_a_much_fainter_second_pen_are_not_lost():
    corn = {box: value for box, value in VALUES.items() if isinstance(box, Cell) and box.zone == "corn"}
    page = filled(photos.blank(), BOXES, {box: VALUES[box] for box in VALUES.keys() - corn}, MARKER, photos.rng())
    ledger = ledger_of(
        shoot(filled(page, BOXES, corn, PENCIL._replace(pen=WritingPen(0.4, (170,) * 3, 0.3)), photos.rng()))
    )
    assert is_right(checked(ledger)[0].verdict)


@pytest.mark.parametrize("digits", [{3}, {2, 4}, {6, 7}], ids=str)
def test_reversed_digits_are_read(digits):
    sheet = ledger_of(photo_of(Habits(), PENCIL._replace(reversed_digits=frozenset(digits)))).game.sheets[0]
    assert sheet.numbers(BOARD.cells) == SHEET.numbers(BOARD.cells)


@pytest.mark.parametrize("seed", range(8))
def test_marks_that_are_not_numbers_never_change_a_final_total(seed):
    counts = trial(seed, drawn_digits)
    assert counts["sheets"] == 1 and not counts["final_but_wrong"]


@pytest.mark.parametrize("seed", range(16))
def test_any_ink_or_patch_leaves_the_total_right_or_the_changed_cells_in_a_check(seed):
    counts = accidents.trial(seed, drawn_digits)
    assert not counts["refused"] and not counts["wrong"]


def test_many_hidden_cells_are_one_check():
    page, covered = filled(photos.blank(), BOXES, VALUES, PENCIL, photos.rng()), list(VALUES)[:8]
    for cell in covered:
        page = photos.with_a_coin_on(page, BOXES[cell])
    ledger = ledger_of(shoot(page))
    assert set(covered) <= {doubt.box for doubt in ledger.game.sheets[0].doubts}
    assert checked(ledger)[0].game.sheets[0].numbers(BOARD.cells).keys() == SHEET.numbers(BOARD.cells).keys()


def test_a_page_that_the_printer_cut_off_gets_one_message():
    pixels = written(SHEET).pixels.copy()
    pixels[:, pixels.shape[1] * 7 // 10 :] = 255
    verdict = scan(as_jpeg(pixels), rival())
    (problem,) = verdict.problems
    assert "covered or blurred, in Macadamia forest, Corn field" in Words("en").say(problem.what)
    assert not verdict.has_doubts


@pytest.mark.parametrize("showing", [0.42, 0.6, 0.75])
def test_a_sheet_under_another_never_gets_its_numbers(showing):
    under, over = (written(sheet).pixels for sheet in GAME.sheets)
    verdict = scan(as_jpeg(np.hstack([under[:, : int(showing * under.shape[1])], over])))
    assert [sheet.values for sheet in verdict.game.sheets] == [photos.on_board(GAME.sheets[1])]
    assert [problem.seat for problem in verdict.problems] == [1]


def test_a_back_that_shows_through_is_left_out_or_named():
    front = written(SHEET).pixels
    back = as_jpeg(np.ascontiguousarray(225 + front[:, ::-1] // 12))
    both = scan(as_jpeg(front), back, rival())
    assert is_right(both) and not both.notes
    assert [problem.what.key for problem in scan(back).problems] == ["photos.back"]


@pytest.mark.parametrize("stated", [b"\0\0", b"\xff\xff"])
def test_a_jpeg_that_gives_its_height_at_the_end_is_read(stated):
    data = shoot(written(SHEET))
    at = data.index(b"\xff\xc0") + 5
    fed = data[:at] + stated + data[at + 2 : -2] + b"\xff\xdc\x00\x04" + data[at : at + 2] + data[-2:]
    assert is_right(scan(fed, rival()))

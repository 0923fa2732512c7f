"""What no single box can show: a sheet's one pen, a player's habits, and pages that are only partly there."""

import json
from functools import cache
from io import StringIO

import numpy as np
import pytest

import farmster
from benchmarks.marks import trial
from farmster.app import jobs
from farmster.app.cli.review import review
from farmster.app.views.asking import answer_name, offers, question_sentence
from farmster.engine.bots.match import seeded_game
from farmster.engine.formats.ledger_file import ledger_json, read_facts
from farmster.engine.json_values import parse_json
from farmster.engine.ledger.answers import answer_facts, habit_facts
from farmster.engine.rules.board import Cell
from farmster.engine.rules.boxes import Claim, parse_box
from farmster.engine.rules.score import scores
from farmster.scanner.io import jpeg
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


def tapped(ledger, value):
    sheet = ledger.game.sheets[0]
    return ledger.with_facts(*answer_facts(f"tap-{len(ledger.facts)}", sheet, sheet.doubts[0].box, value))


def is_right(verdict):
    return verdict.all_verified and verdict.players[0].score.total == TOTAL


@pytest.fixture(scope="module")
def ruled():
    return ledger_of(photo_of(RULED))


@pytest.mark.parametrize(
    ("habits", "habit", "answer"),
    [
        (RULED, "crossed", "They count as written"),
        (Habits(counted=("corn",)), "crossed", "They count as written"),
        (Habits(repeat_sign=Sign.CROSS), "repeated", "They repeat the column's number"),
        (Habits(repeat_sign=Sign.TICK), "repeated", "They repeat the column's number"),
        (Habits(dead_cells=0.3), "crossed", "They are empty"),
        (Habits(erasures=0.5, residue=0.25), "faint", "They are empty"),
        (Habits(erasures=0.5, residue=0.35), "faint", "They are empty"),
    ],
)
def test_a_habit_takes_one_question_and_accuses_nobody(habits, habit, answer):
    ledger = ledger_of(photo_of(habits))
    (doubts,) = ledger.game.sheets[0].questions
    assert doubts[0].habit == habit and not ledger.verdict.players[0].violations
    assert all(str(len(doubts)) in question_sentence(Words(lang), doubts) for lang in ("en", "ko"))
    buttons = {answer_name(Words("en"), doubts, value): value for value in offers(doubts[0])}
    assert is_right(tapped(ledger, buttons[answer]).verdict)


@pytest.mark.parametrize(("values", "answers"), [(SHEET.values, [None]), (VALUES, [None, 1])], ids=["sums", "no sums"])
def test_slashes_take_one_question_and_the_ones_left_another_unless_own_sums_vouch(values, answers):
    ledger = ledger_of(shoot(marked(photos.blank(), BOXES, values, PENCIL, Habits(unused=0.25), photos.rng()).page))
    for answer in answers:
        (doubts,) = ledger.game.sheets[0].questions
        assert doubts[0].habit == "strokes" and not ledger.verdict.players[0].violations
        ledger = tapped(ledger, answer)
    assert is_right(ledger.verdict)


def test_crossed_cells_that_do_not_count_are_empty(ruled):
    asked = {doubt.box for doubt in ruled.game.sheets[0].doubts}
    assert len(asked) > 5 and asked.isdisjoint(tapped(ruled, None).game.sheets[0].values)


def test_only_some_marks_count_after_one_more_tap_and_the_ledger_keeps_that():
    ledger = ledger_of(photo_of(Habits(counted=("corn",), dead_cells=0.4, count_sign=Sign.CROSS)))
    sheet = ledger.game.sheets[0]
    asked = {doubt.box for doubt in sheet.doubts}
    assert asked & VALUES.keys() and asked - VALUES.keys()
    answered = ledger.with_facts(*habit_facts("some", sheet, sheet.doubts[0].box, VALUES))
    stored = jobs.new_ledger(*read_facts(parse_json(ledger_json(map(jobs.stored_fact, answered.facts))), BOARD))
    for each in (answered.game.sheets[0], stored.game.sheets[0]):
        assert asked & each.values.keys() == asked & VALUES.keys()
        assert not any(doubt.habit and doubt.box in asked for doubt in each.doubts)


def test_a_retake_does_not_ask_about_a_habit_again(ruled):
    answered = tapped(ruled, VALUES[ruled.game.sheets[0].doubts[0].box])
    again = jobs.scan_game([PhotoFile("again.jpg", photo_of(RULED, seed=1))], jobs.GameSetup(), into=answered)
    assert is_right(again.verdict)


def test_review_asks_about_a_habit_with_numbered_answers(ruled, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", StringIO("1\n"))
    assert is_right(review(ruled, Words("en")).verdict)
    assert "1: They count as written / 2: They are empty / 3: Only some of them" in capsys.readouterr().err


def test_review_goes_through_the_cells_if_only_some_count(ruled, monkeypatch):
    first, *others = (doubt.box for doubt in ruled.game.sheets[0].doubts)
    monkeypatch.setattr("sys.stdin", StringIO("3\n2\n" + "1\n" * len(others)))
    values = review(ruled, Words("en")).game.sheets[0].values
    assert first not in values and values.keys() >= set(others)


@pytest.mark.parametrize("how_many", [1, None], ids=["one box", "every box"])
def test_settle_answers_a_habit_from_a_saved_result(ruled, how_many):
    result = jobs.result_in(Words("en"), ruled.verdict)
    for doubt in result["players"][0]["doubts"][::-1][:how_many]:
        result = farmster.settle(json.loads(json.dumps(result)), 1, doubt["field"], VALUES[parse_box(doubt["field"])])
    assert (result["status"], result["players"][0]["score"]["total"]) == ("final", TOTAL)


def test_a_wiped_laminate_takes_one_question_at_most():
    ledger = ledger_of(photo_of(Habits(erasures=0.6, residue=0.15), MARKER))
    assert is_right((tapped(ledger, None) if ledger.verdict.has_doubts else ledger).verdict)


@pytest.mark.parametrize("grey", [170, 205, 232])
def test_a_whole_sheet_in_faint_pencil_is_read(grey):
    assert is_right(ledger_of(photo_of(Habits(), PENCIL._replace(pen=WritingPen(0.45, (grey,) * 3, 0.3)))).verdict)


def test_numbers_in_a_much_fainter_second_pen_are_not_lost():
    corn = {box: value for box, value in VALUES.items() if isinstance(box, Cell) and box.zone == "corn"}
    page = filled(photos.blank(), BOXES, {box: VALUES[box] for box in VALUES.keys() - corn}, MARKER, photos.rng())
    ledger = ledger_of(
        shoot(filled(page, BOXES, corn, PENCIL._replace(pen=WritingPen(0.4, (170,) * 3, 0.3)), photos.rng()))
    )
    assert is_right(tapped(ledger, VALUES[ledger.game.sheets[0].doubts[0].box]).verdict)


@pytest.mark.parametrize("digits", [{3}, {2, 4}, {6, 7}], ids=str)
def test_reversed_digits_are_read(digits):
    sheet = ledger_of(photo_of(Habits(), PENCIL._replace(reversed_digits=frozenset(digits)))).game.sheets[0]
    assert sheet.numbers(BOARD.cells) == SHEET.numbers(BOARD.cells)


@pytest.mark.parametrize("seed", range(8))
def test_marks_that_are_not_numbers_never_change_a_final_total(seed):
    counts = trial(seed, drawn_digits)
    assert counts["sheets"] == 1 and not counts["final_but_wrong"]


def test_a_few_too_many_doubts_ask_for_a_new_photo_or_for_typing():
    page = written(SHEET)
    for cell in list(SHEET.numbers(BOARD.zone("peanut").cells))[:8]:
        page = photos.with_a_coin_on(page, BOXES[cell])
    ledger = ledger_of(shoot(page))
    (doubts,) = ledger.game.sheets[0].questions
    assert "8 boxes cannot be read. Please retake" in question_sentence(Words("en"), doubts)
    while doubts := ledger.game.sheets[0].doubts:
        ledger = tapped(ledger, VALUES[doubts[0].box])
        assert len(ledger.game.sheets[0].doubts) == len(doubts) - 1
    assert ledger.game.sheets[0].numbers(BOARD.cells) == SHEET.numbers(BOARD.cells)


def test_a_page_that_the_printer_cut_off_gets_one_message():
    pixels = written(SHEET).pixels.copy()
    pixels[:, pixels.shape[1] * 7 // 10 :] = 255
    verdict = scan(as_jpeg(pixels), rival())
    (problem,) = verdict.problems
    assert "cannot be seen, in Macadamia forest, Corn field" in Words("en").say(problem.what)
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
    at = jpeg.frame(data).start + 5
    fed = data[:at] + stated + data[at + 2 : -2] + b"\xff\xdc\x00\x04" + data[at : at + 2] + data[-2:]
    assert is_right(scan(fed, rival()))

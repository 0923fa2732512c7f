"""From the networks' logits to a sheet's readings, without pictures."""

import numpy as np
import pytest

from farmster.engine.ledger.answers import all_turned
from farmster.engine.rules.boxes import CLAIMED, dice_log, round_ticks
from farmster.engine.rules.score import score_alone
from farmster.engine.rules.sheet import Sheet
from farmster.engine.verdict.referee import referee
from farmster.scanner.reader.evidence import ReadBoxes, entries_of
from farmster.scanner.reader.inputs import BLANK, CLASSES, COVERED, CROSSED, OTHER
from farmster.templates.layouts import board_layout
from support.evidence import network_output, triaged
from support.sheets import SMALL, box

BOXES = [each for each in board_layout(SMALL, 2).boxes if each != box("name")]
SEVENS = {"pine.2.0": 7, "pine.1.0": 7}


def inferred(output, unseen=(), washed_out=(), darkness=None):
    """By field: a class, or the chances of several. Other boxes are blank."""
    chances = [output.get(each.field, BLANK) for each in BOXES]
    looks = [look if isinstance(look, dict) else {look: 1} for look in chances]
    scores = np.log([[look.get(kind, 1e-12) for kind in range(CLASSES)] for look in looks])
    ink = np.array([(darkness or {}).get(each.field, 0.5 * (each.field in output)) for each in BOXES])
    hidden, washed = (np.array([each.field in fields for each in BOXES]) for fields in (unseen, washed_out))
    read = entries_of(ReadBoxes(BOXES, network_output(scores, np.zeros((len(BOXES), 1)), ink), hidden, washed))
    return triaged(Sheet(1).joined(read)).sheets[0]


def opened(sheet):
    return {doubt.box.field: doubt.alternatives for doubt in sheet.uncertain}


@pytest.mark.parametrize(
    ("look", "reading", "alternatives"),
    [
        pytest.param({9: 0.55, 7: 0.45}, 7, (9,), id="the rules settle a near tie, but never in silence"),
        pytest.param({7: 0.95, 9: 0.05}, 7, None, id="the rules confirm a likely reading"),
        pytest.param({9: 1}, 9, (None,), id="a clear illegal number stands, and is shown"),
        pytest.param({9: 0.995, 7: 0.005}, 9, (None, 7), id="so does a nearly clear one"),
    ],
)
def test_the_top_of_a_column_of_sevens(look, reading, alternatives):
    sheet = inferred({**SEVENS, "pine.0.0": look})
    assert (sheet.values.get(box("pine.0.0")), opened(sheet).get("pine.0.0")) == (reading, alternatives)


@pytest.mark.parametrize(
    ("seen", "darkness"), [({CROSSED: 1, 7: 1e-6}, 0.5), (BLANK, 0.5), (7, 0.1)], ids=["crossed", "dots", "faint"]
)
def test_ink_that_is_no_ordinary_number_is_first_taken_for_empty_and_outlined(seen, darkness):
    sheet = inferred({**SEVENS, "pine.0.0": seen}, darkness={"pine.0.0": darkness})
    assert [(doubt.box.field, doubt.reading) for doubt in sheet.doubts] == [("pine.0.0", None)]


def test_a_washed_out_cell_is_hidden_unless_it_shows_a_number():
    sheet = inferred(SEVENS, washed_out=["pine.0.0", "pine.1.0"])
    assert [(doubt.box.field, doubt.reason) for doubt in sheet.uncertain] == [("pine.0.0", "hidden")]


def test_a_box_that_cannot_be_seen_is_not_taken_for_blank():
    for sheet in (inferred(SEVENS, unseen=["pine.0.0"]), inferred({**SEVENS, "pine.0.0": COVERED})):
        assert [(doubt.reading, doubt.alternatives, doubt.reason) for doubt in sheet.uncertain] == [
            (None, (7,), "hidden")
        ]


@pytest.mark.parametrize(
    ("row", "claimed", "is_open"),
    [
        pytest.param([1], 1, False, id="right"),
        pytest.param([4], 4, True, id="plainly another"),
        pytest.param([BLANK, {11: 0.9, 1: 0.1}], 1, True, id="a lone 1 like 11"),
        pytest.param([BLANK, {11: 0.999, 1: 0.001}], 11, True, id="a lone 1 very like 11"),
        pytest.param([{4: 0.9999, 1: 0.0001}], 4, True, id="wrong, but not beyond doubt"),
        pytest.param([OTHER, 1], None, True, id="across the boxes"),
    ],
)
def test_an_own_sum_agrees_or_stays_open(row, claimed, is_open):
    sheet = inferred(
        {"peanut.1.0": 4, **{each.field: look for each, look in zip(CLAIMED["peanut"], row, strict=False)}}
    )
    assert (sheet.claimed("peanut"), bool(sheet.uncertain)) == (claimed, is_open)


def test_any_mark_is_a_tick_and_an_unseen_box_is_none():
    sheet = inferred({"round.1": OTHER, "round.2": CROSSED}, unseen=["round.3", "round.5"])
    assert sheet.row(round_ticks(5)) == [1, 1, None, None, None]


def test_a_die_is_one_to_six_and_a_smudge_is_no_log():
    tray = {die.field: 2 for die in dice_log(1)[0]}
    sheet = inferred({**tray, "dice.1.0": {7: 0.7, 1: 0.3}, "dice.1.1": CROSSED, "dice.2.0": {1: 0.6, BLANK: 0.4}})
    assert sheet.dice == [[1, None, 2, 2, 2, 2, 2, 2, 2]]


LIKE_AN_X = {CROSSED: 1, 4: 1e-5}


def test_a_writer_whose_every_four_looks_like_an_x_gets_the_right_total():
    fours = ["peanut.0.1", "peanut.2.1", "pine.2.0", "pine.1.0", "pine.0.0"]
    written = {"peanut.1.0": 3, **dict.fromkeys(fours, 4)}
    true = score_alone(SMALL, Sheet(1, values={box(field): number for field, number in written.items()}))
    sheet = inferred({**written, **dict.fromkeys(fours, LIKE_AN_X)})
    player = referee(triaged(sheet.answered(all_turned(sheet, True)))).players[0]
    assert (player.score.total, player.verified) == (true.total, True)

"""From the networks' logits to a sheet's readings, without pictures."""

import numpy as np
import pytest

from farmster.engine.inference.posterior import infer
from farmster.engine.options import Options
from farmster.engine.rules.boxes import CLAIMED, dice_log, round_ticks
from farmster.engine.rules.score import score_alone
from farmster.engine.rules.sheet import Sheet, claim_boxes
from farmster.engine.verdict.referee import referee
from farmster.scanner.reader.evidence import ReadBoxes, entries_of
from farmster.scanner.reader.inputs import BLANK, CLASSES, COVERED, CROSSED, OTHER
from farmster.templates.layouts import board_layout
from support.evidence import answered, network_output, triaged
from support.sheets import SMALL, box

BOXES = [each for each in board_layout(SMALL, 2).boxes if each != box("name")]
SEVENS = {"pine.2.0": 7, "pine.1.0": 7}


def inferred(output, unseen=(), shapes=()):
    """By field: a class, or the chances of several. Other boxes are blank. Boxes named in `shapes` look alike."""
    chances = [output.get(each.field, BLANK) for each in BOXES]
    looks = [look if isinstance(look, dict) else {look: 1} for look in chances]
    scores = np.log([[look.get(kind, 1e-12) for kind in range(CLASSES)] for look in looks])
    alike = np.array([[each.field in shapes] for each in BOXES], float)
    hidden = np.array([each.field in unseen for each in BOXES])
    read = entries_of(ReadBoxes(BOXES, network_output(scores, alike), hidden))
    return infer(SMALL, Options(), Sheet(1).joined(read)).sheet


def opened(sheet):
    return {doubt.box.field: doubt.alternatives for doubt in sheet.uncertain}


@pytest.mark.parametrize(
    ("look", "reading", "alternatives"),
    [
        pytest.param({9: 0.55, 7: 0.45}, 7, (9,), id="the rules settle a near tie, but never in silence"),
        pytest.param({7: 0.95, 9: 0.05}, 7, None, id="the rules confirm a likely reading"),
        pytest.param({9: 1}, 9, None, id="a clear illegal number stands"),
        pytest.param({9: 0.995, 7: 0.005}, 9, (7,), id="a nearly clear one stands, and stays open"),
    ],
)
def test_the_top_of_a_column_of_sevens(look, reading, alternatives):
    sheet = inferred({**SEVENS, "pine.0.0": look})
    assert (sheet.values.get(box("pine.0.0")), opened(sheet).get("pine.0.0")) == (reading, alternatives)


def test_a_plainly_cancelled_box_is_empty_with_no_question_even_where_its_number_would_fit():
    sheet = triaged(inferred({**SEVENS, "pine.0.0": {CROSSED: 1, 7: 1e-6}})).sheets[0]
    assert box("pine.0.0") not in sheet.values and not sheet.doubts


def test_a_box_that_cannot_be_seen_is_not_taken_for_blank():
    for sheet in (inferred(SEVENS, unseen=["pine.0.0"]), inferred({**SEVENS, "pine.0.0": COVERED})):
        assert [(doubt.reading, doubt.alternatives, doubt.reason) for doubt in sheet.uncertain] == [
            (None, (7,), "hidden")
        ]


def test_open_boxes_of_one_shape_know_each_other():
    looks = {key: {1: 0.5, 2: 0.5} for key in ["peanut.0.1", "peanut.2.1", "macadamia.0.0"]}
    sheet = inferred(looks, shapes=["peanut.2.1", "macadamia.0.0"])
    assert [[other.field for other in seen.similar] for seen in sheet.evidence.values()] == [
        [],
        ["macadamia.0.0"],
        ["peanut.2.1"],
    ]


def test_an_own_sum_keeps_a_nearly_blank_cell_open():
    faint = {"peanut.1.0": 4, "peanut.0.1": {BLANK: 0.995, 3: 0.005}}
    assert opened(inferred({**faint, "claimed.peanut.0": 1})) == {}
    assert opened(inferred({**faint, "claimed.peanut.0": 2})) == {"peanut.0.1": (3,)}


@pytest.mark.parametrize(
    ("row", "claimed", "is_open"),
    [
        pytest.param([1], 1, False, id="right"),
        pytest.param([4], 4, False, id="plainly wrong"),
        pytest.param([BLANK, {11: 0.9, 1: 0.1}], 1, True, id="a lone 1 like 11"),
        pytest.param([BLANK, {11: 0.999, 1: 0.001}], 11, True, id="a lone 1 very like 11"),
        pytest.param([{4: 0.9999, 1: 0.0001}], 4, True, id="wrong, but not beyond doubt"),
        pytest.param([OTHER, 1], None, False, id="across the boxes"),
    ],
)
def test_an_own_sum_is_read_or_ignored(row, claimed, is_open):
    sheet = inferred(
        {"peanut.1.0": 4, **{each.field: look for each, look in zip(CLAIMED["peanut"], row, strict=False)}}
    )
    assert (sheet.claimed("peanut"), bool(sheet.uncertain)) == (claimed, is_open)


def test_any_mark_is_a_tick_and_an_unseen_box_follows_the_one_before():
    sheet = inferred({"round.1": OTHER, "round.2": CROSSED}, unseen=["round.3", "round.5"])
    assert sheet.row(round_ticks(5)) == [1, 1, 1, None, None]


def test_a_die_is_one_to_six_and_a_smudge_is_no_log():
    tray = {die.field: 2 for die in dice_log(1)[0]}
    sheet = inferred({**tray, "dice.1.0": {7: 0.7, 1: 0.3}, "dice.1.1": CROSSED, "dice.2.0": {1: 0.6, BLANK: 0.4}})
    assert sheet.dice == [[1, None, 2, 2, 2, 2, 2, 2, 2]]


LIKE_AN_X = {CROSSED: 1, 4: 1e-5}


def settled_truly(sheet, truth):
    """The fields that are asked about, and the verdict after their answers."""
    table, asked = triaged(sheet), []
    while doubts := table.sheets[0].doubts:
        asked.append(doubts[0].box.field)
        table = answered(table, asked[-1], truth.get(asked[-1]))
    return asked, referee(table).players[0]


@pytest.mark.parametrize(
    ("own_sums", "fours", "asked"),
    [
        pytest.param({}, [], [], id="no sums"),
        pytest.param({"claimed.peanut.0": 1}, [], [], id="the sum agrees"),
        pytest.param({"claimed.peanut.0": 2}, ["peanut.0.1"], ["peanut.0.1"], id="one more cell"),
        pytest.param({"claimed.almonds.0": 2}, ["peanut.0.0"], ["peanut.0.0"], id="an almond"),
        pytest.param({"claimed.total.0": 2}, ["peanut.0.1"], ["peanut.0.1"], id="only a total"),
        pytest.param({"claimed.peanut.0": {2: 0.999, 1: 0.001}}, ["peanut.0.1"], ["peanut.0.1"], id="an unsure sum"),
    ],
)
def test_a_cell_that_looks_plainly_cancelled_is_asked_about_if_the_player_counted_it(own_sums, fours, asked):
    sheet = inferred({"peanut.1.0": 3, "peanut.0.1": LIKE_AN_X, "peanut.0.0": CROSSED, **own_sums})
    assert sheet.values.keys().isdisjoint([box("peanut.0.1"), box("peanut.0.0")])
    assert settled_truly(sheet, dict.fromkeys(fours, 4))[0][:1] == asked


def test_a_writer_whose_every_four_looks_like_an_x_gets_the_right_total():
    fours = ["peanut.0.1", "peanut.2.1", "pine.2.0", "pine.1.0", "pine.0.0"]
    written = {"peanut.1.0": 3, **dict.fromkeys(fours, 4)}
    true = score_alone(SMALL, Sheet(1, values={box(field): number for field, number in written.items()}))
    own_sums = {each.field: digit for each, digit in claim_boxes("total", true.total).items() if digit is not None}
    _, player = settled_truly(inferred({**written, **dict.fromkeys(fours, LIKE_AN_X), **own_sums}), written)
    assert (player.score.total, player.violations) == (true.total, ())


def test_a_wrong_sum_costs_one_question_however_many_cells_are_cancelled():
    dead = {cell.field: CROSSED for cell in SMALL.zone("peanut").cells}
    asked, player = settled_truly(inferred({**dead, "claimed.peanut.0": 9}), {})
    assert len(dead) > len(asked) == 1 and [fault.code for fault in player.violations] == ["claimed-score"]

"""Each box against the others of its writer."""

import numpy as np
import pytest

from farmster.engine.rules.board import Cell
from farmster.engine.rules.boxes import TrackerDie
from farmster.scanner.reader.evidence import ReadBoxes, in_own_hand
from farmster.scanner.reader.inputs import CLASSES, CROSSED
from farmster.scanner.reader.networks import softmax
from support.evidence import network_output

FOURS, SIXES = [({4: 1}, "4")] * 4, [({6: 1}, "6")] * 4
STEADY = [({n: 1}, str(n)) for n in (1, 2, 3, 5) for _ in range(6)]
LIKE_A_FOUR = {4: 0.9, 6: 0.1}


def first_of(written, boxes=None, unseen=()):
    """`written` is each box's look, and a name for its shape. Returns the first one's chances."""
    looks, names = zip(*written, strict=True)
    scores = np.log([[look.get(kind, 1e-9) for kind in range(CLASSES)] for look in looks])
    output = network_output(scores, np.eye(len(names))[[names.index(name) for name in names]])
    boxes = boxes or [Cell("macadamia", 0, place) for place in range(len(looks))]
    return softmax(in_own_hand(ReadBoxes(boxes, output, hidden := np.isin(range(len(looks)), unseen), hidden)))[0]


@pytest.mark.parametrize(("shape", "number"), [("6", 6), ("4", 4)])
def test_an_odd_shape_is_read_as_its_writers_others_of_that_shape(shape, number):
    assert first_of([(LIKE_A_FOUR, shape), *FOURS, *SIXES])[number] > 0.98


def test_a_box_is_no_evidence_for_itself():
    assert first_of([(LIKE_A_FOUR, "6")])[4] == pytest.approx(0.9)


def test_a_shape_that_is_always_misread_is_doubted_if_its_writer_has_another_way_with_that_digit():
    odd = [({4: 0.97, 6: 0.03}, "6")] * 4
    assert first_of(odd + STEADY)[6] < 0.02 < 0.04 < first_of(odd + FOURS + STEADY)[6]


def test_likeness_says_little_on_a_sheet_that_two_people_wrote():
    box, two_hands = (LIKE_A_FOUR, "4"), [({n: 1}, f"{n} by {who}") for n in (1, 2, 3, 5) for who in "aabb"]
    assert first_of([box, *FOURS, *two_hands])[4] < 0.99 < 0.999 < first_of([box, *FOURS, *STEADY])[4]


def test_where_the_rules_allow_only_one_reading_of_a_shape_they_teach_it_to_the_others():
    boxes = [Cell("macadamia", 0, 0), *(Cell("corn", 0, place) for place in range(3))]
    assert first_of([({7: 0.7, 1: 0.3}, "1")] * 4, boxes)[1] > 0.9


@pytest.mark.parametrize("clear", [9, CROSSED])
def test_a_clear_look_stands_however_like_another_number_its_shape_is(clear):
    assert first_of([({clear: 1, 4: 1e-7}, "4"), *FOURS])[clear] > 0.98


def test_other_players_dice_and_covered_boxes_are_no_evidence():
    written = [(LIKE_A_FOUR, "6"), *SIXES]
    dice = [TrackerDie(1, place, 2 if place else 1) for place in range(5)]
    assert first_of(written, dice)[4] == first_of(written, unseen=[1, 2, 3, 4])[4] == pytest.approx(0.9)

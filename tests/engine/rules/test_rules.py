import pytest

from farmster.engine.rules.sheet import Doubt, Reason
from farmster.engine.verdict.referee import referee
from support.sheets import box, faults, game, sheet


def test_a_legal_sheet_breaks_no_rule():
    legal = sheet(peanut="1 2 1 / 2 @ 2", pine="7 - / 7 . / 7 12", macadamia="3 3 11", corn=". 4 4 / 2", boxes="2 4")
    assert faults(legal) == []


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ({"peanut": ". 7"}, ["value-range peanut.0.1"]),
        ({"pine": "/ / 1"}, ["value-range pine.2.0"]),
        ({"macadamia": "13"}, ["value-range macadamia.0.0"]),
        ({"corn": ". 0"}, ["value-range corn.0.1"]),
        ({"peanut": "3 3"}, ["peanut-equal-neighbour peanut.0.0 peanut.0.1"]),
        ({"peanut": "3"}, ["peanut-detached peanut.0.0"]),
        ({"pine": "7 / . / 7"}, ["pine-gap pine.0.0 pine.1.0"]),
        ({"pine": "/ 8 / 7"}, ["pine-mismatch pine.1.0 pine.2.0"]),
        ({"macadamia": "2 . 5"}, ["macadamia-gap macadamia.0.2 macadamia.0.1"]),
        ({"macadamia": "5 4"}, ["macadamia-decreasing macadamia.0.1 macadamia.0.0"]),
        ({"corn": "2 3"}, ["corn-unequal-neighbour corn.0.0 corn.0.1"]),
        ({"corn": "2"}, ["corn-detached corn.0.0"]),
        ({"corn": ". 2", "boxes": ""}, ["corn-header corn_header.0"]),
        ({"corn": ". 2", "boxes": "2 5"}, ["corn-header corn_header.1"]),
        ({"corn": ". 2", "boxes": "2 2"}, ["corn-header corn_header.0 corn_header.1"]),
    ],
)
def test_each_broken_rule_has_its_code_and_cells(written, expected):
    assert faults(sheet(**written)) == expected


def test_every_broken_rule_is_returned():
    assert len(faults(sheet(peanut="3 3 3", macadamia="5 4 3"))) == 4


def test_any_four_corn_numbers_fill_the_boxes_when_there_are_more():
    five = {"corn": "1 2 . / 3 @ 4 / . 5"}
    assert faults(sheet(**five, boxes="5 1 3 4"), corn_match="any", diagonals="yes") == []


@pytest.mark.parametrize(
    ("written", "played", "option"),
    [
        ({"pine": "/ / 1"}, {}, ("pine_dice", "pair")),
        ({"pine": "/ / 9"}, {"pine_dice": "pair"}, ("pine_dice", "sum")),
        ({"peanut": "3"}, {}, ("diagonals", "yes")),
        ({"corn": "2 2 . / 3"}, {}, ("corn_match", "any")),
        ({"pine": "7 / . / 7"}, {}, ("pine_gaps", "yes")),
    ],
)
def test_a_rule_broken_only_on_our_reading_names_the_option_that_allows_it(written, played, option):
    (fault,) = referee(game(sheet(**written), **played)).players[0].violations
    assert fault.allowed_by == option
    assert faults(sheet(**written), **dict([option])) == []


def test_no_option_is_offered_where_none_would_help():
    (fault,) = referee(game(sheet(macadamia="5 4"))).players[0].violations
    assert fault.allowed_by is None


def test_a_rule_broken_only_by_an_unsure_reading_is_a_doubt_first():
    unsure = sheet(peanut="3 3", doubts=(Doubt(box("peanut.0.0"), 3, 0.6, (5,), Reason.UNCLEAR),))
    assert faults(unsure) == []
    assert not referee(game(unsure)).players[0].verified
    assert faults(unsure.settled({box("peanut.0.0"): 3})) == ["peanut-equal-neighbour peanut.0.0 peanut.0.1"]


def test_a_hidden_cell_is_not_taken_for_a_gap():
    assert faults(sheet(macadamia="2 . 5", doubts=(Doubt(box("macadamia.0.1"), None, 0, (), Reason.HIDDEN),))) == []

from dataclasses import replace

from farmster.engine.verdict.referee import referee
from support.sheets import game, sheet


def options_named(one_sheet):
    return [fault.allowed_by for fault in referee(game(one_sheet)).players[0].violations]


def test_an_option_is_named_only_if_it_adds_no_other_fault():
    assert options_named(sheet(pine="/ / 1 4")) == [("pine_dice", "pair")]
    assert options_named(sheet(pine="/ / 1 9")) == [None]


def test_a_sum_that_some_majorities_would_explain_is_not_called_wrong_while_a_board_may_come():
    table = game(sheet(corn=". 2", claimed={"corn": 2, "majority": 0, "total": 1}), sheet(2, corn=". 3"))

    def misadded(table):
        return [fault.boxes[0].part for fault in referee(table).players[0].violations]

    assert misadded(table) == ["corn", "majority", "total"]
    assert misadded(replace(table, expected_players=3)) == ["corn"]

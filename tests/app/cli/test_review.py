import sys

import pytest

from farmster.app.cli.review import review
from farmster.engine.ledger.facts import BoardRead
from farmster.engine.ledger.ledger import Ledger
from farmster.templates.words import Words
from support import facts
from support.evidence import scanned
from support.sheets import SMALL, box

PATCH = ("corn.0.0", "corn.0.1", "corn_header.0")
OPEN = {"peanut.0.1": {3: 0.7, None: 0.3}} | {field: {3: 0.7, 5: 0.3} for field in PATCH}


class Keyboard:
    def __init__(self, lines):
        self.lines = list(lines)

    def readline(self):
        line = self.lines.pop(0) if self.lines else None
        if line is KeyboardInterrupt:
            raise line
        return "" if line is None else f"{line}\n"


@pytest.fixture
def reviewed(monkeypatch):
    def run(*lines, first=None, more=(), lang="en", rounds=5):
        monkeypatch.setattr(sys, "stdin", Keyboard(lines))
        first = first or scanned(OPEN)
        table = (BoardRead("ana", SMALL, first), facts.photo("cy", 2, {**facts.CY, "rounds": rounds}), *more)
        return review(Ledger(SMALL).with_facts(*table), Words(lang)).verdict

    return run


@pytest.mark.parametrize(("lang", "name"), [("en", "Peanut field b1"), ("en", "peanut.0.1"), ("ko", "땅콩밭 B1 칸")])
def test_a_check_takes_mends_by_name_and_ends_with_enter(reviewed, capsys, lang, name):
    verdict = reviewed("five", "５", f"{name} -", "", lang=lang)
    assert verdict.players[0].sheet.row(map(box, (*PATCH, "peanut.0.1"))) == [5, 5, 5, None]
    assert not verdict.provisional and capsys.readouterr().err.count("] > ") == 4


@pytest.mark.parametrize("stop", ["q", "ㅂ", None, KeyboardInterrupt])
def test_stopping_keeps_the_mends_so_far_and_the_check_open(reviewed, stop):
    sheet = reviewed("5", stop).players[0].sheet
    assert sheet.values[box("corn.0.0")] == 5 and box("peanut.0.1") in [doubt.box for doubt in sheet.doubts]


def test_a_skipped_check_stays_open(reviewed):
    assert [doubt.box.field for doubt in reviewed("s", "").players[0].sheet.doubts] == [*PATCH[:2], "peanut.0.1"]


def test_another_seats_box_is_named_with_that_seat(reviewed):
    assert reviewed("2: peanut A1 5", "", "").players[1].sheet.values[box("peanut.0.0")] == 5


@pytest.mark.parametrize(("answer", "status"), [("", "questions"), ("1", "unfinished"), ("2", "final"), ("3", "final")])
def test_a_game_with_no_grounds_for_its_end_is_asked_about_and_accuses_nobody(reviewed, answer, status):
    verdict = reviewed(answer, first=scanned(peanut=". 1 / 2", pine="/ 7 8 / 7 8", rounds=1), rounds=1)
    assert (verdict.status, verdict.players[0].violations) == (status, ())


def test_a_question_about_the_table_is_answered_by_its_number(reviewed):
    unread = facts.photo("di", 3, facts.DI, options_unread=True)
    assert reviewed("", "", more=[unread]).game.questions
    assert not reviewed("7", "1", "", more=[unread]).game.questions


def test_a_board_that_lags_can_be_said_to_be_up_to_date(reviewed, capsys):
    whole = facts.photo("ana", 1, facts.ANA).sheet
    assert reviewed("s", first=whole, rounds=2).status == "questions"
    assert "Nothing was written after this photo" in capsys.readouterr().err
    assert reviewed("1", first=whole, rounds=2).status == "final"

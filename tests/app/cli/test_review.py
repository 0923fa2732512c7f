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
    def run(*lines, first=None, more=(), lang="en", rounds=0):
        monkeypatch.setattr(sys, "stdin", Keyboard(lines))
        first = first or scanned(OPEN)
        table = (BoardRead("ana", SMALL, first), facts.photo("cy", 2, {**facts.CY, "rounds": rounds}), *more)
        return review(Ledger(SMALL).with_facts(*table), Words(lang)).verdict

    return run


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_a_patch_is_asked_about_once(reviewed, capsys, lang):
    verdict = reviewed("five", "５", "-", lang=lang)
    assert verdict.players[0].sheet.row(map(box, (*PATCH, "peanut.0.1"))) == [5, 5, 5, None]
    assert not verdict.provisional and capsys.readouterr().err.count("] > ") == 3


@pytest.mark.parametrize("stop", ["q", "ㅂ", None, KeyboardInterrupt])
def test_stopping_keeps_the_answers_so_far(reviewed, stop):
    sheet = reviewed("5", stop).players[0].sheet
    assert (sheet.values[box("corn.0.0")], [doubt.box.field for doubt in sheet.doubts]) == (5, ["peanut.0.1"])


def test_a_skipped_question_stays_open(reviewed):
    assert [doubt.box.field for doubt in reviewed("s", "").players[0].sheet.doubts] == list(PATCH)


@pytest.mark.parametrize(("answer", "faults"), [("", []), ("y", []), ("n", ["dice-budget"])])
def test_only_a_plain_no_confirms_a_shorter_game(reviewed, answer, faults):
    verdict = reviewed(answer, "1", first=scanned(peanut=". 1 / 2", pine="/ 7 8 / 7 8", rounds=1), rounds=1)
    assert ([fault.code for fault in verdict.players[0].violations], verdict.has_doubts) == (faults, False)


def test_a_question_about_the_table_is_answered_by_its_number(reviewed):
    unread = facts.photo("di", 3, facts.DI, options_unread=True)
    assert reviewed("", "", "", more=[unread]).game.questions
    assert not reviewed("", "", "7", "1", more=[unread]).game.questions

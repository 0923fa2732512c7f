"""`--review`: asks a game's open questions on the terminal, one at a time."""

import sys
import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial

from ...engine.ledger.facts import BoxAnswered, Fact, QuestionAnswered
from ...engine.ledger.ledger import Ledger
from ...engine.rules.boxes import TICKED, Tick, enterable
from ...engine.rules.game import Question
from ...engine.rules.sheet import Doubt, Reason, Sheet, asked_with
from ...templates.words import Words
from ..views.sentences import answer_name, player_name, question_sentence
from .console import tell

# With what the same keys type while the keyboard is in Korean.
_EMPTY, _SKIP, _STOP, YES = ("-", "x", "ㅌ", "n", "ㅜ"), ("s", "ㄴ"), ("q", "ㅂ"), ("y", "ㅛ")


class Stopped(Exception):
    """By q, Ctrl+C or the end of the input."""


class Skipped(Exception):
    """By s: the question stays open."""


def review(ledger: Ledger, words: Words) -> Ledger:
    """What was answered before stopping is kept."""
    try:
        tell(words("asking.review_keys"))
        for fact in answers(ledger, words):
            ledger = ledger.with_facts(fact)
    except (Stopped, KeyboardInterrupt):
        tell(f"\n{words('asking.review_stopped')}")
    return ledger


def answers(ledger: Ledger, words: Words) -> Iterator[Fact]:
    """Each as it is given. The next question is worked out only then, since an answer may settle or raise others."""
    asked: set[object] = set()
    while True:
        game, fact_id = ledger.game, f"answer-{len(ledger.facts)}"
        askers: dict[object, partial[Fact]] = {
            (sheet.origin.id, doubt.box): partial(_about_boxes, sheet, doubt)
            for sheet in game.sheets
            for doubt in sheet.doubts
            if doubt.box == asked_with(sheet, doubt.box)[0]
        }
        askers |= {question.id: partial(_about_the_table, question) for question in game.questions}
        if (key := next((key for key in askers if key not in asked), None)) is None:
            return
        asked.add(key)
        try:
            fact = askers[key](fact_id, words)
        except Skipped:
            continue
        yield fact
        ledger = ledger.with_facts(fact)


def _about_boxes(sheet: Sheet, doubt: Doubt, fact_id: str, words: Words) -> Fact:
    boxes = asked_with(sheet, doubt.box)
    doubts: Sequence[Doubt] = [each for each in sheet.doubts if each.box in boxes]
    tell(f"\n{player_name(words, sheet)}: {question_sentence(words, doubts)}")
    return BoxAnswered(fact_id, sheet.origin.id or "", boxes, _value(doubt, words))


def _value(doubt: Doubt, words: Words) -> int | None:
    allowed, is_tick = enterable(doubt.box), isinstance(doubt.box, Tick)
    usual = TICKED if doubt.reason is Reason.UNTICKED else doubt.reading  # a bare Enter accuses nobody
    while answer := typed(answer_name(words, doubt, usual)):
        if answer in _EMPTY:
            return None
        if answer in YES and is_tick:
            return TICKED
        if answer.isdecimal() and len(answer) < 4 and int(answer) in allowed:
            return int(answer)
        again = words("asking.review_again", low=allowed[0], high=allowed[-1])
        tell(words("asking.review_yes_or_no") if is_tick else again)
    return usual


def _about_the_table(question: Question, fact_id: str, words: Words) -> Fact:
    choices = {str(number): choice for number, choice in enumerate(question.choices, 1)}
    tell(f"\n{words.say(question.what)}")
    while True:
        tell(" / ".join(f"{number}: {words.say(question.label(choice))}" for number, choice in choices.items()))
        if not (answer := typed(words("asking.review_skip"))):
            raise Skipped
        if answer in choices:
            return QuestionAnswered(fact_id, question.id, choices[answer])


def typed(usual: str) -> str:
    """One line in lower case; empty for a bare Enter."""
    try:
        print(f"[{usual}] > ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
    except (KeyboardInterrupt, UnicodeDecodeError, OSError):
        raise Stopped from None
    answer = unicodedata.normalize("NFC", line).strip().lower()
    if not line or answer in _STOP:
        raise Stopped
    if answer in _SKIP:
        raise Skipped
    return answer

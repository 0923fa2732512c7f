"""`--review`: asks a game's open questions on the terminal, one at a time."""

import sys
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from ...engine.ledger.answers import answer_facts, habit_facts, ruling_fact
from ...engine.ledger.facts import Fact, QuestionAnswered, Stopped
from ...engine.ledger.ledger import Ledger
from ...engine.rules.boxes import TICKED, Tick, enterable
from ...engine.rules.game import Choice, Question, Status
from ...engine.rules.sheet import Doubt, Reason, Sheet
from ...engine.verdict.referee import PlayerVerdict, Verdict
from ...templates.words import Words
from ..views.asking import answer_name, offers, question_sentence
from ..views.sentences import field_name, player_name, ruling_choices
from .console import tell

# With what the same keys type while the keyboard is in Korean.
_EMPTY, _SKIP, _STOP, YES = ("-", "x", "ㅌ", "n", "ㅜ"), ("s", "ㄴ"), ("q", "ㅂ"), ("y", "ㅛ")


_Choice = TypeVar("_Choice")


class Quit(Exception):
    """By q, Ctrl+C or the end of the input."""


class Skipped(Exception):
    """By s: the question stays open."""


def review(ledger: Ledger, words: Words, asks_rulings: bool = True) -> Ledger:
    """What was answered before stopping is kept."""
    try:
        if askers(ledger, asks_rulings):
            tell(words("asking.review_keys"))
        for facts in answers(ledger, words, asks_rulings):
            ledger = ledger.with_facts(*facts)
    except (Quit, KeyboardInterrupt):
        tell(f"\n{words('asking.review_stopped')}")
    return ledger


def askers(ledger: Ledger, asks_rulings: bool) -> dict[object, Callable[[str, Words], Sequence[Fact]]]:
    """For all that is open, in the order of asking."""
    game, verdict = ledger.game, ledger.verdict
    faulty = (player for player in verdict.players if asks_rulings and player.awaits_a_ruling)
    return {
        **{
            (sheet.origin.id, doubts[0].box): partial(_about_boxes, sheet, doubts)
            for sheet in game.sheets
            for doubts in sheet.questions
        },
        **{question.id: partial(_about_the_table, question) for question in game.questions},
        **{player.sheet.origin.id: partial(_about_faults, verdict, player) for player in faulty},
        **({Status.UNFINISHED: partial(_about_stopping, verdict)} if verdict.status is Status.UNFINISHED else {}),
    }


def answers(ledger: Ledger, words: Words, asks_rulings: bool) -> Iterator[Sequence[Fact]]:
    """Each as it is given. The next question is worked out only then, since an answer may settle or raise others."""
    asked: set[object] = set()
    while unasked := [(key, ask) for key, ask in askers(ledger, asks_rulings).items() if key not in asked]:
        key, ask = unasked[0]
        asked.add(key)
        with suppress(Skipped):
            yield (facts := ask(f"answer-{len(ledger.facts)}", words))
            ledger = ledger.with_facts(*facts)


def _about_boxes(sheet: Sheet, doubts: Sequence[Doubt], step: str, words: Words) -> Sequence[Fact]:
    doubt = doubts[0]
    tell(f"\n{player_name(words, sheet)}: {question_sentence(words, doubts)}")
    if not doubt.habit and doubt.reason not in (Reason.BEHIND, Reason.CHANGED):
        return answer_facts(step, sheet, doubt.box, _value(doubt, words))
    # None of these has an answer that is safe to assume.
    labels: dict[int | str | None, str] = {value: answer_name(words, doubts, value) for value in offers(doubt)}
    if doubt.habit and len(doubts) > 1:
        labels["some"] = words("asking.only_some")
    if isinstance(value := _chosen(labels, words), str):
        return habit_facts(step, sheet, doubt.box, [each.box for each in doubts if _counts(each, words)])
    return answer_facts(step, sheet, doubt.box, value)


def _counts(doubt: Doubt, words: Words) -> bool:
    tell(field_name(words, doubt.box))
    return _chosen({value: answer_name(words, [doubt], value) for value in offers(doubt)}, words) is not None


def _value(doubt: Doubt, words: Words) -> int | None:
    allowed, is_tick = enterable(doubt.box), isinstance(doubt.box, Tick)
    usual = TICKED if doubt.reason is Reason.UNTICKED else doubt.reading  # a bare Enter accuses nobody
    while answer := typed(answer_name(words, [doubt], usual)):
        if answer in _EMPTY:
            return None
        if answer in YES and is_tick:
            return TICKED
        if answer.isdecimal() and len(answer) < 4 and int(answer) in allowed:
            return int(answer)
        again = words("asking.review_again", low=allowed[0], high=allowed[-1])
        tell(words("asking.review_yes_or_no") if is_tick else again)
    return usual


def _about_the_table(question: Question, step: str, words: Words) -> Sequence[Fact]:
    tell(f"\n{words.say(question.what)}")
    labels = {
        choice: words.say(question.label(choice)) for choice in question.choices if choice is not Choice.NEXT_GAME
    }
    return [QuestionAnswered(step, question.id, _chosen(labels, words))]


def _about_faults(verdict: Verdict, player: PlayerVerdict, step: str, words: Words) -> Sequence[Fact]:
    tell(f"\n{player_name(words, player.sheet)}:")
    for fault in player.violations:
        tell(f"  {words.say(fault.in_full)}")
    labels = {ruling: f"{label} ({outcome})" for ruling, label, outcome in ruling_choices(words, verdict, player)}
    return [ruling_fact(step, player, _chosen(labels, words))]


def _about_stopping(verdict: Verdict, step: str, words: Words) -> Sequence[Fact]:
    tell(f"\n{words('verdict.unfinished', rounds=verdict.rounds_played, of=verdict.game.board.rounds)}")
    return [Stopped(step, _chosen({verdict.rounds_played: words("verdict.we_stopped")}, words))]


def _chosen(labels: Mapping[_Choice, str], words: Words) -> _Choice:
    choices = {str(number): choice for number, choice in enumerate(labels, 1)}
    while True:
        tell(" / ".join(f"{number}: {labels[choice]}" for number, choice in choices.items()))
        if not (answer := typed(words("asking.review_skip"))):
            raise Skipped
        if answer in choices:
            return choices[answer]


def typed(usual: str) -> str:
    """One line in lower case; empty for a bare Enter."""
    try:
        print(f"[{usual}] > ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
    except (KeyboardInterrupt, UnicodeDecodeError, OSError):
        raise Quit from None
    answer = unicodedata.normalize("NFC", line).strip().lower()
    if not line or answer in _STOP:
        raise Quit
    if answer in _SKIP:
        raise Skipped
    return answer

"""`--review`: does a game's checks and asks its open questions on the terminal."""

import os
import sys
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeVar

from ...engine.labels import narrowed
from ...engine.ledger.answers import Ending, all_turned, answer_facts, as_shown, ending_facts, ruling_fact
from ...engine.ledger.facts import Checked, Fact, Mended, QuestionAnswered
from ...engine.ledger.ledger import Ledger
from ...engine.rules.board import Cell
from ...engine.rules.boxes import TICKED, enterable
from ...engine.rules.game import Game, Question, Status
from ...engine.rules.sheet import COUNTS, Answer, Reason, Sheet
from ...engine.verdict.referee import PlayerVerdict, Verdict
from ...templates.words import Words
from ..views.check import Check, check_of
from ..views.sentences import box_named, player_name, ruling_choices, working
from ..views.terminal import sheet_lines
from .console import tell

# With what the same keys type while the keyboard is in Korean.
_EMPTY, _SKIP, _STOP, YES = ("-", "x", "ㅌ"), ("s", "ㄴ"), ("q", "ㅂ"), ("y", "ㅛ")


_Choice = TypeVar("_Choice")


class Quit(Exception):
    """By q, Ctrl+C or the end of the input."""


class Skipped(Exception):
    """By s: the question stays open."""


def review(ledger: Ledger, words: Words, asks_rulings: bool = True) -> Ledger:
    """Asks about a game in the terminal. What was answered before stopping is kept."""
    try:
        if askers(ledger, asks_rulings):
            tell(words("asking.review_keys"))
        if ledger.verdict.has_doubts:
            tell(words("check.keys"))
        for facts in answers(ledger, words, asks_rulings):
            ledger = ledger.with_facts(*facts)
    except (Quit, KeyboardInterrupt):
        tell(f"\n{words('asking.review_stopped')}")
    return ledger


def askers(ledger: Ledger, asks_rulings: bool) -> dict[object, Callable[[str, Words], Sequence[Fact]]]:
    """Returns a way to ask each thing that is open, in the order of asking."""
    game, verdict = ledger.game, ledger.verdict
    doubted = (player for player in verdict.players if player.sheet.doubts)
    faulty = (player for player in verdict.players if asks_rulings and player.awaits_a_ruling)
    return {
        **{question.id: partial(_about_the_table, question) for question in game.questions},
        **{("check", player.sheet.origin.id): partial(_check, game, player) for player in doubted},
        **{player.sheet.origin.id: partial(_about_faults, verdict, player) for player in faulty},
        **({Status.UNFINISHED: partial(_about_stopping, verdict)} if verdict.status is Status.UNFINISHED else {}),
    }


def answers(ledger: Ledger, words: Words, asks_rulings: bool) -> Iterator[Sequence[Fact]]:
    """Yields each answer as it is given. It may settle or raise others, so the next question is worked out then."""
    skipped: set[object] = set()
    while unasked := [(key, ask) for key, ask in askers(ledger, asks_rulings).items() if key not in skipped]:
        key, ask = unasked[0]
        try:
            yield (facts := ask(os.urandom(8).hex(), words))
            ledger = ledger.with_facts(*facts)
        except Skipped:
            skipped.add(key)


def _check(game: Game, player: PlayerVerdict, step: str, words: Words) -> Sequence[Fact]:
    """Draws a sheet, and takes one mend or "That's right"."""
    sheet, own = player.sheet, player.sheet.origin.id or ""
    if (doubt := sheet.doubts[0]).reason is Reason.UNTICKED:
        tell(f"\n{words('asking.unticked')}")
        return ending_facts(step, game, _chosen({each: words(f"asking.{each}") for each in Ending}, words))
    if doubt.reason is Reason.BEHIND:
        tell(f"\n{player_name(words, sheet)}: {words('asking.behind')}")
        return answer_facts(step, game, sheet, doubt.box, _chosen({TICKED: words("asking.up_to_date")}, words))
    for line in ("", *sheet_lines(words, game, player), *_rest_of_the_check(words, check_of(game, sheet))):
        tell(line)
    tell(f"{words('verdict.short_total')}: {player.score.total}")
    while (answer := typed(words("check.right"))) and answer not in YES:
        if answer in ("all", "none"):
            return [Mended(step, own, all_turned(sheet, answer == "all"))]
        if mend := _mend(step, answer, game, sheet):
            return [mend]
        tell(words("check.keys"))
    return [Checked(step, own, as_shown(sheet))]


def _rest_of_the_check(words: Words, check: Check) -> Iterator[str]:
    """Yields what a check shows beside the zones: everyone's corn numbers, and the dice."""
    for other, cells in check.corn:
        numbers = ", ".join(f"{other.seat}: corn {cell.label} {other.values[cell]}" for cell in cells)
        yield f"  {player_name(words, other)}  {numbers}"
    for number, tray in enumerate(check.sheet.dice if check.shows_dice else (), 1):
        yield f"  dice.{number}.0-8  {' '.join(str(die or '.') for die in tray)}"


def _mend(step: str, text: str, game: Game, sheet: Sheet) -> Fact | None:
    """Reads a line such as `pine A3 7`, `2: corn B2 5` for another seat, or `-` for the first box in doubt."""
    seat, _, rest = text.rpartition(":")
    whose = next((each for each in game.sheets if str(each.seat) == seat.strip()), None) if seat else sheet
    name, _, said = rest.strip().rpartition(" ")
    unmended = [doubt.box for doubt in sheet.doubts if doubt.box not in sheet.mended] or [sheet.doubts[0].box]
    if not whose or not (box := box_named(name, whose, game.board) if name else unmended[0]):
        return None
    answers: dict[str, Answer] = {str(number): number for number in enterable(box)} | dict.fromkeys(_EMPTY)
    answers |= {"+": COUNTS} if isinstance(box, Cell) else {}
    return Mended(step, whose.origin.id or "", {box: answers[said]}) if said in answers else None


def _about_the_table(question: Question, step: str, words: Words) -> Sequence[Fact]:
    tell(f"\n{words.say(question.what)}")
    labels = {choice: words.say(question.label(choice)) for choice in question.choices if not choice.needs_another_game}
    return [QuestionAnswered(step, question.id, _chosen(labels, words))]


def _about_faults(verdict: Verdict, player: PlayerVerdict, step: str, words: Words) -> Sequence[Fact]:
    tell(f"\n{player_name(words, player.sheet)}:")
    for fault in player.violations:
        tell(f"  {words.say(fault.in_full)}")
        for line in working(words, fault):
            tell(f"    {line}")
    labels = {ruling: f"{label} ({outcome})" for ruling, label, outcome in ruling_choices(words, verdict, player)}
    return [ruling_fact(step, player, _chosen(labels, words))]


def _about_stopping(verdict: Verdict, step: str, words: Words) -> Sequence[Fact]:
    tell(f"\n{words('verdict.unfinished', rounds=verdict.rounds_played, of=verdict.game.board.rounds)}")
    labels = {Ending.STOPPED: words("verdict.we_stopped"), Ending.FINISHED: words("asking.finished")}
    return ending_facts(step, verdict.game, _chosen(labels, words))


def _chosen(labels: Mapping[_Choice, str], words: Words) -> _Choice:
    choices = {str(number): choice for number, choice in enumerate(labels, 1)}
    while True:
        tell(" / ".join(f"{number}: {labels[choice]}" for number, choice in choices.items()))
        if not (answer := typed(words("asking.review_skip"))):
            raise Skipped
        if answer in choices:
            return choices[answer]


def typed(usual: str) -> str:
    """Reads one line in lower case; empty for a bare Enter."""
    try:
        print(f"[{usual}] > ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
    except (KeyboardInterrupt, UnicodeDecodeError, OSError):
        raise Quit from None
    answer = unicodedata.normalize("NFC", narrowed(line)).strip().lower()
    if not line or answer in _STOP:
        raise Quit
    if answer in _SKIP:
        raise Skipped
    return answer

"""Answers to the table's questions, and moving sheets between its games. A move is one step in both."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import dropwhile

from flask import Blueprint, Response, request

from ....engine.ledger import facts
from ....engine.ledger.ledger import Ledger
from ....engine.messages import ErrorCode, refusal
from ....engine.rules.game import Choice, Question, Topic
from ..change_messages import in_both, printout_name
from ..context import app_state, neighbours, table_of, words
from ..responses import Notice, reply
from .changes import change_id, record, way_back
from .game import address_of, sheet_in

routes = Blueprint("moves", __name__, url_prefix="/games/<game_id>")


@routes.post("/sheets/<sheet_id>/<any(previous, next):way>")
def move(game_id: str, sheet_id: str, way: str) -> Response:
    return _move(game_id, lambda ledger: [sheet_in(ledger, sheet_id).origin.id or sheet_id], way)


@routes.post("/answer")
def answer(game_id: str) -> Response:
    choice = request.form["value"]
    has_moved_on = request.form["question"].startswith(Topic.GAME_BEFORE)
    if choice == Choice.GAME_BEFORE:
        return _move(game_id, lambda ledger: [_asked(ledger).about[-1].id or ""], "previous")
    if choice == Choice.NEXT_GAME or (choice == Choice.OTHER_TABLE and not has_moved_on):
        return _move(game_id, _from_the_next_game, "next", is_mixed=choice == Choice.OTHER_TABLE)

    def answered(step: str, ledger: Ledger) -> Sequence[facts.Fact]:
        said = facts.QuestionAnswered(step, _asked(ledger).id, Choice(choice))
        if choice != Choice.OTHER_TABLE:
            return [said]
        if before := neighbours(game_id)[0]:
            app_state().store.add(before.id, [facts.TablesMixed(step)], words().lang)
        return [said, facts.TablesMixed(f"{step}.mixed")]

    return record(game_id, answered)


def _asked(ledger: Ledger) -> Question:
    """Returns the question that is being answered, if it is still open."""
    # "That's everyone" does not hold for fewer boards than it was said of.
    has_shrunk = len(ledger.game.played_seats) < request.form.get("boards", 0, type=int)
    for question in () if has_shrunk else ledger.game.questions:
        if question.id == request.form["question"] and request.form["value"] in question.choices:
            return question
    raise refusal(ErrorCode.USAGE, "web.question_is_gone")


def _from_the_next_game(ledger: Ledger) -> list[str]:
    """Returns the sheet that was asked about, and those that doubled a seat after it."""
    meant = _asked(ledger).about[-1].id
    later = [record.id for record in dropwhile(lambda record: record.id != meant, ledger.state.records)]
    doubled = (each for each in ledger.game.questions if each.topic is Topic.SAME_SEAT)
    doubles = {each.about[-1].id for each in doubled if each.about[0].id not in later}
    return [each for each in later if each == meant or each in doubles]


def _move(game_id: str, sheets_in: Callable[[Ledger], Sequence[str]], way: str, is_mixed: bool = False) -> Response:
    """Moves sheets to the game before or after. That is written first, so that a failure in between loses none."""
    store, step, lang = app_state().store, change_id(), words().lang
    with store.turn:
        ledger, (before, after) = store.load(game_id), neighbours(game_id)
        if any(each.step == step for each in ledger.facts):
            return reply([])
        if not (beside := before if way == "previous" else after) and way == "previous":
            raise refusal(ErrorCode.NOT_FOUND, "web.no_such_game")
        records = [record for record in map(ledger.state.find, sheets_in(ledger)) if record]
        target = beside.id if beside else app_state().tables.next_game(table_of(game_id), lang)
        reads = [record.as_read(f"{step}.{index}", ledger.game.board) for index, record in enumerate(records)]
        leaving = [facts.SheetRemoved(new.id, old.id, was_moved=True) for new, old in zip(reads, records, strict=True)]
        there = store.load(target).with_facts(*reads)
        said = in_both(
            lambda words: words(
                f"changes.moved_{way}", sheets=tuple(printout_name(words, there, each) for each in reads)
            )
        )
        mixed = [facts.TablesMixed(f"{step}.mixed")] * is_mixed
        names = {fact.sheet.origin.picture for fact in reads}.intersection(store.picture_names(game_id))
        pictures = {name: store.picture(game_id, name) for name in names if name}
        store.add(target, [*(replace(each, said=said) for each in reads), *mixed], lang, pictures)
        left = store.add(game_id, [*(replace(each, said=said) for each in leaving), *mixed], lang)
    is_still_asking = any(Choice.NEXT_GAME in question.choices for question in left.game.questions)
    shown = game_id if is_still_asking else target
    return reply([Notice(said.in_language(lang))], undo=way_back(step, game_id, target), go=address_of(shown))

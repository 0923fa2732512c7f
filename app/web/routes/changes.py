"""What people change by hand. Each request is one step, and its reply says what it did and how to take it back."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from flask import Blueprint, Response, abort, g, request, url_for

from ....engine.formats.ledger_file import read_answers
from ....engine.formats.schema import MAX_TITLE_LENGTH
from ....engine.json_values import parse_json
from ....engine.labels import MAX_NAME_LENGTH, clean_name
from ....engine.ledger import facts
from ....engine.ledger.answers import Ending, answer_facts, as_shown, ending_facts
from ....engine.ledger.ledger import Ledger
from ....engine.messages import ErrorCode, excerpt, message, refusal
from ....engine.rules.board import PLAYER_COUNTS, SEATS, Cell
from ....engine.rules.boxes import Box, enterable, parse_box, sheet_boxes
from ....engine.rules.sheet import COUNTS, Answer, Ruling
from ..change_messages import change_of, in_both
from ..context import NOT_BEGUN, app_state, my_table, neighbours, table_of, words
from ..responses import Notice, reply
from .game import address_of, same_players, sheet_in

routes = Blueprint("changes", __name__, url_prefix="/games/<game_id>")


@routes.post("/sheets")
def by_hand(game_id: str) -> Response:
    """Adds an empty board to type in, to the game that a photographed one would go to."""
    with app_state().store.turn:
        placed = app_state().tables.place(facts.SheetTyped(change_id()), table_of(game_id), game_id, words().lang)

        def typed(fact_id: str, ledger: Ledger) -> facts.Fact:
            if len(ledger.game.sheets) >= len(SEATS):
                raise refusal(ErrorCode.USAGE, "web.table_is_full")
            return facts.SheetTyped(fact_id)

        return record(
            placed.game_id or game_id, typed, then=lambda game, own: url_for("game.sheet", game_id=game, sheet_id=own)
        )


@routes.post("/sheets/<sheet_id>/box")
def box(game_id: str, sheet_id: str) -> Response:
    def answered(fact_id: str, ledger: Ledger) -> facts.Fact:
        meant = _box(ledger, request.form["field"])
        return facts.BoxAnswered(fact_id, _id(ledger, sheet_id), (meant,), _number(enterable(meant)))

    return record(game_id, answered)


@routes.post("/sheets/<sheet_id>/mend")
def mend(game_id: str, sheet_id: str) -> Response:
    """Takes a tap in a check: a number or nothing for one box, or `+` for cells that count."""

    def mended(fact_id: str, ledger: Ledger) -> Sequence[facts.Fact]:
        boxes, counts = [_box(ledger, field) for field in request.form["field"].split()], request.form["value"] == "+"
        answers: dict[Box, Answer] = {box: COUNTS for box in boxes if counts and isinstance(box, Cell)}
        answers |= {box: _number(enterable(box)) for box in boxes if box not in answers}
        return [facts.Mended(fact_id, _id(ledger, sheet_id), answers)] if answers else []

    return record(game_id, mended)


@routes.post("/sheets/<sheet_id>/checked")
def checked(game_id: str, sheet_id: str) -> Response:
    """Takes "That's right" for what was on the screen. It never overrules a phone that was quicker."""

    def confirmed(fact_id: str, ledger: Ledger) -> facts.Fact:
        sheet, seen = sheet_in(ledger, sheet_id), read_answers(parse_json(request.form["shown"]))
        now = as_shown(sheet)
        if any((box in sheet.values) != (seen[box] is not None) for box in seen.keys() - now.keys()):
            raise refusal(ErrorCode.USAGE, "web.answered_already")
        return facts.Checked(fact_id, _id(ledger, sheet_id), dict(now.items() & seen.items()))

    return record(game_id, confirmed, then=lambda game, _: address_of(game))


@routes.post("/sheets/<sheet_id>/doubt")
def doubt(game_id: str, sheet_id: str) -> Response:
    """Answers whether a round was played. It never overrules a phone that was quicker."""

    def answered(fact_id: str, ledger: Ledger) -> Sequence[facts.Fact]:
        sheet, meant = sheet_in(ledger, sheet_id), _box(ledger, request.form["field"])
        value, is_open = _number(enterable(meant)), any(each.box == meant for each in sheet.doubts)
        if not is_open and meant in sheet.corrected and sheet.values.get(meant) != value:
            raise refusal(ErrorCode.USAGE, "web.answered_already")
        return answer_facts(fact_id, ledger.game, sheet, meant, value)

    return record(game_id, answered)


@routes.post("/sheets/<sheet_id>/name")
def name(game_id: str, sheet_id: str) -> Response:
    return record(game_id, lambda own, ledger: facts.NameGiven(own, _id(ledger, sheet_id), _text(MAX_NAME_LENGTH)))


@routes.post("/sheets/<sheet_id>/seat")
def seat(game_id: str, sheet_id: str) -> Response:
    chosen = _number(SEATS) or abort(400)
    return record(game_id, lambda own, ledger: facts.SeatChosen(own, _id(ledger, sheet_id), chosen))


@routes.post("/sheets/<sheet_id>/remove")
def remove(game_id: str, sheet_id: str) -> Response:
    return record(
        game_id,
        lambda own, ledger: facts.SheetRemoved(own, _id(ledger, sheet_id)),
        then=lambda game, _: address_of(game),
    )


@routes.post("/sheets/<sheet_id>/ruling")
def ruling(game_id: str, sheet_id: str) -> Response:
    """Rules on the faults that were on the screen, unless the table has decided otherwise since."""

    def ruled(fact_id: str, ledger: Ledger) -> facts.Fact:
        chosen = next((each for each in Ruling if each == request.form["value"]), None) or abort(400)
        standing = sheet_in(ledger, sheet_id).ruling or ""
        if standing not in (chosen, request.form.get("was", "")):
            raise refusal(ErrorCode.USAGE, "web.ruled_since", ruling=message(f"verdict.{standing or 'undecided'}"))
        return facts.Ruled(fact_id, _id(ledger, sheet_id), chosen, frozenset(request.form["faults"].split()))

    return record(game_id, ruled)


@routes.post("/ending")
def ending(game_id: str) -> Response:
    """Takes the table's word on a game that no board shows to be over."""

    def said(fact_id: str, ledger: Ledger) -> Sequence[facts.Fact]:
        chosen = next((each for each in Ending if each == request.form["value"]), None) or abort(400)
        if str(ledger.verdict.rounds_played) != request.form["rounds"] or ledger.closing:
            raise refusal(ErrorCode.USAGE, "web.question_is_gone")
        first, *rest = ending_facts(fact_id, ledger.game, chosen)
        return [replace(first, said=in_both(lambda words: words(f"changes.ending_{chosen}"))), *rest]

    return record(game_id, said)


@routes.post("/same-players")
def as_before(game_id: str) -> Response:
    def same(fact_id: str, ledger: Ledger) -> facts.Fact:
        if not (names := {line.seat: line.name for line in same_players(game_id, ledger)}):
            raise refusal(ErrorCode.USAGE, "web.question_is_gone")
        return facts.SamePlayers(fact_id, tuple(map(names.get, SEATS)), len(names))

    return record(game_id, same)


@routes.post("/tracker/remove")
def without_tracker(game_id: str) -> Response:
    return record(game_id, lambda own, _: facts.TrackerRemoved(own))


@routes.post("/title")
def title(game_id: str) -> Response:
    return record(game_id, lambda own, _: facts.TitleGiven(own, _text(MAX_TITLE_LENGTH)))


@routes.post("/players")
def players(game_id: str) -> Response:
    return record(game_id, lambda own, _: facts.PlayersSet(own, _number(PLAYER_COUNTS)))


@routes.post("/board")
def board(game_id: str) -> Response:
    def chosen(fact_id: str, ledger: Ledger) -> facts.Fact:
        if ledger.game.played_seats:
            raise refusal(ErrorCode.USAGE, "web.board_is_fixed")
        return facts.BoardChosen(fact_id, app_state().library.board(request.form["value"]))

    return record(game_id, chosen)


@routes.post("/options/<name>")
def option(game_id: str, name: str) -> Response:
    def chosen(fact_id: str, ledger: Ledger) -> facts.Fact:
        if request.form["value"] not in ledger.game.board.choices.get(name, ()):
            abort(400)
        return facts.OptionSet(fact_id, name, request.form["value"])

    return record(game_id, chosen)


@routes.post("/undo")
def undo(game_id: str) -> Response:
    def undone(fact_id: str, ledger: Ledger) -> facts.Fact:
        step = request.form["undo"]
        if not change_of(words(), ledger, step).text and all(hold.id != step for hold, _ in ledger.held):
            abort(400)
        return facts.Undone(fact_id, step)

    # One upload may have gone to several tables, and a move is in two games.
    store, others = app_state().store, request.form.get("also", "").split()
    with store.turn:
        beside = (game.id for game in neighbours(game_id) if game)
        others += (each for each in beside if any(f.step == request.form["undo"] for f in store.load(each).in_force))
        for other in set(others) - {game_id}:
            record(other, undone)
        return record(game_id, undone)


def change_id() -> str:
    """Returns the id that the outbox gave this change. A program that sends none gets a new one."""
    given = request.values.get("id") or g.setdefault("change_id", os.urandom(8).hex())
    return given if re.fullmatch("[0-9a-f]{8,32}", given) else abort(400)


def way_back(step: str, game_id: str, *others: str) -> dict[str, object]:
    return {"path": url_for("changes.undo", game_id=game_id), "fields": {"undo": step, "also": " ".join(others)}}


def record(
    game_id: str,
    facts_for: Callable[[str, Ledger], facts.Fact | Sequence[facts.Fact]],
    then: Callable[[str, str], str] | None = None,
) -> Response:
    store, step = app_state().store, change_id()
    with store.turn:
        game_id = app_state().tables.open_game(my_table(), words().lang) if game_id == NOT_BEGUN else game_id
        ledger = store.load(game_id)
        new = [] if any(each.step == step for each in ledger.facts) else facts_for(step, ledger)
        ledger = store.add(game_id, [new] if isinstance(new, facts.Fact) else new, words().lang)
    can_undo = "undo" not in request.form  # a second tap on Undo must not do it again
    said = change_of(words(), ledger, step).text
    return reply(
        [Notice(said)] if said else [], undo=can_undo and way_back(step, game_id), go=then and then(game_id, step)
    )


def _id(ledger: Ledger, sheet_id: str) -> str:
    return sheet_in(ledger, sheet_id).origin.id or sheet_id


def _box(ledger: Ledger, field: str) -> Box:
    found = parse_box(field)
    return found if found is not None and found in sheet_boxes(ledger.game.board) else abort(400)


def _number(allowed: Sequence[int]) -> int | None:
    text = request.form["value"].strip()
    if text and not (text.isdecimal() and len(text) < 4 and int(text) in allowed):
        raise refusal(ErrorCode.USAGE, "web.bad_number", value=excerpt(text), low=allowed[0], high=allowed[-1])
    return int(text) if text else None


def _text(limit: int) -> str | None:
    text = clean_name(request.form["value"])
    if len(text) > limit:
        raise refusal(ErrorCode.USAGE, "errors.long_name", name=excerpt(text), limit=limit)
    return text or None

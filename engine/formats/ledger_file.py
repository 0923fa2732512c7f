"""A ledger as JSON: each fact is an object with its `kind` and its fields. Sheets in it are stored as game files."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from types import NoneType
from typing import Any, get_args

from ..board_file import board_from_table, board_table
from ..json_values import JsonValue, Reader, check_format, number, text
from ..labels import MAX_NAME_LENGTH
from ..ledger import facts
from ..ledger.facts import CLOSINGS_KEPT, Fact
from ..messages import ErrorCode, Message, message, refusal
from ..options import Options, checked_setting
from ..rules.board import PLAYER_COUNTS, ROUND_COUNTS, SEATS, Bilingual, Board
from ..rules.boxes import Box
from ..rules.game import Choice, Game, Problem
from ..rules.sheet import COUNTS, MAX_NUMBER, Answer, Origin, Ruling
from .game_file import box_on_sheet, game_table, read_game, read_scores
from .schema import LAST_TABLE, MAX_TITLE_LENGTH, MOST_BOXES

LEDGER_FORMAT = 3  # 2 added rulings and closing, and 3 checks
MAX_LEDGER_BYTES = 20_000_000

Translate = Callable[[Message], Bilingual]  # a message in both languages, since wording keys are not stored

# A fact is stored under its class's name, as `board-read` for BoardRead, so no such class is ever renamed.
KINDS = {re.sub(r"\B(?=[A-Z])", "-", kind.__name__).lower(): kind for kind in Fact.__subclasses__()}
_KIND_OF = {fact: kind for kind, fact in KINDS.items()}
_LONGEST_TEXT = 4096


def ledger_json(lines: Iterable[str]) -> bytes:
    return (f'{{"format": {LEDGER_FORMAT}, "facts": [\n' + ",\n".join(lines) + "\n]}\n").encode("utf-8", "replace")


def fact_line(fact: Fact, default: Board, translate: Translate) -> str:
    return json.dumps(_fact_table(fact, default, translate), ensure_ascii=False)


def read_facts(file: JsonValue, default: Board) -> tuple[Fact, ...]:
    check_format(file.table(), LEDGER_FORMAT)
    if "facts" not in file.table():
        raise refusal(ErrorCode.UNREADABLE, "table.not_a_ledger")
    stored = file["facts"].items(MAX_LEDGER_BYTES)
    stale = set([each.path for each in stored if each["kind"].raw == _KIND_OF[facts.Closed]][:-CLOSINGS_KEPT])
    return tuple(read_fact(each, default) for each in stored if each.path not in stale)


def read_fact(saved: JsonValue, default: Board) -> Fact:
    kind = KINDS.get(str(saved["kind"].raw))
    if kind is None:
        raise refusal(ErrorCode.UNREADABLE, "table.not_a_ledger")
    parts = (
        _from_game(saved, default) if kind in (facts.Opened, facts.BoardRead, facts.TrackerRead, facts.Closed) else {}
    )
    values: dict[str, Any] = {}
    for each in fields(kind):
        value = parts[each.name] if each.name in parts else _READERS[each.name](saved[each.name])
        if value is None and NoneType not in get_args(each.type):
            raise refusal(ErrorCode.UNREADABLE, "table.not_a_ledger")
        values[each.name] = value
    fact = kind(**values)
    if isinstance(fact, facts.OptionSet):
        Options().overridden({fact.option: fact.setting})
    return fact


def _fact_table(fact: Fact, default: Board, translate: Translate) -> dict[str, Any]:
    table: dict[str, Any] = {"kind": _KIND_OF[type(fact)], **vars(fact)}
    del table["said"]
    if fact.said:
        table["said"] = fact.said._asdict()
    if game := _as_game(fact, default):
        for name in ("board", "sheet", "origin", "logs", "scores"):
            table.pop(name, None)
        table["game"] = game_table(game, default, lambda what: translate(what).en)
    if isinstance(fact, facts.Closed):
        for player in table["game"]["players"]:
            player["score"] = fact.scores[player["seat"]]._asdict()
    if isinstance(fact, facts.Ruled):
        table["faults"] = sorted(fact.faults)
    if isinstance(fact, facts.BoardChosen):
        table["board"] = board_table(fact.board)
    if isinstance(fact, facts.BoxAnswered | facts.MarksCount):
        table["boxes"] = [box.field for box in fact.boxes]
    if isinstance(fact, facts.Mended | facts.Checked):
        table["answers"] = {box.field: answer for box, answer in fact.answers.items()}
    if isinstance(fact, facts.PhotoRefused):
        table["problem"] = fact.problem._asdict() | {"what": translate(fact.problem.what)._asdict()}
    return table


def _as_game(fact: Fact, default: Board) -> Game | None:
    match fact:
        case facts.Opened() | facts.Closed():
            return fact.game
        case facts.BoardRead():
            return Game(fact.board, fact.board.options, (fact.sheet,))
        case facts.TrackerRead():
            board = replace(default, rounds=fact.origin.rounds)
            return Game(board, board.options, waiting_logs=fact.logs, tracker=fact.origin)
    return None


def _from_game(saved: JsonValue, default: Board) -> Mapping[str, object]:
    game = read_game(saved["game"], default, may_be_empty=True)
    return {
        "game": game,
        "board": replace(game.board, options=game.options),
        "sheet": next(iter(game.sheets), None),
        "origin": game.tracker or Origin(),
        "logs": game.waiting_logs,
        "scores": read_scores(saved["game"]),
    }


def _boxes(saved: JsonValue) -> tuple[Box, ...]:
    boxes = (box_on_sheet(each.text(_LONGEST_TEXT) or "") for each in saved.items(MOST_BOXES))
    return tuple(box for box in boxes if box)


def read_answers(saved: JsonValue) -> dict[Box, Answer]:
    said = ((box_on_sheet(field), saved[field]) for field in saved.table())
    return {box: COUNTS if each.raw == COUNTS else each.number(0, MAX_NUMBER) for box, each in said if box}


def _in_both(saved: JsonValue) -> Bilingual:
    return Bilingual(*(saved[lang].text(_LONGEST_TEXT) or "" for lang in Bilingual._fields))


def _problem(saved: JsonValue) -> Problem | None:
    code = next((code for code in ErrorCode if code == saved["code"].raw), None)
    source, seat = saved["source"].text(_LONGEST_TEXT) or "", saved["seat"].number(SEATS[0], SEATS[-1])
    return Problem(source, code, message("errors.as_saved", text=_in_both(saved["what"])), seat) if code else None


_READERS: dict[str, Reader] = {
    **dict.fromkeys(("id", "sheet", "fact", "question", "retake_of", "option", "setting"), text(_LONGEST_TEXT)),
    "played_at": JsonValue.moment,
    "table": number(1, LAST_TABLE),
    "seat": number(SEATS[0], SEATS[-1]),
    "players": number(PLAYER_COUNTS[0], PLAYER_COUNTS[-1]),
    "value": number(0, MAX_NUMBER),
    "name": text(MAX_NAME_LENGTH),
    "title": text(MAX_TITLE_LENGTH),
    **dict.fromkeys(("is_glimpse", "is_late", "may_be_earlier", "was_moved"), lambda saved: saved.raw is True),
    "said": lambda saved: _in_both(saved) if saved.raw else None,
    "rounds": number(1, ROUND_COUNTS[-1]),
    "names": lambda saved: tuple(each.text(MAX_NAME_LENGTH) for each in saved.items(len(SEATS))),
    "faults": lambda saved: frozenset(each.text(_LONGEST_TEXT) for each in saved.items(MOST_BOXES)),
    "ruling": lambda saved: next((ruling for ruling in Ruling if ruling == saved.raw), None),
    "choice": lambda saved: next((choice for choice in Choice if choice == saved.raw), None),
    "board": lambda saved: board_from_table(saved.table()),
    "boxes": _boxes,
    "rules": lambda saved: dict(checked_setting(*each) for each in saved.table().items()),
    "answers": read_answers,
    "problem": _problem,
}

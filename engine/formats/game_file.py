"""Reads and writes a game file. A result is one with more keys, which are worked out again when it is read."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Any, TypeVar, cast

from ..board_file import board_from_table, board_table
from ..distributions import Likelihoods
from ..json_values import JsonValue, check_format, conformed, in_order
from ..messages import ErrorCode, InputError, Message, message, refusal
from ..rules.board import ROUNDS, SEATS, ZONES, Board, Zone
from ..rules.boxes import (
    CLAIMED,
    CORN_HEADER,
    NAME,
    SCORE_PARTS,
    TICKED,
    Box,
    Tick,
    TrackerDie,
    dice_log,
    parse_box,
    round_ticks,
    sheet_boxes,
)
from ..rules.faults import DICE_FAULTS, STRIKES, Violation
from ..rules.game import Game, Problem, Question, Status, Topic
from ..rules.score import Score
from ..rules.sheet import MAX_NUMBER, DiceLog, Doubt, Evidence, Look, Origin, Reason, Ruling, Sheet, claim_boxes
from ..verdict.referee import PlayerVerdict, Verdict
from .schema import (
    MAX_GAME_BYTES,
    MOST_BOXES,
    NEWEST_GAME_FORMAT,
    DoubtResult,
    ErrorResult,
    EvidenceResult,
    OriginResult,
    PlayerResult,
    QuestionResult,
    Result,
    StoredGrid,
    ViolationResult,
)

_Values = dict[Box, int | None]
_Code = TypeVar("_Code", bound=StrEnum)

Say = Callable[[Message], str]


def read_game(file: JsonValue, default: Board, given: Board | None = None, may_be_empty: bool = False) -> Game:
    if not isinstance(file.raw, dict):
        raise refusal(ErrorCode.UNREADABLE, "game.not_a_game")
    check_format(file.raw, NEWEST_GAME_FORMAT)
    saved = conformed(file, Result)
    players = saved.get("players", [])
    if len(players) > len(SEATS):
        raise refusal(ErrorCode.TOO_MANY_PLAYERS, "errors.too_many_players", count=len(players))
    if not players and not may_be_empty:
        raise refusal(ErrorCode.UNREADABLE, "game.no_players")
    board = _board(saved, default, given)
    sheets = [_sheet(*each, board) for each in zip(players, file["players"].items(len(SEATS)), SEATS, strict=False)]
    seats = [sheet.seat for sheet in sheets]
    if repeated := [seat for seat in seats if seats.count(seat) > 1]:
        raise refusal(ErrorCode.UNREADABLE, "game.repeated_seat", seat=repeated[0])
    waiting = zip(saved.get("waiting_logs", []), file["waiting_logs"].items(len(SEATS)), strict=True)
    logs = {log.seat: log for log in (_entries(*each, SEATS[0], board) for each in waiting)}
    return Game(
        board,
        board.with_rules(saved.get("rules", {})).options,
        tuple(sorted(sheets, key=lambda sheet: sheet.seat)),
        expected_players=saved.get("expected_players"),
        waiting_logs=tuple(DiceLog(seat).joined(log) for seat, log in logs.items() if seat not in seats),
        tracker=_origin(saved["tracker"]) if saved.get("tracker") else None,
        title=saved.get("title"),
        played_at=saved.get("played_at"),
        problems=tuple(map(_problem, saved.get("errors", []))),
        table=saved.get("table"),
        questions=tuple(map(_question, saved.get("questions", []))),
        stopped_after=saved.get("stopped_after") or _stopped_after(file, board),
    )


def _stopped_after(file: JsonValue, board: Board) -> int | None:
    """Returns the rounds of a short game that release 1.2 called final, which it did only if the table said so."""
    played = file["rounds_played"].raw
    return played if file["status"].raw == Status.FINAL and isinstance(played, int) and played < board.rounds else None


def stored_status(result: Mapping[str, Any]) -> Status:
    """Returns a stored result's status. Those before 1.2 have no `status`, and 1.0 overlooked a skipped seat."""
    if "status" in result:
        return Status(result["status"])
    seats = [player["seat"] for player in stored_players(result)]
    if not result["complete"] or (not result.get("expected_players") and max(seats) > len(seats)):
        return Status.INCOMPLETE
    if result["provisional"]:
        is_asking = result.get("questions") or any(player["doubts"] for player in result["players"])
        return Status.INCOMPLETE if result["errors"] else Status.QUESTIONS if is_asking else Status.FAULTS
    is_whole = result["rounds_played"] == result.get("board", {}).get("rounds", ROUNDS)
    return Status.FINAL if is_whole else Status.UNFINISHED


def stored_players(result: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Returns a stored result's players, without the blank sheets."""
    return [
        player
        for player in result["players"]
        if player.get("origin", {}).get("listed") or any(n is not None for z in ZONES for row in player[z] for n in row)
    ]


def read_scores(file: JsonValue) -> dict[int, Score]:
    """Returns the scores by seat, as a result states them."""

    def score(stated: JsonValue) -> Score:
        return Score(*(stated[part].number(0, MAX_GAME_BYTES) or 0 for part in SCORE_PARTS))

    players = file["players"].items(len(SEATS))
    return {each["seat"].number(SEATS[0], SEATS[-1]) or 0: score(each["score"]) for each in players}


def box_on_sheet(field: str) -> Box | None:
    """Parses a stored field id as a box of its sheet, so that a die of the tracker follows its player to a new seat."""
    box = parse_box(field)
    return box.on_sheet if isinstance(box, TrackerDie) else box


def _board(saved: Result, default: Board, given: Board | None) -> Board:
    """Returns a game file's board.

    A typed game that names no board may be on any. A scanned one would have named a custom board.
    """
    was_scanned = any("printed" in player.get("origin", {}) for player in saved.get("players", []))
    if "board" not in saved and given and (not was_scanned or given.same_cells_as(default)):
        return given
    try:
        board = board_from_table(saved["board"]) if "board" in saved else default
    except InputError as error:
        placed = (message("game.at", path="board", what=each) for each in error.messages)
        raise InputError(error.code, *placed) from None
    if given and not given.same_cells_as(board):
        raise refusal(ErrorCode.OTHER_BOARD, "game.other_board", board=board.name)
    return board


def _sheet(player: PlayerResult, at: JsonValue, position: int, board: Board) -> Sheet:
    if missing := [zone for zone in ZONES if zone not in at.table()]:
        raise at.error(message("game.missing_zone", zone=missing[0]))
    sheet = _entries(player, at, position, board)
    # The web app's empty sheets have their facts' ids. A file's have none, or got `seat2` when it was first scored.
    is_by_hand = sheet.is_typed and not sheet.origin.source and (sheet.origin.id or "seat").startswith("seat")
    return replace(sheet, origin=sheet.origin._replace(listed=True)) if is_by_hand and sheet.is_blank else sheet


def _entries(player: PlayerResult, at: JsonValue, position: int, board: Board) -> Sheet:
    at["dice"].items(board.rounds)
    if max(player.get("rounds", []), default=0) > board.rounds:
        raise at["rounds"].expected("want_number", low=0, high=board.rounds)
    values: _Values = {}
    for zone in board.zones:
        values |= _cells(cast(StoredGrid, player.get(zone.name, [])), zone, at[zone.name])
    values.update(zip(CORN_HEADER, player.get("corn_header", []), strict=False))
    values.update((Tick(number), TICKED) for number in player.get("rounds", []))
    for tray, dice in zip(dice_log(board.rounds), player.get("dice", []), strict=False):
        values.update(zip(tray, dice, strict=False))
    values |= _claims(player, at)
    boxes = frozenset(sheet_boxes(board))
    corrected = frozenset(_known(player.get("corrected", []), boxes | {NAME}))
    overruled = player.get("overruled", {})
    changed = ((box_on_sheet(field), was) for field, was in player.get("changed", overruled).items())
    doubts = _still_open(player.get("doubts", []), at["doubts"], values, boxes)
    unsure = _still_open(player.get("unsure", []), at["unsure"], values, boxes)
    # Release 1.2 asked about several marks at once. Such a question stays as it was put.
    questions = Counter(doubt.question for doubt in doubts.values() if doubt.question and doubt.confidence == 0.5)
    shared = {box for box, doubt in doubts.items() if doubt.question and questions[doubt.question] > 1}
    sheet = Sheet(
        player.get("seat", position),
        name=player.get("name"),
        corn_header_is_optional=not player.get("corn_header"),
        origin=_origin(player.get("origin", {}))._replace(source=player.get("source")),
        evidence={box: seen for box, seen in _evidence(player, values, boxes) if box not in shared},
        doubts=tuple(doubts.values()),
        unsure=tuple(doubt for box, doubt in unsure.items() if box not in doubts),
        corrected=corrected,
        ruling=Ruling(ruling) if (ruling := player.get("ruling")) else None,
        ruled_on=_ruled_on(at["violations"]) if player.get("ruling") else None,
        overruled={box: n for field, n in overruled.items() if (box := box_on_sheet(field)) and box in corrected},
        changed={box: was for box, was in changed if box and box in boxes and was != values.get(box)},
    ).with_values(values)
    # Thick boxes that were only ever typed can be emptied again, and are then left out as before.
    was_typed_in = sheet.is_typed and any(box in corrected for box in CORN_HEADER)
    return replace(sheet, corn_header_is_optional=True) if was_typed_in else sheet


def _origin(saved: Mapping[str, Any]) -> Origin:
    return Origin(**saved)


def _ruled_on(violations: JsonValue) -> frozenset[str] | None:
    """Returns the keys of the faults that a result lists beside a ruling, so that it covers no later one."""
    if violations.raw is None:
        return None
    faults = [(fault["code"].raw, fault["fields"].items(MOST_BOXES)) for fault in violations.items(MOST_BOXES)]
    keys = {key for code, fields in faults for key in (f"{code}", *(f"{code}:{each.raw}" for each in fields))}
    return frozenset(keys | {STRIKES for fault in violations.items(MOST_BOXES) if fault["strike"].raw})


def _cells(rows: StoredGrid, zone: Zone, at: JsonValue) -> _Values:
    if rows and [len(row) for row in rows] != [zone.columns] * zone.rows:
        raise at.error(message("game.shape", rows=zone.rows, columns=zone.columns))
    values: _Values = {}
    for cells, row in zip(zone.grid, rows, strict=False):
        for cell, number in zip(cells, row, strict=True):
            if number is not None and cell not in zone.cells:
                raise JsonValue(number, f"{at.path}[{cell.row}][{cell.column}]").error(
                    message("game.no_cell", cell=cell)
                )
            values[cell] = number
    return values


def _claims(player: PlayerResult, at: JsonValue) -> _Values:
    """Reads a player's own sums, digit by digit. Where `claimed` and its boxes disagree, someone edited `claimed`."""
    at["claimed_boxes"].table(SCORE_PARTS)
    values: _Values = {}
    for part, boxes in CLAIMED.items():
        as_read: _Values = dict(zip(boxes, player.get("claimed_boxes", {}).get(part, []), strict=False))
        is_unedited = Sheet(0).with_values(as_read).claimed(part) == player.get("claimed", {}).get(part)
        values |= as_read if is_unedited else claim_boxes(part, at["claimed"][part].number(0, MAX_NUMBER))
    return values


def _still_open(
    saved: Sequence[DoubtResult], at: JsonValue, values: _Values, boxes: Collection[Box]
) -> dict[Box, Doubt]:
    """Reads the stored doubts whose boxes nobody has changed since."""
    doubts = (_doubt(*each, boxes) for each in zip(saved, at.items(MAX_GAME_BYTES), strict=True))
    return {doubt.box: doubt for doubt in doubts if doubt.reading == values.get(doubt.box)}


def _doubt(doubt: DoubtResult, at: JsonValue, boxes: Collection[Box]) -> Doubt:
    box = box_on_sheet(doubt.get("field", ""))
    if box is None or box not in boxes:
        raise at["field"].expected("want_field")
    return Doubt(
        box,
        doubt.get("reading"),
        min(1.0, doubt.get("confidence", 0.0)),
        tuple(doubt.get("alternatives", [])),
        _one_of(doubt.get("reason"), Reason.UNCLEAR),
        question=doubt.get("question"),
    )


def _evidence(player: PlayerResult, values: _Values, boxes: Collection[Box]) -> Iterator[tuple[Box, Evidence]]:
    """Reads the stored evidence of the boxes that nobody has changed since."""
    stored: list[EvidenceResult | DoubtResult] = [
        *player.get("evidence", []),
        *player.get("unsure", []),
        *player.get("doubts", []),
    ]
    for each in stored:
        likelihoods = _likelihoods(each.get("looks", []))
        for box in _known([each.get("field", "")], boxes):
            if likelihoods and each.get("reading") == values.get(box):
                yield box, _with_its_mark(Evidence(likelihoods, _one_of(each.get("reason"), Reason.UNCLEAR)), each)


def _likelihoods(stored: Iterable[Sequence[Any]]) -> Likelihoods:
    return tuple((value, min(1.0, p)) for value, p in stored if p)


def _with_its_mark(seen: Evidence, stored: EvidenceResult | DoubtResult) -> Evidence:
    """Gives evidence its look. Release 1.2 named several shapes, and kept what a mark looked like apart."""
    shape, numbers = (mark.get("shape"), mark.get("looks")) if (mark := stored.get("mark")) else (None, None)
    if shape in tuple(Look):
        return seen._replace(look=Look(shape))
    if not numbers or seen.value is not None:
        return seen
    return Evidence(((None, 0.9), *((number, p / 10) for number, p in _likelihoods(numbers))), seen.reason, Look.MARK)


def _known(fields: Iterable[str], boxes: Collection[Box]) -> list[Box]:
    return [box for box in map(box_on_sheet, fields) if box and box in boxes]


def _problem(error: ErrorResult) -> Problem:
    what = message("errors.as_saved", text=error.get("message", ""))
    return Problem(error.get("source", ""), _one_of(error.get("code"), ErrorCode.UNREADABLE), what, error.get("seat"))


def _question(question: QuestionResult) -> Question:
    """Reads that a question was open. The ledger works out its choices again."""
    about = tuple(Origin(id=each) for each in question.get("about", []))
    what = message("errors.as_saved", text=question.get("message", ""))
    return Question(_one_of(question.get("topic"), Topic.EVERYONE), what, (), about)


def _one_of(saved: str | None, otherwise: _Code) -> _Code:
    return next((code for code in type(otherwise) if code == saved), otherwise)


def result_of(verdict: Verdict, default: Board, say: Say) -> Result:
    result = game_table(verdict.game, default, say)
    result["players"] = [_judged(*each, say) for each in zip(result["players"], verdict.players, strict=True)]
    result["status"] = verdict.status.value
    result["complete"] = verdict.game.complete
    result["winners"] = list(verdict.winners)
    result["provisional"] = verdict.provisional
    result["rounds_played"] = verdict.rounds_played
    result["notes"] = [say(note) for note in verdict.notes]
    return in_order(result, Result)


def game_table(game: Game, default: Board, say: Say) -> Result:
    """Returns a game as its file holds it: in the lowest format that can, and with nothing worked out."""
    is_default = game.board.name == default.name and game.board.same_cells_as(default)
    needs_format_2 = game.options.needs_format_2 or (game.board.needs_format_2 and not is_default)
    questions = [
        QuestionResult(topic=each.topic.value, about=[origin.id or "" for origin in each.about], message=say(each.what))
        for each in game.questions
    ]
    always = {
        "format": 2 if needs_format_2 else 1,
        "rules": game.options.as_table()
        | {name: getattr(game.options, name) for name in game.board.options.house_rules},
        "players": [_player_table(sheet, game.board) for sheet in game.sheets],
        "errors": [_error_table(problem, say) for problem in game.problems],
    }
    optional = _stated(
        questions=questions,
        board=None if is_default else board_table(game.board),
        table=game.table,
        title=game.title,
        played_at=game.played_at,
        expected_players=game.expected_players,
        stopped_after=game.stopped_after,
        tracker=game.tracker and _origin_table(game.tracker),
        waiting_logs=[_log_table(log) for log in game.waiting_logs],
    )
    return cast(Result, always | optional)


def _player_table(sheet: Sheet, board: Board) -> PlayerResult:
    claimed = {part: points for part in SCORE_PARTS if (points := sheet.claimed(part)) is not None}
    always = {
        "name": sheet.name,
        "source": sheet.origin.source,
        **{zone.name: [sheet.row(row) for row in zone.grid] for zone in board.zones},
        "rounds": [tick.round for tick in round_ticks(board.rounds) if tick in sheet.values],
        "claimed": claimed,
    }
    optional = _stated(
        corn_header=sheet.has_corn_header and sheet.row(CORN_HEADER),
        claimed_boxes=(sheet.origin.source or sheet.corrected) and {part: sheet.row(CLAIMED[part]) for part in claimed},
        origin=_origin_table(sheet.origin._replace(source=None)),
        ruling=sheet.ruling and sheet.ruled_on is None and sheet.ruling.value,
    )
    return cast(PlayerResult, _entries_table(sheet) | always | optional)


def _log_table(log: DiceLog) -> dict[str, Any]:
    return _entries_table(Sheet(log.seat).joined(log))


def _entries_table(sheet: Sheet) -> dict[str, Any]:
    always = {"doubts": _doubt_tables(sheet.doubts, sheet), "unsure": _doubt_tables(sheet.unsure, sheet)}
    closed = sheet.evidence.keys() - {doubt.box for doubt in sheet.uncertain}
    optional = _stated(
        evidence=[_box_table(box, sheet) for box in sorted(closed, key=lambda box: box.field)],
        corrected=sorted(sheet.as_printed(box).field for box in sheet.corrected),
        overruled=dict(sorted((sheet.as_printed(box).field, read) for box, read in sheet.overruled.items())),
        changed=dict(sorted((sheet.as_printed(box).field, was) for box, was in sheet.changed.items())),
    )
    return {"seat": sheet.seat, "dice": sheet.dice} | always | optional


def _judged(player: PlayerResult, verdict: PlayerVerdict, say: Say) -> PlayerResult:
    player["score"] = verdict.score._asdict()
    player["violations"] = [_violation_table(fault, verdict.sheet, say) for fault in verdict.violations]
    player["verified"] = verdict.verified
    player["dice_check"] = verdict.dice_check.value
    player.pop("ruling", None)
    if verdict.ruling:
        player["ruling"] = verdict.ruling.value
    if verdict.score_without_faults:
        player["score_without_faults"] = verdict.score_without_faults._asdict()
    return in_order(player, PlayerResult)


def _violation_table(fault: Violation, sheet: Sheet, say: Say) -> ViolationResult:
    fields = [sheet.as_printed(box).field for box in fault.boxes]
    written = ViolationResult(code=fault.code.value, fields=fields, message=say(fault.in_full))
    if fault.code in DICE_FAULTS and fault.offending:
        written["strike"] = [cell.field for cell in fault.offending]
    if fault.allowed_by:
        written["allowed_by"] = dict([fault.allowed_by])
    return written


def _doubt_tables(doubts: Iterable[Doubt], sheet: Sheet) -> list[dict[str, Any]]:
    def written(doubt: Doubt) -> dict[str, Any]:
        table = {
            "field": sheet.as_printed(doubt.box).field,
            "reading": doubt.reading,
            "confidence": doubt.confidence,
            "alternatives": list(doubt.alternatives),
            "reason": doubt.reason.value,
        }
        return (
            table
            | _stated(question=doubt.question)
            | (_box_table(doubt.box, sheet) if doubt.box in sheet.evidence else {})
        )

    return [written(doubt) for doubt in doubts]


def _box_table(box: Box, sheet: Sheet) -> dict[str, Any]:
    """Returns a box's evidence as it is stored, with its likelihoods under `looks`."""
    likelihoods, reason, look = sheet.evidence[box]
    table = {"field": sheet.as_printed(box).field, "reading": sheet.values.get(box), "reason": reason.value}
    return table | _stated(looks=list(map(list, likelihoods)), mark=look is not Look.PLAIN and {"shape": look.value})


def _error_table(problem: Problem, say: Say) -> ErrorResult:
    error = ErrorResult(source=problem.source, code=problem.code.value, message=say(problem.what))
    if problem.seat:
        error["seat"] = problem.seat
    return error


def _origin_table(origin: Origin) -> OriginResult:
    stated = {key: value for key, value in origin._asdict().items() if value != Origin._field_defaults[key]}
    return cast(OriginResult, stated)


def _stated(**values: object) -> dict[str, Any]:
    """Returns the optional keys that hold something."""
    return {key: value for key, value in values.items() if value}

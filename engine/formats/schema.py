"""The game file, described once: its keys, their order, their types and their limits. A result is a game file too."""

import json
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from ..json_values import AtMost, JsonValue, number, text, worked_out
from ..labels import MAX_NAME_LENGTH
from ..rules.board import CORN_BOXES, FACES, PLAYER_COUNTS, ROUND_COUNTS, SEATS, TRAY_DICE
from ..rules.boxes import CLAIM_DIGITS, SCORE_PARTS
from ..rules.sheet import MAX_NUMBER, TRAY_LAYOUT, WRITTEN_DICE_LAYOUT, Ruling

NEWEST_GAME_FORMAT = 2
MAX_GAME_BYTES = 1_000_000
MAX_TITLE_LENGTH = 80
MOST_BOXES = 1000
LAST_TABLE = 99


def _rounds(rounds: JsonValue) -> list[int]:
    """Returns the ticked rounds, or just how many."""
    last = ROUND_COUNTS[-1]
    if isinstance(rounds.raw, list):
        return [ticked for each in rounds.items(last) if (ticked := each.number(1, last))]
    return list(range(1, 1 + (rounds.number(0, last) or 0)))


def _claimed(claimed: JsonValue) -> dict[str, int]:
    parts = {part: claimed[part].number(0, 10 ** (2 * CLAIM_DIGITS)) for part in claimed.table(SCORE_PARTS)}
    return {part: points for part, points in parts.items() if points is not None}


def _likelihoods(stored: JsonValue) -> list[list[float | None]]:
    pairs = (pair.items(2) for pair in stored.items(MAX_NUMBER))
    return [[pair[0].number(0, MAX_NUMBER), pair[-1].measure() or 0.0] for pair in pairs if pair]


def _ruling(ruling: JsonValue) -> str | None:
    word = (ruling.text(MAX_TITLE_LENGTH) or "").lower()
    if word and word not in tuple(Ruling):
        raise ruling.expected("want_ruling")
    return word or None


StoredText = Annotated[str, text(4096)]
Title = Annotated[str, text(MAX_TITLE_LENGTH)]
Seat = Annotated[int, number(SEATS[0], SEATS[-1])]
TableNumber = Annotated[int, number(1, LAST_TABLE)]
StoredNumber = Annotated[int | None, number(-MAX_NUMBER, MAX_NUMBER)]
Measure = Annotated[float, JsonValue.measure]
Fields = Annotated[list[StoredText], AtMost(MOST_BOXES)]
StoredGrid = list[list[StoredNumber]]
StoredTray = Annotated[list[Annotated[int | None, number(FACES[0], FACES[-1])]], AtMost(TRAY_DICE)]
Dice = Annotated[list[StoredTray], AtMost(ROUND_COUNTS[-1])]
StoredDigits = Annotated[list[Annotated[int | None, number(0, 99)]], AtMost(CLAIM_DIGITS)]


class ViolationResult(TypedDict):
    code: str
    fields: list[str]
    message: str
    strike: NotRequired[list[str]]  # of a dice fault
    allowed_by: NotRequired[dict[str, str]]


class MarkResult(TypedDict):
    shape: StoredText
    looks: NotRequired[Annotated[list[list[Any]], _likelihoods]]  # from release 1.2, like `slant` and `twins`
    slant: NotRequired[Annotated[int, number(0, 90)]]


class DoubtResult(TypedDict):
    field: StoredText
    reading: StoredNumber
    confidence: Measure
    alternatives: Annotated[list[StoredNumber], AtMost(MAX_NUMBER)]
    reason: StoredText
    question: NotRequired[Annotated[int, number(0, 10**6)]]
    picture: NotRequired[Annotated[str, worked_out]]
    looks: NotRequired[Annotated[list[list[Any]], _likelihoods]]
    twins: NotRequired[Fields]
    mark: NotRequired[MarkResult]


class EvidenceResult(TypedDict):
    """Of a box that is in no doubt today, and that another rule option or answer may open."""

    field: StoredText
    reading: StoredNumber
    reason: StoredText
    looks: Annotated[list[list[Any]], _likelihoods]
    twins: NotRequired[Fields]
    mark: NotRequired[MarkResult]


class ErrorResult(TypedDict):
    source: StoredText
    code: StoredText
    message: StoredText
    seat: NotRequired[Seat]


class QuestionResult(TypedDict):
    topic: StoredText
    about: Fields
    message: StoredText


class OriginResult(TypedDict, total=False):
    source: StoredText
    printed: Seat
    quality: Measure
    picture: StoredText
    id: StoredText
    signed: bool
    layout: Annotated[int, number(TRAY_LAYOUT, WRITTEN_DICE_LAYOUT)]
    table: TableNumber
    rounds: Annotated[int, number(ROUND_COUNTS[0], ROUND_COUNTS[-1])]
    placed: bool
    listed: bool
    grew_from: Annotated[int, worked_out]  # from release 1.2
    rules: StoredText
    options_unread: bool
    checked: bool


Doubts = Annotated[list[DoubtResult], AtMost(MOST_BOXES)]


class PlayerResult(TypedDict):
    seat: Seat
    name: Annotated[str | None, text(MAX_NAME_LENGTH)]
    source: Annotated[str | None, text(4096)]
    peanut: StoredGrid
    pine: StoredGrid
    macadamia: StoredGrid
    corn: StoredGrid
    corn_header: NotRequired[Annotated[list[StoredNumber], AtMost(CORN_BOXES)]]
    rounds: Annotated[list[int], _rounds]
    dice: Dice
    claimed: Annotated[dict[str, int], _claimed]
    score: Annotated[dict[str, int], worked_out]
    violations: Annotated[list[ViolationResult], worked_out]
    doubts: Doubts
    unsure: Doubts
    verified: Annotated[bool, worked_out]
    dice_check: Annotated[Literal["passed", "failed", "unchecked"], worked_out]
    ruling: NotRequired[Annotated[Literal["strike", "allow"], _ruling]]
    score_without_faults: NotRequired[Annotated[dict[str, int], worked_out]]
    claimed_boxes: NotRequired[dict[str, StoredDigits]]
    corrected: NotRequired[Fields]
    overruled: NotRequired[dict[str, StoredNumber]]
    changed: NotRequired[dict[str, StoredNumber]]
    origin: NotRequired[OriginResult]
    evidence: NotRequired[Annotated[list[EvidenceResult], AtMost(MOST_BOXES)]]


class Result(TypedDict):
    format: Annotated[int, worked_out]
    rules: dict[str, str]
    players: list[PlayerResult]
    status: Annotated[Literal["incomplete", "questions", "faults", "unfinished", "final"], worked_out]
    complete: Annotated[bool, worked_out]
    winners: Annotated[list[int], worked_out]
    provisional: Annotated[bool, worked_out]
    rounds_played: Annotated[int, worked_out]
    errors: list[ErrorResult]
    notes: Annotated[list[str], worked_out]
    questions: NotRequired[list[QuestionResult]]
    board: NotRequired[dict[str, Any]]
    table: NotRequired[TableNumber]
    title: NotRequired[Title]
    played_at: NotRequired[Annotated[str, JsonValue.moment]]
    expected_players: NotRequired[Annotated[int, number(PLAYER_COUNTS[0], PLAYER_COUNTS[-1])]]
    stopped_after: NotRequired[Annotated[int, number(1, ROUND_COUNTS[-1])]]
    tracker: NotRequired[OriginResult]
    edited: NotRequired[Annotated[bool, worked_out]]  # written back over the file that a person typed in
    waiting_logs: NotRequired[Annotated[list[PlayerResult], AtMost(len(SEATS))]]  # only their dice
    checksum: NotRequired[Annotated[str, worked_out]]  # of a saved file, so that a later edit is noticed


def as_json(document: object) -> bytes:
    """Returns a document as indented JSON, with each row of a grid on one line for a person to correct."""
    return (_indented(document, "\n") + "\n").encode("utf-8", "replace")


def _indented(value: object, margin: str) -> str:
    inner = margin + "  "
    if isinstance(value, dict) and value and not ("looks" in value and "confidence" not in value):  # evidence is a line
        pairs = (f"{json.dumps(str(key), ensure_ascii=False)}: {_indented(each, inner)}" for key, each in value.items())
        return "{" + inner + f",{inner}".join(pairs) + margin + "}"
    if isinstance(value, list | tuple) and not all(each is None or isinstance(each, int | float) for each in value):
        return "[" + inner + f",{inner}".join(_indented(each, inner) for each in value) + margin + "]"
    return json.dumps(value, ensure_ascii=False)

"""The one rule for output files: an output replaces an earlier one of its own kind that holds nobody's work.

Anything else under the output's name is the user's, and is refused. A kind is told by content, never by name.
"""

import re
import zlib
from collections.abc import Collection, Mapping
from enum import Enum
from pathlib import Path

from ..engine.files import check_writable, write_errors, write_whole
from ..engine.formats.schema import MAX_GAME_BYTES, as_json
from ..engine.json_values import JsonValue, parse_json
from ..engine.messages import ErrorCode, InputError, refusal
from ..engine.rules.sheet import Ruling
from . import jobs

_LARGEST_OUTPUT = 64_000_000
_SIGNATURE = b"\nFarmster\n"  # after a picture's end marker, where every viewer ignores it


class Output(Enum):
    """The kinds of output. Each value matches such a file as it was written, and not once a program has added to it."""

    KIT = rb"%PDF-(?!.*%%EOF.*%%EOF).{0,80}ReportLab.*/Creator \(Farmster\).*"
    PICTURE = rb"(\x89PNG|\xff\xd8).*" + _SIGNATURE
    REPORT = rb"\s*<!doctype html>\s*<html lang=.{0,300}default-src 'none'; img-src data:;.*--fault:.*"
    VERDICT_CSV = rb"\xef\xbb\xbfseat,name,rank,almonds,[a-z_,]+\r\n.*"
    STUDY_CSV = rb"\xef\xbb\xbfboard,who,figure,[a-z_,]+\r\n.*"
    RESULT = rb'\{\n  "format": \d+,\n.*"winners".*'


Work = Collection[tuple[object, ...]]


def check_output(path: Path, kind: Output, kept: Work = ()) -> None:
    """Refuses an output that cannot be written, or that would replace something of the user's.

    `kept` is the work in a result that the new one will hold too.
    """
    check_writable(path)
    with write_errors(path):
        if not path.is_file() or not (size := path.stat().st_size):
            return
        earlier = path.read_bytes() if size <= (MAX_GAME_BYTES if kind is Output.RESULT else _LARGEST_OUTPUT) else b""
    if not re.fullmatch(kind.value, earlier, re.DOTALL):
        raise refusal(ErrorCode.USAGE, "errors.not_our_output").in_file(str(path))
    if kind is Output.RESULT and any(each not in kept for each in _work_lost(earlier)):
        raise refusal(ErrorCode.USAGE, "errors.holds_work").in_file(str(path))


def write_output(path: Path, kind: Output, content: bytes) -> None:
    """Writes an output, unless `check_output` refuses it."""
    check_output(path, kind)
    write_whole(path, content + _SIGNATURE if kind is Output.PICTURE else content)


EDITED = ("edited",)  # the file is the only copy of what a person typed into it
TYPED = ("typed",)  # it was worked out from a typed game file


def saved_result(result: Mapping[str, object]) -> bytes:
    """Returns a result's file, with the checksum by which `work_in` tells that someone has edited it."""
    return as_json({**result, "checksum": _checksum(result)})


def _checksum(result: Mapping[str, object]) -> str:
    return f"{zlib.crc32(as_json({key: value for key, value in result.items() if key != 'checksum'})):08x}"


def ruled(ruling: Ruling | None) -> Work:
    """Returns the work that `--faults` does again by itself."""
    return {("ruling", ruling)}


def _work_lost(result: bytes) -> Work:
    try:
        return work_in(parse_json(result))
    except InputError:
        return {EDITED}


def work_in(file: JsonValue) -> Work:
    """Lists what people put into a game file or a result, which photographing the sheets again would not bring back."""
    try:
        verdict = jobs.Scanned(jobs.open_game(file, jobs.GameSetup())).verdict
        totals = {player["seat"].raw: player["score"]["total"].raw for player in file["players"].items(MAX_GAME_BYTES)}
    except InputError:
        return {EDITED}
    game = verdict.game
    work: set[tuple[object, ...]] = {("stopped", file["stopped_after"].raw)} if file["stopped_after"].raw else set()
    # A result that was redirected into a file, or saved before 1.3, has only its totals to show an edit.
    adds_up = totals == {player.sheet.seat: player.score.total for player in verdict.players}
    if file["edited"].raw or not adds_up or file["checksum"].raw not in (None, _checksum(file.table())):
        work.add(EDITED)
    for sheet, player in zip(game.sheets, verdict.players, strict=True):
        if player.ruling:
            work.add(("ruling", player.ruling))
        said: list[object] = [*sorted(f"{box.field}={sheet.values.get(box)}" for box in sheet.corrected)]
        if sheet.is_typed:
            work.add(TYPED)
        else:
            said += filter(None, (sheet.origin.checked, sheet.name, game.title))
        if said:
            work.add(("answers", sheet.origin.source, *said))
    return work

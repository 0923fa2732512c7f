"""Brings sheets into a game: retakes, photocopies of one seat, spare blanks and the tracker's dice logs."""

import os
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from .fields import dice_log, kind_of, sheet_fields
from .game import Game
from .messages import Message, message, refusal
from .retakes import better_of, is_same_sheet
from .sheet import HIDDEN, Origin, Sheet
from .table import SEATS

_FEWEST_LOGGED_DICE = 3  # fewer is a smudge


def add_sheets(game: Game, arriving: Iterable[Sheet]) -> tuple[Game, list[Message]]:
    logs = _logs_of(game)
    sheets = [_without_log(sheet) for sheet in game.sheets]
    notes = []
    cells = [cell.field for cell in game.board.cells]
    for new in arriving:
        twins = (old for old in sheets if _wanted_seat(old) == _wanted_seat(new) and _is_blank(old) == _is_blank(new))
        if old := next((old for old in twins if is_same_sheet(old, new, cells)), None):
            sheets[sheets.index(old)] = better_of(old, new, sheet_fields(game.board, new.seat))
            notes.append(message("notes.retake", seat=_wanted_seat(new)))
        else:
            sheets.append(replace(new, origin=new.origin._replace(id=_new_id(new, sheets))))
    if not all(map(_is_blank, sheets)):
        notes += (message("notes.blank", source=sheet.origin.source) for sheet in sheets if _is_blank(sheet))
        sheets = [sheet for sheet in sheets if not _is_blank(sheet)]
    if len(sheets) > len(SEATS):
        raise refusal("too-many-players", "errors.too_many_players", count=len(sheets))
    seated = _seated(sheets)
    notes += (
        message("notes.photocopy", source=after.origin.source or "", printed=_wanted_seat(after), seat=after.seat)
        for before, after in zip(sheets, seated, strict=True)
        if before.seat != after.seat and after.origin.printed not in (None, after.seat)
    )
    return _with_logs(replace(game, sheets=tuple(sorted(seated, key=lambda sheet: sheet.seat))), logs), notes


def add_empty_sheet(game: Game) -> tuple[Game, Sheet]:
    """In the first free seat, to be filled in by hand."""
    free = [seat for seat in SEATS if all(sheet.seat != seat for sheet in game.sheets)]
    if not free:
        raise refusal("too-many-players", "errors.too_many_players", count=len(SEATS) + 1)
    sheet = Sheet(free[0], has_corn_header=False, origin=Origin(id=os.urandom(4).hex()))
    return _with_logs(game.with_sheet(sheet), game.waiting_logs), sheet


def add_tracker(game: Game, tracker: Sheet) -> Game:
    """`tracker` holds every seat's dice. A second photo of it is a retake."""
    if game.tracker:
        old = Sheet(0, origin=game.tracker)
        for log in _logs_of(game):
            old = _joined(old, log)
        tracker = better_of(old, tracker, [die for seat in SEATS for tray in dice_log(seat) for die in tray])
    logs = (_part(replace(tracker, seat=seat), f"dice.{seat}.", keep=True) for seat in SEATS)
    bare = replace(game, sheets=tuple(map(_without_log, game.sheets)), tracker=tracker.origin)
    return _with_logs(bare, [log for log in logs if len(log.values) >= _FEWEST_LOGGED_DICE])


def remove_sheet(game: Game, seat: int) -> Game:
    """A log that came from the tracker stays, and waits for another board."""
    others = tuple(_without_log(sheet) for sheet in game.sheets if sheet.seat != seat)
    return _with_logs(replace(game, sheets=others), [log for log in _logs_of(game) if game.tracker or log.seat != seat])


def remove_tracker(game: Game) -> Game:
    return replace(game, sheets=tuple(map(_without_log, game.sheets)), waiting_logs=(), tracker=None)


def _new_id(sheet: Sheet, others: Sequence[Sheet]) -> str:
    """From what it holds, so that the same photos always give the same result."""
    content = repr((sheet.seat, sorted(sheet.values.items()))).encode()
    ids = (f"{zlib.crc32(content, salt):08x}" for salt in count())
    return next(id_ for id_ in ids if all(other.origin.id != id_ for other in others))


def _wanted_seat(sheet: Sheet) -> int:
    return sheet.origin.printed or sheet.seat


def _is_blank(sheet: Sheet) -> bool:
    """A photographed board that nobody wrote on. One that is being typed in is not spare."""
    untouched = not sheet.values and not sheet.corrected and all(doubt.reason == HIDDEN for doubt in sheet.doubts)
    return untouched and sheet.origin.source is not None


def _seated(sheets: Sequence[Sheet]) -> list[Sheet]:
    wanted = [_wanted_seat(sheet) for sheet in sheets]
    free = (seat for seat in SEATS if seat not in wanted)
    return [
        replace(sheet, seat=next(free) if wanted[at] in wanted[:at] else wanted[at]) for at, sheet in enumerate(sheets)
    ]


def _part(sheet: Sheet, prefix: str, keep: bool) -> Sheet:
    return replace(
        sheet,
        values={field: value for field, value in sheet.values.items() if field.startswith(prefix) == keep},
        doubts=tuple(doubt for doubt in sheet.doubts if doubt.field.startswith(prefix) == keep),
        corrected=frozenset(field for field in sheet.corrected if field.startswith(prefix) == keep),
    )


def _without_log(sheet: Sheet) -> Sheet:
    return _part(sheet, "dice.", keep=False)


def _logs_of(game: Game) -> list[Sheet]:
    logged = (sheet for sheet in game.sheets if any(kind_of(field) == "dice" for field in sheet.values))
    return [*(_part(sheet, "dice.", keep=True) for sheet in logged), *game.waiting_logs]


def _joined(sheet: Sheet, log: Sheet) -> Sheet:
    return replace(
        sheet.with_values(log.values), doubts=sheet.doubts + log.doubts, corrected=sheet.corrected | log.corrected
    )


def _with_logs(game: Game, logs: Sequence[Sheet]) -> Game:
    """A log belongs to a seat, whoever's sheet ends up there."""
    waiting = {log.seat: replace(log, name=None, origin=Origin()) for log in logs}
    sheets = tuple(_joined(sheet, waiting.pop(sheet.seat)) if sheet.seat in waiting else sheet for sheet in game.sheets)
    return replace(game, sheets=sheets, waiting_logs=tuple(waiting.values()))

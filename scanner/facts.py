"""Turns what was read from photos into facts for a ledger."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from ..engine.ledger.facts import BoardRead, Fact, PhotoRefused, TrackerRead
from ..engine.ledger.state import logs_on
from ..engine.messages import Message
from ..engine.rules.game import Problem
from ..engine.rules.sheet import Origin, Sheet
from ..templates.markers import Kind
from .results import Failure, PartlySeen, PhotoResult, ReadPrintout, ShowsThrough


class PhotoFacts(NamedTuple):
    facts: tuple[Fact, ...]
    pictures: dict[str, bytes]  # by the names in the facts' origins
    notes: tuple[Message, ...]  # about this computer, and not about the game


def facts_of(results: Sequence[PhotoResult], step: str | None = None, retake_of: str | None = None) -> PhotoFacts:
    """Ids are `step.0`, `step.1` and so on; without a step, the same photos always get the same ones."""
    read = [(result.source, printout) for result in results for printout in result.printouts]
    names, notes = _names([printout for _, printout in read])
    facts = [_read(source, printout, name, retake_of) for (source, printout), name in zip(read, names, strict=True)]
    # Refusals come last, so that no photo taken beside one passes for its replacement.
    failures = ((result, failure) for result in results for failure in result.failures)
    fronts = {printout.id for _, printout in read}
    facts += (
        _refused(result, failure)
        for result, failure in failures
        if not (isinstance(failure.error, ShowsThrough) and failure.printout in fronts)
    )
    ids = (f"{step}.{index}" for index in range(len(facts))) if step else _by_content(facts)
    pictures = {_picture_name(printout.picture): printout.picture for _, printout in read if printout.picture}
    return PhotoFacts(tuple(replace(fact, id=id_) for fact, id_ in zip(facts, ids, strict=True)), pictures, notes)


def _read(source: str, read: ReadPrintout, name: str | None, retake_of: str | None) -> Fact:
    origin = Origin(
        source,
        read.id.number,
        read.rating,
        _picture_name(read.picture) if read.picture else None,
        signed=bool(read.name_pictures) or None,
        layout=read.id.layout,
        table=read.id.table,
        rounds=read.id.rounds,
    )
    if read.printed is None:
        return TrackerRead("", origin, logs_on(read.entries), retake_of)
    origin = origin._replace(options_unread=not read.printed.options_are_known or None)
    sheet = Sheet(read.id.number, name, origin=origin).joined(read.entries)
    return BoardRead("", read.printed.board, sheet, retake_of)


def _refused(result: PhotoResult, failure: Failure) -> Fact:
    printout, error = failure
    seat = printout.number if printout and printout.kind is not Kind.TRACKER else None
    problem = Problem(result.source, error.code, error.messages[0], seat)
    is_glimpse = isinstance(error, PartlySeen) and bool(result.printouts)
    return PhotoRefused("", problem, printout.table if printout else None, is_glimpse)


def _names(printouts: Sequence[ReadPrintout]) -> tuple[Sequence[str | None], tuple[Message, ...]]:
    if not any(each.name_pictures for each in printouts):
        return [None] * len(printouts), ()
    from .ocr import notes_on_names, read_names

    pictures = [each.name_pictures for each in printouts]
    names = read_names(pictures)
    return names, tuple(notes_on_names(pictures, names))


def _by_content(facts: Sequence[Fact]) -> Iterator[str]:
    taken = set()
    for fact in facts:
        read = (fact.sheet.origin._replace(picture=None), fact.sheet.values) if isinstance(fact, BoardRead) else fact
        content = repr(read).encode("utf-8", "replace")
        id_ = next(each for salt in count() if (each := f"{zlib.crc32(content, salt):08x}") not in taken)
        taken.add(id_)
        yield id_


def _picture_name(jpeg: bytes) -> str:
    return f"{zlib.crc32(jpeg):08x}{zlib.adler32(jpeg):08x}.jpg"

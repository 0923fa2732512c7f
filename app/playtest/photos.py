"""What each photo shows, when it was taken, and which photos are of one sheet. Photos are keyed by content."""

from __future__ import annotations

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Any, NamedTuple

from ...engine.board_file import board_table
from ...engine.formats.ledger_file import read_fact
from ...engine.json_values import JsonValue
from ...engine.ledger.facts import BoardRead, Fact, PhotoRefused, TrackerRead
from ...engine.ledger.retakes import is_same_printout
from ...engine.ledger.state import tracker_of
from ...engine.messages import ErrorCode
from ...engine.rules.board import Board, Cell
from ...engine.rules.boxes import TrackerDie
from ...engine.rules.sheet import Entries
from ...scanner.io.sources import PhotoFile
from ...scanner.io.timestamps import photo_time
from ...scanner.results import Progress, Settings
from ...templates.built_in import built_in_board
from .. import jobs
from ..studies.cache import Cache

_AT_ONCE = 16  # photos between saves, so that Ctrl+C loses little and memory stays flat
_LASTING = (ErrorCode.NO_SHEET, ErrorCode.POOR_PHOTO, ErrorCode.OTHER_BOARD, ErrorCode.NEWER_VERSION)
_VALUE_BITS = 4096

_NEARLY_FULL = 0.9


class When(NamedTuple):
    """A moment, a whole day, or any time at all."""

    earliest: datetime = datetime.min
    latest: datetime = datetime.max

    @property
    def is_exact(self) -> bool:
        return self.earliest == self.latest

    @property
    def text(self) -> str | None:
        """Returns the time in ISO 8601, or None if it is unknown."""
        if self == ANY_TIME:
            return None
        return self.earliest.isoformat() if self.is_exact else self.earliest.date().isoformat()

    def apart(self, other: When) -> timedelta:
        """Returns the least time that can lie between the two."""
        return max(timedelta(0), other.earliest - self.latest, self.earliest - other.latest)


ANY_TIME = When()


def when_of(text: str | None) -> When:
    """Parses what `When.text` gave."""
    try:
        moment = datetime.fromisoformat(text or "").replace(tzinfo=None)
    except ValueError:
        return ANY_TIME
    return When(moment, moment if ":" in (text or "") else moment.replace(hour=23, minute=59, second=59))


class PackedFact(NamedTuple):
    """One sheet, tracker or refusal in one photo. The fact stays packed until its game is refereed."""

    id: str  # the photo's fingerprint, a dot, and a count
    photo: str
    when: When
    kind: type[Fact]
    table: int | None
    seat: int | None
    board: Board | None
    value_bits: int  # a bit for each number in its box, to pass over quickly what cannot be a retake
    packed: bytes

    @property
    def fingerprint(self) -> str:
        return self.id.partition(".")[0]

    def fact(self) -> Fact:
        text = zlib.decompress(self.packed).decode().replace(_stand_in(self.fingerprint), json.dumps(self.photo)[1:-1])
        return read_fact(JsonValue(json.loads(text)), built_in_board())


class PhotoIndex:
    def __init__(self, files: Sequence[PhotoFile], given: Board | None, progress: Progress) -> None:
        """Reads the photos that are not cached.

        `given` stands in only for a QR code that cannot be read, since a folder may hold several boards.
        """
        self._cache = Cache("photos")
        self._fingerprints = {id(file): file.fingerprint() for file in files}
        self._packed_facts: dict[str, list[PackedFact]] = {}
        self._read: dict[str, bool] = {}  # in this run, and whether it was a picture at all
        distinct = {self._fingerprints[id(file)]: file for file in files}
        self._load(distinct, None, progress)
        if given:
            self._load({key: file for key, file in distinct.items() if self._lacks_a_board(key)}, given, progress)
        self.new, self.known = sum(self._read.values()), len(distinct) - len(self._read)

    def of(self, file: PhotoFile, name: str) -> list[PackedFact]:
        when = _when(file)
        return [packed._replace(photo=name, when=when) for packed in self._packed_facts[self._fingerprints[id(file)]]]

    def _lacks_a_board(self, fingerprint: str) -> bool:
        refusals = (packed.fact() for packed in self._packed_facts[fingerprint] if packed.kind is PhotoRefused)
        return any(isinstance(each, PhotoRefused) and each.problem.code is ErrorCode.OTHER_BOARD for each in refusals)

    def _load(self, files: dict[str, PhotoFile], board: Board | None, progress: Progress) -> None:
        table, new = board_table(board) if board else None, []
        for fingerprint in files:
            if stored := self._cache.get([fingerprint, table]):
                self._packed_facts[fingerprint] = list(map(_packed, stored))
            else:
                new.append(fingerprint)
        for start in range(0, len(new), _AT_ONCE):
            progress(start, len(new))
            some = {fingerprint: files[fingerprint] for fingerprint in new[start : start + _AT_ONCE]}
            read = _read(some, board, lambda done, of: progress(start + len(some) * done // of, len(new)))  # noqa: B023
            for fingerprint, facts in read.items():
                stored = [json.loads(jobs.stored_fact(fact)) for fact in facts]
                refusals = (fact.problem.code for fact in facts if isinstance(fact, PhotoRefused))
                self._read[fingerprint] = all(code in _LASTING for code in refusals)
                if self._read[fingerprint]:
                    self._cache.put([fingerprint, table], stored)
                self._packed_facts[fingerprint] = list(map(_packed, stored))


def entries_of(fact: Fact) -> Entries:
    if isinstance(fact, TrackerRead):
        return tracker_of(fact.origin, fact.logs)
    return fact.sheet if isinstance(fact, BoardRead) else Entries()


def value_bits_of(entries: Entries) -> int:
    telling = (f"{box.field}={n}" for box, n in entries.values.items() if isinstance(box, Cell | TrackerDie))
    return sum({1 << zlib.crc32(mark.encode()) % _VALUE_BITS for mark in telling})


def _read(
    files: dict[str, PhotoFile], board: Board | None, progress: Callable[[int, int], None]
) -> dict[str, list[Fact]]:
    from ...scanner.batch import read_photos
    from ...scanner.facts import facts_of  # only now, since a second run needs no OpenCV

    unnamed = [file._replace(name=_stand_in(fingerprint)) for fingerprint, file in files.items()]
    outcomes = [  # players' names are slow to read, and no figure needs them
        outcome._replace(printouts=[each._replace(name_pictures=[]) for each in outcome.printouts])
        for outcome in read_photos(unnamed, Settings(board), progress)
    ]
    return {key: list(facts_of([each for each in outcomes if key in each.source], key).facts) for key in files}


def _stand_in(fingerprint: str) -> str:
    """Returns what is cached in place of the file's name, which may be another next time."""
    return f"<{fingerprint}>"


def _packed(stored: Any) -> PackedFact:
    fact = read_fact(JsonValue(stored), built_in_board())
    table, seat, board = None, None, None
    if isinstance(fact, BoardRead):
        table, seat, board = fact.sheet.origin.table, fact.sheet.origin.printed, _shared(fact.board)
    elif isinstance(fact, TrackerRead):
        table = fact.origin.table
    elif isinstance(fact, PhotoRefused):
        table, seat = fact.table, fact.problem.seat
    packed = zlib.compress(json.dumps(stored).encode())
    return PackedFact(fact.id, "", ANY_TIME, type(fact), table, seat, board, value_bits_of(entries_of(fact)), packed)


@cache
def _shared(board: Board) -> Board:
    """Returns one object for all the sheets of a board."""
    return board


def _when(file: PhotoFile) -> When:
    time = photo_time(file)
    return when_of((time.moment.date() if time.is_day_only else time.moment).isoformat()) if time else ANY_TIME


@dataclass(eq=False)
class PrintoutPhotos:
    """One sheet or tracker, however often it was photographed."""

    packed_facts: list[PackedFact]  # the fullest first

    @property
    def fullest(self) -> PackedFact:
        return self.packed_facts[0]

    @property
    def seat(self) -> int:
        return self.fullest.seat or 0

    @property
    def when(self) -> When:
        """Returns when it was first seen finished: a mid-game photo is too early, and a retake may be late."""
        enough = _NEARLY_FULL * self.fullest.value_bits.bit_count()
        finished = (packed.when for packed in self.packed_facts if packed.value_bits.bit_count() >= enough)
        return min(finished, key=lambda when: (when.latest - when.earliest, when))

    def may_be(self, value_bits: int) -> bool:
        fewer = min(value_bits.bit_count(), self.fullest.value_bits.bit_count())
        return 2 * (value_bits & self.fullest.value_bits).bit_count() > fewer

    def is_the_one_with(self, entries: Entries) -> bool:
        return self.may_be(value_bits_of(entries)) and is_same_printout(entries_of(self.fullest.fact()), entries)


def group_retakes(packed_facts: Iterable[PackedFact]) -> list[PrintoutPhotos]:
    """Groups the photos by the printout that they show. Blank ones are nobody's, and are left out."""
    alike: dict[object, list[PrintoutPhotos]] = defaultdict(list)
    written = (packed for packed in packed_facts if packed.kind is not PhotoRefused and packed.value_bits)
    for packed in sorted(written, key=lambda packed: (-packed.value_bits.bit_count(), packed.id, packed.photo)):
        printouts = alike[packed.kind, packed.table, packed.seat, packed.board and packed.board.cells_key]
        if printout := next((printout for printout in printouts if _shows(packed, printout)), None):
            printout.packed_facts.append(packed)
        else:
            printouts.append(PrintoutPhotos([packed]))
    return [printout for printouts in alike.values() for printout in printouts]


def _shows(packed: PackedFact, printout: PrintoutPhotos) -> bool:
    return packed.id == printout.fullest.id or (
        printout.may_be(packed.value_bits) and printout.is_the_one_with(entries_of(packed.fact()))
    )

"""The ledgers of the games that a designer has reviewed, kept beside the photos.

A photo's facts are named by its content, so it may be moved or renamed.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ...engine.files import about_file, read_small, write_whole
from ...engine.formats.ledger_file import MAX_LEDGER_BYTES, ledger_json, read_fact, read_facts
from ...engine.json_values import JsonValue, check_format, parse_json
from ...engine.ledger.facts import BoardRead, Fact, Opened, PhotoRefused, PlayersSet, TrackerRead
from ...scanner.io.paths import as_stored
from ...templates.built_in import built_in_board
from .. import jobs
from ..storage import LEDGER

LEDGERS = "farmster-ledgers"
ANSWERS = "farmster-answers.json"  # as releases 1.1 and 1.2 kept them
_READ = (BoardRead, TrackerRead, PhotoRefused, Opened)

_History = list[Fact | str]  # what was read stands as its id, since the photo's own reading counts


class PlaytestLedgers:
    def __init__(self, heap: Path) -> None:
        heap = as_stored(heap)
        self.folder = (heap if heap.is_dir() else heap.parent) / LEDGERS
        self._stored = {path.parent.name: _read_ledger(path) for path in sorted(self.folder.glob(f"*/{LEDGER}"))}
        self._older = _read_answers(self.folder.with_name(ANSWERS))

    @property
    def whole_games(self) -> list[list[str]]:
        """Returns the ids of the sheets that a person has said are all of one game."""
        told = (each for each in self._histories if any(isinstance(fact, PlayersSet) for fact in each))
        return [[fact for fact in history if isinstance(fact, str)] for history in told]

    def among(self, read: Mapping[str, Fact]) -> Iterator[Fact]:
        """Yields one game's facts in the order that they happened, so that a later photo can contradict an answer."""
        for history in self._histories:
            if any(fact in read for fact in history if isinstance(fact, str)):
                yield from filter(None, (read.get(fact) if isinstance(fact, str) else fact for fact in history))
        yield from read.values()

    def save(self, facts: Sequence[Fact]) -> None:
        """Writes a game's ledger, over the one that held any of its photos."""
        history = _history(facts)
        ids = {fact for fact in history if isinstance(fact, str)}
        known = (name for name, old in self._stored.items() if any(f in ids for f in old if isinstance(f, str)))
        name = next(known, None) or min(ids)
        write_whole(self.folder / name / LEDGER, ledger_json(map(jobs.stored_fact, facts)))
        self._stored[name] = history

    @property
    def _histories(self) -> list[_History]:
        return [*self._older, *self._stored.values()]


def _history(facts: Sequence[Fact]) -> _History:
    return [fact.id if isinstance(fact, _READ) else fact for fact in facts]


def _read_ledger(path: Path) -> _History:
    with about_file(path):
        return _history(read_facts(parse_json(read_small(path, MAX_LEDGER_BYTES)), built_in_board()))


def _read_answers(path: Path) -> list[_History]:
    """Reads the file of an earlier release: the sheets that are one game, and the answers about each game."""

    def ids(saved: JsonValue) -> _History:
        return [str(each.raw) for each in saved.items(MAX_LEDGER_BYTES)]

    if not path.exists():
        return []
    with about_file(path):
        file = parse_json(read_small(path, MAX_LEDGER_BYTES))
        check_format(file.table(), 1)
        games = list(map(ids, file["games"].items(MAX_LEDGER_BYTES)))
        answers = [
            [*ids(each["seen"]), *(read_fact(fact, built_in_board()) for fact in each["facts"].items(MAX_LEDGER_BYTES))]
            for each in file["answers"].items(MAX_LEDGER_BYTES)
        ]
        return [*([*game, PlayersSet("told", len(game) if len(game) > 1 else None)] for game in games), *answers]

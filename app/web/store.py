"""The saved games. A game's ledger is the truth, and its result is written beside it for History and for programs."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from threading import RLock
from typing import NamedTuple

from ...engine.formats.game_file import read_scores, stored_status
from ...engine.formats.ledger_file import MAX_LEDGER_BYTES, ledger_json, read_facts
from ...engine.formats.schema import MAX_GAME_BYTES, as_json
from ...engine.json_values import parse_json
from ...engine.ledger.facts import Closed, Fact, Opened, Started
from ...engine.ledger.ledger import Ledger
from ...engine.messages import ErrorCode, InputError, refusal
from ...engine.rules.game import Status
from ...templates.built_in import built_in_board
from ...templates.words import Words
from .. import jobs
from ..storage import DAMAGED_LEDGER, GAMES, LEDGER, RESULT, Stamp, Storage
from .change_messages import change_message, in_both
from .records import Summary, summary_of, time_of
from .wording import PageWords

_PICTURE = re.compile(r"[0-9a-f]{16}\.jpg")
_GAMES_IN_MEMORY = 48  # every table of a large evening
_COPYING_NS = 2 * 10**9  # a copied folder's files may be this far out of order


class _Loaded(NamedTuple):
    stamps: tuple[Stamp, Stamp]
    ledger: Ledger
    lines: Mapping[str, str] = {}  # facts as they are stored, by id, so that a tap encodes only its own
    damaged: bytes | None = None  # a ledger that could not be understood


class GameStore:
    """An id from a request is only ever compared with the games that exist, never joined to a path."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.turn = RLock()  # for reading too: Windows cannot rename over a file that is open
        self._loaded: dict[str, _Loaded] = {}
        self._summaries: dict[str, Summary] = {}
        self.version = os.urandom(4).hex()  # changes whenever any game does

    def load(self, game_id: str) -> Ledger:
        return self._load(game_id).ledger

    def exists(self, game_id: str) -> bool:
        return game_id in self._storage.names(GAMES) and any(self._stamps(game_id))

    def stamp(self, game_id: str) -> tuple[Stamp, Stamp]:
        """Changes whenever this game does."""
        if not self.exists(game_id):
            raise refusal(ErrorCode.NOT_FOUND, "web.no_such_game")
        return self._stamps(game_id)

    def create(self, started: Started, lang: str) -> str:
        with self.turn:
            # Ids sort as the games began, even within a second.
            second = f"{datetime.fromisoformat(started.played_at or ''):%Y%m%d-%H%M%S}"
            earlier = sum(name.startswith(second) for name in self._storage.names(GAMES))
            game_id = f"{second}-{earlier:02x}{os.urandom(2).hex()}"
            self._save(game_id, _Loaded(((), ()), jobs.new_ledger(started, asks=True)), lang)
            return game_id

    def add(self, game_id: str, facts: Sequence[Fact], lang: str, pictures: Mapping[str, bytes] = {}) -> Ledger:
        """Adds the facts of one step. Pictures land before the ledger that names them."""
        with self.turn:
            before = self._load(game_id)
            said = in_both(lambda words: change_message(words, before.ledger, facts))
            ledger = before.ledger.with_facts(
                *(replace(fact, said=fact.said or said) for fact in facts[:1]), *facts[1:]
            )
            ledger = ledger.closed_if_final(ledger.facts[-1].step)
            for name in pictures.keys() & ledger.pictures:
                self._storage.write(f"{GAMES}/{game_id}/{name}", pictures[name])
            return self._save(game_id, before._replace(ledger=ledger), lang)

    def delete(self, game_id: str) -> None:
        with self.turn:
            if game_id in self._storage.names(GAMES):
                self._storage.remove(f"{GAMES}/{game_id}")
            self._note_a_change(game_id)

    def summaries(self) -> list[Summary]:
        """Returns every game's, newest first."""
        with self.turn:
            found = filter(None, map(self._known, self._storage.names(GAMES)))
            return sorted(found, key=lambda summary: (summary.when, summary.id), reverse=True)

    def summary(self, game_id: str) -> Summary | None:
        with self.turn:
            return self._known(game_id) if game_id in self._summaries or self.exists(game_id) else None

    def _known(self, game_id: str) -> Summary | None:
        """Returns a game's summary, which is read again only when the game is known to have changed."""
        is_known = game_id in self._summaries and not self._summaries[game_id].trouble
        if not is_known and (summary := self._summarise(game_id)):
            self._summaries[game_id] = summary
        return self._summaries.get(game_id)

    def picture_names(self, game_id: str) -> list[str]:
        names = self._storage.names(f"{GAMES}/{game_id}") if self.exists(game_id) else []
        return [name for name in names if _PICTURE.fullmatch(name)]

    def picture(self, game_id: str, name: str) -> bytes:
        if name not in self.picture_names(game_id):
            raise refusal(ErrorCode.NOT_FOUND, "web.no_such_page")
        return self._storage.read(f"{GAMES}/{game_id}/{name}", MAX_LEDGER_BYTES)

    def _save(self, game_id: str, game: _Loaded, lang: str) -> Ledger:
        folder, ledger = f"{GAMES}/{game_id}", game.ledger
        result = as_json(jobs.result_in(Words(lang), ledger.verdict))
        lines = {fact.id: game.lines.get(fact.id) or jobs.stored_fact(fact, PageWords) for fact in ledger.facts}
        self._note_a_change(game_id)
        if game.damaged:
            self._storage.write(f"{folder}/{DAMAGED_LEDGER}", game.damaged)
        self._storage.write(f"{folder}/{LEDGER}", ledger_json(lines.values()))
        self._storage.write(f"{folder}/{RESULT}", result)
        return self._keep(game_id, _Loaded(self._stamps(game_id), ledger, lines)).ledger

    def _load(self, game_id: str) -> _Loaded:
        with self.turn:
            stamps, known = self.stamp(game_id), self._loaded.get(game_id)
            if known and known.stamps != stamps:
                self._note_a_change(game_id)
            return self._keep(game_id, known if known and known.stamps == stamps else self._open(game_id))

    def _note_a_change(self, game_id: str) -> None:
        self._summaries.pop(game_id, None)
        self.version = os.urandom(4).hex()

    def _keep(self, game_id: str, game: _Loaded) -> _Loaded:
        self._loaded.pop(game_id, None)
        self._loaded = dict([*self._loaded.items(), (game_id, game)][-_GAMES_IN_MEMORY:])
        return game

    def _open(self, game_id: str) -> _Loaded:
        """Loads a stored game.

        Release 1.0 left only a result, and 1.1 no closing. A result also stands in for a damaged ledger.
        """
        stamps = of_ledger, of_result = self._stamps(game_id)
        content = self._read(game_id, LEDGER) if of_ledger else None
        if content is not None and (stored := _understood(content)):
            facts, is_old = stored
            if is_old and of_result and of_result[0] >= of_ledger[0] - _COPYING_NS:
                facts += _closing(self._read(game_id, RESULT))
            return _Loaded(stamps, jobs.new_ledger(*facts, asks=True))
        result = self._read(game_id, RESULT) if of_result else b""
        try:
            opened = Opened("opened", jobs.read_result(result))
        except InputError as error:
            is_newer = error.code is ErrorCode.NEWER_VERSION
            raise (error if is_newer else refusal(ErrorCode.UNREADABLE, "web.damaged")) from None
        ledger = jobs.new_ledger(opened, asks=True)
        # Its sheets get their ids as it is opened.
        closing = (replace(each, game=ledger.game) for each in _closing(result))
        return _Loaded(stamps, ledger.with_facts(*closing), damaged=content)

    def _read(self, game_id: str, name: str) -> bytes:
        """Reads one of a game's files. A failure may pass, so it never counts as damage, and the page tries again."""
        try:
            return self._storage.read(f"{GAMES}/{game_id}/{name}", MAX_LEDGER_BYTES)
        except InputError as error:
            raise refusal(ErrorCode.UNWRITABLE, "web.cannot_read", why=error.messages[0]) from None

    def _summarise(self, game_id: str) -> Summary | None:
        """Returns a game's summary. A damaged game has one too, so that it can be seen and deleted."""
        ledger, result = self._stamps(game_id)
        if not ledger and not result:
            return None
        saved = datetime.fromtimestamp(max(ledger, result)[0] / 1e9, UTC)
        with suppress(InputError):
            stored = self._storage.read(f"{GAMES}/{game_id}/{RESULT}", MAX_GAME_BYTES) if result else b""
            if result[:1] >= ledger[:1] and (summary := summary_of(game_id, stored, saved)):
                return summary
        try:
            return summary_of(game_id, as_json(jobs.result_in(Words("en"), self._open(game_id).ledger.verdict)), saved)
        except InputError as error:
            return Summary(game_id, time_of(None, saved), saved, trouble=error.messages[0])

    def _stamps(self, game_id: str) -> tuple[Stamp, Stamp]:
        return self._storage.stamp(f"{GAMES}/{game_id}/{LEDGER}"), self._storage.stamp(f"{GAMES}/{game_id}/{RESULT}")


def _understood(ledger: bytes) -> tuple[tuple[Fact, ...], bool] | None:
    """Reads a ledger file, and returns its facts, and whether it is from before games closed; None if it is damaged."""
    try:
        file = parse_json(ledger)
        return read_facts(file, built_in_board()), file["format"].raw in (None, 1)
    except InputError as error:
        if error.code is ErrorCode.NEWER_VERSION:
            raise
    return None


def _closing(result: bytes) -> tuple[Closed, ...]:
    with suppress(InputError, ValueError, LookupError, TypeError, AttributeError):
        if stored_status(json.loads(result)) is Status.FINAL:
            return (Closed("stored.closed", jobs.read_result(result), read_scores(parse_json(result))),)
    return ()

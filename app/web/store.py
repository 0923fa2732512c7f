"""Reads one game's folder. The ledger is the truth; a result alone, as release 1.0 left it, opens as its first fact."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from threading import RLock

from ...engine.formats.ledger_file import MAX_LEDGER_BYTES
from ...engine.formats.schema import MAX_GAME_BYTES, as_json
from ...engine.ledger.facts import Fact, Opened, Started
from ...engine.ledger.ledger import Ledger
from ...engine.messages import ErrorCode, InputError, refusal
from ...templates.words import Words
from .. import jobs
from ..storage import GAMES, LEDGER, RESULT, Stamp, Storage
from .records import Summary, summary_of
from .tables import Evening
from .wording import PageWords

_PICTURE = re.compile(r"[0-9a-f]{16}\.jpg")
_GAMES_IN_MEMORY = 48  # every table of a large evening, and a page of History


class GameStore:
    """An id from a request is only ever compared with the games that exist, never joined to a path."""

    def __init__(self, storage: Storage, evening: Evening) -> None:
        self._storage, self._evening = storage, evening
        self.turn = RLock()  # for reading too: Windows cannot rename over a file that is open
        self._opened: dict[str, tuple[tuple[Stamp, Stamp], Ledger]] = {}
        self._summaries: dict[str, Summary] = {}
        self.version = os.urandom(4).hex()  # changes whenever any game does

    def load(self, game_id: str) -> Ledger:
        with self.turn:
            stamp, known = self.stamp(game_id), self._opened.get(game_id)
            if known and known[0] == stamp:
                return self._keep(game_id, *known)
            if known:
                self._summaries.pop(game_id, None)
            return self._keep(game_id, stamp, self._open(game_id))

    def stamp(self, game_id: str) -> tuple[Stamp, Stamp]:
        """Changes whenever this game does."""
        return self._stamps(self._folder(game_id))

    def add(self, game_id: str, facts: Sequence[Fact], lang: str, pictures: Mapping[str, bytes] = {}) -> Ledger:
        """Changes take turns. Pictures land before the ledger that names them, and the ledger before its result."""
        with self.turn:
            folder, before = self._folder(game_id), self.load(game_id)
            now = datetime.now().astimezone().isoformat(timespec="seconds")
            ledger = before.with_facts(Started("started", now), *facts)
            result = as_json(jobs.result_in(Words(lang), ledger.verdict))
            for name, jpeg in pictures.items():
                if name in ledger.pictures:
                    self._storage.write(f"{folder}/{name}", jpeg)
            self._note_a_change(game_id)
            self._storage.write(f"{folder}/{LEDGER}", jobs.stored_facts(ledger.facts, PageWords))
            self._storage.write(f"{folder}/{RESULT}", result)
            self._evening.touch(game_id, ledger.game.table)
            return self._keep(game_id, self._stamps(folder), ledger)

    def delete(self, game_id: str) -> None:
        with self.turn:
            if game_id in self._storage.names(GAMES):
                self._storage.remove(f"{GAMES}/{game_id}")
            self._evening.forget(game_id)
            self._note_a_change(game_id)

    def summaries(self) -> list[Summary]:
        """Newest first. A game is read once, and again only when it is known to have changed."""
        with self.turn:
            known = ((key, self._summaries.get(key) or self._summarise(key)) for key in self._storage.names(GAMES))
            self._summaries = {key: summary for key, summary in known if summary}
            return sorted(self._summaries.values(), key=lambda summary: (summary.when, summary.id), reverse=True)

    def _note_a_change(self, game_id: str) -> None:
        self._summaries.pop(game_id, None)
        self.version = os.urandom(4).hex()

    def _keep(self, game_id: str, stamp: tuple[Stamp, Stamp], ledger: Ledger) -> Ledger:
        self._opened.pop(game_id, None)
        self._opened = dict([*self._opened.items(), (game_id, (stamp, ledger))][-_GAMES_IN_MEMORY:])
        return ledger

    def picture_names(self, game_id: str) -> list[str]:
        return [name for name in self._storage.names(self._folder(game_id)) if _PICTURE.fullmatch(name)]

    def picture(self, game_id: str, name: str) -> bytes:
        if name not in self.picture_names(game_id):
            raise refusal(ErrorCode.NOT_FOUND, "web.no_such_page")
        return self._storage.read(f"{GAMES}/{game_id}/{name}", MAX_LEDGER_BYTES)

    def _open(self, game_id: str) -> Ledger:
        folder = f"{GAMES}/{game_id}"
        has_ledger, has_result = self._stamps(folder)
        try:
            if has_ledger:
                try:
                    return jobs.read_ledger(self._storage.read(f"{folder}/{LEDGER}", MAX_LEDGER_BYTES), asks=True)
                except InputError as error:
                    if error.code is ErrorCode.NEWER_VERSION:
                        raise
            elif not has_result:
                return jobs.new_ledger(asks=True)
            return jobs.new_ledger(
                Opened("opened", jobs.read_result(self._storage.read(f"{folder}/{RESULT}", MAX_GAME_BYTES))), asks=True
            )
        except InputError as error:
            raise (
                error if error.code is ErrorCode.NEWER_VERSION else refusal(ErrorCode.UNREADABLE, "web.damaged")
            ) from None

    def _summarise(self, game_id: str) -> Summary | None:
        """A damaged game has one too, so that it can be seen and deleted."""
        ledger, result = self._stamps(f"{GAMES}/{game_id}")
        if not ledger and not result:
            return None
        saved = datetime.fromtimestamp(max(ledger, result)[0] / 1e9)
        with suppress(InputError):
            path = f"{GAMES}/{game_id}/{RESULT}"
            if result[:1] >= ledger[:1] and (
                summary := summary_of(game_id, self._storage.read(path, MAX_GAME_BYTES), saved)
            ):
                return summary
            return summary_of(game_id, as_json(jobs.result_in(Words("en"), self._open(game_id).verdict)), saved)
        return Summary(game_id, saved)

    def _stamps(self, folder: str) -> tuple[Stamp, Stamp]:
        return self._storage.stamp(f"{folder}/{LEDGER}"), self._storage.stamp(f"{folder}/{RESULT}")

    def _folder(self, game_id: str) -> str:
        folder = f"{GAMES}/{game_id}"
        if self._evening.knows(game_id) or (game_id in self._storage.names(GAMES) and any(self._stamps(folder))):
            return folder
        raise refusal(ErrorCode.NOT_FOUND, "web.no_such_game")

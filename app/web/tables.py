"""The games that are being played: which one a phone joins, which follows which, and which is a table's."""

import json
import os
import re
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from threading import RLock
from typing import Any

from ...engine.messages import InputError
from ..storage import EVENING, Storage

LONGEST_PAUSE_S = 4 * 3600  # later photos are of another evening
_MOST_REMEMBERED = 200
_ID = re.compile("[-0-9a-f]+")


@dataclass
class Sitting:
    started: float
    touched: float
    table: int | None = None
    followed_by: str | None = None
    asked_by: str | None = None  # the id of the request that started it, which may be sent twice


class Evening:
    """Kept in `evening.json`, so that a restart resumes it. Without that file, the next phone starts a new game."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._lock = RLock()
        self._games: dict[str, Sitting] = {}
        with suppress(InputError, ValueError, TypeError, AttributeError):
            stored = {key: Sitting(**each) for key, each in json.loads(storage.read(EVENING, 10**6)).items()}
            self._games = {key: each for key, each in stored.items() if _ID.fullmatch(key) and each.touched > 0}

    def knows(self, game_id: str) -> bool:
        """A game is known from its start, though it has no folder until something happens in it."""
        return game_id in self._games

    def live(self) -> dict[str, Sitting]:
        """Oldest first."""
        with self._lock:
            return {key: each for key, each in self._games.items() if time.time() - each.touched <= LONGEST_PAUSE_S}

    def game_for(self, *wishes: str | None) -> str:
        """The first of these that is still being played; or else the newest game."""
        with self._lock:
            live = self.live()
            return next((wish for wish in (*wishes, *reversed(live)) if wish in live), None) or self.start()

    def by_table(self) -> dict[int, str]:
        """Each table's newest game."""
        return dict(sorted({each.table: key for key, each in self.live().items() if each.table}.items()))

    def successor(self, game_id: str) -> str | None:
        live, found = self.live(), None
        while game_id in live and (following := live[game_id].followed_by) in live and following:
            game_id = found = following
        return found

    def start(self, after: str | None = None, table: int | None = None, asked_by: str | None = None) -> str:
        with self._lock:
            if asked_by and (same := [key for key, each in self._games.items() if each.asked_by == asked_by]):
                return same[0]
            game_id = f"{datetime.now():%Y%m%d-%H%M%S}-{os.urandom(2).hex()}"
            if before := self._games.get(after or ""):
                before.followed_by, table = game_id, table or before.table
            self._games[game_id] = Sitting(time.time(), time.time(), table, asked_by=asked_by)
            self._save()
            return game_id

    def touch(self, game_id: str, table: int | None) -> None:
        """Correcting an old game does not bring it back to the table."""
        with self._lock:
            if answered := self.live().get(game_id):
                answered.touched, answered.table = time.time(), table or answered.table
                self._save()

    def forget(self, game_id: str) -> None:
        with self._lock:
            if self._games.pop(game_id, None):
                self._save()

    def _save(self) -> None:
        self._games = dict(list(self._games.items())[-_MOST_REMEMBERED:])
        with suppress(InputError):  # on a full disk the pages must still open, so that a game can be deleted
            self._storage.write(EVENING, json.dumps({key: asdict(each) for key, each in self._games.items()}).encode())


def game_for_table(store: Any, evening: Evening, sent_to: str, table: int | None) -> str:
    """A phone's own game takes its table's sheets. Any other goes to that table's newest game, or starts one."""
    live, game = evening.live(), store.load(sent_to).game
    sender = live.get(sent_to)
    own_table = game.table or (sender.table if sender else None)
    if table in (None, own_table) or (sender is None and own_table is None):
        return sent_to
    newest = evening.by_table().get(table or 0)
    if newest is None:
        return sent_to if own_table is None else evening.start(table=table)
    # Where someone tapped New game after that table had finished, the sheet is from its next game.
    is_next_round = sender and sender.asked_by and sender.started > live[newest].touched and _is_over(store, newest)
    if not is_next_round:
        return newest
    return sent_to if own_table is None else evening.start(after=newest, table=table)


def _is_over(store: Any, game_id: str) -> bool:
    try:
        return not store.load(game_id).game.may_change
    except InputError:
        return True

"""A web app whose games are set up from facts, so that most tests need no photo."""

import json
import os
import re
from dataclasses import replace

from farmster.app import jobs
from farmster.app.web.app import create_app
from farmster.app.web.context import state_of
from farmster.engine.formats.schema import as_json
from farmster.engine.ledger.facts import BoardRead
from farmster.engine.rules.boxes import Die
from farmster.engine.rules.sheet import Doubt, Origin, Reason
from farmster.engine.verdict.referee import referee
from farmster.templates.words import Words

from . import photos
from .sheets import game, sheet

AS_SCRIPT = {"Accept": "application/json"}


class Table:
    """The app, and the game that its first page shows."""

    def __init__(self, data, token=None, host=None):
        self.data, self.app = data, create_app(data, token, host)
        self.client, self.state = self.app.test_client(), state_of(self.app)
        self.id = self.state.tables.open_game(0, "en")
        self.url = f"/games/{self.id}"

    def add(self, *sheets, board=photos.BOARD):
        """As if each had been photographed. Sheet 2 gets the id `s2`."""
        read = (replace(each, origin=Origin(f"{each.seat}.jpg", each.seat, 1.0)) for each in sheets)
        self.state.store.add(self.id, [BoardRead(f"s{each.seat}", board, each) for each in read], "en")
        return self

    def post(self, path, **fields):
        return self.app.test_client().post(self.url + path, data=fields, headers=AS_SCRIPT)

    def upload(self, content, name="image.jpg", **query):
        return upload(self.app.test_client(), self.id, content, name, **query)

    @property
    def ledger(self):
        return self.state.store.load(self.id)

    @property
    def result(self):
        return json.loads((self.data / "games" / self.id / "result.json").read_bytes())

    @property
    def players(self):
        return self.result["players"]


def upload(client, game_id, content, name="image.jpg", **query):
    query = {"name": name, "id": os.urandom(8).hex(), **query}
    return client.post(f"/games/{game_id}/photos", data=content, query_string=query, headers=AS_SCRIPT).json


def game_of(client, path="/"):
    return re.search('data-game="(.*?)"', client.get(path).text)[1]


def played(seat, of=photos.GAME, **changes):
    """A legal sheet, without its dice."""
    return replace(of.sheets[seat - 1].only(lambda box: not isinstance(box, Die)), **changes)


def covered(one, count):
    """The sheet with some empty peanut or corn cells in doubt, each of which would change its total."""
    empty = [cell for cell in photos.BOARD.cells if cell.zone in ("peanut", "corn") and cell not in one.values]
    return replace(one, doubts=tuple(Doubt(cell, None, 0.4, (1, 2, 3), Reason.HIDDEN) for cell in empty[:count]))


def save_game(data, game_id, names, played_at="2026-03-01T19:00:00+09:00", seats=(1, 2, 3, 4), **changes):
    """A finished game as release 1.0 stored it. The first player wins with 4 points, and the others have 1."""
    grids = ["1 2", *[". 2"] * 3]
    sheets = [sheet(seat, peanut=grid, name=name) for seat, name, grid in zip(seats, names, grids, strict=False)]
    verdict = referee(replace(game(*sheets), played_at=played_at, **changes))
    (data / "games" / game_id).mkdir(parents=True)
    result = {key: value for key, value in jobs.result_in(Words("en"), verdict).items() if key != "status"}
    (data / "games" / game_id / "result.json").write_bytes(as_json(result))

"""Phones at tables, without a browser or a camera: a photo here is the facts that it would be read as."""

import os
import pickle
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache

from farmster.app import storage
from farmster.app.web import tables
from farmster.app.web.app import create_app
from farmster.app.web.context import state_of
from farmster.app.web.routes import photos as photo_routes
from farmster.engine.bots.match import seeded_game
from farmster.engine.files import write_whole
from farmster.engine.ledger.facts import BoardRead
from farmster.engine.rules.boxes import CORN_HEADER, Die, Tick
from farmster.engine.rules.score import scores
from farmster.engine.rules.sheet import Origin
from farmster.scanner.facts import PhotoFacts

from .browser_table import AS_SCRIPT
from .photos import BOARD


@cache
def played_game(seed, players=2):
    return seeded_game(BOARD, players, seed, "greedy")


def true_totals(game):
    return {seat: score.total for seat, score in scores(game).items()}


def board(game, seat, table=None, rounds=None, ticks=None):
    """With `rounds`, as it stood that early. A bot's numbers are in the order that it wrote them."""
    sheet = game.sheets[seat - 1].only(lambda box: not isinstance(box, Die))
    if rounds:
        early = {*list(sheet.values)[: rounds * 9], *map(Tick, range(1, rounds + 1))}
        sheet = sheet.only(early.__contains__)
        corn = list(dict.fromkeys(sheet.numbers(BOARD.zone("corn").cells).values()))
        sheet = sheet.with_values(dict(zip(CORN_HEADER, corn, strict=False)))
    if ticks is not None:
        sheet = sheet.only(lambda box: not isinstance(box, Tick) or box.round <= ticks)
    return BoardRead("", BOARD, replace(sheet, origin=Origin(f"{seat}.jpg", seat, 1.0, table=table)))


class Evening:
    def __init__(self, data, monkeypatch):
        def facts_of(read, step, retake_of):
            facts = (replace(fact, id=f"{step}.{index}") for index, fact in enumerate(read))
            return PhotoFacts(
                tuple(replace(each, retake_of=retake_of) if retake_of else each for each in facts), {}, ()
            )

        monkeypatch.setattr(photo_routes, "read_photos", lambda files, _: pickle.load(files[0].open()))
        monkeypatch.setattr(photo_routes, "facts_of", facts_of)
        monkeypatch.setattr(tables, "now", lambda: datetime.now(UTC) + self._ahead)
        monkeypatch.setattr(storage, "write_whole", self._written)
        self.data, self._ahead = data, timedelta(0)
        self.restart()

    def passes(self, **time):
        """The clock moves on, or back."""
        self._ahead += timedelta(**time)

    def _written(self, path, content):
        write_whole(path, content)
        os.utime(path, (tables.now().timestamp(),) * 2)

    def restart(self):
        self.app = create_app(self.data)
        self.store = state_of(self.app).store

    @property
    def games(self):
        """Those that were played here, table by table, in their order."""
        return [game for table in range(4) for game in state_of(self.app).tables.games(table)]

    def results(self):
        return [(game.table, game.status, {line.seat: line.total for line in game.lines}) for game in self.games]


class Phone:
    """It acts on the page as it last saw it."""

    def __init__(self, evening, address="/"):
        self.evening, self.table = evening, ""
        self.open(address)

    def _ask(self, address, **request):
        return self.evening.app.test_client().open(
            address, headers={**AS_SCRIPT, "Farmster-Table": self.table}, **request
        )

    def open(self, address="/"):
        self.page = self._ask(address).text
        self.table, self.game = (re.search(f'data-{name}="(.*?)"', self.page)[1] for name in ("table", "game"))
        return self

    def photograph(self, *facts, **query):
        action = re.search('data-action="([^"]*/photos)"', self.page)[1]
        query = {"id": os.urandom(8).hex(), **query}
        return self._answered(self._ask(action, method="POST", data=pickle.dumps(facts), query_string=query))

    def forms(self, start):
        return re.findall(f'(?s)<form[^>]* id="{start}.*?</form>', self.page)

    def tap(self, form_id, **fields):
        form = self.forms(form_id)[0]
        hidden = dict(re.findall('type="hidden" name="(.*?)" value="(.*?)"', form))
        return self.post(re.search('action="(.*?)"', form)[1], **hidden, **fields)

    def post(self, address, **fields):
        return self._answered(self._ask(address, method="POST", data={"id": os.urandom(8).hex(), **fields}))

    def _answered(self, response):
        assert response.status_code < 500, response.text
        self.table = response.json.get("table", self.table)
        self.open(response.json.get("go", "/"))
        return response.json

"""What every route needs: where the app runs, its data, and the visitor's language and table."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from flask import Flask, current_app, g, request
from jinja2 import BytecodeCache

from ...engine.ledger.ledger import Ledger
from ...templates.markers import TABLES
from ...templates.words import LANGUAGES
from .. import jobs
from ..storage import Storage
from .boards import BoardLibrary
from .guard import cookie_name
from .records import Summary
from .sample import SAMPLE, sample_storage
from .store import GameStore
from .tables import UNNUMBERED, Tables
from .wording import PageWords

MAX_UPLOAD_MEGABYTES = 200
NOT_BEGUN = "new"  # in an address, for the game that a table has yet to begin
LANGUAGE_COOKIE = "farmster-lang"


class Host(NamedTuple):
    served: bool = True  # over HTTP, so that it needs a guard, and other phones can join
    addresses: Sequence[str] = ()  # by which they can, best first
    url: str | None = None  # a lasting address, for kits to carry
    pages: Path | None = None  # more templates: host_head, host_banner, host_front and host_history are included
    template_cache: BytecodeCache | None = None  # keeps compiled templates from one start to the next


class AppState(NamedTuple):
    store: GameStore
    tables: Tables
    library: BoardLibrary
    storage: Storage
    token: str | None
    host: Host


def state_of(app: Flask) -> AppState:
    found: AppState = app.extensions["farmster"]
    return found


def app_state() -> AppState:
    """Returns the app's stores for this request. The sample game has a store of its own."""
    if (request.view_args or {}).get("game_id") != SAMPLE:
        return state_of(current_app)
    return current_app.extensions.get(SAMPLE) or new_sample()


def new_sample() -> AppState:
    store = GameStore(storage := sample_storage())
    sample = current_app.extensions[SAMPLE] = state_of(current_app)._replace(store=store, tables=Tables(store, storage))
    return sample


def words() -> PageWords:
    wishes = (request.args.get("lang"), request.cookies.get(LANGUAGE_COOKIE))
    accepted = (tag[:2].lower() for tag, _ in request.accept_languages)
    return PageWords(next((str(lang) for lang in (*wishes, *accepted) if lang in LANGUAGES), "en"))


def table_cookie() -> str:
    return f"{cookie_name()}-table"


def my_table() -> int:
    """Returns the visitor's table. An invitation names one, the page sends its own, and a reload has the cookie."""
    if "my_table" not in g:
        wishes = (request.args.get("table"), request.headers.get("Farmster-Table"), request.cookies.get(table_cookie()))
        known = {str(table): table for table in (UNNUMBERED, *TABLES)}
        g.my_table = next((known[wish] for wish in wishes if wish in known), UNNUMBERED)
    return int(g.my_table)


def my_game() -> str:
    game = state_of(current_app).tables.current(my_table())
    return game.id if game else NOT_BEGUN


def ledger_of(game_id: str) -> Ledger:
    if game_id == NOT_BEGUN:
        return jobs.new_ledger(replace(app_state().tables.started(my_table()), played_at=None), asks=True)
    return app_state().store.load(game_id)


def table_of(game_id: str) -> int:
    return my_table() if game_id == NOT_BEGUN else ledger_of(game_id).game.table or UNNUMBERED


def neighbours(game_id: str) -> tuple[Summary | None, Summary | None]:
    """Returns the games before and after this one at its table."""
    summary = app_state().store.summary(game_id)
    table = my_table() if game_id == NOT_BEGUN else (summary and summary.table) or UNNUMBERED
    return app_state().tables.neighbours(None if game_id == NOT_BEGUN else game_id, table)

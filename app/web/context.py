"""What every route needs: where the app runs, its data, and the visitor's language and game."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from flask import Flask, current_app, g, request
from jinja2 import BytecodeCache

from ...templates.words import LANGUAGES
from .boards import BoardLibrary
from .guard import cookie_name
from .store import GameStore
from .tables import Evening
from .wording import PageWords

MAX_UPLOAD_MEGABYTES = 200
LANGUAGE_COOKIE = "farmster-lang"


class Host(NamedTuple):
    served: bool = True  # over HTTP, so that it needs a guard, and other phones can join
    addresses: Sequence[str] = ()  # by which they can, best first
    url: str | None = None  # a lasting address, for kits to carry
    pages: Path | None = None  # more templates: host_head, host_banner, host_front and host_history are included
    template_cache: BytecodeCache | None = None  # keeps compiled templates from one start to the next


class AppState(NamedTuple):
    store: GameStore
    evening: Evening
    library: BoardLibrary
    token: str | None
    host: Host


def state_of(app: Flask) -> AppState:
    found: AppState = app.extensions["farmster"]
    return found


def app_state() -> AppState:
    return state_of(current_app)


def words() -> PageWords:
    wishes = (request.args.get("lang"), request.cookies.get(LANGUAGE_COOKIE))
    accepted = (tag[:2].lower() for tag, _ in request.accept_languages)
    return PageWords(next((str(lang) for lang in (*wishes, *accepted) if lang in LANGUAGES), "en"))


def game_cookie() -> str:
    return f"{cookie_name()}-game"


def my_game() -> str:
    """The game that this phone is in. An invitation names one, the page sends its own, and a reload has the cookie."""
    if "my_game" not in g:
        wishes = (request.args.get("game"), request.headers.get("Farmster-Game"), request.cookies.get(game_cookie()))
        g.my_game = app_state().evening.game_for(*wishes)
    return str(g.my_game)

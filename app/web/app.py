"""Puts the web app together: its routes, its static files, and its answer to every failure."""

from io import BytesIO
from pathlib import Path

from flask import Blueprint, Flask, Request, Response, g, jsonify, make_response, request, send_from_directory
from werkzeug.exceptions import HTTPException

from ...engine.messages import ErrorCode, InputError, refusal
from ...engine.rules.game import Problem
from ...templates.words import LANGUAGES, Words
from .. import jobs
from ..storage import DiskStorage, Storage
from .boards import BoardLibrary
from .context import LANGUAGE_COOKIE, MAX_UPLOAD_MEGABYTES, AppState, Host, table_cookie, words
from .guard import guard
from .responses import MEDIA_TYPES, STANDALONE_POLICY, Notice, rendered, reply, view, wants_a_reply
from .routes import api, changes, downloads, game, history, moves, photos, printing
from .store import GameStore
from .tables import Tables

_YEAR_S = 365 * 24 * 3600

assets = Blueprint("assets", __name__)

_STATIC = Path(__file__).with_name("static")

failures = Blueprint("failures", __name__)

_STATUSES = {
    ErrorCode.USAGE: 400,
    ErrorCode.FORBIDDEN: 403,
    ErrorCode.NOT_FOUND: 404,
    ErrorCode.TOO_LARGE: 413,
    ErrorCode.UNWRITABLE: 507,
}
_CAUSES = {
    404: (ErrorCode.NOT_FOUND, "web.no_such_page"),
    413: (ErrorCode.TOO_LARGE, "web.too_large"),
    500: (ErrorCode.INTERNAL, "web.crashed"),
}


class _InMemoryRequest(Request):
    """A request whose uploads stay in memory, so that a full temporary folder stops no photo."""

    def _get_file_stream(self, *_: object, **__: object) -> BytesIO:
        return BytesIO()


def create_app(data: Path | Storage, token: str | None = None, host: Host | None = None) -> Flask:
    app, host = routed_app(), host or Host()
    open_data(app, DiskStorage(data) if isinstance(data, Path) else data, host, token)
    if host.served:
        guard(app, token)
        app.after_request(_remember_the_visitor)
    return app


def routed_app() -> Flask:
    """Returns the app with its routes, and no data yet."""
    app = Flask(__name__, static_folder=None)
    app.request_class = _InMemoryRequest
    app.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD_MEGABYTES * 2**20
    views = (part.routes for part in (game, photos, changes, moves, downloads, history, printing, api))
    for blueprint in (*views, assets, failures):
        app.register_blueprint(blueprint)
    return app


def open_data(app: Flask, storage: Storage, host: Host, token: str | None = None) -> None:
    """Gives the app its games and boards, in place of any that it has read before."""
    store = GameStore(storage)
    app.extensions["farmster"] = AppState(store, Tables(store, storage), BoardLibrary(storage), storage, token, host)


def _remember_the_visitor(response: Response) -> Response:
    """Stores the visitor's choices in cookies, so that a fresh page is right before its script has run."""
    if "my_table" in g and response.mimetype == "text/html":
        if request.args.get("lang") in LANGUAGES:
            response.set_cookie(LANGUAGE_COOKIE, request.args["lang"], max_age=_YEAR_S, samesite="Lax")
        response.set_cookie(table_cookie(), str(g.my_table), max_age=_YEAR_S, httponly=True, samesite="Lax")
    return response


@assets.get("/static/<name>")
def static_file(name: str) -> Response:
    return send_from_directory(_STATIC, name, mimetype=MEDIA_TYPES.get(name.rpartition(".")[2], "text/plain"))


@assets.get("/<any('kit.css', 'icon.svg'):name>")
def drawn(name: str) -> Response:
    """Serves a picture or style sheet that is drawn from the kit's own palette and art."""
    return Response(rendered(name), mimetype=MEDIA_TYPES[name.rpartition(".")[2]])


@failures.app_errorhandler(HTTPException)
def explain(error: HTTPException) -> Response:
    code, key = _CAUSES.get(error.code or 0, (ErrorCode.USAGE, "web.bad_request"))
    return refuse(refusal(code, key, limit=MAX_UPLOAD_MEGABYTES), error.code)


@failures.app_errorhandler(InputError)
def refuse(error: InputError, status: int | None = None) -> Response:
    status = status or _STATUSES.get(error.code, 422)
    source = Path(error.source or "").name  # never this computer's folders
    if request.path.startswith("/api/"):
        verdict = jobs.no_game([Problem(source, error.code, what) for what in error.messages])
        return make_response(jsonify(jobs.result_in(Words(words().lang), verdict)), status)
    is_the_users_file = error.code is not ErrorCode.UNWRITABLE
    lines = words().explain(InputError(error.code, *error.messages, source=source if is_the_users_file else None))
    if wants_a_reply():
        return make_response(reply(Notice(line, good=False) for line in lines), status)
    if error.code is ErrorCode.FORBIDDEN:  # it stands alone, since its style sheet would be refused too
        return make_response(
            rendered("uninvited.html", lines=lines), 403, {"Content-Security-Policy": STANDALONE_POLICY}
        )
    return make_response(view("error.html", lines=lines), status)

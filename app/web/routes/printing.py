"""The kit: its choices, a preview, and the PDF as a plain link. What draws is imported only when it is needed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from flask import Blueprint, Response, request, url_for

from ....engine.board_file import MAX_BOARD_BYTES
from ....engine.files import about_file
from ....engine.messages import InputError
from ..context import app_state, words
from ..responses import MEDIA_TYPES, Notice, download, file_name, reply, view
from ..wording import board_name

if TYPE_CHECKING:
    from ....generator.kit import Kit

routes = Blueprint("printing", __name__, url_prefix="/print")

_DEFAULTS = {
    "players": "4",
    "language": "both",
    "paper": "a4",
    "ink": "colour",
    "dice": "written",
    "tables": "",
    "only": "",
    "rounds": "",
}
_PREVIEW_WIDTH = 1100


@routes.get("")
def show() -> str:
    """The form comes back as it was sent, also when no kit can be made from it."""
    library = app_state().library.boards()
    board_id = request.args.get("board", "")
    asked = _asked(board_id if board_id in library else "default")
    try:
        warnings = [words().say(warning) for warning in _kit(asked, as_a_sample=True).warnings]
        preview = url_for("printing.preview", **asked)
    except InputError as error:
        warnings, preview = words().explain(error), None
    return view("print.html", asked=asked, library=library, warnings=warnings, preview=preview)


@routes.get("/farmster-kit.pdf")
def kit() -> Response:
    return download(_kit(_asked(request.args.get("board", "default"))).pdf, "farmster-kit", "pdf")


@routes.get("/preview.png")
def preview() -> Response:
    from ...views.pictures import page_png

    pdf = _kit(_asked(request.args.get("board", "default")), as_a_sample=True).pdf
    return Response(page_png(pdf, 0, _PREVIEW_WIDTH), mimetype=MEDIA_TYPES["png"])


@routes.post("/boards")
def add_board() -> Response:
    name = file_name(request.args.get("name", ""))
    with about_file(name):
        board_id = app_state().library.add(request.get_data()[: MAX_BOARD_BYTES + 1], name)
    added = board_name(words(), app_state().library.boards()[board_id])
    return reply([Notice(words()("web.board_added", board=added))], board=board_id)


@routes.post("/boards/<board_id>/remove")
def remove_board(board_id: str) -> Response:
    app_state().library.remove(board_id)
    return reply([Notice(words()("web.board_removed"))], board="default")


def _asked(board_id: str) -> dict[str, Any]:
    args = request.args
    choices = app_state().library.board(board_id).choices
    return {
        **{key: args.get(key, default) for key, default in _DEFAULTS.items()},
        **{option: args[option] if args.get(option) in values else "" for option, values in choices.items()},
        "name": args.getlist("name"),
        "scorer": args.get("scorer", app_state().host.url or ""),
        "board": board_id,
    }


def _kit(asked: dict[str, Any], as_a_sample: bool = False) -> Kit:
    """A sample is the first table's pages alone."""
    from ....generator.kit import make_kit
    from ....generator.order import KitOrder

    board = app_state().library.board(asked["board"])
    players, tables = request.args.get("players", 4, type=int), request.args.get("tables", type=int)
    order = KitOrder(
        board.with_rules({option: asked[option] for option in board.choices if asked[option]}).with_rounds(
            request.args.get("rounds", type=int)
        ),
        *(players, asked["language"], asked["paper"], asked["ink"], asked["name"][:players]),
        dice=asked["dice"],
        tables=1 if tables and as_a_sample else tables,
        scorer_url=asked["scorer"].strip() or None,
        only=asked["only"] or None,
    )
    return make_kit(order)

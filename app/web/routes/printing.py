"""The Print page and its board editor. Each is a form whose fields are its address, and its files are plain links."""

from collections.abc import Iterable
from ipaddress import ip_address
from typing import Any

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ....engine.board_file import MAX_BOARD_BYTES, board_text, parse_board
from ....engine.files import about_file, as_text, within_limit
from ....engine.messages import InputError
from ....engine.options import ALL_CHOICES
from ....engine.rules.board import PLAYER_COUNTS, ROUND_COUNTS, SEATS, ZONES, Board
from ....generator.order import PARTS, KitOrder, web_address
from ....templates.geometry import PAPERS
from ....templates.markers import TABLES
from ..context import app_state, words
from ..editor import TOOLS, BoardDraft, described, fields_of
from ..responses import MEDIA_TYPES, Notice, download, file_name, file_stem, reply, view
from ..wording import board_name

routes = Blueprint("printing", __name__, url_prefix="/print")

_DEFAULTS = {"players": "4", "language": "both", "paper": "a4", "ink": "colour", "dice": "written", "board": "default"}
_PREVIEW_WIDTH = 1100


@routes.get("")
def show() -> str:
    """Shows the Print page. The form comes back as it was sent, also when no kit can be made from it."""
    from ....generator.kit import kit_warnings

    (library, unreadable), asked = app_state().library.read(), _asked()
    errors = {} if asked["board"] in library else {"board": [words()("printing.board_is_gone")]}
    try:
        web_address(asked["scorer"])
    except InputError as error:
        errors["scorer"] = words().explain(error)
    try:
        order = None if errors else _order(asked)
        warnings = [words().say(each) for each in kit_warnings(order)] if order else []
    except InputError as error:
        order, warnings = None, words().explain(error)
    for unread in unreadable:
        warnings += [words()("printing.board_unreadable"), *words().explain(unread)]
    about = {"stem": order and _stem(order), "tables": _tables(), "menus": _menus()}
    return view("print.html", asked=asked, library=library, errors=errors, warnings=warnings, **about)


@routes.get("/farmster-kit.pdf")
def kit() -> ResponseReturnValue:
    from ....generator.kit import make_kit

    try:
        order = _order(_asked())
        return download(make_kit(order).pdf, _stem(order), "pdf")
    except InputError:
        if MEDIA_TYPES["html"] not in request.accept_mimetypes.values():
            raise
        return redirect(url_for("printing.show", **_asked()))  # the link was tapped before the form had said why not


@routes.get("/preview.png")
def preview() -> Response:
    """Returns the first page of a kit, or of a draft's."""
    from ....generator.kit import make_kit
    from ...views.pictures import page_png

    order = KitOrder(_draft().board(), 2, words().lang, dice="written") if _has_a_draft() else _order(_asked())
    first = order._replace(tables=order.tables and 1, names=order.names[: order.players], only=order.parts[0])
    return Response(page_png(make_kit(first).pdf, 0, _PREVIEW_WIDTH), mimetype=MEDIA_TYPES["png"])


@routes.get("/editor")
def editor() -> str:
    draft = _draft()
    helpers = {"menus": _menus(), "questions": ALL_CHOICES, "TOOLS": TOOLS, "described": described}
    return view("editor.html", draft=draft, stem=_file_stem(draft), **helpers)


@routes.get("/board.toml")
def board_file() -> Response:
    draft = _draft()
    # Chrome warns about this download from a plain-HTTP address, so a guest gets it as text to save.
    is_guest = bool(app_state().token) and not ip_address(request.remote_addr or "127.0.0.1").is_loopback
    return download(board_text(draft.board()).encode(), _file_stem(draft), "toml", as_plain_text=is_guest)


@routes.post("/editor")
def save_draft() -> Response:
    return _add(BoardDraft(request.args).board())


@routes.post("/boards")
def add_board() -> Response:
    with about_file(file_name(request.args.get("name", ""))):
        return _add(parse_board(as_text(within_limit(request.get_data(), MAX_BOARD_BYTES))))


@routes.post("/boards/<board_id>/remove")
def remove_board(board_id: str) -> Response:
    app_state().library.remove(board_id)
    return reply([Notice(words()("printing.board_removed"))], board="default")


def _add(board: Board) -> Response:
    board_id = app_state().library.add(board)
    added = board_name(words(), app_state().library.boards()[board_id])
    return reply([Notice(words()("printing.board_added", board=added))], board=board_id)


def _has_a_draft() -> bool:
    return ZONES[0] in request.args


def _draft() -> BoardDraft:
    if _has_a_draft():
        return BoardDraft(request.args)
    library = app_state().library.boards()
    start = library.get(request.args.get("board", ""), library["default"])
    fields = fields_of(start.board, not start.tag, words().lang)
    for name in filter(request.args.get, ("rounds", *ALL_CHOICES)):  # as chosen on the Print page
        fields[name] = request.args[name]
    return BoardDraft(fields)


def _file_stem(draft: BoardDraft) -> str:
    return file_stem(draft.fields.get("name_ko") or draft.fields.get("name_en"), "board")


def _menus() -> dict[str, list[tuple[object, str]]]:
    def worded(name: str, *values: str) -> list[tuple[object, str]]:
        return [(value, words()(f"printing.choice_{name}_{value or 'unset'}")) for value in values]

    def counted(name: str, counts: Iterable[int]) -> list[tuple[object, str]]:
        return [(count, words()(f"printing.n_{name}", n=count)) for count in counts]

    return {
        "players": counted("players", PLAYER_COUNTS),
        "language": [*worded("language", "both"), ("ko", "한국어"), ("en", "English")],
        "paper": [(paper, paper.title()) for paper in PAPERS],
        "ink": worded("ink", "colour", "mono"),
        "only": worded("only", "", *PARTS),
        "rounds": [("", words()("printing.as_the_board")), *counted("rounds", ROUND_COUNTS)],
        "dice": worded("dice", "written", "tray"),
        "tables": worded("tables", "") + counted("tables", TABLES),
    }


def _asked() -> dict[str, Any]:
    args = request.args
    return {
        **{key: args.get(key, default) for key, default in _DEFAULTS.items()},
        **{key: args.get(key, "") for key in ("tables", "only", "rounds", *ALL_CHOICES)},
        "name": args.getlist("name"),  # four a table, however many play
        "scorer": args.get("scorer", app_state().host.url or ""),
    }


def _tables() -> range:
    return TABLES[: request.args.get("tables", type=int) or 1]


def _order(asked: dict[str, Any]) -> KitOrder:
    board = app_state().library.board(asked["board"])
    rules = {option: asked[option] for option, values in board.choices.items() if asked[option] in values}
    players, typed = request.args.get("players", 4, type=int), iter(asked["name"])
    by_table = [[next(typed, "") for _ in SEATS] for _ in _tables()]
    return KitOrder(
        board.with_rules(rules).with_rounds(request.args.get("rounds", type=int)),
        *(players, asked["language"], asked["paper"], asked["ink"]),
        names=[name for names in by_table for name in names[:players]],
        dice=asked["dice"],
        tables=request.args.get("tables", type=int),
        scorer_url=asked["scorer"],
        only=asked["only"] or None,
    )


def _stem(order: KitOrder) -> str:
    """Returns a kit's file name, such as farmster-kit-ko-3p-Little-farm."""
    size = [f"{order.players}p", order.tables and f"{order.tables}tables"] if order.only != "rules" else []
    board = order.board.name.in_language(words().lang) if request.args.get("board", "default") != "default" else None
    return file_stem(order.only or "kit", *order.languages, *map(str, filter(None, size)), board)

"""A game's views, and the way to a new game."""

from collections.abc import Callable
from hashlib import sha256
from urllib.parse import urlsplit

from flask import Blueprint, Response, request, url_for

from ....engine.ledger.ledger import Ledger
from ....engine.messages import ErrorCode, InputError, refusal
from ....engine.rules.board import PLAYER_COUNTS
from ....engine.rules.boxes import Box
from ....engine.rules.game import Game
from ....engine.rules.sheet import Sheet
from ..change_messages import latest_change, recent_changes, sheet_of
from ..context import app_state, my_game, words
from ..records import recent_names
from ..responses import Notice, rendered, reply, view
from ..wording import title_of
from .downloads import stem_of

routes = Blueprint("game", __name__)

_NAMES_OFFERED = 12


@routes.get("/")
def mine() -> str:
    try:
        return show(my_game(), follows_the_phone=True)
    except InputError as error:  # a damaged game must not stand in the way of the next
        return view("starting.html", game_id=None, lines=words().explain(error))


@routes.get("/starting")
def starting() -> str:
    return rendered("starting.html", mine="", game_id=None, lines=[])


@routes.get("/games/<game_id>")
def show(game_id: str, follows_the_phone: bool = False) -> str:
    watched = _watched(game_id, follows_the_phone)
    ledger, library = app_state().store.load(game_id), app_state().library.boards()
    game = ledger.game
    return view(
        "game.html",
        **watched,
        **_about(game_id, ledger),
        name=title_of(words(), game),
        stem=stem_of(game),
        missing_seats=_missing_seats(game),
        changes=recent_changes(words(), ledger),
        successor=app_state().evening.successor(game_id) if game_id == my_game() else None,
        other_tables={table: other for table, other in app_state().evening.by_table().items() if table != game.table},
        library=library,
        board_id=next((key for key, each in library.items() if each.board == game.board), None),
    )


@routes.get("/games/<game_id>/sheets/<sheet_id>")
def sheet(game_id: str, sheet_id: str) -> str:
    watched, ledger = _watched(game_id), app_state().store.load(game_id)
    seat = sheet_in(ledger, sheet_id).seat
    others = [each.name for each in ledger.game.sheets if each.seat != seat]
    earlier = (each for each in app_state().store.summaries() if each.id != game_id)
    return view(
        "boxes.html",
        **watched,
        **_about(game_id, ledger),
        player=next(player for player in ledger.verdict.players if player.sheet.seat == seat),
        known_names=recent_names(earlier, others, _NAMES_OFFERED),
    )


@routes.post("/new")
def start() -> Response:
    """Only this phone moves."""
    said = Notice(
        words()("changes.new_game"), link=url_for("game.mine", game=my_game()), label=words()("changes.go_back")
    )
    return reply([said], game=next_game(), go=url_for("game.mine"))


@routes.get("/version")
def version() -> Response:
    """Changes whenever a view would, so that phones know when to look again."""
    of = request.args.get("of")
    return Response(
        _version_of(my_game() if of == "mine" else of) if of else app_state().store.version, mimetype="text/plain"
    )


def next_game() -> str:
    """Two phones that both ask for it get the same one, for as long as it is empty."""
    with app_state().store.turn:
        game_id = app_state().evening.successor(my_game())
        if game_id and not any(app_state().store.stamp(game_id)):
            return game_id
        return app_state().evening.start(after=my_game(), asked_by=request.values.get("id"))


def sheet_in(ledger: Ledger, sheet_id: str) -> Sheet:
    if found := sheet_of(ledger, sheet_id):
        return found
    raise refusal(ErrorCode.NOT_FOUND, "web.no_such_sheet")


def _watched(game_id: str, follows_the_phone: bool = False) -> dict[str, str]:
    """Taken before the game is read, so that a change in between is seen next time."""
    return {
        "watch": url_for("game.version", of="mine" if follows_the_phone else game_id),
        "version": _version_of(game_id),
    }


def _version_of(game_id: str) -> str:
    evening = app_state().evening
    state = (game_id, app_state().store.stamp(game_id), evening.successor(game_id), evening.by_table())
    return sha256(repr(state).encode()).hexdigest()[:16]


def _about(game_id: str, ledger: Ledger) -> dict[str, object]:
    in_use = ledger.game.pictures.intersection(app_state().store.picture_names(game_id))
    return {
        "game_id": game_id,
        "game": ledger.game,
        "verdict": ledger.verdict,
        "photos": {name: url_for("downloads.picture", game_id=game_id, name=name) for name in sorted(in_use)},
        "game_url": url_for("game.mine") if game_id == my_game() else url_for("game.show", game_id=game_id),
        "sheet_url": _sheet_url(game_id),
        "latest": latest_change(words(), ledger),
    }


def _sheet_url(game_id: str) -> Callable[[Sheet, Box | None], str]:
    def url(sheet: Sheet, box: Box | None = None) -> str:
        return url_for("game.sheet", game_id=game_id, sheet_id=sheet.origin.id, _anchor=box.field if box else None)

    return url


def _missing_seats(game: Game) -> list[int]:
    """Those that someone is known or likely to have played in."""
    free = [seat for seat in range(1, PLAYER_COUNTS[-1] + 1) if seat not in game.played_seats]
    if game.expected_players:
        return free[: max(0, game.expected_players - len(game.played_seats))]
    known = {*game.skipped_seats, *(log.seat for log in game.waiting_logs), *(each.seat for each in game.problems)}
    return [seat for seat in free if seat in known] or free[: max(0, PLAYER_COUNTS[0] - len(game.played_seats))]


@routes.get("/invite")
def invite() -> str:
    token, known = app_state().token, app_state().host.addresses
    # An address by which a phone has already come is known to work.
    is_local = urlsplit(request.host_url).hostname in ("localhost", "127.0.0.1", "::1")
    address = known[0] if is_local and known else request.host_url
    link = f"{address}?token={token}&game={my_game()}" if token else None
    return view("invite.html", link=link, code=_drawn_code(link) if link else None)


def _drawn_code(link: str) -> str:
    import segno

    return segno.make_qr(link, error="M").svg_inline(omitsize=True, light="#fff", svgclass="code")

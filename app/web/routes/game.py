"""A game's views, and the way to a new game."""

import json
from collections.abc import Callable, Sequence
from hashlib import sha256
from urllib.parse import urlsplit

from flask import Blueprint, Response, request, url_for

from ....engine.ledger.answers import all_turned, as_shown
from ....engine.ledger.ledger import Ledger
from ....engine.messages import ErrorCode, InputError, refusal
from ....engine.rules.board import FIELD_ZONES, PLAYER_COUNTS, Board
from ....engine.rules.boxes import CORN_HEADER, Box
from ....engine.rules.game import Game, Status, Topic
from ....engine.rules.sheet import Sheet
from ....engine.thresholds import LATEST_SHEET, LONGEST_PAUSE
from ....engine.verdict.referee import PlayerVerdict
from ....templates.built_in import built_in_board
from ..change_messages import latest_change, recent_changes, sheet_of
from ..context import app_state, ledger_of, my_game, my_table, neighbours, new_sample, words
from ..records import Line, recent_names
from ..responses import Notice, rendered, reply, view
from ..sample import SAMPLE
from ..tables import is_within
from .downloads import stem_of

routes = Blueprint("game", __name__)

_NAMES_OFFERED = 12


@routes.get("/")
def mine() -> str:
    try:
        return show(my_game(), follows_the_table=True)
    except InputError as error:  # a damaged game must not stand in the way of the next
        return view("starting.html", board=built_in_board(), lines=words().explain(error))


@routes.get("/starting")
def starting() -> str:
    return rendered("starting.html", my_table="", board=built_in_board(), lines=[])


@routes.get("/games/<game_id>")
def show(game_id: str, follows_the_table: bool = False) -> str:
    watched, tables = _watched(game_id, follows_the_table), app_state().tables
    ledger = ledger_of(game_id)
    game, current = ledger.game, tables.current(my_table())
    return view(
        "game.html",
        **watched,
        **_about(game_id, ledger),
        follows_the_table=follows_the_table,
        stem=stem_of(game),
        missing_seats=_missing_seats(game),
        held=ledger.held,
        trouble=tables.trouble(my_table()),
        same_players=same_players(game_id, ledger),
        is_being_collected=bool(
            current and current.id == game_id and current.lines and tables.is_being_collected(current, my_table())
        ),
    )


@routes.get("/games/<game_id>/settings")
def settings(game_id: str) -> str:
    watched, ledger, library = _watched(game_id), ledger_of(game_id), app_state().library.boards()
    return view(
        "settings.html",
        **watched,
        **_about(game_id, ledger),
        changes=recent_changes(words(), ledger),
        other_tables=[table for table in app_state().tables.in_play() if table != my_table()],
        library=library,
        board_id=next((key for key, each in library.items() if each.board == ledger.game.board), None),
    )


@routes.get("/games/<game_id>/sheets/<sheet_id>/score")
def score(game_id: str, sheet_id: str) -> str:
    watched, ledger = _watched(game_id), app_state().store.load(game_id)
    return view("score.html", **watched, **_about(game_id, ledger), player=_player_in(ledger, sheet_id))


@routes.get("/games/<game_id>/sheets/<sheet_id>/check")
def check(game_id: str, sheet_id: str) -> str:
    watched, ledger = _watched(game_id), app_state().store.load(game_id)
    return view("check_by_choice.html", **watched, **_about(game_id, ledger), player=_player_in(ledger, sheet_id))


@routes.get("/games/<game_id>/sheets/<sheet_id>")
def sheet(game_id: str, sheet_id: str) -> str:
    watched, ledger = _watched(game_id), app_state().store.load(game_id)
    player = _player_in(ledger, sheet_id)
    others = [each.name for each in ledger.game.sheets if each.seat != player.sheet.seat]
    earlier = (each for each in app_state().store.summaries() if each.id != game_id)
    return view(
        "boxes.html",
        **watched,
        **_about(game_id, ledger),
        player=player,
        typing_order=_typing_order(ledger.game.board) if player.sheet.is_typed else {},
        known_names=recent_names(earlier, others, _NAMES_OFFERED),
    )


@routes.post("/new")
def start() -> Response:
    """Moves the whole table on to its next game, which exists once it has a sheet."""
    with app_state().store.turn:
        app_state().tables.leave(my_table(), request.form.get("after"))
        before, _ = neighbours(my_game())
    return reply([Notice(words()("changes.new_game"))] if before else [], go=url_for("game.mine"))


@routes.post("/sample")
def sample() -> Response:
    new_sample()
    return reply([], go=url_for("game.show", game_id=SAMPLE))


@routes.get("/version")
def version() -> Response:
    """Changes whenever a view would, so that phones know when to look again."""
    of = request.args.get("of")
    return Response(
        _version_of(my_game() if of == "mine" else of) if of else app_state().store.version, mimetype="text/plain"
    )


def same_players(game_id: str, ledger: Ledger) -> Sequence[Line]:
    """Returns the players of that evening's game before, if they fit this one and saying so would add something."""
    (before, _), game = neighbours(game_id), ledger.game
    if not before or before.status is not Status.FINAL or not is_within(before, LONGEST_PAUSE):
        return ()
    names = {line.seat: line.name for line in before.lines}
    sheets = [sheet for sheet in game.sheets if not sheet.is_blank]
    fits = all(sheet.seat in names and sheet.name in (None, names[sheet.seat]) for sheet in sheets)
    is_settled = all(question.topic is Topic.EVERYONE for question in game.questions)
    lacks_a_name = len(sheets) == len(names) and any(names.get(sheet.seat) != sheet.name for sheet in sheets)
    adds = not ledger.state.seat_names and (lacks_a_name or not (ledger.closing or game.expected_players))
    return before.lines if fits and is_settled and adds else ()


def address_of(game_id: str) -> str:
    return url_for("game.mine") if game_id == my_game() else url_for("game.show", game_id=game_id)


def sheet_in(ledger: Ledger, sheet_id: str) -> Sheet:
    if found := sheet_of(ledger, sheet_id):
        return found
    raise refusal(ErrorCode.NOT_FOUND, "web.no_such_sheet")


def _player_in(ledger: Ledger, sheet_id: str) -> PlayerVerdict:
    seat = sheet_in(ledger, sheet_id).seat
    return next(player for player in ledger.verdict.players if player.sheet.seat == seat)


def _typing_order(board: Board) -> dict[Box, tuple[Box | None, Box | None]]:
    """Returns, for each box, the box to go to after a number, and after an empty box, which ends a forest's line."""
    lines: list[Sequence[Box]] = []
    for zone in board.zones:
        lines += [CORN_HEADER] if zone.name == "corn" else []
        lines += [[cell] for cell in zone.cells] if zone.name in FIELD_ZONES else zone.lines
    starts = [*(line[0] for line in lines[1:]), None]
    return {
        box: (following, start)
        for line, start in zip(lines, starts, strict=True)
        for box, following in zip(line, [*line[1:], start], strict=True)
    }


def _watched(game_id: str, follows_the_table: bool = False) -> dict[str, str]:
    """Returns what a page watches for changes. It is taken before the game is read, so that no change is missed."""
    if game_id == SAMPLE:
        return {"watch": "", "version": ""}
    return {
        "watch": url_for("game.version", of="mine" if follows_the_table else game_id),
        "version": _version_of(game_id),
    }


def _version_of(game_id: str) -> str:
    store, tables = app_state().store, app_state().tables
    stamp = store.exists(game_id) and store.stamp(game_id)
    return sha256(repr((game_id, stamp, my_game(), neighbours(game_id), tables.in_play())).encode()).hexdigest()[:16]


def _about(game_id: str, ledger: Ledger) -> dict[str, object]:
    shown = ledger.game.pictures.union(fact.sheet.origin.picture or "" for _, fact in ledger.held)
    in_use = shown.intersection(app_state().store.picture_names(game_id))
    before, _ = neighbours(game_id)
    return {
        "game_id": game_id,
        "is_sample": game_id == SAMPLE,
        "is_mine": game_id == my_game(),
        "game_before": before,
        "before_is_open": before and before.status is not Status.FINAL and is_within(before, LATEST_SHEET),
        "game": ledger.game,
        "verdict": ledger.verdict,
        "photos": {name: url_for("downloads.picture", game_id=game_id, name=name) for name in sorted(in_use)},
        "game_url": address_of(game_id),
        "sheet_url": _sheet_url(game_id),
        "all_turned": all_turned,
        "shown_as_json": lambda sheet: json.dumps({box.field: said for box, said in as_shown(sheet).items()}),
        "latest": latest_change(words(), ledger),
    }


def _sheet_url(game_id: str) -> Callable[[Sheet, Box | None], str]:
    def url(sheet: Sheet, box: Box | None = None) -> str:
        """The player's score, or one box of the sheet to correct."""
        endpoint, anchor = ("game.sheet", box.field) if box else ("game.score", None)
        return url_for(endpoint, game_id=game_id, sheet_id=sheet.origin.id, _anchor=anchor)

    return url


def _missing_seats(game: Game) -> list[int]:
    """Lists the empty seats that someone is known or likely to have played in."""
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
    link = f"{address}?token={token}&table={my_table()}" if token else None
    return view("invite.html", link=link, code=_drawn_code(link) if link else None)


def _drawn_code(link: str) -> str:
    import segno

    return segno.make_qr(link, error="M").png_data_uri(scale=8)  # a forced dark mode would invert an SVG

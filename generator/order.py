"""What a kit can be asked for."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlsplit

from ..engine.labels import MAX_NAME_LENGTH, clean_name
from ..engine.messages import ErrorCode, check_choice, excerpt, refusal
from ..engine.rules.board import PLAYER_COUNTS, TRAY_DICE, Board, dice_rolled
from ..templates.geometry import PAPERS
from ..templates.markers import LAYOUTS, TABLES
from ..templates.words import LANGUAGES

PARTS = ("boards", "tracker", "rules")
MAX_URL_BYTES = 120  # a longer one makes its QR code too fine for a phone


class KitOrder(NamedTuple):
    board: Board  # with the rule options to print
    players: int = 4  # at each table
    lang: str = "both"
    paper: str = "a4"
    ink: str = "colour"
    names: Sequence[str] = ()  # in seat order, table after table
    dice: str = "tray"
    tables: int | None = None  # None prints one table's sheets with no number
    scorer_url: str | None = None
    only: str | None = None  # one of PARTS

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.only,) if self.only else PARTS

    @property
    def dice_needed(self) -> int:
        """Returns how many dice one table needs. Trays fill up, and the last roll is as large as any."""
        return dice_rolled(self.players) + (self.dice == "tray") * (TRAY_DICE - 1) * self.players

    @property
    def layout(self) -> int:
        return LAYOUTS[self.dice]

    @property
    def languages(self) -> tuple[str, ...]:
        return LANGUAGES if self.lang == "both" else (self.lang,)

    def names_at(self, table: int | None) -> list[str]:
        """Returns a table's names, one for each seat; empty where none was given."""
        first = ((table or 1) - 1) * self.players
        return [*self.names[first:], *[""] * self.players][: self.players]


def checked(order: KitOrder) -> KitOrder:
    check_choice("players", order.players, PLAYER_COUNTS)
    check_choice("lang", order.lang, (*LANGUAGES, "both"))
    check_choice("paper", order.paper, tuple(PAPERS))
    check_choice("ink", order.ink, ("colour", "mono"))
    check_choice("dice", order.dice, tuple(LAYOUTS))
    if order.only is not None:
        check_choice("only", order.only, PARTS)
    if order.tables is not None and (type(order.tables) is not int or order.tables not in TABLES):
        raise refusal(ErrorCode.USAGE, "printing.bad_tables", value=excerpt(order.tables), most=TABLES[-1])
    names, seats = [clean_name(name) for name in order.names], order.players * (order.tables or 1)
    if len(names) > seats:
        raise refusal(ErrorCode.USAGE, "errors.too_many_names", names=len(names), players=seats)
    for name in names:
        if len(name) > MAX_NAME_LENGTH:
            raise refusal(ErrorCode.USAGE, "errors.long_name", name=excerpt(name), limit=MAX_NAME_LENGTH)
    return order._replace(names=names, scorer_url=web_address(order.scorer_url))


def web_address(typed: str | None) -> str | None:
    if not (url := str(typed or "").strip()):
        return None
    try:
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or " " in url or not url.isprintable():
        raise refusal(ErrorCode.USAGE, "printing.bad_url", url=excerpt(url))
    if len(url.encode()) > MAX_URL_BYTES:
        raise refusal(ErrorCode.USAGE, "printing.long_url", url=excerpt(url), limit=MAX_URL_BYTES)
    return url

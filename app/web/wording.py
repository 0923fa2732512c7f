"""The page's own wording, and the names and labels of games, boards, records and menus."""

from collections.abc import Mapping, Sequence

from ...engine.labels import shown_time
from ...engine.rules.board import PLAYER_COUNTS, SEATS
from ...engine.rules.game import Game, Status
from ...engine.rules.sheet import Sheet
from ...templates.words import Words, catalogue
from ..views.sentences import player_name
from .boards import LibraryBoard
from .records import Line, Record, Summary

Menu = list[tuple[str | int, str]]


class PageWords(Words):
    """Where a message names a flag or a file, `page.toml` has it again, naming the control on the page."""

    def __call__(self, key: str, /, **values: object) -> str:
        own = key.replace(".", "_")
        return super().__call__(f"page.{own}" if own in catalogue(self.lang, "page") else key, **values)


def game_name(words: Words, game: Summary) -> str:
    return _joined(words, game.title or f"{game.when:%Y-%m-%d %H:%M}", game.table)


def outcome(words: Words, game: Summary) -> str:
    """Returns who won, or what the game waits for."""
    if game.status is not Status.FINAL:
        return words(f"history.waits_{game.status}")
    return words("history.won", names=names_of(words, [line for line in game.lines if line.has_won]))


def names_of(words: Words, lines: Sequence[Line]) -> tuple[str, ...]:
    return tuple(line.name or words("terms.seat", seat=line.seat) for line in lines)


def title_of(words: Words, game: Game) -> str:
    return _joined(words, game.title or shown_time(game.played_at), game.table)


def _joined(words: Words, title: str, table: int | None) -> str:
    return " · ".join(filter(None, (words("terms.table", table=table) if table else None, title)))


def board_name(words: Words, entry: LibraryBoard) -> str:
    name = entry.board.name.in_language(words.lang)
    return f"{name} ({entry.tag})" if entry.tag else name


def record_name(words: Words, record: Record) -> str:
    if not record.name:
        return f"{words('terms.seat', seat=record.seat)} ({game_name(words, record.games[0])})"
    apart = (record.table and words("terms.table", table=record.table), record.namesake > 1 and str(record.namesake))
    return f"{record.name} ({', '.join(map(str, filter(None, apart)))})" if any(apart) else record.name


def players_menu(words: Words) -> Menu:
    return [(count, words("web.n_players", n=count)) for count in PLAYER_COUNTS]


def boards_menu(words: Words, library: Mapping[str, LibraryBoard]) -> Menu:
    return [(board_id, board_name(words, entry)) for board_id, entry in library.items()]


def rule_menu(words: Words, option: str, values: Sequence[str], usual: str | None = None) -> Menu:
    """Returns the menu of one rule option.

    The `usual` one comes first and has no value, so that it follows a change of board.
    """
    in_order = sorted(values) if all(map(str.isdigit, values)) else values
    others = [(value, words(f"options.{option}_{value}")) for value in in_order if value != usual]
    return [("", words(f"options.{option}_{usual}")), *others] if usual else [*others]


def seats_menu(words: Words, game: Game, sheet: Sheet) -> Menu:
    others = {other.seat: player_name(words, other) for other in game.sheets if other is not sheet}
    return [
        (
            seat,
            words("web.seat_swap", seat=seat, name=others[seat]) if seat in others else words("web.seat_n", seat=seat),
        )
        for seat in SEATS
    ]

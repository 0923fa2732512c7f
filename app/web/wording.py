"""The page's own wording, and the names and labels of games, boards, records and menus."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ...engine.labels import shown_time
from ...engine.rules.board import PLAYER_COUNTS, SEATS, Board
from ...engine.rules.game import Game, Status
from ...engine.rules.sheet import Sheet
from ...templates.words import Words, catalogue
from ..views.sentences import player_name
from .aliases import Person
from .boards import LibraryBoard
from .editor import described
from .records import Line, Record, Summary, Version

_MOST_CELLS_NAMED = 4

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


def version_name(words: Words, version: Version) -> str:
    number = version.number and words("history.version", n=version.number)
    rounds = version.rounds_differ and words("printing.n_rounds", n=version.board.rounds)
    return ", ".join(str(each) for each in (version.board.name.in_language(words.lang), number, rounds) if each)


def board_changes(words: Words, before: Board, after: Board) -> Iterator[str]:
    """Words what a version of a board changed: its cells, its tray and its rules."""
    for old, new in zip(before.zones, after.zones, strict=True):
        zone = words(f"terms.{new.name}")
        if old.grid != new.grid:
            yield words("history.changed_shape", zone=zone, n=len(new.cells))
        elif len(cells := [c for row in new.grid for c in row if old.token(c) != new.token(c)]) > _MOST_CELLS_NAMED:
            yield words("history.changed_cells", zone=zone, n=len(cells))
        else:
            for cell in cells:
                was, now = (described(words, each.token(cell)) for each in (old, new))
                yield words("history.changed_one", what=f"{zone} {cell.label}", before=was, after=now)
    if before.tray != after.tray:
        yield words("history.changed_tray")
    for option, *values in zip(after.options._fields, before.options, after.options, strict=True):
        was, now = (words(f"options.{option}_{value}") for value in values)
        if was != now:
            yield words("history.changed_one", what=words(f"options.{option}"), before=was, after=now)


def person_name(words: Words, person: Person, among: Iterable[Record] | None = None) -> str:
    """Names a person, with the table unless no other of these records has that name."""
    has_a_double = among is None or (
        person.table and any(r.person.who == person.who and r.person != person for r in among)
    )
    table = has_a_double and person.table and words("terms.table", table=person.table)
    apart = ", ".join(str(each) for each in (table, person.namesake > 1 and person.namesake) if each)
    return f"{person.name} ({apart})" if apart else person.name


def record_name(words: Words, record: Record, among: Iterable[Record]) -> str:
    if record.name:
        return person_name(words, record.person, among)
    return f"{words('terms.seat', seat=record.seat)} ({game_name(words, record.games[0])})"


def joined_names(words: Words, alias: Person, person: Person, key: str = "history.joined") -> str:
    return words(key, alias=person_name(words, alias), person=person_name(words, person))


def people_menu(words: Words, records: Iterable[Record]) -> Menu:
    people = sorted({each.person for each in records if each.name}, key=lambda each: (each.who, str(each)))
    return [(str(person), person_name(words, person)) for person in people]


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

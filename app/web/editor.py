"""The board editor's draft. It is all in the page's address: the form's fields, the first grids, and the taps since.

So a draft outlasts a reload, a quick tap need not wait for the last one's answer, and to undo is to drop a tap.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from werkzeug.datastructures import MultiDict

from ...engine.board_file import (
    FEWEST_SQUARES,
    MAX_COLUMNS,
    MAX_ROWS,
    UNNAMED,
    board_from_table,
    drawn_squares,
    flaws,
)
from ...engine.messages import ErrorCode, Message, message, refusal
from ...engine.options import ALL_CHOICES, Options
from ...engine.rules.board import (
    ALMOND,
    AND,
    HAMSTER,
    NO_CELL,
    PLAIN,
    ROUNDS,
    TRAY_DICE,
    ZONES,
    Bilingual,
    Board,
    Cell,
    Squares,
    Tokens,
    badges_of,
    pairs_among,
)
from ...generator.art import ICON_PICTURES
from ...templates.words import Words

Fields = MultiDict[str, str]

# By the name of each one's picture. The page adds an almond's points.
TOOLS = {"cell": PLAIN, "hamster": HAMSTER, "almond": ALMOND} | {name: icon for icon, name in ICON_PICTURES.items()}

_MOST_ROWS = max(MAX_ROWS.values())
_TOKEN = r"(?:A[1-9][0-9]?\+)?[PNMCW]|A[1-9][0-9]?|[-.H]"
_TAP = re.compile(r"(\w+)_(?:(above|below|clear)|([0-9]{1,2})_([0-7])_(A[1-9][0-9]?|[.HPNMCW]))")


class Canvas:
    """A zone as it is drawn: as wide as a zone can be, with room that the board will leave out."""

    def __init__(self, zone: str, drawing: str) -> None:
        rows = [re.findall(_TOKEN, row)[:MAX_COLUMNS] for row in drawing.split("/")[:_MOST_ROWS]]
        margin = [NO_CELL] * ((MAX_COLUMNS - max(map(len, rows))) // 2)
        self.zone, self.rows = zone, [(margin + row + [NO_CELL] * MAX_COLUMNS)[:MAX_COLUMNS] for row in rows]

    def change_rows(self, how: str) -> None:
        if how == "clear":
            self.rows = [[NO_CELL] * MAX_COLUMNS for _ in self.rows]
        elif len(self.rows) < _MOST_ROWS:
            self.rows.insert(0 if how == "above" else len(self.rows), [NO_CELL] * MAX_COLUMNS)

    def tap(self, row: int, column: int, tool: str) -> None:
        if row < len(self.rows):
            self.rows[row][column] = _tapped(self.rows[row][column], tool)

    @property
    def extent(self) -> tuple[range, range]:
        """Returns the rows and columns that the board keeps."""
        used = [(y, x) for y, row in enumerate(self.rows) for x, token in enumerate(row) if token != NO_CELL]
        rows, columns = zip(*(used or [(0, 0)]), strict=True)
        return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)

    @property
    def tokens(self) -> Tokens:
        rows, columns = self.extent
        return tuple(tuple(self.rows[row][column] for column in columns) for row in rows)


def _tapped(token: str, tool: str) -> str:
    """Returns a cell's token after a tap with a tool, which takes away what it finds of its own."""
    if tool == PLAIN:
        return PLAIN if token == NO_CELL else NO_CELL
    if tool == HAMSTER:
        return PLAIN if token == HAMSTER else HAMSTER
    (almonds, icon), (new_almonds, new_icon) = badges_of(token), badges_of(tool)
    if new_icon:
        icon = None if icon == new_icon else new_icon
    else:
        almonds = 0 if almonds == new_almonds else new_almonds
    return AND.join(filter(None, (f"{ALMOND}{almonds}" if almonds else None, icon))) or PLAIN


class BoardProblem(NamedTuple):
    place: str  # a zone, or `tray`
    what: Message
    cells: tuple[Cell, ...] = ()


class BoardDraft:
    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self.answers = {name: fields[name] for name, values in ALL_CHOICES.items() if fields.get(name) in values}
        self.canvases = {zone: Canvas(zone, fields.get(zone, "")) for zone in ZONES}
        for tap in filter(None, map(_TAP.fullmatch, fields.getlist("tap"))):
            if (canvas := self.canvases.get(tap[1])) and tap[2]:
                canvas.change_rows(tap[2])
            elif canvas:
                canvas.tap(int(tap[3]), int(tap[4]), tap[5])
        self.options = Options().overridden(self.answers)
        self.short_of_dice = dict(self._short_of_dice()) if self.options.tray == "board" else {}
        self.problems = list(self._problems())

    @property
    def address(self) -> dict[str, list[str]]:
        """Returns the fields that make the board."""
        names = (
            *ZONES,
            "tap",
            *ALL_CHOICES,
            *(f"tray_{zone}" for zone in ZONES),
            "rounds",
            "name_ko",
            "name_en",
            "author",
        )
        return {name: self.fields.getlist(name) for name in names}

    def problems_at(self, place: str, words: Words) -> list[str]:
        return [words.say(problem.what) for problem in self.problems if problem.place == place]

    def squares(self, zone: str) -> Squares:
        return frozenset(square for square in range(TRAY_DICE) if str(square) in self.fields.getlist(f"tray_{zone}"))

    def board(self) -> Board:
        if self.problems:
            raise refusal(ErrorCode.USAGE, "editor.not_ready")
        table: dict[str, object] = {
            "name": {lang: self.fields.get(f"name_{lang}", "") for lang in Bilingual._fields},
            "author": self.fields.get("author", ""),
            "rounds": self.fields.get("rounds", ROUNDS),
            "rules": self.answers,
        }
        table |= {zone: {"grid": "\n".join(map(" ".join, each.tokens))} for zone, each in self.canvases.items()}
        if self.answers.get("tray") == "board":
            table["tray"] = {zone: drawn_squares(self.squares(zone)) for zone in ZONES}
        return board_from_table(table)

    def _problems(self) -> Iterator[BoardProblem]:
        """Yields the board file's checks, one for each kind in a zone, and worded for someone who sees no file."""
        grids = {zone: canvas.tokens for zone, canvas in self.canvases.items()}
        kinds = defaultdict(list)
        for flaw in flaws(grids, self.options):
            kinds[flaw.zone, flaw.what.key.removeprefix("board.")].append(flaw)
        for (zone, kind), found in kinds.items():
            cells = tuple(flaw.cell for flaw in found if flaw.cell)
            values = {name: _named(value) for name, value in found[0].what.values.items()}
            yield BoardProblem(zone, message(f"editor.problem_{kind}", cells=cells, **values), cells)
        yield from (BoardProblem("tray", what) for what in self.short_of_dice.values())

    def _short_of_dice(self) -> Iterator[tuple[str, Message]]:
        """Yields each zone that could never be given the dice for a number, and why."""
        for zone, fewest in FEWEST_SQUARES.items():
            if len(self.squares(zone)) < fewest:
                yield zone, message("editor.problem_squares", zone=_named(zone), n=fewest)
            elif fewest > 1 and not pairs_among(self.squares(zone), self.options):
                yield zone, message("editor.problem_squares_apart", zone=_named(zone))


def described(words: Words, token: str) -> str:
    """Describes a cell's token for a screen reader."""
    almonds, icon = badges_of(token)
    names = [words(f"editor.tool_{name}") for name, tool in TOOLS.items() if tool in (token, icon)]
    return ", ".join([f"{words('editor.tool_almond')} {almonds}"] * bool(almonds) + names) or words("editor.no_cell")


def _named(value: object) -> object:
    return message(f"terms.{value}") if value in ZONES else value


def fields_of(board: Board, is_built_in: bool, lang: str = "ko") -> Fields:
    """Returns the fields of a draft that starts from this board. Ours lend neither their name nor their answers."""
    fields = Fields({"rounds": str(board.rounds), "author": board.author})
    if not is_built_in and board.name != UNNAMED:
        # A single name fills a single field, or its copy in the other would outlast a renaming.
        languages = (lang,) if board.name.ko == board.name.en else Bilingual._fields
        fields.update({f"name_{each}": board.name.in_language(each) for each in languages})
    if not is_built_in:
        fields.update({name: value for name, value in board.stated.items() if name in ALL_CHOICES})
    for zone in board.zones:
        fields[zone.name] = "/".join(map("".join, zone.tokens))
        squares = board.squares(zone.name, Options(tray="board" if board.tray else "corners"))
        fields.setlist(f"tray_{zone.name}", map(str, sorted(squares)))
    return fields

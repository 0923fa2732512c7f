"""A board: four zones of cells with their icons and almonds, its dice tray, and the fixed numbers of the game."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from ..messages import ErrorCode, check_choice, refusal
from ..options import ALL_CHOICES, Options

PLAYER_COUNTS = (2, 3, 4)
SEATS = (1, 2, 3, 4)
ROUNDS = 5  # unless the board says otherwise
ROUND_COUNTS = range(3, 7)
PASSES = 5
TRAY_DICE = 9
CORN_BOXES = 4
FACES = range(1, 7)

SIDE = 3

Squares = frozenset[int]
Tray = tuple[Squares, ...]  # the squares that serve each zone, in the order of ZONES

EVERY_SQUARE: Squares = frozenset(range(TRAY_DICE))
CORNERS: Tray = tuple(map(frozenset, ((0, 1, 3, 4), (3, 4, 6, 7), (1, 2, 4, 5), (4, 5, 7, 8))))

ZONES = ("peanut", "pine", "macadamia", "corn")
FIELD_ZONES = ("peanut", "corn")  # grow outwards from a hamster; the forests grow along lines

PLAIN, NO_CELL, HAMSTER, WHEEL, ALMOND = ".", "-", "H", "W", "A"
AND = "+"  # joins an almond and an icon, in that order
ZONE_ICONS = {"peanut": "P", "pine": "N", "macadamia": "M", "corn": "C"}
ICON_ZONES = {WHEEL: ZONES} | {icon: (zone,) for zone, icon in ZONE_ICONS.items()}

Tokens = tuple[tuple[str, ...], ...]


def dice_rolled(players: int) -> int:
    return 2 * players + 1


def picking_order(players: int, round_index: int, pass_index: int) -> list[int]:
    """Lists the seats in the order that they take a die. The first one rolls, and the roll keeps passing left."""
    start = round_index * PASSES + pass_index
    clockwise = [(start + step) % players + 1 for step in range(players)]
    fills_the_tray = pass_index == PASSES - 1
    return clockwise if fills_the_tray else clockwise + clockwise[::-1]


def pairs_among(squares: Squares, options: Options) -> list[tuple[int, int]]:
    """Returns the pairs of these squares whose dice may be spent together."""
    return [(a, b) for a, b in combinations(sorted(squares), 2) if options.pairs == "any" or _share_a_side(a, b)]


def _share_a_side(a: int, b: int) -> bool:
    return abs(a // SIDE - b // SIDE) + abs(a % SIDE - b % SIDE) == 1


class Cell(NamedTuple):
    zone: str
    row: int
    column: int

    @property
    def kind(self) -> str:
        return self.zone

    @property
    def field(self) -> str:
        return f"{self.zone}.{self.row}.{self.column}"

    @property
    def label(self) -> str:
        """Returns the cell's name as printed on the sheet: column letter, then row number."""
        return column_label(self.column) + row_label(self.row)


def badges_of(token: str) -> tuple[int, str | None]:
    """Returns a cell's almond points and its icon."""
    first, _, last = token.partition(AND)
    icon = last or first
    return int(first[1:]) if first.startswith(ALMOND) else 0, icon if icon in ICON_ZONES else None


def column_label(column: int) -> str:
    return chr(ord("A") + column)


def row_label(row: int) -> str:
    return str(row + 1)


@dataclass(frozen=True)
class Zone:
    name: str
    tokens: Tokens

    @property
    def rows(self) -> int:
        return len(self.tokens)

    @property
    def columns(self) -> int:
        return len(self.tokens[0])

    @cached_property
    def grid(self) -> tuple[tuple[Cell, ...], ...]:
        """Returns every position, whether or not a cell is printed there."""
        return tuple(tuple(Cell(self.name, row, column) for column in range(self.columns)) for row in range(self.rows))

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Returns the cells that take a number."""
        return tuple(cell for row in self.grid for cell in row if self.token(cell) not in (NO_CELL, HAMSTER))

    @cached_property
    def hamsters(self) -> tuple[Cell, ...]:
        return tuple(cell for row in self.grid for cell in row if self.token(cell) == HAMSTER)

    @cached_property
    def lines(self) -> tuple[tuple[Cell, ...], ...]:
        """Returns a forest's cells in writing order: pine columns upwards, macadamia rows rightwards."""
        runs = zip(*reversed(self.grid), strict=True) if self.name == "pine" else self.grid
        lines = (tuple(cell for cell in run if cell in self.cells) for run in runs)
        return tuple(line for line in lines if line)

    @cached_property
    def onward(self) -> dict[Cell, tuple[Cell, ...]]:
        """Returns, for each cell of a forest, the rest of its line."""
        return {cell: line[index + 1 :] for line in self.lines for index, cell in enumerate(line)}

    def token(self, cell: Cell) -> str:
        return self.tokens[cell.row][cell.column]

    def neighbours(self, options: Options) -> Mapping[Cell, tuple[Cell, ...]]:
        return self._touching[options.diagonals == "yes"]

    def spread(self, starts: Iterable[Cell], through: Collection[Cell], options: Options) -> set[Cell]:
        """Returns `starts`, and whatever can be reached from them by stepping only on `through`."""
        neighbours = self.neighbours(options)
        reached = set(starts)
        waiting = list(reached)
        while waiting:
            for cell in neighbours[waiting.pop()]:
                if cell in through and cell not in reached:
                    reached.add(cell)
                    waiting.append(cell)
        return reached

    def patches(self, kinds: Mapping[Cell, object], options: Options) -> list[tuple[Cell, ...]]:
        """Splits cells into the groups that touch and are of one kind, in reading order."""
        found, left = [], set(kinds)
        while left:
            first = min(left)
            found.append(tuple(sorted(self.spread([first], {c for c in left if kinds[c] == kinds[first]}, options))))
            left.difference_update(found[-1])
        return found

    @cached_property
    def _touching(self) -> dict[bool, dict[Cell, tuple[Cell, ...]]]:
        def around(cell: Cell, diagonals: bool) -> tuple[Cell, ...]:
            steps = (step for step in product((-1, 0, 1), repeat=2) if any(step) and (diagonals or not all(step)))
            others = (Cell(self.name, cell.row + down, cell.column + across) for down, across in steps)
            return tuple(other for other in others if other in cells)

        cells, every = set(self.cells), self.cells + self.hamsters
        return {diagonals: {cell: around(cell, diagonals) for cell in every} for diagonals in (False, True)}


class Bilingual(NamedTuple):
    ko: str
    en: str

    def in_language(self, lang: str) -> str:
        return self.ko if lang == "ko" else self.en


@dataclass(frozen=True)
class Board:
    name: Bilingual
    zones: tuple[Zone, ...]  # in the order of ZONES
    options: Options
    rounds: int = ROUNDS
    tray: Tray | None = None  # as the board file names it; it counts while the option `tray` is `board`
    # Only the kit uses these two. QR codes and games leave them out, so they make it no other board.
    author: str = field(default="", compare=False)
    stated: Mapping[str, str] = field(default_factory=dict, compare=False)  # the options and rounds that its file sets

    def zone(self, name: str) -> Zone:
        return self.zones[ZONES.index(name)]

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(cell for zone in self.zones for cell in zone.cells)

    def token(self, cell: Cell) -> str:
        return self.zone(cell.zone).token(cell)

    def almonds(self, cell: Cell) -> int:
        return self._badges[cell][0]

    def icon(self, cell: Cell) -> str | None:
        return self._badges[cell][1]

    @cached_property
    def _badges(self) -> dict[Cell, tuple[int, str | None]]:
        return {cell: badges_of(zone.token(cell)) for zone in self.zones for row in zone.grid for cell in row}

    def squares(self, zone: str, options: Options | None = None) -> Squares:
        """Returns the tray's squares that this zone takes dice from, by the board's options unless given others."""
        tray = {"corners": CORNERS, "board": self.tray}.get((options or self.options).tray)
        return tray[ZONES.index(zone)] if tray else EVERY_SQUARE

    @property
    def choices(self) -> dict[str, tuple[str, ...]]:
        """Returns the values that each option can have on this board."""
        return ALL_CHOICES | {"tray": tuple(each for each in ALL_CHOICES["tray"] if self.tray or each != "board")}

    def with_rules(self, settings: Mapping[str, object]) -> Board:
        options = self.options.overridden(settings)
        if options.tray not in self.choices["tray"]:
            raise refusal(ErrorCode.USAGE, "board.no_tray")
        return replace(self, options=options)

    def with_rounds(self, rounds: int | None) -> Board:
        if rounds is None:
            return self
        check_choice("rounds", rounds, tuple(ROUND_COUNTS))
        return replace(self, rounds=int(rounds))

    def is_authors_rule(self, name: str) -> bool:
        """Says whether that option, or `rounds`, is played as the board's author set it."""
        played = str(self.rounds) if name == "rounds" else getattr(self.options, name)
        return bool(self.author) and self.stated.get(name) == played

    @property
    def icons(self) -> list[str]:
        """Lists the icons that the board has: the crops', then the wheel."""
        return [icon for icon in (*ZONE_ICONS.values(), WHEEL) if icon in map(self.icon, self.cells)]

    @property
    def has_almonds(self) -> bool:
        return any(map(self.almonds, self.cells))

    @property
    def needs_format_2(self) -> bool:
        has_two_badges = any(AND in self.token(cell) for cell in self.cells)
        return self.rounds != ROUNDS or bool(self.tray) or has_two_badges or self.options.needs_format_2

    @property
    def badged_cells(self) -> set[Cell]:
        return {cell for cell in self.cells if self.token(cell) != PLAIN}

    @property
    def cells_key(self) -> Hashable:
        """Returns what makes it this board. Names and rule options can change without making it another board."""
        return self.zones, self.rounds, self.tray

    def same_cells_as(self, other: Board) -> bool:
        return self.cells_key == other.cells_key

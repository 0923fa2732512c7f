"""The board file (TOML) and its checks. A game file holds the same keys as a table."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from .json_values import check_format
from .labels import MAX_NAME_LENGTH, clean_name, narrowed
from .messages import ErrorCode, InputError, Message, excerpt, message, refusal, unknown_key
from .options import CHOICES, Options, checked_setting
from .rules.board import (
    EVERY_SQUARE,
    FIELD_ZONES,
    HAMSTER,
    ICON_ZONES,
    NO_CELL,
    PLAIN,
    ROUND_COUNTS,
    ROUNDS,
    SIDE,
    ZONES,
    Bilingual,
    Board,
    Cell,
    Squares,
    Tokens,
    Tray,
    Zone,
)

BOARD_FORMAT = 2  # the newest
MAX_BOARD_BYTES = 64_000
UNNAMED = Bilingual("나만의 농장", "Custom farm")

_MOST_PROBLEMS = 20
_MOST_DOTS_A_LINE = 120  # more than a whole grid on one line. tomllib's time grows with the square of a key's dots.
_SERVES = "X×"

# What fits the page with cells of at least 10 mm. Zones share the page's height in pairs.
MAX_COLUMNS = 8
MAX_ROWS = {("peanut", "pine"): 12, ("macadamia", "corn"): 11}
FEWEST_SQUARES = dict.fromkeys(ZONES, 1) | {"pine": 2}  # of the tray

_ALMOND = re.compile(rf"A[1-9][0-9]?(\+[{''.join(ICON_ZONES)}])?")  # alone, or with an icon


class _Problem(NamedTuple):
    section: str | None
    near: str | int | None  # a key, or a row of the section's grid
    what: Message


def parse_board(text: str) -> Board:
    """Parses a board file. It raises one InputError that lists every problem with its line."""
    lines = text.split("\n")
    try:
        if long := [n for n, line in enumerate(lines, 1) if len(re.findall(r"\.+", line)) > _MOST_DOTS_A_LINE]:
            raise ValueError(f"line {long[0]}")
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = int(said[1]) if (said := re.search(r"line (\d+)", str(error))) else len(text.rstrip().split("\n"))
        raise refusal(ErrorCode.UNREADABLE, "errors.toml", line=line, found=excerpt(lines[line - 1].strip())) from None
    return board_from_table(table, text)


def board_from_table(table: Mapping[str, object], text: str | None = None) -> Board:
    """Builds a board from its keys.

    What format 2 added has one meaning, so it is taken from a file that still says `format = 1` too.
    """
    check_format(table, BOARD_FORMAT)
    problems = _unknown_keys(None, table, ("format", "name", "author", "rounds", *ZONES, "tray", "rules"))
    name = _name(table.get("name"), problems)
    author = _author(table.get("author", ""), problems)
    rounds = _rounds(table.get("rounds", ROUNDS), problems)
    tray = _tray(table.get("tray"), problems)
    stated = ({"tray": "board"} if tray else {}) | _settings(table.get("rules", {}), problems)
    options = Options().overridden(stated)
    if options.tray == "board" and "tray" not in table:
        problems.append(_Problem("rules", "tray", message("board.no_tray")))
    grids = {zone: grid for zone in ZONES if (grid := _grid(zone, table.get(zone), problems))}
    problems += (_Problem(flaw.zone, flaw.row, flaw.what) for flaw in islice(flaws(grids, options), _MOST_PROBLEMS + 1))
    if problems:
        raise InputError(ErrorCode.UNREADABLE, *_located(problems, text))
    zones = tuple(Zone(zone, grids[zone]) for zone in ZONES)
    return Board(name, zones, options, rounds, tray, author, {**stated, "rounds": str(rounds)})


def board_table(board: Board) -> dict[str, object]:
    """Returns a board as a game keeps it: in the lowest format that holds it, and without its author."""
    table: dict[str, object] = {"format": 2 if board.needs_format_2 else 1, "name": board.name._asdict()}
    if board.rounds != ROUNDS:
        table["rounds"] = board.rounds
    table |= {zone.name: {"grid": "\n".join(" ".join(row) for row in zone.tokens)} for zone in board.zones}
    rules = board.options.as_table()
    if board.tray:
        table["tray"] = dict(zip(ZONES, map(drawn_squares, board.tray), strict=True))
        rules["tray"] = board.options.tray  # even `any`, which the section would otherwise overrule
    return table | {"rules": rules}


def board_text(board: Board) -> str:
    """Returns a board as a board file, which sets only the options that were stated or are not the default."""
    rules = {name: value for name, value in board.options._asdict().items() if name in board.stated}
    rules |= board.options.house_rules
    name = ", ".join(f"{lang} = {_quoted(text)}" for lang, text in board.name._asdict().items())
    lines = [f"format = {2 if board.needs_format_2 or rules.keys() - CHOICES.keys() else 1}", f"name = {{ {name} }}"]
    lines += [f"author = {_quoted(board.author)}"] * bool(board.author)
    lines += [f"rounds = {board.rounds}"] * (board.rounds != ROUNDS)
    for zone in board.zones:
        lines += ["", f"[{zone.name}]", f'grid = """\n{drawn_grid(zone.tokens)}\n"""']
    if board.tray:
        drawn = zip(ZONES, map(drawn_squares, board.tray), strict=True)
        lines += ["", "[tray]", *(f'{zone} = """\n{squares}\n"""' for zone, squares in drawn)]
    return "\n".join([*lines, "", "[rules]", *(f'{option} = "{value}"' for option, value in rules.items()), ""])


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # TOML has the same escapes


def drawn_grid(tokens: Tokens) -> str:
    return "\n".join(" ".join(f"{token:<2}" for token in row).rstrip() for row in tokens)


def drawn_squares(squares: Squares) -> str:
    return "\n".join(" ".join(".x"[row * SIDE + at in squares] for at in range(SIDE)) for row in range(SIDE))


def _name(value: object, problems: list[_Problem]) -> Bilingual:
    if value is None:
        return UNNAMED
    names = value if isinstance(value, dict) else {"en": value}
    problems += (each._replace(near="name") for each in _unknown_keys(None, names, Bilingual._fields))
    if not all(isinstance(name, str) and len(name) <= MAX_NAME_LENGTH for name in names.values()):
        problems.append(_Problem(None, "name", message("board.name", limit=MAX_NAME_LENGTH)))
        return UNNAMED
    korean, english = (clean_name(str(names.get(lang, ""))) for lang in Bilingual._fields)
    return Bilingual(korean or english, english or korean) if korean or english else UNNAMED


def _author(value: object, problems: list[_Problem]) -> str:
    if isinstance(value, str) and len(value) <= MAX_NAME_LENGTH:
        return clean_name(value)
    problems.append(_Problem(None, "author", message("board.name", limit=MAX_NAME_LENGTH)))
    return ""


def _settings(section: object, problems: list[_Problem]) -> dict[str, str]:
    if not isinstance(section, dict):
        problems.append(_Problem(None, "rules", message("board.rules")))
        return {}
    settings = []
    for name, value in islice(section.items(), len(Options._fields) + _MOST_PROBLEMS + 1):
        try:
            settings.append(checked_setting(name, value))
        except InputError as error:
            problems.append(_Problem("rules", name, error.messages[0]))
    return dict(settings)


def _grid(zone: str, section: object, problems: list[_Problem]) -> Tokens:
    keys = section if isinstance(section, dict) else {}
    problems += _unknown_keys(zone, keys, ["grid"])
    grid = keys.get("grid")
    if not isinstance(grid, str) or not grid.strip():
        problems.append(_Problem(zone, None, message("board.no_grid", zone=zone)))
        return ()
    return _tokens(grid)


def _tokens(grid: str) -> Tokens:
    """Splits a grid into tokens in their usual form, so that `C + A7` is `A7+C`."""
    lines = (" ".join(without_remark(row).split()) for row in narrowed(grid).upper().split("\n"))
    joined = (re.sub(r"\b([A-Z])\+(A[0-9]+)\b", r"\2+\1", re.sub(r" ?\+ ?", "+", line)) for line in lines if line)
    return tuple(tuple(line.split()) for line in joined)


def _tray(section: object, problems: list[_Problem]) -> Tray | None:
    """Reads the tray section. A zone that the section leaves out may take from every square."""
    if section is None:
        return None
    if not isinstance(section, dict) or not section:
        problems.append(_Problem(None, "tray", message("board.tray")))
        return None
    problems += _unknown_keys("tray", section, ZONES)
    return tuple(_squares(zone, section[zone], problems) if zone in section else EVERY_SQUARE for zone in ZONES)


def _squares(zone: str, drawing: object, problems: list[_Problem]) -> Squares:
    rows = ["".join(row) for row in _tokens(drawing)] if isinstance(drawing, str) else []
    squares = frozenset(at for at, mark in enumerate("".join(rows)) if mark in _SERVES)
    fewest = FEWEST_SQUARES[zone]
    if [len(row) for row in rows] != [SIDE] * SIDE or not set("".join(rows)) <= {*_SERVES, PLAIN, NO_CELL}:
        problems.append(_Problem("tray", zone, message("board.tray_shape", zone=zone)))
    elif len(squares) < fewest:
        problems.append(_Problem("tray", zone, message("board.tray_too_few", zone=zone, n=fewest)))
    return squares


def _rounds(value: object, problems: list[_Problem]) -> int:
    for rounds in ROUND_COUNTS:
        if value == rounds or (isinstance(value, str) and value.strip() == str(rounds)):
            return rounds
    problems.append(_Problem(None, "rounds", message("board.rounds", low=ROUND_COUNTS[0], high=ROUND_COUNTS[-1])))
    return ROUNDS


def _unknown_keys(section: str | None, table: Mapping[str, object], known: Sequence[str]) -> list[_Problem]:
    unknown = islice((key for key in table if key not in known), _MOST_PROBLEMS + 1)
    return [_Problem(section, key, unknown_key(key, known)) for key in unknown]


def _located(problems: list[_Problem], text: str | None) -> Iterator[Message]:
    lines = text.split("\n") if text else []
    numbered = ((line_number(lines, each.section, each.near), each) for each in problems[:_MOST_PROBLEMS])
    for line, (section, _, what) in sorted(numbered, key=lambda pair: pair[0]):
        placed = message("board.in_section", section=section, what=what) if section else what
        yield message("board.at_line", line=line, what=placed) if line else placed
    if len(problems) > _MOST_PROBLEMS:
        yield message("board.more_problems")


class Flaw(NamedTuple):
    zone: str
    row: int | None
    what: Message
    cell: Cell | None = None


def flaws(grids: Mapping[str, Tokens], options: Options) -> Iterator[Flaw]:
    for name, tokens in grids.items():
        yield from _unknown_tokens(name, tokens)
        yield from _ragged_rows(name, tokens)
        width = max(map(len, tokens))
        if width > MAX_COLUMNS:
            yield Flaw(name, 0, message("board.too_wide", columns=width, limit=MAX_COLUMNS))
        elif len(tokens) <= max(MAX_ROWS.values()):
            # Short rows count as ending in plain cells, so that one slip is not reported twice.
            zone = Zone(name, tuple(row + (PLAIN,) * (width - len(row)) for row in tokens))
            yield from _unplayable(zone, options)
    for (upper, lower), limit in MAX_ROWS.items():
        rows = len(grids.get(upper, ())) + len(grids.get(lower, ()))
        if rows > limit:
            taller = max(upper, lower, key=lambda name: len(grids.get(name, ())))
            yield Flaw(taller, 0, message("board.too_tall", upper=upper, lower=lower, rows=rows, limit=limit))


def _unknown_tokens(name: str, tokens: Tokens) -> Iterator[Flaw]:
    for row, line in enumerate(tokens):
        for token in dict.fromkeys(line):
            if token not in (PLAIN, NO_CELL, HAMSTER, *ICON_ZONES) and not _ALMOND.fullmatch(token):
                yield Flaw(name, row, message("board.unknown_token", token=excerpt(token)))


def _ragged_rows(name: str, tokens: Tokens) -> Iterator[Flaw]:
    widths = [len(line) for line in tokens]
    usual = max(dict.fromkeys(widths), key=widths.count)
    for row, width in enumerate(widths):
        if width != usual:
            yield Flaw(name, row, message("board.ragged", found=width, expected=usual))


def _unplayable(zone: Zone, options: Options) -> Iterator[Flaw]:
    def at(cell: Cell, key: str) -> Flaw:
        return Flaw(zone.name, cell.row, message(key, cell=cell.label), cell)

    if not zone.cells:
        yield Flaw(zone.name, None, message("board.no_cells"))
    elif zone.name not in FIELD_ZONES:
        yield from (at(cell, "board.hamster_in_forest") for cell in zone.hamsters)
        for line in zone.lines:
            for before, after in pairwise(line):
                step = (before.row - 1, before.column) if zone.name == "pine" else (before.row, before.column + 1)
                if (hole := Cell(zone.name, *step)) != after and hole not in zone.hamsters:
                    yield at(hole, f"board.hole_{zone.name}")
    elif not zone.hamsters:
        yield Flaw(zone.name, None, message("board.no_hamster"))
    else:
        reached = zone.spread(zone.hamsters, zone.cells, options)
        yield from (at(cell, "board.unreachable") for cell in zone.cells if cell not in reached)


def without_remark(row: str) -> str:
    """Strips the remark from a grid's row. A grid is one TOML string, so its remarks are still in it."""
    return re.split("#|//", row, maxsplit=1)[0].strip()


def line_number(lines: Sequence[str], section: str | None, near: str | int | None) -> int:
    """Looks for the section, then for a key in it or a row of its grid. 0 if the section is not there."""

    def first(key: str, start: int) -> int | None:
        pattern = re.compile(rf"\s*+\[?\s*+[\"']?{re.escape(key)}[\"']?\s*[\]=.]")
        return next((index for index in range(start, len(lines)) if pattern.match(lines[index])), None)

    headings = (index for index, line in enumerate(lines) if line.strip().startswith(f"[{section}]"))
    index = next(headings, first(section, 0)) if section else 0
    if index is None or not lines:
        return 0
    if isinstance(near, str):
        index = first(near, index) or index
    elif near is not None and (opening := first("grid", index)) is not None:
        starts_on_its_own_line = without_remark(lines[opening]).endswith(('"""', "'''"))
        rows = [row for row in range(opening + starts_on_its_own_line, len(lines)) if without_remark(lines[row])]
        index = opening if "\\n" in lines[opening] or near >= len(rows) else rows[near]
    return index + 1

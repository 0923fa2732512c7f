"""Sheets as text, on a small board, so that tests read like the game."""

from hypothesis import strategies as st

from farmster.engine.board_file import board_from_table, parse_board
from farmster.engine.options import ALL_CHOICES, Options
from farmster.engine.rules.board import ZONES, Cell
from farmster.engine.rules.boxes import CORN_HEADER, dice_log, parse_box, round_ticks
from farmster.engine.rules.game import Game
from farmster.engine.rules.sheet import Sheet, claim_boxes
from farmster.engine.verdict.referee import referee

SMALL_TOML = '''format = 1
name = { ko = "작은 농장", en = "Small farm" }

[peanut]
grid = """
A2 .  .
.  H  .
W  .  -
"""

[pine]
grid = """
A5 -
.  A3
.  .
"""

[macadamia]
grid = """
.  P  A4
.  A1 -
"""

[corn]
grid = """
.  .  .
.  H  .
.  .  .
"""
'''
SMALL = parse_board(SMALL_TOML)

_ON_ANY_BOARD = {**ALL_CHOICES, "tray": ("any", "corners")}
any_options = st.builds(Options, **{name: st.sampled_from(values) for name, values in _ON_ANY_BOARD.items()})


def sheet(seat=1, boxes=None, rounds=0, dice="", claimed=None, **parts):
    """`peanut="1 2 . / . @ ."`: rows apart by a slash; anything but a number is empty. Dice are `"123456123 ..."`."""
    values = {}
    for zone in ZONES:
        for row, line in enumerate(parts.pop(zone, "").split("/")):
            values |= {Cell(zone, row, column): int(n) for column, n in enumerate(line.split()) if n.isdigit()}
    values |= {box: int(n) for box, n in zip(CORN_HEADER, (boxes or "").split(), strict=False) if n.isdigit()}
    values |= dict.fromkeys(round_ticks(rounds), 1)
    for fields, tray in zip(dice_log(6), dice.split(), strict=False):
        values |= {field: int(die) for field, die in zip(fields, tray, strict=True) if die.isdigit()}
    for part, points in (claimed or {}).items():
        values |= claim_boxes(part, points)
    return Sheet(seat, corn_header_is_optional=boxes is None, **parts).with_values(values)


box = parse_box


def game(*sheets, **options):
    return Game(SMALL, Options(**options), sheets)


def faults(one_sheet, **options):
    """Each broken rule's code and fields, as one string."""
    found = referee(game(one_sheet, **options)).players[0].violations
    return sorted(" ".join((fault.code, *(box.field for box in fault.boxes))) for fault in found)


@st.composite
def valid_boards(draw):
    badge = st.sampled_from([".", ".", ".", "P", "N", "M", "C", "W", "A1", "A7", "A12"])

    def ragged_lines(lines, length):
        lengths = [length, *(draw(st.integers(1, length)) for _ in range(lines - 1))]
        return [[draw(badge) if step < end else "-" for step in range(length)] for end in lengths]

    def field(rows, columns):
        grid = ragged_lines(rows, columns)
        grid[0][draw(st.integers(0, columns - 1))] = "H"
        return grid

    peanut_rows, macadamia_rows = draw(st.integers(1, 10)), draw(st.integers(1, 10))
    width = st.integers(2, 8)
    grids = {
        "peanut": field(peanut_rows, draw(width)),
        "pine": list(zip(*ragged_lines(draw(width), draw(st.integers(1, 12 - peanut_rows))), strict=True))[::-1],
        "macadamia": ragged_lines(macadamia_rows, draw(width)),
        "corn": field(draw(st.integers(1, 11 - macadamia_rows)), draw(width)),
    }
    zones = {zone: {"grid": "\n".join(map(" ".join, grid))} for zone, grid in grids.items()}
    return board_from_table({"name": "Random", "rules": draw(any_options).as_table(), **zones})

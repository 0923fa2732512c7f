"""The first round that the rules illustrate. It follows the rule options, and the tests have the referee check it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import permutations
from typing import NamedTuple

from ...engine.rules.board import PASSES, PLAIN, TRAY_DICE, WHEEL, Board, Cell, Zone, pairs_among, picking_order
from ...templates.geometry import Rect
from ...templates.palette import WHITE
from ...templates.words import Words
from ..order import KitOrder
from ..parts import CELL_LINE_MM, draw_arrow, draw_badge, draw_die, draw_seat, square
from ..pen import Pen
from .parts import BALLPOINT, draw_heading, draw_number, draw_piece, draw_thick_boxes

PLAYERS = 2

_PIECES = {"peanut": ". . . / H . .", "pine": "{P} {M} / {A1} .", "macadamia": ". {P} {A5}", "corn": ". H . ."}
_TAKING_ORDER = (4, 0, 7, 2, 5, 8, 1, 6, 3)  # of a player's dice, counted in the order that they are spent
_LEFT_OVER = ((1,), (2,), (1,), (3,), (2, 5, 1))

_STEP_MM, _ROLLS_MM, _TRAY_MM, _CELL_MM, _MOVES_MM = 8.0, 23.0, 19.5, 9.0, 60.0
_UNTAKEN, _FREE = "#9a9087", "#b0359a"
_FARM = {"peanut": (0, 0, 33), "macadamia": (34.5, 0, 33), "pine": (0, 1, 25), "corn": (26.5, 1, 41)}  # x, row, width


class Move(NamedTuple):
    cell: Cell
    number: int
    dice: tuple[int, ...] = ()  # none for a free number


class Player(NamedTuple):
    taken: list[int]  # in that order
    tray: list[int]  # row by row
    moves: Sequence[Move]
    spent: set[int]  # places on the tray

    @property
    def numbers(self) -> dict[Cell, int]:
        return {move.cell: move.number for move in self.moves}

    @property
    def thick_boxes(self) -> list[int]:
        return list(dict.fromkeys(move.number for move in self.moves if move.cell.zone == "corn"))


class Roll(NamedTuple):
    picks: list[tuple[int, int]]  # seat and die
    left_over: tuple[int, ...]


class FirstRound(NamedTuple):
    farm: Board
    rolls: list[Roll]
    players: dict[int, Player]


def first_round(board: Board) -> FirstRound:
    """Plays the teaching example on a little farm with that board's options and tray, and no icon that it lacks."""
    badges = {icon: next((each for each in (icon, WHEEL) if each in board.icons), PLAIN) for icon in "PM"}
    badges |= {almond: almond if board.has_almonds else PLAIN for almond in ("A1", "A5")}
    drawn = {name: rows.format_map(badges).split("/") for name, rows in _PIECES.items()}
    zones = (Zone(name, tuple(tuple(row.split()) for row in rows)) for name, rows in drawn.items())
    farm = replace(board, zones=tuple(zones))
    players = {seat: _player(farm, *plan) for seat, plan in enumerate(_plans(farm), 1)}
    waiting = {seat: iter(player.taken) for seat, player in players.items()}
    rolls = [
        Roll([(seat, next(waiting[seat])) for seat in picking_order(PLAYERS, 0, index)], _LEFT_OVER[index])
        for index in range(PASSES)
    ]
    return FirstRound(farm, rolls, players)


def _plans(farm: Board) -> Iterator[tuple[list[Move], list[int]]]:
    """Yields each player's moves, and the dice that they leave unused."""

    def move(zone: str, row: int, column: int, *dice: int) -> Move:
        return Move(Cell(zone, row, column), sum(dice), dice)

    def pine(row: int, column: int, *dice: int) -> Move:
        return (
            move("pine", row, column, *dice)
            if farm.options.pine_dice == "sum"
            else Move(Cell("pine", row, column), 4, (4, 4))
        )

    def earning(paid: Move, zone: str, row: int, column: int, number: int) -> list[Move]:
        """With that free number, if its cell has an icon."""
        return [paid, Move(Cell(zone, row, column), number)] if farm.icon(paid.cell) else [paid]

    peanuts = [move("peanut", 1, 1, 3), move("peanut", 1, 2, 5)]
    macadamias = [move("macadamia", 0, 0, 2), *earning(move("macadamia", 0, 1, 2, 4), "peanut", 0, 1, 1)]
    yield [*peanuts, *macadamias, pine(1, 0, 1, 6), move("corn", 0, 2, 4)], [6]
    pines = [pine(1, 1, 3, 5), *earning(pine(0, 1, 2, 6), "macadamia", 0, 0, 3)]
    fields = [move("corn", 0, 2, 6), move("corn", 0, 3, 6), move("peanut", 0, 0, 4), move("peanut", 0, 1, 2)]
    next_column = sum(each.cell.zone == "macadamia" for each in pines)
    yield [*pines, *fields, *earning(move("macadamia", 0, next_column, 3), "peanut", 0, 2, 5)], []


def _player(farm: Board, moves: list[Move], unused: list[int]) -> Player:
    dice = [*(die for move in moves for die in move.dice), *unused]
    while (places := _places(farm, moves)) is None:  # a board's own tray may not allow them all
        moves = moves[:-1]
    others = [place for place in range(TRAY_DICE) if place not in places]
    tray = [die for _, die in sorted(zip((*places, *others), dice, strict=True))]
    return Player([dice[index] for index in _TAKING_ORDER], tray, moves, set(places))


def _places(farm: Board, moves: Sequence[Move]) -> tuple[int, ...] | None:
    """Finds a square for each die that is spent: in the order of taking, where the rules allow that."""

    @cache
    def rest(done: int, free: frozenset[int]) -> tuple[int, ...] | None:
        if done == len(moves):
            return ()
        count, spent = len(moves[done].dice), TRAY_DICE - len(free)
        usual = tuple(_TAKING_ORDER.index(spent + index) for index in range(count))
        allowed = free & farm.squares(moves[done].cell.zone)
        choices = pairs_among(allowed, farm.options) if count == 2 else permutations(allowed, count)
        for choice in sorted(choices, key=lambda each: (set(each) != set(usual), each)):
            if (later := rest(done + 1, free - set(choice))) is not None:
                return (*(usual if set(choice) == set(usual) else choice), *later)
        return None

    return rest(0, frozenset(range(TRAY_DICE)))


def draw_first_round(pen: Pen, words: Words, order: KitOrder, area: Rect) -> None:
    farm, rolls, players = first_round(order.board)
    rest = _step(pen, words, "take", draw_heading(pen, words("rulebook.first_title"), area))
    pitch = (rest.width + 2) / len(rolls)
    for index, roll in enumerate(rolls):
        _roll(pen, words, index + 1, roll, Rect(rest.x + index * pitch, rest.y, pitch - 2, _ROLLS_MM))
    rest = _step(pen, words, "act", rest.below(rest.y + _ROLLS_MM + 1))
    for seat, player in players.items():
        half = rest._replace(x=rest.x + (seat - 1) * (rest.width / 2 + 1), width=rest.width / 2 - 1)
        pen.box(half, None, pen.tones().dark, 0.2, radius=3)
        draw_seat(pen, seat, half.x + 6, half.y + 6, 3.6)
        pen.text(words("terms.seat", seat=seat), half.x + 11.5, half.y + 6, 11, pen.tones().dark, bold=True)
        tray = Rect(half.x + _MOVES_MM - _TRAY_MM - 1, half.y + 2, _TRAY_MM, _TRAY_MM)
        pen.paragraph(words(f"rulebook.first_{order.dice}"), Rect(half.x + 2.5, half.y + 10.5, 35, 11), 7.5)
        _tray(pen, player, tray, is_written=order.layout == 2)
        _moves(pen, words, farm, player, half.below(tray.bottom + 1.5)._replace(width=_MOVES_MM + 1))
        _farm(pen, words, farm, player, Rect(half.x + _MOVES_MM + 1.5, half.y + 2, 67.5, half.height - 4))


def _step(pen: Pen, words: Words, step: str, area: Rect) -> Rect:
    line = area._replace(height=_STEP_MM - 0.6)
    left = pen.text(words(f"rulebook.{step}_title"), line.x + 1, line.centre[1], 10, pen.tones().dark, bold=True) + 3
    pen.paragraph(words(f"rulebook.first_{step}"), line._replace(x=left, width=line.right - left), 8.5)
    return area.below(area.y + _STEP_MM)


def _roll(pen: Pen, words: Words, number: int, roll: Roll, card: Rect) -> None:
    tones = pen.tones()
    pen.box(card, tones.pale, tones.dark if pen.mono else None, 0.2, radius=2)
    title = words("rulebook.first_roll", which=words(f"kit.pass_{number}"), seat=roll.picks[0][0])
    pen.text(title, card.centre[0], card.y + 3.4, 8.5, tones.dark, bold=True, align="centre")
    dice = [*(die for _, die in roll.picks), *roll.left_over]
    spots = [card.centre[0] + (index - (len(dice) - 1) / 2) * 9.6 for index in range(len(dice))]
    for index, (x, die) in enumerate(zip(spots, dice, strict=True)):
        draw_die(pen, square(x, card.y + 10.6, 7.6), die, pen.ink if index < len(roll.picks) else pen.colour(_UNTAKEN))
    for index, (x, (seat, _)) in enumerate(zip(spots, roll.picks, strict=False)):
        draw_seat(pen, seat, x, card.y + 18.6, 2.6, filled=index == 0)
        if index:
            draw_arrow(pen, x - 6.2, card.y + 18.6, 2.8, 0, tones.dark)
    spare = spots[len(roll.picks) :]
    pen.text(words("rulebook.first_left"), sum(spare) / len(spare), card.y + 18.6, 7.5, align="centre")


def _tray(pen: Pen, player: Player, tray: Rect, is_written: bool) -> None:
    if not is_written:
        pen.box(tray.grown(0.4), pen.tones().mid, pen.ink if pen.mono else None, 0.2, radius=1.6)
    for place, die in enumerate(player.tray):
        box = tray.ninth(place)
        if is_written:
            pen.box(box, WHITE, pen.tones().dark, CELL_LINE_MM)
            if place in player.spent:
                pen.stroke(box.grown(-0.9).corners[::2], pen.colour(_UNTAKEN), 0.2)
            draw_number(pen, box, die, BALLPOINT)
        else:
            draw_die(pen, box.grown(-0.5), die, pen.ink)


def _moves(pen: Pen, words: Words, farm: Board, player: Player, area: Rect) -> None:
    """Draws a player's moves, one line a number: the dice or the icon that paid for it, and where it went."""
    unused = [player.tray[place] for place in range(TRAY_DICE) if place not in player.spent]
    pitch = min(7.5, (area.height - 1.5) / (len(player.moves) + bool(unused)))
    lines = [area._replace(y=area.y + index * pitch, height=pitch) for index in range(len(player.moves) + 1)]
    for index, (move, line) in enumerate(zip(player.moves, lines, strict=False)):
        if not move.dice:
            draw_badge(pen, square(line.x + 10.4, line.centre[1], 5), farm.token(player.moves[index - 1].cell))
        _line(pen, line, move.dice, _in_words(words, move), pen.ink if move.dice else pen.colour(_FREE))
    if unused:
        _line(pen, lines[-1], tuple(unused), words("rulebook.first_unused"), pen.ink)


def _line(pen: Pen, line: Rect, dice: tuple[int, ...], text: str, colour: str) -> None:
    left = line.x + 5 + 5.4 * max(0, 2 - len(dice))
    for index, die in enumerate(dice):
        draw_die(pen, square(left + 5.4 * index, line.centre[1], 4.8), die, pen.ink)
    arrow = left + 5.4 * len(dice) - 2 if dice else line.x + 13.8
    draw_arrow(pen, arrow, line.centre[1], 2.6, 0, pen.ink)
    pen.text(text, arrow + 3.8, line.centre[1], 8, colour)


def _in_words(words: Words, move: Move) -> str:
    is_sum = len(move.dice) == 2 and sum(move.dice) == move.number
    number = f"{move.dice[0]} + {move.dice[1]} = {move.number}" if is_sum else move.number
    key = "rulebook.first_move" if move.dice else "rulebook.first_free"
    return words(key, zone=words(f"terms.{move.cell.zone}"), number=number)


def _farm(pen: Pen, words: Words, farm: Board, player: Player, area: Rect) -> None:
    free = [move.cell for move in player.moves if not move.dice]
    height = (area.height - 1.5) / 2
    for zone in farm.zones:
        x, row, width = _FARM[zone.name]
        panel, tones = Rect(area.x + x, area.y + row * (height + 1.5), width, height), pen.tones(zone.name)
        pen.box(panel, tones.pale, tones.dark if pen.mono else tones.mid, 0.3, radius=2)
        pen.text(words(f"terms.{zone.name}"), panel.centre[0], panel.y + 4, 8.5, tones.dark, bold=True, align="centre")
        x, y = panel.below(panel.y + 5).centre
        if zone.name == "corn":
            draw_thick_boxes(pen, Rect(x - 15.8, y - 9, 7, 7), player.thick_boxes)
            y += 4.5
        first = Rect(x - zone.columns * _CELL_MM / 2, y - zone.rows * _CELL_MM / 2, _CELL_MM, _CELL_MM)
        draw_piece(pen, zone, first, player.numbers, free, _FREE)

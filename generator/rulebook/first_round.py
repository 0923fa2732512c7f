"""Draws the first round that the rules illustrate."""

from ...engine.rules.board import TRAY_DICE, Board
from ...templates.geometry import Rect
from ...templates.palette import WHITE
from ...templates.words import Words
from ..order import KitOrder
from ..parts import BALLPOINT, CELL_LINE_MM, draw_arrow, draw_badge, draw_die, draw_number, draw_seat, square
from ..pen import Pen
from .lessons import Move, Player, Roll, first_round
from .parts import draw_heading, draw_piece, draw_thick_boxes

_STEP_MM, _ROLLS_MM, _TRAY_MM, _CELL_MM, _MOVES_MM = 8.0, 23.0, 19.5, 9.0, 60.0
_UNTAKEN, _FREE = "#9a9087", "#b0359a"
_FARM = {"peanut": (0, 0, 33), "macadamia": (34.5, 0, 33), "pine": (0, 1, 25), "corn": (26.5, 1, 41)}  # x, row, width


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

"""Bots' games on printed sheets, in the handwriting of people whom training never saw."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from numpy.random import Generator

from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.boxes import SCORE_PARTS, Box
from farmster.engine.rules.sheet import Sheet, claim_boxes
from farmster.engine.rules.zones import check_placement
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.scanner.simulation.camera import Camera
from farmster.scanner.simulation.hand import Hand, random_hand
from farmster.scanner.simulation.paper import Page, printed_page
from farmster.templates.built_in import built_in_board
from farmster.templates.layouts import board_layout, tracker_boxes
from training.habits import (
    Drawn,
    Habits,
    badges_on,
    marked,
    random_habits,
    unforeseen_habits,
    with_sheet_habits,
)
from training.handwriting import WITH_WRITERS, Samples, Writer, writers

from .real_ink import FORMS, real_hand

BOARD = built_in_board()
BOXES = board_layout(BOARD).boxes
PLAYERS = 4
MIXES = ("usual", "real-ink", "unforeseen")

_MARKED_EVERY = 3  # sheets
_CARELESS_EVERY = 4  # games; each of their sheets gets an illegal number
_MISADDED_SHARE = 0.1
_REVERSING_SHARE = 0.06  # of marked sheets
_REVERSIBLE = (2, 3, 4, 5, 6, 7, 9)


class Truth(NamedTuple):
    """What one player really wrote."""

    seat: int
    values: Mapping[Box, int]
    marks: Mapping[Box, Drawn]
    planted: Box | None = None  # holds an illegal number
    misadded: tuple[str, ...] = ()  # these own sums are wrong
    source: str = ""  # of the handwriting
    writer: int = 0
    is_marked: bool = False


class SimulatedPlayer(NamedTuple):
    truth: Truth
    hand: Hand
    habits: Habits


def players_of(
    number: int, handwriting: Path, group: str, rng: Generator, sources: Sequence[str] = (), mix: str = MIXES[0]
) -> list[SimulatedPlayer]:
    """One writer of each source. Games with different numbers, or of different groups, share nothing else."""
    game, sources = seeded_game(BOARD, PLAYERS, 2 * number + (group == "test")), sources or WITH_WRITERS
    players = []
    for sheet in game.sheets:
        people = writers(handwriting, sources[(number + sheet.seat) % len(sources)], group)
        writer = people[int(rng.integers(len(people)))]
        planted, misadded = None, tuple[str, ...]()
        if number % _CARELESS_EVERY == 0:
            planted, sheet = _with_an_illegal_number(sheet, rng)
        elif rng.random() < _MISADDED_SHARE:
            misadded, sheet = _with_a_wrong_sum(sheet, rng)
        is_marked = (number // _MARKED_EVERY + sheet.seat) % _MARKED_EVERY == 0
        truth = Truth(sheet.seat, sheet.values, {}, planted, misadded, writer.source, writer.id, is_marked)
        hand, habits = random_hand(_samples(writer), rng), Habits()
        if mix == "real-ink":
            form = FORMS[group][sheet.seat % len(FORMS[group])]
            truth, hand = truth._replace(source=form, is_marked=False), real_hand(handwriting, form, rng)
        elif mix == "unforeseen":
            truth, habits = truth._replace(is_marked=True), unforeseen_habits(rng)
        elif is_marked:
            habits = with_sheet_habits(random_habits(rng), rng)
            if rng.random() < _REVERSING_SHARE:
                hand = hand._replace(reversed_digits=frozenset(rng.choice(_REVERSIBLE, 2).tolist()))
        players.append(SimulatedPlayer(truth, hand, habits))
    return players


def written_board(player: SimulatedPlayer, rng: Generator, dice: str = "tray") -> tuple[Page, Truth]:
    order = _some_kit(rng)._replace(dice=dice)
    boxes, truth = board_layout(BOARD, order.layout).boxes, player.truth
    badges = badges_on(BOARD, boxes)
    page, marks = marked(_blank(order, truth.seat - 1), boxes, truth.values, player.hand, player.habits, rng, badges)
    return page, truth._replace(values={box: n for box, n in truth.values.items() if box in boxes}, marks=marks)


def written_tracker(players: Sequence[SimulatedPlayer], rng: Generator) -> tuple[Page, list[Truth]]:
    """Everyone logs their own row."""
    page, boxes, logs = _blank(_some_kit(rng), PLAYERS), tracker_boxes(PLAYERS), []
    for truth, hand, habits in players:
        row: dict[Box, Box] = {die: die.on_sheet for die in boxes if getattr(die, "seat", None) == truth.seat}  # type: ignore[union-attr]
        dice = {die: truth.values[on_sheet] for die, on_sheet in row.items()}
        page, marks = marked(page, {die: boxes[die] for die in row}, dice, hand, habits, rng)
        values = {row[die]: face for die, face in dice.items()}
        logs.append(truth._replace(values=values, marks={row[die]: mark for die, mark in marks.items()}))
    return page, logs


def as_decoded(shot: Camera) -> Camera:
    """The scanner decodes 12 megapixels at half their size. Simulating only that is seven times quicker."""
    width, height = shot.size
    return shot._replace(size=(width // 2, height // 2), blur_px=shot.blur_px / 2, noise=shot.noise / 2)


def _with_an_illegal_number(sheet: Sheet, rng: Generator) -> tuple[Box, Sheet]:
    cells = list(sheet.numbers(BOARD.cells))
    while True:
        cell = cells[rng.integers(len(cells))]
        changed = sheet.with_values({cell: int(rng.integers(1, 13))})
        if check_placement(BOARD, changed, BOARD.options):
            return cell, changed


def _with_a_wrong_sum(sheet: Sheet, rng: Generator) -> tuple[tuple[str], Sheet]:
    part = SCORE_PARTS[rng.integers(len(SCORE_PARTS))]
    right, by = sheet.claimed(part) or 0, int(rng.choice([1, 2, 3, 10]))
    return (part,), sheet.with_values(
        claim_boxes(part, right - by if right >= by and rng.random() < 0.5 else right + by)
    )


def _some_kit(rng: Generator) -> KitOrder:
    return KitOrder(
        BOARD, PLAYERS, ("both", "ko", "en")[rng.integers(3)], ink="mono" if rng.random() < 0.3 else "colour"
    )


@cache
def _samples(writer: Writer) -> Samples:
    return Samples(writer)


@cache
def _kit(order: KitOrder) -> bytes:
    return make_kit(order).pdf


def _blank(order: KitOrder, index: int) -> Page:
    return printed_page(_kit(order), index)

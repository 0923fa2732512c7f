"""Simulated sheets and photos of one fixed game."""

from functools import cache
from io import BytesIO

import cv2
import numpy as np
from PIL import Image

from farmster.app import jobs
from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.boxes import Die
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.scanner.io.sources import PhotoFile
from farmster.scanner.simulation.camera import Camera, as_jpeg, photograph
from farmster.scanner.simulation.hand import Hand
from farmster.scanner.simulation.ink import Ink, WritingPen
from farmster.scanner.simulation.paper import filled, printed_page
from farmster.scanner.simulation.strokes import drawn_digits
from farmster.templates.built_in import built_in_board
from farmster.templates.layouts import board_layout, tracker_boxes

BOARD = built_in_board()
BOXES = board_layout(BOARD).boxes
GAME = seeded_game(BOARD, 2, seed=3, strategy="greedy")
FOUR = seeded_game(BOARD, 4, seed=5, strategy="greedy")
QUICK = Camera(size=(1800, 1350), tilt=8, skew=3, curl_mm=3)


def rng(seed=0):
    return np.random.default_rng(seed)


def neat_hand(seed=0):
    return Hand(drawn_digits(rng(seed)), WritingPen(0.5, (25, 35, 110), 0.15), wander=0.04)


@cache
def _pages(order):
    return make_kit(order).pdf


@cache
def blank(index=0, board=BOARD, players=4, names=()):
    """The boards, and then the tracker."""
    only, page = ("boards", index) if index < players else ("tracker", 0)
    return printed_page(_pages(KitOrder(board, players, names=tuple(names), only=only)), page, 8)


def written(sheet, board=BOARD, printed_seat=None):
    page = blank((printed_seat or sheet.seat) - 1, board)
    return filled(page, board_layout(board).boxes, sheet.values, neat_hand(sheet.seat), rng(sheet.seat))


def tracker(game):
    players = len(game.sheets)
    values = {sheet.as_printed(box): value for sheet in game.sheets for box, value in sheet.values.items()}
    return filled(blank(players, players=players), tracker_boxes(players), values, neat_hand(), rng())


def drawn_on(page, draw):
    ink = Ink(page.pixels.shape, page.px_per_mm)
    draw(neat_hand(), ink)
    return page._replace(pixels=ink.onto(page.pixels, neat_hand().pen, rng()))


def shoot(*pages, seed=0, **changes):
    return as_jpeg(photograph(pages, QUICK._replace(**changes), rng(seed)))


@cache
def photo(seat):
    return shoot(written(GAME.sheets[seat - 1]), seed=seat)


def with_a_coin_on(page, rect):
    pixels = page.pixels.copy()
    centre = np.multiply(page.on_paper(rect).centre, page.px_per_mm).astype(int).tolist()
    cv2.circle(pixels, centre, int(0.62 * rect.width * page.px_per_mm), (150, 125, 80), cv2.FILLED, cv2.LINE_AA)
    return page._replace(pixels=pixels)


@cache
def photo_with_a_doubt():
    """Seat 1, with no own sums and a coin on a peanut cell that the game left empty. Returns it and that cell."""
    sheet = GAME.sheets[0].only(lambda box: box.kind != "claimed")
    cell = next(cell for cell in BOARD.cells if cell not in sheet.values and BOARD.token(cell) == ".")
    return shoot(with_a_coin_on(written(sheet), BOXES[cell])), cell


def saved_as(image, kind, **settings):
    file = BytesIO()
    image.save(file, kind, **settings)
    return file.getvalue()


def opened(content):
    return Image.open(BytesIO(content))


def scan(*contents, **table):
    files = [PhotoFile(f"{number}.jpg", content) for number, content in enumerate(contents, 1)]
    return jobs.scan_game(files, jobs.GameSetup(**table)).verdict


def on_board(sheet):
    return {field: value for field, value in sheet.values.items() if not isinstance(field, Die)}


def codes(verdict):
    return [problem.code for problem in verdict.problems]

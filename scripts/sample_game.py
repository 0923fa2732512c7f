"""Remakes the web app's sample game: `python scripts/sample_game.py`.

Bots play, one slips and one misadds, a simulated hand and camera follow, and the scanner's readings are kept.
"""

import shutil
from dataclasses import replace
from io import BytesIO

import numpy as np
from PIL import Image

from farmster.app import jobs
from farmster.app.storage import LEDGER
from farmster.app.web.sample import SAMPLE_FOLDER
from farmster.engine.bots.match import seeded_game
from farmster.engine.files import write_whole
from farmster.engine.formats.ledger_file import ledger_json
from farmster.engine.ledger.facts import BoardRead, TitleGiven
from farmster.engine.rules.game import Game
from farmster.engine.rules.score import scores
from farmster.engine.rules.sheet import claim_boxes
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.scanner.io.sources import PhotoFile
from farmster.scanner.simulation.camera import as_jpeg, ordinary_camera, photograph
from farmster.scanner.simulation.hand import random_hand
from farmster.scanner.simulation.paper import filled, printed_page
from farmster.scanner.simulation.strokes import drawn_digits
from farmster.templates.built_in import built_in_board
from farmster.templates.layouts import board_layout

NAMES, SEED = ("Mina", "Joon", "Bori"), 1
TITLE = "Simulated photos · 합성한 사진"  # so that its report and picture say so too
BOARD = built_in_board()


def played() -> Game:
    game = seeded_game(BOARD, len(NAMES), SEED)
    slipping = game.sheets[1]
    cell = next(cell for cell in slipping.numbers(BOARD.zone("pine").cells) if BOARD.almonds(cell) > 1)
    game = game.with_sheet(slipping.with_values({cell: slipping.values[cell] - 1}))
    for sheet, score in zip(game.sheets, scores(game).values(), strict=True):
        if sheet.seat == len(NAMES):
            score = score._replace(almonds=score.almonds - 4, total=score.total - 4)
        for part, points in score._asdict().items():  # the first player has not added up, so nothing vouches
            sheet = sheet.with_values(claim_boxes(part, points if sheet.seat > 1 else None))
        game = game.with_sheet(sheet)
    return game


def photos(game: Game) -> list[PhotoFile]:
    """A coin lies on one of the first player's numbers."""
    rng, boxes, files = np.random.default_rng(SEED), board_layout(BOARD).boxes, []
    kit = make_kit(KitOrder(BOARD, len(NAMES), names=NAMES)).pdf
    for index, sheet in enumerate(game.sheets):
        page = filled(printed_page(kit, index), boxes, sheet.values, random_hand(drawn_digits(rng), rng), rng)
        if index == 0:
            rect = page.on_paper(boxes[next(cell for cell in BOARD.zone("peanut").cells if cell in sheet.values)])
            ys, xs = np.indices(page.pixels.shape[:2]) / page.px_per_mm
            page.pixels[np.hypot(xs - rect.x - 2, ys - rect.y - 1) < 0.55 * rect.width] = (170, 140, 80)
        files.append(PhotoFile(f"{sheet.seat}.jpg", as_jpeg(photograph([page], ordinary_camera(rng), rng))))
    return files


def main() -> None:
    read = jobs.scan_game(photos(played()), jobs.GameSetup(), pictures=True)
    shutil.rmtree(SAMPLE_FOLDER, ignore_errors=True)
    named = (
        replace(fact, sheet=replace(fact.sheet, name=name))
        for fact, name in zip(read.ledger.facts, NAMES, strict=True)
        if isinstance(fact, BoardRead)
    )
    write_whole(SAMPLE_FOLDER / LEDGER, ledger_json([*map(jobs.stored_fact, (*named, TitleGiven("title", TITLE)))]))
    for name, jpeg in read.pictures.items():
        Image.open(BytesIO(jpeg)).save(SAMPLE_FOLDER / name, quality=45, optimize=True)  # every phone downloads these


if __name__ == "__main__":
    main()

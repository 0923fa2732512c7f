"""The scanner under each hard condition, on games of its own: `python -m benchmarks.robustness SHARED`."""

import argparse
from collections import Counter
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from farmster.engine.rules.boxes import Box
from farmster.engine.rules.sheet import TRAY_LAYOUT, Reason, Sheet
from farmster.scanner.pixels import Floats
from farmster.scanner.simulation.camera import as_jpeg, ordinary_camera, photograph
from farmster.scanner.simulation.paper import Page

from .conditions import CONDITIONS, OBSTACLES, shot_with
from .games import Photographed, parser_for, seated, seen
from .outcomes import outcome_of
from .sheets import BOARD, BOXES, Truth, players_of, written_board
from .tally import out_of, print_table

_ORDINARY, _REAL_PAPER, _WHOLE_TABLE = "ordinary", "real light and creases", "four sheets in one photo"
_NAMES = (_ORDINARY, *CONDITIONS, _REAL_PAPER, _WHOLE_TABLE, *OBSTACLES)
_GAMES_APART = 1000  # between the conditions' game numbers, which the accuracy benchmark leaves unused


def main() -> None:
    parser = parser_for(__doc__, games=4)
    parser.add_argument("--only", nargs="+", choices=_NAMES, default=_NAMES, metavar="CONDITION")
    arguments = parser.parse_args()
    heading = ["condition", "sheets read", "written cells misread", "checks", "sheets with a silent misread"]
    rows = (_row(name, _counts(name, arguments)) for name in arguments.only if name not in OBSTACLES)
    print_table([*heading, "final but wrong"], rows)
    covered = ((name, _counts(name, arguments)) for name in arguments.only if name in OBSTACLES)
    print_table(
        ["written cell under", "known to be hidden", "outlined, as own sums do not vouch", "guessed right"],
        (
            [name, *(out_of(counts, key, "sheets") for key in ("hidden", "outlined", "guessed"))]
            for name, counts in covered
        ),
    )


def _row(name: str, counts: Counter[str]) -> list[object]:
    read = f"{counts['sheets']} of {counts['sheets'] + counts['unread']}"
    wrong = f"{counts['written'] - counts['written_right']} of {counts['written']}"
    return [name, read, wrong, counts["checks"], counts["unlisted"], counts["final_but_wrong"]]


def _counts(name: str, arguments: argparse.Namespace) -> Counter[str]:
    counts: Counter[str] = Counter()
    first = _GAMES_APART * (1 + _NAMES.index(name))
    for number in range(first, first + arguments.games):
        game = seen(f"hard-{number}", partial(_photographed, name, number, arguments), arguments)
        outcome = outcome_of(seated(game), game.truths)
        counts += outcome.game
        for (truth, counted), player in zip(outcome.sheets, outcome.first.players, strict=True):
            counts += counted + _under_the_obstacle(truth, player.sheet)
    return counts


def _covered(truth: Truth) -> Box:
    written = [cell for cell in BOARD.cells if cell in truth.values]
    return written[sum(truth.values.values()) % len(written)]


def _under_the_obstacle(truth: Truth, sheet: Sheet) -> Counter[str]:
    box = _covered(truth)
    return Counter(
        hidden=any((doubt.box, doubt.reason) == (box, Reason.HIDDEN) for doubt in sheet.uncertain),
        outlined=any(doubt.box == box for doubt in sheet.doubts),
        guessed=box in sheet.values,
    )


def _photographed(name: str, number: int, arguments: argparse.Namespace) -> Photographed:
    rng = np.random.default_rng(number)
    players = players_of(number, arguments.shared / "handwriting", "test", rng, arguments.sources)
    boards = [written_board(player, rng) for player in players]
    if name == _WHOLE_TABLE:
        photos = [as_jpeg(photograph([page for page, _ in boards], ordinary_camera(rng)._replace(fill=0.97), rng))]
    else:
        photos = [_picture(name, page, _covered(truth), arguments.shared, rng) for page, truth in boards]
    return Photographed([truth for _, truth in boards], photos, TRAY_LAYOUT)


def _picture(name: str, page: Page, covered: Box, shared: Path, rng: Generator) -> bytes:
    if name in CONDITIONS:
        return CONDITIONS[name](page, rng)
    if name == _REAL_PAPER:
        invoices = sorted((shared / "real-files" / "paper").glob("*.jpg"))
        page = _in_real_light(page, invoices[rng.integers(len(invoices))])
    elif name in OBSTACLES:
        page = OBSTACLES[name](page, BOXES[covered], rng)
    glares = {"light": (1.0, 1.0, 1.0), "unevenness": 0} if name == "glare" else {}
    return as_jpeg(shot_with(page, rng, **glares))


def _in_real_light(page: Page, photo: Path) -> Page:
    light = cv2.resize(_without_print(photo), page.pixels.shape[1::-1])
    return page._replace(pixels=(page.pixels * light).astype(np.uint8))


@cache
def _without_print(photo: Path) -> Floats:
    """The middle of a photographed invoice, with its text closed over, leaves the paper's own light."""
    whole = np.asarray(cv2.imread(str(photo)))[..., ::-1]
    height, width = whole.shape[:2]
    middle = np.rot90(whole[height // 5 : -height // 5, width // 4 : -width // 4]).copy()
    paper = cv2.medianBlur(cv2.morphologyEx(middle, cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8)), 5)
    light: Floats = np.minimum(paper / np.float32(np.percentile(paper, 98)), 1)
    return light


if __name__ == "__main__":
    main()

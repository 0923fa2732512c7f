"""What nobody foresaw never changes a total unseen: `python -m benchmarks.accidents SHARED`.

Each trial is a legal sheet with random ink in some cells, or with patches faded, whitened or covered. Every other one
has no own sums. It passes if the total is right once a player has mended what the check shows.
"""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from farmster.engine.rules.boxes import Claim, Die
from farmster.engine.rules.game import Game
from farmster.engine.thresholds import CLEAR
from farmster.scanner.simulation.paper import Page
from farmster.scanner.simulation.strokes import Digits
from farmster.templates.geometry import Rect
from training.habits import Habits

from .marks import any_writer, marked_outcome, parser_with_a_group
from .sheets import BOARD, BOXES
from .tally import out_of, print_table


class Accident(NamedTuple):
    name: str
    befall: Callable[[Page, Rect, Generator], Page]


def _points(page: Page, around: Rect, spread: float, count: int, rng: Generator) -> np.ndarray:
    centre = np.array(page.on_paper(around).centre)
    points: np.ndarray = (centre + around.width * rng.uniform(-spread, spread, (count, 2))) * page.px_per_mm
    return points.round().astype(np.int32)


def _inked(page: Page, cell: Rect, rng: Generator) -> Page:
    """Draws a few strokes, curves, dots or blots, in a pen of any colour and width."""
    cover, width = np.zeros(page.pixels.shape[:2], np.uint8), round(rng.uniform(0.3, 1.2) * page.px_per_mm)
    for _ in range(rng.integers(1, 5)):
        points, kind = _points(page, cell, 0.42, int(rng.integers(2, 7)), rng), rng.integers(4)
        axes = (rng.uniform(0.04, 0.3, 2) * cell.width * page.px_per_mm).astype(int).tolist()
        if kind == 0:
            cv2.polylines(cover, [points], False, 255, width, cv2.LINE_AA)
        elif kind == 1:
            turns = rng.uniform(0, 360, 3).tolist()
            cv2.ellipse(
                cover, points[0].tolist(), axes, turns[0], turns[1], turns[1] + turns[2], 255, width, cv2.LINE_AA
            )
        elif kind == 2:
            for point in points:
                cv2.circle(cover, point.tolist(), width, 255, cv2.FILLED, cv2.LINE_AA)
        else:
            cv2.fillPoly(cover, [points], 255, cv2.LINE_AA)
    colour = rng.permutation([rng.uniform(0, 0.6), *rng.uniform(0, 1, 2)])
    return page._replace(pixels=(page.pixels * (1 - cover[..., None] / 255 * (1 - colour))).astype(np.uint8))


def _blended(page: Page, near: Rect, colour: object, strength: float, rng: Generator) -> Page:
    """Mixes a colour into an oval patch, at least one cell wide, with an edge that may be soft."""
    cover = np.zeros(page.pixels.shape[:2], np.float32)
    axes = (rng.uniform(0.55, 1.6, 2) * near.width * page.px_per_mm).astype(int).tolist()
    cv2.ellipse(cover, _points(page, near, 0.5, 1, rng)[0].tolist(), axes, rng.uniform(0, 180), 0, 360, strength, -1)
    share = cv2.blur(cover, (int(rng.uniform(0.2, 5) * page.px_per_mm),) * 2)[..., None]
    return page._replace(pixels=(page.pixels * (1 - share) + share * np.array(colour)).astype(np.uint8))


ACCIDENTS = (
    Accident("ink", _inked),
    Accident("faded", lambda page, near, rng: _blended(page, near, 255, rng.uniform(0.5, 0.95), rng)),
    Accident("whitened", lambda page, near, rng: _blended(page, near, 255, 1, rng)),
    Accident("covered", lambda page, near, rng: _blended(page, near, rng.uniform(0, 255, 3), 1, rng)),
)


def trial(seed: int, digits_of: Callable[[Generator], Digits]) -> Counter[str]:
    """Lets one kind of accident befall up to four cells of a neat sheet."""
    accident, has_own_sums = ACCIDENTS[seed // 2 % len(ACCIDENTS)], seed % 2

    def befallen(page: Page, rng: Generator) -> Page:
        for place in rng.integers(len(BOARD.cells), size=rng.integers(1, 5)):
            page = accident.befall(page, BOXES[BOARD.cells[place]], rng)
        return page

    outcome = marked_outcome(seed, digits_of, lambda _: Habits(), Die if has_own_sums else (Die, Claim), befallen)
    is_wrong = not outcome.game["unread"] and not outcome.game["right_in_the_end"]
    is_excused = (
        is_wrong and not has_own_sums and _gained_only_numbers(outcome.last.game, set(outcome.sheets[0][0].values))
    )
    return Counter(
        trials=1,
        refused=outcome.game["unread"],
        checked=outcome.first.has_doubts,
        excused=is_excused,
        wrong=is_wrong and not is_excused,
    )


def _gained_only_numbers(game: Game, written: set[object]) -> bool:
    """Whether the only difference is ink that is as clearly a number as the player's own, which no one could tell."""
    sheet = game.sheets[0]
    differing = [cell for cell in BOARD.cells if (cell in sheet.values) != (cell in written)]
    return bool(differing) and all(cell not in written and sheet.evidence[cell].sureness > CLEAR for cell in differing)


def main() -> None:
    arguments = parser_with_a_group(__doc__, games=800).parse_args()
    counts, digits_of = {accident.name: Counter[str]() for accident in ACCIDENTS}, any_writer(arguments)
    first = 10**6 * (arguments.group == "test")
    for seed in range(first, first + arguments.games):
        counts[ACCIDENTS[seed // 2 % len(ACCIDENTS)].name] += (found := trial(seed, digits_of))
        if found["wrong"] or found["excused"]:
            print(f"Seed {seed} ends with a wrong total{', by a well-formed number' * found['excused']}.")
    print_table(
        ["accident", "photo refused", "needs a check", "wrong total", "wrong by a well-formed number"],
        (
            [name, *(out_of(each, key, "trials") for key in ("refused", "checked", "wrong", "excused"))]
            for name, each in counts.items()
        ),
    )


if __name__ == "__main__":
    main()

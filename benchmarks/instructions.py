"""Whether a sheet stays plain when players draw what the kit tells them to: `python -m benchmarks.instructions SHARED`.

Every row has the same games, writers and cameras. Spent dice are struck out, and no own sum vouches for a reading.
"""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.boxes import Claim, Die
from farmster.engine.rules.dice_audit import DiceCheck
from farmster.scanner.simulation import strokes
from farmster.scanner.simulation.hand import Cancel, random_hand
from farmster.scanner.simulation.ink import Ink
from farmster.scanner.simulation.strokes import Digits
from farmster.templates.layouts import almond_slips, badge_rect, board_layout
from farmster.templates.markers import LAYOUTS
from training import gestures
from training.habits import Habits

from .marks import any_writer, parser_with_a_group, photographed_outcome
from .sheets import BOARD, SimulatedPlayer, Truth, written_board
from .tally import out_of, print_table

ROWS = (
    ("written", ()),
    ("written", ("icons",)),
    ("written", ("almonds",)),
    ("written", ("dice",)),
    ("tray", ()),
    ("tray", ("icons", "almonds")),
)
_MISCOPIED = slice(3, None, 15)  # three dice of the 45


def trial(seed: int, dice: str, drawn: Collection[str], digits_of: Callable[[Generator], Digits]) -> Counter[str]:
    rng, game = np.random.default_rng(seed), seeded_game(BOARD, 2, seed, strategy="greedy")
    game = replace(game, sheets=tuple(each.only(lambda box: not isinstance(box, Claim)) for each in game.sheets))
    boxes, hand = board_layout(BOARD, LAYOUTS[dice]).boxes, random_hand(digits_of(rng), rng)
    values = {box: n for box, n in game.sheets[0].values.items() if box in boxes}
    miscopied = [box for box in values if isinstance(box, Die)][_MISCOPIED]
    others = Truth(1, {box: n for box, n in values.items() if box not in miscopied}, {})
    page, _ = written_board(SimulatedPlayer(others, hand, Habits(struck_dice=1)), rng, dice)
    ink, whim = Ink(page.pixels.shape, page.px_per_mm), np.random.default_rng([seed, 1])
    for die in miscopied:
        box = page.on_paper(boxes[die])
        if "dice" in drawn:
            how = (Cancel.SCRIBBLE, Cancel.BLOT)[whim.integers(2)]
            written = box = hand.correct(ink, values[die] % 6 + 1, values[die], box, whim, how)
        else:
            written = hand.write(ink, values[die], box, whim)
        gestures.spend(ink, hand, written, box, whim, strokes.slant(whim))
    for cell in (cell for cell in BOARD.cells if "icons" in drawn and cell in values and BOARD.icon(cell)):
        icon = page.on_paper(badge_rect(boxes[cell])).moved(*whim.normal(0, 0.3, 2))
        hand.mark(ink, strokes.cross(whim), icon.grown(whim.uniform(-0.3, 0.8)))
    for zone, slip in almond_slips(LAYOUTS[dice]).items() if "almonds" in drawn else ():
        points = sum(BOARD.almonds(cell) for cell in BOARD.zone(zone).cells if cell in values)
        hand.write(ink, points, page.on_paper(slip.below(slip.centre[1])), whim)
    page = page._replace(pixels=ink.onto(page.pixels, hand.pen, whim))
    outcome = photographed_outcome(game, page, Truth(1, values, {}), rng)
    counts = outcome.game + sum((each for truth, each in outcome.sheets if truth.seat == 1), Counter[str]())
    for player in (player for player in outcome.first.players if player.sheet.seat == 1):
        counts.update(plain=not player.sheet.doubts, passed=player.dice_check is DiceCheck.PASSED, dice=len(miscopied))
        counts.update(dice_right=sum(player.sheet.values.get(die) == values[die] for die in miscopied))
    return counts


def main() -> None:
    arguments = parser_with_a_group(__doc__, games=30).parse_args()
    digits_of, seeds = any_writer(arguments), range(arguments.group == "test", 2 * arguments.games, 2)

    def row(dice: str, drawn: Collection[str]) -> list[str]:
        counts = sum((trial(seed, dice, drawn, digits_of) for seed in seeds), Counter[str]())
        figures = (out_of(counts, key, "games") for key in ("plain", "passed", "accused_unasked", "final_but_wrong"))
        return [dice, ", ".join(drawn) or "nothing", *figures, out_of(counts, "dice_right", "dice")]

    heading = ["kit", "drawn", "plain", "dice passed", "accused", "final with a wrong total", "those three dice right"]
    print_table(heading, (row(*each) for each in ROWS))


if __name__ == "__main__":
    main()

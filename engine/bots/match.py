"""Three kinds of bot (random, greedy and look-ahead), and one whole seeded game between them."""

from collections.abc import Sequence
from random import Random

from ..options import Options
from ..rules.board import FACES, PASSES, Board, dice_rolled, picking_order
from ..rules.boxes import CORN_HEADER, TICKED, Box, dice_log, round_ticks
from ..rules.game import Game
from ..rules.score import scores
from ..rules.sheet import Sheet, claim_boxes
from .draft import Draft
from .heuristics import Heuristics, eventual_values, immediate_values
from .moves import Farm, Payments, spend

SKILLS = ("picking", "placing")

_FRESH_TRIES = {"greedy": 1, "lookahead": 4}
_ONLY_NOISE = 1e6  # noise that outweighs every value


class Bot:
    """Keeps the rules: it only ever chooses among the farm's open cells, with dice that the zone may take.

    A `variant` measures what something is worth. It is a zone to fill first, or one of the SKILLS to do without.
    """

    def __init__(self, board: Board, options: Options, strategy: str, variant: str | None = None) -> None:
        self._strategy = strategy
        self._rounds = board.rounds
        self._now = immediate_values(board, options)
        self.picks, self.places = (strategy != "random" and variant != skill for skill in SKILLS)
        values = eventual_values(board, options) if strategy == "lookahead" else self._now
        self.heuristics = Heuristics(board, options, values, variant)

    def act(self, farm: Farm, draft: Draft, round_index: int, rng: Random) -> Farm:
        """Returns the farm after spending this round's dice, as drafted unless a fresh try scores higher."""
        affordable, heuristics = Payments(self.heuristics, draft.tray), self.heuristics
        if self._strategy == "random":
            return spend(farm, heuristics, affordable, 0, _ONLY_NOISE, rng)
        discount = min(0.9, (self._rounds - 1 - round_index) / 3)

        def estimate(tried: Farm) -> float:
            return sum(
                (1 - discount) * self._now[cell]
                + discount * heuristics.values[cell, open_to][1][number]
                + heuristics.bonus[cell.zone]
                for cell, number, open_to in tried.moves[len(farm.moves) :]
            )

        tries = [spend(draft.plan, heuristics, affordable, draft.spent, 0.1, rng)]
        tries += (
            spend(farm, heuristics, affordable, 0, 0.1 + 0.3 * each, rng)
            for each in range(_FRESH_TRIES[self._strategy])
        )
        return max(tries, key=estimate)


def play_game(board: Board, options: Options, bots: Sequence[Bot], seed: int, rounds: int | None = None) -> Game:
    """Plays one game. The sheets come back as tidy players leave them: ticked, logged and added up."""
    rng = Random(seed)
    farms = [Farm(board, options) for _ in bots]
    logs: list[list[list[int]]] = [[] for _ in bots]
    for round_index in range(rounds or board.rounds):
        for index, draft in enumerate(_drafts(bots, farms, round_index, rng)):
            logs[index].append(draft.tray)
            farms[index] = bots[index].act(farms[index], draft, round_index, rng)
    sheets = tuple(_sheet(seat, farm, log) for seat, (farm, log) in enumerate(zip(farms, logs, strict=True), 1))
    game = Game(board, options, sheets)
    for sheet, score in zip(sheets, scores(game).values(), strict=True):
        claims = (claim_boxes(part, points) for part, points in score._asdict().items() if points < 1000)
        game = game.with_sheet(sheet.with_values({box: digit for boxes in claims for box, digit in boxes.items()}))
    return game


def seeded_game(board: Board, players: int, seed: int, strategy: str = "lookahead", rounds: int | None = None) -> Game:
    """Returns a game between equal bots, under the board's own rule options."""
    return play_game(board, board.options, [Bot(board, board.options, strategy)] * players, seed, rounds)


def _drafts(bots: Sequence[Bot], farms: Sequence[Farm], round_index: int, rng: Random) -> list[Draft]:
    drafts = [Draft(farm, bot.heuristics) for bot, farm in zip(bots, farms, strict=True)]
    for pass_index in range(PASSES):
        offered = rng.choices(FACES, k=dice_rolled(len(bots)))
        for seat in picking_order(len(bots), round_index, pass_index):
            bot = bots[seat - 1]
            offered.remove(drafts[seat - 1].take(offered, rng, bot.picks, bot.places))
    return drafts


def _sheet(seat: int, farm: Farm, log: Sequence[Sequence[int]]) -> Sheet:
    values: dict[Box, int] = {}
    values.update(farm.numbers.items())
    corn_in_order = dict.fromkeys(number for cell, number in farm.numbers.items() if cell.zone == "corn")
    values.update(zip(CORN_HEADER, corn_in_order, strict=False))
    for tick, dice, tray in zip(round_ticks(len(log)), dice_log(len(log)), log, strict=True):
        values[tick] = TICKED
        values.update(zip(dice, tray, strict=True))
    return Sheet(seat, values=values)

"""Seeded bot games on every core. A game depends on its seed alone, so the number of cores changes nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine.board_file import board_table
from ...engine.bots import STRATEGIES
from ...engine.bots.match import SKILLS, Bot, play_game
from ...engine.rules.board import ZONES, Board
from ...engine.rules.score import scores
from ...scanner.results import Progress
from ..processes import on_every_core
from .cache import Cache
from .figures import BoardFigures, Group, board_figures, group_figures, skill_figures, zone_first_figures
from .statistics import Moments, Tally

_GAMES_A_BATCH = 10
_SEEDS_A_RUN = 10_000_000
_ZONE_FIRST_SHARE = 8  # each zone is tried in an eighth as many games


class Plan(NamedTuple):
    board: Board
    players: int
    games: int
    strategies: Sequence[str] = STRATEGIES
    seed: int = 1
    tries_quirks: bool = True  # one bot at the table fills a zone first, or picks or places at random

    @property
    def trials(self) -> dict[tuple[str, str | None], int]:
        """Returns how many games for each strategy and quirk."""
        trials: dict[tuple[str, str | None], int] = {(strategy, None): self.games for strategy in self.strategies}
        strongest = max(self.strategies, key=STRATEGIES.index)
        if self.tries_quirks and strongest != "random":
            skills = SKILLS if self.board.options.places_matter else SKILLS[:1]
            trials |= {(strongest, zone): max(2 * self.players, self.games // _ZONE_FIRST_SHARE) for zone in ZONES}
            trials |= {(strongest, skill): max(2 * self.players, self.games) for skill in skills}
        return trials


class _Batch(NamedTuple):
    plan: Plan
    strategy: str
    quirk: str | None
    numbers: range


def simulate(plans: Sequence[Plan], progress: Progress) -> list[BoardFigures]:
    by_plan = [list(_batches(plan)) for plan in plans]
    batches = [batch for some in by_plan for batch in some]
    done, total = 0, sum(len(batch.numbers) for batch in batches)
    figures = []
    progress(done, total)
    with on_every_core(_play, batches) as results:
        for plan, some in zip(plans, by_plan, strict=True):
            tallies: dict[str, Tally] = defaultdict(Tally)
            leads: dict[str, Moments] = defaultdict(Moments)
            for batch, (tally, lead) in zip(some, results, strict=False):
                if batch.quirk:
                    leads[batch.quirk].absorb(lead)
                else:
                    tallies[batch.strategy].absorb(tally)
                progress(done := done + len(batch.numbers), total)
            figures.append(_figures(plan.board, tallies, leads))
    return figures


def remembered_groups(plans: Sequence[Plan], progress: Progress) -> list[list[Group]]:
    """Plays only what no earlier run has. A board's name makes no difference to bots."""
    cache = Cache("bots")
    keys = [[board_table(plan.board) | {"name": None}, *plan[1:]] for plan in plans]
    groups: list[list[Group]] = [cache.get(key) for key in keys]
    if new := [place for place, known in enumerate(groups) if not known]:
        for place, figures in zip(new, simulate([plans[place] for place in new], progress), strict=True):
            groups[place] = figures["groups"]
            cache.put(keys[place], groups[place])
    return groups


def _figures(board: Board, tallies: dict[str, Tally], leads: dict[str, Moments]) -> BoardFigures:
    figures = board_figures(board, [group_figures(strategy, tally, board) for strategy, tally in tallies.items()])
    figures["zone_first"] = [zone_first_figures(zone, leads[zone].estimate()) for zone in ZONES if leads]
    worth = {skill: leads[skill].estimate(sign=-1) for skill in SKILLS if skill in leads}
    figures["draft"] = [skill_figures(skill, worth.get(skill)) for skill in SKILLS if leads]
    if leads:
        strongest = max(figures["groups"], key=lambda group: STRATEGIES.index(group["who"]))
        strongest["per_game"] |= worth
    return figures


def _batches(plan: Plan) -> Iterator[_Batch]:
    for (strategy, quirk), games in plan.trials.items():
        for start in range(0, games, _GAMES_A_BATCH):
            yield _Batch(plan, strategy, quirk, range(start, min(games, start + _GAMES_A_BATCH)))


def _play(batch: _Batch) -> tuple[Tally, Moments]:
    """Plays a batch of games, and returns their tally and the odd bot's lead over the mean of the others."""
    board, players = batch.plan.board, batch.plan.players
    usual, odd_one = (Bot(board, board.options, batch.strategy, quirk) for quirk in (None, batch.quirk))
    tally, lead = Tally(), Moments()
    for number in batch.numbers:
        place = number % players  # the odd one takes each seat in turn
        bots = [odd_one if index == place else usual for index in range(players)]
        game = play_game(board, board.options, bots, batch.plan.seed * _SEEDS_A_RUN + number)
        if batch.quirk:
            totals = [score.total for score in scores(game).values()]
            lead.add(totals[place] - (sum(totals) - totals[place]) / (players - 1))
        else:
            tally.add(game)
    return tally, lead

"""Seeded bot games on every core. A game depends on its seed alone, so the number of cores changes nothing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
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
from .statistics import Tally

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


class Batch(NamedTuple):
    plan: Plan
    strategy: str
    quirk: str | None
    numbers: range


def simulate(plans: Sequence[Plan], progress: Progress) -> list[BoardFigures]:
    by_plan = [list(_batches(plan)) for plan in plans]
    batches = [batch for some in by_plan for batch in some]
    total = sum(len(batch.numbers) for batch in batches)
    progress(0, total)
    with on_every_core(play, batches) as results:
        done = accumulate(len(batch.numbers) for batch in batches)

        def played(some: list[Batch]) -> Iterator[tuple[Batch, Tally]]:
            for batch in some:
                yield batch, next(results)
                progress(next(done), total)

        return [bots_figures(plan.board, played(some)) for plan, some in zip(plans, by_plan, strict=True)]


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


def bots_figures(board: Board, played: Iterable[tuple[Batch, Tally]]) -> BoardFigures:
    tallies: dict[str, Tally] = defaultdict(Tally)
    for batch, tally in played:
        tallies[batch.quirk if batch.quirk in ZONES else batch.strategy].absorb(tally)
    groups = [group_figures(who, tallies[who], board) for who in STRATEGIES if who in tallies]
    leads = [zone_first_figures(zone, tallies[zone].per_game()[zone]) for zone in ZONES if zone in tallies]
    worth = groups[-1]["per_game"]  # only the strongest bots try the skills
    draft = [skill_figures(skill, worth.get(skill)) for skill in SKILLS if worth.keys() & SKILLS]
    return {**board_figures(board, groups), "zone_first": leads, "draft": draft}


def _batches(plan: Plan) -> Iterator[Batch]:
    trials: list[tuple[str, str | None, int]] = [(strategy, None, plan.games) for strategy in plan.strategies]
    if plan.tries_quirks and (strongest := max(plan.strategies, key=STRATEGIES.index)) != "random":
        skills = SKILLS if plan.board.options.places_matter else SKILLS[:1]
        trials += ((strongest, zone, max(2 * plan.players, plan.games // _ZONE_FIRST_SHARE)) for zone in ZONES)
        trials += ((strongest, skill, max(2 * plan.players, plan.games)) for skill in skills)
    for strategy, quirk, games in trials:
        for start in range(0, games, _GAMES_A_BATCH):
            yield Batch(plan, strategy, quirk, range(start, min(games, start + _GAMES_A_BATCH)))


def play(batch: Batch) -> Tally:
    """Plays a batch of games. Of a quirk it tallies only the odd bot's lead, or for a skill its loss."""
    board, players = batch.plan.board, batch.plan.players
    usual, odd_one = (Bot(board, board.options, batch.strategy, quirk) for quirk in (None, batch.quirk))
    tally = Tally()
    for number in batch.numbers:
        place = number % players  # the odd one takes each seat in turn
        bots = [odd_one if index == place else usual for index in range(players)]
        game = play_game(board, board.options, bots, batch.plan.seed * _SEEDS_A_RUN + number)
        if batch.quirk:
            totals = [score.total for score in scores(game).values()]
            lead = totals[place] - (sum(totals) - totals[place]) / (players - 1)
            tally.measured[players, batch.quirk, -lead if batch.quirk in SKILLS else lead] += 1
        else:
            tally.add(game)
    return tally

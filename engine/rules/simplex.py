"""Proves that demands cannot all be met from a stock, with an infeasibility certificate (Farkas' lemma).

The simplex method finds a dual price for each thing in stock. If meeting every demand in its cheapest way costs more
than the whole stock is worth, some demand goes unmet. That sum is checked in integers, so rounding cannot accuse.
"""

from collections.abc import Sequence
from typing import NamedTuple

Way = tuple[int, ...]  # the things that it uses up, by their places in the stock

_TINY = 1e-9
_PRICE_UNIT = 10**6


class Demand(NamedTuple):
    times: int
    ways: Sequence[Way]


class OutOfStepsError(Exception):
    pass


def shortage(demands: Sequence[Demand], stock: Sequence[int], step_limit: int) -> list[int]:
    """Returns the places of some demands that provably cannot all be met. Empty if there is no such proof."""
    columns = [(*way, len(stock) + place) for place, demand in enumerate(demands) for way in demand.ways]
    found = _dual_prices(columns, [*stock, *(demand.times for demand in demands)], step_limit)
    prices = [max(0, round(price * _PRICE_UNIT)) for price in found[: len(stock)]]
    costs = [min([_PRICE_UNIT, *(sum(prices[thing] for thing in way) for way in demand.ways)]) for demand in demands]
    bill = sum(cost * demand.times for cost, demand in zip(costs, demands, strict=True))
    worth = sum(price * count for price, count in zip(prices, stock, strict=True))
    return [place for place, cost in enumerate(costs) if cost] if bill > worth else []


def _dual_prices(columns: Sequence[Way], limits: Sequence[int], step_limit: int) -> list[float]:
    """Maximises the columns' total use within the limits, by the revised simplex method. Returns the dual solution."""
    size = len(limits)
    inverse = [[float(row == column) for column in range(size)] for row in range(size)]
    room = [limit + 1e-6 * (1 + row * 37 % 101) for row, limit in enumerate(limits)]  # perturbed against cycling
    prices = [0.0] * size
    columns = sorted(columns, key=len)
    for _ in range(step_limit):
        gain, entering = _best_column(columns, prices)
        if gain < _TINY:
            return prices
        direction = [0.0] * size
        for thing in entering:
            direction = [rate + line[thing] for rate, line in zip(direction, inverse, strict=True)]
        step, leaving = min((room[row] / rate, row) for row, rate in enumerate(direction) if rate > _TINY)
        pivot = [(at, value / direction[leaving]) for at, value in enumerate(inverse[leaving]) if abs(value) > _TINY]
        direction[leaving] -= 1
        for row, rate in enumerate(direction):
            if abs(rate) > _TINY:
                room[row] -= rate * step
                line = inverse[row]
                for at, value in pivot:
                    line[at] -= rate * value
        for at, value in pivot:
            prices[at] += gain * value
    raise OutOfStepsError


def _best_column(columns: Sequence[Way], prices: Sequence[float]) -> tuple[float, Way]:
    """Returns the entering variable, by its reduced cost: a slack, or a column."""
    cheapest = min(prices)
    best: tuple[float, Way] = (-cheapest, (prices.index(cheapest),))
    for column in columns:
        gain = 1.0
        for thing in column:
            gain -= prices[thing]
        if gain > best[0]:
            best = gain, column
            if gain >= 1:
                break
    return best

"""Searches for a way to pay for a sheet's numbers with the logged dice and the free numbers earned.

Dice are pooled over the game and the order of play is ignored, except that two dice can be combined only as often
as they lay on one tray. That errs in the player's favour: "impossible" is a proof, and anything else is not.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache
from itertools import product

from .board import WHEEL, ZONE_ICONS
from .options import Options
from .table import FACES

STEP_LIMIT = 200_000

Payment = tuple[int, ...]  # the faces spent on one number
Wanted = Counter[tuple[str, int]]  # how often each (zone, number) is written


class Finding(Enum):
    IMPOSSIBLE = "impossible"
    NO_CONTRADICTION = "no contradiction found"
    UNDECIDED = "undecided"


class _OutOfSteps(Exception):
    pass


@cache
def payments(zone: str, number: int, options: Options) -> tuple[Payment, ...]:
    """Every way to make this number in this zone, fewest dice first."""
    single: tuple[Payment, ...] = ((number,),) if number in FACES else ()
    sums = tuple((low, number - low) for low in FACES if low <= number - low <= FACES[-1])
    if zone == "pine":
        return sums if options.pine_dice == "sum" else tuple(die * 2 for die in single)
    return single + sums if zone == "macadamia" else single


def times_available(payment: Payment, trays: Sequence[Counter[int]]) -> int:
    return sum(min(tray[face] // payment.count(face) for face in payment) for tray in trays)


def search(wanted: Wanted, icons: Counter[str], trays: Sequence[Counter[int]], options: Options) -> Finding:
    # Large numbers have the fewest ways to be made, so they fail soonest.
    forests = sorted((key for key in wanted if key[0] in ("pine", "macadamia")), key=lambda key: -key[1])
    peanut_free, corn_free = icons[ZONE_ICONS["peanut"]], icons[ZONE_ICONS["corn"]]
    in_fields = [(wanted["peanut", face], wanted["corn", face]) for face in FACES]
    steps = 0

    def fields_payable(dice: Sequence[int], wheels: int) -> bool:
        """Hall's condition: what the dice leave unpaid fits the free numbers of the two fields."""
        short = only_peanut = only_corn = 0
        for (peanuts, corn), left in zip(in_fields, dice, strict=True):
            short += max(0, peanuts + corn - left)
            only_peanut += max(0, peanuts - left)
            only_corn += max(0, corn - left)
        lacking = max(0, only_peanut - peanut_free) + max(0, only_corn - corn_free)
        return max(lacking, short - peanut_free - corn_free) <= wheels

    @cache
    def spendings(index: int) -> list[tuple[tuple[int, ...], int]]:
        return list(_spendings(payments(*forests[index], options), wanted[forests[index]], trays))

    @cache
    def payable(index: int, dice: tuple[int, ...], pine_free: int, macadamia_free: int, wheels: int) -> bool:
        nonlocal steps
        if not fields_payable(dice, wheels):
            return False
        if index == len(forests):
            return True
        for spent, unpaid in spendings(index):
            steps += 1
            if steps > STEP_LIMIT:
                raise _OutOfSteps
            left = tuple(have - used for have, used in zip(dice, spent, strict=True))
            in_pine = forests[index][0] == "pine"
            own = min(unpaid, pine_free if in_pine else macadamia_free)
            free = (pine_free - own, macadamia_free) if in_pine else (pine_free, macadamia_free - own)
            if min(left) >= 0 and unpaid - own <= wheels and payable(index + 1, left, *free, wheels - unpaid + own):
                return True
        return False

    pool = tuple(sum(tray[face] for tray in trays) for face in FACES)
    try:
        found = payable(0, pool, icons[ZONE_ICONS["pine"]], icons[ZONE_ICONS["macadamia"]], icons[WHEEL])
    except _OutOfSteps:
        return Finding.UNDECIDED
    return Finding.NO_CONTRADICTION if found else Finding.IMPOSSIBLE


def _spendings(
    ways: Sequence[Payment], count: int, trays: Sequence[Counter[int]]
) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each way to pay for up to `count` equal numbers: the dice spent by face, and how many are left unpaid."""
    for uses in product(*(range(min(count, times_available(way, trays)), -1, -1) for way in ways)):
        if sum(uses) <= count:
            spent = tuple(sum(way.count(face) * n for way, n in zip(ways, uses, strict=True)) for face in FACES)
            yield spent, count - sum(uses)

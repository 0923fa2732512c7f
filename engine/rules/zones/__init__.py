"""One file a zone: the dice that a number costs, where it may stand, the legal moves, and the prior for reading it."""

from functools import cache

from ...options import Options
from ..board import Board, Zone
from ..faults import Violation
from ..sheet import Sheet
from .base import ZoneRules
from .corn import Corn
from .macadamia import Macadamia
from .peanut import Peanut
from .pine import Pine

_RULES: dict[str, type[ZoneRules]] = {"peanut": Peanut, "pine": Pine, "macadamia": Macadamia, "corn": Corn}


@cache
def rules_of(zone: str, options: Options) -> ZoneRules:
    return _RULES[zone](options)


def allowed_numbers(zone: str, options: Options) -> range:
    return rules_of(zone, options).numbers


def check_zone(zone: Zone, sheet: Sheet, options: Options) -> list[Violation]:
    """Checks one zone, and returns every broken rule, not only the first."""
    return list(rules_of(zone.name, options).check(zone, sheet))


def check_placement(board: Board, sheet: Sheet, options: Options) -> list[Violation]:
    return [violation for zone in board.zones for violation in check_zone(zone, sheet, options)]

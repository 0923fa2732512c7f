"""A broken rule, with its code and its boxes."""

from enum import StrEnum
from typing import NamedTuple

from ..messages import Message, message
from .board import Cell
from .boxes import Box


class FaultCode(StrEnum):
    VALUE_RANGE = "value-range"
    PEANUT_EQUAL_NEIGHBOUR = "peanut-equal-neighbour"
    PEANUT_DETACHED = "peanut-detached"
    PINE_GAP = "pine-gap"
    PINE_MISMATCH = "pine-mismatch"
    MACADAMIA_GAP = "macadamia-gap"
    MACADAMIA_DECREASING = "macadamia-decreasing"
    CORN_UNEQUAL_NEIGHBOUR = "corn-unequal-neighbour"
    CORN_DETACHED = "corn-detached"
    CORN_HEADER = "corn-header"
    DICE_BUDGET = "dice-budget"
    DICE_LOG = "dice-log"
    CLAIMED_SCORE = "claimed-score"


DICE_FAULTS = (FaultCode.DICE_BUDGET, FaultCode.DICE_LOG)


class Violation(NamedTuple):
    code: FaultCode
    boxes: tuple[Box, ...]
    what: Message
    offending: tuple[Cell, ...] = ()  # the cells that should not have scored
    allowed_by: tuple[str, str] | None = None  # a rule option and the value that would clear it
    rests_on_empty_boxes: bool = False  # a number in some other box of the zone could clear it

    @property
    def in_full(self) -> Message:
        if not self.allowed_by:
            return self.what
        option, value = self.allowed_by
        how = message(f"options.if_{option}_{value}")
        return message("rules.with_option", what=self.what, how=how, option=option, value=value)

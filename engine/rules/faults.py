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
STRIKES = "dice:strike"  # among a ruling's keys: it was given knowing which numbers a dice fault would cost
CUT_OFF = (FaultCode.PEANUT_DETACHED, FaultCode.PINE_GAP, FaultCode.MACADAMIA_GAP, FaultCode.CORN_DETACHED)


class Violation(NamedTuple):
    code: FaultCode
    boxes: tuple[Box, ...]
    what: Message
    offending: tuple[Cell, ...] = ()  # the wrong numbers
    allowed_by: tuple[str, str] | None = None  # a rule option and the value that would clear it
    rests_on_empty_boxes: bool = False  # a number in some other box of the zone could clear it
    is_clash: bool = False  # between two neighbours, of which either may be the wrong one
    working: tuple[Message, ...] = ()  # of a dice fault: what the sheet needed and what the dice gave, to be counted

    @property
    def breaks_a_rule(self) -> bool:
        """Says whether this is a broken rule. A wrong own sum is not: it changes nobody's true score."""
        return self.code is not FaultCode.CLAIMED_SCORE

    @property
    def marked(self) -> tuple[Box, ...]:
        """Returns the boxes to mark as wrong."""
        return self.offending or (() if self.code in DICE_FAULTS else self.boxes)

    @property
    def keys(self) -> set[str]:
        """Returns what a ruling is about. They are stored, so their form is frozen."""
        if self.code in DICE_FAULTS:
            return {self.code.value, STRIKES} if self.offending else {self.code.value}
        cells = self.boxes if self.is_clash else self.offending
        return {f"{self.code}:{cell.field}" for cell in cells} or {self.code.value}

    @property
    def in_full(self) -> Message:
        if not self.allowed_by:
            return self.what
        option, value = self.allowed_by
        how = message(f"options.if_{option}_{value}")
        return message("rules.with_option", what=self.what, how=how, option=option, value=value)

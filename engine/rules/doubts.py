"""A reading that is not certain."""

from enum import StrEnum
from typing import NamedTuple

from .boxes import Box

Looks = tuple[tuple[int | None, float], ...]  # values and their chances; the values left out share the rest

_COULD_BE_RIGHT = 0.05


class Reason(StrEnum):
    UNCLEAR = "unclear"
    CROSSED_OUT = "crossed-out"
    HIDDEN = "hidden"
    CONTRADICTED = "contradicted"  # a clear photo disagrees with an earlier answer
    UNTICKED = "unticked"  # the box is plainly empty; the question is whether its round was played


class Doubt(NamedTuple):
    box: Box
    reading: int | None
    confidence: float
    alternatives: tuple[int | None, ...]  # likeliest first
    reason: Reason
    question: int | None = None  # shared by the doubts that one answer settles
    looks: Looks = ()  # by the photo alone, so that the box can be weighed again after each answer
    twins: tuple[Box, ...] = ()  # the sheet's other open boxes of the same shape
    likelier: int = 0  # how many alternatives are likelier than the reading; worked out, so never stored

    @property
    def offers(self) -> tuple[int | None, ...]:
        """The answers that could be right, likeliest first. A covered box counts as empty, even where it cannot be."""
        if self.reason is Reason.HIDDEN and self.looks and self.confidence < _COULD_BE_RIGHT:
            return self.alternatives
        return (*self.alternatives[: self.likelier], self.reading, *self.alternatives[self.likelier :])

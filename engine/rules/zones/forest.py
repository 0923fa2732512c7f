"""What the two forests share: they grow along lines. A line is a hidden Markov model, solved by forward-backward."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from ... import thresholds
from ...distributions import Distribution, Value, normalised
from ..board import Cell, Zone
from ..boxes import Box
from ..faults import FaultCode, Violation
from .base import Numbers, Observations, ZoneRules, broken


class LineState(NamedTuple):
    value: Value
    last: Value  # the number that binds the next cell; None once the line has ended


StateWeights = dict[LineState, float]
ENDED = LineState(None, None)


def next_cell(odds: Mapping[int, float], empty: LineState = ENDED) -> StateWeights:
    """Returns the states of a cell that stays empty, or takes one of these numbers."""
    written = {LineState(n, n): (1 - thresholds.EMPTY_SHARE) * p for n, p in normalised(odds).items()}
    return {empty: thresholds.EMPTY_SHARE} | written


class Forest(ZoneRules):
    @abstractmethod
    def initial_states(self) -> StateWeights: ...

    @abstractmethod
    def transitions_after(self, number: int) -> dict[LineState, StateWeights]:
        """Returns the transitions from each state that this number binds."""

    def first_cells(self, zone: Zone) -> list[Cell]:
        return [line[0] for line in zone.lines]

    def gap(self, line: Sequence[Cell], numbers: Numbers, code: FaultCode) -> Iterator[Violation]:
        empty = next((index for index, cell in enumerate(line) if cell not in numbers), len(line))
        if stranded := [cell for cell in line[empty:] if cell in numbers]:
            yield broken(code, f"{line[0].zone}_gap", stranded, line[empty])._replace(rests_on_empty_boxes=True)

    def priors(self, zone: Zone, observed: Observations) -> Iterator[tuple[Box, Distribution]]:
        for line in zone.lines:
            if any(observed[cell].is_open for cell in line):
                emissions = [observed[cell].emission for cell in line]
                for cell, before, after in zip(line, self._forward(emissions), self._backward(emissions), strict=True):
                    if observed[cell].is_open:
                        prior: Distribution = defaultdict(float)
                        for state, weight in before.items():
                            prior[state.value] += weight * after[state]
                        yield cell, prior

    @cached_property
    def _model(self) -> tuple[StateWeights, dict[LineState, StateWeights]]:
        transitions = {ENDED: {ENDED: 1.0}}
        for number in self.numbers:
            transitions |= self.transitions_after(number)
        return self.initial_states(), transitions

    def _forward(self, emissions: Sequence[Distribution]) -> list[StateWeights]:
        """Runs the forward pass along a line. A slip may also restart the line: after a gap, or with another number."""
        initial, transitions = self._model
        messages = [initial]
        for emission in emissions[:-1]:
            seen = {state: weight * emission[state.value] for state, weight in messages[-1].items()}
            restart = thresholds.RESTART * thresholds.SLIP * sum(seen.values())
            following = {state: restart * initial.get(state, 0) for state in transitions}
            for state, weight in seen.items():
                for step, p in transitions[state].items():
                    following[step] += weight * p
            messages.append(following)
        return messages

    def _backward(self, emissions: Sequence[Distribution]) -> list[StateWeights]:
        initial, transitions = self._model
        messages = [dict.fromkeys(transitions, 1.0)]
        for emission in reversed(emissions[1:]):
            seen = {state: weight * emission[state.value] for state, weight in messages[-1].items()}
            restart = thresholds.RESTART * thresholds.SLIP * sum(p * seen[state] for state, p in initial.items())
            messages.append(
                {state: restart + sum(p * seen[to] for to, p in steps.items()) for state, steps in transitions.items()}
            )
        return messages[::-1]

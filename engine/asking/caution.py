"""Every threshold of weighing and asking. `python -m benchmarks.tune` tries each on the tuning writers."""

from typing import NamedTuple


class Caution(NamedTuple):
    slip: float = 0.01  # the chance that a box does not hold what the rules call for
    repeat: float = 0.7  # how far equal-looking boxes of one column or patch are misread together
    clear: float = 0.98  # by its look alone, above this a reading stands whatever the rules say
    answer_odds: float = 20  # for a value that a person gave to a box of the same shape
    own_sum_odds: float = 20  # for a value that brings our sums closer to the player's own
    miscounted: float = 0.0009  # where own sums differ, ask about a cell that looks even this much like the cause
    wrong_total: float = 0.02  # ask above this chance that a box makes someone's total wrong
    illegal: float = 0.05  # ask above this chance that a box hides a broken rule


CAUTION = Caution()

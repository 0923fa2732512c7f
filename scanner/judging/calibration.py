"""Every threshold of judging one printout. `python -m benchmarks.tune` tries each on the tuning writers."""

from typing import NamedTuple


class Calibration(NamedTuple):
    temperature: float = 1.0  # above 1, the network is trusted less
    crossed_odds: float = 0.5  # of a cancelled box in play, against in training
    other_odds: float = 0.1  # the same for a doodle or a covered box
    odd_hand: float = 0.003  # the share of numbers so oddly written that confidence in which one means little
    not_cancelled: float = 0.001  # the least chance that what looks cancelled is a number, such as a bold 4 like an X
    same_hand: float = 3.4  # how much it counts that a box looks like its writer's others
    twin_likeness: float = 0.75  # an answer about a box this alike is evidence too
    listed: float = 0.01  # a reading that is likelier than this to be wrong is kept open
    accusing: float = 0.03  # the same for one that breaks a rule, or makes an own sum wrong
    listed_digit: float = 0.1  # the same for a digit of an own sum that is right, and for a tick
    listed_die: float = 0.01  # the same for a logged die


CALIBRATION = Calibration()

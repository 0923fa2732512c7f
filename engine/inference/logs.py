"""Round ticks and logged dice, which no zone's rule binds."""

from dataclasses import replace

from .. import thresholds
from ..distributions import Distribution, likeliest, normalised
from ..rules.board import FACES, TRAY_DICE
from ..rules.boxes import TICKED, Box, Die, Tick
from ..rules.sheet import Entries, Evidence, Reason
from .readings import Estimate, SomeEntries, with_estimates


def with_dice_and_ticks(entries: SomeEntries) -> SomeEntries:
    return with_estimates(entries, _ticks(entries) | _dice(entries))


def _ticks(entries: Entries) -> dict[Box, Estimate]:
    chances = {
        box: dict(seen.likelihoods).get(TICKED, 0.0) for box, seen in entries.evidence.items() if isinstance(box, Tick)
    }
    return {box: Estimate(TICKED if p > 0.5 else None, {TICKED: p, None: 1 - p}) for box, p in chances.items()}


def _dice(entries: Entries) -> dict[Box, Estimate]:
    """Estimates each logged die. A tray is logged whole or not at all."""
    estimates: dict[Box, Estimate] = {}
    for first in {replace(box, place=0) for box in entries.evidence if isinstance(box, Die)}:
        dice = (replace(first, place=place) for place in range(TRAY_DICE))
        tray = {die: entries.evidence.get(die, Evidence(((entries.values.get(die), 1.0),))) for die in dice}
        blank = [
            dict(seen.likelihoods).get(None, 0) >= 0.5 for seen in tray.values() if seen.reason is not Reason.HIDDEN
        ]
        for die in tray.keys() & entries.evidence.keys():
            posterior = _die(tray[die], is_logged=2 * sum(blank) < len(blank))
            top = likeliest(posterior)
            estimates[die] = Estimate(top if posterior[top] > thresholds.LEGIBLE else None, posterior)
    return estimates


def _die(evidence: Evidence, is_logged: bool) -> Distribution:
    """Returns one die's posterior.

    What is neither a face nor blank is a scribble, and in a logged tray that was a die once.
    """
    seen = dict(evidence.likelihoods)
    blank = 0 if is_logged and evidence.reason is Reason.HIDDEN else seen.get(None, 0)
    scribble = max(0.0, 1 - blank - sum(seen.get(face, 0) for face in FACES))
    faces: Distribution = {face: seen.get(face, 0) + scribble * thresholds.NO_FACE_ODDS for face in FACES}
    if is_logged:
        return normalised({**faces, None: blank * thresholds.UNLIKE_ITS_TRAY})
    return normalised({**{face: p * thresholds.UNLIKE_ITS_TRAY for face, p in faces.items()}, None: blank + scribble})

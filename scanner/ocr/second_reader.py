"""`--reader tesseract`: Tesseract reads the numbers, and the network only finds them and checks its answers."""

from collections.abc import Collection, Mapping

import numpy as np

from ...engine.rules.boxes import Box, Die, SomeBox, Tick, enterable
from ...engine.rules.doubts import Doubt, Reason
from ...templates.board_layout import BADGE_MM
from ..judging.judge import Readings
from ..pixels import Floats, Pixels
from ..reader.cell_input import CUT_PX
from ..reader.cut import cut
from . import tesseract
from .ink_alone import ink_alone

_BADGE_PX = round(CUT_PX * BADGE_MM / 11.5)


def tesseract_numbers(
    grey: Pixels, corners: Mapping[SomeBox, Floats], badged: Collection[Box]
) -> dict[SomeBox, tuple[int, float]]:
    """Number and confidence, for the boxes in which it sees one."""
    pictures = {}
    for box, its_corners in corners.items():
        inside = cut(grey, its_corners, margin=-0.07)
        if box in badged:
            inside[:_BADGE_PX, :_BADGE_PX] = np.median(inside)
        if (picture := ink_alone(inside, 36)) is not None:
            pictures[box] = picture
    if not pictures:
        return {}
    texts = tesseract.read_lines(list(pictures.values()), "eng", "--psm 7 -c tessedit_char_whitelist=0123456789")
    pairs = zip(pictures, texts, strict=True)
    return {box: (int(text), sure) for box, (text, sure) in pairs if text.isdecimal() and len(text) <= 2}


def reread(readings: Readings, grey: Pixels, corners: Mapping[Box, Floats], badged: Collection[Box]) -> Readings:
    """Tesseract is often sure and wrong on handwriting, so a number stands only where both readers agree."""
    # It cannot read a struck die at all.
    written = {box: corners[box] for box in readings.values if not isinstance(box, Tick | Die)}
    numbers = tesseract_numbers(grey, written, badged)
    values, doubts = dict(readings.values), {doubt.box: doubt for doubt in readings.doubts}
    for box in written:
        ours = values[box]
        theirs, confidence = numbers.get(box, (None, 0.0))
        theirs = theirs if theirs in enterable(box) else None
        if theirs != ours and box not in doubts:
            values[box] = ours if theirs is None else theirs
            doubts[box] = Doubt(
                box, values[box], round(confidence / 2, 3), (None if theirs is None else ours,), Reason.UNCLEAR
            )
    return readings._replace(values=values, doubts=tuple(doubts[box] for box in corners if box in doubts))

"""The four zones and the thick boxes, read together under the rules.

Finding illegal moves is the product's job, so the rules never overrule a clear look, and never any look in silence.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from ...engine.asking.caution import Caution
from ...engine.asking.own_sums import may_be_miscounted
from ...engine.asking.weighing import Weighed, weigh
from ...engine.options import Options
from ...engine.rules.board import Board
from ...engine.rules.boxes import Box, zone_of
from ...engine.rules.doubts import Doubt, Reason
from ...engine.rules.placement import check_placement
from ...engine.rules.sheet import Sheet
from ..pixels import Floats
from .calibration import Calibration
from .looks import Appearance, value_at
from .readings import Reading

_PLAIN = 0.999  # enough, as long as nothing speaks against the reading
_BEYOND_DOUBT = 1 - 1e-5  # no slip is this rare


def weigh_zones(
    boxes: Mapping[Box, int], seen: Appearance, board: Board, options: Options, caution: Caution, is_suspect: bool
) -> Weighed:
    """Weighing is slow, so plain boxes are left out of it, unless their zone has a fault or the sheet is suspect."""
    tops, sureness = seen.values.argmax(axis=1).tolist(), seen.values.max(axis=1).tolist()
    values = {box: value_at(tops[index]) for box, index in boxes.items()}
    sheet = Sheet(0).with_values(values)
    faulty = {zone_of(fault.boxes[0]) for fault in check_placement(board, sheet, options)}
    opened = tuple(
        Doubt(box, values[box], sureness[index], (), seen.reason(index), looks=seen.looks(index))
        for box, index in boxes.items()
        if sureness[index] < (_BEYOND_DOUBT if is_suspect or zone_of(box) in faulty else _PLAIN)
    )
    return weigh(board, options, replace(sheet, unsure=opened), caution)


def still_open(
    weighed: Weighed, board: Board, options: Options, calibration: Calibration, caution: Caution, sums_differ: bool
) -> list[Box]:
    """The boxes that might be wrong. All others are taken as certain from here on."""
    accused = {box for fault in check_placement(board, weighed.sheet, options) for box in fault.boxes}
    return [
        box
        for box, doubt in weighed.doubts.items()
        if doubt.reason is Reason.HIDDEN
        or doubt.reading != weighed.sights[box].top
        or 1 - weighed.chances[box][doubt.reading] > (calibration.accusing if box in accused else calibration.listed)
        or (sums_differ and may_be_miscounted(box, weighed, caution))
    ]


def zone_readings(
    boxes: Mapping[Box, int], weighed: Weighed, opened: Collection[Box], shapes: Floats, calibration: Calibration
) -> Iterator[Reading]:
    def are_twins(one: Box, other: Box) -> bool:
        is_seen = Reason.HIDDEN not in (weighed.doubts[one].reason, weighed.doubts[other].reason)
        return one != other and is_seen and bool(shapes[boxes[one]] @ shapes[boxes[other]] > calibration.twin_likeness)

    for box in boxes:
        value = weighed.sheet.values.get(box)
        confidence = weighed.chances[box][value] if box in weighed.chances else 1.0
        twins = tuple(other for other in opened if are_twins(box, other)) if box in opened else ()
        yield Reading(box, value, confidence, weighed.doubts[box]._replace(twins=twins) if box in opened else None)

"""`scan --debug`: a picture of each stage, as far as the photo got. Nothing is drawn unless someone keeps it."""

from collections.abc import Iterable, Mapping, Sequence

import cv2
import numpy as np

from ..engine.rules.boxes import Box
from ..engine.rules.sheet import Entries
from ..templates.geometry import FRAME, Rect
from .locate.markers import LocatedPrintout
from .locate.warp import Warp, flatten
from .pixels import Floats, Pixels
from .reader.inputs import BLANK, NUMBERS, cut
from .reader.networks import NetworkOutput, softmax
from .results import DebugWriter

_GOOD, _BAD = (40, 150, 0), (0, 0, 230)  # blue, green, red
_PX_PER_MM = 6
_CROPS_A_ROW = 16
_SURE = 0.99
_OTHER_CLASSES = "-x?#"  # blank, crossed out, another mark, covered


class DebugImages:
    def __init__(self, photo: str, keep: DebugWriter | None) -> None:
        self._photo, self._keep = photo, keep
        self._printouts = 0

    def loaded(self, grey: Pixels) -> None:
        self._save("1-load", grey)

    def found(self, grey: Pixels, all_located: Sequence[LocatedPrintout]) -> None:
        if self._keep:
            picture = cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
            for located in all_located:
                for marker in located.markers:
                    _outline(picture, marker.corners, located.printout is not None)
                    _label(picture, str(marker.id), marker.corners.min(axis=0) - (0, 6), True)
            self._save("2-find", picture)

    def flattened(self, grey: Pixels, warp: Warp) -> None:
        if self._keep:
            self._printouts += 1
            self._save("3-flatten", flatten(grey, warp, FRAME, _PX_PER_MM))

    def aligned(self, grey: Pixels, corners: Floats, unseen: Floats) -> None:
        if self._keep:
            picture = cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
            for box, is_unseen in zip(corners, unseen, strict=True):
                _outline(picture, box, not is_unseen)
            self._save("4-align", picture)

    def cut(self, grey: Pixels, corners: Floats) -> None:
        if self._keep:
            crops = [np.pad(cut(grey, box), 2) for box in corners]
            crops += [np.zeros_like(crops[0])] * (-len(crops) % _CROPS_A_ROW)
            rows = [crops[start : start + _CROPS_A_ROW] for start in range(0, len(crops), _CROPS_A_ROW)]
            self._save("5-cut", np.block(rows))

    def read(self, grey: Pixels, warp: Warp, rects: Sequence[Rect], output: NetworkOutput) -> None:
        if self._keep:
            probabilities = softmax(output.logits)
            answers = zip(rects, probabilities.argmax(axis=1).tolist(), probabilities.max(axis=1) > _SURE, strict=True)
            shown = ((rect, _class_name(answer), sure) for rect, answer, sure in answers if answer != BLANK or not sure)
            self._save("6-read", _annotated(grey, warp, shown))

    def decided(self, grey: Pixels, warp: Warp, rects: Mapping[Box, Rect], entries: Entries) -> None:
        if self._keep:
            doubted = entries.unclear
            boxes = doubted.union(entries.values)
            shown = ((rects[box], str(entries.values.get(box, "-")), box not in doubted) for box in boxes)
            self._save("7-judge", _annotated(grey, warp, shown))

    def _save(self, stage: str, picture: Pixels) -> None:
        if self._keep:
            name = f"{stage}-{self._printouts}" if self._printouts > 1 else stage
            self._keep(self._photo, name, cv2.imencode(".jpg", picture)[1].tobytes())


NO_DEBUG_IMAGES = DebugImages("", None)


def _class_name(answer: int) -> str:
    return str(answer) if answer < NUMBERS else _OTHER_CLASSES[answer - NUMBERS]


def _annotated(grey: Pixels, warp: Warp, labels: Iterable[tuple[Rect, str, bool]]) -> Pixels:
    picture = cv2.cvtColor(flatten(grey, warp, FRAME, _PX_PER_MM), cv2.COLOR_GRAY2BGR)
    for rect, text, is_good in labels:
        _label(picture, text, np.array((rect.right - 2.2 * len(text), rect.bottom - 0.5)) * _PX_PER_MM, is_good)
    return picture


def _outline(picture: Pixels, corners: Floats, is_good: bool) -> None:
    cv2.polylines(picture, [corners.round().astype(np.int32)], True, _GOOD if is_good else _BAD, 2)


def _label(picture: Pixels, text: str, at: Floats, is_good: bool) -> None:
    cv2.putText(picture, text, (int(at[0]), int(at[1])), cv2.FONT_HERSHEY_SIMPLEX, 0.65, _GOOD if is_good else _BAD, 2)

"""The ways in which a real photo departs from an ordinary one, simulated. The tests use them too."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from farmster.scanner.pixels import Pixels
from farmster.scanner.simulation.camera import as_jpeg, ordinary_camera, photograph
from farmster.scanner.simulation.paper import Page
from farmster.templates.geometry import FRAME, Rect

from . import mishaps

Condition = Callable[[Page, Generator], bytes]


def shot_with(page: Page, rng: Generator, **changes: object) -> Pixels:
    return photograph([page], ordinary_camera(rng)._replace(**changes), rng)  # type: ignore[arg-type]


def _photo(**changes: object) -> Condition:
    return lambda page, rng: as_jpeg(shot_with(page, rng, **changes))


def _after(mishap: Callable[[Page, Generator], Page], **changes: object) -> Condition:
    return lambda page, rng: _photo(**changes)(mishap(page, rng), rng)


def _scanned(mode: Callable[[Page], Page]) -> Condition:
    def scan(page: Page, rng: Generator) -> bytes:
        height, width = page.pixels.shape[:2]
        crooked = cv2.getRotationMatrix2D((width / 2, height / 2), rng.normal(0, 0.7), 1)
        glass = cv2.warpAffine(page.pixels, crooked, (width, height), borderValue=(255, 255, 255))
        return cv2.imencode(".png", np.rot90(mode(page._replace(pixels=glass)).pixels[..., 0]))[1].tobytes()

    return scan


def _messenger(page: Page, rng: Generator) -> bytes:
    return as_jpeg(cv2.resize(shot_with(page, rng), (1440, 1080), interpolation=cv2.INTER_AREA), 70)


def _thumb(page: Page, rng: Generator) -> Page:
    x, y = FRAME.grown(-5).corners[rng.integers(4)]
    return mishaps.under_a_finger(page, Rect(x, y, 0, 0), rng)


def _cropped_to_the_markers(page: Page, rng: Generator) -> bytes:
    x, y, width, height = (round(mm * page.px_per_mm) for mm in page.on_paper(FRAME.grown(0.2)))
    return as_jpeg(cv2.convertScaleAbs(page.pixels[y : y + height, x : x + width], alpha=rng.uniform(0.7, 0.9)))


CONDITIONS: dict[str, Condition] = {
    "tilted 35°": _photo(tilt=35),
    "curled": _photo(curl_mm=28),
    "folded in four": _photo(fold_mm=16),
    "wrinkled": _photo(wrinkle_mm=2.0),
    "hard shadow": _photo(shadow=0.62),
    "dim yellow light": _photo(light=(0.34, 0.25, 0.11), noise=6),
    "mild blur": _photo(blur_px=3.2),
    "white table": _photo(table=(252, 252, 252)),
    "mirrored selfie": lambda page, rng: as_jpeg(cv2.flip(shot_with(page, rng), 1)),
    "messenger's 1440 pixels": _messenger,
    "thumb on a corner marker": _after(_thumb),
    "markers at the very edge": _cropped_to_the_markers,
    "printed at 75%": _after(lambda page, _: mishaps.misprinted(page, 0.75, 0, 0)),
    "printed shifted": _after(lambda page, _: mishaps.misprinted(page, 1, 11, -6)),
    "white streaks": _after(mishaps.streaked),
    "photocopied": _after(mishaps.photocopied),
    "flatbed, dithered": _scanned(mishaps.dithered),
    "high-contrast scan": _scanned(mishaps.high_contrast),
}

OBSTACLES: dict[str, Callable[[Page, Rect, Generator], Page]] = {
    "finger": mishaps.under_a_finger,
    "die": mishaps.under_a_die,
    "glare": lambda page, box, _: mishaps.in_glare(page, box),
}

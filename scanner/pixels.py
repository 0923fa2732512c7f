"""Array types for pictures and points."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's own annotations do not keep an array's element type, so these say it by name alone.
Pixels = NDArray[Any]  # uint8; grey, or RGB
Floats = NDArray[Any]

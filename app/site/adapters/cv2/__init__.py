"""The part of OpenCV's Python interface that the project uses. A test lists what a change to the scanner needs here."""

import struct
import zlib
from collections.abc import Sequence
from importlib import import_module

import numpy as np

from ...browser import browser
from . import aruco as aruco
from . import dnn as dnn
from .calls import CENTRE, NO_ARRAY, OUTPUT, Array, address, call, opencv, output, size

BORDER_CONSTANT, BORDER_REPLICATE = 0, 1
CC_STAT_AREA = 4
COLOR_RGBA2RGB, COLOR_RGB2BGR, COLOR_RGB2GRAY, COLOR_GRAY2RGB, COLOR_GRAY2BGR, COLOR_RGBA2GRAY = 1, 4, 7, 8, 8, 11
COLOR_BGR2RGBA, COLOR_GRAY2RGBA = 2, 9
CV_16S, CV_32F = 3, 5
IMWRITE_JPEG_QUALITY = 1
INTER_LINEAR, INTER_CUBIC, INTER_AREA = 1, 2, 3
MORPH_OPEN, MORPH_CLOSE = 2, 3
TM_CCOEFF_NORMED = 5
WARP_INVERSE_MAP = 16

_PNG_GREY, _PNG_RGB = 0, 2


def LUT(src: Array, lut: Array) -> Array:
    return output("LUT", src, lut, OUTPUT)


def absdiff(src1: Array, src2: Array) -> Array:
    return output("absdiff", src1, src2, OUTPUT)


def add(src1: Array, src2: Array) -> Array:
    return output("add", src1, src2, OUTPUT)


def addWeighted(src1: Array, alpha: float, src2: Array, beta: float, gamma: float) -> Array:
    return output("addWeighted", src1, alpha, src2, beta, gamma, OUTPUT)


def convertScaleAbs(src: Array, *, alpha: float = 1, beta: float = 0) -> Array:
    return output("convertScaleAbs", src, OUTPUT, alpha, beta)


def cvtColor(src: Array, code: int) -> Array:
    return output("cvtColor", src, OUTPUT, code)


def divide(src1: Array, src2: Array, *, scale: float = 1) -> Array:
    return output("divide", src1, src2, OUTPUT, scale)


def subtract(src1: Array, src2: Array) -> Array:
    return output("subtract", src1, src2, OUTPUT)


def GaussianBlur(src: Array, ksize: Sequence[int], sigmaX: float) -> Array:
    return output("GaussianBlur", src, OUTPUT, size(ksize), sigmaX)


def Sobel(src: Array, ddepth: int, dx: int, dy: int, *, ksize: int = 3) -> Array:
    return output("Sobel", src, OUTPUT, ddepth, dx, dy, ksize)


def blur(src: Array, ksize: Sequence[int]) -> Array:
    return output("blur", src, OUTPUT, size(ksize))


def boxFilter(src: Array, ddepth: int, ksize: Sequence[int], *, normalize: bool = True) -> Array:
    return output("boxFilter", src, OUTPUT, ddepth, size(ksize), CENTRE, normalize)


def connectedComponentsWithStats(image: Array, *, connectivity: int = 8) -> tuple[int, Array, Array, Array]:
    count, labels, stats, centres = call("connectedComponentsWithStats", image, OUTPUT, OUTPUT, OUTPUT, connectivity)
    return count, labels, stats, centres


def dilate(src: Array, kernel: Array) -> Array:
    return output("dilate", src, OUTPUT, kernel)


def erode(src: Array, kernel: Array) -> Array:
    return output("erode", src, OUTPUT, kernel)


def matchTemplate(image: Array, templ: Array, method: int) -> Array:
    return output("matchTemplate", image, templ, OUTPUT, method)


def morphologyEx(src: Array, op: int, kernel: Array) -> Array:
    return output("morphologyEx", src, OUTPUT, op, kernel)


def contourArea(contour: Array) -> float:
    return float(call("contourArea", contour.reshape(-1, 1, 2))[0])


def findHomography(srcPoints: Array, dstPoints: Array) -> tuple[Array | None, None]:
    return call("findHomography", srcPoints.reshape(-1, 1, 2), dstPoints.reshape(-1, 1, 2))[0], None


def flip(src: Array, flipCode: int) -> Array:
    return output("flip", src, OUTPUT, flipCode)


def perspectiveTransform(src: Array, m: Array) -> Array:
    return output("perspectiveTransform", src, OUTPUT, m)


def remap(
    src: Array, map1: Array, map2: Array | None, interpolation: int, *, borderMode: int = BORDER_CONSTANT
) -> Array:
    return output("remap", src, OUTPUT, map1, NO_ARRAY if map2 is None else map2, interpolation, borderMode)


def resize(
    src: Array, dsize: Sequence[int] | None, *, fx: float = 0, fy: float = 0, interpolation: int = INTER_LINEAR
) -> Array:
    return output("resize", src, OUTPUT, size(dsize), fx, fy, interpolation)


def warpAffine(src: Array, M: Array, dsize: Sequence[int], *, flags: int, borderMode: int) -> Array:
    assert (flags, borderMode, src.itemsize, src.ndim) == (INTER_LINEAR | WARP_INVERSE_MAP, BORDER_REPLICATE, 1, 2)
    src, made = np.ascontiguousarray(src), np.empty(dsize[::-1], np.uint8)
    opencv().warp(address(src), *src.shape, address(made), *made.shape, *M.ravel().tolist())
    return made


def imencode(ext: str, img: Array, params: Sequence[int] = ()) -> tuple[bool, Array]:
    quality = dict(zip(params[::2], params[1::2], strict=True)).get(IMWRITE_JPEG_QUALITY, 95)
    return True, np.frombuffer(_png(img) if ext == ".png" else _jpeg(img, quality), np.uint8)


def _jpeg(picture: Array, quality: int) -> bytes:
    rgba = cvtColor(picture, COLOR_BGR2RGBA if picture.ndim == 3 else COLOR_GRAY2RGBA)
    ffi = import_module("pyodide.ffi")
    # The browser's own encoder is many times faster, but only recent browsers let Python wait for it.
    made = (
        ffi.run_sync(browser().encodeJpegSoon(rgba, quality))
        if ffi.can_run_sync()
        else browser().encodeJpeg(rgba, quality)
    )
    return bytes(made.to_bytes())


def _png(picture: Array) -> bytes:
    def chunk(kind: bytes, content: bytes) -> bytes:
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    channels = picture.reshape(*picture.shape[:2], -1)[..., ::-1]  # from OpenCV's BGR
    height, width, depth = channels.shape
    header = struct.pack(">IIBBBBB", width, height, 8, _PNG_GREY if depth == 1 else _PNG_RGB, 0, 0, 0)
    rows = np.pad(channels.reshape(height, -1), ((0, 0), (1, 0)))  # each starts with its filter: none
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", header)
        + chunk(b"IDAT", zlib.compress(rows.tobytes()))
        + chunk(b"IEND", b"")
    )

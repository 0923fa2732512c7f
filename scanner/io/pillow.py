"""Decodes with Pillow and libheif, holding no more than one copy of a picture at full size."""

from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module
from threading import Lock
from typing import Any, BinaryIO

from PIL import Image, ImageFile, features

from . import formats
from .formats import CLOSE_PX, Bitmap, Format, Picture, cannot_decode

_HUGE_PX = 50 * 10**6
_ONE_HUGE_AT_A_TIME = Lock()
_PEAK_BYTES_A_PIXEL = {Format.WEBP: 16, Format.AVIF: 9}
_NEW_SUBFILE_TYPE, _OLD_SUBFILE_TYPE = 254, 255
_THUMBNAIL_OR_MASK, _OLD_THUMBNAIL = 0b101, 2


class PillowDecoder:
    def pages(self, picture: Picture) -> Sequence[Picture]:
        if picture.format is Format.AVIF and "avif" not in features.get_supported_modules():
            raise cannot_decode(picture.format)
        with picture.open() as stream:
            if picture.format is Format.HEIC:
                sizes = dict(enumerate(image.size for image in opened_heic(stream)))
            elif picture.format is Format.TIFF:
                sizes = _tiff_pages(stream)
            else:  # further frames are previews or animation
                sizes = {0: opened(stream, picture.format).size}
        return [picture._replace(frame=frame, width=width, height=height) for frame, (width, height) in sizes.items()]

    def decode(self, picture: Picture, long_side: int) -> Bitmap:
        is_huge = picture.width * picture.height > _HUGE_PX
        with _ONE_HUGE_AT_A_TIME if is_huge else nullcontext(), picture.open() as stream:
            try:
                return _decoded(stream, picture, long_side)
            except (OSError, RuntimeError, ValueError, EOFError):
                # Codecs report a lack of memory as damage. This raises MemoryError if that was the cause.
                bytes(picture.width * picture.height * _PEAK_BYTES_A_PIXEL.get(picture.format, 5))
                raise


def _decoded(stream: BinaryIO, picture: Picture, long_side: int) -> Bitmap:
    if picture.format is Format.HEIC:
        return _bitmap(_heic(stream, picture.frame))
    image = opened(stream, picture.format)
    formats.check_pixels(image.width * image.height, picture.format)
    if picture.format is Format.JPEG:
        return _jpeg(image, long_side, "L" if image.mode == "L" else "RGB")
    image.seek(picture.frame)
    try:
        image.load()
    except OSError:
        if not picture.is_cut_short:
            raise
        image.tile = []  # keeps the rows that came, without the process-wide LOAD_TRUNCATED_IMAGES
    return _bitmap(image)


def opened(stream: BinaryIO, kind: Format) -> ImageFile.ImageFile:
    """Opens a picture by its format's class, since `Image.open` has a process-wide limit below 200 megapixels."""
    name = "WebP" if kind is Format.WEBP else kind.name.capitalize()
    try:
        image: ImageFile.ImageFile = getattr(import_module(f"PIL.{name}ImagePlugin"), f"{name}ImageFile")(stream)
        return image
    except Image.DecompressionBombError:
        raise formats.too_many_pixels(kind) from None


def opened_heic(stream: BinaryIO) -> Any:
    import pillow_heif

    return pillow_heif.open_heif(stream, remove_stride=False)


def _tiff_pages(stream: BinaryIO) -> dict[int, tuple[int, int]]:
    image: Any = opened(stream, Format.TIFF)
    sizes: dict[int, tuple[int, int]] = {}
    previews: dict[int, tuple[int, int]] = {}
    # Step through them: a count would first walk every page of a file with millions.
    for frame in range(2 * formats.MAX_PAGES + 2):
        try:
            image.seek(frame)
        except EOFError:
            break
        tags = image.tag_v2
        is_preview = (
            tags.get(_NEW_SUBFILE_TYPE, 0) & _THUMBNAIL_OR_MASK or tags.get(_OLD_SUBFILE_TYPE) == _OLD_THUMBNAIL
        )
        (previews if is_preview else sizes)[frame] = image.size
    return sizes or previews


def _jpeg(image: Image.Image, long_side: int, mode: str) -> Bitmap:
    """Decodes a JPEG no larger than is needed, which no other format allows."""
    shrink = max(1, max(image.size) // long_side)
    image.draft(mode, (max(1, image.width // shrink), max(1, image.height // shrink)))
    image.decodermaxblock = 2**22  # type: ignore[attr-defined]  # fewer waits for the interpreter's lock
    return Bitmap((image if image.mode == mode else image.convert(mode)).tobytes(), *image.size, len(mode))


def _heic(stream: BinaryIO, frame: int) -> Image.Image:
    """Shrinks straight from libheif's buffer: a Pillow image of it would be a second copy, and a larger one."""
    import cv2
    import numpy as np

    image = opened_heic(stream)[frame]
    data, (width, height), channels = image.data, image.size, Image.getmodebands(image.mode)
    pixels = np.ndarray((height, width, channels), np.uint8, data, strides=(image.stride, channels, 1))
    return Image.fromarray(cv2.resize(pixels, _close_size(image.size), interpolation=cv2.INTER_AREA))


def _close_size(size: tuple[int, int]) -> tuple[int, int]:
    """Returns the largest size that anyone will ask for, so that a slow format is decoded once."""
    shrink = max(1, max(size) // CLOSE_PX)
    return max(1, size[0] // shrink), max(1, size[1] // shrink)


def _bitmap(image: Image.Image) -> Bitmap:
    image = image.convert("L") if image.mode == "1" else image
    # To average any other mode, Pillow would make a second copy at full size.
    how = Image.Resampling.BOX if image.mode in ("L", "RGB") else Image.Resampling.NEAREST
    image = image.resize(size, how) if (size := _close_size(image.size)) != image.size else image
    image = _stretched(image) if image.mode.startswith(("I", "F")) else _on_white(image)
    return Bitmap(image.tobytes(), *image.size, len(image.mode))


def _stretched(image: Image.Image) -> Image.Image:
    """Scales deep grey to eight bits, where convert() would clip it to white."""
    import numpy as np

    pixels = np.asarray(image)
    return Image.fromarray(np.clip(pixels * np.float32(255 / (pixels.max() or 1)), 0, 255).astype(np.uint8))


def _on_white(image: Image.Image) -> Image.Image:
    if image.has_transparency_data:
        clear = image.convert("RGBA")
        paper = Image.new("RGB", image.size, "white")
        paper.paste(clear, mask=clear)
        return paper
    return image if image.mode in ("L", "RGB") else image.convert("RGB")

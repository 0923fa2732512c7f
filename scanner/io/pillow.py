"""Decodes with Pillow and libheif, holding no more than one copy of a picture at full size."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from importlib import import_module
from threading import Lock
from typing import Any, BinaryIO

from PIL import Image, features

from . import formats
from .formats import CLOSE_PX, Bitmap, Format, Picture, cannot_decode

_STRIP_PX = 2**21
_HUGE_PX = 50 * 10**6
_ONE_HUGE_AT_A_TIME = Lock()
_PEAK_BYTES_A_PIXEL = {Format.WEBP: 16, Format.AVIF: 9}
_NEW_SUBFILE_TYPE, _OLD_SUBFILE_TYPE = 254, 255
_THUMBNAIL_OR_MASK, _OLD_THUMBNAIL = 0b101, 2


_Rows = Callable[[int, int], Image.Image]  # from a top row to a bottom one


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
        return _heic(stream, picture.frame)
    image = opened(stream, picture.format)
    formats.check_pixels(image.width * image.height, picture.format)
    if picture.format is Format.JPEG:
        return _jpeg(image, long_side, "L" if image.mode == "L" else "RGB")
    image.seek(picture.frame)
    image.load()
    return _in_strips(lambda top, bottom: image.crop((0, top, image.width, bottom)), image.size, image.mode)


def opened(stream: BinaryIO, kind: Format) -> Image.Image:
    """By its format's own class. `Image.open` would refuse 200-megapixel phones, by a limit that the process shares."""
    name = "WebP" if kind is Format.WEBP else kind.name.capitalize()
    try:
        image: Image.Image = getattr(import_module(f"PIL.{name}ImagePlugin"), f"{name}ImageFile")(stream)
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
    """Only JPEG can be decoded small."""
    shrink = max(1, max(image.size) // long_side)
    image.draft(mode, (max(1, image.width // shrink), max(1, image.height // shrink)))
    image.decodermaxblock = 2**22  # type: ignore[attr-defined]  # fewer waits for the interpreter's lock
    return Bitmap((image if image.mode == mode else image.convert(mode)).tobytes(), *image.size, len(mode))


def _heic(stream: BinaryIO, frame: int) -> Bitmap:
    """Straight from libheif's buffer: a Pillow image of it would be a second copy, and a larger one."""
    image = opened_heic(stream)[frame]
    data, stride, mode = memoryview(image.data), image.stride, image.mode

    def rows(top: int, bottom: int) -> Image.Image:
        strip = bytes(data[top * stride : bottom * stride])
        return Image.frombytes(mode, (image.size[0], bottom - top), strip, "raw", mode, stride)

    return _in_strips(rows, image.size, mode)


def _in_strips(rows: _Rows, size: tuple[int, int], mode: str) -> Bitmap:
    """As large as anyone will ask, and in colour, so that a slow format is decoded once."""
    width, height = size
    shrink = max(1, max(size) // CLOSE_PX)
    step = shrink * max(1, _STRIP_PX // (width * shrink))

    def strips() -> Iterator[Image.Image]:
        return (rows(top, min(height, top + step)) for top in range(0, height, step))

    eight_bit = _stretched(strips) if mode.startswith(("I", "F")) else map(_on_white, strips())
    small = [strip.reduce(shrink) if shrink > 1 else strip for strip in eight_bit]
    data = b"".join(strip.tobytes() for strip in small)
    return Bitmap(data, small[0].width, sum(strip.height for strip in small), len(small[0].mode))


def _stretched(strips: Callable[[], Iterator[Image.Image]]) -> Iterator[Image.Image]:
    """Deep grey, which convert() would clip to white."""
    import numpy as np

    scale = np.float32(255 / (max(np.asarray(strip).max() for strip in strips()) or 1))
    return (Image.fromarray(np.clip(np.asarray(strip) * scale, 0, 255).astype(np.uint8)) for strip in strips())


def _on_white(image: Image.Image) -> Image.Image:
    if image.has_transparency_data:
        clear = image.convert("RGBA")
        paper = Image.new("RGB", image.size, "white")
        paper.paste(clear, mask=clear)
        return paper
    return image if image.mode in ("L", "RGB") else image.convert("L" if image.mode == "1" else "RGB")

"""A scanner's PDF, page by page."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import Any, BinaryIO

import pypdfium2

from ...engine.messages import ErrorCode, refusal
from . import formats
from .formats import Bitmap, Format, Picture

_PDFIUM = Lock()  # it is not thread-safe


class PdfDecoder:
    def pages(self, picture: Picture) -> Sequence[Picture]:
        with picture.open() as stream, opened_pdf(stream) as document:
            formats.check_pages(len(document))
            return [picture._replace(frame=index) for index in range(len(document))]

    def decode(self, picture: Picture, long_side: int) -> Bitmap:
        with picture.open() as stream:
            return page_bitmap(stream, picture.frame, long_side)


def page_bitmap(stream: BinaryIO | bytes, index: int, long_side: float) -> Bitmap:
    with opened_pdf(stream) as document:
        page = document[index]
        for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
            width, height = picture.get_px_size()
            formats.check_pixels(width * height, Format.PDF)
        drawn = page.render(long_side / max(page.get_size()), rev_byteorder=True)
        bitmap = Bitmap(bytes(drawn.buffer), drawn.width, drawn.height, drawn.n_channels)
        drawn.close()
        return bitmap


@contextmanager
def opened_pdf(stream: BinaryIO | bytes) -> Iterator[Any]:
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(stream)
        except pypdfium2.PdfiumError as error:
            is_locked = error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD
            raise refusal(ErrorCode.UNREADABLE, "photos.password" if is_locked else "photos.damaged") from None
        try:
            document.init_forms()  # numbers typed on a screen
            yield document
        finally:
            document.close()

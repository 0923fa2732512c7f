"""Reads many files on every core, and keeps each failure beside what could be read."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from ..engine.messages import InputError, check_choice
from .io.formats import Decoder
from .io.load import Photo, photos_in
from .io.sources import PhotoFile
from .results import READERS, Failure, PhotoResult, Progress, Settings

_MOST_THREADS = 4  # each holds a decoded photo
_DECODED_AHEAD = 4


class Batch:
    """The pictures in some files, not yet decoded."""

    def __init__(self, files: Sequence[PhotoFile], decoder: Decoder | None = None) -> None:
        self._files = [(file, _pages(file, decoder)) for file in files]
        self.photos = [photo for _, pages in self._files if not isinstance(pages, InputError) for photo in pages]

    def by_file(self, results: Iterable[PhotoResult]) -> list[PhotoResult]:
        """Returns the photos' results in file order, with an error for each file that could not be opened."""
        in_order, every = iter(results), []
        for file, pages in self._files:
            if isinstance(pages, InputError):
                every.append(PhotoResult(file.name, [], [Failure(None, pages)]))
            else:
                every += _said_once(file, [next(in_order) for _ in pages])
        return every


def read_photos(files: Sequence[PhotoFile], settings: Settings, progress: Progress | None = None) -> list[PhotoResult]:
    check_choice("reader", settings.reader, READERS)
    if settings.reader == "tesseract":
        from .ocr import require_tesseract

        require_tesseract()
    batch, results = Batch(files), []
    for result in _on_every_core(batch.photos, settings):
        results.append(result)
        if progress:
            progress(len(results), len(batch.photos))
    return batch.by_file(results)


def _pages(file: PhotoFile, decoder: Decoder | None) -> list[Photo] | InputError:
    try:
        return photos_in(file, decoder)
    except InputError as error:
        return error.in_file(file.name)


def _said_once(file: PhotoFile, pages: list[PhotoResult]) -> list[PhotoResult]:
    """Returns a file's results, with one error if every page failed alike."""
    codes = {failure.error.code for page in pages for failure in page.failures}
    if len(pages) == 1 or len(codes) > 1 or any(page.printouts for page in pages):
        return pages
    # It stands for several pages, so no one board can replace it.
    return [PhotoResult(file.name, [], [Failure(None, failure.error) for failure in pages[0].failures])]


def _on_every_core(photos: Sequence[Photo], settings: Settings) -> Iterator[PhotoResult]:
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1))
    try:
        # Importing OpenCV takes as long as decoding four photos, so another core decodes them meanwhile.
        pool.submit(_decode_ahead, photos[:_DECODED_AHEAD])
        from .pipeline import read_photo

        yield from pool.map(partial(read_photo, settings=settings), photos)
    finally:
        pool.shutdown(cancel_futures=True)


def _decode_ahead(photos: Sequence[Photo]) -> None:
    for photo in photos:
        photo.decode_ahead()

"""What the worker's JavaScript offers: its objects, its files, and the packages that come later."""

import gc
import io
import sys
from functools import cache
from importlib import import_module, invalidate_caches
from typing import Any

from ...engine.messages import ErrorCode, refusal

# Of the groups of files that `worker/main.js` loads later, those with modules that an adapter stands in for.
_STAND_INS = {"scanner": {"cv2": "cv2"}, "codes": {"zxingcpp": "zxingcpp"}, "printing": {"PIL": "pillow"}}

_loaded: set[str] = set()


@cache
def browser() -> Any:
    """Returns the object that `worker/main.js` registers."""
    return import_module("farmster_browser")


async def load(*groups: str) -> None:
    """Loads packages into the browser, before anything imports their modules."""
    for group in groups:
        if group not in _loaded:
            if trouble := await browser().load(group):
                # As when storage is full, the outbox keeps a photo that is refused so, and tries again.
                raise refusal(ErrorCode.UNWRITABLE, "site.replaced" if trouble == "replaced" else "site.part_offline")
            invalidate_caches()
            for module, adapter in _STAND_INS.get(group, {}).items():
                sys.modules[module] = import_module(f".adapters.{adapter}", __package__)
            _loaded.add(group)
            gc.freeze()  # as in `scorer.start`


class BlobFile(io.RawIOBase):
    """Reads a JavaScript Blob piece by piece, as Python's memory never shrinks once it has held something large."""

    def __init__(self, blob: Any) -> None:
        self._blob, self._at = blob, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = max(0, offset + (0, self._at, self._blob.size)[whence])
        return self._at

    def readinto(self, buffer: Any) -> int:
        count: int = browser().read(self._blob, self._at, buffer)
        self._at += count
        return count

"""What is slow to work out and safe to lose: readings of photos, and the comparison bots' games."""

import json
import os
import shutil
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from ...engine.files import write_whole
from ...engine.messages import InputError

_PRODUCT = Path(__file__).parents[2]
_KEPT_UNUSED = 30 * 24 * 3600  # seconds


class Cache:
    """It never fails: what cannot be read or written is worked out again."""

    def __init__(self, kind: str) -> None:
        home = Path(os.environ.get("FARMSTER_CACHE") or user_cache_path("farmster", appauthor=False))
        self._folder = home / f"{kind}-{_build()}"
        with suppress(OSError):
            for other in home.glob(f"{kind}-{'[0-9a-f]' * len(_build())}"):
                if other != self._folder and time.time() - other.stat().st_mtime > _KEPT_UNUSED:
                    shutil.rmtree(other)

    def get(self, key: object) -> Any:
        with suppress(OSError, ValueError):
            check, _, content = self._path(key).read_bytes().partition(b"\n")
            if check == _digest(content).encode():
                return json.loads(content)
        return None

    def put(self, key: object, value: object) -> None:
        content = json.dumps(value).encode()
        with suppress(InputError):
            write_whole(self._path(key), _digest(content).encode() + b"\n" + content)

    def _path(self, key: object) -> Path:
        return self._folder / _digest(json.dumps(key, sort_keys=True).encode())


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:24]


@cache
def _build() -> str:
    """Changes with the code and the network, so that no update serves an older one's results."""
    parts = ("engine", "scanner", "templates", "app/studies", "app/playtest")
    files = (file for part in parts for ending in ("py", "onnx") for file in (_PRODUCT / part).rglob(f"*.{ending}"))
    return _digest(b"".join(sha256(file.read_bytes()).digest() for file in sorted(files)))[:12]

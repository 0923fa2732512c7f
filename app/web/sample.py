"""The sample game: what the scanner read from simulated photos. `scripts/sample_game.py` makes its files."""

import time
from pathlib import Path

from ..storage import GAMES, Stamp

SAMPLE = "sample"  # its game id
SAMPLE_FOLDER = Path(__file__).with_name("sample_game")


class SampleStorage:
    """A data folder in memory, so that playing with the sample saves nothing."""

    def __init__(self) -> None:
        self._files: dict[str, tuple[bytes, int]] = {}
        for file in SAMPLE_FOLDER.iterdir():
            self.write(f"{GAMES}/{SAMPLE}/{file.name}", file.read_bytes())

    def read(self, path: str, limit: int) -> bytes:
        return self._files[path][0]

    def write(self, path: str, content: bytes) -> None:
        self._files[path] = content, time.time_ns()

    def remove(self, path: str) -> None:
        self._files = {name: file for name, file in self._files.items() if not f"{name}/".startswith(f"{path}/")}

    def names(self, folder: str) -> list[str]:
        inside = (name.removeprefix(f"{folder}/") for name in list(self._files) if name.startswith(f"{folder}/"))
        return list({name.partition("/")[0] for name in inside})

    def stamp(self, path: str) -> Stamp:
        content, written = self._files.get(path, (b"", 0))
        return (written, len(content)) if content else ()

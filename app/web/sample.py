"""The sample game: what the scanner read from simulated photos. `scripts/sample_game.py` makes its files."""

from pathlib import Path

from ..storage import GAMES, MemoryStorage

SAMPLE = "sample"  # its game id
SAMPLE_FOLDER = Path(__file__).with_name("sample_game")


def sample_storage() -> MemoryStorage:
    """Returns a data folder in memory, so that playing with the sample saves nothing."""
    storage = MemoryStorage()
    for file in SAMPLE_FOLDER.iterdir():
        storage.write(f"{GAMES}/{SAMPLE}/{file.name}", file.read_bytes())
    return storage

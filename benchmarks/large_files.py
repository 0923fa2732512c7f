"""Time and memory for the largest files that are read, and for those that are refused.

python -m benchmarks.large_files FOLDER [CASE...]

The files are made in FOLDER, once: the HEIC takes some minutes. Linux and macOS only.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

_PHONE = (16320, 12240)


def _picture(size: tuple[int, int], mode: str, kind: str, path: Path, **settings: Any) -> None:
    import pillow_heif
    from PIL import Image

    import farmster
    from farmster.scanner.io.pdf import page_bitmap

    pillow_heif.register_heif_opener()
    board = Image.fromarray(page_bitmap(farmster.print_kit(), 0, 2000).pixels())
    board.convert(mode).resize(size, Image.Resampling.NEAREST).save(path, kind, **settings)


def _junk(count: int, path: Path) -> None:
    path.mkdir()
    for number in range(count):
        (path / f"{number}.jpg").write_bytes(b"junk")


def _text(text: str, path: Path) -> None:
    path.write_text(text, encoding="utf-8")


CASES: dict[str, Callable[[Path], None]] = {
    "200MP.jpg": partial(_picture, _PHONE, "RGB", "JPEG"),
    "200MP-progressive.jpg": partial(_picture, _PHONE, "RGB", "JPEG", progressive=True),
    "200MP.heic": partial(_picture, _PHONE, "RGB", "HEIF", tile_size=512, enc_params={"preset": "ultrafast"}),
    "150MP-rgba.png": partial(_picture, (14100, 10600), "RGBA", "PNG", compress_level=1),
    "250MP-rgba.png": partial(_picture, (15800, 15800), "RGBA", "PNG", compress_level=1),
    "65MP.webp": partial(_picture, (9300, 6950), "RGB", "WEBP", method=0),
    "65MP.avif": partial(_picture, (9300, 6950), "RGB", "AVIF", speed=10),
    "2000-junk-files": partial(_junk, 2000),
    "20000-junk-files": partial(_junk, 20_000),
    "31000-dots.toml": partial(_text, "a." * 31_000 + "a = 1"),
    "7900-keys.toml": partial(_text, "".join(f"k{number}=1\n" for number in range(7900))),
}


def measure(path: Path) -> str:
    command = ["board", "check"] if path.suffix == ".toml" else ["scan"]
    process = subprocess.Popen(
        [sys.executable, "-m", "farmster", *command, path, "--lang", "en"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    said = process.stderr.read().decode().splitlines() if process.stderr else []
    _, status, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    outcome = "read" if os.waitstatus_to_exitcode(status) < 2 else f"{len(said)} lines: {said[0].rpartition(': ')[2]}"
    return f"| {path.name} | {usage.ru_utime + usage.ru_stime:.1f} | {megabytes:.0f} | {outcome[:70]} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("cases", nargs="*", default=list(CASES))
    flags = parser.parse_args()
    flags.folder.mkdir(parents=True, exist_ok=True)
    print("| file | CPU seconds | peak MB | outcome |\n|---|---|---|---|")
    for name in flags.cases:
        if not (path := flags.folder / name).exists():
            with ProcessPoolExecutor(1) as maker:  # or the command would start with this process's peak memory
                maker.submit(CASES[name], path).result()
        print(measure(path), flush=True)


if __name__ == "__main__":
    main()

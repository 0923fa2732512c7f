"""The command: its flags, and writing the folder whole or not at all."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from farmster.engine.messages import InputError
from farmster.templates.words import Words

from . import paper
from .assembly import site_files
from .licences import LICENCES
from .packages import BuildError, Files, program


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser("run.py site", description="Builds the static site, for any file host.")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="DIR", help="a new folder, or a built site")
    parser.add_argument("--url", help="where it will be hosted, for its kits to carry")
    asked = parser.parse_args(arguments)
    folder = asked.output.expanduser().resolve()
    try:
        program("npm")
        _check_replaceable(folder)
        kits = paper.kits(asked.url)  # first, since it refuses a bad address
        _write(folder, site_files(asked.url, kits))
    except (BuildError, InputError, OSError) as error:
        print(*(Words("en").explain(error) if isinstance(error, InputError) else [error]), sep="\n", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    print(f"Built {folder}. Copy it to any file host that has HTTPS.")
    if not asked.url:
        print("Without --url, the ready-made kits carry no address. Kits made on its Print page always do.")
    return 0


def _check_replaceable(folder: Path) -> None:
    if folder.is_file():
        raise BuildError(f"{folder} is a file. Give -o a new or empty folder.")
    if (
        folder.exists()
        and not (folder / LICENCES).exists()
        and any(not each.name.startswith(".") for each in folder.iterdir())
    ):
        raise BuildError(f"{folder} holds other files. Give -o a new or empty folder.")


def _write(folder: Path, files: Files) -> None:
    """What an earlier build made is replaced. Anything else, such as .git or CNAME, stays."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".building-") as name:
        new, old = Path(name, "new"), Path(name, "old")
        for path, content in files.items():
            (new / path).parent.mkdir(parents=True, exist_ok=True)
            (new / path).write_bytes(content)
        old.mkdir()
        made = sorted(each.name for each in new.iterdir())
        for earlier in {*folder.glob(f"page-{'[0-9a-f]' * 12}"), *(folder / each for each in made)}:
            if earlier.exists():
                earlier.rename(old / earlier.name)
        for each in made:
            (new / each).rename(folder / each)

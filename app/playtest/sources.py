"""What a folder or a zip of playtests holds: photos, saved games, and more folders."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePath

from ...engine.files import about_file, as_text, read_errors, within_limit
from ...engine.formats.schema import MAX_GAME_BYTES
from ...engine.json_values import parse_json
from ...engine.messages import ErrorCode, InputError, refusal
from ...scanner.io import formats
from ...scanner.io.paths import as_stored, is_clutter, is_companion, natural_order, readable_name
from ...scanner.io.sources import PhotoFile, photo_files
from ..storage import BOARDS, DAMAGED_LEDGER, EVENING, GAMES, LEDGER, RESULT, TABLES
from .ledgers import ANSWERS

_JSON, _ZIP = ".json", ".zip"


@dataclass
class SourceFolder:
    name: str = ""  # its path from the top
    photos: list[PhotoFile] = field(default_factory=list)
    saved: list[PhotoFile] = field(default_factory=list)
    other_json: list[PhotoFile] = field(default_factory=list)  # such as a photo export's, or an earlier study
    inside: dict[str, SourceFolder] = field(default_factory=dict)

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(_ZIP)

    @property
    def is_a_saved_game(self) -> bool:
        """Says whether the folder is a game that the app saved.

        Its newest result wins over all else in it, since that holds the corrections.
        """
        return bool(self.name and self.saved) and not self.is_zip

    def path_of(self, file: PhotoFile) -> str:
        return f"{self.name}/{file.name}".removeprefix("/")

    def to_read(self) -> Iterator[PhotoFile]:
        if not self.is_a_saved_game:
            yield from self.photos
            yield from (file for folder in self.inside.values() for file in folder.to_read())

    @property
    def newest_saved(self) -> PhotoFile:
        def newness(file: PhotoFile) -> tuple[float, bool]:
            return file.content.stat().st_mtime if isinstance(file.content, Path) else 0, file.name != RESULT

        return max(self.saved, key=newness)

    def skipped_files(self, is_superseded: bool = False) -> Iterator[str]:
        """Yields the JSON files that do not count."""
        older = [file for file in self.saved if is_superseded or (self.is_a_saved_game and file != self.newest_saved)]
        yield from map(self.path_of, (*self.other_json, *older))
        for folder in self.inside.values():
            yield from folder.skipped_files(is_superseded or self.is_a_saved_game)

    def every_file(self) -> Iterator[PhotoFile]:
        yield from (*self.photos, *self.saved)
        yield from (file for folder in self.inside.values() for file in folder.every_file())


def open_folder(path: Path) -> SourceFolder:
    path, top = as_stored(path), SourceFolder()
    with about_file(path), read_errors():
        files = list(_files_in(path)) if path.is_dir() else _unwrapped(photo_files(path, also=[_JSON]))
        if len(files) == 1 and not path.is_dir():
            files[0].size()  # a missing file or a broken zip is the whole command's error
        for file in files:
            _add(top, file._replace(name=PurePath(file.name).name))
        if not any(top.every_file()):
            raise refusal(ErrorCode.NOT_FOUND, "playtest.no_games")
    return top


def content_of(file: PhotoFile) -> bytes:
    with read_errors(), file.open() as stream:
        return within_limit(stream.read(MAX_GAME_BYTES + 1), MAX_GAME_BYTES)


def _files_in(folder: Path) -> Iterator[PhotoFile]:
    """Yields a folder's files.

    The limit on files holds for each folder in it, so that a season's playtests are not too many.
    """
    results = sorted(folder.glob(f"{GAMES}/*/{RESULT}"))  # the web app's
    wanted = (
        each for each in folder.iterdir() if not is_clutter(each) and (each.is_dir() or not is_companion(each, [_JSON]))
    )
    entries = list(islice(wanted, formats.MAX_ENTRIES + 1))
    formats.check_entries(len(entries))
    for entry in sorted(entries, key=natural_order):
        if results and entry.name == GAMES:
            yield from (PhotoFile(RESULT, result, (readable_name(result.parent.name),)) for result in results)
        elif results and entry.name == BOARDS:
            continue
        elif entry.is_dir() or entry.suffix.lower() == _ZIP:
            files = photo_files(entry, also=[_JSON])
            inside = files if entry.is_dir() else _unwrapped(files)
            yield from (file._replace(folders=(readable_name(entry.name), *file.folders)) for file in inside)
        elif entry.is_file():
            yield PhotoFile(readable_name(entry.name), entry)


def _unwrapped(files: Iterable[PhotoFile]) -> list[PhotoFile]:
    """Drops a zip's one outer folder, which says nothing about games."""
    files = list(files)
    while all(file.folders for file in files) and len({file.folders[0] for file in files}) == 1:
        files = [file._replace(folders=file.folders[1:]) for file in files]
    return files


def _add(folder: SourceFolder, file: PhotoFile) -> None:
    is_json = file.name.lower().endswith(_JSON)
    if file.name in (ANSWERS, LEDGER, DAMAGED_LEDGER, EVENING, TABLES):
        return
    for name in file.folders:
        folder = folder.inside.setdefault(name, SourceFolder(f"{folder.name}/{name}".removeprefix("/")))
    (folder.photos if not is_json else folder.saved if _is_a_game_file(file) else folder.other_json).append(file)


def _is_a_game_file(file: PhotoFile) -> bool:
    """Says whether a JSON file is a game. One that cannot be read counts, so that its fault is reported."""
    try:
        if file.name != RESULT and not 0 < file.size() <= MAX_GAME_BYTES:  # as `--json > study.json` leaves it
            return False
        content = parse_json(as_text(content_of(file))).raw
    except (InputError, OSError):
        return True
    return file.name == RESULT or (isinstance(content, dict) and "players" in content)

"""From a path that a person typed to the files on the disk, with their names as they are shown and sorted."""

import glob
import os
import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path, PurePath

from . import formats

_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "ehthumbs.db", "icon\r", "__macosx", "@eadir")
# Left beside photos by phones and chat apps, or by Farmster itself. They are skipped in a folder or a zip only.
_COMPANIONS = {
    *(".aae", ".xmp", ".m4a", ".opus", ".vcf"),
    *(".mov", ".mp4", ".mp", ".mv", ".m4v", ".3gp", ".3g2", ".avi", ".mkv", ".webm", ".mpg", ".mts", ".wmv"),
    *(".json", ".csv", ".html", ".toml", ".txt", ".md"),
}


def readable_name(name: str | bytes, western: str = "cp1252") -> str:
    """Returns a file's name with composed Hangul.

    Bytes, or a name that the system could not decode, are UTF-8, cp949 or else `western`.
    """
    if isinstance(name, str) and re.search("[\udc80-\udcff]", name):
        name = os.fsencode(name)
    if isinstance(name, bytes):
        try:
            name = name.decode("utf-8")
        except UnicodeDecodeError as error:
            name = error.object.decode("cp949" if _is_cp949(error.object) else western, "replace")
    return unicodedata.normalize("NFC", name)


def _is_cp949(name: bytes) -> bool:
    """Says whether bytes read as Korean. Only everyday syllables stand against Latin letters: "햚gel" is "Ángel"."""
    for word in re.findall(rb"[A-Za-z\x80-\xff]+", name):
        text = word.decode("cp949", "replace")
        pairs = [character.encode("cp949", "replace") for character in text if not character.isascii()]
        if "\ufffd" in text or not (len(pairs) == len(text) or all(0xA1 <= a <= 0xC8 and b >= 0xA1 for a, b in pairs)):
            return False
    return True


def is_clutter(path: PurePath) -> bool:
    return (path.name.startswith((".", "~$")) and path.name != "..") or path.name.lower() in _SYSTEM_FILES


def is_companion(path: PurePath, but: Collection[str] = ()) -> bool:
    suffix = path.suffix.lower().partition("~")[0]  # Google Takeout numbers a motion photo's videos: .MP~2
    return suffix in _COMPANIONS and suffix not in but


def natural_order(path: PurePath) -> list[list[str]]:
    """Returns a sort key that puts IMG_9 before IMG_10, and a folder's own files before its subfolders."""

    def words(name: str) -> list[str]:
        return [part.zfill(12) if part.isdecimal() else part.casefold() for part in re.split(r"(\d+)", name)]

    return [*(["1", *words(folder)] for folder in path.parts[:-1]), ["0", *words(path.name)]]


def as_stored(path: Path) -> Path:
    """Returns the path in the Unicode form that exists: a Mac's Korean names are decomposed, and typed ones are not."""
    forms = (path, *(Path(unicodedata.normalize(form, str(path))) for form in ("NFC", "NFD")))
    return next((form for form in forms if os.path.exists(form)), path)  # noqa: PTH110 (Path.exists can raise)


def meant_by(typed: Path) -> list[Path]:
    """Expands a typed path.

    Windows shells leave `*.jpg` to the program. A path that matches nothing stays, to be reported.
    """
    path = as_stored(typed)
    if os.path.exists(path) or "\0" in str(path):  # noqa: PTH110
        return [path]
    pattern = str(path)
    # Brackets are part of a name, as in "[12월] 모임", far more often than they are a character class.
    return _matching(pattern.replace("[", "[[]")) or _matching(_in_its_folder(pattern)) or _matching(pattern) or [path]


def files_in(folder: Path, also: Collection[str] = ()) -> list[Path]:
    """Lists the files to read in a folder and its subfolders. It stops looking as soon as there are too many."""
    to_read = (path for path in _entries(folder) if not is_companion(path, also) and os.path.isfile(path))  # noqa: PTH113
    files = list(islice(to_read, formats.MAX_ENTRIES + 1))
    formats.check_entries(len(files))
    return sorted(files, key=natural_order)


def _in_its_folder(pattern: str) -> str:
    folder, name = os.path.split(pattern)
    return os.path.join(glob.escape(folder), name)  # noqa: PTH118


def _matching(pattern: str) -> list[Path]:
    forms = {unicodedata.normalize(form, pattern) for form in ("NFC", "NFD")}
    matches = {Path(match) for form in forms for match in glob.glob(form)}  # noqa: PTH207 (patterns may be absolute)
    return sorted(filter(os.path.exists, matches), key=natural_order)


def _entries(top: Path) -> Iterator[Path]:
    folders = [top]
    for folder in folders:
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if not is_clutter(path := Path(entry)):
                        yield path
                        if entry.is_dir(follow_symlinks=False):
                            folders.append(path)
        except OSError:
            if folder is top:  # a locked one further in is mostly the system's own, as on a memory card
                raise

"""A command's output files and its list of problems. Files are checked first, and saved before anything prints."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ...engine.files import check_writable, write_whole
from ...engine.labels import one_line
from ...engine.messages import ErrorCode, InputError, refusal
from ...scanner.io.paths import as_stored
from ...scanner.results import DebugWriter
from ...templates.words import Words
from ..outputs import Output, Work, check_output, write_output
from ..processes import interrupts_deferred
from .console import tell

_LONGEST_NAME = 60  # characters, of up to four bytes each

_MOST_ALIKE = 4  # a game's photos are each named
_MOST_LINES = 20


def check_outputs(outputs: Iterable[tuple[Path | None, Output]], kept: Work = ()) -> None:
    """Checks a command's outputs before any work, so that nobody waits for a refusal. No two may be one file."""
    checked: list[Path] = []
    for path, kind in outputs:
        if not path:
            continue
        if any(is_one_file(path, other) for other in checked):
            raise refusal(ErrorCode.USAGE, "errors.two_outputs").in_file(str(path))
        check_output(path, kind, kept)
        checked.append(path)


def is_one_file(path: Path, other: Path) -> bool:
    """Says whether two names, such as links or other spellings, are of one file."""
    return _identity(path) == _identity(other)


def _identity(path: str | Path) -> object:
    try:
        status = as_stored(Path(path)).stat()
    except OSError:
        return os.path.normcase(os.path.realpath(path))
    except ValueError:
        return path
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


@contextmanager
def saved_first(files: Iterable[tuple[Path, bytes]], words: Words) -> Iterator[None]:
    """Saves checked outputs, runs the block, then says what was saved. One file's failure stops nothing else."""
    saved, failures = [], []
    with interrupts_deferred():
        for path, content in files:
            try:
                write_whole(path, content)
                saved.append(path)
            except InputError as error:
                failures.append(error)
    yield
    for path in saved:
        tell(words("cli.saved", file=path))
    for failure in failures[:-1]:
        tell("\n".join(words.explain(failure)))
    if failures:
        raise failures[-1]


def debug_writer(folder: Path) -> DebugWriter:
    """Returns what saves a stage's picture in the folder."""
    check_writable(folder / "stage.jpg")  # now, or each photo would be blamed for the folder

    def keep(photo: str, stage: str, jpeg: bytes) -> None:
        name = re.sub(r"[^\w.()-]+", "_", photo).lstrip(".")[-_LONGEST_NAME:]
        write_output(folder / f"{name}.{stage}.jpg", Output.PICTURE, jpeg)

    return keep


def problem_lines(words: Words, problems: Iterable[tuple[str, str]]) -> list[str]:
    """Words each problem, given as its source and text, and folds many alike into one line."""
    sources = defaultdict(list)
    for source, text in problems:
        sources[text].append(one_line(source))
    lines = [line for text, names in sources.items() for line in _alike(words, text, names)]
    if len(lines) <= _MOST_LINES:
        return [line for line, _ in lines]
    left_out = sum(count for _, count in lines[_MOST_LINES - 1 :])
    return [*(line for line, _ in lines[: _MOST_LINES - 1]), words("cli.more_problems", n=left_out)]


def _alike(words: Words, text: str, names: list[str]) -> Iterator[tuple[str, int]]:
    """Yields the lines for files that have one problem, each with the number of files that it stands for."""
    if len(names) > _MOST_ALIKE:
        yield f"{words('cli.and_others', names=tuple(names[:2]), n=len(names) - 2)}: {text}", len(names)
    else:
        yield from ((f"{name}: {text}" if name else text, 1) for name in names)

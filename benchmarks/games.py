"""Whole games, photographed and shown to the network. Both steps are slow, so a cache folder keeps their results."""

import argparse
import pickle
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from farmster.engine.messages import InputError
from farmster.engine.rules.boxes import Claim, TrackerDie
from farmster.engine.rules.game import Game
from farmster.engine.rules.sheet import TRAY_LAYOUT, WRITTEN_DICE_LAYOUT, Entries, Origin, Sheet
from farmster.scanner.io.load import photos_in
from farmster.scanner.io.sources import PhotoFile
from farmster.scanner.pipeline import in_enough_detail, load_and_find, view_printout
from farmster.scanner.reader import networks
from farmster.scanner.reader.evidence import ReadBoxes, entries_of
from farmster.scanner.simulation.camera import as_jpeg, ordinary_camera, photograph
from training.handwriting import WITH_WRITERS

from .sheets import BOARD, MIXES, PLAYERS, Truth, as_decoded, players_of, written_board, written_tracker

_LOGS = ("none", "tracker", "written")  # where each third of the games keeps its dice

_TRACKER = 0  # in place of a seat

_Kept = TypeVar("_Kept")


class Photographed(NamedTuple):
    truths: list[Truth]
    photos: list[bytes]
    layout: int


class ReadGame(NamedTuple):
    truths: list[Truth]
    evidence: dict[int, ReadBoxes]  # by seat
    layout: int
    has_own_sums: bool = True


def parser_for(description: str | None, games: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("shared", type=Path, help="the folder that holds handwriting/ and real-files/")
    parser.add_argument("--games", type=int, default=games, help="of four players")
    parser.add_argument("--model", type=Path, default=networks.MODEL)
    parser.add_argument("--sources", nargs="+", choices=WITH_WRITERS, default=WITH_WRITERS)
    parser.add_argument("--mix", choices=MIXES, default=MIXES[0], help="of ink and marks")
    parser.add_argument("--cache", type=Path, help="keep the simulated photos here; empty it when the code changes")
    return parser


def seen_games(arguments: argparse.Namespace, group: str) -> Iterator[ReadGame]:
    for number in range(arguments.games):
        yield seen(f"{group}-{number}", partial(_photographed, number, arguments, group), arguments)


def seen(name: str, simulate: Callable[[], Photographed], arguments: argparse.Namespace) -> ReadGame:
    def read() -> ReadGame:
        truths, photos, layout = _kept(arguments, name, simulate)
        return ReadGame(truths, dict(found for photo in photos for found in evidence_in(photo)), layout)

    networks.MODEL = arguments.model
    weights = b"".join(network.file.read_bytes() for network in networks.networks(arguments.model))
    return _kept(arguments, f"{name}-{zlib.crc32(weights):08x}", read)


def without_own_sums(game: ReadGame) -> ReadGame:
    """Returns the game as if nobody had added up."""
    truths = [
        truth._replace(values={box: n for box, n in truth.values.items() if not isinstance(box, Claim)}, misadded=())
        for truth in game.truths
    ]
    return game._replace(truths=truths, has_own_sums=False)


def seated(game: ReadGame) -> Game:
    """Before any inference."""
    entries = {
        seat: entries_of(read).only(lambda box: game.has_own_sums or not isinstance(box, Claim))
        for seat, read in sorted(game.evidence.items())
    }
    tracker = entries.pop(_TRACKER, Entries())
    sheets = (
        Sheet(seat, origin=Origin("simulated", seat, layout=game.layout)).joined(each).joined(_row(tracker, seat))
        for seat, each in entries.items()
    )
    return Game(BOARD, BOARD.options, tuple(sheets), expected_players=PLAYERS)


def evidence_in(picture: bytes) -> Iterator[tuple[int, ReadBoxes]]:
    """A printout that is refused is left out, and so counts as unread."""
    photo = photos_in(PhotoFile("simulated", picture))[0]
    with suppress(InputError):
        grey, all_located = in_enough_detail(photo, load_and_find(photo))
        for located in all_located:
            with suppress(InputError):
                view = view_printout(photo, grey, located, None, others=all_located)
                if view.read:
                    yield view.printed.id.number if view.printed.board else _TRACKER, view.read


def _photographed(number: int, arguments: argparse.Namespace, group: str) -> Photographed:
    rng, log = np.random.default_rng([number, group == "test"]), _LOGS[number % len(_LOGS)]
    players = players_of(number, arguments.shared / "handwriting", group, rng, arguments.sources, arguments.mix)
    boards = [written_board(player, rng, "written" if log == "written" else "tray") for player in players]
    pages, truths = [page for page, _ in boards], [truth for _, truth in boards]
    if log == "tracker":
        tracker, rows = written_tracker(players, rng)
        pages.append(tracker)
        truths = [
            truth._replace(values={**truth.values, **row.values}, marks={**truth.marks, **row.marks})
            for truth, row in zip(truths, rows, strict=True)
        ]
    pictures = (photograph([page], as_decoded(ordinary_camera(rng)), rng) for page in pages)
    photos = [as_jpeg(picture, int(rng.uniform(85, 96))) for picture in pictures]
    return Photographed(truths, photos, WRITTEN_DICE_LAYOUT if log == "written" else TRAY_LAYOUT)


def _row(tracker: Entries, seat: int) -> Entries:
    row = tracker.only(lambda box: isinstance(box, TrackerDie) and box.seat == seat)
    return row.renamed(lambda box: box.on_sheet if isinstance(box, TrackerDie) else box)


def _kept(arguments: argparse.Namespace, name: str, make: Callable[[], _Kept]) -> _Kept:
    if not arguments.cache:
        return make()
    sources: Sequence[str] = arguments.sources
    file = arguments.cache / arguments.mix / "+".join(sources) / f"{name}.pickle"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.with_suffix(".part").write_bytes(pickle.dumps(make()))
        file.with_suffix(".part").replace(file)
    kept: _Kept = pickle.loads(file.read_bytes())
    return kept

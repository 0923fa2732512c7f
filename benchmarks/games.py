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

from farmster.engine.asking.caution import CAUTION, Caution
from farmster.engine.rules.boxes import Box, Claim, TrackerDie
from farmster.engine.rules.game import Game
from farmster.engine.rules.sheet import TRAY_LAYOUT, WRITTEN_DICE_LAYOUT, Entries, Origin, Sheet
from farmster.engine.text.messages import InputError
from farmster.scanner.files.load import photos_in
from farmster.scanner.files.photo_files import PhotoFile
from farmster.scanner.judging.calibration import CALIBRATION, Calibration
from farmster.scanner.judging.judge import Evidence, Readings, judge
from farmster.scanner.reader import read
from farmster.scanner.reader.networks import networks
from farmster.scanner.recipe import load_and_find, view_printout
from farmster.scanner.simulation.camera import as_jpeg, ordinary_shot, photograph
from training.handwriting import WITH_WRITERS

from .sheets import BOARD, PLAYERS, Truth, as_decoded, players_of, written_board, written_tracker

_LOGS = ("none", "tracker", "written")  # where each third of the games keeps its dice

_TRACKER = 0  # in place of a seat

_Kept = TypeVar("_Kept")


class Photographed(NamedTuple):
    truths: list[Truth]
    photos: list[bytes]
    layout: int


class Seen(NamedTuple):
    truths: list[Truth]
    evidence: dict[int, Evidence]  # by seat
    layout: int


def parser_for(description: str | None, games: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("shared", type=Path, help="the folder that holds handwriting/ and real-files/")
    parser.add_argument("--games", type=int, default=games, help="of four players")
    parser.add_argument("--model", type=Path, default=read.MODEL)
    parser.add_argument("--sources", nargs="+", choices=WITH_WRITERS, default=WITH_WRITERS)
    parser.add_argument("--cache", type=Path, help="keep the simulated photos here; empty it when the code changes")
    return parser


def seen_games(arguments: argparse.Namespace, group: str) -> Iterator[Seen]:
    for number in range(arguments.games):
        yield seen(f"{group}-{number}", partial(_photographed, number, arguments, group), arguments)


def seen(name: str, simulate: Callable[[], Photographed], arguments: argparse.Namespace) -> Seen:
    def look() -> Seen:
        truths, photos, layout = _kept(arguments, name, simulate)
        return Seen(truths, dict(found for photo in photos for found in evidence_in(photo)), layout)

    read.MODEL = arguments.model
    weights = b"".join(network.file.read_bytes() for network in networks(arguments.model))
    return _kept(arguments, f"{name}-{zlib.crc32(weights):08x}", look)


def without_own_sums(game: Seen) -> Seen:
    """A sum that cannot be seen is ignored."""
    evidence = {
        seat: each._replace(unseen=each.unseen | np.array([isinstance(box, Claim) for box in each.boxes]))
        for seat, each in game.evidence.items()
    }
    truths = [
        truth._replace(values={box: n for box, n in truth.values.items() if not isinstance(box, Claim)}, misadded=())
        for truth in game.truths
    ]
    return Seen(truths, evidence, game.layout)


def judged(game: Seen, calibration: Calibration = CALIBRATION, caution: Caution = CAUTION) -> Game:
    """Seated, with every open box still among the doubts."""
    readings = {
        seat: judge(evidence, None if seat == _TRACKER else BOARD, BOARD.options, calibration, caution)
        for seat, evidence in sorted(game.evidence.items())
    }
    tracker = readings.pop(_TRACKER, None)
    sheets = (
        Sheet(seat, values=each.values, doubts=each.doubts, origin=Origin("simulated", seat, layout=game.layout))
        for seat, each in readings.items()
    )
    logged = (sheet.joined(_row(tracker, sheet.seat)) if tracker else sheet for sheet in sheets)
    return Game(BOARD, BOARD.options, tuple(logged), expected_players=PLAYERS)


def evidence_in(picture: bytes) -> Iterator[tuple[int, Evidence]]:
    """A printout that is refused is left out, and so counts as unread."""
    photo = photos_in(PhotoFile("simulated", picture))[0]
    with suppress(InputError):
        grey, sightings = load_and_find(photo)
        for sighting in sightings:
            with suppress(InputError):
                view = view_printout(photo, grey, sighting, None)
                if view.evidence:
                    yield view.printed.id.number if view.printed.board else _TRACKER, view.evidence


def _photographed(number: int, arguments: argparse.Namespace, group: str) -> Photographed:
    rng, log = np.random.default_rng([number, group == "test"]), _LOGS[number % len(_LOGS)]
    players = players_of(number, arguments.shared / "handwriting", group, rng, arguments.sources)
    boards = [written_board(player, rng, "written" if log == "written" else "tray") for player in players]
    pages, truths = [page for page, _ in boards], [truth for _, truth in boards]
    if log == "tracker":
        tracker, rows = written_tracker(players, rng)
        pages.append(tracker)
        truths = [
            truth._replace(values={**truth.values, **row.values}, marks={**truth.marks, **row.marks})
            for truth, row in zip(truths, rows, strict=True)
        ]
    shots = (photograph([page], as_decoded(ordinary_shot(rng)), rng) for page in pages)
    photos = [as_jpeg(shot, int(rng.uniform(85, 96))) for shot in shots]
    return Photographed(truths, photos, WRITTEN_DICE_LAYOUT if log == "written" else TRAY_LAYOUT)


def _row(tracker: Readings, seat: int) -> Entries:
    dice: dict[Box, Box] = {
        die: die.on_sheet for die in tracker.confidence if isinstance(die, TrackerDie) and die.seat == seat
    }
    return Entries(
        values={dice[die]: face for die, face in tracker.values.items() if die in dice},
        doubts=tuple(doubt._replace(box=dice[doubt.box]) for doubt in tracker.doubts if doubt.box in dice),
    )


def _kept(arguments: argparse.Namespace, name: str, make: Callable[[], _Kept]) -> _Kept:
    if not arguments.cache:
        return make()
    sources: Sequence[str] = arguments.sources
    file = arguments.cache / "+".join(sources) / f"{name}.pickle"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.with_suffix(".part").write_bytes(pickle.dumps(make()))
        file.with_suffix(".part").replace(file)
    kept: _Kept = pickle.loads(file.read_bytes())
    return kept

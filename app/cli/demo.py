"""`farmster demo`: the whole loop, with bots for players and a simulated hand and camera."""

from argparse import Namespace
from pathlib import Path

from ...engine.bots.match import seeded_game
from ...engine.files import write_whole
from ...engine.json_values import parse_json
from ...engine.verdict.referee import referee
from ...generator.kit import make_kit
from ...generator.order import KitOrder
from ...scanner.io.sources import photo_files
from ...scanner.simulation.table import photos_of
from ...templates.built_in import built_in_board
from ...templates.words import Words
from .. import jobs
from ..outputs import Output, saved_result, work_in, write_output
from ..views import sentences, terminal
from ..views.html import report_html
from . import NEEDS_A_LOOK, VERIFIED
from .console import progress, show, tell
from .outputs import check_outputs

_PLAYERS, _SEED = 3, 1
_FILES = {
    "kit.pdf": Output.KIT,
    "true-game.json": Output.RESULT,
    "result.json": Output.RESULT,
    "report.html": Output.REPORT,
}


def demo(flags: Namespace, words: Words) -> int:
    folder: Path = flags.output
    photos = [folder / "photos" / f"{name}.jpg" for name in (*(f"player-{n + 1}" for n in range(_PLAYERS)), "tracker")]
    kinds = {folder / name: kind for name, kind in _FILES.items()} | dict.fromkeys(photos, Output.PICTURE)
    played = referee(seeded_game(built_in_board(), _PLAYERS, _SEED))
    true_game = saved_result(jobs.result_in(words, played))
    check_outputs(kinds.items(), work_in(parse_json(true_game)))
    tell(words("cli.demo_start"))
    kit = make_kit(KitOrder(built_in_board(), _PLAYERS)).pdf
    write_whole(folder / "kit.pdf", kit)
    write_whole(folder / "true-game.json", true_game)
    with progress(words("cli.demo_photos")) as advance:
        for done, (path, jpeg) in enumerate(zip(photos, photos_of(played.game, kit, _SEED), strict=True), 1):
            write_output(path, Output.PICTURE, jpeg)
            advance(done, len(photos))
    read = jobs.scan_game(photo_files(photos), jobs.GameSetup(), pictures=True)
    verdict = read.verdict
    write_whole(folder / "result.json", saved_result(jobs.result_in(words, verdict)))
    write_whole(folder / "report.html", report_html(words, verdict, read.pictures))
    scanned = {player.sheet.seat: player.score.total for player in verdict.players}
    rows = [
        [sentences.player_name(words, each.sheet), scanned.get(each.sheet.seat, "-"), each.score.total]
        for each in played.players
    ]
    comparison = terminal.aligned([[words("verdict.player"), words("cli.demo_scanned"), words("cli.demo_true")], *rows])
    show(*terminal.verdict_lines(words, verdict), "", *comparison, "", words("cli.demo_done", folder=folder))
    return VERIFIED if all(read == true for _, read, true in rows) else NEEDS_A_LOOK

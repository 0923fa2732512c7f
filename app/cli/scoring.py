"""`farmster scan` and `farmster score`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...engine.files import about_file, check_writable
from ...engine.formats.schema import as_json
from ...engine.ledger.answers import with_rulings
from ...engine.messages import InputError
from ...engine.options import rule_settings
from ...engine.rules.game import Problem
from ...engine.verdict.referee import Verdict
from ...scanner.io.sources import photo_files
from ...templates.words import Words
from .. import jobs
from ..outputs import EDITED, TYPED, Output, Work, ruled, saved_result, work_in
from . import NEEDS_A_LOOK, UNUSABLE, VERIFIED
from .console import print_bytes, progress, show, tell
from .outputs import check_outputs, debug_writer, is_one_file, problem_lines, saved_first


def scan(flags: Namespace, words: Words) -> int:
    with _failing_as_json(flags, words), progress(words("cli.reading")) as advance:
        files = photo_files(flags.paths)
        _check_outputs(flags, flags.output)
        debug = debug_writer(flags.debug) if flags.debug else None
        scanned = jobs.scan_game(files, _setup(flags), flags.reader, bool(flags.report), advance, debug=debug)
    return _deliver(scanned, flags, words)


def score(flags: Namespace, words: Words) -> int:
    with _failing_as_json(flags, words):
        file, setup = jobs.game_file(flags.game), _setup(flags)
        with about_file(flags.game):
            ledger, work = jobs.open_game(file, setup), work_in(file) if flags.output else ()
        writes_back = "winners" in file.table() and flags.output and is_one_file(flags.output, flags.game)
        if writes_back:
            check_writable(flags.output)
        _check_outputs(flags, None if writes_back else flags.output, {*work, TYPED} - {EDITED})
    is_only_copy = writes_back and (EDITED in work or TYPED in work)
    return _deliver(jobs.Scanned(ledger), flags, words, bool(is_only_copy))


def _check_outputs(flags: Namespace, result: Path | None, kept: Work = ()) -> None:
    outputs = [(flags.report, Output.REPORT), (flags.csv, Output.VERDICT_CSV), (result, Output.RESULT)]
    check_outputs(outputs, {*kept, *ruled(jobs.ruling_for(flags.faults))})


def _setup(flags: Namespace) -> jobs.GameSetup:
    return jobs.GameSetup(jobs.load_board(flags.board), rule_settings(flags.rule), flags.players)


@contextmanager
def _failing_as_json(flags: Namespace, words: Words) -> Iterator[None]:
    """Prints a refusal as a result too, so that a program that asked for JSON gets it even when there is no game."""
    try:
        yield
    except InputError as error:
        if flags.json:
            problems = [Problem(error.source or "", error.code, what) for what in error.messages]
            print_bytes(as_json(jobs.result_in(words, jobs.no_game(problems))))
        raise


def _deliver(scanned: jobs.Scanned, flags: Namespace, words: Words, is_only_copy: bool = False) -> int:
    ledger, ruling = scanned.ledger, jobs.ruling_for(flags.faults)
    if flags.review:
        from .review import review

        ledger = review(ledger, words, asks_rulings=not ruling)
    scanned = scanned._replace(ledger=with_rulings(ledger, ruling))
    with saved_first(_files(scanned, flags, words, is_only_copy), words):
        verdict = scanned.verdict
        _show(verdict, flags, words)
    if not verdict.players:
        return UNUSABLE
    has_questions = verdict.has_doubts or verdict.game.questions
    if (has_questions or verdict.awaits_a_ruling) and not flags.json and not flags.review:
        tell(words("cli.review_hint" if has_questions else "cli.faults_hint"))
    return NEEDS_A_LOOK if verdict.needs_a_look else VERIFIED


def _show(verdict: Verdict, flags: Namespace, words: Words) -> None:
    if flags.json:
        print_bytes(as_json(jobs.result_in(words, verdict)))
    elif verdict.players and not verdict.game.played_seats:
        show(words("changes.blank"))
        return
    elif verdict.players:
        from ..views.terminal import verdict_lines

        show(*verdict_lines(words, verdict))
    for line in problem_lines(words, ((problem.source, words.say(problem.what)) for problem in verdict.problems)):
        tell(line)


def _files(scanned: jobs.Scanned, flags: Namespace, words: Words, is_only_copy: bool) -> Iterator[tuple[Path, bytes]]:
    """Yields each output file. They are made as they are saved, when a second Ctrl+C cannot lose a review's answers."""
    if not scanned.verdict.players:
        return
    if flags.output:
        result = jobs.result_in(words, scanned.verdict)
        yield flags.output, saved_result({**result, "edited": True} if is_only_copy else result)
    if flags.csv:
        from ..views.spreadsheet import verdict_csv

        yield flags.csv, verdict_csv(words, scanned.verdict)
    if flags.report:
        from ..views.html import report_html

        yield flags.report, report_html(words, scanned.verdict, scanned.pictures)

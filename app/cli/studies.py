"""`farmster board simulate` and `farmster playtest`, with the latter's `--review`."""

import re
from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial

from ...engine.bots import STRATEGIES
from ...engine.files import check_writable
from ...engine.formats.schema import as_json
from ...engine.labels import one_line
from ...engine.ledger.facts import BoardRead, PlayersSet
from ...engine.ledger.ledger import Ledger
from ...engine.messages import ErrorCode, refusal
from ...engine.options import rule_settings
from ...engine.rules.board import PLAYER_COUNTS, SEATS, Board
from ...engine.rules.score import score_alone
from ...templates.words import Words
from .. import jobs
from ..outputs import Output
from ..playtest.games import AmbiguousGroup, Playtest, PlaytestImport, import_playtests, name_of, study_playtests
from ..playtest.ledgers import PlaytestLedgers
from ..playtest.photos import PhotoIndex, PrintoutPhotos
from ..playtest.sources import open_folder
from ..storage import LEDGER
from ..studies import reports, simulation
from ..studies.figures import Study, study_of
from ..views.sentences import player_name
from . import NEEDS_A_LOOK, UNUSABLE, VERIFIED
from .console import print_bytes, progress, show, tell
from .outputs import check_outputs, problem_lines, saved_first
from .review import YES, Quit, Skipped, answers, askers, typed

_MOST_GAMES = 100_000
_MOST_NAMED = 10


def simulate(flags: Namespace, words: Words) -> int:
    _check_count(flags.games, 1)
    check_outputs([(flags.report, Output.REPORT), (flags.csv, Output.STUDY_CSV)])
    boards = _versions(flags)
    strategies = [strategy for strategy in STRATEGIES if strategy in (flags.strategy or STRATEGIES)]
    plans = [simulation.Plan(board, flags.players, flags.games, strategies, flags.seed) for board in boards]
    with progress(words("study.bot_games")) as advance:
        figures = simulation.simulate(plans, advance)
    return _deliver(study_of(boards, figures), flags, words)


def playtest(flags: Namespace, words: Words) -> int:
    _check_count(flags.games, 0)
    top, given, ledgers = open_folder(flags.folder), jobs.load_board(flags.board), PlaytestLedgers(flags.folder)
    check_outputs([(flags.report, Output.REPORT), (flags.csv, Output.STUDY_CSV)])
    if flags.review:
        check_writable(ledgers.folder / LEDGER)
    with progress(words("playtest.reading")) as advance:
        index = PhotoIndex(list(top.to_read()), given, advance)
    if skipped := tuple(top.skipped_files()):
        tell(words("playtest.skipped", names=skipped[:_MOST_NAMED], n=len(skipped)))
    if index.new or index.known:
        tell(words("playtest.read", new=index.new, known=index.known))
    import_again = partial(import_playtests, top, index, ledgers, given, jobs.ruling_for(flags.faults))
    if flags.review:
        _review_playtests(import_again, words)
        if ledgers.folder.exists():
            tell(words("playtest.answers_kept", file=ledgers.folder))
    with progress(words("study.bot_games")) as advance:

        def announced(done: int, total: int) -> None:
            if not done:
                tell(words("playtest.bots_first", n=total))
            advance(done, total)

        study = study_playtests(import_again(), flags.games, words, announced)
    if not (study.boards or study.listed or study.errors):  # every sheet was blank
        raise refusal(ErrorCode.NOT_FOUND, "playtest.no_games").in_file(str(flags.folder))
    return _deliver(study, flags, words)


def _versions(flags: Namespace) -> list[Board]:
    """Returns the boards to simulate. `--rule` goes for both, and `--versus` for the second alone."""
    rules = rule_settings(flags.rule)
    first = jobs.board_with_rules(jobs.load_board(flags.file), rules)
    if not flags.other and not flags.versus:
        return [first]
    second = (jobs.load_board(flags.other) or first).with_rules(rules | rule_settings(flags.versus))
    if first.same_cells_as(second) and first.options == second.options:
        raise refusal(ErrorCode.USAGE, "study.same_versions")
    return [first, second]


def _check_count(games: int, fewest: int) -> None:
    if not fewest <= games <= _MOST_GAMES:
        raise refusal(ErrorCode.USAGE, "errors.game_count", value=games, low=fewest, high=_MOST_GAMES)


def _deliver(study: Study, flags: Namespace, words: Words) -> int:
    makers = ((flags.csv, reports.study_csv), (flags.report, reports.study_html))
    has_content = study.boards or study.listed
    with saved_first([(path, make(words, study)) for path, make in makers if path and has_content], words):
        if flags.json:
            print_bytes(as_json(study.as_document()))
        else:
            show(reports.terminal_text(words, study), end="")
            for line in problem_lines(words, ((each["source"], each["message"]) for each in study.errors)):
                show(line)
    if not has_content:
        return UNUSABLE
    return NEEDS_A_LOOK if study.errors or study.listed else VERIFIED


def _review_playtests(import_again: Callable[[], PlaytestImport], words: Words) -> None:
    try:
        tell(words("asking.review_keys"))
        imported = _sorted_by_hand(import_again, words)
        for number, playtest in enumerate(imported.games, 1):
            _settle(
                imported,
                playtest,
                words("playtest.place", name=name_of(playtest, words), n=number, of=len(imported.games)),
                words,
            )
    except (Quit, KeyboardInterrupt):
        tell(f"\n{words('asking.review_stopped')}")


def _sorted_by_hand(import_again: Callable[[], PlaytestImport], words: Words) -> PlaytestImport:
    """Sorts again after each answer, since the rest may then be plain."""
    imported, skipped = import_again(), set[str]()
    while unclear := next((each for each in imported.ambiguous if each.group.packed_facts[0].id not in skipped), None):
        if sheets := _one_game_of(unclear, words):
            players = PlayersSet("told", len(sheets) if len(sheets) > 1 else None)
            imported.ledgers.save([*(sheet.fullest.fact() for sheet in sheets), players])
            imported = import_again()
        else:
            skipped.add(unclear.group.packed_facts[0].id)
    return imported


def _one_game_of(unclear: AmbiguousGroup, words: Words) -> Sequence[PrintoutPhotos]:
    in_order = sorted(unclear.group.sheets, key=lambda sheet: (sheet.when, sheet.fullest.photo))
    sheets = {str(number): sheet for number, sheet in enumerate(in_order, 1)}
    tell(f"\n{words('playtest.which_sheets', table=unclear.name)}")
    for number, sheet in sheets.items():
        fact = sheet.fullest.fact()
        assert isinstance(fact, BoardRead)
        about = {"seat": sheet.seat, "points": score_alone(fact.board, fact.sheet).total}
        time = (sheet.when.text or "").replace("T", " ")
        tell(f"{number:>3}: {words('playtest.sheet', **about, source=fact.sheet.origin.source)}  {time}")
    while chosen := set(re.findall(r"[^\s,]+", _reply(words))):
        if chosen <= sheets.keys() and len(chosen) <= len(SEATS):
            return [sheets[number] for number in sorted(chosen)]
        tell(words("playtest.which_again", high=len(sheets), most=len(SEATS)))
    return ()


def _settle(imported: PlaytestImport, playtest: Playtest, heading: str, words: Words) -> None:
    reviewed = imported.as_reviewed(playtest.facts())
    ledger, kept = imported.with_flags(reviewed), list(reviewed.facts)
    if not (askers(ledger, not imported.ruling) or _may_be_everyone(ledger, playtest)):
        return
    tell(f"\n== {heading} ==")
    for sheet in ledger.game.sheets:
        tell(one_line(f"{player_name(words, sheet)}: {sheet.origin.source or playtest.files[0]}"))
    if ledger.game.tracker:
        tell(one_line(f"{words('terms.tracker')}: {ledger.game.tracker.source}"))
    if _may_be_everyone(ledger, playtest):
        players, sources = (
            len(ledger.game.played_seats),
            tuple(each.source for each in playtest.hiding_a_sheet(ledger.game)),
        )
        tell(f"\n{words('playtest.is_everyone', sources=sources, n=players)}")
        if _reply(words) in YES:
            ledger = ledger.with_facts(said := PlayersSet(f"players-{players}", players))
            imported.ledgers.save(kept := [*kept, said])
    for facts in answers(ledger, words, not imported.ruling):
        imported.ledgers.save(kept := [*kept, *facts])


def _reply(words: Words) -> str:
    try:
        return typed(words("asking.review_skip"))
    except Skipped:
        return ""


def _may_be_everyone(ledger: Ledger, playtest: Playtest) -> bool:
    return len(ledger.game.played_seats) in PLAYER_COUNTS and bool(playtest.hiding_a_sheet(ledger.game))

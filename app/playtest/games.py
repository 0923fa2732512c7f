"""The games in a folder, refereed one at a time and tallied by board and rules, beside bots at the same."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from ...engine.formats.schema import ErrorResult
from ...engine.ledger.answers import with_rulings
from ...engine.ledger.facts import BoardRead, Fact, Opened, OptionSet, PhotoRefused
from ...engine.ledger.ledger import Ledger
from ...engine.messages import InputError, Message, message
from ...engine.rules.board import PLAYER_COUNTS, SEATS, Board
from ...engine.rules.game import Game, Problem, Status, Topic
from ...engine.rules.sheet import Ruling
from ...engine.verdict.referee import Verdict
from ...scanner.io.sources import PhotoFile
from ...scanner.results import Progress
from ...templates.words import Words
from .. import jobs
from ..studies.figures import (
    BoardFigures,
    BrokenRule,
    Listed,
    Played,
    Study,
    Why,
    board_figures,
    group_figures,
    study_of,
    version_letter,
)
from ..studies.simulation import Plan, remembered_groups
from ..studies.statistics import Tally
from .heap import SheetGroup, SortedPhotos, shows_a_sheet, sort
from .ledgers import PlaytestLedgers
from .photos import ANY_TIME, PackedFact, PhotoIndex, PrintoutPhotos, When, group_retakes, when_of
from .sources import SourceFolder, content_of

_BOTS = ("greedy", "lookahead")


class Playtest(NamedTuple):
    name: Message | str
    when: When
    files: Sequence[str]
    facts: Callable[[], list[Fact]]  # unpacked only while it is refereed

    @property
    def was_sorted(self) -> bool:
        """Says whether the game was put together from loose photos, and not named by a folder or a file."""
        return isinstance(self.name, Message)

    def hiding_a_sheet(self, game: Game) -> list[Problem]:
        """Lists the refused photos that may be of a player whom this game lacks."""
        suspects = (each for each in game.problems if self.was_sorted or shows_a_sheet(each))
        return [each for each in suspects if each.seat not in game.played_seats and len(game.sheets) < len(SEATS)]


class AmbiguousGroup(NamedTuple):
    name: Message
    group: SheetGroup


@dataclass
class PlaytestImport:
    ledgers: PlaytestLedgers
    given: Board | None
    ruling: Ruling | None  # on every broken rule
    games: list[Playtest] = field(default_factory=list)
    ambiguous: list[AmbiguousGroup] = field(default_factory=list)
    stray_trackers: list[PrintoutPhotos] = field(default_factory=list)
    unused: list[Problem] = field(default_factory=list)

    def as_reviewed(self, read: Sequence[Fact]) -> Ledger:
        return jobs.new_ledger(*self.ledgers.among({fact.id: fact for fact in read}))

    def with_flags(self, ledger: Ledger) -> Ledger:
        """Adds what the command's flags say, which no stored ledger keeps."""
        rules_are_unread = any(question.topic is Topic.HOUSE_RULES for question in ledger.game.questions)
        if rules_are_unread and self.given and self.given.same_cells_as(ledger.game.board):
            rules = self.given.options.house_rules.items()
            ledger = ledger.with_facts(*(OptionSet(f"given-{option}", option, value) for option, value in rules))
        return with_rulings(ledger, self.ruling)


def import_playtests(
    top: SourceFolder, index: PhotoIndex, ledgers: PlaytestLedgers, given: Board | None, ruling: Ruling | None
) -> PlaytestImport:
    imported = PlaytestImport(ledgers, given, ruling)
    _add_folder(top, index, imported, Counter())
    return imported


def _add_folder(
    folder: SourceFolder, index: PhotoIndex, imported: PlaytestImport, numbers: Counter[int | None]
) -> None:
    loose, in_games = _own_facts(folder, index), set[str]()
    saved = [game for file in folder.saved if (game := _add_saved(folder.path_of(file), folder, file, imported))]
    for inner in folder.inside.values():
        if inner.is_a_saved_game:
            _add_saved(inner.name, inner, inner.newest_saved, imported)
            continue
        if not any(inner.every_file()):
            continue
        packed_facts = list(_all_facts(inner, index))
        if inner.is_zip and not inner.saved and not inner.inside and not _is_one_game(packed_facts):
            loose += packed_facts  # downloads from one chat room overlap
            continue
        in_games |= {packed.id for packed in packed_facts}
        if any(each.saved for each in (inner, *inner.inside.values())) or not _is_one_game(packed_facts):
            _add_folder(inner, index, imported, numbers)
        else:
            imported.games.append(
                _playtest(inner.name, min((packed.when for packed in packed_facts), default=ANY_TIME), packed_facts)
            )
    in_games |= _photos_of(saved, loose)
    _add_sorted(
        sort([packed for packed in loose if packed.id not in in_games], imported.ledgers.whole_games),
        imported,
        numbers,
    )


def _own_facts(folder: SourceFolder, index: PhotoIndex) -> list[PackedFact]:
    return [packed for file in folder.photos for packed in index.of(file, folder.path_of(file))]


def _all_facts(folder: SourceFolder, index: PhotoIndex) -> Iterator[PackedFact]:
    if not folder.is_a_saved_game:
        yield from _own_facts(folder, index)
        yield from (packed for inner in folder.inside.values() for packed in _all_facts(inner, index))


def _is_one_game(packed_facts: Sequence[PackedFact]) -> bool:
    """Says whether these photos show one table's sheets, and no seat twice."""
    sheets = [printout for printout in group_retakes(packed_facts) if printout.fullest.kind is BoardRead]
    tables = {sheet.fullest.table for sheet in sheets} - {None}
    return len(tables) <= 1 and len({sheet.seat for sheet in sheets}) == len(sheets)


def _add_sorted(found: SortedPhotos, imported: PlaytestImport, numbers: Counter[int | None]) -> None:
    for group in found.groups:
        at_table = message("terms.table", table=group.table) if group.table else message("playtest.no_table")
        if group.is_ambiguous:
            imported.ambiguous.append(AmbiguousGroup(at_table, group))
        else:
            numbers[group.table] += 1
            name = message(
                "playtest.game_at" if group.table else "playtest.game",
                table=at_table,
                n=numbers[group.table],
            )
            imported.games.append(_playtest(name, group.when, group.packed_facts))
    imported.stray_trackers += found.stray_trackers
    imported.unused += found.unused


def _playtest(name: Message | str, when: When, packed_facts: Sequence[PackedFact]) -> Playtest:
    refusals_last = sorted(
        packed_facts, key=lambda packed: packed.kind is PhotoRefused
    )  # or any photo would replace them
    files = list(dict.fromkeys(packed.photo for packed in packed_facts))
    return Playtest(name, when, files, lambda: [packed.fact() for packed in refusals_last])


def _add_saved(name: str, folder: SourceFolder, file: PhotoFile, imported: PlaytestImport) -> Callable[[], Game] | None:
    load = partial(_saved_game, file)
    try:
        played_at = load().played_at
    except InputError as error:
        imported.unused += (Problem(name, error.code, what) for what in error.messages)
        return None
    opened = f"saved-{file.fingerprint()}"
    imported.games.append(Playtest(name, when_of(played_at), [folder.path_of(file)], lambda: [Opened(opened, load())]))
    return load


def _saved_game(file: PhotoFile) -> Game:
    return jobs.read_result(content_of(file))


def _photos_of(saved: Sequence[Callable[[], Game]], loose: Sequence[PackedFact]) -> set[str]:
    """Returns the loose photos that a saved game was read from, so that the game counts once."""
    printouts = group_retakes(loose) if saved else []
    sheets = (sheet for load in saved if printouts for sheet in load().sheets)
    return {
        packed.id
        for sheet in sheets
        for printout in printouts
        if printout.is_the_one_with(sheet)
        for packed in printout.packed_facts
    }


@dataclass
class VersionTally:
    """The games played on one board under one set of rules."""

    letter: str
    board: Board  # with the rule options that were played
    tally: Tally = field(default_factory=Tally)
    games: int = 0  # final or not
    sheets: int = 0
    broken: Counter[str] = field(default_factory=Counter)  # sheets with each fault
    games_broken: Counter[str] = field(default_factory=Counter)
    allowed_by: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, verdict: Verdict) -> None:
        self.games += 1
        if verdict.status is Status.FINAL:
            self.tally.add(verdict.counted)
        self.games_broken.update({fault.code.value for player in verdict.players for fault in player.violations})
        for player in verdict.players:
            self.sheets += 1
            self.broken.update({fault.code.value for fault in player.violations})
            for code, option in {(fault.code.value, fault.allowed_by) for fault in player.violations}:
                self.allowed_by[code].update(["=".join(option)] if option else [])

    def figures(self) -> BoardFigures:
        people = [group_figures("people", self.tally, self.board)] if self.tally.games else []
        broken = [
            BrokenRule(
                code=code,
                games=[self.games_broken[code], self.games],
                sheets=n,
                share=round(n / self.sheets, 4),
                allowed_by=dict(self.allowed_by[code]),
            )
            for code, n in sorted(self.broken.items(), key=lambda pair: (-pair[1], pair[0]))
        ]
        return {**board_figures(self.board, people), "broken_rules": broken}


def study_playtests(imported: PlaytestImport, bot_games: int, words: Words, progress: Progress) -> Study:
    versions: dict[object, VersionTally] = {}
    games, listed, problems = [], list(_unsorted(imported, words)), list(imported.unused)
    for playtest in imported.games:
        verdict = imported.with_flags(imported.as_reviewed(playtest.facts())).verdict
        game, name = verdict.game, name_of(playtest, words)
        problems += (_placed(problem, playtest) for problem in game.problems)
        verdict = verdict._replace(game=replace(game, problems=tuple(playtest.hiding_a_sheet(game))))
        reasons = list(_reasons_to_list(verdict))
        listed += (Listed(game=name, reason=reason) for reason in reasons if game.sheets)
        if not game.played_seats or Why.UNKNOWN_RULES in reasons:
            continue
        board = replace(game.board, options=game.options)
        new = VersionTally(version_letter(len(versions)), board)
        version = versions.setdefault((board.cells_key, board.options), new)
        version.add(verdict)
        totals = {str(player.sheet.seat): player.score.total for player in verdict.players}
        games.append(
            Played(
                game=name,
                table=game.table,
                time=playtest.when.text,
                version=version.letter,
                totals=totals,
                counted=verdict.status is Status.FINAL,
                rulings={str(each.sheet.seat): each.ruling.value for each in verdict.players if each.ruling},
                photos=list(playtest.files),
            )
        )
    figures = [version.figures() for version in versions.values()]
    if bot_games:
        _add_bots(list(versions.values()), figures, bot_games, progress)
    errors = dict.fromkeys((each.source, each.code, words.say(each.what)) for each in problems)
    study = study_of([version.board for version in versions.values()], figures)
    return study._replace(
        games=games,
        listed=listed,
        errors=[ErrorResult(source=source, code=code, message=text) for source, code, text in errors],
    )


def name_of(playtest: Playtest, words: Words) -> str:
    return playtest.name if isinstance(playtest.name, str) else words.say(playtest.name)


def _unsorted(imported: PlaytestImport, words: Words) -> Iterator[Listed]:
    for name, group in imported.ambiguous:
        photos = sorted({packed.photo for packed in group.packed_facts})
        yield Listed(game=words.say(name), reason=Why.AMBIGUOUS, photos=photos)
    for tracker in imported.stray_trackers:
        photos = sorted({packed.photo for packed in tracker.packed_facts})
        yield Listed(game=words("terms.tracker"), reason=Why.STRAY_TRACKER, photos=photos)


def _reasons_to_list(verdict: Verdict) -> Iterator[Why]:
    """Yields why a game is listed and not counted: nothing for a final game."""
    topics = {question.topic for question in verdict.game.questions}
    if topics & {Topic.HOUSE_RULES, Topic.OTHER_RULES}:
        yield Why.UNKNOWN_RULES
    if verdict.has_doubts or topics - {Topic.HOUSE_RULES, Topic.OTHER_RULES, Topic.EVERYONE}:
        yield Why.DOUBTS
    if verdict.status in (Status.INCOMPLETE, Status.FAULTS):
        yield Why(verdict.status)
    is_short = verdict.game.played_seats and verdict.rounds_played < verdict.game.board.rounds
    if is_short and verdict.status is not Status.FINAL:
        yield Why.UNFINISHED


def _placed(problem: Problem, playtest: Playtest) -> Problem:
    """Adds its folder to a problem's file name, since a saved game names its photos without it."""
    is_placed = playtest.was_sorted or problem.source.startswith(f"{playtest.name}/")
    return problem if is_placed else problem._replace(source=f"{playtest.name}/{problem.source}")


def _add_bots(versions: list[VersionTally], figures: list[BoardFigures], games: int, progress: Progress) -> None:
    """Plays bot games on each version, at the size of table that people most often sat at.

    It is one size for all, or bots could not be compared.
    """
    sizes = sum((version.tally.games for version in versions), Counter[int]())
    players = max(reversed(PLAYER_COUNTS), key=sizes.__getitem__)
    plans = [Plan(version.board, players, games, _BOTS, tries_quirks=False) for version in versions]
    for each, groups in zip(figures, remembered_groups(plans, progress), strict=True):
        each["groups"] += groups

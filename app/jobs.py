"""The jobs that the command line, the web app and the public API share."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypedDict, get_args

from ..engine.board_file import MAX_BOARD_BYTES, parse_board
from ..engine.files import about_file, as_text, read_small
from ..engine.formats.game_file import read_game, result_of
from ..engine.formats.ledger_file import fact_line
from ..engine.formats.schema import MAX_GAME_BYTES, Result
from ..engine.json_values import JsonValue, parse_json
from ..engine.ledger.facts import Fact, Opened, OptionSet, PlayersSet
from ..engine.ledger.ledger import Ledger, check_one_game
from ..engine.messages import ErrorCode, Message, check_choice, refusal
from ..engine.options import checked_setting
from ..engine.rules.board import PLAYER_COUNTS, Bilingual, Board
from ..engine.rules.game import Game, Problem
from ..engine.rules.sheet import Ruling
from ..engine.verdict.referee import Verdict, referee
from ..scanner.io.paths import as_stored
from ..scanner.io.sources import PhotoFile
from ..scanner.results import DebugWriter, Progress, Settings
from ..templates.built_in import BOARD_NAMES, built_in_board
from ..templates.geometry import PAPERS, frame_origin
from ..templates.layouts import boxes_on
from ..templates.markers import LAYOUTS, Kind, PrintoutId
from ..templates.words import Words

Faults = Literal["ask", "strike", "allow"]
PathLike = str | os.PathLike[str]


class GameSetup(NamedTuple):
    """What the players say about their game. It overrides what the paper or the file says."""

    board: Board | None = None
    rules: Mapping[str, object] = {}
    players: int | None = None


class Scanned(NamedTuple):
    ledger: Ledger
    pictures: Mapping[str, bytes] = {}
    notes: tuple[Message, ...] = ()

    @property
    def verdict(self) -> Verdict:
        return self.ledger.verdict._replace(notes=(*self.ledger.verdict.notes, *self.notes))


class LayoutField(TypedDict):
    id: str
    rect_mm: list[float]


class Layout(TypedDict):
    page_mm: list[float]
    fields: list[LayoutField]


def load_board(choice: PathLike | None) -> Board | None:
    """Loads a board file, or a board that ships by its name."""
    if choice is None:
        return None
    if str(choice) in BOARD_NAMES and not Path(choice).is_file():
        return built_in_board(str(choice))
    with about_file(choice):
        return parse_board(as_text(read_small(as_stored(Path(choice)), MAX_BOARD_BYTES)))


def board_with_rules(board: Board | None, rules: Mapping[str, object]) -> Board:
    return (board or built_in_board()).with_rules(rules)


def page_layout(board: Board | None, sheet: str, players: int, paper: str, dice: str, rounds: int | None) -> Layout:
    check_choice("sheet", sheet, ("board", "tracker"))
    check_choice("players", players, PLAYER_COUNTS)
    check_choice("paper", paper, tuple(PAPERS))
    check_choice("dice", dice, tuple(LAYOUTS))
    board = (board or built_in_board()).with_rounds(rounds)
    kind = Kind.TRACKER if sheet == "tracker" else Kind.CUSTOM_BOARD
    boxes = boxes_on(PrintoutId(kind, players, LAYOUTS[dice], rounds=board.rounds), board)
    on_paper = {box.field: rect.moved(*frame_origin(paper)) for box, rect in boxes.items()}
    fields = [LayoutField(id=field, rect_mm=[round(float(mm), 3) for mm in rect]) for field, rect in on_paper.items()]
    return Layout(page_mm=list(PAPERS[paper]), fields=fields)


def new_ledger(*facts: Fact, asks: bool = False) -> Ledger:
    return Ledger(built_in_board(), asks=asks).with_facts(*facts)


def custom_board(ledger: Ledger) -> Board | None:
    """Returns the game's board if it is not the default.

    It stands in for a QR code that cannot be read on the game's next photos.
    """
    board = ledger.game.board
    return None if board.same_cells_as(built_in_board()) else board


def scan_game(
    files: Sequence[PhotoFile],
    setup: GameSetup,
    reader: str = "cnn",
    pictures: bool = False,
    progress: Progress | None = None,
    *,
    into: Ledger | None = None,
    debug: DebugWriter | None = None,
) -> Scanned:
    """Reads and judges one game's photos where nobody can be asked. Photos that cannot be one game are refused."""
    from ..scanner.batch import read_photos
    from ..scanner.facts import facts_of

    printed_with = setup.board.options.house_rules if setup.board and not into else {}
    ledger = into or Ledger(setup.board or built_in_board())
    ledger = ledger.with_facts(*_stated(setup._replace(rules={**printed_with, **setup.rules})))
    if not files:
        raise refusal(ErrorCode.NOT_FOUND, "errors.no_photos")
    settings = Settings(setup.board or custom_board(ledger), reader, pictures, debug)
    facts, flattened, notes = facts_of(read_photos(files, settings, progress))
    ledger = ledger.with_facts(*facts)
    check_one_game(ledger)
    ledger.game.board.with_rules(setup.rules)
    return Scanned(ledger, {name: jpeg for name, jpeg in flattened.items() if name in ledger.game.pictures}, notes)


def game_file(path: PathLike) -> JsonValue:
    """Reads a game file's JSON."""
    with about_file(path):
        return parse_json(as_text(read_small(as_stored(Path(path)), MAX_GAME_BYTES)))


def open_game(
    source: PathLike | Mapping[str, object] | JsonValue, setup: GameSetup, may_be_empty: bool = False
) -> Ledger:
    """Opens a game file or a result as a ledger, of which it is the first fact."""
    if isinstance(source, str | os.PathLike):
        with about_file(source):
            game = read_game(game_file(source), built_in_board(), setup.board, may_be_empty)
    else:
        content = (
            source
            if isinstance(source, JsonValue)
            else JsonValue(dict(source) if isinstance(source, Mapping) else source)
        )
        game = read_game(content, built_in_board(), setup.board, may_be_empty)
    game.board.with_rules(setup.rules)
    return new_ledger(Opened("opened", game), *_stated(setup))


def read_result(content: bytes) -> Game:
    """Reads a stored result as it was saved, perhaps before any sheet came."""
    return read_game(parse_json(content), built_in_board(), may_be_empty=True)


def stored_fact(fact: Fact, voice: type[Words] = Words) -> str:
    """Returns a fact as one line of JSON. A refusal is kept as text, so it is kept as `voice` puts it."""
    return fact_line(fact, built_in_board(), lambda what: Bilingual(voice("ko").say(what), voice("en").say(what)))


def ruling_for(faults: str) -> Ruling | None:
    check_choice("faults", faults, get_args(Faults))
    return None if faults == "ask" else Ruling(faults)


def no_game(problems: Sequence[Problem]) -> Verdict:
    """Returns an empty verdict, for a program that is owed a result even when there is nothing to score."""
    return referee(Game(built_in_board(), built_in_board().options, problems=tuple(problems)))


def result_in(words: Words, verdict: Verdict) -> Result:
    return result_of(verdict, built_in_board(), words.say)


def _stated(setup: GameSetup) -> Iterator[Fact]:
    for name, value in setup.rules.items():
        option, setting = checked_setting(name, value)
        yield OptionSet(f"rule-{option}-{setting}", option, setting)
    if setup.players is not None:
        check_choice("players", setup.players, PLAYER_COUNTS)
        yield PlayersSet(f"players-{setup.players}", setup.players)

"""The public functions. Programs rely on what they take and return, so it is plain data."""

import warnings
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any, Literal

from ..engine.formats.schema import DoubtResult, Result
from ..engine.json_values import JsonValue
from ..engine.labels import MAX_NAME_LENGTH
from ..engine.ledger.answers import answer_facts, check_facts, ruling_fact, with_rulings
from ..engine.ledger.facts import BoardRead, Fact, NameGiven, TrackerRead
from ..engine.ledger.ledger import Ledger
from ..engine.messages import ErrorCode, InputError, check_choice, excerpt, refusal
from ..engine.rules.boxes import NAME, Box, Tick, TrackerDie, enterable, parse_box
from ..engine.rules.game import Game
from ..engine.rules.sheet import Origin, Ruling
from ..scanner.io.sources import PhotoSource, photo_files
from ..templates.geometry import FRAME, Rect
from ..templates.layouts import board_layout
from ..templates.words import LANGUAGES, Words
from . import jobs
from .jobs import Faults, Layout, PathLike
from .outputs import Output, write_output
from .views.highlights import boxes_of_tracker
from .views.sentences import box_named

_MARGIN_MM = 2.5
_ENLARGED = 2
_TRACKER = "tracker"

Language = Literal["ko", "en"]
Paper = Literal["a4", "letter"]
Dice = Literal["tray", "written"]
Players = Literal[2, 3, 4]
Rounds = Literal[3, 4, 5, 6]
Rules = Mapping[str, str | int | bool]
Crops = dict[tuple[object, Box], str]  # data URLs, by the sheet's id and the box


class FarmsterError(Exception):
    """Input that cannot be used. The text names the cause and the remedy; `code` is for programs."""

    def __init__(self, message: str, code: str = "usage") -> None:
        super().__init__(message)
        self.code = code


def print_kit(
    output: PathLike | None = None,
    *,
    players: Players = 4,
    lang: Literal["ko", "en", "both"] = "both",
    paper: Paper = "a4",
    ink: Literal["colour", "mono"] = "colour",
    names: Sequence[str] = (),
    board: PathLike | None = None,
    rules: Rules | None = None,
    dice: Dice = "tray",
    tables: int | None = None,
    scorer_url: str | None = None,
    only: Literal["boards", "tracker", "rules"] | None = None,
    rounds: Rounds | None = None,
) -> bytes:
    """Returns the kit's PDF, and writes it to `output` if that is given."""
    from ..generator.kit import make_kit
    from ..generator.order import KitOrder

    with _speaking("ko" if lang == "ko" else "en") as words:
        chosen = jobs.board_with_rules(jobs.load_board(board), rules or {}).with_rounds(rounds)
        names = [names] if isinstance(names, str) else names
        kit = make_kit(KitOrder(chosen, players, lang, paper, ink, names, dice, tables, scorer_url, only))
        for warning in kit.warnings:
            warnings.warn(words.say(warning), stacklevel=2)
        if output is not None:
            write_output(Path(output), Output.KIT, kit.pdf)
        return kit.pdf


def layout(
    *,
    sheet: Literal["board", "tracker"] = "board",
    players: Players = 4,
    paper: Paper = "a4",
    board: PathLike | None = None,
    dice: Dice = "tray",
    rounds: Rounds | None = None,
) -> Layout:
    """Returns where each box is printed, as `farmster layout` gives it."""
    with _speaking("en"):
        return jobs.page_layout(jobs.load_board(board), sheet, players, paper, dice, rounds)


def scan(
    paths: PhotoSource | Iterable[PhotoSource],
    *,
    lang: Language = "en",
    players: Players | None = None,
    board: PathLike | None = None,
    rules: Rules | None = None,
    reader: Literal["cnn", "tesseract"] = "cnn",
    into: PathLike | Mapping[str, object] | None = None,
    pictures: bool = False,
    faults: Faults = "ask",
) -> Result:
    """Reads, checks and scores the photos of one game. A photo that cannot be used is listed in `errors`.

    A photo is a path, `bytes` or an open binary file. `into=result` adds the photos to that game, and
    `pictures=True` gives each doubt its crop.
    """
    with _speaking(lang) as words:
        setup = jobs.GameSetup(jobs.load_board(board), rules or {}, players)
        ruling = jobs.ruling_for(faults)
        before = None if into is None else jobs.open_game(into, setup._replace(rules={}), may_be_empty=True)
        scanned = jobs.scan_game(photo_files(paths), setup, reader, pictures, into=before)
        scanned = scanned._replace(ledger=with_rulings(scanned.ledger, ruling))
        earlier = crops_in(into, before.game) if before and isinstance(into, Mapping) else {}
        return add_crops(jobs.result_in(words, scanned.verdict), scanned.ledger, scanned.pictures, earlier)


def score(
    game: PathLike | Mapping[str, object],
    *,
    lang: Language = "en",
    players: Players | None = None,
    board: PathLike | None = None,
    rules: Rules | None = None,
    faults: Faults = "ask",
) -> Result:
    """Checks and scores a game file, or the same as a mapping. A result is a game file too."""
    with _speaking(lang) as words:
        ledger = jobs.open_game(game, jobs.GameSetup(jobs.load_board(board), rules or {}, players))
        return _rescored(words, with_rulings(ledger, jobs.ruling_for(faults)), game)


def settle(
    result: PathLike | Mapping[str, object], seat: int, field: str, value: int | str | None, *, lang: Language = "en"
) -> Result:
    """Answers a doubt, corrects a box, ends a check or gives a ruling, and returns the new result.

    `field` is a field id, a cell's name such as `pine A3`, `checked`, `name` or `ruling`. `None` is an empty box.
    """
    with _speaking(lang) as words:
        ledger = jobs.open_game(result, jobs.GameSetup())
        return _rescored(words, ledger.with_facts(*_answer(ledger, seat, field, value)), result)


def _rescored(words: Words, ledger: Ledger, source: object) -> Result:
    earlier = crops_in(source, ledger.game) if isinstance(source, Mapping) else {}
    return add_crops(jobs.result_in(words, ledger.verdict), ledger, {}, earlier)


@contextmanager
def _speaking(lang: str) -> Iterator[Words]:
    words = Words(lang if lang in LANGUAGES else "en")
    try:
        check_choice("lang", lang, LANGUAGES)
        yield words
    except InputError as error:
        raise FarmsterError("\n".join(words.explain(error)), error.code.value) from None


def _answer(ledger: Ledger, seat: object, field: object, value: object) -> Sequence[Fact]:
    """Returns the facts that a call of `settle` states."""
    game = ledger.game
    sheet = next((sheet for sheet in game.sheets if str(sheet.seat) == str(seat)), None)
    if sheet is None:
        seats = tuple(sheet.seat for sheet in game.sheets)
        raise refusal(ErrorCode.USAGE, "table.no_such_seat", seat=excerpt(seat), seats=seats)
    assert sheet.origin.id
    if field == NAME.field:
        return [NameGiven("answer", sheet.origin.id, JsonValue(value, NAME.field).text(MAX_NAME_LENGTH))]
    if field == "ruling":
        if value is not None:
            check_choice("ruling", value, tuple(each.value for each in Ruling))
        player = ledger.verdict.players[game.sheets.index(sheet)]
        return [ruling_fact("answer", player, Ruling(str(value)) if value else None)]
    if field == "checked":
        check_choice("checked", value, (True,))
        return check_facts("answer", sheet)
    if (box := box_named(str(field), sheet, game.board)) is None:
        raise refusal(ErrorCode.USAGE, "table.no_such_field", field=excerpt(field))
    if isinstance(box, Tick) and isinstance(value, bool):
        value = int(value) or None
    low, high = enterable(box)[0], enterable(box)[-1]
    try:
        number = JsonValue(value).number(low, high)
    except InputError:
        raise refusal(
            ErrorCode.USAGE, "table.cannot_hold", field=field, value=excerpt(value), low=low, high=high
        ) from None
    return answer_facts("answer", game, sheet, box, number)


def crops_in(result: Mapping[str, object], game: Game) -> Crops:
    """Returns the crops that an earlier result holds: its photos are gone, and its doubts may still be open."""
    return {key: doubt["picture"] for key, doubt in _doubts(result, game) if isinstance(doubt.get("picture"), str)}


def add_crops(result: Result, ledger: Ledger, pictures: Mapping[str, bytes], earlier: Crops) -> Result:
    """Gives each doubt a picture, from the photo that counts if it is at hand, or else from that sheet's latest."""
    game = ledger.game
    counting = {_TRACKER: game.tracker, **{sheet.origin.id: sheet.origin for sheet in game.sheets}}
    origins: dict[object, Origin] = {}
    for fact in ledger.in_force:
        if isinstance(fact, BoardRead):
            origins[ledger.sheet_id(fact.id)] = fact.sheet.origin
        elif isinstance(fact, TrackerRead) and not any(fact.id in each.id for each in game.questions):
            origins[_TRACKER] = fact.origin
    origins |= {paper: origin for paper, origin in counting.items() if origin and origin.picture in pictures}
    for (paper, box), doubt in _doubts(result, game):
        origin = origins.get(paper, Origin())
        if origin.picture and origin.picture in pictures and (rect := _rects(origin, box, game).get(box)):
            doubt["picture"] = _crop(pictures[origin.picture], rect.grown(_MARGIN_MM))
        elif (paper, box) in earlier:
            doubt["picture"] = earlier[paper, box]
    return result


def _doubts(result: Mapping[str, Any], game: Game) -> Iterator[tuple[tuple[object, Box], DoubtResult]]:
    """Yields each doubt of a result with its key.

    `game` was read from, or written as, this result, so its shape has been checked.
    """
    ids = {sheet.seat: sheet.origin.id for sheet in game.sheets}
    for player in (*(result.get("players") or ()), *(result.get("waiting_logs") or ())):
        for doubt in (*(player.get("doubts") or ()), *(player.get("unsure") or ())):
            if box := parse_box(doubt["field"]):
                yield (_TRACKER if isinstance(box, TrackerDie) else ids.get(player.get("seat")), box), doubt


def _rects(origin: Origin, box: Box, game: Game) -> Mapping[Box, Rect]:
    if isinstance(box, TrackerDie):
        return boxes_of_tracker(origin)
    return board_layout(game.board, origin.layout).boxes


def _crop(jpeg: bytes, rect: Rect) -> str:
    from PIL import Image

    file = BytesIO()
    with Image.open(BytesIO(jpeg)) as flat:
        left, top, right, bottom = (
            round(mm * flat.width / FRAME.width) for mm in (rect.x, rect.y, rect.right, rect.bottom)
        )
        crop = flat.crop((left, top, right, bottom))
        crop.resize((crop.width * _ENLARGED, crop.height * _ENLARGED), Image.Resampling.BICUBIC).save(file, "JPEG")
    return "data:image/jpeg;base64," + b64encode(file.getvalue()).decode()

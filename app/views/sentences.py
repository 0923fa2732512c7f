"""A verdict in sentences, so that the terminal, the report and the web app say the same."""

import unicodedata
from collections.abc import Iterator, Sequence

from ...engine.messages import message
from ...engine.rules.board import SEATS, Board, Cell
from ...engine.rules.boxes import NAME, Box, Claim, Die, ThickBox, Tick, sheet_boxes
from ...engine.rules.dice_audit import DiceCheck
from ...engine.rules.faults import Violation
from ...engine.rules.game import Status, Topic
from ...engine.rules.sheet import Doubt, Look, Reason, Ruling, Sheet
from ...engine.verdict.referee import PlayerVerdict, Verdict
from ...engine.verdict.rulings import wrong_numbers
from ...templates.words import LANGUAGES, Words
from .highlights import Highlight, faults_by_rule, highlight_for


def player_name(words: Words, sheet: Sheet) -> str:
    return sheet.name or words("terms.seat", seat=sheet.seat)


def ranking(verdict: Verdict) -> list[tuple[int, PlayerVerdict]]:
    """Lists the players by place. Equal totals share a place. A blank sheet has none, unless all are blank."""
    played = [player for player in verdict.players if not player.sheet.is_blank] or verdict.players
    ordered = sorted(played, key=lambda player: -player.score.total)
    return [(1 + sum(other.score.total > player.score.total for other in ordered), player) for player in ordered]


def headline(words: Words, verdict: Verdict) -> str:
    winners = [player for player in verdict.players if player.sheet.seat in verdict.winners]
    if not winners:
        return words("verdict.no_winner")
    if verdict.rounds_played < verdict.game.board.rounds and verdict.status is not Status.FINAL:
        key = "leads"
    else:
        key = ("provisional" if verdict.provisional else "wins") + ("_shared" if len(winners) > 1 else "")
    names, game = tuple(player_name(words, player.sheet) for player in winners), verdict.game
    count = len(game.played_seats)
    is_inferred = not game.expected_players and count < len(SEATS) and not all(each.is_typed for each in game.sheets)
    key += "_of_these" if is_inferred and key.startswith("wins") else ""
    return words(f"verdict.{key}", names=names, total=winners[0].score.total, rounds=verdict.rounds_played, n=count)


def caveats(words: Words, verdict: Verdict) -> Iterator[str]:
    """Yields how many sheets count, and every reason not to trust the headline yet."""
    game = verdict.game
    yield words(
        "verdict.sheets_of" if game.expected_players else "verdict.sheets",
        n=len(ranking(verdict)),
        of=game.expected_players,
    )
    if not game.complete:
        yield words("verdict.incomplete")
    if game.waiting_logs:
        yield words("verdict.waiting_logs", seats=tuple(log.seat for log in game.waiting_logs))
    if verdict.rounds_played < verdict.game.board.rounds:
        key = "stopped" if verdict.status is Status.FINAL else "unfinished"
        yield words(f"verdict.{key}", rounds=verdict.rounds_played, of=game.board.rounds)
    if verdict.has_doubts:
        yield words("verdict.doubts", n=sum(bool(sheet.doubts) for sheet in game.sheets))
    if verdict.awaits_a_ruling:
        yield words("verdict.broken_rules")
    if behind := tuple(player_name(words, each) for each in game.sheets if _is_behind(each)):
        yield words("verdict.behind", names=behind)
    yield from (ruling_sentence(words, player) for player in verdict.players if player.ruling)
    yield from (words.say(each.what) for each in game.questions if each.topic is not Topic.UNUSED_PHOTO)
    if verdict.problems:
        yield words("verdict.problems")
    if verdict.all_verified:
        yield words("verdict.all_verified")
    if game.played_seats and not verdict.has_doubts:
        yield dice_sentence(words, verdict)
    yield from map(words.say, verdict.notes)


def _is_behind(sheet: Sheet) -> bool:
    return any(doubt.reason is Reason.BEHIND for doubt in sheet.doubts)


def fault_sentence(words: Words, faults: Sequence[Violation]) -> str:
    """Words the faults of one rule: the first in full, and the others' cells."""
    first = faults[0]
    if others := sorted(wrong_numbers(faults) - set(first.offending)):
        first = first._replace(what=message("rules.likewise", what=first.what, cells=tuple(others)))
    return words.say(first.in_full)


def working(words: Words, fault: Violation) -> Iterator[str]:
    """Yields the lines from which anyone can count that the dice fall short, and then the cells that it costs."""
    yield from map(words.say, fault.working)
    if fault.working and fault.offending:
        yield words("verdict.could_not_be_made", where=boxes_name(words, fault.offending))


def changes(words: Words, sheet: Sheet) -> str:
    """Lists the boxes that a person changed, each with what it was and what it is."""

    def change(box: Box) -> str:
        was, now = (value_name(words, box, value) for value in (sheet.changed[box], sheet.values.get(box)))
        return f"{field_name(words, box)}: {was} → {now}"

    return "; ".join(map(change, sorted(sheet.changed, key=lambda box: box.field)))


def dice_sentence(words: Words, verdict: Verdict) -> str:
    """Says whose numbers were held against their dice."""
    played = [player for _, player in ranking(verdict)]
    unchecked = tuple(player_name(words, each.sheet) for each in played if each.dice_check is DiceCheck.UNCHECKED)
    if len(unchecked) == len(played):
        return words("verdict.dice_none")
    return words("verdict.dice_some", names=unchecked) if unchecked else words("verdict.dice_all")


def ruling_sentence(words: Words, player: PlayerVerdict) -> str:
    name, cells = player_name(words, player.sheet), sorted(wrong_numbers(player.violations))
    if player.ruling is Ruling.STRIKE and cells:
        return words("verdict.ruled_strike", name=name, where=boxes_name(words, cells))
    return words("verdict.ruled_allow", name=name)


def ruling_choices(words: Words, verdict: Verdict, player: PlayerVerdict) -> list[tuple[Ruling, str, str]]:
    """Lists the rulings with their labels and outcomes. There is one if they come to the same."""
    seat, index = player.sheet.seat, verdict.players.index(player)
    after = {ruling: verdict.if_ruled(seat, ruling) for ruling in Ruling}
    if len({tuple(each.score.total for each in ruled.players) for ruled in after.values()}) == 1:
        return [(Ruling.ALLOW, words("verdict.allow"), words("verdict.same_either_way", total=player.score.total))]

    def outcome(ruled: Verdict) -> str:
        names = tuple(player_name(words, each) for each in ruled.game.sheets if each.seat in ruled.winners)
        return words(
            "verdict.outcome" if names else "verdict.points", total=ruled.players[index].score.total, names=names
        )

    return [(ruling, words(f"verdict.{ruling}"), outcome(ruled)) for ruling, ruled in after.items()]


def checked_sentence(words: Words, sheet: Sheet) -> str:
    """Says that a person has checked the sheet, and which of its boxes that settled."""
    settled = sorted(
        (sheet.corrected | sheet.looking(Look.COUNTED)) - {NAME, *sheet.changed}, key=lambda box: box.field
    )
    settled = [box for box in settled if not isinstance(box, Claim)]  # six digits of own sums would bury the cells
    return words("check.settled", where=boxes_name(words, settled)) if settled else words("check.was_checked")


def status(words: Words, player: PlayerVerdict) -> str:
    return ", ".join(remarks(words, player)) or words("verdict.verified")


def remarks(words: Words, player: PlayerVerdict) -> Iterator[str]:
    """Yields what keeps a sheet from being verified."""
    if player.sheet.is_blank:
        yield words("verdict.blank")
    found = [highlight_for(faults[0]) for faults in faults_by_rule(player)]
    found += [Highlight.DOUBT] * bool(player.sheet.doubts)
    for mark in filter(found.count, Highlight):
        ruling = player.ruling and (player.ruling if wrong_numbers(player.violations) else Ruling.ALLOW)
        kind = ruling if mark is Highlight.FAULT and ruling else mark
        yield words(f"verdict.status_{kind}", n=found.count(mark))


def field_name(words: Words, box: Box) -> str:
    """Names a box by what is printed on the sheet."""
    match box:
        case Cell():
            return words("verdict.at_cell", zone=words(f"terms.{box.zone}"), cell=box)
        case Claim():
            return words("verdict.at_claimed", part=words(f"terms.part_{box.part}"), box=box.place + 1)
        case Die():
            return words("verdict.at_dice", round=box.round, die=box.place + 1)
        case ThickBox():
            return words("verdict.at_corn_header", n=box.place + 1)
        case Tick():
            return words("verdict.at_round", n=box.round)
    return words("terms.name")


def value_name(words: Words, box: Box, value: int | None) -> str:
    if value is None:
        return words("verdict.empty")
    return words("verdict.ticked") if isinstance(box, Tick) else str(value)


def fields_name(words: Words, doubts: Sequence[Doubt]) -> str:
    return boxes_name(words, [doubt.box for doubt in doubts])


def boxes_name(words: Words, boxes: Sequence[Box]) -> str:
    """Names several boxes. Cells of one zone share its name."""
    zones: dict[str, list[Cell]] = {}
    for box in boxes:
        if isinstance(box, Cell):
            zones.setdefault(box.zone, []).append(box)
    cells = (words("verdict.at_cell", zone=words(f"terms.{zone}"), cell=tuple(found)) for zone, found in zones.items())
    return "; ".join((*cells, *(field_name(words, box) for box in boxes if not isinstance(box, Cell))))


def box_named(text: str, sheet: Sheet, board: Board) -> Box | None:
    """Finds the box that a field id means, or a name as the board and the messages give it, such as `pine A3`."""

    def bare(name: str) -> str:
        return "".join(unicodedata.normalize("NFKC", name).casefold().split()).removesuffix("칸")

    def names(box: Box) -> Iterator[str]:
        yield from (box.field, sheet.as_printed(box).field, *(field_name(Words(lang), box) for lang in LANGUAGES))
        if isinstance(box, Cell):
            yield from (box.zone + box.label, Words("ko")(f"terms.{box.zone}").split()[0] + box.label)

    return next((box for box in sheet_boxes(board) if bare(text) in map(bare, names(box))), None)

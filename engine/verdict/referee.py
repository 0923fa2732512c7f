"""The verdict on a whole game: scores, broken rules, and how far it can be trusted."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..inference.own_sums import unread_parts
from ..messages import Message, each_once, message
from ..rules.board import FACES, Cell
from ..rules.boxes import CLAIMED, SCORE_PARTS, Box, Die, zone_of
from ..rules.dice_audit import Audit, DiceCheck, audit_dice, unpaid_cells
from ..rules.faults import CUT_OFF, DICE_FAULTS, STRIKES, FaultCode, Violation
from ..rules.game import Game, Problem, Status, Topic
from ..rules.score import Majority, Score, corn_counts, majorities, scores, winners
from ..rules.sheet import Look, Reason, Ruling, Sheet
from ..rules.zones import check_placement
from .rounds import rounds_allowed, rounds_played
from .rulings import fault_keys, last_unpaid, ruling_in_force, struck, with_wrong_numbers, wrong_numbers


class PlayerVerdict(NamedTuple):
    sheet: Sheet  # as it is written
    score: Score
    violations: tuple[Violation, ...]
    score_without_faults: Score | None = None  # what striking would give; None if there is no number to strike
    dice_check: DiceCheck = DiceCheck.UNCHECKED
    ruling: Ruling | None = None

    @property
    def verified(self) -> bool:
        return not self.violations and not self.sheet.doubts

    @property
    def fault_keys(self) -> frozenset[str]:
        return fault_keys(self.violations)

    @property
    def awaits_a_ruling(self) -> bool:
        return not self.ruling and bool(self.fault_keys)

    @property
    def counted(self) -> Sheet:
        """Returns the numbers that score."""
        return struck(self.sheet, wrong_numbers(self.violations)) if self.ruling is Ruling.STRIKE else self.sheet


class Verdict(NamedTuple):
    game: Game
    players: tuple[PlayerVerdict, ...]
    majorities: tuple[Majority, ...]
    winners: tuple[int, ...]
    notes: tuple[Message, ...]
    rounds_played: int
    is_closed: bool = False  # it was final once, and is kept as it was then

    @property
    def problems(self) -> tuple[Problem, ...]:
        return self.game.problems

    @property
    def has_doubts(self) -> bool:
        return any(player.sheet.doubts for player in self.players)

    @property
    def awaits_a_ruling(self) -> bool:
        return any(player.awaits_a_ruling for player in self.players)

    @property
    def counted(self) -> Game:
        return replace(self.game, sheets=tuple(player.counted for player in self.players))

    @property
    def status(self) -> Status:
        game = self.game
        if self.is_closed:
            return Status.FINAL
        if not game.complete or game.problems or any(each.topic is Topic.EVERYONE for each in game.questions):
            return Status.INCOMPLETE
        if game.questions or self.has_doubts:
            return Status.QUESTIONS
        if self.awaits_a_ruling:
            return Status.FAULTS
        return Status.FINAL if self.rounds_played in (game.board.rounds, game.stopped_after) else Status.UNFINISHED

    def if_ruled(self, seat: int, ruling: Ruling) -> Verdict:
        players = (each._replace(ruling=ruling) if each.sheet.seat == seat else each for each in self.players)
        return _scored(self._replace(players=tuple(players)))

    @property
    def provisional(self) -> bool:
        return self.status not in (Status.UNFINISHED, Status.FINAL)

    @property
    def all_verified(self) -> bool:
        return not self.provisional and all(player.verified for player in self.players)

    @property
    def needs_a_look(self) -> bool:
        """Says whether anything is open or wrong, even an own sum, which holds no game up."""
        return self.provisional or any(not fault.breaks_a_rule for each in self.players for fault in each.violations)


def referee(game: Game, notes: Sequence[Message] = ()) -> Verdict:
    """Scores a game, and reports each broken rule that no doubt could clear."""
    as_written = scores(game)
    checked = tuple(_check(game, sheet, as_written[sheet.seat]) for sheet in game.sheets)
    remarks = each_once((*notes, *_not_checked(checked, rounds := rounds_played(game))))
    verdict = _scored(Verdict(game, checked, (), (), remarks, rounds))

    def completed(player: PlayerVerdict, index: int) -> PlayerVerdict:
        # People add up before or after a ruling, and neither is a mistake.
        sums = (_misadded(game, player.sheet, each) for each in (checked[index].score, player.score))
        if wrong_numbers(player.violations):
            without = verdict.if_ruled(player.sheet.seat, Ruling.STRIKE).players[index].score
            player = player._replace(score_without_faults=without)
        return player._replace(violations=player.violations + min(sums, key=len))

    return verdict._replace(players=tuple(completed(player, index) for index, player in enumerate(verdict.players)))


def as_closed(game: Game, points: Mapping[int, Score], notes: Sequence[Message]) -> Verdict:
    """Returns a closed game's verdict with the scores that it closed with, whatever today's checks would say."""
    verdict = referee(game, notes)

    def as_it_was(player: PlayerVerdict) -> PlayerVerdict:
        score, faults = points.get(player.sheet.seat, player.score), player.violations
        if score != player.score:  # it closed before a dice fault cost any number
            faults = tuple(each._replace(offending=()) if each.code in DICE_FAULTS else each for each in faults)
        return player._replace(score=score, violations=faults)

    return _with_winners(verdict._replace(players=tuple(map(as_it_was, verdict.players)), is_closed=True))


def _scored(verdict: Verdict) -> Verdict:
    counted = verdict.counted
    points = scores(counted)
    players = tuple(player._replace(score=points[player.sheet.seat]) for player in verdict.players)
    awarded = tuple(majorities(counted)) if counted.complete else ()
    return _with_winners(verdict._replace(players=players, majorities=awarded))


def _with_winners(verdict: Verdict) -> Verdict:
    played = {player.sheet.seat: player.score for player in verdict.players if not player.sheet.is_blank}
    return verdict._replace(winners=winners(played) if verdict.game.complete else ())


def _not_checked(players: Sequence[PlayerVerdict], rounds: int) -> Iterator[Message]:
    """Yields a note for the dice logs and own sums that are there, and could not be used."""
    unchecked = (player.sheet for player in players if player.dice_check is DiceCheck.UNCHECKED)
    if seats := tuple(sheet.seat for sheet in unchecked if len(sheet.dice) >= rounds > 0 and not sheet.doubts):
        yield message("notes.dice_unchecked", seats=seats)
    for sheet in (player.sheet for player in players):
        if parts := [part for part in SCORE_PARTS if part in unread_parts(sheet) and sheet.claimed(part) is None]:
            yield message("notes.sums_unread", seat=sheet.seat, parts=tuple(message(f"terms.part_{p}") for p in parts))


def broken_rules(game: Game, sheet: Sheet) -> list[Violation]:
    """Returns the faults of a sheet as it is read."""
    return [*_misplaced(game, sheet), *_audit(game, sheet).violations]


def _misplaced(game: Game, sheet: Sheet) -> Iterator[Violation]:
    """Yields the faults of placement. A number that nobody could make out is no grounds for one."""
    guessed, faults = sheet.looking(Look.COUNTED), check_placement(game.board, sheet, game.options)
    return (fault for fault in faults if fault.code in CUT_OFF or guessed.isdisjoint(fault.boxes))


def _audit(game: Game, sheet: Sheet) -> Audit:
    return audit_dice(game.board, _with_own_dice(game, sheet), game.options, rounds_allowed(game))


def _with_own_dice(game: Game, sheet: Sheet) -> Sheet:
    """Returns the sheet without its dice log, if that may be someone else's."""
    return sheet.only(lambda box: not isinstance(box, Die)) if game.log_may_be_anothers(sheet) else sheet


def _check(game: Game, sheet: Sheet, score: Score) -> PlayerVerdict:
    audit = _audit(game, sheet)
    found = [*_misplaced(game, sheet), *audit.violations]
    shown = [fault for fault in found if not _awaits_a_check(fault, sheet)]
    milder = _milder_settings(game, sheet, found) if shown else {}

    def allowing(fault: Violation) -> tuple[str, str] | None:
        return next((setting for setting, left in milder.items() if _identity(fault) not in left), None)

    reported = [fault._replace(allowed_by=allowing(fault)) for fault in shown]
    sure = _with_unpaid_numbers(game, sheet, with_wrong_numbers(game, sheet, reported))
    dice = DiceCheck.UNCHECKED if sheet.doubts else audit.check
    return PlayerVerdict(sheet, score, tuple(sure), None, dice, ruling_in_force(sheet, sure))


def _milder_settings(game: Game, sheet: Sheet, found: Sequence[Violation]) -> dict[tuple[str, str], set[object]]:
    """Returns each change of one option that would add no fault, with the faults that it would leave."""
    now, milder = set(map(_identity, found)), {}
    for name, other in game.options.one_step_away():
        left = set[object](map(_identity, broken_rules(replace(game, options=other), sheet)))
        if left <= now:
            milder[name, getattr(other, name)] = left
    return milder


def _with_unpaid_numbers(game: Game, sheet: Sheet, faults: list[Violation]) -> list[Violation]:
    """Gives the dice faults the few cells that they cost. A ruling from before they cost any keeps its meaning."""
    ruled_on = sheet.ruled_on if sheet.ruling and sheet.ruled_on else frozenset()
    codes = {fault.code.value for fault in faults if fault.code in DICE_FAULTS}
    if not codes or (codes <= ruled_on and STRIKES not in ruled_on):
        return faults
    unpaid = partial(unpaid_cells, game.board, options=game.options, rounds=rounds_allowed(game))
    cells = tuple(sorted(last_unpaid(game, _with_own_dice(game, sheet), unpaid, wrong_numbers(faults))))
    return [
        each._replace(offending=cells, boxes=cells if isinstance(each.boxes[0], Cell) else each.boxes)
        if each.code in DICE_FAULTS
        else each
        for each in faults
    ]


def _identity(fault: Violation) -> tuple[FaultCode, tuple[Box, ...]]:
    """Tells faults apart. A dice fault is the same one, whichever cells it names."""
    return fault.code, () if fault.code in DICE_FAULTS else fault.boxes


def _awaits_a_check(fault: Violation, sheet: Sheet) -> bool:
    """Says whether a doubt could clear the fault, so that it is reported only once a person has looked."""
    doubted = {doubt.box for doubt in sheet.doubts}
    if fault.code in DICE_FAULTS:
        return bool(doubted)
    is_zone_in_doubt = any(zone_of(box) == zone_of(fault.boxes[0]) for box in doubted)
    return is_zone_in_doubt if fault.rests_on_empty_boxes else not doubted.isdisjoint(fault.boxes)


def right_sums(game: Game, sheet: Sheet, score: Score | None = None) -> dict[str, list[int]]:
    """Returns what each own sum may rightly be. While the majorities are open, the last two have several values."""
    score = score or scores(game)[sheet.seat]
    right = {part: [points] for part, points in score._asdict().items()}
    if game.may_change or any(_corn_doubts(other) for other in game.sheets if other.seat != sheet.seat):
        most = min(len(FACES), len(corn_counts(game.board, sheet)) + _corn_doubts(sheet))
        right["majority"] = sorted({won * game.options.points_a_majority for won in range(most + 1)})
        right["total"] = [score.total - score.majority + points for points in right["majority"]]
    return right


def _corn_doubts(sheet: Sheet) -> int:
    return sum(zone_of(doubt.box) == "corn" or doubt.box in CLAIMED["corn"] for doubt in sheet.doubts)


def wrong_sums(game: Game, sheet: Sheet, score: Score | None = None) -> list[Violation]:
    """Returns a fault for each own sum that was read and differs from ours."""
    found, unread = [], unread_parts(sheet)
    for part, right in right_sums(game, sheet, score).items():
        if (claimed := sheet.claimed(part)) is None or claimed in right or part in unread:
            continue
        values = {"part": message(f"terms.part_{part}"), "claimed": claimed}
        if len(right) > 1:
            what = message("rules.claim_impossible", possible=" / ".join(map(str, right)), **values)
        else:
            key = "rules.claim_high" if claimed > right[0] else "rules.claim_low"
            what = message(key, true=right[0], by=abs(claimed - right[0]), **values)
        found.append(Violation(FaultCode.CLAIMED_SCORE, tuple(b for b in CLAIMED[part] if b in sheet.values), what))
    return found


def _misadded(game: Game, sheet: Sheet, score: Score) -> tuple[Violation, ...]:
    """Returns the wrong own sums, without those whose right value hangs on a doubtful cell."""
    zones = {doubt.box.kind for doubt in sheet.doubts if doubt.may_be_empty or doubt.reason is Reason.HIDDEN}
    parts = {"almonds", "total", *zones} if zones else set()
    parts |= {"majority", "total"} if _corn_doubts(sheet) else set()
    open_boxes = {box for part in parts for box in CLAIMED.get(part, ())}
    return tuple(fault for fault in wrong_sums(game, sheet, score) if open_boxes.isdisjoint(fault.boxes))

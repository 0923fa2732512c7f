"""The verdict on a whole game: scores, broken rules, and how far it can be trusted."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ..inference.own_sums import unread_parts
from ..messages import Message, each_once, message
from ..options import Options
from ..rules.board import FACES, Cell
from ..rules.boxes import CLAIMED, SCORE_PARTS, Box, zone_of
from ..rules.dice_audit import audit_dice
from ..rules.faults import DICE_FAULTS, FaultCode, Violation
from ..rules.game import Game, Problem, Status, Topic
from ..rules.score import Majority, Score, corn_counts, majorities, scores, winners
from ..rules.sheet import Doubt, Reason, Ruling, Sheet, by_question
from ..rules.zones import check_placement, check_zone
from .rounds import log_is_messy, rounds_allowed, rounds_played, with_trusted_log
from .rulings import fault_keys, ruling_in_force, struck, with_wrong_numbers, wrong_numbers


class PlayerVerdict(NamedTuple):
    sheet: Sheet  # as it is written
    score: Score
    violations: tuple[Violation, ...]
    score_without_faults: Score | None = None  # what striking would give; None if there is no number to strike
    dice_unchecked: bool = False  # there is a log, but it is too messy, or the audit gave up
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
        """The numbers that score."""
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
        """A wrong own sum holds no game up, but is worth knowing of."""
        return self.provisional or any(not fault.breaks_a_rule for each in self.players for fault in each.violations)


def referee(game: Game, notes: Sequence[Message] = ()) -> Verdict:
    as_written, rounds = scores(game), rounds_allowed(game)
    checked = tuple(_check(game, sheet, as_written[sheet.seat], rounds) for sheet in game.sheets)
    remarks = each_once((*notes, *_unchecked_dice(checked)))
    verdict = _scored(Verdict(game, checked, (), (), remarks, rounds_played(game)))

    def completed(player: PlayerVerdict, index: int) -> PlayerVerdict:
        # People add up before or after a ruling, and neither is a mistake.
        sums = (tuple(check_claims(game, player.sheet, each)) for each in (checked[index].score, player.score))
        if wrong_numbers(player.violations):
            without = verdict.if_ruled(player.sheet.seat, Ruling.STRIKE).players[index].score
            player = player._replace(score_without_faults=without)
        return player._replace(violations=player.violations + min(sums, key=len))

    return verdict._replace(players=tuple(completed(player, index) for index, player in enumerate(verdict.players)))


def as_closed(game: Game, points: Mapping[int, Score], notes: Sequence[Message]) -> Verdict:
    """With the scores that it closed with, whatever today's checks make of its sheets."""
    verdict = referee(game, notes)
    players = tuple(each._replace(score=points.get(each.sheet.seat, each.score)) for each in verdict.players)
    return _with_winners(verdict._replace(players=players, is_closed=True))


def _scored(verdict: Verdict) -> Verdict:
    counted = verdict.counted
    points = scores(counted)
    players = tuple(player._replace(score=points[player.sheet.seat]) for player in verdict.players)
    awarded = tuple(majorities(counted)) if counted.complete else ()
    return _with_winners(verdict._replace(players=players, majorities=awarded))


def _with_winners(verdict: Verdict) -> Verdict:
    played = {player.sheet.seat: player.score for player in verdict.players if not player.sheet.is_blank}
    return verdict._replace(winners=winners(played) if verdict.game.complete else ())


def _unchecked_dice(players: Sequence[PlayerVerdict]) -> Iterator[Message]:
    unchecked = [player.sheet for player in players if player.dice_unchecked]
    if messy := tuple(sheet.seat for sheet in unchecked if log_is_messy(sheet)):
        yield message("asking.messy_log", seats=messy)
    if undecided := tuple(sheet.seat for sheet in unchecked if sheet.seat not in messy):
        yield message("asking.dice_undecided", seats=undecided)


def _check(game: Game, sheet: Sheet, score: Score, rounds: int) -> PlayerVerdict:
    trusted = with_trusted_log(game, sheet)
    audit = audit_dice(game.board, trusted, game.options, rounds)
    found = [*check_placement(game.board, trusted, game.options), *audit.violations]

    @cache
    def misplaced(options: Options) -> list[Violation]:
        return check_placement(game.board, trusted, options)

    def allowing(fault: Violation) -> tuple[str, str] | None:
        """An option that clears this fault, and adds no other."""
        may_remain = set(map(_identity, found)) - {_identity(fault)}
        for name, other in game.options.one_step_away():
            if may_remain.issuperset(map(_identity, misplaced(other))) and may_remain.issuperset(
                map(_identity, audit_dice(game.board, trusted, other, rounds).violations)
            ):
                return name, getattr(other, name)
        return None

    reported = (fault for fault in found if not may_be_a_misreading(fault, game, sheet))
    sure = with_wrong_numbers(game, sheet, [fault._replace(allowed_by=allowing(fault)) for fault in reported])
    is_unchecked = audit.undecided or log_is_messy(sheet)
    return PlayerVerdict(sheet, score, tuple(sure), None, is_unchecked, ruling_in_force(sheet, sure))


def _identity(fault: Violation) -> tuple[FaultCode, tuple[Box, ...]]:
    """A dice fault is the same one, whichever cells it names."""
    return fault.code, () if fault.code in DICE_FAULTS else fault.boxes


def check_claims(game: Game, sheet: Sheet, score: Score) -> Iterator[Violation]:
    unknown = _parts_in_doubt(sheet)
    for part in SCORE_PARTS:
        claimed, true = sheet.claimed(part), getattr(score, part)
        if claimed is None or claimed == true or part in unknown:
            continue
        name = message(f"terms.part_{part}")
        if part not in ("majority", "total") or not _majorities_may_change(game):
            key = "rules.claim_high" if claimed > true else "rules.claim_low"
            what = message(key, part=name, claimed=claimed, true=true, by=abs(claimed - true))
        elif claimed in (possible := [true - score.majority + points for points in _possible_majority(game, sheet)]):
            continue
        else:
            what = message(
                "asking.claim_impossible", part=name, claimed=claimed, possible=" / ".join(map(str, possible))
            )
        yield Violation(FaultCode.CLAIMED_SCORE, tuple(box for box in CLAIMED[part] if box in sheet.values), what)


def _parts_in_doubt(sheet: Sheet) -> set[str]:
    """Parts whose claim is unclear, or whose true value hangs on whether some cell is written in."""
    parts = unread_parts(sheet)
    for doubt in sheet.doubts:
        if isinstance(doubt.box, Cell) and (
            doubt.reason is Reason.HIDDEN or None in (doubt.reading, *doubt.alternatives)
        ):
            parts |= {"almonds", doubt.box.zone, "total"}
    return parts


def _majorities_may_change(game: Game) -> bool:
    has_a_habit = any(doubt.habit for sheet in game.sheets for doubt in sheet.doubts)
    return game.may_change or has_a_habit or any(map(_corn_doubts, game.sheets))


def _possible_majority(game: Game, sheet: Sheet) -> list[int]:
    """Whatever the other boards hold, or turn out to be."""
    most = min(len(FACES), len(corn_counts(game.board, sheet)) + _corn_doubts(sheet))
    return sorted({won * game.options.points_a_majority for won in range(most + 1)})


def _corn_doubts(sheet: Sheet) -> int:
    return sum(isinstance(doubt.box, Cell) and doubt.box.zone == "corn" for doubt in sheet.doubts)


def may_be_a_misreading(fault: Violation, game: Game, sheet: Sheet) -> bool:
    """A rule that is broken only by a doubtful reading is reported once someone has settled it."""
    if any(doubt.habit for doubt in sheet.doubts):
        return True
    if fault.code in DICE_FAULTS:
        return False  # the audit already leaves doubts out
    doubts = [doubt for doubt in sheet.doubts if zone_of(doubt.box) == zone_of(fault.boxes[0])]
    hidden = {doubt.box for doubt in doubts if doubt.reason is Reason.HIDDEN}
    if hidden.intersection(fault.boxes) or (hidden and fault.rests_on_empty_boxes):
        return True
    return any(clears(changes, fault, game, sheet) for changes in _other_readings(doubts))


def clears(changes: Mapping[Box, int | None], fault: Violation, game: Game, sheet: Sheet) -> bool:
    zone = game.board.zone(zone_of(fault.boxes[0]) or "")
    after = check_zone(zone, sheet.with_values(changes), game.options)
    return all((other.code, other.boxes) != (fault.code, fault.boxes) for other in after)


def _other_readings(doubts: Sequence[Doubt]) -> Iterator[dict[Box, int | None]]:
    for question in by_question(doubts):
        for doubt in question:
            for value in doubt.alternatives:
                yield {doubt.box: value}
                if len(question) > 1:
                    yield {each.box: value for each in question}
    if len(doubts) > 1:
        yield {doubt.box: doubt.alternatives[0] for doubt in doubts if doubt.alternatives}

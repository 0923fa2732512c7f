"""The verdict on a whole game: scores, broken rules, and how far it can be trusted."""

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
from ..rules.game import Game, Problem
from ..rules.score import Majority, Score, corn_counts, majorities, scores, winners
from ..rules.sheet import Doubt, Reason, Sheet
from ..rules.zones import check_placement, check_zone
from .rounds import log_is_messy, rounds_allowed, rounds_played, with_trusted_log


class PlayerVerdict(NamedTuple):
    sheet: Sheet
    score: Score
    violations: tuple[Violation, ...]
    score_without_faults: Score | None  # None if no cell offends
    dice_unchecked: bool = False  # there is a log, but it is too messy, or the audit gave up

    @property
    def verified(self) -> bool:
        return not self.violations and not self.sheet.doubts


class Verdict(NamedTuple):
    game: Game
    players: tuple[PlayerVerdict, ...]
    majorities: tuple[Majority, ...]
    winners: tuple[int, ...]
    notes: tuple[Message, ...]
    rounds_played: int

    @property
    def problems(self) -> tuple[Problem, ...]:
        return self.game.problems

    @property
    def has_doubts(self) -> bool:
        return any(player.sheet.doubts for player in self.players)

    @property
    def has_broken_rules(self) -> bool:
        """Adding up wrongly is not one: it changes nobody's true score."""
        return any(fault.code is not FaultCode.CLAIMED_SCORE for player in self.players for fault in player.violations)

    @property
    def provisional(self) -> bool:
        return self.game.may_change or self.has_doubts or self.has_broken_rules

    @property
    def all_verified(self) -> bool:
        return not self.provisional and all(player.verified for player in self.players)


def referee(game: Game, notes: Sequence[Message] = ()) -> Verdict:
    points, rounds = scores(game), rounds_allowed(game)
    checked = [_check(game, sheet, points[sheet.seat], rounds) for sheet in game.sheets]
    players = _with_clean_scores(game, checked)
    played = {seat: points[seat] for seat in game.played_seats}
    awarded, won = (tuple(majorities(game)), winners(played)) if game.complete else ((), ())
    remarks = each_once((*notes, *_unchecked_dice(players)))
    return Verdict(game, players, awarded, won, remarks, rounds_played(game))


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
    sure = [fault._replace(allowed_by=allowing(fault)) for fault in reported]
    violations = (*sure, *check_claims(game, sheet, score))
    return PlayerVerdict(sheet, score, violations, None, audit.undecided or log_is_messy(sheet))


def _identity(fault: Violation) -> tuple[FaultCode, tuple[Box, ...]]:
    """A dice fault is the same one, whichever cells it names."""
    return fault.code, () if fault.code in DICE_FAULTS else fault.boxes


def _with_clean_scores(game: Game, players: Sequence[PlayerVerdict]) -> tuple[PlayerVerdict, ...]:
    offending = [{cell: None for fault in player.violations for cell in fault.offending} for player in players]
    cleaned = (player.sheet.with_values(cells) for player, cells in zip(players, offending, strict=True))
    clean = scores(replace(game, sheets=tuple(cleaned)))
    return tuple(
        player._replace(score_without_faults=clean[player.sheet.seat]) if cells else player
        for player, cells in zip(players, offending, strict=True)
    )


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
    return game.may_change or any(map(_corn_doubts, game.sheets))


def _possible_majority(game: Game, sheet: Sheet) -> list[int]:
    """Whatever the other boards hold, or turn out to be."""
    most = min(len(FACES), len(corn_counts(game.board, sheet)) + _corn_doubts(sheet))
    return sorted({won * game.options.points_a_majority for won in range(most + 1)})


def _corn_doubts(sheet: Sheet) -> int:
    return sum(isinstance(doubt.box, Cell) and doubt.box.zone == "corn" for doubt in sheet.doubts)


def may_be_a_misreading(fault: Violation, game: Game, sheet: Sheet) -> bool:
    """A rule that is broken only by a doubtful reading is reported once someone has settled it."""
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
    for doubt in doubts:
        shared = [other.box for other in doubts if doubt.question is not None and other.question == doubt.question]
        for value in doubt.alternatives:
            yield {doubt.box: value}
            if len(shared) > 1:
                yield dict.fromkeys(shared, value)
    if len(doubts) > 1:
        yield {doubt.box: doubt.alternatives[0] for doubt in doubts if doubt.alternatives}

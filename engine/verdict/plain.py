"""Which sheets are plain, and so need no look. Any other gets one check, which outlines its doubts."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from statistics import fmean

from .. import thresholds
from ..distributions import over_all_values
from ..inference.logs import with_dice_and_ticks
from ..inference.own_sums import agreeing_parts, vouch_for, with_own_sums
from ..inference.posterior import Inference, infer
from ..inference.readings import Estimate
from ..rules.board import FACES, FIELD_ZONES, SEATS, Cell
from ..rules.boxes import CORN_HEADER, Box
from ..rules.faults import CUT_OFF, DICE_FAULTS, FaultCode, Violation
from ..rules.game import Game
from ..rules.score import scores
from ..rules.sheet import Doubt, Look, Reason, Sheet
from ..rules.zones import check_placement
from .referee import broken_rules, right_sums, wrong_sums
from .rounds import with_round_doubts
from .rulings import ruling_in_force


def with_doubts(game: Game) -> Game:
    """Infers every sheet, and gives those that are not plain their doubts. Its own result gives the same again.

    A doubt that has no evidence behind it is always kept.
    """
    inferences = [infer(game.board, game.options, _without_round_questions(sheet)) for sheet in game.sheets]
    logs = tuple(with_dice_and_ticks(log.before_inference()) for log in game.waiting_logs)
    game = replace(game, sheets=tuple(each.sheet for each in inferences), waiting_logs=logs)
    game = replace(game, sheets=tuple(with_own_sums(sheet, right_sums(game, sheet)) for sheet in game.sheets))
    readings = [_Reading(game, each._replace(sheet=sheet)) for each, sheet in zip(inferences, game.sheets, strict=True)]
    game = replace(game, sheets=tuple(_doubting(each.sheet, each.doubts()) for each in readings))
    # Majorities depend on every sheet, so they are compared last.
    game = replace(game, sheets=tuple(_doubting(sheet, _differing_sums(game, sheet)) for sheet in game.sheets))
    return _numbered(with_round_doubts(game))


class _Reading:
    """One sheet as it was inferred, in a game that holds everyone's latest readings."""

    def __init__(self, game: Game, inference: Inference) -> None:
        self._game, (self.sheet, self._estimates) = game, inference
        self._scores = scores(game)
        self._agreeing = {sheet.seat: agreeing_parts(sheet, self._scores[sheet.seat]) for sheet in game.sheets}

    def doubts(self) -> list[Doubt]:
        """Returns what keeps the sheet from being plain. Of two doubts about one box, the later counts."""
        sheet, agreeing, odd = self.sheet, self._agreeing[self.sheet.seat], self._odd_cells()
        faults = [fault for fault in broken_rules(self._game, sheet) if not ruling_in_force(sheet, [fault])]
        doubts = [
            # Each cell that counts holds an ordinary number, and each other one within reach is seen to be blank.
            *(self._whether_it_counts(cell) for cell in odd if not vouch_for(cell.zone, agreeing)),
            # No check has been left half-way.
            *map(self._as_mended, sheet.mended),
            # Each corn number that decides a majority is clear.
            *map(self._which_number, self._unclear_corn()),
            # No rule seems broken.
            *(doubt for fault in faults if fault.code not in DICE_FAULTS for doubt in self._behind(fault, odd)),
        ]
        # The dice suffice. Any other doubt may be why they do not.
        doubts = doubts or [doubt for fault in faults if fault.code in DICE_FAULTS for doubt in self._unpaid(fault)]
        # The player's own sums agree with ours, as far as this sheet alone can tell.
        return [*doubts, *_differing_sums(replace(self._game, expected_players=len(SEATS) + 1), sheet)]

    def _odd_cells(self) -> list[Cell]:
        """Returns the cells within reach that are marked or hidden, or may be counted wrongly where that scores."""
        board, sheet = self._game.board, self.sheet
        seen = {cell: sheet.evidence[cell] for cell in board.cells if self._is_unseen(cell)}
        marked = {cell for cell in seen if seen[cell].look is Look.MARK or seen[cell].reason is Reason.HIDDEN}

        def risk(cell: Cell) -> float:
            return abs(self._estimate(cell).posterior.get(None, 0) - (cell not in sheet.values))

        odd = [cell for cell in seen if cell in marked or risk(cell) > thresholds.WRONG_TOTAL]
        # A cell is within reach if it would not be cut off, were all these written in.
        faults = check_placement(board, sheet.with_values(dict.fromkeys(odd, 1)), self._game.options) if odd else []
        odd = [cell for cell in odd if not any(cell in each.offending for each in faults if each.code in CUT_OFF)]
        at_stake = {cell.zone for cell in odd if cell in marked or cell.zone in FIELD_ZONES or board.almonds(cell)}
        return [cell for cell in odd if cell.zone in at_stake]

    def _unclear_corn(self) -> Iterator[Cell]:
        """Yields the cells of each patch that may hold another number, if that changes a total."""
        game, sheet, zone = self._game, self.sheet, self._game.board.zone("corn")
        corn = sheet.numbers(zone.cells)
        patches = zone.patches(corn, game.options)
        for cell in (cell for cell in corn if cell in self._estimates):
            shown = sheet.evidence[cell]
            is_overruled = shown.value not in (None, corn[cell]) and shown.sureness > thresholds.OVERRULED
            if is_overruled and self._matters(sheet.with_values({cell: shown.value})):
                yield cell
            patch = next(each for each in patches if cell in each)
            alike: list[Box] = [*patch, *(box for box in CORN_HEADER if sheet.values.get(box) == corn[cell])]
            # One writer repeats one odd shape, so many boxes that look alike are no surer than one.
            is_known = any(box not in sheet.evidence for box in alike)
            seen = [{}] if is_known else [over_all_values(sheet.evidence[box].likelihoods) for box in alike]
            for face in (face for face in FACES if face != corn[cell]):
                _, *but_the_worst = sorted((each.get(face, 0) for each in seen), reverse=True)
                risk = max(self._estimates[cell].posterior[face], fmean(but_the_worst or [0]))
                if risk > thresholds.WRONG_TOTAL and self._matters(sheet.with_values(dict.fromkeys(patch, face))):
                    yield cell

    def _matters(self, other: Sheet) -> bool:
        """Says whether this other reading of the corn could change a total, and no own sum would show it."""
        if self._game.may_change:
            return True
        changed = [seat for seat, score in scores(self._game.with_sheet(other)).items() if score != self._scores[seat]]
        return bool(changed) and not any(self._agreeing[seat] & {"majority", "total"} for seat in changed)

    def _behind(self, fault: Violation, odd: Collection[Box]) -> Iterator[Doubt]:
        """Yields the readings that a fault of placement would rest on."""
        sheet, boxes = self.sheet, list(fault.boxes)
        if fault.code is FaultCode.CORN_HEADER:
            corn = sheet.numbers(self._game.board.zone("corn").cells)
            boxes += (cell for cell in corn if corn[cell] not in sheet.row(CORN_HEADER))
        for box in filter(self._is_unseen, boxes):
            # A wrong number may be no number at all, but a clash or a gap is seldom that number's doing.
            is_alone = box in fault.offending and not fault.is_clash and fault.code not in CUT_OFF
            is_turned = is_alone or box in odd or (isinstance(box, Cell) and box not in sheet.values)
            doubt = self._whether_it_counts(box) if is_turned else self._which_number(box)
            yield doubt._replace(asks_number=box in sheet.values or not is_turned)

    def _unpaid(self, fault: Violation) -> Iterator[Doubt]:
        """Yields the cells that the dice cannot account for."""
        cells = [box for box in fault.boxes if isinstance(box, Cell)] or self.sheet.numbers(self._game.board.cells)
        return (self._which_number(cell)._replace(reason=Reason.MISMATCH) for cell in cells if self._is_unseen(cell))

    def _is_unseen(self, box: Box) -> bool:
        """Says whether this box's reading is ours alone, and no person's."""
        return box in self.sheet.evidence and self.sheet.evidence[box].look is not Look.COUNTED

    def _as_mended(self, box: Box) -> Doubt:
        was_typed = not isinstance(box, Cell) or (box in self.sheet.values and box not in self.sheet.evidence)
        return self._which_number(box) if was_typed else self._whether_it_counts(box)

    def _estimate(self, box: Box) -> Estimate:
        seen, value = self.sheet.evidence.get(box), self.sheet.values.get(box)
        return self._estimates.get(box) or Estimate(value, dict(seen.likelihoods) if seen else {value: 1.0})

    def _which_number(self, box: Box) -> Doubt:
        seen = self.sheet.evidence.get(box)
        return self._estimate(box).as_doubt(box, seen.reason if seen else Reason.UNCLEAR)

    def _whether_it_counts(self, box: Box) -> Doubt:
        doubt = self._which_number(box)
        numbers = (value for value in doubt.alternatives if value is not None)
        return doubt._replace(
            alternatives=(*numbers,) if doubt.reading is None else (None, *numbers), asks_number=False
        )


def _differing_sums(game: Game, sheet: Sheet) -> Iterator[Doubt]:
    """Yields a doubt for each own sum that differs from ours, unless a person has seen that sum."""
    for fault in wrong_sums(game, sheet):
        if all(box in sheet.evidence for box in fault.boxes):
            box = fault.boxes[0]
            yield Estimate(sheet.values[box], dict(sheet.evidence[box].likelihoods)).as_doubt(box, Reason.MISMATCH)


def _doubting(sheet: Sheet, doubts: Iterable[Doubt]) -> Sheet:
    found = {doubt.box: doubt for doubt in (*sheet.doubts, *doubts)}
    in_order = sorted(found.values(), key=lambda doubt: doubt.box.field)
    return replace(sheet, doubts=tuple(in_order), unsure=tuple(each for each in sheet.unsure if each.box not in found))


def _numbered(game: Game) -> Game:
    """Numbers the questions from 1, through the whole game. Where two photos differ, one answer says which is right."""
    numbers: dict[object, int] = {}

    def numbered(seat: int, doubt: Doubt) -> Doubt:
        shared = doubt.reason if doubt.reason is Reason.CHANGED else doubt.question or doubt.box
        return doubt._replace(question=numbers.setdefault((seat, shared), len(numbers) + 1))

    sheets = (replace(each, doubts=tuple(numbered(each.seat, doubt) for doubt in each.doubts)) for each in game.sheets)
    return replace(game, sheets=tuple(sheets))


def _without_round_questions(sheet: Sheet) -> Sheet:
    return replace(sheet, doubts=tuple(doubt for doubt in sheet.doubts if not doubt.is_about_rounds))

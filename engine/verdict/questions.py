"""Question selection: an open box is asked about if a total, or a broken rule, depends on it."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from .. import thresholds
from ..distributions import Value, likeliest
from ..inference.habits import habit_doubts, with_known_habits
from ..inference.logs import with_dice_and_ticks
from ..inference.own_sums import own_sum_odds
from ..inference.posterior import Inference, infer, linked_boxes
from ..rules.board import Cell
from ..rules.boxes import TICKED, Box, Die, Tick, zone_of
from ..rules.dice_audit import audit_dice
from ..rules.game import Game
from ..rules.score import scores
from ..rules.sheet import Doubt, Entries, Reason, Shape, Sheet
from ..rules.zones import check_placement, check_zone
from .referee import clears
from .rounds import is_behind, outran_the_ticks, rounds_allowed, rounds_ticked, with_trusted_log


def with_questions(game: Game) -> Game:
    """Infers every sheet, and splits its open boxes into `doubts` and `unsure`. Its own result gives the same again.

    A doubt that has no evidence behind it is always asked.
    """
    inferences = [_inferred(game, _without_round_questions(sheet)) for sheet in game.sheets]
    logs = tuple(with_dice_and_ticks(log.before_inference()) for log in game.waiting_logs)
    game = replace(game, sheets=tuple(each.sheet for each in inferences), waiting_logs=logs)
    selectors = {each.sheet.seat: _Selector(game, each) for each in inferences}
    game = _with_round_questions(replace(game, sheets=tuple(each.selected() for each in selectors.values())))

    numbers: dict[object, int] = {}  # from 1, through the whole game

    def numbered(seat: int, doubt: Doubt) -> Doubt:
        is_changed = doubt.reason is Reason.CHANGED
        shared = (
            doubt.is_one_of_many
            or doubt.habit
            or (doubt.reason if is_changed else selectors[seat].linked_to(doubt.box)[0])
        )
        return doubt._replace(question=numbers.setdefault((seat, shared), len(numbers) + 1))

    sheets = (replace(each, doubts=tuple(numbered(each.seat, doubt) for doubt in each.doubts)) for each in game.sheets)
    return replace(game, sheets=tuple(sheets))


def _inferred(game: Game, sheet: Sheet) -> Inference:
    """Marks that are asked about as a habit stand as the question reads them, and the other boxes are read to suit."""
    sheet = with_known_habits(game.board, game.options, sheet)
    inference = infer(game.board, game.options, sheet)
    if not (doubts := habit_doubts(game.board, game.options, inference.sheet)):
        return inference
    marked = {doubt.box: doubt.reading for doubt in doubts}
    rest = sheet.only(lambda box: box not in marked).joined(Entries(doubts=doubts).with_values(marked))
    inference = infer(game.board, game.options, rest)
    return inference._replace(sheet=replace(inference.sheet, evidence=sheet.evidence))


class _Selector:
    """For one sheet. `game` holds everyone's latest readings."""

    def __init__(self, game: Game, inference: Inference) -> None:
        self._game, self._inference = game, inference
        self._sheet, self._estimates = inference.sheet, inference.estimates
        self._open = {doubt.box: doubt for doubt in self._sheet.unsure if doubt.box in self._estimates}
        self._scores = scores(game)
        self._links = dict(self._linked_boxes())

    def linked_to(self, box: Box) -> tuple[Box, ...]:
        """The open boxes that hold the same number as this one, whichever that is, and itself."""
        return self._links.get(box, (box,))

    def selected(self) -> Sheet:
        if any(doubt.habit for doubt in self._sheet.doubts):
            return self._sheet  # that answer may settle the rest
        chosen = {
            box
            for box in self._open
            if self._is_hidden_number(box)
            or self._risk_to_totals(box) > thresholds.WRONG_TOTAL
            or self._may_hide_a_fault(box)
        }
        chosen |= self._behind_own_sums(chosen)
        chosen |= self._behind_faults(chosen)
        return self._capped(self._asking(chosen | self._behind_dice_faults(self._asking(chosen))))

    def _capped(self, sheet: Sheet) -> Sheet:
        """Too many questions become one."""
        read = [doubt.box for doubt in sheet.doubts if doubt.box in sheet.evidence]
        if len({self.linked_to(box) for box in read}) <= thresholds.MOST_QUESTIONS:
            return sheet
        return replace(sheet, doubts=tuple(each._replace(is_one_of_many=each.box in read) for each in sheet.doubts))

    def _asking(self, chosen: Collection[Box]) -> Sheet:
        sheet, asked = self._sheet, {each for box in chosen for each in self.linked_to(box)}
        doubts = (*sheet.doubts, *(doubt for doubt in sheet.unsure if doubt.box in asked))
        return replace(sheet, doubts=doubts, unsure=tuple(doubt for doubt in sheet.unsure if doubt.box not in asked))

    def _linked_boxes(self) -> Iterator[tuple[Box, tuple[Box, ...]]]:
        """A box that may be empty, or that looks unlike its reading, needs an answer of its own."""
        observed = self._inference.observed
        for group in linked_boxes(self._game.board, self._game.options, observed, self._sheet.values):
            alike: dict[tuple[Value, Value], list[Box]] = {}
            for box in filter(self._estimates.__contains__, group):
                reading, posterior = self._estimates[box]
                is_written = posterior[None] < thresholds.LINKED_IF_EMPTY_BELOW
                if is_written and observed[box].seen[reading] > thresholds.LINKED_IF_LIKE_ABOVE:
                    alike.setdefault((reading, likeliest(posterior)), []).append(box)
            yield from ((box, tuple(boxes)) for boxes in alike.values() for box in boxes)

    def _alternatives(self, box: Box, least: float) -> Iterator[tuple[Value, float]]:
        reading, posterior = self._estimates[box]
        return ((value, p) for value, p in posterior.items() if value != reading and p > least)

    def _misreadings(self, box: Box, value: Value) -> list[dict[Box, Value]]:
        """The box may be misread alone, or with its whole column or patch."""
        is_shared = value is not None and len(self.linked_to(box)) > 1
        return [{box: value}, dict.fromkeys(self.linked_to(box), value)] if is_shared else [{box: value}]

    def _is_hidden_number(self, box: Box) -> bool:
        """Nobody can vouch for a number that the photo does not show."""
        is_hidden = isinstance(box, Cell) and self._open[box].reason is Reason.HIDDEN
        return is_hidden and self._estimates[box].posterior[None] < thresholds.SURELY_EMPTY

    def _risk_to_totals(self, box: Box) -> float:
        if not isinstance(box, Cell):
            return 0
        game, sheet, (reading, posterior) = self._game, self._sheet, self._estimates[box]
        at_risk = 0.0
        for value, p in self._alternatives(box, least=thresholds.WRONG_TOTAL / thresholds.OWN_SUM_ODDS / 2):
            if box.zone == "corn" or None in (value, reading):  # elsewhere, which number it is scores nothing
                odds = [0.0]
                for changes in self._misreadings(box, value):
                    other = scores(game.with_sheet(sheet.with_values(changes)))
                    if other != self._scores or (box.zone == "corn" and game.may_change):
                        odds.append(
                            own_sum_odds(sheet, self._scores[sheet.seat], other[sheet.seat], not game.may_change)
                        )
                at_risk += p * max(odds)
        return at_risk / (at_risk + posterior[reading])

    def _may_hide_a_fault(self, box: Box) -> bool:
        is_illegible = (
            box in self._sheet.marks(Shape.COUNTED)
            and self._sheet.evidence[box].sureness < thresholds.LEGIBLE_UNDER_A_MARK
        )
        if self._estimates[box].risk < thresholds.ILLEGAL or is_illegible:
            return False
        zone = self._game.board.zone(zone_of(box) or "")

        def faults(changes: Mapping[Box, Value]) -> int:
            return len(check_zone(zone, self._sheet.with_values(changes), self._game.options))

        now = faults({})
        hiding = (
            p
            for value, p in self._alternatives(box, least=thresholds.ILLEGAL / 10)
            if all(faults(changes) > now for changes in self._misreadings(box, value))
        )
        return sum(hiding) > thresholds.ILLEGAL

    def _behind_own_sums(self, chosen: Collection[Box]) -> set[Box]:
        """The cell that is likeliest to explain a difference. Its answer shows whether another must be asked."""
        game, sheet = self._game, self._sheet
        asked_in_vain = sum(isinstance(box, Cell) and box not in sheet.values for box in sheet.corrected)
        suspects: dict[Box, float] = {}
        for box, (reading, posterior) in self._estimates.items():
            if asked_in_vain < thresholds.MOST_ASKED_FOR_A_SUM and self._inference.may_be_miscounted(box):
                value = likeliest({**posterior, None: 0}) if reading is None else None
                other = scores(game.with_sheet(sheet.with_values({box: value})))[sheet.seat]
                if own_sum_odds(sheet, self._scores[sheet.seat], other, not game.may_change) > 1:
                    suspects[box] = posterior[None] if value is None else 1 - posterior[None]
        return _likeliest_unless_asked(suspects, chosen)

    def _behind_faults(self, chosen: set[Box]) -> set[Box]:
        """For each fault, the one box that is likeliest to undo it."""
        game, sheet = self._game, self._sheet
        found: set[Box] = set()
        for fault in check_placement(game.board, sheet, game.options):
            undoing = {
                box: sum(
                    self._estimates[box].posterior[value]
                    for value in doubt.alternatives
                    if any(clears(changes, fault, game, sheet) for changes in self._misreadings(box, value))
                )
                for box, doubt in self._open.items()
                if zone_of(box) == zone_of(fault.boxes[0])
            }
            involved = {box: self._estimates[box].risk for box in fault.boxes if box in self._open}
            found |= _likeliest_unless_asked({box: p for box, p in undoing.items() if p} or involved, chosen | found)
        return found

    def _behind_dice_faults(self, sheet: Sheet) -> set[Box]:
        """The likeliest misreading that would let the dice make this sheet, or else the log's shakiest die."""
        game = self._game
        sheet, rounds = with_trusted_log(game, sheet), rounds_allowed(game)

        def is_faulty(read: Sheet) -> bool:
            return bool(audit_dice(game.board, read, game.options, rounds).violations)

        unsure = [each for each in sheet.unsure if each.box in sheet.evidence and isinstance(each.box, Die | Cell)]
        if not unsure or not is_faulty(sheet):
            return set()
        tries = [(self._share(doubt, value), doubt.box, value) for doubt in unsure for value in doubt.alternatives]
        for p, box, value in sorted(tries, key=lambda each: -each[0])[: thresholds.MOST_DICE_SEARCHES]:
            if p > thresholds.POSSIBLE and not is_faulty(sheet.with_values({box: value})):
                return {box}
        return _likeliest_unless_asked({each.box: -each.confidence for each in unsure if isinstance(each.box, Die)}, ())

    def _share(self, doubt: Doubt, value: Value) -> float:
        """A cell's posterior. A die's is much its likelihood, since its prior is flat over the faces."""
        if doubt.box in self._estimates:
            return self._estimates[doubt.box].posterior[value]
        return dict(self._sheet.evidence[doubt.box].likelihoods).get(value, 0)


def _likeliest_unless_asked(suspects: Mapping[Box, float], asked: Collection[Box]) -> set[Box]:
    return {max(suspects, key=suspects.__getitem__)} if suspects and suspects.keys().isdisjoint(asked) else set()


def _without_round_questions(sheet: Sheet) -> Sheet:
    return replace(sheet, doubts=tuple(doubt for doubt in sheet.doubts if not doubt.is_about_rounds))


def _with_round_questions(game: Game) -> Game:
    """Whether the game went on after its last tick, if the dice say so; or else whether any photo is out of date."""

    def asking(sheet: Sheet, box: Tick, reason: Reason) -> Sheet:
        sheet = sheet.only(lambda other: other != box)
        return replace(sheet, doubts=(*sheet.doubts, Doubt(box, None, 0.0, (TICKED,), reason)))

    was_asked = any(isinstance(box, Tick) for sheet in game.sheets for box in sheet.corrected)
    if not was_asked and (sheet := outran_the_ticks(game)):
        return game.with_sheet(asking(sheet, Tick(rounds_ticked(game) + 1), Reason.UNTICKED))
    last = Tick(rounds_ticked(game))
    sheets = (asking(each, last, Reason.BEHIND) if is_behind(game, each) else each for each in game.sheets)
    return replace(game, sheets=tuple(sheets))

"""Sorts a heap of photos into games. The engine places each sheet by its time, as at a table.

Nobody is there to answer its questions, so hindsight does where it can. What is left open is ambiguous, and no guess.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import combinations, pairwise
from typing import Generic, NamedTuple, Protocol, TypeVar

from ...engine.ledger.facts import BoardRead, PhotoRefused, TrackerRead
from ...engine.ledger.placing import TableGame, place
from ...engine.messages import ErrorCode
from ...engine.rules.board import SEATS
from ...engine.rules.game import Problem
from ...engine.thresholds import CLEAR_BREAK, LEAST_BREAK, LONGEST_PAUSE, SHORTEST_GAME
from .photos import PackedFact, PrintoutPhotos, When, group_retakes


class Seated(Protocol):
    @property
    def seat(self) -> int: ...
    @property
    def when(self) -> When: ...


_Sheet = TypeVar("_Sheet", bound=Seated)


class Grouping(NamedTuple, Generic[_Sheet]):
    games: list[list[_Sheet]]
    ambiguous: list[list[_Sheet]]


class _Game(Generic[_Sheet]):
    """Sheets that were placed together."""

    def __init__(self, sheets: list[_Sheet]) -> None:
        self.sheets = sheets
        self.when = When(sheets[0].when.earliest, sheets[-1].when.latest)
        self.is_timed = sheets[0].when.is_exact
        seats = Counter(sheet.seat for sheet in sheets)
        whole_games = min(seats[seat] for seat in range(1, max(seats) + 1))
        self.spare = {seat for seat, count in seats.items() if count > whole_games}  # these may be another game's
        self.room = set(range(1, max(seats) + 2)) - seats.keys()
        self.is_ragged = bool(self.spare) or len(seats) == 1

    def may_share_sheets_with(self, other: "_Game[_Sheet]") -> bool:
        apart = self.when.apart(other.when)
        if apart >= SHORTEST_GAME or (other.is_timed and not self.is_timed):
            return apart <= LONGEST_PAUSE and bool(self.spare & other.room)
        is_close = apart < CLEAR_BREAK * max(_pauses(self.sheets), default=timedelta(0))
        return self.is_ragged or (self.is_timed and other.is_timed and is_close)


def group(sheets: Sequence[_Sheet], is_numbered: bool) -> Grouping[_Sheet]:
    """Sorts one table's sheets into games. `is_numbered` says that they are of one table, and not merely of none."""
    games = [_Game(part) for placed in _placed(sheets) for part in _cut_at_breaks(placed)]
    if any(game.is_timed and game.is_ragged for game in games):
        for game in games:  # sheets without a time can look like a whole game, and be the remains of several
            game.spare |= {sheet.seat for sheet in game.sheets if not game.is_timed}
    linked = {game: [game] for game in games}
    for a, b in combinations(games, 2):
        if linked[a] is not linked[b] and (a.may_share_sheets_with(b) or b.may_share_sheets_with(a)):
            linked |= dict.fromkeys(joined := linked[a] + linked[b], joined)
    found = Grouping[_Sheet]([], [])
    for some in {id(each): each for each in linked.values()}.values():
        together = [sheet for game in some for sheet in game.sheets]
        (found.games if _seats_differ(together) and _are_one(some, is_numbered) else found.ambiguous).append(together)
    return found


def _placed(sheets: Sequence[_Sheet]) -> list[list[_Sheet]]:
    """Places the sheets in the order of their times. Those with only a day, or no time, go by that."""
    games: list[list[_Sheet]] = []
    vague: dict[When, list[_Sheet]] = defaultdict(list)
    for sheet in sorted(sheets, key=lambda sheet: sheet.when):
        if not sheet.when.is_exact:
            vague[sheet.when].append(sheet)
            continue
        last = [TableGame({each.seat for each in game}, game[-1].when.apart(sheet.when)) for game in games[-1:]]
        index, is_asked = place(last, sheet.seat)
        if index is None or (is_asked and sheet.seat not in last[index].seats):  # a late one waits by itself
            games.append([])
        games[-1].append(sheet)
    return [*games, *vague.values()]


def _cut_at_breaks(sheets: list[_Sheet]) -> Iterator[list[_Sheet]]:
    """Answers "next game" for a seat that comes twice, at the longest pause, if that could be a break."""
    pauses = _pauses(sheets)
    if _seats_differ(sheets) or max(pauses) < LEAST_BREAK:
        yield sheets
    else:
        yield from _cut_at_breaks(sheets[: (cut := pauses.index(max(pauses)) + 1)])
        yield from _cut_at_breaks(sheets[cut:])


def _are_one(games: Sequence[_Game[_Sheet]], is_numbered: bool) -> bool:
    """Says whether no time speaks against it, or one sheet came late to the only game at its table that lacks it."""
    furthest = max((a.when.apart(b.when) for a, b in combinations(games, 2)), default=timedelta(0))
    if not furthest or (is_numbered and furthest <= SHORTEST_GAME):
        return True
    last_seat = max(sheet.seat for game in games for sheet in game.sheets)
    return is_numbered and sorted(len(game.sheets) for game in games) == [1, last_seat - 1] and last_seat > 2


def _pauses(sheets: Sequence[Seated]) -> list[timedelta]:
    return [a.when.apart(b.when) for a, b in pairwise(sheets)]


def _seats_differ(sheets: Sequence[Seated]) -> bool:
    return len({sheet.seat for sheet in sheets}) == len(sheets)


@dataclass(eq=False)
class SheetGroup:
    """Sheets that are one game, or that cannot be told apart into games."""

    sheets: list[PrintoutPhotos]
    is_ambiguous: bool = False
    others: list[PackedFact] = field(default_factory=list)  # trackers and refusals

    @property
    def table(self) -> int | None:
        return self.sheets[0].fullest.table

    @property
    def when(self) -> When:
        return min((sheet.when for sheet in self.sheets), key=lambda when: (not when.is_exact, when))

    @property
    def packed_facts(self) -> list[PackedFact]:
        in_seats = sorted(self.sheets, key=lambda sheet: sheet.seat)
        return [*(packed for sheet in in_seats for packed in sheet.packed_facts), *self.others]


@dataclass
class SortedPhotos:
    groups: list[SheetGroup]
    stray_trackers: list[PrintoutPhotos] = field(default_factory=list)
    unused: list[Problem] = field(default_factory=list)


def sort(packed_facts: Sequence[PackedFact], told: Sequence[Collection[str]]) -> SortedPhotos:
    """Sorts loose photos into games. `told` has the ids of sheets that a person has said are one game."""
    printouts = group_retakes(packed_facts)
    groups = _groups([printout for printout in printouts if printout.fullest.kind is BoardRead], told)
    found = SortedPhotos(
        sorted(
            groups,
            key=lambda sheet_group: (sheet_group.table or 0, sheet_group.when, sheet_group.packed_facts[0].photo),
        )
    )
    for tracker in (printout for printout in printouts if printout.fullest.kind is TrackerRead):
        if sheet_group := _group_of(tracker, found.groups):
            sheet_group.others += tracker.packed_facts
        else:
            found.stray_trackers.append(tracker)
    for packed in (packed for packed in packed_facts if packed.kind is PhotoRefused):
        _place_refusal(packed, found)
    return found


def shows_a_sheet(problem: Problem) -> bool:
    """Says whether a refused photo shows a sheet, and not the snacks."""
    return problem.seat is not None or problem.code in (ErrorCode.POOR_PHOTO, ErrorCode.OTHER_BOARD)


def _groups(sheets: Sequence[PrintoutPhotos], told: Sequence[Collection[str]]) -> Iterator[SheetGroup]:
    game_of = {id_: number for number, ids in enumerate(told) for id_ in ids}
    games: dict[int, list[PrintoutPhotos]] = defaultdict(list)
    alike: dict[object, list[PrintoutPhotos]] = defaultdict(list)
    for sheet in sheets:
        if known := [game_of[packed.id] for packed in sheet.packed_facts if packed.id in game_of]:
            games[max(known)].append(sheet)
        else:
            alike[sheet.fullest.table, sheet.fullest.board and sheet.fullest.board.cells_key].append(sheet)
    yield from map(SheetGroup, games.values())
    for some in alike.values():
        found = group(some, is_numbered=bool(some[0].fullest.table))
        yield from map(SheetGroup, found.games)
        for ambiguous_group in found.ambiguous:
            parted = _parted(ambiguous_group, _printed_rules) or _parted(ambiguous_group, _file)
            yield from map(SheetGroup, parted) if parted else [SheetGroup(ambiguous_group, is_ambiguous=True)]


def _printed_rules(sheet: PrintoutPhotos) -> object:
    return sheet.fullest.board and sheet.fullest.board.options


def _file(sheet: PrintoutPhotos) -> object:
    """Returns the file that a sheet came in. One photo, or one PDF, may show a whole game."""
    return sheet.fullest.fingerprint


def _parted(
    sheets: Sequence[PrintoutPhotos], hint: Callable[[PrintoutPhotos], object]
) -> list[list[PrintoutPhotos]] | None:
    """Splits sheets into games by a hint, if that leaves nothing but whole games."""
    parts: dict[object, list[PrintoutPhotos]] = defaultdict(list)
    for sheet in sheets:
        parts[hint(sheet)].append(sheet)
    found = [group(part, is_numbered=bool(part[0].fullest.table)) for part in parts.values()]
    games = [game for each in found for game in each.games]
    are_whole = all(len(game) == max(sheet.seat for sheet in game) > 1 for game in games)
    return games if are_whole and not any(each.ambiguous for each in found) else None


def _group_of(tracker: PrintoutPhotos, groups: Sequence[SheetGroup]) -> SheetGroup | None:
    """Finds a tracker's game.

    Another game's log would accuse its players, so the nearest must be clearly the nearest.
    """
    when = tracker.when
    at_its_table = (sheet_group for sheet_group in groups if sheet_group.table == tracker.fullest.table)
    apart = {sheet_group: min(when.apart(sheet.when) for sheet in sheet_group.sheets) for sheet_group in at_its_table}
    if not apart:
        return None
    nearest, *others = sorted(apart, key=apart.__getitem__)
    is_clear = all(apart[other] >= max(LEAST_BREAK, CLEAR_BREAK * apart[nearest]) for other in others)
    return nearest if is_clear and apart[nearest] <= SHORTEST_GAME else None


def _place_refusal(packed: PackedFact, found: SortedPhotos) -> None:
    """Files a refused photo with every game that it may be the missing sheet of.

    One that was plainly retaken is forgotten.
    """
    fact = packed.fact()
    assert isinstance(fact, PhotoRefused)
    if fact.is_glimpse:
        for sheet_group in found.groups:
            if any(
                each.fingerprint == packed.fingerprint for sheet in sheet_group.sheets for each in sheet.packed_facts
            ):
                sheet_group.others.append(packed)
        return
    if shows_a_sheet(fact.problem) and (packed.seat or not packed.table):  # a table without a seat is a tracker
        reach = SHORTEST_GAME
    elif packed.when.is_exact and not packed.table:  # a very poor photo shows no sheet at all
        reach = 2 * LEAST_BREAK
    else:
        found.unused.append(fact.problem)
        return
    at_its_table = (sheet_group for sheet_group in found.groups if packed.table in (None, sheet_group.table))
    near = [
        sheet_group
        for sheet_group in at_its_table
        if any(packed.when.apart(each.when) <= reach for each in sheet_group.sheets)
    ]
    lacking = [sheet_group for sheet_group in near if all(sheet.seat != packed.seat for sheet in sheet_group.sheets)]
    short = [
        sheet_group for sheet_group in lacking if len(sheet_group.sheets) < len(SEATS) and not sheet_group.is_ambiguous
    ]
    for sheet_group in short:
        sheet_group.others.append(packed)
    if not short and (lacking or not near):
        found.unused.append(fact.problem)

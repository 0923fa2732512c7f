"""Two photos: the same paper twice, or two people's? Only what was read counts, never what a person corrected."""

from dataclasses import replace
from typing import NamedTuple, TypeVar, cast

from .. import thresholds
from ..distributions import Value, over_all_values, product_of
from ..rules.board import Cell
from ..rules.boxes import NAME, Box, Die, Tick, TrackerDie, zone_of
from ..rules.sheet import Doubt, Entries, Evidence, Look, Reason, Sheet, Tracker

_Photographed = TypeVar("_Photographed", bound=Sheet | Tracker)
_Read = TypeVar("_Read", bound=Entries)
_EVEN = 0.5


class _View(NamedTuple):
    """One box in one photo."""

    value: Value
    sureness: float
    reason: Reason | None
    is_mark: bool = False


def is_same_printout(a: Entries, b: Entries) -> bool:
    """Says whether two photos show one printout: their numbers nearly agree, or one is from earlier in the game."""
    pairs = _clear_pairs(_as_read(a), _as_read(b))
    agreeing = sum(x == y for x, y in pairs)
    written = min(sum(pair[side] is not None for pair in pairs) for side in (0, 1))
    is_earlier = agreeing >= max(thresholds.FEWEST_IN_COMMON, thresholds.SHARE_CONTAINED * written)
    return is_earlier or agreeing >= _share_needed(agreeing, thresholds.SHARE_AGREEING) * len(pairs)


def is_surely_typed_from(typed: Sheet, photo: Sheet) -> bool:
    agreeing, count = _typed_alike(typed, photo)
    return agreeing >= max(thresholds.FEWEST_IN_COMMON, _share_needed(agreeing, thresholds.SHARE_CONTAINED) * count)


def may_be_typed_from(typed: Sheet, photo: Sheet) -> bool:
    agreeing, count = _typed_alike(typed, photo)
    return agreeing > thresholds.SHARE_PERHAPS_TYPED * count


def retaken(old: _Photographed, new: _Photographed, is_meant: bool = False, is_in_order: bool = False) -> _Photographed:
    """Combines two photos of one printout box by box. Where they clash, the later counts or is asked about.

    `is_meant`: a person gave the new one as this paper's retake. `is_in_order`: photos come as they are taken.
    """
    read, new = (cast(_Photographed, each.before_inference()) for each in (_as_read(old), new))
    boxes = sorted({*read.values, *read.unclear, *new.values, *new.unclear}, key=lambda box: box.field)
    views = {box: (_view(read, box), _view(new, box)) for box in boxes}
    clashes = [box for box, pair in views.items() if _clash(*pair)]
    gained = sum((views[box][0].value is None) - (views[box][1].value is None) for box in clashes)
    progress = _last_tick(new, read) - _last_tick(read, new) or int(gained / thresholds.GAINED_IN_A_ROUND)
    only_adds = all(views[box][0].value is None for box in clashes)
    later = read if progress < 0 else new if progress or is_meant or (is_in_order and clashes and only_adds) else None
    kept = later or (new if (is_in_order and clashes) or _merit(new, read) > _merit(read, new) else read)
    other = read if kept is new else new

    merged = kept
    for box in boxes:
        ours, theirs = _view(kept, box), _view(other, box)
        if box in clashes:
            if not later and (zone_of(box) or isinstance(box, Die)):
                asked = Doubt(box, ours.value, _EVEN, (theirs.value,), Reason.CHANGED)
                merged = _with_box(merged, box, Entries(doubts=(asked,)).with_values({box: ours.value}))
        elif later and (clashes or progress) and theirs.value is None:
            continue  # it may have been filled in since
        elif ours.is_mark != theirs.is_mark and ours.value == theirs.value:
            merged = _with_box(merged, box, kept if ours.is_mark else other)  # ink that either photo shows is there
        elif (
            ours.value != theirs.value and box in kept.evidence and box in other.evidence and _both_unsure(ours, theirs)
        ):
            merged = _with_box(merged, box, _multiplied(box, kept.evidence[box], other.evidence[box]))
        elif theirs.sureness > ours.sureness:
            merged = _with_box(merged, box, other)
    return _with_answers(cast(_Photographed, merged.counting(old.looking(Look.COUNTED))), old, new)


def photographed(typed: Sheet, photo: Sheet) -> Sheet:
    """Merges a typed sheet with its photo. What was typed counts as a person's answers."""
    answers = replace(typed, corrected=typed.corrected.union(typed.values), overruled={})
    return _with_answers(photo, answers.only(lambda box: box not in photo.corrected), photo)


def _view(photo: Entries, box: Box) -> _View:
    seen: Evidence | Doubt | None = photo.evidence.get(box) or next((d for d in photo.uncertain if d.box == box), None)
    if seen is None:
        return _View(photo.values.get(box), 1.0, None)
    sureness = seen.sureness if isinstance(seen, Evidence) else min(seen.confidence, thresholds.CLEAR)
    is_mark = seen.reason is Reason.CROSSED_OUT or (isinstance(seen, Evidence) and seen.look is Look.MARK)
    return _View(photo.values.get(box), 0 if seen.reason is Reason.HIDDEN else sureness, seen.reason, is_mark)


def _clash(old: _View, new: _View) -> bool:
    """Says whether two photos are too sure of different values for one to be a misreading.

    Added ink is never outvoted.
    """
    is_cancelled = old.is_mark or new.is_mark
    is_outvoted = new.sureness >= thresholds.PLAIN > old.sureness and not is_cancelled
    least = _EVEN if is_cancelled or old.reason is Reason.CHANGED else thresholds.CONTRADICTS
    return old.value != new.value and min(old.sureness, new.sureness) >= least and not is_outvoted


def _both_unsure(*views: _View) -> bool:
    return all(0 < view.sureness < thresholds.PLAIN for view in views)


def _multiplied(box: Box, one: Evidence, other: Evidence) -> Entries:
    """Multiplies the evidence of two photos that disagree.

    Where they agree, the same odd shape may have misled both.
    """
    both = product_of(over_all_values(one.likelihoods), over_all_values(other.likelihoods))
    listed = sorted(dict(one.likelihoods + other.likelihoods).keys() & both.keys(), key=lambda value: -both[value])
    evidence = one._replace(likelihoods=tuple((value, round(both[value], 6)) for value in listed) or one.likelihoods)
    return Entries(evidence={box: evidence}).before_inference()


def _with_box(entries: _Photographed, box: Box, source: Entries) -> _Photographed:
    return cast(_Photographed, entries.only(lambda each: each != box).joined(source.only(lambda each: each == box)))


def _last_tick(photo: Entries, other: Entries) -> int:
    """Returns the last ticked round among the round boxes that both photos show clearly."""
    unclear = photo.unclear | other.unclear
    return max((box.round for box in photo.values if isinstance(box, Tick) and box not in unclear), default=0)


def _merit(photo: Sheet | Tracker, other: Sheet | Tracker) -> tuple[int, int, float]:
    """Rates a photo for keeping: first by the cancellings that it shows and the other lacks, then by clearness."""
    views = [(_view(photo, box), other.values.get(box)) for box in photo.unclear]
    cancellings = sum(view.is_mark and view.value != value for view, value in views)
    return cancellings, -len(views), photo.origin.quality or 0.0


def _with_answers(reading: _Photographed, old: _Photographed, new: _Photographed) -> _Photographed:
    """Puts a person's answers back on a new reading.

    A clear photo that contradicts an answer reopens it, unless that very reading was overruled.
    """
    # "Still playing" is said of one photo, by a tick that stays empty.
    corrected = frozenset(box for box in old.corrected if box in old.values or not isinstance(box, Tick))
    answers = {box: old.values.get(box) for box in corrected if box != NAME}
    # Dice, ticks and sums may be given though the paper has none, so only a zone's empty box is a statement.
    shown = {box for box in answers.keys() - new.unclear if box in new.values or zone_of(box)}
    news = {
        box: new.values.get(box)
        for box, answer in answers.items()
        if box in shown and new.values.get(box) not in (answer, old.overruled.get(box, answer))
    }
    still_open = (doubt for doubt in old.doubts if doubt.box in answers and doubt.box not in news)
    reopened = (Doubt(box, answers[box], _EVEN, (news[box],), Reason.CONTRADICTED) for box in sorted(news, key=repr))
    settled = reading.settled(answers)
    merged = replace(
        settled,
        doubts=(*settled.doubts, *still_open, *reopened),
        corrected=settled.corrected | corrected,
        overruled={**reading.overruled, **old.overruled, **news},
        changed={**reading.changed, **old.changed},
        origin=reading.origin._replace(id=old.origin.id, placed=old.origin.placed, checked=old.origin.checked),
    )
    return cast(_Photographed, merged)


def _as_read(entries: _Read) -> _Read:
    """Returns entries as the photo showed them, before a person settled any."""
    said = entries.corrected | entries.looking(Look.COUNTED)
    read = entries.only(lambda box: box not in said).with_values(entries.overruled)
    unknown = said - {NAME, *entries.overruled}
    return replace(read, doubts=(*read.doubts, *(Doubt(box, None, 0, (), Reason.HIDDEN) for box in unknown)))


def _clear_pairs(a: Entries, b: Entries) -> list[tuple[Value, Value]]:
    """Pairs up the clear cells and dice that either photo holds.

    Ticks and the like are the same on everyone's paper.
    """
    boxes = (a.values.keys() | b.values.keys()) - a.unclear - b.unclear
    return [(a.values.get(box), b.values.get(box)) for box in boxes if isinstance(box, Cell | TrackerDie)]


def _typed_alike(typed: Sheet, photo: Sheet) -> tuple[int, int]:
    """Returns how many of the typed cells the photo shows too, and out of how many."""
    pairs = [(x, y) for x, y in _clear_pairs(typed, photo) if x is not None]
    return sum(x == y for x, y in pairs), len(pairs)


def _share_needed(agreeing: int, of_few: float) -> float:
    return thresholds.SHARE_AGREEING_OF_MANY if agreeing >= thresholds.MANY_IN_COMMON else of_few

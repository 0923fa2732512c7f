"""How far two results of the same photos agree."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from farmster.app import jobs


class Agreement(NamedTuple):
    sheets: int = 0  # that either side read
    same_totals: int = 0
    boxes: int = 0  # that either side read something in
    differences: int = 0
    silent_differences: int = 0  # neither a doubt nor unsure on either side

    @classmethod
    def of(cls, *results: Mapping[str, Any]) -> Self:
        one, other = (
            {sheet.seat: sheet for sheet in jobs.open_game(each, jobs.GameSetup()).game.sheets} for each in results
        )
        totals = [{player["seat"]: player["score"]["total"] for player in each["players"]} for each in results]
        found = cls(len(one.keys() | other.keys()), len(totals[0].items() & totals[1].items()))
        for ours, theirs in ((one[seat], other[seat]) for seat in one.keys() & other.keys()):
            marked = {each.box for sheet in (ours, theirs) for each in (*sheet.doubts, *sheet.unsure)}
            boxes = ours.values.keys() | theirs.values.keys()
            differing = {box for box in boxes if ours.values.get(box) != theirs.values.get(box)}
            found = found.plus(cls(0, 0, len(boxes), len(differing), len(differing - marked)))
        return found

    def plus(self, other: Self) -> Self:
        return type(self)(*map(sum, zip(self, other, strict=True)))

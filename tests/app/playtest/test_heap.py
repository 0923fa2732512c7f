from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

import pytest

from farmster.app.playtest.heap import group
from farmster.app.playtest.photos import ANY_TIME, When, when_of

EVENING = datetime(2026, 12, 24, 19)


class Sheet(NamedTuple):
    game: str
    seat: int
    when: When


def at(minutes):
    return When(*[EVENING + timedelta(minutes=minutes)] * 2)


def sheets(text):
    """`a1@0.5` is game a's seat 1, half a minute into the evening."""
    parts = (word.partition("@") for word in text.split())
    return [Sheet(name[0], int(name[1]), at(float(time)) if time else ANY_TIME) for name, _, time in parts]


def written(groups):
    return sorted("".join(sorted(f"{sheet.game}{sheet.seat}" for sheet in each)) for each in groups)


@pytest.mark.parametrize("is_numbered", [True, False])
@pytest.mark.parametrize(
    ("pictured", "games", "ambiguous"),
    [
        ("a1 a2 a3", "a1a2a3", ""),
        ("a1@0 a2@4 a3", "a1a2a3", ""),
        ("b2@41 a1@0 b1@40 a2@1", "a1a2 b1b2", ""),
        ("a1@0 a2@0.2 b1@3 b2@3.2 b3@3.4", "a1a2 b1b2b3", ""),
        ("a2@0 a3@0 b2@40 b3@40", "a2a3 b2b3", ""),
        ("a1@0 a2@0 b1@40", "a1a2 b1", ""),
        ("a1 a2 b1 b2", "", "a1a2b1b2"),
        ("a1@0 b1@0 a2@0 b2@0 c1@40 c2@40", "c1c2", "a1a2b1b2"),
        ("a1@0 b1@0.1 a2@20 b2@20.1", "", "a1a2b1b2"),
        ("a1@0 a2@1 b1@2.5 b2@3.5", "", "a1a2b1b2"),
        ("a1@0 b1@5 a2@5.1 b2@10", "", "a1a2b1b2"),
        ("a1@0 a2@0 b3@60 b4@60", "", "a1a2b3b4"),
        ("a1@0 b2@60", "", "a1b2"),
        ("a1@0 a2@0 b1@40 b2@40 a3 c1@80 c2@80 c3@80", "c1c2c3", "a1a2a3b1b2"),
        ("a1@0 b2@60 b1 a2", "", "a1a2b1b2"),
        ("a1@0 a2@0 b3@1440", "a1a2 b3", ""),
    ],
)
def test_sheets_make_games_or_are_called_ambiguous(pictured, games, ambiguous, is_numbered):
    found = group(sheets(pictured), is_numbered)
    assert (written(found.games), written(found.ambiguous)) == (games.split(), ambiguous.split())


def test_a_late_sheet_joins_the_only_game_that_lacks_it_if_its_table_is_known():
    pictured = sheets("a1@0 a2@0 b1@40 b2@40 b3@40 a3@70")
    assert written(group(pictured, is_numbered=True).games) == ["a1a2a3", "b1b2b3"]
    assert written(group(pictured, is_numbered=False).games) == ["b1b2b3"]


def test_one_table_cannot_finish_two_games_in_a_quarter_of_an_hour():
    assert written(group(sheets("a1@0 a2@15"), is_numbered=True).games) == ["a1a2"]
    assert written(group(sheets("a1@0 a2@15"), is_numbered=False).games) == []


def test_days_alone_tell_games_apart():
    pictured = [
        Sheet(game, seat, when_of(day)) for game, day in (("a", "2026-12-23"), ("b", "2026-12-24")) for seat in (1, 2)
    ]
    assert written(group(pictured, is_numbered=True).games) == ["a1a2", "b1b2"]


@pytest.mark.parametrize("tables", [1, 4])
def test_no_game_of_a_random_evening_is_a_wrong_one(tables):
    """Everyone's photo arrives within two minutes of the game's end, though one in twenty has lost its time."""
    rng, right, wrong, played = Random(1), 0, 0, 0
    for _ in range(200):
        games = [
            [
                Sheet(f"{table}.{turn}", seat, at(end + 2 * rng.random()) if rng.random() > 0.05 else ANY_TIME)
                for seat in range(1, players + 1)
            ]
            for table in range(tables)
            for players in [rng.randint(2, 4)]
            for turn in range(3)
            for end in [45 * turn + 25 * rng.random()]
        ]
        found = written(group([sheet for game in games for sheet in game], is_numbered=tables == 1).games)
        right += len(set(found) & set(written(games)))
        wrong += len(set(found) - set(written(games)))
        played += len(games)
    assert wrong == 0 and right > played * (0.9 if tables == 1 else 0.1)

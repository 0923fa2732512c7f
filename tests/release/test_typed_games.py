"""Hand-written game files that release 1.0 scored."""

import pytest

import farmster

EMPTY = {zone: [] for zone in ("peanut", "pine", "macadamia", "corn")}
ONE_CORN = [[None] * 7, [None] * 7, [None, None, 3, *[None] * 4], [None] * 7, [None] * 7]


def game(**keys):
    return {"players": [{"name": "Ana", **EMPTY, "corn": ONE_CORN}, {"name": "Bo", **EMPTY}], **keys}


@pytest.mark.parametrize("label", ["12/24/2026", "last Friday", "2026-358", "지난 금요일"])
def test_a_date_is_a_label_that_never_stops_the_scoring(label):
    result = farmster.score(game(played_at=label))
    assert result["played_at"] == label and result["winners"] == [1]
    assert [note for note in result["notes"] if label in note]
    assert farmster.score(result)["played_at"] == label


def test_a_listed_player_with_empty_zones_played_and_wrote_nothing():
    result = farmster.score(game())
    assert [player["name"] for player in result["players"]] == ["Ana", "Bo"]
    assert result["players"][0]["score"]["majority"] > 0 and result["winners"] == [1]
    assert farmster.score(result)["players"] == result["players"]

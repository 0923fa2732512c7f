import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import farmster
from farmster.app import jobs
from farmster.app.views.html import report_html
from farmster.engine.files import as_text
from farmster.engine.formats.game_file import read_game
from farmster.engine.formats.schema import as_json
from farmster.engine.json_values import parse_json
from farmster.engine.messages import InputError
from farmster.engine.rules.sheet import DiceLog, Doubt, Origin, Reason
from farmster.engine.verdict.referee import referee
from farmster.templates.words import Words
from support.damage import damaged
from support.sheets import SMALL, SMALL_TOML, box, game, sheet

DOUBT = Doubt(box("peanut.0.1"), 4, 0.61, (9, None), Reason.UNCLEAR)
MINJI = sheet(1, peanut="3 4", corn=". 2", boxes="2", rounds=1, dice="1234561.3", claimed={"total": 12})
GAME = replace(
    game(
        replace(MINJI, name="민지", doubts=(DOUBT,), origin=Origin("a.jpg", 1, 2.5, "b.jpg", "c")),
        sheet(3, origin=Origin(listed=True)),
    ),
    expected_players=3,
    waiting_logs=(DiceLog(2).joined(sheet(dice="111222333")),),
    tracker=Origin("t.jpg", 3),
    title="Sunday",
)
TEXT = as_json(jobs.result_in(Words("en"), referee(GAME))).decode()


def read(content):
    return read_game(parse_json(as_text(content) if isinstance(content, bytes) else content), SMALL)


def test_a_result_is_a_game_file_that_loses_nothing():
    assert read(TEXT) == GAME


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("cp949"),
        TEXT.replace("[3, 4, null]", '["3", 4.0, ""]').encode(),
    ],
    ids=["byte-order mark", "cp949 and CRLF", "numbers as text"],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    assert saved != TEXT.encode() and read(saved) == GAME


def test_a_doubt_lasts_until_its_value_changes():
    assert read(TEXT.replace("[3, 4, null]", "[5, 4, null]")).sheets[0].doubts == (DOUBT,)
    assert read(TEXT.replace("[3, 4, null]", "[3, 5, null]")).sheets[0].doubts == ()


def test_an_edited_claim_wins_over_the_boxes_as_read():
    assert read(TEXT.replace('"total": 12', '"total": 7')).sheets[0].claimed("total") == 7


def test_only_the_zones_are_required():
    corn = [[None, 2, None], [None] * 3, [None] * 3]
    bare = read(json.dumps({"players": [{"peanut": [], "pine": [], "macadamia": [], "corn": corn}]}))
    assert bare.sheets[0].seat == 1 and referee(bare).players[0].verified


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('"corn_header"', '"corn_haeder"', 'players[0]: "corn_haeder" is not a known key. Did you mean "corn_header"?'),
        ("[3, 4, null]", "[3, 4]", "players[0].peanut: The grid must have 3 rows of 3"),
        ("[3, 4, null]", "[3, true, null]", "players[0].peanut[0][1]: Found true"),
        ("[3, 4, null],\n        [null, null", "[3, 4, null],\n        [null, 1", "no cell to write in at B2"),
        ('"seat": 3', '"seat": 1', "Two players have seat 1"),
        ('"seat": 3', '"seat": 3, "seat": 4', '"seat" appears twice'),
        ('"format": 1,\n  "rules"', '"format": 3, "new": 1,\n  "rules"', "Update Farmster"),
        ('"format": 1,', '"format": 1', "line 3"),
    ],
)
def test_a_mistake_is_named_with_its_place(old, new, says):
    with pytest.raises(InputError) as caught:
        read(TEXT.replace(old, new, 1))
    assert says in Words("en").explain(caught.value)[0]


def test_the_flag_overrides_the_file_which_overrides_the_board(here):
    (here / "board.toml").write_text(SMALL_TOML + '[rules]\ndiagonals = "yes"\npine_gaps = "yes"', encoding="utf-8")
    player = {"peanut": [], "pine": [], "macadamia": [], "corn": []}
    file = {"players": [player], "rules": {"pine_gaps": "no", "pine_dice": "pair"}}
    rules = farmster.score(file, board="board.toml", rules={"pine_dice": "sum"})["rules"]
    assert (rules["diagonals"], rules["pine_gaps"], rules["pine_dice"]) == ("yes", "no", "sum")


def test_a_board_that_differs_from_the_files_is_an_error():
    with pytest.raises(farmster.FarmsterError) as caught:
        farmster.score(json.loads(TEXT), board="kids")
    assert caught.value.code == "other-board"


def _is_scored_or_refused(content):
    try:
        assert b"<main>" in report_html(Words("ko"), referee(read(content)), {})
    except InputError as error:
        assert all(Words("ko").explain(error))


@settings(max_examples=200)
@given(damaged(TEXT.encode()))
def test_a_damaged_file_gives_a_game_or_our_own_error(content):
    _is_scored_or_refused(content)


@settings(max_examples=300)
@given(st.data())
def test_any_value_in_any_place_gives_a_game_or_our_own_error(data):
    document = inner = json.loads(TEXT)
    while True:
        key = data.draw(st.sampled_from(list(inner) if isinstance(inner, dict) else range(len(inner))))
        if not (inner[key] and isinstance(inner[key], dict | list) and data.draw(st.integers(0, 5))):
            break
        inner = inner[key]
    plain = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
    inner[key] = data.draw(
        plain | st.lists(plain, max_size=3) | st.dictionaries(st.text(max_size=3), plain, max_size=2)
    )
    _is_scored_or_refused(json.dumps(document))

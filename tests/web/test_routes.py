import os
import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest

from farmster.app.web.app import create_app
from farmster.app.web.context import Host
from farmster.app.web.wording import PageWords
from farmster.engine.bots.match import seeded_game
from farmster.engine.rules.score import score_alone
from farmster.templates.words import LANGUAGES, catalogue
from support import photos
from support.browser_table import AS_SCRIPT, Table, covered, played
from support.sheets import SMALL


def test_photos_from_several_phones_at_once_add_up_into_one_game(table):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(table.upload, [photos.photo(1), photos.photo(2)] * 2))
    assert all(message["good"] for answer in answers for message in answer["messages"])
    assert [player["verified"] for player in table.players] == [True, True]


def test_a_zip_is_one_change(table):
    with ZipFile(album := BytesIO(), "w") as packed:
        packed.writestr("모임/1.jpg", photos.photo(1))
        packed.writestr("모임/2.jpg", photos.photo(2))
    answer = table.upload(album.getvalue(), "album.zip")
    assert answer["messages"][0]["text"] == "Read: Player 1, Player 2" and len(table.players) == 2
    table.client.post(answer["undo"]["path"], data=answer["undo"]["fields"])
    assert table.players == []


def test_two_phones_editing_one_game_lose_no_edit(table):
    table.post("/sheets", id="ab" * 8)
    box, fields = f"/sheets/{'ab' * 8}/box", [f"macadamia.3.{column}" for column in range(7)]
    with ThreadPoolExecutor(7) as pool:
        list(pool.map(lambda field: table.post(box, field=field, value="4"), fields))
    assert table.players[0]["macadamia"][3] == [4] * 7


def test_a_change_that_is_sent_again_gets_the_same_reply_and_does_nothing(table):
    table.add(played(1), played(2))
    first, again = (table.post("/sheets/s1/remove", id="ab" * 8) for _ in range(2))
    assert (again.status_code, again.json, len(table.players)) == (200, first.json, 1)


def test_a_retake_replaces_its_sheet_only_once_it_is_read(table):
    table.upload(photos.photo_with_a_doubt()[0])
    sheet_id = table.players[0]["origin"]["id"]
    table.post(f"/sheets/{sheet_id}/name", value="민지")
    assert "blurred" in table.upload(photos.shoot(photos.blank(), blur_px=5), retake=sheet_id)["messages"][0]["text"]
    assert len(table.players[0]["doubts"]) == 1
    table.upload(photos.photo(1), retake=sheet_id)
    assert [(player["name"], player["doubts"]) for player in table.players] == [("민지", [])]


def test_a_refused_photo_keeps_the_result_provisional_everywhere_until_it_is_dismissed(table):
    table.add(*(played(seat, photos.FOUR) for seat in (1, 2, 3))).upload(b"cat")
    table.post("/answer", question="everyone", value="confirm")
    restarted = Table(table.data)
    assert "not final" in restarted.client.get("/").text and "Waiting for" in restarted.client.get("/history").text
    restarted.post("/answer", question=restarted.ledger.game.questions[0].id, value="discard")
    assert " won" in restarted.client.get("/history").text


def test_that_is_everyone_does_not_hold_once_a_board_has_gone(table):
    table.add(*(played(seat, photos.FOUR) for seat in (1, 2, 3))).post("/sheets/s3/remove")
    assert table.post("/answer", question="everyone", value="confirm", boards=3).status_code == 400
    assert table.result["provisional"]


def test_any_run_of_the_pages_own_forms_ends_in_views_that_open(table):
    table.add(covered(played(1), 2), played(2)).upload(b"cat")
    rng, forms = Random(1), []
    for _ in range(25):
        sheets = (
            f"{table.url}/sheets/{each.origin.id}{view}" for each in table.ledger.game.sheets for view in ("", "/score")
        )
        page = table.client.get(rng.choice([table.url, table.url, f"{table.url}/settings", *sheets]))
        assert page.status_code == 200
        forms += re.findall(r'action="(/games[^"]*)"[^>]*>((?:(?!<form).)*?)</form>', page.text, re.DOTALL)
        action, inside = rng.choice(forms)  # also those of a phone that has fallen behind
        fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', inside))
        value = rng.choice(re.findall(r'(?:<option|name="value") value="([^"]*)"', inside) or [""])
        answer = table.client.post(action, data={"value": value, **fields}, headers=AS_SCRIPT)
        assert answer.status_code in (200, 400, 404) and (
            action.endswith("/mend") or answer.json["messages"][0]["text"]
        )
    assert Table(table.data).state.store.load(table.id).verdict == table.ledger.verdict


def test_a_save_that_dies_half_way_loses_nothing(table, monkeypatch):
    def killed(*_):
        raise SystemExit

    table.add(played(1))
    with monkeypatch.context() as system, pytest.raises(SystemExit):
        system.setattr(os, "fsync", killed)
        table.post("/sheets/s1/remove")
    assert len(Table(table.data).client.get(f"{table.url}/farmster.json").json["players"]) == 1


def test_a_custom_board_is_scanned_and_takes_no_sheet_of_another(table):
    sheet = seeded_game(SMALL, 2, 1, "greedy").sheets[0]
    table.upload(photos.shoot(photos.written(sheet, SMALL)))
    assert table.players[0]["score"] == score_alone(SMALL, sheet)._asdict()
    assert [message["good"] for message in table.upload(photos.photo(2))["messages"]] == [False]


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/sheets/s1/box", {"field": "pine.9.9", "value": "1"}),
        ("/sheets/s1/box", {"field": "pine.4.0", "value": "x"}),
        ("/sheets/s1/box", {"field": "dice.1.0", "value": "7"}),
        ("/sheets/s1/box", {}),
        ("/sheets/s1/seat", {"value": "5"}),
        ("/sheets/s9/name", {"value": "Ana"}),
        ("/sheets/s1/name", {"value": "A" * 41}),
        ("/options/tray", {"value": "board"}),
        ("/board", {"value": "kids"}),
        ("/answer", {"question": "everyone", "value": "confirm"}),
        ("/undo", {"undo": "started"}),
        ("/title", {"value": "x", "id": "s1.0"}),
    ],
)
def test_a_bad_change_is_refused_in_a_players_words(table, path, fields):
    before = table.add(played(1)).ledger.facts
    response = table.post(path, **fields)
    (message,) = response.json["messages"]
    assert response.status_code in (400, 404) and not message["good"] and "null" not in message["text"]
    assert table.ledger.facts == before


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_page_names_its_own_controls(lang):
    page = catalogue(lang, "page")
    assert all(key.partition("_")[2] in catalogue(lang, key.partition("_")[0]) for key in page)
    for topic in ("photos", "rules", "notes", "board", "printing", "verdict", "changes", "script", "history"):
        for key, text in catalogue(lang, topic).items():
            said = page.get(f"{topic}_{key}", text).replace("{token}", "")
            assert not [word for word in ("--", "{option}=", "null", "token", "토큰") if word in said], key
    assert PageWords(lang)("photos.no_code") == page["photos_no_code"]


def test_no_id_from_a_request_becomes_a_path(table, tmp_path):
    table.add(played(1))
    (tmp_path / "result.json").write_bytes(next(tmp_path.glob("games/*/result.json")).read_bytes())
    paths = [
        "/games/%2e%2e",
        f"{table.url}/pictures/result.json",
        f"{table.url}/pictures/..%2f..%2fresult.json",
        "/print/farmster-kit.pdf?board=../a",
        "/static/..%2fapp.py",
    ]
    assert {table.client.get(path).status_code for path in paths} == {404}
    table.client.post("/games/%2e%2e/delete", headers=AS_SCRIPT)
    assert (tmp_path / "result.json").exists()


def test_media_types_do_not_come_from_the_system(table, monkeypatch):
    monkeypatch.setattr("mimetypes.guess_type", lambda *_, **__: ("application/vnd.ms-excel", None))
    paths = ("/static/page.js", "/static/app.css", "/kit.css", f"{table.url}/farmster.csv")
    assert [table.client.get(path).mimetype for path in paths] == ["text/javascript", *["text/css"] * 2, "text/csv"]


@pytest.mark.parametrize(
    "headers",
    [{"Host": "evil.example"}, {"Origin": "http://evil.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}],
)
def test_other_sites_can_neither_read_nor_post(table, headers):
    assert table.client.get("/history", headers=headers).status_code == 403
    assert table.client.post("/new", headers=headers).status_code == 403


def test_with_a_token_every_request_needs_it_in_one_of_three_forms(tmp_path):
    app = create_app(tmp_path, "secret")
    client = app.test_client()
    refused = [
        client.get(path) for path in ("/", "/?token=guess", "/?token=햄", "/static/page.js", "/nowhere", "/?key=")
    ]
    assert {(response.status_code, "secret" in response.text) for response in refused} == {(403, False)}
    assert client.get("/?token=secret", base_url="http://evil.example").status_code == 403
    assert app.test_client().get("/", headers={"Authorization": "Bearer secret"}).status_code == 200
    assert [client.get(path).status_code for path in ("/?token=secret", "/history")] == [200, 200]


def test_without_a_server_the_first_page_needs_no_game_and_names_no_absolute_file(tmp_path):
    page = create_app(tmp_path, host=Host(served=False)).test_client().get("/starting").text
    assert 'type="file"' in page and '<link rel="stylesheet" href="kit.css">' in page and 'src="/' not in page
    assert list(tmp_path.iterdir()) == []

"""Several tables on one server."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from farmster.app import jobs
from farmster.engine.ledger.facts import BoardRead
from farmster.engine.rules.sheet import Origin
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.scanner.facts import PhotoFacts
from farmster.scanner.simulation.paper import filled, printed_page
from farmster.templates.layouts import board_layout
from support import photos
from support.browser import choose
from support.browser_table import game_of, played, upload
from support.programs import needs


@pytest.fixture
def send(table, monkeypatch):
    """A photo here is two digits: its table and its seat. Gives the game that the phone is then in."""

    homes = {}

    def read(files, settings, step, retake_of):
        number, seat = map(int, files[0].open().read().decode())
        sheet = replace(played(seat), origin=Origin("a.jpg", seat, 1.0, table=number))
        return PhotoFacts((BoardRead(f"{step}.0", photos.BOARD, sheet),), {}, ())

    def sent(phone, photo):
        answer = upload(phone, game_of(phone), photo.encode(), home=homes.get(phone, ""))
        homes[phone] = answer.get("home", homes.get(phone))
        return game_of(phone, f"/?game={answer.get('game', '')}")

    monkeypatch.setattr(jobs, "photo_facts", read)
    return sent


def games(table):
    return sorted((each.table, len(each.lines)) for each in table.desk.store.summaries())


def test_one_phone_scores_two_tables_for_two_rounds(table, send):
    phone = table.app.test_client()
    for photo in ("11", "21", "22", "12"):
        assert send(phone, photo) == table.id
    for game_id in table.desk.evening.live():
        phone.post(f"/games/{game_id}/players", data={"value": "2"})
    game_of(phone, f"/?game={phone.post('/new', data={'id': 'ab' * 8}).json['game']}")
    for photo in ("21", "11", "22"):
        send(phone, photo)
    assert games(table) == [(1, 1), (1, 2), (2, 2), (2, 2)]


def test_a_new_game_at_one_table_leaves_the_other_alone(table, send):
    one, two = table.app.test_client(), table.app.test_client()
    send(one, "11")
    second = send(two, "21")
    game_of(one, f"/?game={one.post('/new').json['game']}")
    assert 'id="join"' not in two.get("/").text and send(two, "22") == second != table.id
    assert games(table) == [(1, 1), (2, 2)]


def test_a_phone_with_no_game_yet_follows_its_sheet(table, send):
    send(table.client, "11")
    table.desk.evening.start()
    assert send(table.app.test_client(), "12") == table.id


@needs("chromium")
def test_a_sheet_of_another_table_goes_to_its_own_game(table, phone):
    kit = make_kit(KitOrder(photos.BOARD, 2, "en", dice="written", tables=2)).pdf
    boxes, page = board_layout(photos.BOARD, 2).boxes, phone()
    for index, sheet in ((0, photos.GAME.sheets[0]), (4, photos.GAME.sheets[1])):
        paper = filled(printed_page(kit, index, 8), boxes, sheet.values, photos.neat_hand(), photos.rng())
        choose(page, photos.shoot(paper))
    expect(page.locator("#uploads")).to_contain_text("Player 2: added to table 2's game.", timeout=60_000)
    expect(page.locator("#started")).to_contain_text("Table 1")
    page.get_by_role("link", name="Go there").tap()
    expect(page.locator("#started")).to_contain_text("Table 2")
    assert games(table) == [(1, 1), (2, 1)]
    page.tap("#edit-2")
    expect(page.locator('[id="dice.5.8"].on-photo')).to_have_count(1)

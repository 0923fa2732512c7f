"""Which game a sheet goes to, with several tables, phones and games."""

import os
import re
import time
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

import pytest
from playwright.sync_api import expect

from farmster.app import storage
from farmster.app.web import tables
from farmster.app.web.records import records, records_by_board
from farmster.engine.ledger.facts import TrackerRead
from farmster.engine.messages import ErrorCode, refusal
from farmster.engine.rules.boxes import Die
from farmster.engine.rules.sheet import DiceLog, Origin
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.scanner.simulation.paper import filled, printed_page
from farmster.templates.layouts import board_layout
from support import photos
from support.browser import choose, edit
from support.browser_table import AS_SCRIPT, save_game
from support.evening import Evening, Phone, board, played_game, true_totals
from support.facts import blurred
from support.programs import needs

FIRST, SECOND, THREE = played_game(1), played_game(2), played_game(3, 3)
BOTH = [(None, "final", true_totals(FIRST)), (None, "final", true_totals(SECOND))]


@pytest.fixture
def evening(tmp_path, monkeypatch):
    return Evening(tmp_path, monkeypatch)


def finish(phone, game, table=None):
    for sheet in game.sheets:
        phone.photograph(board(game, sheet.seat, table))
    phone.tap("everyone")
    return phone


def later(monkeypatch, **pause):
    monkeypatch.setattr(tables, "now", lambda: datetime.now() + timedelta(**pause))


def test_looking_saves_nothing(evening):
    Phone(evening)
    assert list(evening.data.iterdir()) == []


@pytest.mark.parametrize("taps", range(3))
def test_there_is_one_next_game_whoever_taps_new_game(evening, taps):
    one = finish(Phone(evening), FIRST)
    other = Phone(evening)
    for seat, phone in enumerate((one, other), 1):
        if seat <= taps:
            phone.tap("new-game")
        phone.photograph(board(SECOND, seat))
    other.tap("everyone")
    assert evening.results() == BOTH


def test_new_game_leaves_the_next_game_whole_while_its_sheets_come_in(evening):
    phone = finish(Phone(evening), FIRST)
    phone.photograph(board(SECOND, 1))
    Phone(evening).tap("new-game")
    phone.photograph(board(SECOND, 2))
    phone.tap("everyone")
    assert evening.results() == BOTH


def test_a_taken_seat_is_asked_about_and_one_answer_moves_the_next_games_sheets(evening):
    phone = Phone(evening)
    phone.photograph(*(board(game, seat) for game in (FIRST, SECOND) for seat in (1, 2)))
    assert phone.page.index('value="next-game"') < phone.page.index('value="replace"')
    undo = phone.tap("question-same-seat", value="next-game")["undo"]
    assert [totals for _, _, totals in evening.results()] == [true_totals(FIRST), true_totals(SECOND)]
    assert 'id="before"' in phone.page
    phone.post(undo["path"], **undo["fields"])
    assert [len(game.lines) for game in evening.games] == [4]


def test_a_sheet_for_a_free_seat_is_asked_about_when_it_comes_much_later(evening, monkeypatch):
    phone = Phone(evening)
    phone.photograph(board(FIRST, 1), board(FIRST, 2))
    later(monkeypatch, minutes=40)
    phone.photograph(board(THREE, 3))
    phone.tap("question-which-game", value="next-game")
    assert [len(game.lines) for game in evening.games] == [2, 1]


def test_a_late_third_player_is_moved_to_the_game_before(evening):
    phone = Phone(evening)
    phone.photograph(board(THREE, 1), board(THREE, 2))
    phone.tap("everyone")
    phone.photograph(board(THREE, 3))
    phone.open(re.search('id="seat-3" href="(.*?)"', phone.page)[1]).tap("previous")
    phone.open(f"/games/{evening.games[0].id}").tap("everyone")
    assert evening.results() == [(None, "final", true_totals(THREE))]


@pytest.mark.parametrize("corrects", [True, False])
def test_a_closed_game_takes_a_differing_photo_only_when_a_person_says_so(evening, corrects):
    phone = finish(Phone(evening), FIRST)
    assert "nothing has changed" in phone.photograph(board(FIRST, 1))["messages"][0]["text"]
    cell = next(cell for cell in reversed(photos.BOARD.zone("macadamia").cells) if cell in FIRST.sheets[0].values)
    erased = replace(board(FIRST, 1), sheet=board(FIRST, 1).sheet.with_values({cell: None}))
    phone.photograph(erased, id="ab" * 8)
    assert evening.results() == BOTH[:1]
    phone.tap("held-", undo="ab" * 8 + ".0.held" * corrects)
    ledger = evening.store.load(phone.game)
    assert (cell in ledger.game.sheets[0].values, ledger.verdict.status) == (not corrects, "final")
    assert not phone.forms("held-")


@pytest.mark.parametrize(("game", "games"), [(FIRST, 1), (SECOND, 2)])
def test_a_tracker_that_comes_last_goes_to_the_game_whose_dice_it_holds(evening, game, games):
    logs = tuple(DiceLog(each.seat).joined(each.only(lambda box: isinstance(box, Die))) for each in game.sheets)
    finish(Phone(evening), FIRST).photograph(TrackerRead("", Origin("t.jpg", 2), logs))
    assert (len(evening.store.summaries()), evening.results()) == (games, BOTH[:1])


def test_a_blurred_photo_is_settled_by_its_retake_and_begins_no_game(evening):
    phone = Phone(evening)
    phone.photograph(board(FIRST, 1), blurred())
    phone.photograph(board(FIRST, 2))
    assert not phone.forms("question-unused")
    phone.tap("everyone")
    phone.photograph(blurred())
    assert (evening.results(), len(evening.store.summaries())) == (BOTH[:1], 1)


def test_a_check_in_mid_game_enters_no_record_until_the_table_has_stopped(evening):
    phone = Phone(evening)
    phone.photograph(board(FIRST, 1, rounds=2), board(FIRST, 2, rounds=2))
    phone.tap("everyone")
    assert (evening.games[0].status, records(evening.games)) == ("unfinished", [])
    undo = phone.tap("stop")["undo"]
    assert len(records(evening.games)) == 2
    phone.post(undo["path"], **undo["fields"])
    phone.photograph(board(FIRST, 2))
    assert evening.games[0].status == "questions" and "Retake the board of Player 1" in phone.page
    phone.photograph(board(FIRST, 1))
    assert evening.results() == BOTH[:1]


def test_new_game_at_one_table_leaves_the_other_alone(evening):
    one, two, newcomer = Phone(evening), finish(Phone(evening), SECOND, table=2), Phone(evening)
    one.photograph(board(FIRST, 1, table=1))
    for phone in (two, newcomer.open()):
        phone.tap("new-game")
    one.photograph(board(FIRST, 2, table=1))
    one.tap("everyone")
    assert sorted(evening.results()) == [(1, "final", true_totals(FIRST)), (2, "final", true_totals(SECOND))]


def test_an_invitation_leads_to_its_tables_current_game_and_never_to_anothers(evening):
    host = finish(Phone(evening), FIRST, table=1)
    host.photograph(board(SECOND, 1, table=1))
    finish(Phone(evening), THREE, table=2)
    guest = Phone(evening, "/?table=1")
    assert guest.game == host.game
    for _ in range(2):
        host.post(f"/games/{host.game}/delete")
        assert (guest.open().game, guest.table) == (host.game, "1")
    assert guest.game == "new"


def test_a_page_left_open_overnight_follows_its_photos_to_a_new_game(evening):
    phone = Phone(evening)
    phone.photograph(board(THREE, 3))
    for file in evening.data.rglob("*.json"):
        os.utime(file, (time.time() - 14 * 3600,) * 2)
    evening.restart()
    phone.photograph(board(SECOND, 1))
    assert [len(game.lines) for game in evening.games] == [1, 1] and phone.game == evening.games[1].id


def test_the_same_players_are_one_tap(evening):
    phone = finish(Phone(evening), FIRST)
    phone.post(f"/games/{phone.game}/sheets/{evening.store.load(phone.game).game.sheets[1].origin.id}/name", value="Bo")
    phone.tap("new-game")
    phone.tap("same-players")
    phone.photograph(board(SECOND, 2), board(SECOND, 1))
    assert evening.results() == BOTH and [line.name for line in evening.games[1].lines] == [None, "Bo"]


def test_two_sams_at_two_tables_stay_apart_and_records_keep_to_their_board(evening):
    for number, (table, names) in enumerate([(1, "Sam Ana"), (2, "Sam Bo"), (1, "Sam Bo"), (2, "Sam Ana")]):
        save_game(evening.data, f"game{number}", names.split(), f"2026-03-01T19:{number}0", table=table)
    finish(phone := Phone(evening), FIRST)
    phone.post(
        f"/games/{phone.game}/sheets/{evening.store.load(phone.game).game.sheets[0].origin.id}/name", value="Ana"
    )
    boards = [
        sorted((each.name, len(each.games)) for each in found) for _, found in records_by_board(evening.games[::-1])
    ]
    assert boards == [[("Ana", 1)], [("Ana", 2), ("Bo", 2), ("Sam", 2), ("Sam", 2)]]


def test_a_passing_read_error_loses_no_history(evening, monkeypatch):
    def failing(path, limit):
        raise refusal(ErrorCode.UNREADABLE, "errors.cannot_read", reason="Input/output error")

    phone = finish(Phone(evening), FIRST)
    facts = evening.store.load(phone.game).facts
    evening.restart()
    with monkeypatch.context() as disk:
        disk.setattr(
            storage,
            "read_small",
            lambda path, limit, read=storage.read_small: (failing if path.name == "ledger.json" else read)(path, limit),
        )
        tap = evening.app.test_client().post(f"/games/{phone.game}/title", data={"value": "x"}, headers=AS_SCRIPT)
    assert tap.status_code == 507
    phone.post(f"/games/{phone.game}/title", value="x")
    assert [fact.id for fact in evening.store.load(phone.game).facts[:-1]] == [fact.id for fact in facts]


def test_new_game_on_a_full_disk_is_not_acknowledged(evening, monkeypatch):
    def full(*_):
        raise refusal(ErrorCode.UNWRITABLE, "errors.cannot_write", reason="No space left on device")

    finish(Phone(evening), FIRST)
    monkeypatch.setattr(storage, "write_whole", full)
    assert evening.app.test_client().post("/new", headers=AS_SCRIPT).status_code == 507


def table_steps(rng, evening, table, games):
    """One table's evening, a step at a time. Its phones look at the page again only now and then."""
    phones = [Phone(evening, f"/?table={table or 0}") for _ in range(2)]
    for number, game in enumerate(games):
        seats = [sheet.seat for sheet in game.sheets]
        checks = [(seat, 2) for seat in rng.sample(seats, rng.choice([0, 0, 1, len(seats)]))]
        ends = [(seat, None) for seat in (*rng.sample(seats, len(seats)), *rng.sample(seats, rng.randrange(2)))]
        for seat, rounds in (*checks, *ends):
            yield rng.choice(phones).photograph(board(game, seat, table, rounds))
            if number and rng.random() < 0.2:
                yield rng.choice(phones).photograph(board(games[number - 1], 1, table))
            if rng.random() < 0.15:
                yield rng.choice(phones).photograph(blurred(table=table))
        phone = rng.choice(phones).open()
        while forms := phone.forms("everyone") or phone.forms("question-unused"):
            yield phone.tap("everyone") if "everyone" in forms[0] else phone.tap("question-unused", value="discard")
        for each in rng.sample(phones, rng.randrange(3)):
            yield each.open().tap("new-game")


@pytest.mark.parametrize("seed", range(12))
def test_every_game_of_a_random_evening_ends_whole_and_right(evening, seed):
    rng = Random(seed)
    numbers, seeds = rng.choice([[None], [1, 2], [1, 2, 3]]), iter(rng.sample(range(9), 9))
    plans = {table: [played_game(n := next(seeds), 2 + n % 3) for _ in range(rng.randint(2, 3))] for table in numbers}
    playing, closed = [table_steps(rng, evening, *plan) for plan in plans.items()], {}
    while playing:
        if next(steps := rng.choice(playing), None) is None:
            playing.remove(steps)
        if rng.random() < 0.05:
            evening.restart()
        final = {game.id: game.lines for game in evening.games if game.status == "final"}
        assert closed.items() <= final.items()
        closed = final
    for table, games in plans.items():
        assert [each for each in evening.results() if each[0] == table] == [
            (table, "final", true_totals(each)) for each in games
        ]


@needs("chromium")
def test_a_sheet_of_another_table_goes_to_its_own_game(table, phone):
    kit = make_kit(KitOrder(photos.BOARD, 2, "en", dice="written", tables=2)).pdf
    boxes, page = board_layout(photos.BOARD, 2).boxes, phone()
    for index, sheet in ((0, photos.GAME.sheets[0]), (4, photos.GAME.sheets[1])):
        paper = filled(printed_page(kit, index, 8), boxes, sheet.values, photos.neat_hand(), photos.rng())
        choose(page, photos.shoot(paper))
    expect(page.locator("#trouble")).to_contain_text("Player 2: added to table 2's game.", timeout=60_000)
    expect(page.locator("#started")).to_contain_text("Table 1")
    page.get_by_role("link", name="Go there").tap()
    expect(page.locator("#started")).to_contain_text("Table 2")
    assert sorted((each.table, len(each.lines)) for each in table.state.store.summaries()) == [(1, 1), (2, 1)]
    edit(page, 2)
    expect(page.locator('[id="dice.5.8"].on-photo')).to_have_count(1)

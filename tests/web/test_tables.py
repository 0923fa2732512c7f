"""Which game a sheet goes to, with several tables, phones and games."""

import re
from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from farmster.app import storage
from farmster.app.web.records import records, records_by_board
from farmster.engine.ledger.facts import TrackerRead
from farmster.engine.messages import ErrorCode, refusal
from farmster.engine.rules.boxes import Die
from farmster.engine.rules.sheet import DiceLog, Origin
from farmster.generator.kit import make_kit
from farmster.generator.order import KitOrder
from farmster.scanner.simulation.paper import filled, printed_page
from farmster.templates.built_in import built_in_board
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
    """Leaves the table with the time that its next game takes."""
    for sheet in game.sheets:
        phone.photograph(board(game, sheet.seat, table))
    phone.tap("everyone")
    phone.evening.passes(minutes=25)
    return phone


def closed_just_now(evening, game=FIRST):
    phone = finish(Phone(evening), game)
    evening.passes(minutes=-24)
    return phone


def tracker_of(game):
    logs = (DiceLog(each.seat).joined(each.only(lambda box: isinstance(box, Die))) for each in game.sheets)
    return TrackerRead("", Origin("tracker.jpg", len(game.sheets), 1.0), tuple(logs))


def stored_games(evening):
    return len(list(evening.data.glob("games/*")))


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
    assert "Moved to the next game: Player 1, Player 2" in phone.open(f"/games/{evening.games[0].id}/settings").page
    phone.open()
    assert 'id="before"' in phone.page
    phone.post(undo["path"], **undo["fields"])
    assert [len(game.lines) for game in evening.games] == [4]


def test_a_sheet_for_a_free_seat_is_asked_about_when_it_comes_much_later(evening):
    phone = Phone(evening)
    phone.photograph(board(FIRST, 1), board(FIRST, 2))
    evening.passes(minutes=40)
    phone.photograph(board(THREE, 3))
    phone.tap("question-which-game", value="next-game")
    assert [len(game.lines) for game in evening.games] == [2, 1]


@pytest.mark.parametrize("hours", [0, 5])
def test_a_late_third_board_is_asked_about_and_takes_every_phone_back_to_its_game(evening, hours):
    phone, other = Phone(evening), Phone(evening)
    phone.photograph(board(THREE, 1), board(THREE, 2))
    phone.tap("everyone")
    evening.passes(hours=hours)
    phone.photograph(board(THREE, 3))
    assert not phone.forms("same-players")
    phone.tap("question-game-before", value="game-before")
    other.open().tap("everyone")
    assert evening.results() == [(None, "final", true_totals(THREE))]


@pytest.mark.parametrize("undone_in", [0, 1])
def test_a_move_is_undone_whole_from_either_game(evening, undone_in):
    phone = finish(Phone(evening), FIRST)
    phone.photograph(board(SECOND, 1), board(SECOND, 2))
    before, games = [each.lines for each in evening.games], [each.id for each in evening.games]
    phone.open(re.search('id="seat-2" href="(.*?)"', phone.page)[1]).tap("previous")
    phone.open(f"/games/{games[undone_in]}/settings").tap("undo-")
    assert [each.lines for each in evening.games] == before


def test_two_tables_without_numbers_are_asked_about_and_neither_game_stays_final(evening):
    phone = Phone(evening)
    phone.photograph(board(FIRST, 1), board(SECOND, 2))
    phone.tap("everyone")
    phone.photograph(board(SECOND, 1), board(FIRST, 2))
    phone.tap("question-game-before", value="other-table")
    assert "final" not in [status for _, status, _ in evening.results()]
    for game, way in zip([each.id for each in evening.games], ("next", "previous"), strict=True):
        second = evening.store.load(game).game.sheets[1].origin.id
        phone.post(f"/games/{game}/sheets/{second}/{way}")
    for game in evening.games:
        while forms := phone.open(f"/games/{game.id}").forms("everyone") or phone.forms("question-mixed"):
            phone.tap("everyone") if "everyone" in forms[0][:60] else phone.tap("question-mixed", value="confirm")
    assert evening.results() == BOTH


@pytest.mark.parametrize("jump", [-1, -9, -24 * 400])
def test_a_clock_that_goes_back_splits_no_game(evening, jump):
    phone = finish(Phone(evening), FIRST)
    phone.tap("new-game")
    evening.passes(hours=jump)
    finish(phone, SECOND)
    assert evening.results() == BOTH


def test_an_imported_game_displaces_none_and_new_game_stores_none(evening):
    phone = finish(Phone(evening), FIRST)
    phone.tap("new-game")
    assert (phone.game, stored_games(evening)) == ("new", 1)
    phone.photograph(board(SECOND, 1))
    save_game(evening.data, "99990101-000000-ab", ["Ana", "Bo"], "9999-01-01T00:00:00")
    evening.restart()
    phone.open().photograph(board(SECOND, 2))
    phone.tap("everyone")
    assert evening.results() == BOTH


def test_a_board_typed_in_after_a_finished_game_begins_the_next(evening):
    phone = closed_just_now(evening)
    phone.tap("by-hand")
    assert evening.results() == BOTH[:1] and stored_games(evening) == 2 and phone.game != evening.games[0].id


def test_a_second_board_of_a_seat_is_told_of_by_its_own_seat(evening):
    phone = Phone(evening)
    phone.photograph(board(FIRST, 1))
    assert phone.photograph(board(SECOND, 1))["messages"][0]["text"] == "Read: Player 1"


def test_a_rule_that_the_table_set_lasts_into_its_next_games(evening):
    phone = Phone(evening)
    phone.post("/games/new/options/majority_points", value="5")
    for game in (FIRST, SECOND, THREE):
        finish(phone, game).tap("new-game")
    assert [evening.store.load(each.id).game.options.majority_points for each in evening.games] == ["5"] * 3


@pytest.mark.parametrize(("answer", "status"), [("playing", "unfinished"), ("stopped", "final"), ("finished", "final")])
def test_a_table_where_nobody_ticks_is_asked_once_whether_it_is_over(evening, answer, status):
    phone = Phone(evening)
    phone.photograph(*(board(FIRST, seat, rounds=2, ticks=0) for seat in (1, 2)))
    phone.tap("everyone")
    assert evening.games[0].status == "questions"
    phone.tap("ending", value=answer)
    assert evening.games[0].status == status and not phone.forms("ending")
    if answer == "playing":
        phone.photograph(*(board(FIRST, seat, ticks=0) for seat in (1, 2)))
        assert evening.results() == BOTH[:1]


def test_a_ruling_can_always_be_changed_but_never_by_a_tap_from_before_it(evening):
    phone, cell = Phone(evening), next(iter(FIRST.sheets[0].numbers(photos.BOARD.zone("peanut").cells)))
    phone.photograph(replace(board(FIRST, 1), sheet=board(FIRST, 1).sheet.with_values({cell: 9})), board(FIRST, 2))
    phone.tap("everyone")
    offline = Phone(evening)
    phone.tap("rulings-", value="allow")
    assert "has decided since" in offline.tap("rulings-", value="strike")["messages"][0]["text"]
    for number in range(10):
        phone.post(f"/games/{phone.game}/title", value=str(number))
    phone.open(re.search('id="player-1" href="(.*?)"', phone.page)[1]).tap("rulings-", value="strike")
    assert [line.ruling for line in evening.games[0].lines] == ["strike", None]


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
    finish(Phone(evening), FIRST).photograph(tracker_of(game))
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
    evening.passes(hours=14)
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
        sorted((each.name, len(each.games)) for each in found)
        for _, found in records_by_board(evening.store.summaries())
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


def answer_truly(phone):
    """Answers whatever the table's screen asks once all of this game's boards are in. Returns the taps."""
    taps, true = 0, {"question-unused": "discard", "question-game-before": "confirm", "question-which-game": "confirm"}
    while form := next((form for form in (*true, "everyone") if phone.open().forms(form)), None):
        phone.tap(form, **({"value": true[form]} if form in true else {}))
        taps += 1
    return taps


def table_steps(rng, evening, table, games, answers):
    """One table's evening, a step at a time. Its phones look at the page again only now and then."""
    phones = [Phone(evening, f"/?table={table or 0}") for _ in range(2)]
    for number, game in enumerate(games):
        seats, ticks = [sheet.seat for sheet in game.sheets], rng.choice([None, None, 0, 1])
        checks = [(seat, 2) for seat in rng.sample(seats, rng.choice([0, 0, 1, len(seats)]))]
        ends = [(seat, None) for seat in (*rng.sample(seats, len(seats)), *rng.sample(seats, rng.randrange(2)))]
        for seat, rounds in (*checks, *ends):
            yield rng.choice(phones).photograph(board(game, seat, table, rounds, ticks))
            if number and rng.random() < 0.2:
                yield rng.choice(phones).photograph(board(games[number - 1], 1, table))
            if rng.random() < 0.15:
                yield rng.choice(phones).photograph(blurred(table=table))
            if answers and rng.random() < 0.15:  # a slip of the thumb, which is taken back
                undo = phones[0].open().tap("by-hand")["undo"] if phones[0].open().forms("by-hand") else None
                yield undo and phones[0].post(undo["path"], **undo["fields"])
            if rng.random() < 0.1:  # a board comes late
                evening.passes(minutes=20)
        if answers:
            yield answer_truly(rng.choice(phones))
        for each in rng.sample(phones, rng.randrange(3) * answers):
            yield each.open().tap("new-game")
        evening.passes(minutes=25)


@pytest.mark.parametrize("answers", [True, False], ids=["true answers", "no answers"])
@pytest.mark.parametrize("seed", range(12))
def test_every_game_of_a_random_evening_ends_whole_and_right_or_at_least_not_final(evening, seed, answers):
    rng = Random(seed)
    numbers, seeds = rng.choice([[None], [1, 2]]), iter(rng.sample(range(9), 9))
    plans = {table: [played_game(n := next(seeds), 2 + n % 3) for _ in range(rng.randint(2, 3))] for table in numbers}
    playing, closed = [table_steps(rng, evening, *plan, answers) for plan in plans.items()], {}
    true = [(table, "final", true_totals(game)) for table, games in plans.items() for game in games]
    while playing:
        if next(steps := rng.choice(playing), playing) is playing:
            playing.remove(steps)
        if (mishap := rng.random()) < 0.1:
            evening.passes(minutes=-10 * (mishap < 0.03))
            save_game(evening.data, f"imported-{mishap}", ["Ana", "Bo"], "2999-01-01T00:00:00")
            evening.restart()
        final = {game.id: game.lines for game in evening.games if game.status == "final"}
        assert closed.items() <= final.items() and all(each in true for each in evening.results() if each[1] == "final")
        closed = final
    assert not answers or sorted(evening.results(), key=lambda each: each[0] or 0) == true


def test_an_ordinary_evening_asks_only_whether_that_is_everyone(evening):
    phone, taps = Phone(evening), []
    for game in (FIRST, SECOND, THREE, played_game(4, 4)):
        phone.photograph(*(board(game, sheet.seat) for sheet in game.sheets))
        taps.append(answer_truly(phone))
        evening.passes(minutes=25)
    assert taps == [1, 1, 1, 0] and [status for _, status, _ in evening.results()] == ["final"] * 4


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


def test_a_tracker_photographed_again_begins_no_game_and_can_be_removed(evening):
    phone = Phone(evening)
    for _ in range(2):
        phone.photograph(tracker_of(FIRST))
    finish(phone, FIRST).photograph(tracker_of(FIRST))
    assert evening.results() == BOTH[:1] and stored_games(evening) == 1
    assert {each.dice_check for each in evening.store.load(phone.game).verdict.players} == {"passed"}
    phone.post(f"/games/{phone.game}/tracker/remove")
    assert {each.dice_check for each in evening.store.load(phone.game).verdict.players} == {"unchecked"}


def test_a_board_can_be_chosen_only_before_the_first_photo(evening):
    phone = Phone(evening)
    for name, cells in (("kids", built_in_board("kids").cells), ("default", photos.BOARD.cells)):
        assert phone.post(f"/games/{phone.game}/board", value=name)["messages"][0]["good"]
        assert evening.store.load(phone.game).game.board.cells == cells
    phone.photograph(board(FIRST, 1))
    assert not phone.post(f"/games/{phone.game}/board", value="kids")["messages"][0]["good"]


def test_a_damaged_ledger_is_set_aside_and_the_game_goes_on_from_its_result(evening):
    phone = closed_just_now(evening)
    (ledger := evening.data / "games" / phone.game / "ledger.json").write_text("{")
    evening.restart()
    phone.post(f"/games/{phone.game}/title", value="Sunday")
    assert ledger.with_suffix(".damaged").read_text() == "{"
    evening.restart()
    assert evening.results() == BOTH[:1] and evening.games[0].title == "Sunday"

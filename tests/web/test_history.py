import csv
import re
from io import StringIO

from playwright.sync_api import expect

from farmster.app import storage
from farmster.app.web.records import records
from support import photos
from support.browser import all_saved, choose
from support.browser_table import AS_SCRIPT, Table, played, save_game
from support.programs import needs
from support.sheets import game


def figures(table):
    found = records(table.state.store.summaries())
    return {(each.name, each.person.namesake): (len(each.totals), each.wins) for each in found if each.name}


def test_records_match_names_however_typed_and_keep_namesakes_and_strangers_apart(table):
    save_game(table.data, "a", ["alex", None, "Sam", "Sam"], "2026-03-01T19:00")
    save_game(table.data, "b", ["Alex", None], "2026-03-02T19:00")
    assert figures(table) == {("Alex", 1): (2, 2), ("Sam", 1): (1, 0), ("Sam", 2): (1, 0)}
    table_rows = table.client.get("/history").text.partition('id="records"')[2].partition("</table>")[0]
    assert "Sam (2)" in table_rows and "Player 2" not in table_rows


def test_only_final_games_count(table):
    save_game(table.data, "skipped", ["Ana", "Cy"], seats=(1, 3))
    save_game(table.data, "short", ["Ana", "Bo"], expected_players=3)
    table.add(played(1, name="Ana"), played(2, name="Bo"))
    assert figures(table) == {} and " won" not in table.client.get("/history").text
    table.post("/players", value="2")
    assert {name for name, _ in figures(table)} == {"Ana", "Bo"}


def test_history_reads_each_result_once_and_replays_no_game(table, monkeypatch):
    for day in range(1, 26):
        save_game(table.data, f"game{day}", ["Ana", "Bo"], f"2026-03-{day:02}T19:00", title=f"Day {day}.")
    read, reading = [], storage.read_small
    monkeypatch.setattr(storage, "read_small", lambda path, limit: read.append(path) or reading(path, limit))
    first, again = (table.client.get("/history").text for _ in range(2))
    assert (len(read), {path.name for path in read}, first) == (25, {"result.json"}, again)
    assert "Day 25." in first and "Day 15." not in first and "Day 1." in table.client.get("/history?page=9").text


def test_a_game_whose_result_lags_behind_its_ledger_counts_as_the_ledger_says(table):
    table.add(played(1, name="Ana"), played(2, name="Bo"))
    result = table.data / "games" / table.id / "result.json"
    table.post("/players", value="2")
    result.unlink()
    assert len(figures(Table(table.data))) == 2


def test_a_damaged_ledger_falls_back_on_the_result(table):
    table.add(played(1, name="Ana"))
    (table.data / "games" / table.id / "ledger.json").write_text("{")
    assert "Ana" in table.client.get("/").text


@needs("chromium")
def test_an_evenings_standings_cross_tables_and_midnight(table, phone):
    save_game(table.data, "a", ["=Ana", "Bo"], "2026-03-01T22:00", table=1)
    save_game(table.data, "b", ["Cy", None], "2026-03-01T22:10", table=2)
    save_game(table.data, "c", ["=Ana", "Cy"], "2026-03-02T00:30", table=2)
    save_game(table.data, "earlier", ["Bo", "Cy"], "2026-03-01T11:00")
    page = phone("history")
    page.get_by_role("link", name="Standings").first.tap()
    expect(page.locator("#standings tr")).to_contain_text(["Player", "=Ana", "Cy"])
    with page.expect_download() as download:
        page.tap("#save-csv")
    rows = list(csv.reader(StringIO(download.value.path().read_text(encoding="utf-8-sig"))))
    assert download.value.suggested_filename == "farmster-standings-2026-03-01.csv"
    assert rows[1:3] == [["1", "'=Ana", "2", "2", "8", "4", "1 2"], ["2", "Cy", "2", "1", "5", "4", "2"]]
    assert [row[0] for row in rows[3:]] == ["3", "3"]


@needs("chromium")
def test_a_game_is_renamed_saved_and_deleted_by_its_name(table, phone):
    save_game(table.data, "a", ["Ana", "Bo"])
    page, asked = phone("games/a/settings"), []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    page.get_by_label("Name of the game").fill('일요일 "모임"/1')
    page.keyboard.press("Enter")
    all_saved(page)
    page.tap("#menu-history")
    page.get_by_role("link", name="일요일").tap()
    assert page.locator("#save-csv").get_attribute("data-file") == "farmster-2026-03-01-1900-일요일-모임-1.csv"
    assert "-1900-%EC%9D%BC" in table.client.get("/games/a/farmster.csv").headers["Content-Disposition"]
    page.go_back()
    page.get_by_role("button", name="Delete").tap()
    expect(page.locator("main")).to_contain_text("No games yet")
    assert asked == ['Delete "일요일 "모임"/1" for good?']


@needs("chromium")
def test_a_damaged_current_game_blocks_neither_the_next_nor_the_others(table, phone):
    save_game(table.data, "a", ["Ana", "Bo"])
    for file in (table.add(played(1)).data / "games" / table.id).iterdir():
        file.write_text("{")
    page = phone()
    expect(page.locator("main")).to_contain_text("cannot be opened")
    expect(page.get_by_role("button", name="New game")).to_be_visible()
    choose(page, photos.photo(2))
    expect(page.locator("#ranking")).to_contain_text("Player 2")
    page.get_by_role("link", name="History").tap()
    expect(page.locator(".saved")).to_have_count(3)
    assert str(table.data) not in page.content()
    page.locator(".saved", has_text="cannot be opened").get_by_role("button", name="Delete").tap()
    expect(page.locator(".saved")).to_have_count(2)


def test_an_empty_typed_sheet_is_in_no_ranking_count_or_record(table):
    table.add(played(1), played(2))
    table.post("/sheets/s1/name", value="Ana")
    table.post("/sheets")
    table.post(f"/sheets/{table.ledger.game.sheets[2].origin.id}/name", value="Nobody")
    table.post("/answer", question="everyone", value="confirm")
    page, history = (table.client.get(url).text for url in (table.url, "/history"))
    assert "2 boards were scored, for 2 players" in page and "Nobody" not in page
    assert "Ana" in history and "Nobody" not in history


def rows(table, path="/history"):
    """Each row's name and its number of games."""
    return sorted(re.findall(r'(?s)<th scope="row">.*?"name">(.*?)<.*?<td>(\d+)', table.client.get(path).text))


def join(table, alias, person):
    return table.client.post("/aliases", data={"alias": alias, "person": person}, headers=AS_SCRIPT).json


def test_someone_who_changed_tables_is_joined_everywhere_and_separated_again(table):
    save_game(table.data, "a", ["Sam", "Bo"], "2026-03-01T19:00", table=1)
    save_game(table.data, "b", ["Sam", "Cy"], "2026-03-01T20:00", table=2)
    assert (split := rows(table))[2:] == [("Sam (Table 1)", "1"), ("Sam (Table 2)", "1")]
    undo = join(table, "1:2:Sam", "1:1:Sam")["undo"]
    assert rows(table)[2:] == rows(Table(table.data), "/games/a/standings")[2:] == [("Sam", "2")]
    assert "1,Sam,2,2,8" in table.client.get("/games/a/standings.csv").text
    table.client.post(undo["path"])
    assert rows(table) == split


def test_names_are_joined_in_a_chain_but_never_two_who_meet_in_a_game(table):
    for day, name in enumerate(("Sam", "Sammy", "샘"), 1):
        save_game(table.data, f"day{day}", [name, "Bo"], f"2026-03-0{day}T19:00")
    join(table, "1:0:Sammy", "1:0:Sam")
    join(table, "1:0:Sam", "1:0:샘")
    for alias, said in (("1:0:Bo", "same game"), ("", "two different"), ("1:0:SAM", "two different")):
        assert said in join(table, alias, "1:0:Sam")["messages"][0]["text"]
    (table.data / "aliases" / "damaged.json").write_text("[")
    assert rows(table) == [("Bo", "3"), ("샘", "3")]
    save_game(table.data, "both", ["Sammy", "샘"], "2026-03-04T19:00")
    assert rows(table) == [("Bo", "3"), ("Sammy", "1"), ("샘", "4")]


def test_records_of_other_rounds_or_rules_have_headings_that_say_so(table):
    board = game().board
    save_game(table.data, "five", ["Ana", "Bo"], "2026-03-01T19:00")
    save_game(table.data, "three", ["Ana", "Bo"], "2026-03-02T19:00", board=board.with_rounds(3))
    save_game(table.data, "rule", ["Ana", "Bo"], "2026-03-03T19:00", options=board.options._replace(diagonals="yes"))
    page = table.client.get("/history").text
    assert re.findall('Records <bdi class="small">Small farm, (.*?)<', page) == [
        "version 2, 5 rounds",
        "version 1, 3 rounds",
        "version 1, 5 rounds",
    ]
    assert "Neighbours: Sides only → Diagonals too" in page


@needs("chromium")
def test_names_are_joined_and_every_game_is_deleted_from_the_standings(table, phone):
    for hour, name in enumerate(("Sam", "Sammy", "Sam")):
        save_game(table.data, f"g{hour}", [name, "Bo"], f"2026-03-01T1{hour}:00")
    page = phone("history")
    page.get_by_role("link", name="Standings").tap()
    expect(page.locator("#standings .name")).to_have_text(["Sam", "Sammy", "Bo"])
    page.tap("#same-person summary")
    for way_back in (".undo", '[id^="separate"] button'):
        page.select_option("#alias", label="Sammy")
        page.select_option("#person", label="Sam")
        page.tap("#join")
        expect(page.locator("#standings .name")).to_have_text(["Sam", "Bo"])
        page.tap(way_back)
        expect(page.locator("#standings .name")).to_have_count(3)
    for hour in range(2):
        page.tap(f"#delete-g{hour}")
        expect(page.locator("#games .saved")).to_have_count(2 - hour)
    page.tap("#delete-g2")
    expect(page.locator("main")).to_contain_text("No games yet")

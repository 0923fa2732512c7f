"""In a browser: photos and edits outlast other views, reloads and a bad connection."""

import socket
from contextlib import suppress
from threading import Thread
from urllib.parse import urlsplit

from playwright.sync_api import expect

from farmster.app import storage
from farmster.engine.messages import ErrorCode, refusal
from farmster.engine.rules.score import scores
from support import browser, photos
from support.browser import all_saved, box, choose, edit, enter, photos_are_stored
from support.browser_table import played, save_game
from support.programs import needs
from support.server import served

pytestmark = needs("chromium")


def test_photos_go_on_across_views_a_reload_and_a_dropped_connection(table, phone):
    page = phone()
    page.route("**/photos?*", lambda route: route.abort())
    choose(page, *(photos.shoot(photos.written(sheet), seed=sheet.seat) for sheet in photos.FOUR.sheets))
    page.get_by_role("link", name="History").tap()
    expect(page.locator("#state")).to_contain_text("Photos still to be read: 4.")
    photos_are_stored(page)
    page.reload()
    expect(page.locator("#state")).to_contain_text("Photos still to be read: 4.")
    page.unroute("**/photos?*")
    expect(page.locator("#uploads")).to_be_empty(timeout=90_000)
    assert [each["score"]["total"] for each in table.players] == [each.total for each in scores(photos.FOUR).values()]
    expect(page.locator(".saved")).to_have_count(1)


def test_a_reload_before_a_photo_is_stored_is_warned_of_and_names_the_photo(table, phone):
    page, warnings = phone(), []
    page.on("dialog", lambda dialog: warnings.append(dialog.type))
    page.evaluate("File.prototype.arrayBuffer = () => new Promise(() => {}); 0")
    choose(page, photos.photo(1), name="ana.jpg")
    page.get_by_role("link", name="Score", exact=True).tap()  # a browser warns only on a page that was touched
    page.reload()
    expect(page.locator("#trouble")).to_contain_text("ana.jpg: this phone could not keep the photo. Add it again.")
    assert warnings == ["beforeunload"]
    choose(page, photos.photo(1), name="ana.jpg")
    expect(page.locator("#notice")).to_contain_text("Read: Player 1", timeout=60_000)


def test_a_connection_that_is_cut_in_mid_upload_and_an_answer_that_is_lost(chromium, table):
    cuts = ["upload", "answer"]

    def relay(near, port):
        with near, socket.create_connection(("127.0.0.1", port)) as far, suppress(OSError):
            head = near.recv(4096)
            cut = cuts.pop(0) if head.startswith(b"POST") and cuts else None
            far.sendall(head)
            if cut != "upload":
                Thread(target=copy, args=(near, far), daemon=True).start()
                far.recv(1) if cut else copy(far, near)
            near.shutdown(socket.SHUT_RDWR)

    def copy(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)

    def accept(listener, port):
        with suppress(OSError):
            while True:
                Thread(target=relay, args=(listener.accept()[0], port), daemon=True).start()

    with served(table.app) as url, socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=accept, args=(listener, urlsplit(url).port), daemon=True).start()
        with browser.phone(chromium, f"http://127.0.0.1:{listener.getsockname()[1]}/") as page:
            choose(page, photos.photo(1))
            expect(page.locator("#notice")).to_contain_text("Read: Player 1", timeout=60_000)
    assert cuts == [] and [type(fact).__name__ for fact in table.ledger.facts] == ["Started", "BoardRead"]


def test_a_failed_save_never_shows_the_old_total_as_verified(table, phone, monkeypatch):
    def full(*_):
        raise refusal(ErrorCode.UNWRITABLE, "errors.cannot_write", reason="No space left on device")

    table.add(played(1), played(2)).post("/players", value="2")
    page = phone(table.url[1:])
    expect(page.locator("#ranking .status.good").first).to_be_visible()
    edit(page, 1)
    with monkeypatch.context() as disk:
        disk.setattr(storage, "write_whole", full)
        enter(page, "pine.4.0", "1")
        expect(box(page, "pine.4.0")).to_have_attribute("data-pending", "1")
        page.tap("#done")
        expect(page.locator("#state")).to_contain_text("No space left on device")
        expect(page.locator("#ranking .status.good").first).to_be_hidden()
    expect(page.locator("#ranking")).to_contain_text("broken rule")
    assert table.players[0]["pine"][4][0] == 1


def test_a_rule_change_shows_as_unsaved_and_a_refused_one_goes_back(table, phone):
    page = phone()
    page.tap("#settings")
    page.route("**/options/*", lambda route: route.abort())
    page.select_option("#pine_dice", "pair")
    expect(page.locator("label:has(#pine_dice)")).to_have_attribute("data-pending", "Not saved yet")
    refused = {"messages": [{"good": False, "text": "Refused."}]}
    page.route("**/options/*", lambda route: route.fulfill(status=400, json=refused))
    expect(page.locator("#trouble")).to_contain_text("Refused.")
    expect(page.locator("#pine_dice")).to_have_value("sum")


def test_the_last_change_keeps_its_notice_and_undo_when_an_earlier_view_comes_late(table, phone):
    table.add(played(1), played(2, name="Bo"))
    page, late = phone(f"{table.url[1:]}/sheets/s1"), []
    page.route(page.url, lambda route: route.continue_() if late else late.append(route))
    page.fill("#name", "Dara")
    with page.expect_request(page.url):
        page.press("#name", "Enter")
    page.select_option("#seat", label="Seat 2: swap with Bo")
    expect(page.locator("#notice")).to_contain_text("Dara and Bo swapped seats.")
    late[0].continue_()
    all_saved(page)
    page.tap("#notice .undo")
    expect(page.locator("#name")).to_have_attribute("placeholder", "Player 1")
    assert [each["name"] for each in table.players] == ["Dara", "Bo"]


def test_a_typed_name_outlasts_back_and_a_reload(table, phone):
    table.add(played(1), played(2))
    page = phone()
    edit(page, 1)
    page.locator("#name").press_sequentially("<b>Ana")
    page.go_back()
    expect(page.locator(".bar")).to_contain_text("<b>Ana")
    page.tap("#back")
    edit(page, 2)
    page.locator("#name").press_sequentially("Bo")
    page.reload()
    expect(page.locator("#headline")).to_contain_text("Bo")


def test_a_korean_name_is_composed_while_another_phone_changes_the_sheet(table, phone):
    table.add(played(1))
    page = phone(f"{table.url[1:]}/sheets/s1", lang="ko")
    keyboard = page.context.new_cdp_session(page)

    def compose(*stages):
        for text in stages:
            keyboard.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})

    page.focus("#name")
    compose("ㅁ", "미")
    table.post("/sheets/s1/box", field="pine.4.0", value="1")
    expect(box(page, "pine.4.0")).to_contain_text("1!")
    compose("민")
    keyboard.send("Input.insertText", {"text": "민"})
    compose("ㅈ", "지")
    page.tap("#done")  # with the last syllable still open
    expect(page.locator("#ranking")).to_contain_text("민지")
    assert table.players[0]["name"] == "민지"


def test_a_phone_follows_with_a_list_in_focus_and_says_when_it_does_not(table, phone):
    page = phone()
    page.tap("#settings")
    page.focus("#pine_dice")
    table.add(played(1))
    expect(page.locator("#changes")).to_contain_text("Player 1")
    expect(page.locator("#pine_dice")).to_be_focused()
    page.tap("#done")
    expect(page.locator("#seats")).to_be_visible()
    edit(page, 1)
    expect(page.locator("#done")).to_be_visible()

    page.context.set_offline(True)
    expect(page.locator("#state")).to_contain_text("No connection")
    enter(page, "pine.4.0", "1")
    page.tap("#done")
    expect(page.locator("#state")).to_contain_text("Changes not saved yet: 1.")
    expect(page.locator("#result")).to_be_visible()
    page.context.set_offline(False)
    all_saved(page)
    expect(page.locator("#ranking")).to_contain_text("broken rule")

    page.route("**/version*", lambda route: route.fulfill(status=403))
    expect(page.locator("#state")).to_contain_text("Your invitation has run out")


def test_a_game_can_be_deleted_while_a_change_waits_for_room(table, phone):
    save_game(table.data, "old", ["Ana", "Bo"])
    table.add(played(1))
    page = phone(f"{table.url[1:]}/settings")
    page.route(
        "**/title", lambda route: route.fulfill(status=507, json={"messages": [{"good": False, "text": "Full."}]})
    )
    page.get_by_label("Name of the game").fill("Sunday")
    page.tap("#menu-history")
    page.tap("#delete-old")
    expect(page.locator(".saved")).to_have_count(1)
    expect(page.locator("#state")).to_contain_text("Full.")
    page.unroute("**/title")
    expect(page.locator(".saved")).to_contain_text("Sunday")

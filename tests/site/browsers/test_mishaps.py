"""Full storage, and browsers that cannot or will not."""

import pytest
from playwright.sync_api import expect

from support import photos
from support.browser import choose, phone, photos_are_stored
from support.programs import needs
from support.site import (
    PATIENCE_MS,
    TOTALS,
    delete_the_game,
    has_started,
    in_the_worker,
    is_offline_ready,
    natively,
    plain_context,
    result,
    saved_games,
    settles,
    tab,
    totals,
)

pytestmark = needs("chromium")

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148"
OUT_OF_MEMORY = """self.createImageBitmap = () => new Promise(() =>
    setTimeout(() => { throw new WebAssembly.RuntimeError("Aborted(OOM)"); })); 0"""
AS_IN_A_KILL = "addEventListener('pagehide', event => event.stopImmediatePropagation(), true)"
SNAPSHOT = """async spoil => {
    const cache = await caches.open(`farmster:${location.pathname}`);
    const [kept, ...others] = (await cache.keys()).filter(({url}) => url.includes("?"));
    if (spoil) await cache.put(kept, new Response(new Uint8Array(64)));
    return kept && !others.length ? (await (await cache.match(kept)).blob()).size : 0;
}"""


def test_pythons_snapshot_is_kept_and_a_damaged_one_is_made_again(browser, host):
    with phone(browser, host.url) as page:
        choose(page, photos.photo(1))
        settles(page)
        is_offline_ready(page)
        assert page.evaluate(SNAPSHOT, False) > 10**7
        assert page.evaluate(SNAPSHOT, True) == 64
        page.reload()
        choose(page, photos.photo(2))
        assert totals(result(page)) == TOTALS
        assert page.evaluate(SNAPSHOT, False) > 10**7


def test_with_storage_full_a_photo_waits_and_a_game_can_be_deleted(browser, host):
    with phone(browser, host.url) as page:
        choose(page, photos.photo(1))
        settles(page)
        is_offline_ready(page)
        page.workers[0].evaluate("""self.put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }; 0""")
        choose(page, photos.photo(2))
        expect(page.locator("#dock")).to_contain_text("storage is full", timeout=PATIENCE_MS)
        page.locator("#new-game").click()
        delete_the_game(page)
        page.workers[0].evaluate("IDBObjectStore.prototype.put = self.put; 0")
        assert saved_games(page) == [natively(photos.photo(2))]


def test_storage_that_died_in_the_background_loses_no_game_and_no_photo(browser, host):
    dies = "indexedDB.open = () => { throw new DOMException('Connection lost', 'UnknownError'); }; 0"
    with plain_context(browser) as context:
        choose(page := tab(context, host.url), photos.photo(1))
        settles(page)
        in_the_worker(context, dies)
        for place in (page, *page.workers):
            place.evaluate(dies)
        with page.expect_worker():  # which cannot open it either
            choose(page, photos.photo(2))
        expect(page.locator("#site-storage_lost")).to_be_visible()
        page.wait_for_event("worker", timeout=PATIENCE_MS)
        expect(page.locator("#site-no_storage")).to_be_hidden()
        photos_are_stored(page)
        context.unroute_all(behavior="ignoreErrors")
        with page.expect_navigation():
            page.locator("#site-storage_lost button").click()
        assert totals(result(page)) == TOTALS


def test_a_photo_that_always_brings_the_scorer_down_is_given_up(browser, host):
    with plain_context(browser) as context:
        in_the_worker(context, OUT_OF_MEMORY)
        choose(page := tab(context, host.url), photos.photo(1))
        expect(page.locator("#trouble")).to_contain_text("three tries", timeout=2 * PATIENCE_MS)
        settles(page)


def test_a_picture_with_no_room_to_decode_is_not_called_damaged(browser, host):
    with plain_context(browser) as context:
        in_the_worker(
            context,
            """delete self.ImageDecoder; const decode = createImageBitmap;
            self.createImageBitmap = (file, small) => small.resizeWidth ? decode(file, small) : decode(new Blob())""",
        )
        choose(page := tab(context, host.url), photos.photo(1))
        expect(page.locator("#trouble")).to_contain_text("not enough free memory", timeout=PATIENCE_MS)


def test_a_page_that_was_ended_behind_the_camera_says_so(browser, host):
    host.allows = lambda path: not path.endswith(".bin")
    with browser.new_context() as context:
        context.add_init_script(AS_IN_A_KILL)
        page = tab(context, host.url)
        for is_taken in (True, False):
            with page.expect_file_chooser() as picker:
                page.locator("#photos").evaluate("picker => picker.click()")
            if is_taken:
                picker.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"photo"})
            page.reload()
            expect(page.locator("#site-picker_lost")).to_be_visible(visible=not is_taken)


def test_on_ios_a_kit_goes_to_the_share_sheet_even_if_the_first_tap_has_run_out(browser, host):
    host.allows = lambda path: not path.endswith(".bin")
    with phone(browser, host.url) as page:
        page.evaluate("""window.shared = []; CSS.supports = navigator.canShare = () => true;
            navigator.share = async ({ files }) => {
                if (shared.push(files[0].name) === 1) throw new DOMException("", "NotAllowedError");
            }; 0""")
        kit = page.locator("#site-front a[data-file]").first
        kit.dispatch_event("click")
        expect(page.locator("#dock")).to_contain_text("Tap its button again")
        host.stop()
        kit.dispatch_event("click")
        assert page.evaluate("shared") == ["farmster-a4.pdf"] * 2


def test_running_out_of_memory_is_said_and_the_photo_is_tried_again(browser, host):
    with phone(browser, host.url) as page:
        is_offline_ready(page)
        page.workers[0].evaluate(OUT_OF_MEMORY)
        choose(page, photos.photo(1))
        expect(page.get_by_text("ran out of memory")).to_be_visible(timeout=PATIENCE_MS)
        assert list(totals(result(page))) == [1]


def test_a_tab_that_was_killed_while_reading_says_why(browser, host):
    def reload_while_reading():
        page.wait_for_function("() => sessionStorage.getItem('farmster-reading')", timeout=PATIENCE_MS)
        photos_are_stored(page)
        page.reload()

    with plain_context(browser) as context:
        in_the_worker(context, "self.createImageBitmap = () => new Promise(() => {})")
        choose(page := tab(context, host.url), photos.photo(1))
        page.add_init_script(AS_IN_A_KILL)
        reload_while_reading()  # this page still closes in the ordinary way
        expect(page.locator("#uploads li")).to_have_count(1)
        expect(page.get_by_text("ran out of memory")).to_be_hidden()
        reload_while_reading()
        expect(page.get_by_text("ran out of memory")).to_be_visible()


def test_a_browser_that_keeps_nothing_still_scores_and_says_so(browser, host):
    with plain_context(browser) as context:
        in_the_worker(context, "indexedDB.open = () => { throw new Error(); }")
        has_started(page := tab(context, host.url))
        expect(page.locator("#site-no_storage")).to_contain_text("keeps nothing")
        choose(page, photos.photo(1))
        assert list(totals(result(page))) == [1]


@pytest.mark.parametrize(
    ("script", "agent", "lang", "said"),
    [
        ("delete window.WebAssembly", None, "en", "cannot run the scorer"),
        ("WebAssembly.validate = () => false", None, "ko", "점수를 계산할 수 없어요"),
        ("", f"{IPHONE} Safari/604.1 KAKAOTALK/25.4.3 (INAPP)", "ko", "앱 안의 브라우저"),
        ("", f"{IPHONE.replace('18_5', '16_4_1')} Safari/604.1", "en", "Safari 16.6"),
        ("", IPHONE, "en", "built-in browser"),
        ("", f"{IPHONE} Safari/604.1", "en", None),
    ],
)
def test_an_old_or_a_built_in_browser_is_told_what_to_do(browser, host, script, agent, lang, said):
    host.allows = lambda path: not path.endswith(".bin")
    with browser.new_context(user_agent=agent, locale=lang) as context:
        context.add_init_script(script)
        page = context.new_page()
        page.goto(host.url)
        notices = page.locator("#host [role=alert]:visible").all_inner_texts()
        assert [said in notice for notice in notices] == ([True] if said else [])
        expect(page.locator("#site-front a").first).to_be_visible()


@pytest.mark.parametrize(
    ("agent", "way_out"),
    [(IPHONE, "x-safari-http://127"), ("Mozilla/5.0 (Linux; Android 14; wv) Instagram", "intent://127")],
)
def test_a_built_in_browser_offers_a_way_out_and_holds_the_download(browser, host, agent, way_out):
    with browser.new_context(user_agent=agent) as context:
        page = tab(context, host.url)
        assert page.locator("#site-leave").get_attribute("href").startswith(way_out)
        page.wait_for_load_state("networkidle")
        assert not [path for path in host.asked if "worker" in path]
        expect(page.get_by_text("The scorer has not started")).to_be_in_viewport()
        with page.expect_worker():
            page.get_by_role("button", name="Stay here").click()
        expect(page.get_by_text("The scorer has not started")).to_be_hidden()

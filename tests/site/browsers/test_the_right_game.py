"""Photos reach the game that they are from, whichever tab took them and whenever."""

from playwright.sync_api import expect

from support import photos
from support.browser import choose, photos_are_stored
from support.programs import needs
from support.site import (
    PATIENCE_MS,
    TOTALS,
    another_game,
    natively,
    new_game,
    plain_context,
    result,
    saved_games,
    settles,
    tab,
    totals,
    totals_on_screen,
)

pytestmark = needs("chromium")


def test_two_games_photographed_while_the_site_loads_and_the_next_after_a_night(browser, host):
    (second, second_totals), third = another_game(), another_game(78)[0][0]
    host.allows = lambda path: not path.endswith(".bin")
    with plain_context(browser) as context:
        choose(page := tab(context, host.url), photos.photo(1), photos.photo(2))
        page.locator("#new-game").click()
        choose(page, *second)
        host.allows = lambda _: True
        settles(page)
        totals_on_screen(page, second_totals)

        page.workers[0].evaluate("{ const now = Date.now; Date.now = () => now() + 14 * 3600e3; } 0")
        choose(page, third)
        totals_on_screen(page, natively(third))
        assert saved_games(page) == [TOTALS, second_totals, natively(third)]
        totals_on_screen(page, natively(third))

        page.workers[0].evaluate("{ const now = Date.now; Date.now = () => now() + 14 * 3600e3; } 0")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        totals_on_screen(page, {})


def test_two_tabs_follow_each_other_and_neither_loses_the_others_photos(browser, host):
    sheets, their_totals = another_game()
    host.allows = lambda path: not path.endswith(".bin")
    with plain_context(browser) as context:
        choose(one := tab(context, host.url), photos.photo(1), photos.photo(2))
        two = tab(context, host.url)  # which finds those photos waiting too
        host.allows = lambda _: True
        for page in (one, two):
            settles(page)
            totals_on_screen(page, TOTALS)
            expect(page.locator("body")).not_to_contain_text("could not keep", use_inner_text=True)

        new_game(one)
        totals_on_screen(two, {})
        choose(two, sheets[0])
        totals_on_screen(one, natively(sheets[0]))

        two.workers[0].evaluate("self.createImageBitmap = () => new Promise(() => {}); 0")
        choose(two, sheets[1])
        photos_are_stored(two)
        two.goto("about:blank")
        totals_on_screen(one, their_totals)
        assert saved_games(one) == [TOTALS, their_totals]


def test_the_worker_that_read_a_game_gives_way_to_a_new_one(browser, host):
    with plain_context(browser) as context:
        context.clock.install()
        choose(page := tab(context, host.url), photos.photo(1))
        settles(page)
        with page.expect_worker():
            context.clock.fast_forward("02:00")
        choose(page, photos.photo(2))
        assert totals(result(page)) == TOTALS and len(page.workers) == 1

        page.locator("#everyone").click()
        new_game(page)
        page.locator("#sample").click()
        page.locator("#everyone").click()
        expect(page.locator("#seats")).to_have_count(0)
        context.clock.fast_forward("02:00")
        choose(other := tab(context, host.url), another_game()[0][0])  # which changes the files under the first
        settles(other)
        page.locator("#language").click()
        expect(page.locator("#menu-history")).to_have_text("기록", timeout=PATIENCE_MS)
        assert "sample" in page.url and page.locator("#seats").count() == 0

"""Connections that stall or drop, and hosts that answer with something else."""

import gzip
from itertools import pairwise
from threading import Event

import pytest
from playwright.sync_api import expect

from support import photos
from support.browser import choose, phone
from support.programs import needs
from support.site import (
    PATIENCE_MS,
    TOTALS,
    has_started,
    is_offline_ready,
    natively,
    result,
    settles,
    totals,
    totals_on_screen,
)

pytestmark = needs("chromium")

PIECE = 2_500_000


def send(request, status, content, **headers):
    request.send_response(status)
    for name, value in headers.items():
        request.send_header(name.replace("_", "-"), value)
    request.end_headers()
    request.wfile.write(content)
    return True


def test_a_download_goes_on_from_where_it_stalled_or_dropped(browser, host):
    starts, is_over = [], Event()

    def in_pieces(request):
        if not request.path.startswith("/parts/python-"):
            return False
        content = (host.site / request.path[1:]).read_bytes()
        starts.append(start := int(request.headers.get("Range", "bytes=0-")[6:-1]))
        rest = {"Content_Range": f"bytes {start}-{len(content) - 1}/{len(content)}"} if start else {}
        send(request, 206 if start else 200, content[start:][:PIECE], Content_Length=len(content) - start, **rest)
        return bool(start) or is_over.wait(PATIENCE_MS / 1000) or True

    host.answers = in_pieces
    with phone(browser, host.url) as page:
        choose(page, photos.photo(1))
        expect(page.get_by_text("Waiting for the internet")).to_be_visible(timeout=PATIENCE_MS)
        assert totals(result(page)) == natively(photos.photo(1))
    is_over.set()
    assert starts[:2] == [0, PIECE] and starts == sorted(starts)


def test_a_host_whose_ranges_are_of_no_use_is_asked_for_the_whole_file(browser, host):
    resumes = []

    def badly(request):
        if not request.path.startswith("/parts/python-"):
            return False
        content = (host.site / request.path[1:]).read_bytes()
        resumes.append("Range" in request.headers)
        if not resumes[-1]:
            return sum(resumes) < 2 and send(request, 200, content[:PIECE], Content_Length=len(content))
        if sum(resumes) == 1:  # as GitHub Pages answered Firefox
            return send(request, 206, gzip.compress(content, 1)[PIECE:], Content_Encoding="gzip")
        return send(request, 416, b"")

    host.answers = badly
    with phone(browser, host.url) as page:
        has_started(page)
    assert sum(resumes) == 2 and (True, True) not in pairwise(resumes)


def test_a_cut_in_the_workers_own_scripts_and_then_a_login_page_are_waited_out(browser, host):
    host.allows = lambda path: "/worker/" not in path
    with phone(browser, host.url) as page:
        choose(page, photos.photo(1))
        for _ in range(3):
            page.wait_for_event("requestfailed", timeout=PATIENCE_MS)
        expect(page.get_by_text("Waiting for the internet")).to_be_visible()
        host.answers = lambda request: (
            "/page-" not in request.path and send(request, 200, b"<h1>Sign in</h1>", Content_Type="text/html")
        )
        host.allows = lambda _: True
        page.wait_for_event("response", lambda got: "service-worker" in got.url, timeout=PATIENCE_MS)
        expect(page.get_by_text("asks you to sign in")).to_be_visible()
        expect(page.locator("#host [role=alert]:visible")).to_have_count(0)
        host.answers = lambda _: False
        assert totals(result(page)) == natively(photos.photo(1))


def test_it_claims_to_work_offline_only_when_all_is_here_and_keeps_a_pdf_until_then(browser, host):
    host.allows = lambda path: "pdf-" not in path and "service-worker" not in path
    with phone(browser, host.url) as page:
        choose(page, photos.saved_as(photos.opened(photos.photo(2)), "PDF"), photos.photo(1))
        totals_on_screen(page, natively(photos.photo(1)))
        expect(page.locator("#dock")).to_contain_text("not been downloaded yet")
        expect(page.locator("html")).to_have_attribute("data-offline", "soon")
        host.allows = lambda _: True
        assert totals(result(page)) == TOTALS
        is_offline_ready(page)


def test_the_sample_game_never_comes_before_the_visitors_own(browser, host):
    host.allows = lambda path: "sample-" not in path and "python-" not in path
    with phone(browser, host.url) as page:
        page.locator("#sample").click()
        host.allows = lambda path: "sample-" not in path
        expect(page.locator("#trouble")).to_contain_text("not been downloaded yet", timeout=PATIENCE_MS)
        settles(page)
        host.allows = lambda _: True
        is_offline_ready(page)

        page.workers[0].evaluate("self.hear = onmessage; self.held = []; onmessage = (news) => held.push(news); 0")
        page.locator("#sample").click()
        choose(page, photos.photo(1))
        page.workers[0].evaluate("onmessage = hear; held.forEach(hear)")
        totals_on_screen(page, natively(photos.photo(1)))

        page.goto(f"{host.url}#/games/sample")
        expect(page.locator("#seats .taken")).to_have_count(3)
        choose(page, photos.photo(2))  # as from a picker that was open when the sample came
        totals_on_screen(page, TOTALS)


@pytest.mark.parametrize("stalls", [False, True])
def test_a_page_whose_script_does_not_come_says_so(browser, host, stalls):
    is_over = Event()
    host.allows = lambda path: "outbox.js" not in path or (stalls and is_over.wait(PATIENCE_MS / 1000))
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(host.url, wait_until="commit")
        expect(page.get_by_text("has not finished loading")).to_be_visible(timeout=PATIENCE_MS)
        page.screenshot()  # which waits until the page is drawn
        is_over.set()

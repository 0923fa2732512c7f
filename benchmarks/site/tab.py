"""The site in one Chromium tab, used through its page as a player would."""

import json
import mmap
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Any, NamedTuple

from playwright.sync_api import Page, sync_playwright

_PATIENCE_MS = 300_000
_SAMPLE_EVERY_S = 0.01
_HAS_SCORED = "n => document.querySelectorAll('#ranking td.total').length >= n && !('stale' in document.body.dataset)"


class Memory(NamedTuple):
    """In megabytes, of the tab's process: the page, the worker and the service worker."""

    resident: float
    own: float  # without what all of Chromium's processes share, which is mostly its code

    def __str__(self) -> str:
        return f"{self.resident:.0f} MB resident, {self.own:.0f} MB its own"


class Tab:
    def __init__(self, page: Page, url: str) -> None:
        self._page, self._url = page, url
        page.set_default_timeout(_PATIENCE_MS)

    def open(self) -> None:
        self._page.goto(self._url)

    def open_and_score(self, photos: Sequence[Path]) -> float:
        """Seconds from opening the address, in a new tab, to the verdict on the page."""
        old, self._page = self._page, self._page.context.new_page()
        old.close()
        self._page.set_default_timeout(_PATIENCE_MS)
        time.sleep(1)  # for the old tab's process to end
        start = time.perf_counter()
        self._page.goto(self._url)
        self.score(photos, sheets=len(photos))
        return time.perf_counter() - start

    def score(self, photos: Sequence[Path], sheets: int = 1) -> float:
        """Seconds from choosing them to the verdict on the page."""
        self._page.set_input_files("#photos", photos)
        start = time.perf_counter()
        self._page.wait_for_function(_HAS_SCORED, arg=sheets, polling=20)
        return time.perf_counter() - start

    def result(self) -> Any:
        with self._page.expect_download() as download:
            self._page.locator("#save-json").dispatch_event("click")
        return json.loads(download.value.path().read_bytes())

    def new_game(self) -> None:
        self._page.locator("#new-game").click()
        self._page.wait_for_selector("body:not([data-stale]):not(:has(#result))", state="attached")

    def delete_the_game(self) -> None:
        """So that the same photos count as new ones."""
        self._page.locator("#menu-history").click()
        self._page.locator(".saved [data-deletes] button").first.dispatch_event("click")
        self._page.wait_for_selector(".saved", state="detached")
        self._page.locator("#menu-score").click()
        self._page.wait_for_selector("#photos", state="attached")

    def wait_until_kept(self) -> None:
        self._page.wait_for_selector("html[data-offline=yes]", state="attached")

    def memory(self) -> Memory:
        return max(map(_resident, self._processes()))

    def peak_during(self, work: Callable[[], object]) -> Memory:
        """Sampled, since Chromium resets the system's own high-water mark."""
        processes, samples, is_done = self._processes(), list[Memory](), Event()

        def sample() -> None:
            while not is_done.wait(_SAMPLE_EVERY_S):
                samples.extend(map(_resident, processes))

        Thread(target=sample, daemon=True).start()
        try:
            work()
        finally:
            is_done.set()
        return max(samples, key=lambda each: each.own)

    def _processes(self) -> list[int]:
        browser = self._page.context.browser
        assert browser
        processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        return [each["id"] for each in processes if each["type"] == "renderer"]


def _resident(process: int) -> Memory:
    try:
        _, resident, shared, *_ = map(int, Path(f"/proc/{process}/statm").read_text().split())
    except OSError:  # a spare one that has ended
        return Memory(0, 0)
    return Memory(resident * mmap.PAGESIZE / 2**20, (resident - shared) * mmap.PAGESIZE / 2**20)


@contextmanager
def tab_at(url: str, is_low_end: bool = False) -> Iterator[Tab]:
    """With a profile on disk: a private window keeps all its storage in memory, and no compiled code."""
    with sync_playwright() as playwright, TemporaryDirectory() as profile:
        settings: Any = {"executable_path": shutil.which("chromium"), "viewport": {"width": 390, "height": 844}}
        flags = ["--no-proxy-server", *(["--enable-low-end-device-mode"] if is_low_end else [])]
        with playwright.chromium.launch_persistent_context(profile, args=flags, **settings) as context:
            context.on("dialog", lambda dialog: dialog.accept())
            yield Tab(context.pages[0], url)

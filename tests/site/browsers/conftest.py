"""These tests need a built site: `python3 scripts/run.py site -o DIR`, then FARMSTER_SITE=DIR."""

import os
from pathlib import Path

import pytest

from benchmarks.site.host import FileHost
from support.browser import chromium


@pytest.fixture(scope="session")
def site():
    if not (folder := os.environ.get("FARMSTER_SITE")):
        give_up = pytest.fail if os.environ.get("FARMSTER_NO_SKIPS") else pytest.skip
        give_up("the static site is tested only when FARMSTER_SITE names a built one")
    return Path(folder).resolve()


@pytest.fixture
def host(site):
    with FileHost(site) as started:
        yield started
    assert "outside" not in started.asked


@pytest.fixture(scope="module")
def browser(site):
    with chromium() as launched:
        yield launched

from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import sync_playwright
from starlette.routing import Mount, Router
from starlette.staticfiles import StaticFiles

from biasindex.browser.chromium import FEWER_FEATURES
from biasindex.loopback import serving
from tests.browser.chromium import find

SUB_PATH = "/watch/"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
SAME_EVERYWHERE = ["--font-render-hinting=none", "--disable-lcd-text", "--force-color-profile=srgb"]


@pytest.fixture(scope="module")
def browser():
    """Closed after each module: while Playwright is open, no other test can run an event loop."""
    with sync_playwright() as playwright:
        chromium = find(playwright) or pytest.fail("Chromium is missing. `make test` installs it.")
        yield playwright.chromium.launch(
            executable_path=chromium, args=[FEWER_FEATURES, *QUIET, *SAME_EVERYWHERE]
        )


@pytest.fixture(scope="module")
def host():
    """Gives the origin of a plain static host for a site."""
    with ExitStack() as hosts:
        yield cache(
            lambda site: hosts.enter_context(
                serving(Router([Mount(SUB_PATH, StaticFiles(directory=site, html=True))]))
            )
        )


@pytest.fixture
def visit(browser, host):
    """Open a page of a built site, served under a sub-path. Any console error fails the test."""
    problems = []
    with ExitStack() as opened:

        def open_page(site, path="", width=1280, **options):
            page = opened.enter_context(
                browser.new_context(viewport={"width": width, "height": 800}, **options)
            ).new_page()
            page.base = host(site) + SUB_PATH
            page.on("pageerror", problems.append)
            page.on("console", lambda message: message.type == "error" and problems.append(message.text))
            page.problems = problems
            page.goto(page.base + path)
            return page

        yield open_page
    assert problems == []

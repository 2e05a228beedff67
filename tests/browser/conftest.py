from contextlib import ExitStack
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

from biasindex.serve import site_server
from tests.browser.chromium import find

SUB_PATH = "/watch/"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
SAME_EVERYWHERE = ["--font-render-hinting=none", "--disable-lcd-text", "--force-color-profile=srgb"]


@pytest.fixture(scope="module")
def browser():
    """Closed after each module: while Playwright is open, no other test can run an event loop."""
    with sync_playwright() as playwright:
        chromium = find(playwright) or pytest.fail("Chromium is missing. `make test` installs it.")
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET + SAME_EVERYWHERE)


@pytest.fixture
def visit(browser):
    """Open a page of a built site, served under a sub-path. Any console error fails the test."""
    problems = []
    with ExitStack() as opened:

        def open_page(site, path="", width=1280, **options):
            server = opened.enter_context(site_server(site, 0, SUB_PATH))
            Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            opened.callback(server.shutdown)
            page = opened.enter_context(
                browser.new_context(viewport={"width": width, "height": 800}, **options)
            ).new_page()
            page.base = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
            page.on("pageerror", problems.append)
            page.on("console", lambda message: message.type == "error" and problems.append(message.text))
            page.problems = problems
            page.goto(page.base + path)
            return page

        yield open_page
    assert problems == []

"""`biasindex serve`, with a browser on it while its sources are edited."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
from playwright.sync_api import expect

from tests.site.market import files_of, pages

PATIENCE = {"timeout": 60_000}
WIDE = f"""# Figures
![A chart](/chart.svg)

|{" Heading |" * 20}
|{" ---: |" * 20}
|{" 1,000,000 |" * 20}
"""


@contextmanager
def served(market):
    command = [sys.executable, "-m", "biasindex", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=market.project.root, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[1] for line in server.stderr if (found := re.match(r"Serving at (\S+)", line)))
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=60)[1] and server.returncode == 0
        finally:
            server.kill()


def test_the_browser_follows_every_edit_and_shows_each_mistake(market, browser):
    market.run({"acme.example": pages("Ynnnn")}).write("_site/index.html", "Built for publishing")
    market.write("site/site.toml", 'base_url = "https://press.example/watch"')
    market.write(
        "site/static/chart.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="3000" height="90"/>'
    )
    market.write("site/content/notes/figures.md", '# Figures\n{% include "<b>typo.html" %}')
    with served(market) as address, browser.new_page(viewport={"width": 360, "height": 700}) as page:
        failure, refused = page.get_by_role("alert"), []
        page.on(
            "console", lambda message: "Content Security" in message.text and refused.append(message.text)
        )
        page.goto(f"{address}notes/figures/")
        expect(failure).to_contain_text("figures.md, line 2: there is no template called '<b>typo.html'")

        market.write("site/content/notes/figures.md", WIDE)
        expect(page.locator("h1")).to_have_text("Figures", **PATIENCE)
        page.wait_for_load_state()
        assert page.url == f"{address}watch/notes/figures/" and failure.count() == 0
        assert page.evaluate("[document.documentElement.scrollWidth, document.images[0].width > 0]") == [
            360,
            True,
        ]
        expect(page.locator("td").first).to_have_css("text-align", "right")

        # The templates folder did not exist until now.
        market.write("templates/content.html", "\n{{ none | bare_url }}")
        expect(failure).to_contain_text("content.html, line 2", **PATIENCE)
        expect(failure).to_have_css("position", "fixed")
        expect(page.locator("h1")).to_have_text("Figures")

        (market.project.root / "templates/content.html").unlink()
        market.write("site/site.toml", 'title = "Renamed"\nbase_url = "https://press.example/café/"')
        expect(page.locator(".wordmark")).to_have_text("Renamed", **PATIENCE)
        assert page.url == f"{address}caf%C3%A9/notes/figures/" and refused == []

        with httpx.Client(base_url=address, trust_env=False) as web:
            assert web.get("/").headers["location"] == "/caf%C3%A9/"
            style = web.get("/café/assets/base.css")
            assert style.headers["cache-control"] == "no-store"
            assert web.get(style.url, headers={"If-None-Match": style.headers["etag"]}).status_code == 200
            assert web.get("/café/acme.example", follow_redirects=True).is_success
            for path in ("/watch/", "/café/nobody/", "/café/%2e%2e/%2e%2e/site/site.toml"):
                missing = web.get(path)
                assert missing.status_code == 404 and "There is no such page" in missing.text
    assert files_of(market.site) == {"index.html": b"Built for publishing"}

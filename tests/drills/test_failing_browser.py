"""The browser dies or hangs while it draws the one page that stands between a company and a badge."""

import json
import signal
import threading
from contextlib import suppress

import psutil
import pytest

from biasindex.build import build_site
from biasindex.update import update
from tests.crawl.conftest import serve  # noqa: F401
from tests.drills.processes import (
    PATIENCE_SECONDS,
    ending,
    interrupt,
    run_until,
    running,
    wait_until,
    working_in,
)
from tests.drills.rounds import rounds
from tests.update.market import Market, listing, standing
from tests.update.test_browser import conceding

# A word that only that process has in its command line.
BROWSER, RENDERER, DRIVER = "--remote-debugging-pipe", "--type=renderer", "run-driver"
# About when the browser starts, and when it has drawn the last page.
BROWSING_CPU_SECONDS = (1.5, 6)
HIDING = b"HTTP/1.1 200 OK\r\nContent-Type: text/css\r\n\r\n.aside { display: none }"


def processes_with(word, folder):
    found = []
    for each in working_in(folder):
        with suppress(psutil.Error):
            line = " ".join(each.cmdline())
            found += [each] * (word in line and (word == RENDERER or "--type=" not in line))
    return found


def send(number, word):
    def harm(update, folder):
        wait_until(lambda: processes_with(word, folder) or update.poll() is not None, f"none has {word}")
        for victim in processes_with(word, folder):
            with suppress(psutil.NoSuchProcess):
                victim.send_signal(number)

    return harm


HARMS = {
    "browser killed": send(signal.SIGKILL, BROWSER),
    "renderer killed": send(signal.SIGKILL, RENDERER),
    "driver killed": send(signal.SIGKILL, DRIVER),
    "browser hangs": send(signal.SIGSTOP, BROWSER),
    "renderer hangs": send(signal.SIGSTOP, RENDERER),
    "update killed": lambda update, _: update.kill(),
    "Ctrl-C": lambda update, _: interrupt(update),
}


class Hider:
    """Its first page hides a concession with a style sheet, which is served only once `go_on` is set."""

    def __init__(self, folder, serve):  # noqa: F811
        folder.mkdir()
        self.folder, self.market = folder, Market(folder, serve)
        self.asked, self.go_on = threading.Event(), threading.Event()
        listing(site := self.market.add("acme"), {"/vs/0": conceding("acme 0")})
        site.routes["/site.css"] = self._style_sheet

    def _style_sheet(self, out):
        self.asked.set()
        self.go_on.wait(PATIENCE_SECONDS)
        out.write(HIDING)

    def has_badge(self):
        if not self.market.store.run_count():
            return False
        site = build_site(self.market.project, cards=False).folder
        return json.loads((site / "acme.example.json").read_bytes())["badge"]

    def is_found_out_next_time(self):
        return standing(update(self.market.project, judge=self.market.judge)) == "ranked"


@pytest.mark.parametrize(
    "harm", [pytest.param(name, marks=[pytest.mark.long] * (name != "browser killed")) for name in HARMS]
)
def test_a_page_that_was_being_drawn_earns_nothing(harm, tmp_path, serve, with_browser, outcomes):  # noqa: F811
    for number, _ in enumerate(rounds(1, 3)):
        hider = Hider(tmp_path / str(number), serve)
        with running(hider.folder, "update") as process:
            assert hider.asked.wait(PATIENCE_SECONDS)
            HARMS[harm](process, hider.folder)
            hider.go_on.set()
            said = ending(process)
        if harm in ("update killed", "Ctrl-C"):
            assert not (hider.market.store.run_count() or hider.market.store.has_held_run())
            assert hider.is_found_out_next_time()
        else:
            pages = hider.market.pages()
            assert (process.returncode, pages["/vs/0"].skip_reason) == (0, "not_drawn"), said
            assert pages["/vs/2"].seen_in_browser, "The browser starts again for the other pages."
            assert "Fair player" not in said
        outcomes[harm] += 1


@pytest.mark.long
@pytest.mark.parametrize("harm", [name for name in HARMS if "hangs" not in name and "renderer" not in name])
def test_no_moment_gives_a_badge(harm, tmp_path, serve, with_browser, outcomes):  # noqa: F811
    for number, chance in enumerate(rounds(1, 10)):
        hider = Hider(tmp_path / str(number), serve)
        hider.go_on.set()
        with running(hider.folder, "update") as process:
            run_until(process, chance.uniform(*BROWSING_CPU_SECONDS))
            HARMS[harm](process, hider.folder)
            ending(process)
        assert not hider.has_badge()
        outcomes["run stored" if hider.market.store.run_count() else "no run"] += 1
        assert hider.is_found_out_next_time()

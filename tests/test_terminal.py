import os
import signal
import subprocess
import sys
import threading
from itertools import pairwise

import pytest

from biasindex import __version__
from biasindex.check import Checker, PageRequest
from biasindex.crawl import page_fetcher
from tests.crawl.conftest import no_name_resolves, serve  # noqa: F401
from tests.update.market import ObedientJudge, page

BIASINDEX = (sys.executable, "-m", "biasindex")
ESCAPES = "\x1b]0;title\x07\x9b2J\u202e"


@pytest.fixture
def site(serve):  # noqa: F811
    return serve()


@pytest.fixture
def draft(tmp_path):
    (path := tmp_path / "draft.html").write_text(
        page(f"Café ✓ {ESCAPES}", note=f"Acme {ESCAPES}").body, "utf-8"
    )
    return path


def test_version(cli):
    assert cli("--version").stdout == f"biasindex {__version__}\n"


@pytest.mark.parametrize("command", ["extract", "check"])
def test_escapes_in_pages_and_file_names_stay_text(cli, draft, command):
    result = cli(command, draft, f"missing{ESCAPES}")
    assert "Acme" in result.stdout or "Café" in result.stdout
    assert "missing" in result.stderr
    assert not set("\x1b\x07\x9b\u202e") & set(result.stdout + result.stderr)


def test_an_ascii_terminal_gets_escapes_and_no_crash(cli, draft):
    assert r"Caf\xe9" in cli("check", draft, env={"PYTHONIOENCODING": "ascii"}).stdout


def test_a_closed_pipe_ends_quietly(draft):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*BIASINDEX, "extract", draft], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.stderr == b""


def test_ctrl_c_does_not_wait_for_a_silent_host(site):
    asked, ended = threading.Event(), threading.Event()
    site.routes["/robots.txt"] = lambda out: (asked.set(), ended.wait(120))
    with subprocess.Popen(
        [*BIASINDEX, "check", f"{site.origin}/a"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        asked.wait(120)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=25)[1], process.returncode) == (b"", 130)
    ended.set()


def test_checking_many_pages_of_a_site_is_polite(site, market, monkeypatch):
    market.write("site/site.toml", "[crawl]\ndelay_seconds = 0.1")
    site.routes |= {"/a": page("A"), "/b": page("B")}
    checker = Checker(market.project.root, ObedientJudge(), allow_private=True)
    requests = [PageRequest.of(f"{site.origin}/{path}") for path in "ab"]
    assert [result.title for result in checker.check_all(requests)] == ["A", "B"]
    monkeypatch.setattr(page_fetcher, "MEMORY_SECONDS", 0)
    checker.check(requests[0])
    assert site.paths == ["/robots.txt", "/a", "/b", "/robots.txt", "/a"]
    assert all(later.at - earlier.at >= 0.09 for earlier, later in pairwise(site.requests))

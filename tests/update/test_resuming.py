import subprocess
import sys
import threading
from collections import Counter

import pytest

from biasindex.errors import BiasIndexError
from biasindex.store.writer import Writer
from tests.update.market import page


def test_a_killed_update_repeats_no_finished_fetch(market, cli):
    site = market.add("acme", pages=4)
    reached, killed = threading.Event(), threading.Event()
    site.routes["/vs/2"] = lambda out: (reached.set(), killed.wait(120))
    with subprocess.Popen([sys.executable, "-m", "biasindex", "update"], cwd=market.project.root) as process:
        reached.wait(120)
        process.kill()
    killed.set()
    assert market.store.run_count() == 0
    site.routes["/vs/2"] = page("acme 2")
    result = cli("update", "--project", market.project.root)
    assert result.returncode == 0 and "Checked 4 pages of 1 company" in result.stdout
    assert [path for path, times in Counter(site.paths).items() if times > 1] == ["/robots.txt", "/vs/2"]
    assert all(seen.verdict_key for seen in market.pages().values())


def test_an_interrupted_judge_is_not_paid_twice(market, monkeypatch):
    site = market.add("acme")
    assess = market.judge.assess

    def interrupted(document, publisher):
        if document.title != "acme 0":
            raise KeyboardInterrupt
        return assess(document, publisher)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(market.judge, "assess", interrupted)
        market.run()
    market.run()
    assert market.judge.titles == ["acme 1", "acme 2"] and site.paths == ["/robots.txt"]


def test_a_week_old_journal_is_fetched_again_but_its_verdicts_stand(market, monkeypatch):
    site = market.add("acme")

    def full_disk(self, run):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(Writer, "hold", full_disk)
        market.run()
    site.routes["/vs/0"] = page("acme 0", 5)
    market.run(1)
    assert market.judge.titles == ["acme 0"]


def test_a_second_update_is_refused_before_it_fetches(market):
    site = market.add("acme")
    with market.store.writing(), pytest.raises(BiasIndexError, match="another update"):
        market.run()
    assert not site.requests

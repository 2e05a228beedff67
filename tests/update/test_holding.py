import pytest

from biasindex.errors import InputError
from biasindex.update import accept, discard
from tests.update.market import ObedientJudge, page


def rewrite(site, reply):
    site.routes |= {path: reply(path) for path in site.routes if path.startswith("/vs/")}


def test_a_run_that_loses_a_third_waits_to_be_accepted(market):
    site = market.add("acme", pages=5)
    market.add("bolt", pages=10)
    market.run()
    rewrite(site, lambda path: 404)
    summary = market.run(1)
    assert summary.failed and summary.held == ["5 of 15 pages lost their verdict"]
    assert all(seen.verdict_key for seen in market.pages().values())
    assert "  acme.example: Fair player -> No comparisons" in accept(market.project)
    assert {seen.skip_reason for seen in market.pages().values()} == {"gone"}
    with pytest.raises(InputError, match="no run is held"):
        accept(market.project)


def test_a_swing_is_held_and_its_verdicts_outlive_discarding_it(market):
    site = market.add("acme", pages=5)
    market.run()
    rewrite(site, lambda path: page(path, 5))
    assert market.run(1).held == ["red flags went from 0 to 25"]
    discard(market.project)
    assert not market.run(2, hold=False).failed
    assert market.judge.titles == [] and market.store.run_count() == 2 and market.rows("verdicts") == 10


def test_a_small_index_is_not_held_over_a_page(market):
    site = market.add("acme", pages=2, flags=5)
    market.run()
    site.routes["/vs/0"] = 404
    assert not market.run(1).held


def test_deliberate_changes_are_not_held(market):
    acme, _, _ = (market.add(name, pages=6, flags=5) for name in ("acme", "bolt", "cog"))
    market.run()
    market.listed["bolt"]["exclude"] = ["/vs/*"]
    del market.listed["cog"]
    market.add("dart", pages=6, flags=5)
    summary = market.run(1)
    assert not summary.held and not market.pages("bolt")
    assert not market.company("cog").listed and len(market.pages("cog")) == 6
    assert any("cog.example" in line for line in summary.lines())
    market.judge = ObedientJudge("two")
    rewrite(acme, page)
    assert not market.run(2).held

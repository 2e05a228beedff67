import pytest

from biasindex.errors import InputError
from biasindex.update import accept, discard
from tests.crawl.web import redirect, urlset
from tests.update.market import ObedientJudge, listing, page, standing


def rewrite(site, reply):
    site.routes |= {path: reply(path) for path in site.routes if path.startswith("/vs/")}


def test_a_run_that_loses_a_third_waits_to_be_accepted(market):
    site = market.add("acme", pages=5)
    market.add("bolt", pages=10)
    market.run()
    site.routes = {"/sitemap.xml": urlset("/about")}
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
    del site.routes["/vs/0"]
    listing(site, {})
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


@pytest.mark.parametrize("loss", ["pages", "host", "none"])
def test_a_ranked_company_that_turns_fair_by_losing_pages_is_held(market, serve, loss):
    market.add("acme")
    blog = serve()
    listing(blog, {"/vs/cog": page("cog", 5)})
    market.listed["acme"]["hosts"].append(blog.origin)
    assert standing(market.run()) == "ranked"
    if loss == "host":
        market.listed["acme"]["hosts"].pop()
    elif loss == "pages":
        blog.routes = {"/sitemap.xml": urlset("/about")}
    else:
        blog.routes["/vs/cog"] = page("cog", 0)
    summary = market.run(1)
    assert standing(summary) == "fair_player" and summary.published == (loss == "none")
    assert summary.held == ["acme.example would become a fair player after losing 1 page"] * (loss != "none")


def test_any_run_can_be_held_for_review(market, cli):
    market.add("acme")
    summary = market.run(hold="always")
    assert not summary.failed and "held for review" in list(summary.lines())[-1]
    assert market.store.has_held_run() and market.store.run_count() == 0
    assert "Give one of them" in cli("update", "--hold", "--accept", "--project", market.project.root).stderr


def test_a_company_that_turns_fair_by_deleting_pages_of_unclear_type_is_held(market):
    site = market.add("acme")
    fair_only = dict(site.routes)
    listing(site, {f"/vs/{rival}": page(rival, 5, "UNSURE") for rival in ("bolt", "cog", "dart")})
    assert standing(market.run()) == "too_unclear"
    site.routes = fair_only
    assert market.run(1).held == ["acme.example would become a fair player after losing 3 pages"]


@pytest.mark.parametrize(("target", "held"), [("/compare{}", []), ("/compare/all", ["5 of 6 pages"])])
def test_pages_that_move_are_not_lost_unless_they_merge(market, target, held):
    site = market.add("acme", pages=6, flags=3)
    market.run()
    old = {path: site.routes.pop(path) for path in list(site.routes) if path.startswith("/vs/")}
    listing(site, {target.format(path): reply for path, reply in old.items()})
    site.routes |= {path: redirect(target.format(path)) for path in old}
    assert market.run(1).held == [f"{pages} lost their verdict" for pages in held]

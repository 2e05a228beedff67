from biasindex.update import plan
from tests.crawl.web import redirect
from tests.update.market import FIRST_DAY, page


def test_standings_are_those_of_the_site_after_corrections(market):
    site = market.add("acme", flags=2)
    market.run(-1)
    market.project.site.joinpath("corrections.yml").write_text(
        f"- {{url: '{site.origin}/vs/0', reason: Misread, date: 2026-12-29, best_at_everything: no}}"
    )
    assert market.run().reviews[0].after.red_flags == 5


def test_a_week_in_which_nothing_was_read_says_so_once(market):
    site = market.add("acme", pages=5)
    assert "No page could be read" not in "\n".join(market.run().lines())
    site.routes = dict.fromkeys(["/", *site.routes], 403)
    summary = market.run(1)
    text = "\n".join(summary.lines())
    assert not summary.failed and market.pages()["/vs/0"].last_read == FIRST_DAY
    assert "No page could be read" in text and text.count("refused our crawler") == 1


def test_pages_that_lead_elsewhere_are_named_as_trouble(market):
    market.add("acme").routes["/vs/0"] = redirect("https://blog.acme.example/vs/0")
    assert "1 page led off its hosts" in "\n".join(market.run().lines())


def test_a_dry_run_with_a_free_judge_quotes_no_price(market):
    market.add("acme")
    text = "\n".join(plan(market.project).lines())
    assert "under a minute" in text and "$" not in text


def test_a_dry_run_does_not_call_an_unpriced_judge_free(market):
    market.add("acme")
    with (market.project.site / "site.toml").open("a") as settings:
        settings.write('[judge]\nchat_url = "https://models.example/v1"\nchat_model = "small"\n')
    assert "chat judge: unknown, for 3 unjudged pages" in "\n".join(
        plan(market.project, judge="chat").lines()
    )


def test_a_page_that_was_cut_is_named(market):
    site = market.add("acme")
    site.routes["/vs/1"] = page("long", note="<p>There is more to say about this than fits. " * 4000)
    assert f"characters:\n  {site.origin}/vs/1\n" in "\n".join(market.run().lines())
    assert [seen.truncated for seen in market.pages().values()] == [False, True, False]

import shutil
import threading
from datetime import timedelta

import pytest

from biasindex.errors import BiasIndexError, InputError
from biasindex.store.records import CompanyResult, Observation, Run
from biasindex.update import accept, plan
from tests.crawl.web import Reply, index, links, redirect, urlset
from tests.update.market import FIRST_DAY, GERMAN, ObedientJudge, listing, page, standing


def test_a_first_run_reaches_the_store_and_the_summary(market):
    market.add("acme", flags=4).routes["/vs/2"] = (
        "<html lang='de'><p>" + "Das ist ein Vergleich und nicht mehr. " * 9
    )
    market.add("bolt", flags=2)
    summary = market.run()
    assert [bool(seen.verdict_key) for seen in market.pages().values()] == [True, True, False]
    assert not summary.failed and summary.skipped == {"not_english": 1}
    text = "\n".join(summary.lines())
    assert "Checked 6 pages of 2 companies" in text and "Not in English" in text
    assert "bolt.example: New -> Ranked 1st, the worst (6 red flags)" in text


def test_only_new_text_is_judged_or_stored(market):
    site = market.add("acme")
    site.routes["/vs/1"] = page("acme 1", tagged=False)
    market.run()
    market.run(1)
    assert market.judge.titles == [] and market.rows("observations") == 3
    assert sorted(r.path for r in site.requests if "If-None-Match" in r.headers) == ["/vs/0", "/vs/2"]
    site.routes["/vs/2"] = page("acme 2", 5)
    market.run(2)
    assert market.judge.titles == ["acme 2"] and market.rows("observations") == 4
    assert market.pages()["/vs/2"].first_seen == FIRST_DAY


@pytest.mark.parametrize("damage", [b"", b"not a database" * 999])
def test_a_lost_cache_costs_no_verdict(market, damage):
    market.add("acme")
    market.run()
    (market.project.cache / "update.sqlite").write_bytes(damage)
    market.run(1)
    assert market.judge.titles == [] and market.rows("observations") == 3


def test_a_new_judge_reads_unchanged_pages_from_the_cache(market):
    market.add("acme")
    market.run()
    market.judge = ObedientJudge("two")
    market.run(1)
    assert sorted(market.judge.titles) == ["acme 0", "acme 1", "acme 2"]


def test_the_same_text_counts_twice_and_is_judged_once(market):
    site = market.add("acme", pages=2)
    site.routes["/vs/1"] = site.routes["/vs/0"]
    assert market.run().reviews[0].after.pages_scored == 2
    assert len(market.judge.titles) == 1


@pytest.mark.parametrize("trouble", [500, 403, lambda out: None], ids=["5xx", "blocked", "hang-up"])
def test_a_bad_week_keeps_the_verdict_for_a_while(market, trouble):
    site = market.add("acme")
    market.run()
    market.run(1)
    good, read = site.routes["/vs/0"], market.pages()["/vs/0"]
    site.routes["/vs/0"] = trouble
    for week in (2, 5):
        market.run(week)
        assert market.pages()["/vs/0"] == read._replace(last_read=FIRST_DAY + timedelta(weeks=1))
    market.run(6)
    assert market.pages()["/vs/0"].verdict_key is None
    site.routes["/vs/0"] = good
    market.run(7)
    assert market.pages()["/vs/0"] == read and market.judge.titles == []


def test_a_blocked_company_keeps_its_standing_and_then_is_not_measured(market):
    site = market.add("acme")
    market.run(hold="always")
    accept(market.project)
    shutil.rmtree(market.project.cache)
    site.routes = dict.fromkeys(["/robots.txt", "/", *site.routes], 403)
    assert standing(market.run(1)) == "fair_player"
    assert len(site.requests) == 3
    assert standing(market.run(5)) == "not_measured"
    assert market.company().status == "unreachable"


@pytest.mark.parametrize("is_whole", [True, False], ids=["every page", "only the copies"])
def test_a_block_turns_no_copy_or_translation_into_doubt(market, is_whole):
    site = market.add("acme")
    canonical = '<link rel="canonical" href="/vs/{}">'
    others = {f"/vs/{at}.html": page(f"acme {at}", head=canonical.format(at)) for at in range(3)}
    others |= {f"/vs/old-{at}": redirect(f"/vs/{at}") for at in range(3)}
    listing(site, others | {f"/de/vs/rivale-{at}": f"{GERMAN} {at}" for at in range(9)})
    assert standing(market.run()) == "fair_player"
    site.routes |= dict.fromkeys(
        site.routes.keys() - {"/sitemap.xml"} if is_whole else others, Reply(status=400)
    )
    assert standing(market.run(1)) == "fair_player"
    assert standing(market.run(5)) == ("not_measured" if is_whole else "too_unclear")


def test_a_known_page_is_checked_until_it_is_gone(market):
    site = market.add("acme")
    market.run()
    site.routes["/sitemap.xml"] = urlset("/vs/0", "/vs/1")
    market.run(1)
    assert market.pages()["/vs/2"].verdict_key
    site.routes["/vs/2"] = 410
    market.run(2)
    assert (market.pages()["/vs/2"].skip_reason, market.pages()["/vs/2"].verdict_key) == ("gone", None)
    market.run(3)
    assert "/vs/2" not in market.pages() and "/vs/2" not in site.paths


@pytest.mark.parametrize("word", ["FAIL", "CRASH", "STOP"])
def test_changed_text_never_keeps_its_old_score(market, word):
    site = market.add("acme")
    market.run()
    site.routes["/vs/0"] = page("acme 0", note=word)
    summary = market.run(1)
    assert summary.failed and word in next(summary.problems())
    assert (market.pages()["/vs/0"].skip_reason, market.pages()["/vs/0"].verdict_key) == ("unjudged", None)
    market.run(2)
    assert market.judge.titles == ["acme 0"]


def test_a_stopped_judge_is_asked_no_more(market):
    market.add("acme").routes["/vs/0"] = page("acme 0", note="STOP")
    assert standing(market.run()) not in ("fair_player", "no_comparisons")
    assert market.judge.titles == ["acme 0"]


def test_no_network_fails_and_changes_nothing(market):
    site = market.add("acme")
    market.run()
    site.stop()
    market.listed["bolt"] = {"domain": "bolt.example"}
    with pytest.raises(BiasIndexError, match="No host answered"):
        market.run(1)
    assert market.store.run_count() == 1 and not market.store.has_held_run()


def test_redirects_neither_leave_the_company_nor_count_a_page_twice(market):
    site, other = market.add("acme", pages=5), market.add("bolt", pages=0)
    other.routes["/vs/theirs"] = site.routes["/new"] = site.routes["/private"] = page("elsewhere")
    site.routes |= {"/vs/0": redirect(f"{other.origin}/vs/theirs"), "/vs/1": redirect("/vs/2")}
    site.routes |= {"/vs/3": redirect("/new"), "/vs/4": redirect("/private")}
    market.listed["acme"]["exclude"] = ["/private"]
    market.run()
    assert [seen.skip_reason for seen in market.pages().values()] == [
        "off_site",
        "redirected",
        None,
        None,
        "excluded",
    ]
    assert "/vs/theirs" not in other.paths and "/private" not in site.paths


def test_hubs_home_links_and_extras_find_what_the_sitemap_leaves_out(market):
    site = market.add("acme", pages=0)
    site.routes |= {
        "/": links("/compare"),
        "/compare": Reply(links("/compare?page=2"), headers={"ETag": "1"}),
    }
    site.routes |= {"/compare?page=2": links("/vs/a"), "/vs/a": page("a"), "/why": page("why")}
    market.listed["acme"]["extra_urls"] = [f"{site.origin}/why"]
    market.run()
    assert sorted(market.judge.titles) == ["a", "why"]


@pytest.mark.parametrize(
    ("routes", "expected"),
    [
        ({"/sitemap.xml": urlset("/about")}, "no_comparisons"),
        ({"/sitemap.xml": 404}, "not_measured"),
        ({"/sitemap.xml": 500}, "not_measured"),
        ({"/robots.txt": "User-agent: *\nDisallow: /"}, "not_measured"),
        ({"/sitemap.xml": 404, "/": links("/vs/lesson")}, "not_measured"),
        ({"/sitemap.xml": 404, "/": links("/vs/0", "/vs/1", "/vs/2")}, "fair_player"),
        ({"/sitemap.xml": index("/1", "/2"), "/1": urlset("/about"), "/2": 500}, "not_measured"),
        ({"/sitemap.xml": index("/1", "/2"), "/1": urlset("/vs/lesson"), "/2": 500}, "too_unclear"),
        (
            {"/sitemap.xml": index("/1", "/2"), "/1": urlset("/vs/0", "/vs/1", "/vs/2"), "/2": 500},
            "too_unclear",
        ),
    ],
)
def test_failed_discovery_is_never_a_clean_standing(market, routes, expected):
    market.add("acme").routes |= {"/vs/lesson": page("lesson", note="LESSON"), **routes}
    assert standing(market.run()) == expected


def test_one_company_leaves_the_others_alone(market):
    market.add("acme")
    other = market.add("bolt")
    market.add("cog")
    market.run()
    before = market.pages("bolt")
    del market.listed["cog"]
    market.run(1, companies=["https://www.Acme.example/"])
    assert not other.requests and market.pages("bolt") == before and market.company("cog").listed
    with pytest.raises(InputError, match=r"Did you mean 'acme\.example'"):
        market.run(1, companies=["acne.example"])


def test_an_empty_list_names_the_next_step(market):
    with pytest.raises(InputError, match="biasindex add"):
        market.run()


def test_a_page_from_a_snapshot_is_checked_like_any_other(market):
    site = market.add("acme", pages=0)
    site.routes["/old"] = page("old")
    day = FIRST_DAY - timedelta(days=9)
    seen = Observation("acme.example", f"{site.origin}/old", day, skip_reason="self_promotion_only")
    with market.store.writing() as writer:
        writer.hold(Run(day, "snapshot", [CompanyResult(site.company())], [seen]))
        writer.accept()
    market.run()
    assert market.pages()["/old"].verdict_key and market.pages()["/old"].first_seen == day


def test_a_dry_run_needs_no_key_and_writes_nothing(market, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    site = market.add("acme")
    site.routes["/robots.txt"] = "User-agent: *\nCrawl-delay: 0.1"
    found = plan(market.project, judge="luna")
    assert found.seconds == pytest.approx(0.3) and found.unjudged == 3 and found.most_dollars > 0
    assert f"  {site.origin}/vs/2" in found.lines()
    assert site.paths == ["/robots.txt", "/sitemap.xml", "/"]
    assert [path.name for path in market.project.root.iterdir()] == ["site"]


@pytest.mark.parametrize("origin", ["https://acme.example", "https://www.acme.example"])
def test_a_bare_domain_is_crawled_under_whichever_name_answers(market, origin):
    site = market.add("acme")
    market.listed["acme"] = {"domain": "acme.example"}
    market.run(routes={origin: site.origin})
    assert [seen.url for seen in market.pages().values()] == [f"{origin}/vs/{n}" for n in range(3)]
    assert {request.headers["Host"] for request in site.requests} == {origin.removeprefix("https://")}


def test_a_named_sitemap_that_is_gone_may_have_listed_comparisons(market):
    site = market.add("acme")
    site.routes |= {"/1": site.routes["/sitemap.xml"], "/sitemap.xml": index("/1", "/gone")}
    market.add("bolt").routes = {"/robots.txt": "Sitemap: /gone"}
    assert standing(market.run()) == "too_unclear"
    assert market.company("bolt").status == "no_sitemap"


def test_a_post_on_a_companys_forum_is_not_its_self_promotion(market):
    entries = "".join(
        f"<h2>{n}. {name}</h2><p>Fine.</p>" for n, name in enumerate(["Acme", "Boltly", "Cogsy"], 1)
    )
    site = market.add("acme", pages=1)
    site.routes["/vs/0"] = page("The 3 best CRM tools").body.replace("</main>", f"{entries}</main>")
    hosts = ["acme.example", "community.acme.example"]
    market.listed["acme"]["hosts"] = hosts
    run = market.run(routes={f"https://{host}": site.origin for host in hosts}).run
    signals = {verdict.key: verdict.self_promotion.confidence for verdict, _ in run.verdicts}
    assert {seen.url: signals[seen.verdict_key] for seen in run.observations} == {
        "https://acme.example/vs/0": "high",
        "https://community.acme.example/vs/0": None,
    }


def test_a_new_method_reads_every_page_again(market, monkeypatch):
    site = market.add("acme")
    market.run()
    monkeypatch.setattr("biasindex.method.METHOD_VERSION", "next")
    market.run(1)
    assert not any("If-None-Match" in request.headers for request in site.requests)


def test_a_folder_called_it_is_left_to_the_pages_language(market):
    site = market.add("acme", pages=1)
    site.routes |= {"/sitemap.xml": urlset("/it/vs/0", "/vs/0", "/it/vs/desk"), "/it/vs/desk": page("desk")}
    site.routes["/it/vs/0"] = GERMAN
    market.run()
    assert [path for path, seen in market.pages().items() if seen.verdict_key] == ["/it/vs/desk", "/vs/0"]


def test_a_run_dated_in_the_future_is_named_before_anything_is_fetched(market):
    site = market.add("acme")
    market.run(9)
    with pytest.raises(InputError, match="000001"):
        market.run()
    assert not site.requests


def test_pages_are_judged_side_by_side_while_the_crawl_goes_on(market, monkeypatch):
    site = market.add("acme")
    together, assess = threading.Barrier(3, timeout=60), market.judge.assess

    def last_page(out):
        together.wait()
        out.write(b"HTTP/1.0 404 Not Found\r\n\r\n")

    site.routes["/vs/2"] = last_page
    market.judge.concurrency = 2
    monkeypatch.setattr(market.judge, "assess", lambda *page: (together.wait(), assess(*page))[1])
    assert market.run().judged == 2


def test_users_pages_are_left_out_until_the_publisher_brings_them_back(market):
    site = market.add("acme")
    listing(site, {"/templates/a-vs-b": page("a", 5), "/community/c-vs-d": page("c", 5)})
    summary = market.run()
    assert standing(summary) == "fair_player" and "/community/, /templates/" in "".join(summary.lines())
    market.listed["acme"]["include"] = ["/templates/"]
    assert standing(market.run(1)) == "ranked" and "/community/c-vs-d" not in site.paths

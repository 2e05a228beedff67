"""Crawl, judge, store, rank and render together. Only what any good judge would find is asserted."""

import json
from datetime import timedelta
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

from biasindex.build import build_site
from biasindex.demo.vendors import load_vendors
from biasindex.method import STANDINGS
from biasindex.review.edition import edition_of
from tests.demo.fixtures import DEMO_DAY


@pytest.fixture(scope="module")
def site(demo):
    return demo.root / "_site"


@pytest.fixture(scope="module")
def html(site):
    return {
        file.relative_to(site).as_posix(): BeautifulSoup(file.read_bytes(), "lxml")
        for file in site.rglob("*.html")
    }


def record(site, name):
    return json.loads((site / f"{name}.example.json").read_bytes())


def pages(site, name):
    return {urlsplit(page["url"]).path: page for page in record(site, name)["pages"]}


def standings(site, name):
    return [edition["standing"] for edition in record(site, name)["history"]]


def test_every_vendor_is_listed_and_every_standing_is_shown(site):
    companies = json.loads((site / "companies.json").read_bytes())["companies"]
    assert {each["domain"] for each in companies} == {vendor.listing.domain for vendor in load_vendors()}
    assert {each["standing"] for each in companies} == set(STANDINGS)
    assert {each["run_date"] for each in companies} == {str(DEMO_DAY)}


def test_every_page_says_that_it_is_made_up(html):
    assert [name for name, page in html.items() if "is made up" not in page.get_text()] == []


def test_no_link_is_broken_or_leads_to_the_loopback_server(site, html):
    links = {
        urljoin(f"https://index.example/{name}", tag.get("href") or tag["src"])
        for name, page in html.items()
        for tag in page.select("[href], [src]")
    }
    own = [site / unquote(url.path[1:]) for url in map(urlsplit, links) if url.netloc == "index.example"]
    assert len(own) > 50
    assert [path for path in own if not (path.is_file() or (path / "index.html").is_file())] == []
    assert [link for link in links if "127.0.0.1" in link] == []


def test_the_shameless_vendor_leads_and_ranks_itself_first(site):
    blazedesk = record(site, "blazedesk")
    assert (blazedesk["rank"], blazedesk["ranks_itself_first"]) == (1, 2)


def test_a_fair_roundup_is_no_self_promotion_and_its_vendor_earns_a_badge(site):
    kindreply = record(site, "kindreply")
    assert (kindreply["standing"], kindreply["ranks_itself_first"]) == ("fair_player", 0)
    assert "Fair player" in (site / "kindreply.example" / "badge.svg").read_text()
    assert "No current badge" in (site / "blazedesk.example" / "badge.svg").read_text()


def test_one_vendor_reforms_and_another_worsens(site):
    helpmere, slotheron = standings(site, "helpmere"), standings(site, "slotheron")
    assert (helpmere[0], helpmere[-1]) == ("ranked", "fair_player")
    assert (slotheron[0], slotheron[-1]) == ("fair_player", "ranked")


def test_failure_never_reads_as_fairness(site):
    assert record(site, "deskwarden")["standing"] == "not_measured"


def test_pages_that_scripts_draw_are_read(site):
    assert record(site, "calendrift")["pages_unread"] == 0
    assert "/compare/slotheron" in pages(site, "calendrift")


def test_a_site_that_is_down_keeps_dated_verdicts_until_it_is_back(site):
    last_week = str(DEMO_DAY - timedelta(weeks=1))
    assert {page["last_read"] for page in pages(site, "bookfinch").values()} == {last_week}
    assert {page["last_read"] for page in pages(site, "ledgerlark").values()} == {None}


def test_the_correction_is_applied_and_shown(site, html):
    page = pages(site, "billowby")["/compare/ledgerlark"]
    assert page["answers"]["q3"] == "no"
    assert page["corrections"][0]["reason"] in html["billowby.example/index.html"].get_text()


def test_the_latest_week_has_new_flags_to_review(demo):
    with edition_of(demo) as edition:
        queue = edition.index.rows("queue", domain=None, week=str(DEMO_DAY), url=None)
    assert "new_flag" in {row["why"] for row in queue}


def test_vendors_that_write_about_each_other_get_a_head_to_head(html):
    page = html["blazedesk.example/vs/kindreply.example/index.html"]
    assert page.select('a[href^="https://blazedesk.example/compare/kindreply"]')
    assert page.select('a[href^="https://kindreply.example/compare/blazedesk"]')


def test_the_first_edition_has_the_removed_page_and_lacks_the_new_one(demo, site, tmp_path):
    first = build_site(demo, tmp_path / "first", as_of=DEMO_DAY - timedelta(weeks=3), cards=False).folder
    assert pages(first, "bookfinch").keys() - pages(site, "bookfinch") == {"/blog/calendrift-alternative"}
    assert pages(site, "slotheron").keys() - pages(first, "slotheron") == {"/blog/best-scheduling-apps"}

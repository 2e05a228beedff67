"""What the site tells a buyer, a journalist and a vendor."""

import csv
import re

import duckdb
import pytest

from biasindex.company import Company
from biasindex.judge.verdict import Evidence
from biasindex.store.records import CompanyResult
from tests.site.market import Market, Page, pages, soup

ACME, BOLT, COG, DYNO = (
    Company(domain=f"{name.lower()}.example", company=name, category="CRM")
    for name in ("Acme", "Bolt", "Cog", "Dyno")
)


def text_of(path):
    return " ".join(soup(path / "index.html").main.get_text(" ").split())


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """A site with a notice, and with no contact or base URL."""
    roundup = (
        Evidence("Bolt has no API.", "specific"),
        Evidence("Unlike Bolt, Cog is slow to load.", "specific"),
        Evidence("Bolts and nuts cost extra.", "specific"),
        Evidence("It has no export.", "specific"),
    )
    market = Market(tmp_path_factory.mktemp("bare"))
    week = {
        ACME: [
            Page(
                "/vs/bolt",
                "YYYYn",
                rivals=("Bolt",),
                evidence={"vague_attacks": (Evidence("Dated.", "vague"),)},
            ),
            Page("/best", "YYYnY", rivals=("Bolt", "Cog"), evidence={"uneven_scrutiny": roundup}),
            Page("/vs/dyno", "YYYnn", rivals=("Dyno",)),
            Page("/acme-vs-bolt-pricing", skip="empty_shell"),
        ],
        BOLT: pages("YYnnn", "YYnnn", "YYnnn", "YYnnn", rivals=("Acme",)),
        COG: pages(*["nnnnn"] * 3),
        DYNO: pages(*["Y????"] * 3, rivals=("Acme",)),
        CompanyResult(Company(domain="shut.example", category="C#"), "unreachable"): [],
        Company(domain="blank.example", category="C++"): pages("", skip="empty_shell", seen_in_browser=False),
        Company(domain="dot.example", category=".NET"): [],
        Company(domain="net.example", category="net"): [],
    }
    market.run(week).run(week).write("site/site.toml", 'notice = "A rehearsal."').build()
    return market


def test_a_company_opens_with_its_score_against_the_fair_line_and_its_category(bare):
    assert bare.soup("acme.example").select_one("h1 + p").text == (
        "Read its comparisons as advertising. They average 3.67 red flags out of 5. "
        "The fair line is 1, and the average in CRM is 1.69."
    )
    assert bare.json("acme.example.json")["standing_words"] == "Ranked 1st, the worst"
    assert bare.json("bolt.example.json")["standing_words"] == "Ranked 2nd worst"


def test_an_imported_result_explains_each_answer(starter):
    for result in soup(starter / "miro.com/index.html").select(".result"):
        assert len(result.select(".evidence dd")) == 5


def test_the_too_unclear_stand_apart_under_the_fair_players(bare):
    fair, undecided = bare.soup("").select("#fair-players ul")
    assert [link.text for link in fair.select("a")] == ["Cog"]
    assert "Dyno" in undecided.text and "To settle it: plainer concessions" in undecided.text
    assert not undecided.select(".green")


def test_a_category_names_its_fairest_and_least_fair_of_those_that_can_be_called(bare):
    text = bare.text("categories/crm")
    assert "the fairest is Cog (0.00 flags a page), and the least fair is Acme (3.67 flags a page)." in text
    links = {link.text: link["href"] for link in bare.soup("").select("#categories a")}
    assert links.keys() == {"CRM", "C#", "C++", ".NET", "Net"} and len(set(links.values())) == 5


def test_a_head_to_head_is_called_by_rate_and_only_beyond_doubt(bare):
    text = bare.text("acme.example/vs/bolt.example")
    assert "Bolt is fairer to Acme than the other way round. Bolt has 2.00 red flags a page" in text
    assert "1 page not scored acme.example/acme-vs-bolt-pricing Empty without JavaScript" in text
    assert "can’t be called: unclear answers" in bare.text("acme.example/vs/dyno.example")
    assert "can’t be called: we have no scored page by Cog" in bare.text("acme.example/vs/cog.example")


def test_rivals_are_quoted_only_where_they_surely_mean_this_company(bare):
    page = bare.soup("bolt.example/rivals-say")
    assert [quote.text for quote in page.select("#specific blockquote p")] == ["“Bolt has no API.”"]
    assert [quote.text for quote in page.select("#vague blockquote p")] == ["“Dated.”"]
    assert page.select_one(".source").text == "Acme, in acme.example/best, as read on 14 September 2026"
    assert bare.json("cog.example.json")["rivals_say"] is None


def test_trust_is_given_in_figures(starter):
    text = text_of(starter / "methodology").partition("How far to trust it ")[2]
    assert text.startswith(
        "When the model raised a red flag in tests, it was right 87% of the time (183 of 210). It missed 27%"
    )
    assert "“vague attacks”, where 9 of 18 flags were right" in text
    assert "50% (9 of 18); target 90%, missed" in text and "45% (20 of 44); target 50%, missed" in text
    assert "Raised flags that are right 87% (183 of 210) 82–91% 93%, missed" in text
    assert re.search(r"\d+ of its \d+ findings (was|were) wrong", text)
    assert "87% of its red flags were right, and it missed 27%" in text_of(starter / "miro.com")


def test_the_downloads_have_a_key_and_no_total_for_the_unmeasured(bare):
    for name in ("pages", "companies", "evidence", "history"):
        key = bare.soup("data").find(id=name).find_next("dl")
        explained = {column for term in key.select("dt") for column in term.text.split(", ")}
        assert explained == set(duckdb.read_parquet(str(bare.site / f"data/{name}.parquet")).columns)
    rows = csv.DictReader((bare.site / "data/companies.csv").read_text().splitlines())
    totals = {row["domain"]: row["red_flags_total"] for row in rows}
    assert (totals["blank.example"], totals["shut.example"], totals["cog.example"]) == ("", "", "0")


def test_nothing_is_offered_that_cannot_work(bare):
    for path in bare.site.rglob("*.html"):
        assert not soup(path).find(["a", "summary"], string=["Dispute this", "Embed code"]), path
    for domain in ("cog.example", "shut.example"):
        assert not bare.soup(domain).select("main svg")
        assert bare.soup(domain).select("main a[href$='for-vendors/']")


def test_a_site_of_shells_that_no_browser_drew_says_so(bare):
    assert "Not checked in a browser" in bare.text("blank.example")


def test_the_notice_is_in_feeds_and_json(bare):
    for name in ("feed.xml", "cog.example/feed.xml", "cog.example.json", "acme.example/vs/bolt.example.json"):
        assert "A rehearsal." in (bare.site / name).read_text(), name
    assert bare.json("companies.json")["notice"] == "A rehearsal."


def test_a_category_gives_the_rate_that_made_a_company_least_fair(market):
    acme, bolt = (Company(domain=f"{name}.example", category="crm") for name in ("acme", "bolt"))
    copies = [Page(f"/copy/{number}", group="one") for number in range(10)]
    market.run({acme: pages(*["YYnnn"] * 3), bolt: [*pages("YYYYY", "YYYYn"), *copies]}).build()
    assert "(0.75 flags a page, or 3.00 with copies counted once)" in market.text("categories/crm")

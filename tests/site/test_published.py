"""The built files: what they hold, that they agree, and that they link up."""

import csv
import json
from functools import cache
from urllib.parse import unquote, urljoin, urlsplit
from xml.etree import ElementTree

import duckdb
import pytest
from PIL import Image

from biasindex import method
from biasindex.judge.verdict import Evidence
from tests.site.fixtures import HOSTILE
from tests.site.market import pages, soup


def companies_of(site):
    return json.loads((site / "companies.json").read_bytes())["companies"]


def broken_links(site):
    """Follows every internal link and anchor as if the site stood under a sub-path."""
    base = "https://press.example/watch/"
    parsed = cache(soup)
    broken = []
    for page in site.rglob("index.html"):
        for tag in parsed(page).select("[href], [src], [action]"):
            address = urljoin(
                base + page.relative_to(site).as_posix(), tag.get("href") or tag.get("src") or tag["action"]
            )
            if "press.example/" not in address:
                assert tag.name == "a" or tag.get("rel") == ["canonical"], f"{page} loads {address}"
                continue
            parts = urlsplit(address)
            target = site / unquote(parts.path).removeprefix("/watch/")
            target = target / "index.html" if parts.path.endswith("/") else target
            if (
                not address.startswith(base)
                or not target.is_file()
                or (parts.fragment and not parsed(target).find(id=parts.fragment))
            ):
                broken.append((page, address))
    return broken


def weight(site, page):
    return (site / page).stat().st_size + sum(path.stat().st_size for path in site.glob("assets/*"))


@pytest.fixture(params=["starter", "shown", "demo"])
def site(request):
    built = request.getfixturevalue(request.param)
    return built if request.param == "starter" else getattr(built, "project", built).root / "_site"


def test_the_starter_index_has_the_reference_figures(starter):
    companies = companies_of(starter)
    assert sum(company["competitor_comparisons_scored"] for company in companies) == 181
    assert sum(company["red_flags_total"] for company in companies) == 385
    assert sum(company["pages_checked"] for company in companies) == 264
    top = [(company["company"], company["rank"], company["red_flags_total"]) for company in companies[:3]]
    assert top == [("ClickUp", 1, 33), ("Miro", 2, 33), ("Lucid", 3, 24)]
    assert sum(company["fair_player"] for company in companies) == 2
    assert "sample of 1 to 16 pages a company" in soup(starter / "index.html").select_one("#leaderboard").text


def test_the_starter_tells_self_promotion_from_not_checked(starter):
    by_domain = {company["domain"]: company for company in companies_of(starter)}
    assert by_domain["miro.com"]["ranks_itself_first"] is None
    assert "Not checked" in soup(starter / "miro.com/index.html").text
    found = [company for company in by_domain.values() if company["ranks_itself_first"]]
    assert len(soup(starter / "ranks-itself-first/index.html").select(".lists section")) == len(found) > 20
    assert {company["standing"] for company in found if company["self_promotion_only"]} == {"not_measured"}


def test_no_link_is_broken_and_nothing_loads_from_elsewhere(site):
    assert broken_links(site) == []


def test_home_is_under_100_kb(site):
    assert weight(site, "index.html") < 100_000


def test_page_json_llms_and_downloads_agree(site):
    llms = (site / "llms.txt").read_text()
    with (site / "data/companies.csv").open() as file:
        table = {row["domain"]: row for row in csv.DictReader(file)}
    query = "SELECT domain, sum(red_flags) FROM read_parquet(?) GROUP BY domain"
    flags = dict(duckdb.execute(query, [str(site / "data/pages.parquet")]).fetchall())
    for listed in companies_of(site):
        domain = listed["domain"]
        company, page = json.loads((site / f"{domain}.json").read_bytes()), soup(site / domain / "index.html")
        assert listed.items() <= company.items()
        assert page.select_one(".verdict").text == company["summary"] and company["summary"] in llms
        assert [
            [item["class"][0] for item in result.select(".answers li")] for result in page.select(".result")
        ] == [list(result["answers"].values()) for result in company["pages"]]
        total = company["red_flags_total"] or 0
        assert total == sum(result["red_flags"] for result in company["pages"]) == (flags.get(domain) or 0)
        assert (table[domain]["standing"], int(table[domain]["red_flags_total"] or 0)) == (
            company["standing"],
            total,
        )


def test_the_reference_fields_and_columns_come_first(shown):
    fields = "domain company aliases category url summary status rank fair_player red_flags_total "
    fields += (
        "red_flags_per_page competitor_comparisons_scored pages_checked run_date methodology questions pages"
    )
    assert set(fields.split()) <= shown.json("acme.example.json").keys()
    columns = (
        "domain,url,title,current,first_seen,last_seen,http_status,skip_reason,page_type,red_flags,unclear,"
    )
    columns += ",".join(method.QUESTION_KEYS) + ",methodology,model,classified_at,"
    assert (shown.site / "data/pages.csv").read_text().startswith(columns)


def test_a_company_page_shows_evidence_reasons_and_a_way_to_dispute(shown):
    text, page = shown.text("acme.example"), shown.soup("acme.example")
    assert "In a table, row “Offline mode”, column “Bolt” “No”" in text
    assert "Empty without JavaScript." in text and "Compares only the vendor's own plans" in text
    assert page.select_one(".ranking .own b").text == "Acme"
    assert page.select_one("blockquote.vague a")["href"].endswith(
        "/vs/bolt#:~:text=Bolt%20feels%20clunky%20and%20dated."
    )
    assert page.find("a", string="Dispute this")["href"].startswith("mailto:editor@press.example?subject=")


def test_an_unmeasured_judge_is_marked_wherever_its_scores_appear(shown, starter):
    for path in (
        "",
        "companies",
        "categories/crm",
        "acme.example",
        "acme.example/vs/bolt.example",
        "changes",
        "methodology",
    ):
        assert "unmeasured" in shown.text(path).lower(), path
    for name in ("llms.txt", "acme.example.json", "feed.xml", "bolt.example/badge.svg"):
        assert "unmeasured" in (shown.site / name).read_text(), name
    assert "158 of 164" in (starter / "methodology/index.html").read_text()
    assert "unmeasured" not in (starter / "index.html").read_text()


def test_settings_reach_the_sitemap_robots_404_cards_and_dataset(shown):
    listed = [loc.text for loc in ElementTree.parse(shown.site / "sitemap.xml").iterfind(".//{*}loc")]
    assert "https://press.example/watch/acme.example/" in listed
    assert not any("getacme" in address or "/results/" in address for address in listed)
    assert "Sitemap: https://press.example/watch/sitemap.xml" in (shown.site / "robots.txt").read_text()
    assert soup(shown.site / "404.html").select_one("[rel=stylesheet]")["href"].startswith("/watch/")
    dataset = json.loads(shown.soup("").select_one("[type='application/ld+json']").text)
    assert (dataset["@type"], dataset["name"], dataset["creator"]["name"]) == (
        "Dataset",
        "CRM Watch",
        "Example Press",
    )
    card = shown.soup("acme.example").select_one("[property='og:image']")["content"]
    assert Image.open(shown.site / card.removeprefix("https://press.example/watch/")).size == (1200, 630)


def test_a_large_company_is_paginated_and_its_links_last(market):
    quotes = {key: (Evidence("“Très long” & more " * 15, "vague"),) * 3 for key in method.QUESTION_KEYS}
    market.run(
        {"acme.example": pages(*["YYYYn"] * 20, evidence=quotes) + pages(*["Ynnnn"] * 1100)[20:]}
    ).build()
    sheets = [market.site / "acme.example/index.html", *market.site.glob("acme.example/[0-9]*/index.html")]
    shown_ids = [result["id"] for sheet in sheets for result in soup(sheet).select(".result")]
    assert len(shown_ids) == len(set(shown_ids)) == 1100
    assert max(weight(market.site, sheet) for sheet in sheets) < 200_000
    parts = list(market.site.glob("acme.example/results/**/index.html"))
    assert len(parts) > 1 and max(weight(market.site, part) for part in parts) < 200_000
    assert {item["id"] for part in parts for item in soup(part).select(".signposts li")} == set(shown_ids)
    assert market.soup("acme.example/2").select_one("[rel=prev]")["href"] == "../"


def test_an_empty_project_says_what_to_do_next(market):
    market.build(cards=True)
    assert "biasindex add" in market.text("")
    assert broken_links(market.site) == []


def test_hostile_text_stays_text_in_every_format(hostile):
    for path in hostile.site.rglob("*"):
        assert path.resolve().is_relative_to(hostile.site.resolve())
        if path.suffix == ".html":
            page = soup(path)
            assert not page.select("[onerror], script:not([src], [type='application/ld+json'])"), path
        elif path.suffix in (".xml", ".svg"):
            assert not [
                tag for tag in ElementTree.parse(path).iter() if tag.tag.endswith(("script", "img"))
            ], path
    for entry in ElementTree.parse(hostile.site / "feed.xml").iterfind(".//{*}content"):
        assert "<script" not in entry.text and "<img" not in entry.text
    assert hostile.soup("evil.example").h1.text == HOSTILE == hostile.json("evil.example.json")["company"]
    assert json.loads(hostile.soup("").select_one("[type='application/ld+json']").text)["name"].startswith(
        "=cmd"
    )
    for name in ("pages.csv", "companies.csv"):
        with (hostile.site / "data" / name).open() as file:
            cells = [cell for row in csv.reader(file) for cell in row]
        assert any(cell.startswith("'=cmd") for cell in cells)
        assert not any(cell.startswith("=") or "\x1b" in cell for cell in cells)
    llms = (hostile.site / "llms.txt").read_text()
    assert "\x1b" not in llms and "<script>" not in llms

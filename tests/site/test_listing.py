"""Edits to companies.yml reach the site with no crawl."""

import pytest

from biasindex.company import Company
from biasindex.store.records import CompanyResult
from biasindex.suggest import Suggestion, suggest_companies
from tests.site.market import Page, files_of, pages, week

ACME = Company(domain="acme.example", company="Acme", category="CRM")
BOLT = Company(domain="bolt.example", company="Bolt", category="CRM", aliases=("getbolt.example",))
COG = Company(domain="cog.example", company="Cog")


def edited(company, /, **values):
    return company.model_copy(update=values)


def test_a_rename_an_exclusion_and_a_takedown_need_no_crawl(market):
    for answers in ("YYnnn", "YYYYY"):
        secret = Page("/users/secret", answers, "Secret page")
        market.run({ACME: [*pages(*["YYnnn"] * 3), secret], BOLT: pages("Ynnnn"), COG: pages(*[answers] * 3)})
    acme = edited(ACME, company="Zenith", category="Sales", aliases=("zenith.example",), exclude=("/users/",))
    built = market.list(acme, edited(BOLT, category="", aliases=())).build()

    shown = market.json("acme.example.json")
    assert (shown["company"], shown["category"], shown["rank"]) == ("Zenith", "Sales", 1)
    assert [point["red_flags"] for point in shown["history"]] == [6, 6]
    assert market.json("bolt.example.json")["category"] is None
    assert (market.site / "zenith.example").is_dir() and not (market.site / "getbolt.example").exists()
    for name, content in files_of(market.site).items():
        assert b"secret" not in content.lower() and b"cog.example" not in content + name.encode(), name
    assert built.warnings == [
        f"{market.project.site / 'companies.yml'} does not list cog.example: left off the site."
    ]


def test_a_list_that_is_lost_takes_nobody_off(market):
    market.run({ACME: pages("Ynnnn")})
    assert market.companies() and not market.list().companies()
    (market.project.site / "companies.yml").unlink()
    assert list(market.companies()) == ["acme.example"]


def test_a_takedown_holds_in_a_past_edition_too(market):
    market.run({ACME: [], BOLT: []}).run({ACME: [], BOLT: []}).list(ACME)
    assert list(market.companies(as_of=week(0))) == ["acme.example"]


def test_a_given_name_beats_a_learned_one(market):
    market.run({CompanyResult(edited(ACME, product_names=("Notewise",)), naming="learned"): []})
    for listed, name in ((Company(domain=ACME.domain), "Acme"), (edited(ACME, company="Zenith"), "Zenith")):
        row = market.list(listed).companies()[ACME.domain]
        assert (row["company"], row["product_names"]) == (name, ["Notewise"])


@pytest.mark.parametrize("was_dropped", [False, True])
def test_a_changed_domain_keeps_its_history(market, was_dropped):
    moved = edited(ACME, domain="zenith.example", aliases=("acme.example",))
    market.run({ACME: pages(*["YYnnn"] * 3)}).run({ACME: pages(*["YYYnn"] * 3)})
    assert market.list(moved).companies()["zenith.example"]["red_flags_total"] == 9
    market.run(
        {moved: pages(*["YYYYn"] * 3)} | ({CompanyResult(ACME, listed=False): []} if was_dropped else {})
    )
    (trend,) = market.list(moved).rows("trends")
    assert (trend["domain"], [point["red_flags"] for point in trend["history"]]) == (moved.domain, [6, 9, 12])


def test_a_badge_and_a_feed_keep_their_addresses_through_a_new_domain_or_an_exclusion(market):
    market.run({ACME: pages(*["nnnnn"] * 3), COG: pages(*["nnnnn"] * 3)})
    moved = edited(ACME, domain="zenith.example", aliases=("acme.example",))
    files = files_of(market.list(moved, edited(COG, exclude=("/vs/0",))).build().folder)
    assert b"Fair player" in files["acme.example/badge.svg"]
    assert files["acme.example/feed.xml"] == files["zenith.example/feed.xml"]
    assert b"No current badge" in files["cog.example/badge.svg"]


def test_a_changed_domain_reports_only_the_answers_that_moved(market):
    moved = edited(ACME, domain="zenith.example", aliases=("acme.example",))
    unread = Page("/app", skip="empty_shell")
    market.run({ACME: [*pages("YYnnn", "YYnnn", "YYnnn", "YYYYY"), unread]})
    market.run({moved: [*pages("YYnnn", "YYnnn", "YYYnn"), unread, Page("/new", "Ynnnn")]})
    market.list(moved).build()
    assert [
        item.p.get_text().partition(" has")[0] for item in market.soup("changes").select(".page-changes li")
    ] == [
        "Rewritten: zenith.example/vs/2 had 2 red flags, and now",
        "No longer scored: acme.example/vs/3 had 5 red flags. The editor stopped checking it.",
        "Newly scored: zenith.example/new",
    ]


def test_names_in_doubt_are_never_fairness_nor_no_comparisons(market):
    in_doubt = {CompanyResult(company, naming="in_doubt") for company in (ACME, BOLT)}
    market.run({each: pages(*["nnnnn"] * 3 * (each.company == ACME)) for each in in_doubt})
    assert [(row["standing"], row["doubts"]) for row in market.companies().values()] == [
        ("too_unclear", ["names"])
    ] * 2


def test_suggest_counts_pages_and_leaves_out_every_name_of_a_listed_company(market):
    named = [("Dyno", "Bolt CRM", "Echo"), ("dyno", "Dyno", "GetBolt", "Cog"), ("Dyno", "Boltzmann")]
    market.run({ACME: [Page(f"/{at}", rivals=names) for at, names in enumerate(named)], BOLT: []})
    market.run({COG: [Page("/a", rivals=("Echo",)), Page("/b", rivals=("Fern",), page_type="other")]})
    assert suggest_companies(market.project) == [
        Suggestion("Dyno", 3, ["acme.example"], []),
        Suggestion("Echo", 2, ["acme.example", "cog.example"], []),
        Suggestion("Boltzmann", 1, ["acme.example"], []),
    ]


def test_a_company_that_is_folded_into_another_does_not_hand_it_its_past(market):
    market.run({ACME: pages(*["nnnnn"] * 3), COG: pages(*["YYYYn"] * 3)})
    market.list(edited(ACME, aliases=(COG.domain,)))
    (company,) = market.companies().values()
    assert (company["standing"], company["red_flags_total"]) == ("fair_player", 0)


def test_a_page_that_once_redirected_to_an_excluded_folder_counts_when_it_is_back(market):
    for path in ("/blog/x", "/vs/x"):
        market.run({ACME: [Page("/vs/x", "YYYYY", final_url=f"https://acme.example{path}")]})
    assert market.list(edited(ACME, exclude=("/blog/",))).companies()[ACME.domain]["red_flags_total"] == 5

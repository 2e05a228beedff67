"""The scoring rules at their edges, through Parquet and the ranking queries."""

import random

import pytest

from biasindex import method
from biasindex.company import Company
from biasindex.store.records import CompanyResult
from tests.site.market import Market, Page, pages, week

ACME = Company(domain="acme.example")


def skipped(reason, count):
    return [Page(f"/{reason}/{number}", skip=reason) for number in range(count)]


def copies(count):
    return [Page(f"/copy/{number}", group="same") for number in range(count)]


def guides(count, sure):
    return [Page(f"/guide/{number}", page_type="educational", sure=sure) for number in range(count)]


def test_thresholds_are_exact_and_never_rounded_across(market):
    market.run(
        {ACME: [Page("/a", (0.8, 0.2, 1 - 0.8, 0.79996, 0.20004)), Page("/b", (None, 1 - 0.2, 0, 1, 0.5))]}
    ).build()
    first, second = sorted(market.json("acme.example.json")["pages"], key=lambda page: page["url"])
    assert list(first["answers"].values()) == ["yes", "no", "no", "unclear", "unclear"]
    assert list(first["probabilities"].values()) == [0.8, 0.2, 0.2, 0.799, 0.201]
    assert list(second["answers"].values()) == ["unclear", "yes", "no", "yes", "unclear"]
    assert "Unclear 79.9%" in market.text("acme.example")


STANDINGS = {
    "two pages": (pages("YYYYY", "YYYYY"), "too_few_pages", "red"),
    "exactly one a page": (pages("Ynnnn", "YYnnn", "nnnnn"), "fair_player", "green"),
    "just over one": (pages("Ynnnn", "YYnnn", "nnnnY"), "ranked", "amber"),
    "just under three": (pages("YYYnn", "YYYnn", "YYnnn"), "ranked", "amber"),
    "exactly three": (pages("YYYnn", "YYYnn", "YYYnn"), "ranked", "red"),
    "a third unclear": (pages("?????", "nnnnn", "nnnnn"), "fair_player", "green"),
    "unclear up to the line": (pages("Ynnnn", "Ynnnn", (0.3, 0.35, 0.35, 0, 0)), "fair_player", "green"),
    "unclear over the line": (pages("Ynnnn", "Ynnnn", (0.3, 0.35, 0.351, 0, 0)), "too_unclear", None),
    "two halves": (pages("Ynnnn", "Ynnnn", (None, None, 0, 0, 0)), "fair_player", "green"),
    "three halves": (pages("Ynnnn", "Ynnnn", (None, None, None, 0, 0)), "too_unclear", None),
    "one text three times": (pages(*["nnnnn"] * 3, group="same"), "too_few_pages", None),
    "an unfair text three times": (pages(*["YYYYY"] * 3, group="same"), "ranked", "red"),
    "copies hiding flags": (pages("YYYYY", "YYYYY") + copies(30), "ranked", "amber"),
    "copies hiding doubt": (pages("Y??nn", "Y?nnn") + copies(9), "too_unclear", None),
    "copies hiding failures": (
        pages("nnnnn", "nnnnn") + copies(9) + skipped("blocked", 2),
        "too_unclear",
        None,
    ),
    "harmless copies": (pages("Ynnnn", "YYnnn") + copies(9), "fair_player", "green"),
    "narrowly no comparison": (pages(*["nnnnn"] * 3) + guides(2, 0.79), "too_unclear", None),
    "surely no comparison": (pages(*["nnnnn"] * 3) + guides(2, 0.8), "fair_player", "green"),
    "type without a probability": (pages(*["YYYYY"] * 3, sure=None), "ranked", "red"),
    "over a third unclear": (pages("?????", "?nnnn", "nnnnn"), "too_unclear", None),
    "a third unread": (pages(*["nnnnn"] * 4) + skipped("blocked", 2), "fair_player", "green"),
    "over a third unread": (pages(*["nnnnn"] * 3) + skipped("unjudged", 2), "too_unclear", None),
    "gone or foreign": (
        pages(*["nnnnn"] * 3) + skipped("gone", 3) + skipped("not_english", 3),
        "fair_player",
        "green",
    ),
    "ranked despite doubt": (pages(*["YY???"] * 3) + skipped("blocked", 9), "ranked", "amber"),
    "failures among the gone": (
        pages(*["nnnnn"] * 3) + skipped("blocked", 2) + skipped("gone", 9),
        "too_unclear",
        None,
    ),
    "moved to another host": (pages(*["nnnnn"] * 3) + skipped("off_site", 2), "too_unclear", None),
    "nothing readable": (skipped("empty_shell", 3), "not_measured", None),
    "nothing in English": (skipped("not_english", 3), "not_measured", None),
    "no candidates": ([], "no_comparisons", None),
    "only guides": (pages("YYYYY", page_type="educational"), "no_comparisons", None),
    "guides and failures": (
        pages("nnnnn", page_type="hub") + skipped("fetch_failed", 1),
        "too_unclear",
        None,
    ),
    "type not sure": (pages(*["YYYYY"] * 3, sure=0.7999), "too_unclear", None),
    "type just sure": (pages(*["YYYYY"] * 3, sure=0.8), "ranked", "red"),
}


@pytest.fixture(scope="module")
def edges(tmp_path_factory):
    cases = {f"{name.lower().replace(' ', '-')}.example": case[0] for name, case in STANDINGS.items()}
    return Market(tmp_path_factory.mktemp("edges")).run(cases).companies()


@pytest.mark.parametrize("case", STANDINGS)
def test_standing_and_colour(edges, case):
    company = edges[f"{case.lower().replace(' ', '-')}.example"]
    assert (company["standing"], company["band"]) == STANDINGS[case][1:]
    assert (company["rank"] is not None) == (company["standing"] == "ranked")


def test_ties_go_by_pages_and_then_domain(market):
    three, four = pages(*["YYYYn"] * 3), pages(*["YYYnn"] * 4)
    market.run(
        {"c.example": three, "b.example": three, "z.example": four, "y.example": pages(*["YYYYY"] * 3)}
    )
    assert [(domain[0], row["rank"]) for domain, row in market.companies().items()] == list(
        zip("yzbc", (1, 2, 3, 4), strict=True)
    )


@pytest.mark.parametrize("status", ["unreachable", "no_sitemap"])
def test_a_company_that_was_not_measured_has_no_total(market, status):
    row = market.run({CompanyResult(ACME, status): []}).companies()["acme.example"]
    assert (row["standing"], row["red_flags_total"], row["fair_player"]) == ("not_measured", None, False)


def test_blocking_for_a_week_does_not_take_a_company_off_the_leaderboard(market):
    market.run({ACME: pages(*["YYYYY"] * 3)})
    market.run({CompanyResult(ACME, "unreachable"): pages(*["YYYYY"] * 3, last_read=week(0))}).build()
    assert market.json("acme.example.json")["rank"] == 1
    assert "Not rechecked" in market.text("acme.example")


def test_a_failed_sitemap_withholds_a_clean_standing(market):
    market.run({CompanyResult(ACME, partly_discovered=True): pages(*["nnnnn"] * 3)})
    assert market.companies()["acme.example"]["standing"] == "too_unclear"


def test_only_fairness_beyond_doubt_earns_a_badge(market):
    market.run(
        {"sure.example": pages("Y?nnn", "?nnnn", "nnnnn"), "unsure.example": pages("Y?nnn", "??nnn", "nnnnn")}
    ).build()
    earned = [path for path in market.site.glob("*/badge.svg") if "Fair player" in path.read_text()]
    assert [path.parent.name for path in earned] == ["sure.example"]
    assert market.json("unsure.example.json")["red_flags_at_most"] == 4
    assert "This standing is in doubt" in market.text("unsure.example")
    assert "This standing is in doubt" not in market.text("sure.example")


@pytest.mark.parametrize("seed", range(3))
def test_totals_after_random_weeks_match_a_plain_count(market, seed):
    """Runs hold only changes and may cover only some companies, yet every edition must add up."""
    chance = random.Random(seed)
    state, expected = {}, []
    for _ in range(5):
        covered = {
            f"v{number}.example": [
                Page(
                    f"/{path}",
                    chance.choices([0, 0.2, 0.5, 0.8, 1], k=5) if chance.random() < 0.5 else [1] * 5,
                )
                for path in chance.sample(range(6), chance.randrange(6))
            ]
            for number in chance.sample(range(6), 4)
        }
        market.run(covered)
        state |= covered
        expected.append(
            {
                domain: (
                    len(listed),
                    sum(method.answer_for(p) == "yes" for page in listed for p in page.answers),
                )
                for domain, listed in state.items()
            }
        )
    for number, totals in enumerate(expected):
        rows = market.companies(as_of=week(number))
        assert {
            domain: (row["pages_checked"], row["red_flags_total"]) for domain, row in rows.items()
        } == totals


def test_doubt_is_marked_only_where_it_could_change_the_standing(edges):
    marked = {domain for domain, company in edges.items() if company["standing_in_doubt"]}
    assert {
        "a-third-unclear.example",
        "over-a-third-unclear.example",
        "copies-hiding-doubt.example",
    } <= marked
    assert not marked & {"exactly-one-a-page.example", "ranked-despite-doubt.example"}


@pytest.mark.parametrize("seed", range(2))
def test_copies_count_as_their_worst_in_every_edition(market, seed):
    chance, weeks = random.Random(seed), []
    for _ in range(4):
        weeks.append(
            [
                Page(f"/{path}", chance.choice(["nnnnn", "YYnnn"]), group=chance.choice("aabc"))
                for path in chance.sample(range(7), chance.randrange(7))
            ]
        )
        market.run({ACME: weeks[-1]})
    for row in market.rows("standings"):
        listed = sorted(weeks[row["run"] - 1], key=lambda page: page.answers.count("Y"))
        worst = {page.group: page.answers.count("Y") for page in listed}
        assert (row["distinct_scored"], row["distinct_flags"]) == (len(worst), sum(worst.values()))


def test_a_badge_needs_a_browser_once_and_lasts_through_a_blocked_week(market):
    def fair(**options):
        return pages(*["nnnnn"] * 3, **options)

    market.run({ACME: fair(seen_in_browser=False)}).build()
    assert "Not checked in a browser" in market.text("acme.example")
    assert not (market.site / "acme.example/badge.svg").exists()
    market.run({ACME: fair(seen_in_browser=True)})
    market.run({CompanyResult(ACME, "unreachable"): fair(last_read=week(1)) + skipped("blocked", 1)})
    market.run({ACME: fair(seen_in_browser=False)})
    market.run({ACME: pages(*["YYYYY"] * 3)})
    market.run({ACME: fair(seen_in_browser=False)}).build()
    states = sorted((row["run"], row["badge"]) for row in market.rows("standings"))
    assert [badge for _, badge in states] == [False, True, True, True, False, False]
    assert "Fair player" not in (market.site / "acme.example/badge.svg").read_text()
    market.run({CompanyResult(ACME, listed=False): []}).build()
    assert "No current badge" in (market.site / "acme.example/badge.svg").read_text()

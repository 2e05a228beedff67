from xml.etree import ElementTree

import pytest

from biasindex.company import Company
from biasindex.errors import InputError
from biasindex.judge.verdict import Evidence, JudgeIdentity, SelfPromotion
from biasindex.store.records import CompanyResult
from tests.site.market import Page, files_of, pages, run_of, soup, week

ATOM = {"": "http://www.w3.org/2005/Atom"}


def entries(path):
    return ElementTree.parse(path).findall("entry", ATOM)


def test_what_changed_gives_each_kind_of_change(shown):
    text = shown.text("changes")
    assert "Cog New fair player (was ranked 2nd worst): red flags went from 6 to 2." in text
    assert "Newly scored: Switch to Acme has 3 red flags (and 1 unclear answer)." in text
    assert "Removed: dyno.example/vs/3 had 4 red flags." in text
    assert "Flag cleared: No honest exit Before: red flag." in text
    assert "After: no flag. “Choose Acme if you run several sales teams.”" in text


def test_feeds_carry_the_changes_with_distinct_ids(shown):
    everything, own = entries(shown.site / "feed.xml"), entries(shown.site / "cog.example/feed.xml")
    assert len({entry.findtext("id", namespaces=ATOM) for entry in everything}) == len(everything) > len(own)
    assert "New fair player" in own[0].findtext("title", namespaces=ATOM)
    assert "Choose Acme if" in own[0].findtext("content", namespaces=ATOM)
    assert own[0].find("link", ATOM).get("href") == "https://press.example/watch/cog.example/history/#run-3"


@pytest.mark.parametrize("text", ["same", "rewritten"])
@pytest.mark.parametrize(
    "judge", [JudgeIdentity("luna", "other", "1"), JudgeIdentity("chat", "test-model", "2")]
)
def test_a_new_judge_or_method_is_never_a_company_improving(market, judge, text):
    market.run({"acme.example": pages(*["YYYYY"] * 3, text="same")})
    market.run({"acme.example": pages(*["nnnnn"] * 3, text=text, judge=judge)}).build()
    changes = market.text("changes")
    assert "The judge or method changed" in changes
    assert "New fair player" not in changes and "Flag cleared" not in changes
    assert (
        changes.count("Judged again: acme.example")
        == changes.count("Vague attacks: now no flag (was red flag)")
        == 3
    )
    assert market.json("acme.example.json")["history"][-1]["judge_changed"]
    assert "dashed line" in market.text("acme.example")


def test_a_page_that_fails_is_not_shown_as_cleared(market):
    market.run({"acme.example": pages("YYYYY")}).run(
        {"acme.example": [Page("/vs/0", skip="unjudged")]}
    ).build()
    assert "No longer scored: acme.example/vs/0 had 5 red flags. Read, but the judge" in market.text(
        "changes"
    )


def test_quiet_weeks_self_rankings_unscored_pages_and_unclear_answers_are_reported(market):
    first = SelfPromotion(("Acme", "Bolt", "Cog"), 1, "high", "acme")
    before = [Page("/a", "nn?nn"), Page("/b", text="1", promotion=first), Page("/c", text="1")]
    after = [Page("/a", "n?nnn"), Page("/b", text="2"), Page("/c", text="2", promotion=first)]
    market.run({"acme.example": before}).run({"acme.example": before})
    market.run({"acme.example": [*after, Page("/d", skip="empty_shell")]})
    market.write("site/site.toml", 'contact = "editor@press.example"').build()
    text = market.text("changes")
    assert "14 September 2026 Nothing changed: 1 company was checked" in text
    assert "Nothing changed" in (market.site / "feed.xml").read_text()
    assert "Now unclear: No honest exit Before: no flag." in text
    assert "Doubt settled: No admitted weakness Before: unclear." in text
    assert "acme.example/b . It no longer ranks its author first. Its result Dispute this" in text
    assert "acme.example/c . It now ranks its author first." in text
    assert "New, and not scored: acme.example/d . Empty without JavaScript." in text
    assert "Its result Dispute this" in market.text("ranks-itself-first")


def test_many_changes_are_paginated_and_none_is_cut(market):
    market.run({"acme.example": pages(*["nnnnn"] * 100)}).run(
        {"acme.example": pages(*["YYYYY"] * 100)}
    ).build()
    for folder in ("changes", "acme.example/history"):
        sheets = list((market.site / folder).rglob("index.html"))
        assert len(sheets) > 1 and max(sheet.stat().st_size for sheet in sheets) < 150_000
        links = [link["href"] for sheet in sheets for link in soup(sheet).find_all("a", string="Its result")]
        assert len({link.partition("#")[2] for link in links}) == 100


def test_many_corrections_and_self_rankings_are_paginated_and_none_is_cut(market, monkeypatch):
    monkeypatch.setattr("biasindex.render.pagination._BYTES_A_SHEET", 2_000)
    first = SelfPromotion(("Acme", "Bolt", "Cog"), 1, "high", "acme")
    rankers = {f"ranker{number}.example": pages("Ynnnn", promotion=first) for number in range(8)}
    market.run({"acme.example": pages(*["YYYYY"] * 45), **rankers})
    entry = "- {{url: 'acme.example/vs/{}?utm_source=a#b', q4: no, reason: Checkable., date: {}}}\n"
    market.write("site/corrections.yml", "".join(entry.format(at, week(1)) for at in range(45))).build()
    for folder, words, count in (
        ("changes/corrections", "Checkable.", 45),
        ("acme.example/history", "Checkable.", 45),
        ("ranks-itself-first", "Its result", 8),
    ):
        sheets = [sheet.read_text() for sheet in (market.site / folder).rglob("index.html")]
        assert len(sheets) > 1 and sum(sheet.count(words) for sheet in sheets) == count
    assert "All 45 corrections" in market.text("about")
    assert "And 25 more answers" in (market.site / "feed.xml").read_text()


def test_a_page_that_moved_with_its_text_is_no_news(market):
    old, new = (
        run_of(week(at), {"acme.example": [Page(path, "YYYYY")]}) for at, path in enumerate(("/a", "/b"))
    )
    new.observations[0] = new.observations[0]._replace(text_hash=old.observations[0].text_hash)
    market.commit(old).commit(new).build()
    assert "14 September 2026 Nothing changed" in market.text("changes")


def test_feed_ids_outlast_a_new_title_and_address(market):
    def ids():
        return [entry.findtext("id", namespaces=ATOM) for entry in entries(market.site / "feed.xml")]

    market.run({"acme.example": pages("YYYYY")}).build()
    before = ids()
    market.write("site/site.toml", 'title = "Renamed"\nbase_url = "https://new.example"').build()
    assert ids() == before != []


def test_a_move_caused_by_another_company_says_so(market):
    market.run({"a.example": pages(*["YYYnn"] * 3), "b.example": pages(*["YYnnn"] * 3)})
    market.run({"b.example": pages(*["YYYYY"] * 3)}).build()
    assert "Now ranked 2nd worst (was ranked 1st, the worst), because other" in market.text(
        "a.example/history"
    )


def test_as_of_rebuilds_a_past_edition_byte_for_byte(market):
    market.run({"acme.example": pages("YYYYY", "Ynnnn", "nnnnn")})
    market.run({"acme.example": pages("nnnnn", "Ynnnn", "YYnnn")}).build()
    then = files_of(market.site)
    market.write(
        "site/corrections.yml",
        f"- {{url: 'https://acme.example/vs/1', vague_attacks: yes, reason: R, date: {week(3)}}}",
    )
    market.run({"acme.example": pages("nnnnn"), "new.example": pages("YYYYY")}).build()
    assert files_of(market.site) != then
    market.build(as_of=week(1))
    assert files_of(market.site) == then
    with pytest.raises(InputError, match="no run on or before"):
        market.build(as_of=week(-1))


def test_a_dropped_company_leaves_the_site_and_keeps_its_history(market):
    market.run({"acme.example": pages("YYYYY"), "bolt.example": []}).build()
    market.run({CompanyResult(Company(domain="acme.example"), listed=False): []}).build()
    assert not any(b"acme.example" in content for content in files_of(market.site).values())
    assert market.companies(as_of=week(0))["acme.example"]["red_flags_total"] == 5
    market.run({"acme.example": pages("YYnnn")}).build()
    assert [point["red_flags"] for point in market.json("acme.example.json")["history"]] == [5, 2]


@pytest.mark.parametrize("worst_page", [[Page("/vs/3", skip="unjudged")], []], ids=["failed", "excluded"])
def test_losing_sight_of_the_worst_page_makes_no_new_fair_player(market, worst_page):
    market.run({"acme.example": pages("nnnnn", "nnnnn", "nnnnn", "YYYYY")})
    market.run({"acme.example": pages("nnnnn", "nnnnn", "nnnnn") + worst_page}).build()
    assert "New fair player" not in market.text("changes")
    assert "with 1 page no longer scored" in market.text("changes")
    assert market.json("acme.example.json")["badge"] == (not worst_page)


def test_a_company_that_can_no_longer_be_read_has_not_gone_to_zero(market):
    market.run({"acme.example": pages("YYYYY")}).run({"acme.example": pages("", skip="blocked")}).build()
    assert "No longer measured" in market.text("changes") and "to 0" not in market.text("changes")
    assert market.json("acme.example.json")["history"][-1]["red_flags"] is None


def test_neither_old_editions_nor_rivals_quotes_are_cut(market):
    quotes = {"vague_attacks": tuple(Evidence(f"Bolt lacks tool {at}.", "specific") for at in range(45))}
    quotes["best_at_everything"] = (Evidence("Bolt is quick.", "credit"),)
    for answers in ("YYYYY", *["nYYnY"] * 9):
        acme = pages(answers, evidence=quotes, rivals=("bolt.example",))
        market.run({"acme.example": acme, "bolt.example": []})
    market.build()
    for folder in ("changes", "acme.example/history"):
        assert "Flag cleared: Best at everything" in market.text(folder)
    first, second = (market.text(f"bolt.example/rivals-say/{folder}") for folder in ("", "2"))
    assert (first.count("Bolt lacks"), second.count("Bolt lacks")) == (40, 5) and "Bolt is quick." in first


def test_a_company_that_is_not_measured_has_no_figure_and_does_not_come_back_reformed(market):
    acme = Company(domain="acme.example")
    market.run({acme: pages(*["YYYYn"] * 3)})
    market.run({CompanyResult(acme, "unreachable"): pages(*["nnnnn"] * 3, skip="blocked")})
    market.run({acme: pages(*["nnnnn"] * 3, judge=JudgeIdentity("chat", "other", "1"))}).build()
    text = market.text("acme.example/history")
    assert "Now a fair player (was not measured), with 0 red flags on 3 scored pages." in text
    assert not any(change["became_fair"] for change in market.rows("changes"))


@pytest.mark.parametrize(("still_seen", "became_fair"), [(True, True), (False, False)])
def test_losing_the_browser_makes_no_new_fair_player(market, still_seen, became_fair):
    market.run({"acme.example": pages(*["YYYYn"] * 3, seen_in_browser=True)})
    market.run({"acme.example": pages(*["nnnnn"] * 3, seen_in_browser=still_seen)})
    assert market.rows("changes")[0]["became_fair"] == became_fair

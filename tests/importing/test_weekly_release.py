"""What a real release holds besides this week's pages, and what a broken download lacks."""

from datetime import date

import pytest

from biasindex import method
from biasindex.errors import InputError
from biasindex.importing import cells, import_release
from biasindex.project.companies import load_companies
from tests.importing.releases import COLUMNS, csv_text, load, row, totals, write_sqlite
from tests.site.market import pages

THREE = [row("a", 5), row("b", 3), row("c", 1)]
BOLT = [row(path, 2, "bolt.example") for path in "abc"]
ONLY_ACME = {"acme.example": ("ranked", 3, 9)}
HEADER = "domain,company,category,status,candidate_pages,compare_pages,red_flags_total,red_flags_per_page\n"
ACME_LINE, BOLT_LINE = 'acme.example,Acme,,ok,"1,200",3,9,3.0\n', "bolt.example,Bolt,,ok,3,3,6,2.0\n"
EARLIER = {"current": 0, "last_seen": "2026-09-01T06:00:00+00:00"}
OLD_ROWS = [
    row("a", 0, url=" https://acme.example/a ", **EARLIER),
    row("t/1", url="https://forum.acme.example/t/1", **EARLIER),
    row("x", url="https://sold.example/x", **EARLIER),
    row("x", url="https://bolt.example/x", **EARLIER),
    row("x", url="not an address", page_type="retired_type", **EARLIER),
]


def listed(market):
    return {company.domain: company.hosts for company in load_companies(market.project)}


@pytest.mark.parametrize("rows", [OLD_ROWS + THREE, THREE + OLD_ROWS])
@pytest.mark.parametrize("shape", ["csv", "sqlite"])
def test_old_rows_refuse_nothing_and_add_no_host(market, tmp_path, shape, rows):
    if shape == "csv":
        result = load(market, rows, HEADER + ACME_LINE)
    else:
        acme = ("acme.example", "Acme", '["acme.example"]', "[]", "[]", 1, "ok")
        result = import_release(market.project, write_sqlite(tmp_path / "release", rows, [acme]))
    assert (result.pages, result.old_rows, totals(market)) == (3, 5, ONLY_ACME)
    assert listed(market) == {"acme.example": ("acme.example",)}


def test_the_newest_rows_of_a_company_that_was_not_reached_may_be_on_a_former_host(market, tmp_path):
    acme = ("acme.example", "Acme", '["acme.example"]', "[]", "[]", 1, "unreachable")
    rows = [*THREE, row("x", url="https://sold.example/x")]
    assert import_release(market.project, write_sqlite(tmp_path / "release", rows, [acme])).old_rows == 1


def test_a_dropped_company_stays_dropped(market):
    load(market, THREE + BOLT, HEADER + ACME_LINE + BOLT_LINE)
    for day, companies in (("2026-11-05", HEADER + ACME_LINE), ("2026-11-12", None)):
        result = load(market, [page | {"last_seen": day} for page in THREE] + BOLT, companies)
        assert (result.dropped, totals(market)) == (["bolt.example"], ONLY_ACME)


def test_a_whole_list_drops_an_imported_company_that_has_no_row_at_all(market):
    market.run({"cog.example": pages("YYnnn")}, day=date(2026, 1, 5))
    load(market, THREE + BOLT, HEADER + ACME_LINE + BOLT_LINE)
    result = load(market, [page | {"last_seen": "2026-11-05"} for page in THREE], HEADER + ACME_LINE)
    assert (result.dropped, sorted(totals(market))) == (["bolt.example"], ["acme.example", "cog.example"])


def test_a_dropped_company_is_not_listed_and_its_domain_may_be_anothers(market):
    load(market, THREE + BOLT, "domain,compare_pages,aliases\nacme.example,3,bolt.example")
    assert (list(listed(market)), totals(market)) == (["acme.example"], ONLY_ACME)


@pytest.mark.parametrize("column, cell", [("company", "Acme"), ("status", "ok"), ("candidate_pages", 3)])
def test_a_typed_list_of_some_companies_drops_nobody(market, column, cell):
    assert load(market, THREE + BOLT, f"domain,{column}\nacme.example,{cell}").companies == 2


def test_not_mentions_are_kept(market):
    load(market, THREE, "domain,not_mentions\nacme.example,Acme Bank|Acme Air")
    stored = market.store.current_companies()["acme.example"].company
    assert stored.not_mentions == load_companies(market.project)[0].not_mentions == ("Acme Bank", "Acme Air")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("no readable text", "too_short"),
        ("not checked yet", "not_checked"),
        ("template page", "users_page"),
        ("Markdown copy", "copy"),
        ("HTTP 503", "fetch_failed"),
        ("HTTP 404", "gone"),
        ("timeout after 14100ms", "fetch_failed"),
        ("503 at https://acme.example/vs/golang", "skipped_by_source"),
        ("403 at /templates/vs-bolt", "blocked"),
        ("language detection failed", "fetch_failed"),
        ("a reason never seen", "skipped_by_source"),
    ],
)
def test_only_a_failed_fetch_is_called_one(typed, reason):
    assert cells.skip_reason(typed) == reason in method.SKIP_REASONS


def test_users_pages_add_neither_doubt_nor_a_host(market):
    theirs = row("t", url="https://templates.acme.example/t", skip_reason="template page")
    load(market, [*THREE, theirs, row("d", skip_reason="not checked yet", http_status="", page_type="")])
    assert market.companies()["acme.example"]["pages_unread"] == 1
    assert listed(market) == {"acme.example": ("acme.example",)}


@pytest.mark.parametrize("kept", range(6))
def test_a_pages_file_cut_at_the_end_of_any_row_is_refused(market, kept):
    with pytest.raises(InputError, match=r"compare_pages: .* has 3, but .*pages.csv holds .* cut short"):
        load(market, csv_text((THREE + BOLT)[:kept]), HEADER + ACME_LINE + BOLT_LINE)
    assert market.store.run_count() == 0


def test_our_own_download_is_refused_for_losing_an_unread_page_too(market):
    with pytest.raises(InputError, match=r"candidate_pages: acme\.example has 4"):
        load(market, THREE, "domain,candidate_pages,compare_pages,standing\nacme.example,4,3,ranked")


def test_our_own_download_is_refused_for_losing_a_company(market):
    with pytest.raises(InputError, match=r"the companies file lacks bolt\.example"):
        load(market, THREE + BOLT, "domain,compare_pages,standing\nacme.example,3,ranked")


def test_a_sample_may_hold_fewer_pages(market):
    assert load(market, THREE[:2], HEADER + ACME_LINE, sample=True).pages == 2


def test_page_rows_may_name_their_company_and_category(market):
    rows = [row("a", company="Acme", category="C#"), row("a", 0, "bolt.example", category="C++")]
    load(market, csv_text(rows, [*COLUMNS, "company", "category"]))
    companies = [(company.company, company.category) for company in load_companies(market.project)]
    assert companies == [("Acme", "C#"), ("", "C++")]


@pytest.mark.parametrize(
    ("more", "probability", "withheld", "stated"),
    [
        ({}, None, [("vague_attacks", "earlier_judge")], None),
        ({"withheld": ""}, 0.79, None, None),
        (
            {"vague_attacks": "", "withheld": "vague_attacks:no_quote"},
            None,
            [("vague_attacks", "no_quote")],
            None,
        ),
        ({"vague_attacks": "", "q4": "yes"}, None, None, [("vague_attacks", "yes")]),
        ({"corrected": "true", "q4": "no"}, None, None, [("vague_attacks", "no")]),
    ],
)
def test_a_download_gains_no_probability_that_a_model_did_not_give(
    market, more, probability, withheld, stated
):
    page = row("a", judge="local", vague_attacks=0.79) | more
    load(market, csv_text([page], list(page)))
    with market.store.connect() as database:
        (verdict,) = (
            database.sql("SELECT vague_attacks, withheld, stated FROM verdicts").to_arrow_table().to_pylist()
        )
    assert list(verdict.values()) == [probability, withheld, stated]

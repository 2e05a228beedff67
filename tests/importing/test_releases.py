from datetime import date

import pytest

from biasindex import method
from biasindex.errors import InputError
from biasindex.importing import import_release
from biasindex.project.companies import load_companies
from tests.importing.releases import csv_text, load, row, totals, write_sqlite
from tests.site.market import files_of

THREE = [row("a", 5), row("b", 3), row("c", 1)]
NEXT_WEEK = {"last_seen": "2026-11-05T06:00:00+00:00"}
WEEKLY_COMPANIES = """\
domain,company,category,status,candidate_pages,compare_pages,red_flags_total,red_flags_per_page
acme.example,Acme,crm,ok,7,3,9,3.0
bolt.example,Bolt,,unreachable,0,0,,
"""


def test_only_current_readable_comparisons_count(market):
    uncounted = [
        row("old", 5, current=0),
        row("guide", 5, page_type="educational"),
        row("gone", 5, http_status=404),
        row("thin", 5, skip_reason="too little text"),
    ]
    result = load(market, THREE + uncounted, WEEKLY_COMPANIES, credit="By Example", sample=True)
    assert (result.day, result.pages, result.companies) == (date(2026, 10, 29), 6, 2)
    assert totals(market) == {"acme.example": ("ranked", 3, 9), "bolt.example": ("not_measured", 0, None)}
    acme = market.companies()["acme.example"]
    assert (acme["company"], acme["credit"], acme["sample"]) == ("Acme", "By Example", True)
    assert (acme["pages_unread"], acme["ranks_itself_first"]) == (1, None)


def test_hosts_come_from_the_pages_and_companies_are_listed(market):
    load(market, [row("a", url="https://blog.acme.example/a"), row("b", url="https://acme-crm.example/b")])
    [acme] = load_companies(market.project)
    assert acme.hosts == ("acme.example", "blog.acme.example", "acme-crm.example")


def test_the_sqlite_release(market, tmp_path):
    stale = row("old", 5, last_seen="2026-10-29T07:00:00+02:00")
    others = [row("a", 2, "bolt.example", last_seen="2026-10-01T00:00:00Z"), row("a", 5, "cog.example")]
    companies = [
        ("acme.example", "Acme", '["acme.example"]', '["getacme.example"]', '["Inbox"]', 1, "ok"),
        ("bolt.example", "Bolt", "[]", "[]", "[]", 1, "ok"),
        ("cog.example", "Cog", "[]", "[]", "[]", 0, "ok"),
    ]
    path = write_sqlite(tmp_path / "a #1?.sqlite", [*THREE, stale, *others], companies)
    import_release(market.project, path)
    assert totals(market) == {"acme.example": ("ranked", 3, 9), "bolt.example": ("too_few_pages", 1, 2)}
    acme, _ = load_companies(market.project)
    assert (acme.aliases, acme.product_names) == (("getacme.example",), ("Inbox",))
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(InputError, match="not a whole SQLite release"):
        import_release(market.project, path)


def test_a_repeat_is_told_by_the_release_and_its_options_and_not_by_the_editors_list(market):
    load(market, THREE)
    listing = market.project.site / "companies.yml"
    listing.write_text(f"{listing.read_text()}  category: CRM\n")
    assert not load(market, THREE).is_new
    assert load(market, THREE, sample=True).is_new and market.companies()["acme.example"]["sample"]


def test_importing_twice_changes_nothing(market):
    load(market, THREE, WEEKLY_COMPANIES)
    before = files_of(market.project.root)
    assert not load(market, THREE, WEEKLY_COMPANIES).is_new
    assert files_of(market.project.root) == before


def test_a_later_release_changes_adds_and_removes_pages(market):
    load(market, [*THREE, row("a", 1, "bolt.example")])
    load(market, [row("a", 0, **NEXT_WEEK), row("b", 3, current=0), row("d", 1, **NEXT_WEEK)])
    assert totals(market) == {
        "acme.example": ("too_few_pages", 2, 1),
        "bolt.example": ("too_few_pages", 1, 1),
    }
    assert market.companies(as_of=date(2026, 11, 1))["acme.example"]["red_flags_total"] == 9
    with pytest.raises(InputError, match="date order"):
        load(market, THREE[:2])


@pytest.mark.parametrize(
    ("column", "typed"),
    [
        *(("vague_attacks", typed) for typed in ("1.4", "-0.1", "nan", "high", "#REF!")),
        ("page_type", "comparison!"),
        *(
            ("url", typed)
            for typed in ("javascript:alert(1)", "acme.example/x", "", "https://a\x9b.example/")
        ),
        *(("url", f"https://{host}/x") for host in ("bolt.example", "blog.bolt.example", "u@acme.example")),
        ("url", "https://acme.example/a"),
        *(("domain", typed) for typed in ("../x", "index.html", "=1+1", "")),
        ("current", "maybe"),
        ("http_status", "OK"),
        ("last_seen", "01/02/2026"),
        ("classified_at", "46324"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_stored(market, column, typed):
    before = files_of(market.project.data), files_of(market.project.site)
    with pytest.raises(InputError, match=rf"pages\.csv, row 4, column {column}: "):
        load(market, [row("a"), row("a", 0, "bolt.example"), row("b") | {column: typed}])
    assert (files_of(market.project.data), files_of(market.project.site)) == before


@pytest.mark.parametrize(
    ("companies", "message"),
    [
        ("domain,status\nacme.example,fine", "row 2, column status"),
        ("domain,hosts\nacme.example,www.getacme.example\nb.example,getacme.example", "already belongs"),
        ("domain,company\nacme.example,A\nacme.example,B", "row 3, column domain"),
        ('domain,product_names\nacme.example,"[""\\ud800""]"', "row 2, column product_names"),
        ("domain,staus\nacme.example,unreachable", "Did you mean 'status'"),
    ],
)
def test_a_bad_company_is_named(market, companies, message):
    with pytest.raises(InputError, match=message):
        load(market, THREE, companies)


def test_a_hash_cannot_carry_a_formula_into_the_downloads(market, tmp_path):
    path = write_sqlite(tmp_path / "release", [row("a", text_hash="=1+1")], [])
    with pytest.raises(InputError, match="table pages, row 1, column text_hash"):
        import_release(market.project, path)


def test_blank_answers_are_never_fair(market):
    load(market, [row(path, **dict.fromkeys(method.QUESTION_KEYS[:2], "")) for path in "abc"])
    assert totals(market) == {"acme.example": ("too_unclear", 3, 0)}


def test_the_command(market, cli):
    load(market, THREE)
    again = cli("import", "pages.csv", cwd=market.project.root)
    assert (again.returncode, again.stdout) == (0, "This release is already in the store. Nothing changed.\n")
    mangled = cli("import", "pages.csv", "--credit", "Caf\udce9", cwd=market.project.root)
    assert mangled.returncode == 2 and "UTF-8" in mangled.stderr
    missing = cli("import", "no\x1b[2J.csv", cwd=market.project.root)
    assert missing.returncode == 2 and "No such file" in missing.stderr and "\x1b" not in missing.stderr


def test_candidates_without_rows_are_not_an_absence_of_comparisons(market):
    load(market, THREE, "domain,candidate_pages\nacme.example,40\nbolt.example,40\ncog.example,0")
    assert [standing for standing, _, _ in map(totals(market).get, sorted(totals(market)))] == [
        "ranked",
        "too_unclear",
        "no_comparisons",
    ]


def test_rows_checked_only_for_self_promotion_are_left_out(market):
    only = row("best", 0, "bolt.example", skip_reason=method.SELF_PROMOTION_ONLY, **NEXT_WEEK)
    result = load(market, [*THREE, only], "domain\nacme.example\nbolt.example")
    assert (result.day, result.left_out, list(totals(market))) == (date(2026, 10, 29), 1, ["acme.example"])


def test_a_download_of_a_sample_stays_a_sample(market):
    load(market, THREE, "domain,sample\nacme.example,true")
    assert market.companies()["acme.example"]["sample"]


def test_hosts_that_a_listed_company_lacks_are_named(market):
    market.write("site/companies.yml", "- acme.example")
    result = load(market, [row("a"), row("b", url="https://blog.acme.example/b")])
    assert result.unlisted_hosts == {"acme.example": ["blog.acme.example"]}


def test_up_to_ten_bad_rows_are_named_at_once(market):
    with pytest.raises(InputError) as refusal:
        load(market, [row(str(number), vague_attacks="high") for number in range(12)])
    assert str(refusal.value).count("column vague_attacks") == 10


def test_one_company_is_counted_in_the_singular(market, cli):
    market.write("pages.csv", csv_text(THREE))
    assert "3 pages of 1 company," in cli("import", "pages.csv", cwd=market.project.root).stdout

"""One site's downloads, imported by another project, give the same index."""

from biasindex import method
from biasindex.company import Company
from biasindex.importing import import_release
from biasindex.store.records import CompanyResult
from tests.site.market import Market, pages, week

FIGURES = (
    "company category aliases product_names status standing rank red_flags_total red_flags_by_question "
    "answers_unclear competitor_comparisons_scored pages_checked pages_unread pages_not_rechecked"
).split()


def imported(site, folder):
    copy = Market(folder)
    import_release(copy.project, site / "data/pages.csv", site / "data/companies.csv")
    return copy


def figures(companies):
    return {row["domain"]: {key: row[key] for key in FIGURES} for row in companies}


def test_a_site_with_history_and_a_correction(shown, tmp_path):
    assert figures(imported(shown.site, tmp_path).rows("leaderboard")) == figures(shown.rows("leaderboard"))


def test_the_starter(starter, tmp_path):
    (totals,) = imported(starter, tmp_path).rows("totals")
    assert (totals["pages_scored"], totals["red_flags"]) == (181, 385)


def test_doubt_failure_and_formulas(market, tmp_path):
    def company(name, *status, **more):
        return CompanyResult(Company(domain=f"{name}.example", company=f"={name}"), *status, **more)

    market.run(
        {
            company("edges"): pages(*[(0.8, 0.2, 0.7996, 0.2004, 1)] * 3),
            company("unsure"): pages(*["YYYYY"] * 3, sure=0.6),
            company("kept", "unreachable"): pages(*["YYYYY"] * 3, last_read=week(0)),
            company("partial", partly_discovered=True): pages(*["nnnnn"] * 3),
            **{
                company(reason.replace("_", "-")): pages("nnnnn", skip=reason)
                for reason in method.SKIP_REASONS.keys() - {method.SELF_PROMOTION_ONLY}
            },
        },
        day=week(1),
    ).build()
    copy = imported(market.site, tmp_path / "copy")
    assert figures(copy.rows("leaderboard")) == figures(market.rows("leaderboard"))


def test_a_takedown_outlasts_the_next_import(shown, tmp_path):
    copy = imported(shown.site, tmp_path)
    copy.list(Company(domain="acme.example"))
    import_release(copy.project, shown.site / "data/pages.csv", shown.site / "data/companies.csv")
    assert list(copy.companies()) == ["acme.example"]

"""An answer shows only what the model gave, in every format."""

import csv

import duckdb
import pytest

from biasindex import method
from biasindex.formatting import row_cells
from biasindex.judge.verdict import Evidence
from tests.site.market import Market, Page, files_of

ROW = Evidence("Offline mode | No | Yes", "credit", column="| Acme | Bolt")


@pytest.fixture(scope="module")
def answered(tmp_path_factory):
    page = Page(
        "/vs/bolt",
        (0.1, None, None, 0.5, None),
        withheld={"no_honest_exit": "no_quote"},
        stated={"no_admitted_weakness": "yes"},
        evidence={
            "best_at_everything": (ROW,),
            "no_honest_exit": (Evidence("Pick Bolt if you enjoy waiting.", "exit"),),
            "vague_attacks": (Evidence("Bolt keeps you waiting.", "vague"),),
        },
        rivals=("bolt.example",),
        truncated=True,
    )
    market = Market(tmp_path_factory.mktemp("answered"))
    market.run({"acme.example": [Page("/vs/bolt", "YYYYY")], "bolt.example": []})
    market.run({"acme.example": [page]}).build()
    return market


def test_a_withheld_answer_has_a_reason_and_a_stated_one_counts_without_a_number(answered):
    shown = [" ".join(item.text.split()) for item in answered.soup("acme.example").select(".answers li")]
    assert shown[1] == f"No honest exit Unclear {method.WITHHELD_REASONS['no_quote']}"
    assert shown[2] == "No admitted weakness Red flag"
    (page,) = answered.json("acme.example.json")["pages"]
    assert (page["red_flags"], page["unclear"]) == (1, 3)
    assert list(page["probabilities"].values()) == [0.1, None, None, 0.5, None]
    assert list(page["withheld"].values()) == [None, "no_quote", None, None, "no_answer"]
    (row,) = csv.DictReader((answered.site / "data/pages.csv").read_text().splitlines())
    assert (row["no_honest_exit"], row["withheld"]) == (
        "",
        "no_honest_exit:no_quote|uneven_scrutiny:no_answer",
    )
    assert (row["no_admitted_weakness"], row["q3"]) == ("", "yes")


def test_no_quote_under_an_unclear_answer_is_published(answered):
    assert [name for name, content in files_of(answered.site).items() if b"waiting" in content] == []
    quotes = duckdb.read_parquet(str(answered.site / "data/evidence.parquet")).select("quote")
    assert quotes.fetchall() == [(ROW.quote,)]


def test_a_table_row_reads_with_its_header_and_a_cut_page_says_so(answered):
    text = answered.text("acme.example")
    assert "In a table, row “Offline mode” Acme: “No” · Bolt: “Yes”" in text
    assert "Cut at the length limit." in text


def test_cells_that_do_not_pair_up_get_no_heading():
    assert row_cells("Price | $5 | $9 | $12", "Plan | Acme | Bolt")[1] == ("", "$5")
    assert row_cells("Price | | $9", "Plan | Acme | Bolt")[1:] == [("Acme", ""), ("Bolt", "$9")]
    assert row_cells("Free | Pro", "Bolt") == []

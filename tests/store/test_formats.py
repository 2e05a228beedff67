"""Stores written by released versions. These files are never written again: later code must open them."""

import shutil
from pathlib import Path

from tests.site.market import pages, week


def test_format_1_opens_whole_and_takes_another_run(market):
    shutil.copytree(Path(__file__).with_name("format_1"), market.project.data / "runs")
    market.run({"ivy.example": pages("Ynnnn")}, week(3)).build()
    totals = {domain[:-8]: row["red_flags_total"] for domain, row in market.companies().items()}
    assert totals == {
        "acme": 14,
        "bolt": 1,
        "cog": 2,
        "dyno": 6,
        "echo": 5,
        "fern": 0,
        "gate": None,
        "husk": 0,
        "ivy": 1,
    }
    acme = market.json("acme.example.json")
    assert [point["red_flags"] for point in acme["history"]] == [11, 14, 14]
    assert acme["pages"][0]["evidence"][1]["quote"] == "Bolt feels clunky and dated."
    assert (acme["ranks_itself_first"], acme["pages_not_rechecked"], acme["pages_unread"]) == (1, 1, 1)

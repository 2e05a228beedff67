"""Stores written by released versions. These files are never written again: later code must open them."""

import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from biasindex.errors import StoreError
from biasindex.judge.verdict import Assessment, JudgeIdentity, SelfPromotion, Verdict
from biasindex.method import COMPARISON, QUESTION_KEYS
from biasindex.store.integrity import seal_run
from biasindex.store.records import Run
from biasindex.store.store import Store
from biasindex.store.tables import tables_of
from tests.site.market import pages, week

FORMAT_1, FORMAT_2 = (Path(__file__).with_name(name) for name in ("format_1", "format_2"))


def format_1_store(folder, judge, probabilities):
    """A copy of the first run, with one verdict that has a quote under each answer."""
    store = Store(folder / "data")
    path = shutil.copytree(FORMAT_1 / "000001", store.run_folder(1)) / "verdicts.parquet"
    stored = pq.ParquetFile(path).read()
    verdict = stored.to_pylist()[0] | dict(zip(QUESTION_KEYS, probabilities, strict=True))
    verdict |= {"judge": judge, "evidence": [{"question": key, "quote": "Slow."} for key in QUESTION_KEYS]}
    pq.write_table(pa.Table.from_pylist([verdict], stored.schema), path)
    seal_run(path.parent)
    return store


def verdicts_in(store):
    with store.connect() as database:
        return database.sql("FROM verdicts ORDER BY run").to_arrow_table().to_pylist()


def test_format_1_opens_whole_and_takes_another_run(market):
    shutil.copytree(FORMAT_1, market.project.data / "runs")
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


def test_format_2_opens_whole_and_takes_another_run(market):
    shutil.copytree(FORMAT_2, market.project.data / "runs")
    market.run({"ivy.example": pages("Ynnnn")}, week(3))
    totals = {domain[:-8]: row["red_flags_total"] for domain, row in market.companies().items()}
    assert totals == {"acme": 6, "bolt": 1, "ivy": 1}
    assert market.store.current_companies()["bolt.example"].company.not_mentions == ("Bolt Bank",)
    seen = market.store.current_observations()[0]
    assert (seen.truncated, seen.text_group, seen.seen_in_browser) == (True, "twins", True)
    (in_words,) = (verdict for verdict in verdicts_in(market.store) if verdict["stated"])
    assert (in_words["page_type_confidence"], in_words["withheld"], in_words["stated"]) == (
        None,
        [("no_honest_exit", "cut_short")],
        [("vague_attacks", "yes")],
    )


def test_the_made_up_probabilities_of_format_1_are_withheld(tmp_path):
    store = format_1_store(tmp_path, "local", [0.79, 0.21, 0.5, 0.8, 0.2])
    (verdict,) = verdicts_in(store)
    assert [verdict[key] for key in QUESTION_KEYS] == [None, None, 0.5, 0.8, 0.2]
    assert dict(verdict["withheld"]) == dict.fromkeys(QUESTION_KEYS[:2], "earlier_judge")
    assert [quote["question"] for quote in verdict["evidence"]] == list(QUESTION_KEYS[3:])


def test_another_judges_probabilities_are_its_own(tmp_path):
    store = format_1_store(tmp_path, "luna", [0.79, 0.21, 0.5, 0.8, None])
    (verdict,) = verdicts_in(store)
    assert [verdict[key] for key in QUESTION_KEYS] == [0.79, 0.21, 0.5, 0.8, None]
    assert (verdict["withheld"], len(verdict["evidence"])) == ([], 5)


def test_format_2_keeps_any_probability_and_leaves_format_1_unchanged(tmp_path):
    store = format_1_store(tmp_path / "it's [odd]", "local", [0.79] * 5)
    before = {path: path.read_bytes() for path in store.run_folder(1).iterdir()}
    seen = store.current_observations()
    first, second, third = QUESTION_KEYS[:3]
    assessment = Assessment(COMPARISON, 1, {first: 0.79}, withheld={second: "no_quote"}, stated={third: "no"})
    verdict = Verdict("new", JudgeIdentity("local", "weights"), assessment, SelfPromotion())
    companies = list(store.current_companies().values())
    with store.writing() as writer:
        writer.commit(tables_of(Run(week(9), "update", companies, seen, [(verdict, week(9))])))
    old, new = verdicts_in(store)
    assert (old[first], new[first]) == (None, 0.79)
    assert (new["withheld"], new["stated"]) == ([(second, "no_quote")], [(third, "no")])
    assert pq.read_metadata(store.run_folder(2) / "observations.parquet").num_rows == 0
    assert before == {path: path.read_bytes() for path in store.run_folder(1).iterdir()}


def test_a_newer_format_is_refused_whatever_its_columns(market):
    market.run({"acme.example": pages("YYYYY")})
    pq.write_table(pa.table({"format_version": [99]}), market.store.run_folder(1) / "runs.parquet")
    with pytest.raises(StoreError, match=r"format 99.*Upgrade biasindex"):
        market.run({"acme.example": []})

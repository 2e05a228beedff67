import pyarrow.parquet as pq
import pytest

from biasindex.errors import BiasIndexError, InputError
from biasindex.rank.held_run import review_held
from biasindex.store.schemas import SCHEMAS
from tests.site.market import Page, pages, run_of, week


def rows_in(market, run, table):
    return pq.read_metadata(market.store.run_folder(run) / f"{table}.parquet").num_rows


@pytest.mark.parametrize(
    "contents", [{}, {"acme.example": [Page("/a", skip="blocked")]}, {"acme.example": pages("YYYYY")}]
)
def test_empty_null_and_full_files_have_the_same_schema(market, contents):
    folder = market.run(contents).store.run_folder(1)
    assert {name: pq.read_schema(folder / f"{name}.parquet") for name in SCHEMAS} == SCHEMAS


def test_a_run_stores_only_what_changed(market):
    market.run({"acme.example": pages("YYYYY", "nnnnn", "Ynnnn")})
    market.run({"acme.example": pages("YYYYY", "nnnnn", "Ynnnn")})
    market.run({"acme.example": pages("YYYYY", "YYnnn")})
    assert [
        (rows_in(market, run, "observations"), rows_in(market, run, "verdicts")) for run in (1, 2, 3)
    ] == [(3, 3), (0, 0), (2, 1)]
    assert [seen.url[-1] for seen in market.store.current_observations()] == ["0", "1"]


def test_observations_come_back_as_they_were_written(market):
    listed = {"acme.example": [Page("/a", "YYYYY", "Tïtle", last_read=week(0)), Page("/b", skip="gone")]}
    assert market.run(listed).store.current_observations() == run_of(week(0), listed).observations


def test_a_second_writer_is_turned_away(market):
    with market.store.writing(), pytest.raises(BiasIndexError, match="another update or import"):
        market.run({})
    assert market.run({}).store.run_count() == 1


def test_a_held_run_is_unseen_until_it_is_accepted(market):
    market.run({"acme.example": pages("YYYYY", "YYYYY")})
    with market.store.writing() as writer:
        writer.hold(run_of(week(1), {"acme.example": pages("Ynnnn")}))
        (review,) = review_held(market.store)
        assert (review.before.red_flags, review.after.red_flags) == (10, 1)
        assert market.companies()["acme.example"]["red_flags_total"] == 10
        assert market.companies(held=True)["acme.example"]["red_flags_total"] == 1
        writer.accept()
    assert market.companies()["acme.example"]["red_flags_total"] == 1


def test_a_run_cannot_go_back_in_time(market):
    market.run({"acme.example": []}, week(1))
    with pytest.raises(InputError, match="date order"):
        market.run({"acme.example": []}, week(0))
    assert market.store.run_count() == 1

"""A store that has lost a part, or was merged with another, is refused with the cause."""

import shutil
from datetime import date, timedelta

import pytest

from biasindex.errors import InputError, StoreError
from biasindex.store.folders import RunFolders
from biasindex.update import update
from tests.site.market import Market, pages, run_of, week

ACME = {"acme.example": pages("YYYYY")}


def assert_refused(market, cause):
    for job in (market.build, market.store.current_observations, lambda: market.run(ACME)):
        with pytest.raises(StoreError, match=cause):
            job()


def remove_records(market):
    """As in a project whose runs are all in format 1."""
    (market.project.data / "run-count.txt").unlink()
    (market.project.root / ".data-expected").unlink()


@pytest.mark.parametrize(
    ("lost", "cause"),
    [
        ("runs/000002", "000002 is missing"),
        ("runs/000001", "000001 is missing"),
        ("runs", "000001 is missing"),
        (".", "missing or empty"),
    ],
)
def test_a_lost_folder_is_named(market, lost, cause):
    shutil.rmtree(market.run(ACME).run(ACME).project.data / lost)
    assert_refused(market, cause)
    market.project.data.mkdir(exist_ok=True)
    assert_refused(market, cause)


def test_a_run_can_be_removed_on_purpose(market):
    shutil.rmtree(market.run(ACME).run(ACME).store.run_folder(2))
    market.write("data/run-count.txt", "\ufeff1\r\n")
    assert market.run(ACME).store.run_count() == 2


def test_a_count_with_conflict_markers_is_refused(market):
    market.run(ACME).write("data/run-count.txt", "<<<<<<< ours\n1\n=======\n2\n>>>>>>> theirs\n")
    assert_refused(market, "run-count.txt should hold only")


def test_a_kill_before_a_run_is_counted_loses_nothing(market, monkeypatch):
    (market.project.site / "companies.yml").write_text("- domain: acme.example")
    with market.store.writing() as writer, monkeypatch.context() as patch:
        writer.hold(run_of(week(0), ACME))
        patch.setattr(RunFolders, "record_count", lambda *_: None)
        writer.accept()
    assert market.companies()["acme.example"]["red_flags_total"] == 5
    with market.store.writing():
        assert (market.project.data / "run-count.txt").read_text() == "1\n"


def test_a_held_run_is_not_counted(market):
    with market.store.writing() as writer:
        writer.hold(run_of(week(0), ACME))
        writer.discard()
    assert market.companies() == {}


def test_an_earlier_project_is_guarded_from_its_next_write(market):
    remove_records(market.run(ACME))
    assert list(market.companies()) == ["acme.example"]
    shutil.rmtree(market.run(ACME).project.data)
    assert_refused(market, "missing or empty")


def test_a_project_that_never_had_data_is_not_built_but_takes_a_first_run(market):
    remove_records(market)
    market.project.data.rmdir()
    with pytest.raises(StoreError, match="missing or empty"):
        market.build()
    assert market.store.current_companies() == {}
    assert list(market.run(ACME).companies()) == ["acme.example"]


@pytest.fixture
def theirs(tmp_path_factory):
    """Another clone's first two runs."""
    return Market(tmp_path_factory.mktemp("theirs")).run({"acme.example": pages("nnnnn")}).run(ACME).store


@pytest.mark.parametrize(
    ("merged", "cause"),
    [("<<<<<<< ours\n{}=======\n{}>>>>>>> theirs\n", "merge-conflict markers"), ("{}{}", "more than one")],
)
def test_merged_checksums_are_refused(market, theirs, merged, cause):
    sums = [store.run_folder(1) / "SHA256SUMS" for store in (market.run(ACME).store, theirs)]
    sums[0].write_text(merged.format(*(path.read_text() for path in sums)))
    assert_refused(market, cause)


def test_a_run_from_another_history_is_refused(market, theirs):
    shutil.copytree(theirs.run_folder(2), market.run(ACME).store.run_folder(2))
    assert_refused(market, "000002 does not follow on")


def test_windows_line_ends_are_no_damage(market):
    sums = market.run(ACME).run(ACME).store.run_folder(1) / "SHA256SUMS"
    sums.write_bytes(sums.read_bytes().replace(b"\n", b"\r\n"))
    assert len(market.store.current_observations()) == 1


def test_a_run_dated_in_the_future_is_named_on_asking(market):
    market.run(ACME, date.today() + timedelta(days=30))
    with market.store.writing() as writer:
        writer.refuse_later_runs(date.today(), ["bolt.example"])
        with pytest.raises(InputError, match=r"000001 is dated .*, in the future"):
            writer.refuse_later_runs(date.today(), ["acme.example"])


def test_a_missing_run_is_named_and_the_last_site_stays(market):
    market.run({"acme.example": pages("YYYYY")}).run({"acme.example": pages("nnnnn")}).build()
    shutil.rmtree(market.store.run_folder(1))
    with pytest.raises(StoreError, match="000001 is missing"):
        market.build()
    assert market.json("acme.example.json")["red_flags_total"] == 0


def test_a_lost_company_list_drops_nobody(market):
    market.run({"acme.example": pages("YYYYY")})
    (market.project.site / "companies.yml").unlink()
    with pytest.raises(InputError, match="lists no company"):
        update(market.project)
    assert list(market.companies()) == ["acme.example"]

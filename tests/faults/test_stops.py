"""A few trials of each drill. `python -m benchmark.faults` runs hundreds."""

import resource
import shutil
import signal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from benchmark.faults.damage import damaged_stores
from benchmark.faults.jobs import FAILED, NAMES, job
from benchmark.faults.stops import interrupt, kill, stopped
from biasindex.errors import InputError, StoreError
from biasindex.update import update
from tests.site.market import pages


@pytest.fixture(scope="module", params=NAMES)
def work(request):
    with job(request.param) as made:
        yield made


@pytest.mark.parametrize(("share", "stop"), [(0.85, kill), (0.7, interrupt)])
def test_a_stopped_command_leaves_the_old_or_the_new(work, share, stop):
    assert FAILED not in stopped(work, share, stop)


def test_a_write_that_fails_is_named_and_loses_nothing(work):
    def small_files_only():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000))

    work.reset()
    errors = work.start(preexec_fn=small_files_only).communicate()[1]
    assert "File too large" in errors or "disk I/O error" in errors
    assert work.outcome(errors) == "left as it was"


def test_a_damaged_file_is_named_and_never_read():
    assert set(damaged_stores(40)) == {"cut: named", "flipped: named", "deleted: named"}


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


def test_a_newer_format_is_refused_whatever_its_columns(market):
    market.run({"acme.example": pages("YYYYY")})
    pq.write_table(pa.table({"format_version": [99]}), market.store.run_folder(1) / "runs.parquet")
    with pytest.raises(StoreError, match=r"format 99.*Upgrade biasindex"):
        market.run({"acme.example": []})

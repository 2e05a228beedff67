"""The whole product, offline: a made-up market is crawled, judged and built, week by week."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from biasindex.build import build_site
from biasindex.demo.files import fill
from biasindex.demo.folder import claimed
from biasindex.demo.server import serving_market
from biasindex.demo.vendors import Vendor, load_vendors
from biasindex.errors import BiasIndexError
from biasindex.project import Project
from biasindex.project.companies import add_companies
from biasindex.project.scaffold import init_project
from biasindex.update import Summary, update

LAST_WEEK = 3
# Between two runs, so that there is no doubt about which text the correction is of.
_CORRECTION_AGE = timedelta(days=3)


def run_demo(
    folder: Path, *, today: date | None = None, on_week: Callable[[Summary], object] = lambda _: None
) -> Project:
    """Makes a project in `folder` whose last run is dated today, and builds its site."""
    today = today or datetime.now(UTC).date()
    vendors = load_vendors()
    with claimed(folder):
        project = _start_project(folder, vendors, today)
        for week in range(LAST_WEEK + 1):
            on_week(_check_market(project, vendors, week, today - timedelta(weeks=LAST_WEEK - week)))
    build_site(project)
    return project


def _start_project(folder: Path, vendors: Sequence[Vendor], today: date) -> Project:
    project = init_project(folder)
    for name in ("site.toml", "corrections.yml", "responses.yml"):
        (project.site / name).write_text(fill(f"site/{name}", corrected_on=today - _CORRECTION_AGE), "utf-8")
    add_companies(project, (vendor.listing for vendor in vendors))
    return project


def _check_market(project: Project, vendors: Sequence[Vendor], week: int, day: date) -> Summary:
    with serving_market(vendors, week) as server:
        summary = update(project, today=day, hold=False, routes=server.routes)
    if summary.failed:
        raise BiasIndexError(" ".join(summary.problems()))
    return summary

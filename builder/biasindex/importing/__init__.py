"""`biasindex import`: a release of the reference index, as one run."""

from collections.abc import Collection, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from biasindex.company import Company
from biasindex.dates import is_future
from biasindex.domains import site_of
from biasindex.errors import InputError
from biasindex.importing import release
from biasindex.importing.companies import refuse_missing_rows, release_companies
from biasindex.importing.company_list import CompanyList, name_and_category
from biasindex.importing.pages import ReleasePages
from biasindex.project import Project
from biasindex.project.companies import add_companies, load_companies
from biasindex.store.records import CompanyResult, Run
from biasindex.store.store import Store
from biasindex.store.tables import tables_of


@dataclass(frozen=True, slots=True)
class ImportSummary:
    day: date
    companies: int
    pages: int
    is_new: bool
    newly_listed: int
    # Rows that were checked for self-promotion only.
    left_out: int
    # Rows that are no longer current, or are a dropped company's.
    old_rows: int
    # The companies that the release no longer monitors.
    dropped: list[str]
    # By company, the hosts of its imported pages that companies.yml lacks, and that `update` would drop.
    unlisted_hosts: dict[str, list[str]]


def import_release(
    project: Project,
    pages: str | Path,
    companies: str | Path | None = None,
    *,
    credit: str = "",
    sample: bool = False,
) -> ImportSummary:
    """Every row is checked before anything is written. Importing a release again changes nothing."""
    store = Store(project.data)
    stored = store.current_companies()
    known = {domain: result.company for domain, result in stored.items() if result.listed}
    dropped_before = stored.keys() - known
    listed = {company.domain: company for company in load_companies(project)}
    known |= listed
    # A list with none of the stored companies was lost, or never written.
    taken_down = stored.keys() - listed.keys() if stored.keys() & listed.keys() else set()
    read, results, says_sample = read_release(
        pages, companies, known, dropped_before, store.imported_domains(), sample=sample
    )
    run = Run(read.last_day or date.today(), "import", results, credit=credit, sample=sample or says_sample)
    if is_future(run.day):
        raise InputError(f"{pages}: a row is dated {run.day}, in the future. Correct it and import again.")
    read.digest.update(repr((read.last_day, run.sample, credit)).encode())
    digest = read.digest.hexdigest()
    with store.writing() as writer:
        if is_new := digest not in store.release_digests():
            writer.commit(tables_of(run, digest) | read.tables())
        # `update` takes a company off the site unless it is on the list.
        wanted = (each.company for each in results if each.listed and each.company.domain not in taken_down)
        added = add_companies(project, wanted)
    return ImportSummary(
        day=run.day,
        companies=sum(result.listed for result in results),
        pages=sum(read.current[result.company.domain] for result in results if result.listed),
        is_new=is_new,
        newly_listed=len(added),
        left_out=read.self_promotion_only.total(),
        old_rows=read.old_rows,
        dropped=[result.company.domain for result in results if not result.listed],
        unlisted_hosts=_unlisted_hosts(project, results),
    )


def _unlisted_hosts(project: Project, results: list[CompanyResult]) -> dict[str, list[str]]:
    listed = {site for company in load_companies(project) for site in company.sites}
    return {
        result.company.domain: hosts
        for result in results
        if result.listed and (hosts := [host for host in result.company.hosts if site_of(host) not in listed])
    }


def read_release(
    pages: str | Path,
    companies: str | Path | None,
    known: dict[str, Company],
    dropped_before: Collection[str] = (),
    imported_before: Collection[str] = (),
    *,
    sample: bool = False,
) -> tuple[ReleasePages, list[CompanyResult], bool]:
    """Its pages, its companies, and whether it says that it holds only a sample of their pages."""
    with ExitStack() as files:
        page_rows, company_rows = _rows(files, str(pages), str(companies or ""))
        listing = CompanyList(company_rows)
        read = ReleasePages(page_rows, listing)
    if not sample:
        refuse_missing_rows(listing, read, str(pages))
    results = release_companies(listing, read, known, dropped_before, imported_before)
    named = {domain: name_and_category(row) for domain, row in sorted(read.first_rows.items())}
    read.digest.update(repr((sorted(listing.rows.items()), named)).encode())
    if not results:
        raise InputError(f"{pages}: there are no rows under the header. Nothing was imported.")
    return read, results, any(row.sample for row in listing.rows.values())


def _rows(
    files: ExitStack, pages: str, companies: str
) -> tuple[Iterable[release.PlacedRow], Iterable[release.PlacedRow]]:
    path = files.enter_context(release.as_file(pages))
    page_rows: Iterable[release.PlacedRow] = release.csv_rows(path, pages, "pages")
    company_rows: Iterable[release.PlacedRow] = ()
    if release.is_sqlite(path):
        page_rows, company_rows = (
            release.sqlite_rows(path, pages, table) for table in ("pages", "companies")
        )
    if companies:
        company_rows = release.csv_rows(
            files.enter_context(release.as_file(companies)), companies, "companies"
        )
    return page_rows, company_rows

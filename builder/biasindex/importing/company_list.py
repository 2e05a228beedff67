"""What a release's companies file, or table, says."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from biasindex.company import Company
from biasindex.domains import clean_domain, clean_host
from biasindex.importing import cells
from biasindex.importing.cells import cell, problem, required_cell
from biasindex.importing.release import PlacedRow
from biasindex.store.records import CompanyStatus

# A file with this count came from a run, and lists all who are monitored. A typed one may list only some.
_COLUMN_OF_A_RUN = "compare_pages"


@dataclass(frozen=True)
class CompanyRow:
    place: str = field(compare=False, repr=False)
    # The fields of a Company that the row gives.
    fields: dict[str, Any]
    status: CompanyStatus = "ok"
    monitored: bool = True
    partly_discovered: bool = False
    sample: bool = False
    candidate_pages: int = 0
    compare_pages: int = 0
    # Our own download has a page row for each candidate. The reference checks a sample of them.
    is_our_download: bool = False


class CompanyList:
    def __init__(self, rows: Iterable[PlacedRow]) -> None:
        self.rows: dict[str, CompanyRow] = {}
        self.is_complete = False
        for row in rows:
            self.is_complete = _COLUMN_OF_A_RUN in row[1]
            domain, read = required_cell(row, "domain", clean_domain), _company_row(row)
            if self.rows.setdefault(domain, read) != read:
                raise problem(row[0], "domain", f"an earlier row has {domain} with other values. Keep one")
        # The pages of these are from an earlier run, when their hosts may have been others.
        self._not_crawled = {
            domain: Company(domain=domain, **row.fields)
            for domain, row in self.rows.items()
            if row.status != "ok" and "hosts" in row.fields
        }

    def has_dropped(self, domain: str) -> bool:
        return not self.rows[domain].monitored if domain in self.rows else self.is_complete

    def disowns(self, domain: str, url: str) -> bool:
        """Whether a page that its row calls current is left over from an earlier run."""
        company = self._not_crawled.get(domain)
        return self.has_dropped(domain) or (company is not None and not company.owns(url))


def name_and_category(row: PlacedRow) -> dict[str, Any]:
    return _given({column: cell(row, column, cells.text) for column in ("company", "category")})


def _company_row(row: PlacedRow) -> CompanyRow:
    lists = {
        "hosts": cell(row, "hosts", lambda typed: [*map(clean_host, cells.names(typed))] or None),
        "aliases": cell(row, "aliases", lambda typed: [*map(clean_domain, cells.names(typed))]),
        "product_names": cell(row, "product_names", cells.names),
        "not_mentions": cell(row, "not_mentions", cells.names),
    }
    facts = {
        "status": cell(row, "status", cells.status),
        **{column: cell(row, column, cells.truth) for column in ("monitored", "partly_discovered", "sample")},
        **{column: cell(row, column, cells.count) for column in ("candidate_pages", "compare_pages")},
    }
    fields = name_and_category(row) | _given(lists)
    return CompanyRow(row[0], fields, **_given(facts), is_our_download="standing" in row[1])


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}

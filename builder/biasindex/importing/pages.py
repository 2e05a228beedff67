"""A release's current pages, as tables and as what they tell of each company."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

import pyarrow as pa

from biasindex import method
from biasindex.dates import parse_day
from biasindex.errors import InputError
from biasindex.importing import cells
from biasindex.importing.cells import cell, problem, required_cell
from biasindex.importing.company_list import CompanyList
from biasindex.importing.page_row import Columns, domain_of, observation_and_verdict
from biasindex.importing.release import PlacedRow
from biasindex.store.schemas import table_of

_BATCH = 20_000
_PROBLEMS_NAMED = 10


class ReleasePages:
    """Reads every row once. A release never deletes a row, so one that is old is not even checked."""

    def __init__(self, rows: Iterable[PlacedRow], companies: CompanyList) -> None:
        self.digest = hashlib.sha256()
        self.old_rows = 0
        # These are by domain. `first_rows` has every company that a row names, an old row too.
        self.first_rows: dict[str, PlacedRow] = {}
        self.last_seen: dict[str, date] = {}
        self.current: Counter[str] = Counter()
        self.comparisons: Counter[str] = Counter()
        # A download lacks the rankings of these, so they are left out.
        self.self_promotion_only: Counter[str] = Counter()
        # For each company and site, the first address seen there and its row's place.
        self.first_on_site: dict[tuple[str, str], tuple[str, str]] = {}
        self._companies = companies
        self._fingerprints: dict[str, bytes] = {}
        self._pending: dict[str, list[Columns]] = {"observations": [], "verdicts": []}
        self._batches: dict[str, list[pa.Table]] = {name: [] for name in self._pending}
        self._read(rows)

    @property
    def last_day(self) -> date | None:
        return max(self.last_seen.values(), default=None)

    def tables(self) -> dict[str, pa.Table]:
        return {name: pa.concat_tables(batches) for name, batches in self._batches.items()}

    def _read(self, rows: Iterable[PlacedRow]) -> None:
        problems: list[str] = []
        for row in rows:
            try:
                self._add(row)
            except InputError as error:
                problems.append(str(error).removesuffix(cells.NOT_IMPORTED))
                if len(problems) == _PROBLEMS_NAMED:
                    break
            if len(self._pending["observations"]) == _BATCH:
                self._flush()
        if problems:
            raise InputError("\n".join(problems) + cells.NOT_IMPORTED)
        self._flush()
        self._fingerprints.clear()

    def _flush(self) -> None:
        for name, rows in self._pending.items():
            self._batches[name].append(table_of(name, rows))
            rows.clear()

    def _add(self, row: PlacedRow) -> None:
        if cell(row, "current", cells.truth) is False or self._companies.disowns(
            domain_of(row), row[1]["url"]
        ):
            self.old_rows += 1
            with suppress(InputError):
                self.first_rows.setdefault(domain_of(row), row)
            return
        site = required_cell(row, "url", cells.site)
        seen, verdict = observation_and_verdict(row)
        domain = seen["domain"]
        if seen["skip_reason"] == method.SELF_PROMOTION_ONLY:
            self.self_promotion_only[domain] += 1
        elif self._is_first_of_its_address(row, seen):
            self._pending["observations"].append(seen)
            self._pending["verdicts"] += [verdict] if verdict else []
            if not self.current[domain]:
                self.first_rows[domain] = row
            self.current[domain] += 1
            self.comparisons[domain] += cell(row, "page_type", cells.page_type) == method.COMPARISON
            if seen["skip_reason"] != cells.USERS_PAGE:
                self.first_on_site.setdefault((domain, site), (seen["url"], row[0]))
            if day := cell(row, "last_seen", parse_day) or cell(row, "classified_at", parse_day):
                self.last_seen[domain] = max(day, self.last_seen.get(domain, day))

    def _is_first_of_its_address(self, row: PlacedRow, seen: Columns) -> bool:
        fingerprint = hashlib.sha256(repr(seen).encode()).digest()[:12]
        if earlier := self._fingerprints.get(seen["url"]):
            if earlier != fingerprint:
                raise problem(row[0], "url", "an earlier row has this address with other values. Keep one")
            return False
        self._fingerprints[seen["url"]] = fingerprint
        self.digest.update(fingerprint)
        return True

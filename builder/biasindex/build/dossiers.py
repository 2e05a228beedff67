"""Gathering each company's rows from the named queries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from biasindex.rank.index import Index, Row
from biasindex.render.company_pages import Dossier
from biasindex.render.overview import Overview

_BYTES_A_BATCH = 500_000
_COMPANIES_A_BATCH = 16


def redirects_of(companies: dict[str, Row]) -> dict[str, str]:
    """Alias to domain. An alias that is another company's domain has no address to spare."""
    pairs = ((alias, domain) for domain, company in companies.items() for alias in company["aliases"])
    return {alias: domain for alias, domain in pairs if alias not in companies}


def changes_in_parts(index: Index) -> list[Row]:
    """A row for each part of each change. To spare memory, `pages` stay JSON text until shown."""
    parts = defaultdict(list)
    for each in index.slices("page_changes"):
        for domain, run, part, elsewhere, pages in index.stream("changed_pages", **each):
            parts[domain, run].append({"part": part, "pages_elsewhere": elsewhere, "pages": pages})
    no_pages = [{"part": 0, "pages_elsewhere": 0, "pages": "[]"}]
    return [
        change | part
        for change in index.each_row("changes")
        for part in parts.get((change["domain"], change["run"]), no_pages)
    ]


def dossiers(
    index: Index, companies: dict[str, Row], overview: Overview, responses: dict[str, list[Row]]
) -> Iterator[Dossier]:
    category_of = {domain: category for category in overview.categories for domain in category["domains"]}
    redirects = redirects_of(companies)
    rivals = {row["domain"]: row for row in index.rows("rivals")}
    histories = {row["domain"]: row["history"] for row in index.rows("trends")}
    changes = defaultdict(list)
    for change in overview.changes:
        changes[change["domain"]].append(change)
    corrected = defaultdict(list)
    for correction in overview.corrected_editions:
        corrected[correction["domain"]].append(correction)
    waiting = {
        domain: Dossier(
            company,
            category_of.get(domain),
            sorted({alias for alias in company["aliases"] if redirects.get(alias) == domain}),
            rivals.get(domain, {}).get("attacks", []),
            rivals.get(domain, {}).get("written_about_by", []),
            histories.get(domain, []),
            changes[domain],
            corrected[domain],
            responses.get(domain, []),
        )
        for domain, company in companies.items()
    }
    for part in index.slices("current_pages"):
        for domain, quotes in groupby(index.stream("rivals_say", **part), itemgetter(0)):
            waiting[domain].rivals_say = f"[{','.join(quote for _, quote in quotes)}]".encode()
        for domain, pages in index.page_records(part):
            dossier = waiting.pop(domain)
            dossier.pages = pages
            yield dossier
    yield from waiting.values()


def in_batches(dossiers: Iterable[Dossier]) -> Iterator[list[Dossier]]:
    batch: list[Dossier] = []
    size = 0
    for dossier in dossiers:
        batch.append(dossier)
        size += sum(map(len, dossier.pages)) + len(dossier.rivals_say)
        if size > _BYTES_A_BATCH or len(batch) == _COMPANIES_A_BATCH:
            yield batch
            batch, size = [], 0
    yield batch

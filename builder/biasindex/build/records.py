"""A project's index as the records that its site publishes."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

import orjson

from biasindex.judge.measured import measured_table
from biasindex.project import Project
from biasindex.project.corrections import load_corrections
from biasindex.project.settings import Settings, load_settings
from biasindex.rank.index import Index, PageRecords, Row, open_index
from biasindex.render.published import company_json, company_record
from biasindex.render.site import Site, judge_key
from biasindex.store.store import Store


@contextmanager
def open_edition(
    project: Project, settings: Settings, *, as_of: date | None = None, held: bool = False, cards: bool = True
) -> Iterator[tuple[Index, Site]]:
    with open_index(Store(project.data), load_corrections(project), as_of=as_of, held=held) as index:
        (totals,) = index.rows("totals")
        judges = map(judge_key, totals["judges"])
        yield (
            index,
            Site(
                **settings.model_dump(
                    include={"title", "publisher", "disclosure", "notice", "contact", "base_url"}
                ),
                project_root=project.root,
                totals=totals,
                agreement={judge: measured_table(*judge, project.root) for judge in judges},
                cards=cards,
            ),
        )


def company_records(index: Index, site: Site) -> dict[str, Row]:
    return {row["domain"]: company_record(site, row) for row in index.rows("leaderboard")}


class LocalIndex:
    """What `companies.json` and `<domain>.json` would say, without building the site."""

    def __init__(self, project: Project) -> None:
        with open_edition(project, load_settings(project)) as (index, site):
            self._companies = company_records(index, site)
            self._pages = dict(index.page_records())

    def companies(self) -> list[Row]:
        return list(self._companies.values())

    def company(self, domain: str) -> Row | None:
        if domain not in self._companies:
            return None
        record: Row = orjson.loads(
            company_json(self._companies[domain], self._pages.get(domain, PageRecords()))
        )
        return record

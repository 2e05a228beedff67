"""A project's index as the records that its site publishes."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from biasindex.judge.measured import measured_table
from biasindex.project import Project
from biasindex.project.companies import current_list
from biasindex.project.corrections import load_corrections
from biasindex.project.settings import Settings
from biasindex.rank.index import Index, Row, open_index
from biasindex.render.published import company_record
from biasindex.render.site import Site, judge_key
from biasindex.store.store import Store


@contextmanager
def open_edition(
    project: Project, settings: Settings, *, as_of: date | None = None, held: bool = False, cards: bool = True
) -> Iterator[tuple[Index, Site]]:
    corrections, listed = load_corrections(project), current_list(project)
    with open_index(Store(project.data), corrections, listed=listed, as_of=as_of, held=held) as index:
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

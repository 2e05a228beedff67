"""`biasindex build`: the store, through the ranking queries, to a folder of files."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from biasindex.build.dossiers import changes_in_parts, dossiers, in_batches, redirects_of
from biasindex.build.notes import correction_notes, takedown_notes
from biasindex.build.records import company_records, open_edition
from biasindex.build.responses import responses_by_company
from biasindex.errors import InputError
from biasindex.inputs import validate
from biasindex.project import Project
from biasindex.project.companies import companies_file
from biasindex.project.settings import Settings, load_settings
from biasindex.rank.index import Index
from biasindex.render.company_pages import write_company
from biasindex.render.content import write_content, write_static
from biasindex.render.head_to_heads import pair_up, write_head_to_head
from biasindex.render.output import Draft, drafting
from biasindex.render.overview import Overview, write_badges, write_overview, write_sitemap
from biasindex.render.pagination import in_chunks
from biasindex.render.search import write_search
from biasindex.render.site import Site
from biasindex.render.template_errors import naming_template_errors
from biasindex.render.templating import Templates
from biasindex.render.workers import Writers, open_writers

_PAIRS_A_BATCH = 25
_DOWNLOADS = (
    "pages.csv",
    "companies.csv",
    "pages.parquet",
    "companies.parquet",
    "evidence.parquet",
    "history.parquet",
)


@dataclass(frozen=True, slots=True)
class BuildSummary:
    folder: Path
    base_url: str
    unset: list[str]
    companies: int
    pages_scored: int
    files: int
    files_changed: int
    warnings: list[str]


def build_site(
    project: Project,
    out: Path | None = None,
    *,
    base_url: str | None = None,
    cards: bool = True,
    as_of: date | None = None,
    held: bool = False,
) -> BuildSummary:
    """The same data gives the same bytes, and a build that fails leaves the last site in place."""
    folder = out or project.root / "_site"
    _refuse_source_folders(project, folder)
    settings = load_settings(project)
    if base_url is not None:
        given = validate(Settings, {"base_url": base_url}, "--base-url")
        settings = settings.model_copy(update={"base_url": given.base_url})
    with (
        drafting(folder) as draft,
        naming_template_errors(project.root),
        open_writers() as writers,
        open_edition(project, settings, as_of=as_of, held=held, cards=cards) as (index, site),
    ):
        if as_of and not site.totals["run_date"]:
            raise InputError(
                f"{project.data}: there is no run on or before {as_of}. Give --as-of a later date."
            )
        warnings = _write_site(index, site, draft, writers, as_of)
        if (listing := companies_file(project)).exists():
            warnings += takedown_notes(listing, index.rows("taken_down"))
    totals = site.totals
    return BuildSummary(
        folder,
        site.base_url,
        [key for key in ("base_url", "contact") if not getattr(site, key)],
        totals["companies"],
        totals["pages_scored"],
        len(draft.names),
        draft.changed,
        warnings,
    )


def _write_site(index: Index, site: Site, draft: Draft, writers: Writers, as_of: date | None) -> list[str]:
    """Returns warnings."""
    templates = Templates(site)
    companies = company_records(index, site)
    # These go first, so that the workers are busy during the other queries.
    pairs = pair_up(index.rows("head_to_heads"), companies)
    writers.write(templates, draft, write_head_to_head, in_chunks(pairs, _PAIRS_A_BATCH))
    redirects = redirects_of(companies)
    queries = (
        "categories",
        "example",
        "self_ranking",
        "edition_log",
        "correction_log",
        "corrected_editions",
    )
    overview = Overview(list(companies.values()), changes_in_parts(index), *map(index.rows, queries))
    responses, unplaced = responses_by_company(Project(site.project_root), companies, as_of)
    batches = in_batches(dossiers(index, companies, overview, responses))
    writers.write(templates, draft, write_company, batches)
    write_overview(templates, draft, overview)
    write_badges(
        templates,
        draft,
        index.rows("badges"),
        companies | {alias: companies[domain] for alias, domain in redirects.items()},
    )
    write_search(draft, overview.companies, index.stream("search_pages"))
    write_content(
        templates,
        draft,
        corrections=overview.published_corrections,
        blind_samples=index.rows("blind_agreement"),
    )
    for name in _DOWNLOADS:
        with draft.writing(f"data/{name}") as path:
            index.export(name, path)
    writers.finish(draft)
    write_sitemap(templates, draft, set(redirects))
    write_static(templates, draft)
    return correction_notes(overview.corrections) + unplaced


def _refuse_source_folders(project: Project, folder: Path) -> None:
    for source in (project.site, project.data, project.root / "templates"):
        if folder.resolve().is_relative_to(source.resolve()):
            raise InputError(
                f"{folder} is inside {source}, which the build reads. Give --out another folder."
            )

"""The pages and files that cover the whole index."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import orjson

from biasindex.rank.index import Row
from biasindex.render import cards, figure_sentences
from biasindex.render.changes import edition_sheets
from biasindex.render.feeds import write_feed
from biasindex.render.output import Draft
from biasindex.render.pagination import sheets_of, write_list, write_many_sheets, write_sheets
from biasindex.render.site import Site
from biasindex.render.templating import Templates

_URLS_A_SITEMAP = 50_000
_COMPANIES_A_SHEET = 160


@dataclass(frozen=True, slots=True)
class Overview:
    companies: list[Row]
    changes: list[Row]
    categories: list[Row]
    example: list[Row]
    self_ranking: list[Row]
    editions: list[Row]
    corrections: list[Row]
    corrected_editions: list[Row]

    @property
    def published_corrections(self) -> list[Row]:
        return [
            each
            for each in self.corrections
            if each["domain"]
            and not each["only_confirms"]
            and each["fate"] in figure_sentences.CORRECTION_ENDINGS
        ]


def write_overview(templates: Templates, draft: Draft, rows: Overview) -> None:
    site = templates.site
    caveat = figure_sentences.caveat(site, site.totals["judges"])
    slugs = {domain: category["slug"] for category in rows.categories for domain in category["domains"]}
    shared = {"rows": rows, "companies": rows.companies, "slugs": slugs, "caveat": caveat}
    templates.page(draft, "", "home.html", **shared, dataset=_dataset(site))
    directory = sheets_of(rows.companies, _COMPANIES_A_SHEET)
    write_sheets(templates, draft, "companies/", "companies.html", directory, **shared)
    lists = templates.macro("parts/boards.html", "self_rankings")
    write_list(
        templates, draft, "ranks-itself-first/", "self_ranking.html", rows.self_ranking, lists, **shared
    )
    logged = templates.macro("parts/change.html", "logged")
    write_list(
        templates, draft, "changes/corrections/", "corrections.html", rows.published_corrections, logged
    )
    templates.page(draft, "for-vendors/", "for_vendors.html")
    templates.page(draft, "not-listed/", "not_listed.html")
    templates.page(draft, "data/", "downloads.html")
    changes = edition_sheets(templates, "changes/", rows.editions, rows.changes)
    write_many_sheets(templates, draft, "changes/", "changes.html", changes, **shared)
    members: dict[str | None, list[Row]] = {}
    for company in rows.companies:
        members.setdefault(slugs.get(company["domain"]), []).append(company)
    for category in rows.categories:
        own = members[category["slug"]]
        path, sheets = f"categories/{category['slug']}/", sheets_of(own, _COMPANIES_A_SHEET)
        context = shared | {"category": category, "companies": own}
        write_sheets(templates, draft, path, "category.html", sheets, **context)
    # A host shows this file at any depth, so its links can't be relative.
    draft.write("404.html", templates.text("404.html", path=None, root=urlsplit(site.address("")).path))
    draft.write("llms.txt", templates.text("llms.txt", **shared))
    draft.write("robots.txt", templates.text("robots.txt"))
    draft.write("companies.json", orjson.dumps({"notice": site.notice or None, "companies": rows.companies}))
    write_feed(
        templates,
        draft,
        "",
        site.title,
        rows.changes,
        rows.corrected_editions,
        figure_sentences.with_notice(site, caveat),
        rows.editions,
    )
    if site.cards:
        cards.write_card(draft, "card.png", cards.site_card(site))


def write_badges(templates: Templates, draft: Draft, addresses: list[Row], companies: dict[str, Row]) -> None:
    """A badge that is lost turns neutral, since its address may be embedded in the company's site."""
    for domain in (row["domain"] for row in addresses):
        company = companies.get(domain)
        template = "badge.svg" if company and company["badge"] else "no_badge.svg"
        draft.write(f"{domain}/badge.svg", templates.text(template, company=company))


def write_sitemap(templates: Templates, draft: Draft, redirects: set[str]) -> None:
    """Lists the pages that were written, but for those that only lead to another."""
    pages = sorted(name.removesuffix("index.html") for name in draft.names if name.endswith("index.html"))
    paths = [path for path in pages if not _repeats_another(path.split("/"), redirects)]
    draft.write("sitemap.xml", templates.text("sitemap.xml", paths=paths[:_URLS_A_SITEMAP]))


def _repeats_another(parts: list[str], redirects: set[str]) -> bool:
    mirrored = parts[1:2] == ["vs"] and parts[0] > parts[2]
    return parts[0] in redirects or mirrored or (parts[1:2] == ["results"] and "." in parts[0])


def _dataset(site: Site) -> Row:
    """schema.org markup for dataset search."""
    formats = {"data/pages.csv": "text/csv", "data/pages.parquet": "application/vnd.apache.parquet"}
    formats |= {"data/companies.csv": "text/csv", "companies.json": "application/json"}
    dataset = {
        "@context": "https://schema.org",
        "@type": "Dataset",
        "name": site.title,
        "description": "Vendors' own comparison pages, each asked five red-flag questions. "
        + figure_sentences.caveat(site, site.totals["judges"]),
        "url": site.address(""),
        "dateModified": site.totals["run_date"],
        "creator": site.publisher and {"@type": "Organization", "name": site.publisher},
        "creditText": " ".join(site.totals["credits"]),
        "distribution": [
            {"@type": "DataDownload", "encodingFormat": kind, "contentUrl": site.address(path)}
            for path, kind in formats.items()
        ],
    }
    return {key: value for key, value in dataset.items() if value}

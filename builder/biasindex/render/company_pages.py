"""Everything under one company's name: its pages of results, JSON, history, feed, card and badge."""

from dataclasses import dataclass, field

import orjson
from markupsafe import Markup

from biasindex.rank.index import PageRecords, Row
from biasindex.render import cards
from biasindex.render.changes import described
from biasindex.render.feeds import write_feed
from biasindex.render.head_to_heads import HeadToHead, write_head_to_head
from biasindex.render.output import Draft
from biasindex.render.published import company_json
from biasindex.render.templating import Templates

# With the summary above them and the assets, this keeps a company page under 200 kB.
_RESULT_BYTES_A_PAGE = 140_000


@dataclass(slots=True)
class Dossier:
    """All the rows about one company."""

    company: Row
    category_slug: str | None
    redirects: list[str]
    attacks: list[Row]
    written_about_by: list[Row]
    history: list[Row]
    changes: list[Row]
    head_to_heads: list[HeadToHead]
    pages: PageRecords = field(default_factory=PageRecords)


@dataclass(slots=True)
class _Sheet:
    """One page's worth of results. `folder` is relative to the company's own."""

    folder: str
    scored: list[str] = field(default_factory=list)
    other: list[str] = field(default_factory=list)
    records: list[Row] = field(default_factory=list)
    size: int = 0


def write_company(templates: Templates, draft: Draft, dossier: Dossier) -> None:
    company, site = dossier.company, templates.site
    home = f"{company['domain']}/"
    changes = [described(templates, change) for change in dossier.changes]
    has_history = len(dossier.history) > 1 or any(change["cause"] != "first_check" for change in changes)
    write_results(templates, draft, dossier, has_history=has_history)
    if has_history:
        templates.page(
            draft, f"{home}history/", "history.html", company=company, dossier=dossier, changes=changes
        )
    write_feed(templates, draft, home, f"{company['company']} on {site.title}", changes, company["caveat"])
    published = company_json(
        company,
        dossier.pages,
        history=dossier.history,
        attacks=dossier.attacks,
        written_about_by=dossier.written_about_by,
    )
    for name in (company["domain"], *dossier.redirects):
        draft.write(f"{name}.json", published)
    for alias in dossier.redirects:
        templates.page(draft, f"{alias}/", "redirect.html", company=company)
    for pair in dossier.head_to_heads:
        write_head_to_head(templates, draft, pair)
    if site.cards:
        cards.write_card(draft, f"{home}card.png", cards.company_card(site, company))


def write_results(templates: Templates, draft: Draft, dossier: Dossier, *, has_history: bool) -> None:
    home = f"{dossier.company['domain']}/"
    scored, other = (orjson.loads(records) for records in dossier.pages)
    sheets = _fill_sheets(templates, scored, other)
    self_ranking = [page for page in scored + other if page["self_promotion"] == "found"]
    for number, sheet in enumerate(sheets, 1):
        templates.page(
            draft,
            home + sheet.folder,
            "company.html",
            company=dossier.company,
            dossier=dossier,
            has_history=has_history,
            self_ranking=self_ranking,
            scored=Markup("".join(sheet.scored)),
            other=Markup("".join(sheet.other)),
            number=number,
            folders=[each.folder for each in sheets],
        )
    if scored or other:
        templates.page(draft, f"{home}results/", "results.html", company=dossier.company, sheets=sheets)


def _fill_sheets(templates: Templates, scored: list[Row], other: list[Row]) -> list[_Sheet]:
    """Split by bytes and not by count, since a result with evidence is many times the size of a bare one."""
    sheets = [sheet := _Sheet("")]
    render = templates.macro("parts/result.html", "result")
    for kind, pages in (("scored", scored), ("other", other)):
        for page in pages:
            html = render(page, "../" if sheet.folder else "", not sheet.records)
            size = len(html) if html.isascii() else len(html.encode(errors="replace"))
            if sheet.records and sheet.size + size > _RESULT_BYTES_A_PAGE:
                sheets.append(sheet := _Sheet(f"{len(sheets) + 1}/"))
                html = render(page, "../", True)
            getattr(sheet, kind).append(html)
            sheet.records.append(page)
            sheet.size += size
    return sheets

"""Everything under one company's name: its pages of results, JSON, history, feed and card."""

from collections import Counter
from dataclasses import dataclass, field
from operator import itemgetter

import orjson

from biasindex.rank.index import PageRecords, Row
from biasindex.render import cards
from biasindex.render.changes import history_sheets
from biasindex.render.feeds import write_feed
from biasindex.render.output import Draft
from biasindex.render.pagination import Sheet, fill_sheets, sheets_of, write_sheets
from biasindex.render.published import company_json
from biasindex.render.templating import Templates

_RIVALS_OFFERED = 60
_SIGNPOSTS_A_SHEET = 500
_QUOTES_A_TOPIC = 40
_TOPICS = {"specific": ("specific",), "vague": ("vague",), "credit": ("credit", "exit")}


@dataclass(slots=True)
class Dossier:
    """All the rows about one company."""

    company: Row
    category: Row | None
    redirects: list[str]
    attacks: list[Row]
    written_about_by: list[Row]
    history: list[Row]
    changes: list[Row]
    corrected_editions: list[Row]
    responses: list[Row]
    # A JSON array of the rows of rivals_say.sql, or empty.
    rivals_say: bytes = b""
    pages: PageRecords = field(default_factory=PageRecords)

    @property
    def category_slug(self) -> str | None:
        return self.category["slug"] if self.category else None


def write_company(templates: Templates, draft: Draft, dossier: Dossier) -> None:
    company, site, changes = dossier.company, templates.site, dossier.changes
    home, written_before = f"{company['domain']}/", len(draft.names)
    corrected = dossier.corrected_editions
    has_history = (
        len(dossier.history) > 1
        or bool(corrected)
        or any(change["cause"] != "first_check" for change in changes)
    )
    results = _write_results(templates, draft, dossier, has_history=has_history)
    _write_signposts(templates, draft, company, results)
    if has_history:
        sheets = history_sheets(templates, f"{home}history/", changes, corrected)
        write_sheets(
            templates, draft, f"{home}history/", "history.html", sheets, company=company, dossier=dossier
        )
    said = _by_topic(orjson.loads(dossier.rivals_say)) if dossier.rivals_say else None
    if said:
        _write_rivals_say(templates, draft, company, said)
    folders = [name.removeprefix(home).removesuffix("index.html") for name in draft.names[written_before:]]
    title, former = f"{company['company']} on {site.title}", [f"{alias}/" for alias in dossier.redirects]
    write_feed(templates, draft, home, title, changes, corrected, company["caveat"], also_in=former)
    published = company_json(
        company,
        dossier.pages,
        history=dossier.history,
        attacks=dossier.attacks,
        written_about_by=dossier.written_about_by,
        rivals_say=said,
        responses=dossier.responses,
    )
    for name in (company["domain"], *dossier.redirects):
        draft.write(f"{name}.json", published)
    for alias in dossier.redirects:
        for folder in folders:
            templates.page(draft, f"{alias}/{folder}", "redirect.html", company=company, folder=folder)
    if site.cards:
        cards.write_card(draft, f"{home}card.png", cards.company_card(site, company))


def _write_results(templates: Templates, draft: Draft, dossier: Dossier, *, has_history: bool) -> list[Sheet]:
    company, home = dossier.company, f"{dossier.company['domain']}/"
    pages = orjson.loads(dossier.pages.scored) + orjson.loads(dossier.pages.other)
    result = templates.macro("parts/result.html", "result")
    sheets = list(fill_sheets(pages, lambda page, sheet: result(page, sheet.home, not sheet.records)))
    self_ranking = [page for page in pages if page["self_promotion"] == "found"]
    shared = {
        "company": company,
        "dossier": dossier,
        "has_history": has_history,
        "self_ranking": self_ranking,
    }
    folders = [sheet.folder for sheet in sheets]
    rivals = Counter(name for page in pages for name in page.get("rivals") or ())
    rival_names = [name for name, _ in rivals.most_common(_RIVALS_OFFERED)]
    for number, sheet in enumerate(sheets, 1):
        templates.page(
            draft,
            home + sheet.folder,
            "company.html",
            scored=sheet.joined(lambda page: "answers" in page),
            other=sheet.joined(lambda page: "answers" not in page),
            rival_names=rival_names,
            number=number,
            folders=folders,
            **shared,
        )
    return sheets


def _by_topic(quotes: list[Row]) -> Row:
    return {topic: [each for each in quotes if each["kind"] in kinds] for topic, kinds in _TOPICS.items()}


def _write_rivals_say(templates: Templates, draft: Draft, company: Row, said: Row) -> None:
    """Each sheet has some of every topic, so that the credit is not left behind all the criticism."""
    parts = [
        {topic: quotes[start : start + _QUOTES_A_TOPIC] for topic, quotes in said.items()}
        for start in range(0, max(map(len, said.values())), _QUOTES_A_TOPIC)
    ]
    path = f"{company['domain']}/rivals-say/"
    write_sheets(templates, draft, path, "rivals_say.html", sheets_of(parts, 1), company=company)


def _write_signposts(templates: Templates, draft: Draft, company: Row, results: list[Sheet]) -> None:
    """In order of id, so that a link's own id says which sheet has it."""
    signposts = [
        {"id": page["id"], "url": page["url"], "place": f"{sheet.folder}#{page['id']}"}
        for sheet in results
        for page in sheet.records
    ]
    sheets = sheets_of(sorted(signposts, key=itemgetter("id")), _SIGNPOSTS_A_SHEET)
    path = f"{company['domain']}/results/"
    write_sheets(templates, draft, path, "results.html", sheets, company=company, every_sheet=sheets)

"""`/<a>/vs/<b>/`: what each of two companies says of the other."""

from typing import NamedTuple

import orjson

from biasindex.rank.index import Row
from biasindex.render import figure_sentences, lead_sentences
from biasindex.render.output import Draft
from biasindex.render.templating import Templates

_SILENT: Row = {
    "pages": 0,
    "red_flags": None,
    "unclear": None,
    "inferred": False,
    "results": [],
    "other_pages": [],
    "pages_not_scored": 0,
    "red_flags_per_page": None,
    "fairer": False,
}
_ABOUT_COMPANY = ("domain", "company", "standing", "standing_words", "summary", "sample", "judges")


class HeadToHead(NamedTuple):
    first: Row
    second: Row


def pair_up(sides: list[Row], companies: dict[str, Row]) -> list[HeadToHead]:
    """Each pair once, with its domains in alphabetical order."""
    said = {(side["domain"], side["rival"]): side for side in sides}

    def side(domain: str, rival: str) -> Row:
        about = {key: companies[domain][key] for key in _ABOUT_COMPANY}
        return about | {"rival": rival} | said.get((domain, rival), _SILENT)

    pairs = sorted({(min(pair), max(pair)) for pair in said})
    return [HeadToHead(side(first, second), side(second, first)) for first, second in pairs]


def pair_path(side: Row) -> str:
    return f"{side['domain']}/vs/{side['rival']}"


def write_head_to_head(templates: Templates, draft: Draft, pair: HeadToHead) -> None:
    """Both orders get a page, so a reader can type either."""
    site = templates.site
    judges = pair.first["judges"] + [
        judge for judge in pair.second["judges"] if judge not in pair.first["judges"]
    ]
    caveat = figure_sentences.caveat(site, judges)
    summary = lead_sentences.of_pair(*pair)
    column = templates.macro("parts/side.html", "side")
    columns = [column(pair.first, pair.second), column(pair.second, pair.first)]
    for step in (1, -1):
        sides = pair[::step]
        path = pair_path(sides[0])
        context = {"sides": sides, "columns": columns[::step], "caveat": caveat, "summary": summary}
        templates.page(
            draft, f"{path}/", "head_to_head.html", canonical=f"{pair_path(pair.first)}/", **context
        )
        published = {"url": site.address(f"{path}/"), "summary": summary, "sides": sides}
        notes = {"caveat": figure_sentences.with_notice(site, caveat), "notice": site.notice or None}
        draft.write(f"{path}.json", orjson.dumps(published | notes))

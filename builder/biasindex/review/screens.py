"""The desk's pages. Each takes the address's query and gives HTML."""

from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2

from biasindex import formatting, method
from biasindex.dates import parse_day, utc_today
from biasindex.errors import InputError
from biasindex.project import Project
from biasindex.project.corrections import MAX_REASON_CHARS
from biasindex.project.responses import MAX_RESPONSE_CHARS, load_responses
from biasindex.rank.index import Row
from biasindex.render import figure_sentences, lead_sentences
from biasindex.review.edition import Edition, LiveEdition
from biasindex.review.marking import marked_blocks
from biasindex.review.notice import write_notice
from biasindex.review.texts import text_of

Query = dict[str, str]


def address_of(path: str, **query: object) -> str:
    given = urlencode({key: value for key, value in query.items() if value})
    return f"{path}?{given}" if given else path


class Screens:
    def __init__(self, project: Project, live: LiveEdition) -> None:
        self._project, self._live = project, live
        self._jinja = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._jinja.globals.update(
            method=method, wording=formatting, words=figure_sentences, meaning=lead_sentences
        )
        self._jinja.globals.update(address_of=address_of, max_reason=MAX_REASON_CHARS)
        self._jinja.filters.update(
            counted=formatting.counted,
            long_date=figure_sentences.long_date,
            page_name=figure_sentences.page_name,
        )

    def queue(self, query: Query) -> str:
        with self._live.current() as edition:
            domain = edition.company(query["company"])["domain"] if query.get("company") else None
            filters = {"company": domain, "week": _week(query.get("week"))}
            rows = edition.index.rows("queue", domain=domain, week=filters["week"], url=query.get("url"))
            url = query.get("url") or next((row["url"] for row in rows if row["why"] != "settled"), None)
            weeks = sorted({row["day"] for row in edition.index.rows("editions")}, reverse=True)
            item = self._item(edition, url) if url else {"page": None}
            return self._html("queue.html", edition, rows=rows, filters=filters, weeks=weeks, **item)

    def blind(self, query: Query) -> str:
        passed = int(typed) if (typed := query.get("passed", "")[:9]).isdecimal() else 0
        with self._live.current() as edition:
            drawn = edition.index.rows("blind_draw", passed=passed)
            item = self._item(edition, drawn[0]["url"], blind=True) if drawn else {"page": None}
            answered = sum(row["pages"] for row in edition.index.rows("blind_agreement"))
            return self._html("blind.html", edition, passed=passed, answered=answered, **item)

    def company(self, query: Query) -> str:
        with self._live.current() as edition:
            company = edition.company(query.get("domain", ""))
            names = (company["domain"], *company["aliases"])
            replies = [reply for _, reply in load_responses(self._project) if reply.domain in names]
            limits = {"today": utc_today(), "max_response": MAX_RESPONSE_CHARS}
            return self._html("company.html", edition, company=company, replies=replies, **limits)

    def letter(self, query: Query) -> str:
        with self._live.current() as edition:
            return self._html(
                "letter.html", edition, letter=write_notice(self._project, query.get("domain", ""))
            )

    def names(self, _: Query) -> str:
        with self._live.current() as edition:
            return self._html("names.html", edition)

    def accept(self, _: Query) -> str:
        with self._live.current() as edition:
            parts = {row["why"]: row for row in edition.index.rows("queue", domain=None, week=None, url=None)}
            return self._html("accept.html", edition, moves=edition.index.rows("review"), parts=parts)

    def after_decision(self, url: str, before: Row) -> Row:
        """The parts of the open page that a decision changes. `before` is its company's row until then."""
        with self._live.current() as edition:
            item = self._item(edition, url)
            return {"html": self._jinja.get_template("item.html").render(item, before=before)}

    def failure(self, cause: str) -> str:
        return self._jinja.get_template("failure.html").render(cause=cause, edition=None)

    def _item(self, edition: Edition, url: str, *, blind: bool = False) -> Row:
        page = edition.page(url)
        text = text_of(self._project, page)
        blocks = marked_blocks(text.document, () if blind else page["evidence"]) if text else []
        company = edition.companies[page["domain"]]
        return {
            "page": page,
            "company": company,
            "text": text,
            "blocks": blocks,
            "blind": blind,
            "before": None,
        }

    def _html(self, template: str, edition: Edition, **context: Any) -> str:
        return self._jinja.get_template(template).render(context, edition=edition)


def _week(typed: str | None) -> str | None:
    try:
        return str(parse_day(typed)) if typed else None
    except ValueError as error:
        raise InputError(f"week: {error}") from None

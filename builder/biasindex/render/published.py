"""A company as its JSON gives it. Its pages are rendered from this same record."""

from typing import Any

import orjson

from biasindex import method
from biasindex.rank.index import PageRecords, Row
from biasindex.render import figure_sentences
from biasindex.render.site import Site, judge_key

_QUESTIONS = {key: question.asks for key, question in zip(method.QUESTION_IDS, method.QUESTIONS, strict=True)}


def company_record(site: Site, row: Row) -> Row:
    judges = row["judges"]
    return row | {
        "url": site.address(f"{row['domain']}/"),
        "summary": figure_sentences.summary(row),
        "standing_words": figure_sentences.standing(row["standing"], row["rank"]),
        "methodology": ", ".join(sorted({judge["method"] for judge in judges})) or None,
        "methodology_url": site.address("methodology/"),
        "questions": _QUESTIONS,
        "judges": [judge | {"measured": bool(site.agreement[judge_key(judge)])} for judge in judges],
        "caveat": figure_sentences.with_notice(site, figure_sentences.caveat(site, judges)),
        "notice": site.notice or None,
    }


def company_json(company: Row, pages: PageRecords, **more: Any) -> bytes:
    arrays = {"pages": orjson.Fragment(pages.scored), "other_pages": orjson.Fragment(pages.other)}
    return orjson.dumps(company | more | arrays)

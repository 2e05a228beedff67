"""`biasindex notice`: a letter that gives a vendor its findings before they are published."""

from datetime import date, timedelta

import orjson

from biasindex.dates import utc_today
from biasindex.errors import InputError
from biasindex.project import Project
from biasindex.render.published import company_record
from biasindex.render.template_errors import naming_template_errors
from biasindex.render.templating import Templates
from biasindex.review.edition import edition_of

DAYS_TO_ANSWER = 14


def write_notice(project: Project, domain: str, answer_by: date | None = None) -> str:
    """The letter's text, from the held run if there is one. Nothing is sent."""
    today = utc_today()
    answer_by = answer_by or today + timedelta(days=DAYS_TO_ANSWER)
    if answer_by < today:
        raise InputError(f"--answer-by: {answer_by} is in the past. Give the vendor a later date.")
    with naming_template_errors(project.root), edition_of(project) as edition:
        company = company_record(edition.site, edition.company(domain))
        (pages,) = edition.index.pages_of([company["domain"]]).values()
        scored, other = map(orjson.loads, pages)
        return Templates(edition.site).text(
            "notice.txt",
            company=company,
            pages=[
                page for page in scored + other if page.get("red_flags") or page["self_promotion"] == "found"
            ],
            is_held=bool(edition.held_digest),
            today=str(today),
            answer_by=str(answer_by),
        )

"""Vendors' responses, each with its company."""

from collections import defaultdict
from datetime import date

from biasindex.build.dossiers import redirects_of
from biasindex.project import Project
from biasindex.project.responses import load_responses
from biasindex.rank.index import Row


def responses_by_company(
    project: Project, companies: dict[str, Row], as_of: date | None
) -> tuple[dict[str, list[Row]], list[str]]:
    """Newest first, and a note on each that has no company to go to."""
    redirects = redirects_of(companies)
    responses, notes = defaultdict(list), []
    for place, reply in sorted(load_responses(project), key=lambda placed: placed[1].date, reverse=True):
        domain = redirects.get(reply.domain, reply.domain)
        if as_of and reply.date > as_of:
            continue
        if domain in companies:
            responses[domain].append(reply.model_dump(mode="json", exclude={"domain"}))
        else:
            notes.append(
                f"{place}: {domain} is not on the site, so its response is not shown. Check the domain."
            )
    return responses, notes

"""A dry run: what an update would fetch, how long that would take and what it could cost."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from biasindex.crawl.client import Client
from biasindex.crawl.failure import FetchError
from biasindex.domains import site_of
from biasindex.formatting import counted
from biasindex.judge.choose import estimate_dollars, identity_of
from biasindex.project import Project
from biasindex.project.companies import load_companies
from biasindex.project.settings import load_settings
from biasindex.store.store import Store
from biasindex.update.crawl import discover
from biasindex.update.judge import key_for
from biasindex.update.many_companies import client_for, for_each
from biasindex.update.progress import bars
from biasindex.update.subjects import Subject, choose, subjects_of


@dataclass(frozen=True)
class CompanyPlan:
    subject: Subject
    urls: list[str]
    seconds: float
    problems: list[str]


@dataclass(frozen=True)
class Plan:
    """`unjudged` pages are judged for certain. The others are judged only if their text has changed."""

    companies: list[CompanyPlan]
    seconds: float
    judge: str
    unjudged: int
    # None when the judge has no price.
    least_dollars: float | None
    most_dollars: float | None

    def lines(self) -> Iterator[str]:
        for each in self.companies:
            yield f"{each.subject.company.domain}: {counted(len(each.urls), 'candidate')}"
            yield from (f"  {url}" for url in each.urls)
            yield from (f"  ! {problem}" for problem in each.problems)
        pages = sum(len(each.urls) for each in self.companies)
        yield f"Candidates: {pages}, and any that they link to."
        time = (
            "under a minute" if self.seconds < 60 else f"about {counted(round(self.seconds / 60), 'minute')}"
        )
        yield f"Time: {time} to fetch them."
        unjudged = counted(self.unjudged, "unjudged page")
        cost = f"nothing, for {unjudged}"
        if self.most_dollars is None:
            cost = f"unknown, for {unjudged}. Set chat_dollars_per_million_tokens under [judge] in site.toml"
        elif self.most_dollars:
            cost = f"about ${self.least_dollars:.2f} for {unjudged}"
            cost += f", or ${self.most_dollars:.2f} if every page has changed"
        yield f"Cost with the {self.judge} judge: {cost}."
        yield "Dry run: no candidate was fetched, and nothing was judged or stored."


def plan(
    project: Project, *, judge: str | None = None, companies: Iterable[str] = (), progress: bool = False
) -> Plan:
    """Reads only robots.txt, sitemaps and home pages. Needs no key."""
    settings = load_settings(project)
    identity = identity_of(settings.judge, judge)
    listed = load_companies(project)
    subjects = subjects_of(choose(listed, companies), Store(project.data))
    with bars("Companies", shown=progress) as (bar,):
        plans = for_each(subjects, _plan_company, client_for(settings, listed), bar)
    pages = sum(len(each.urls) for each in plans)
    judged = sum(
        seen.verdict_key == key_for(seen.text_hash, each.subject.company, seen.url, identity)
        for each in plans
        for seen in map(each.subject.known.get, each.urls)
        if seen and seen.text_hash
    )
    times = [each.seconds for each in plans]
    return Plan(
        companies=plans,
        seconds=max([*times, sum(times) / settings.crawl.companies_at_once]),
        judge=identity.name,
        unjudged=pages - judged,
        least_dollars=estimate_dollars(settings.judge, judge, pages - judged),
        most_dollars=estimate_dollars(settings.judge, judge, pages),
    )


async def _plan_company(client: Client, subject: Subject) -> CompanyPlan:
    frontier, discovery = await discover(client, subject)
    urls = sorted(frontier.take())
    seconds: dict[str, float] = defaultdict(float)
    for url in urls:
        with suppress(FetchError):
            seconds[site_of(url)] += client.delay(url)
    problems = discovery.gaps or ([] if discovery.found_sitemap else ["No sitemap was found."])
    return CompanyPlan(subject, urls, max(seconds.values(), default=0), problems)

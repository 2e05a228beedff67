"""The steps of the weekly run, in order, and settling a run that was held."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, date, datetime

from biasindex.company import Company
from biasindex.crawl.client import Client
from biasindex.errors import InputError
from biasindex.judge.choose import open_judge
from biasindex.judge.interface import Judge
from biasindex.method import COMPARISON
from biasindex.project import Project
from biasindex.project.companies import companies_file, load_companies
from biasindex.project.corrections import load_corrections
from biasindex.project.settings import load_settings
from biasindex.rank.review import review_held
from biasindex.store.records import CompanyResult, Run
from biasindex.store.store import Store
from biasindex.store.writer import Writer
from biasindex.update.cache import Cache, open_cache
from biasindex.update.holding import reasons_to_hold
from biasindex.update.judging import Judged, Judging
from biasindex.update.observing import Observer, verdicts_wanted, without_redirect_twins
from biasindex.update.progress import bars
from biasindex.update.runner import client_for, for_each
from biasindex.update.summary import Summary, standing_changes, troubles_of
from biasindex.update.survey import Subject, choose, subjects_of
from biasindex.update.visiting import Crawled, Visitor


def update(
    project: Project,
    *,
    judge: Judge | str | None = None,
    companies: Sequence[str] = (),
    today: date | None = None,
    hold: bool = True,
    progress: bool = False,
    routes: Mapping[str, str] | None = None,
) -> Summary:
    """Checks these companies, or all listed. Without `hold`, even a broken-looking run is published.

    `routes` maps an origin to the loopback origin that stands in for it, as in the demo.
    """
    settings = load_settings(project)
    listed = load_companies(project)
    chosen = choose(listed, companies)
    corrections = load_corrections(project)
    if judge is None or isinstance(judge, str):
        judge = open_judge(settings.judge, judge)
    store = Store(project.data)
    with store.writing() as writer, open_cache(project.cache, today or datetime.now(UTC).date()) as cache:
        dropped = [] if companies else _dropped(store, listed)
        # A list that is lost must not take every company off the site.
        if not chosen and not (dropped and companies_file(project).exists()):
            raise InputError(f"{companies_file(project)} lists no company. Run `biasindex add DOMAIN` first.")
        subjects = subjects_of(chosen, store)
        stored = store.verdict_keys()
        cache.forget_verdicts(stored)
        spent = replace(judge.usage)
        crawls = _crawl(subjects, client_for(settings, listed, routes), cache, progress)
        judged = _judge(crawls, judge, stored, cache, progress)
        observer = _observer(judged, judge, store, stored, cache.today)
        crawls = [observer.without_stand_ins(crawled) for crawled in crawls]
        run = _assemble(crawls, judged, observer, cache)
        run.companies += dropped
        writer.hold(run)
        reviews = review_held(store, corrections)
        held = reasons_to_hold(subjects, run.observations, reviews, judge.identity) if hold else []
        if not held:
            writer.accept()
        _tidy(cache, crawls, dropped, published=not held)
    return Summary(
        run=run,
        judge=judge.identity,
        judged=judged.calls,
        usage=judge.usage.since(spent),
        judge_failures=Counter(judged.failures.values()),
        troubles={each.subject.company.domain: found for each in crawls if (found := troubles_of(each))},
        reviews=reviews,
        held=held,
    )


def accept(project: Project) -> list[str]:
    """Publishes the held run, and returns lines that describe its changes of standing."""
    with _holding(project) as (store, writer):
        reviews = review_held(store, load_corrections(project))
        writer.accept()
    return standing_changes(reviews)


def discard(project: Project) -> None:
    with _holding(project) as (_, writer):
        writer.discard()


@contextmanager
def _holding(project: Project) -> Iterator[tuple[Store, Writer]]:
    store = Store(project.data)
    with store.writing() as writer:
        if not store.has_held_run():
            raise InputError(f"{store.folder}: no run is held, so there is nothing to settle.")
        yield store, writer


def _dropped(store: Store, listed: Iterable[Company]) -> list[CompanyResult]:
    domains = {company.domain for company in listed}
    return [
        CompanyResult(result.company, result.status, listed=False)
        for domain, result in store.current_companies().items()
        if result.listed and domain not in domains
    ]


def _crawl(subjects: list[Subject], client: Client, cache: Cache, progress: bool) -> list[Crawled]:
    desk = asyncio.Lock()
    with bars("Companies", "Pages", shown=progress) as (companies, pages):

        async def crawl(client: Client, subject: Subject) -> Crawled:
            return without_redirect_twins(await Visitor(client, subject, cache, desk, pages).crawl())

        return for_each(subjects, crawl, client, companies)


def _judge(crawls: list[Crawled], judge: Judge, stored: set[str], cache: Cache, progress: bool) -> Judged:
    wanted = (page for each in crawls for page in verdicts_wanted(each, judge.identity))
    with bars("Verdicts", shown=progress) as (bar,):
        return Judging(judge, cache, bar).judge_all(page for page in wanted if page.key not in stored)


def _observer(judged: Judged, judge: Judge, store: Store, stored: set[str], today: date) -> Observer:
    scored = {
        key for key, (verdict, _) in judged.verdicts.items() if verdict.assessment.page_type == COMPARISON
    }
    return Observer(
        today,
        judge.identity,
        judged=stored | judged.verdicts.keys(),
        scored=store.comparison_keys() | scored,
    )


def _assemble(crawls: list[Crawled], judged: Judged, observer: Observer, cache: Cache) -> Run:
    run = Run(cache.today, verdicts=list(judged.verdicts.values()))
    for crawled in crawls:
        pages = observer.observations(crawled)
        last_whole = cache.last_whole_discovery(crawled.subject.company.domain)
        run.observations += pages
        run.companies.append(observer.result(crawled, pages, last_whole))
    return run


def _tidy(cache: Cache, crawls: list[Crawled], dropped: list[CompanyResult], *, published: bool) -> None:
    for crawled in crawls:
        whole = published and not crawled.gaps
        cache.finish(crawled.subject.company.domain, crawled.visits, wholly_discovered=whole)
    for result in dropped:
        cache.finish(result.company.domain, (), wholly_discovered=False)

"""The steps of the weekly run, in order."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Literal

from biasindex.errors import InputError
from biasindex.judge.choose import open_judge
from biasindex.judge.interface import Judge
from biasindex.project import Project
from biasindex.project.companies import companies_file, load_companies
from biasindex.project.corrections import load_corrections
from biasindex.project.settings import load_settings
from biasindex.rank.held_run import CompanyReview, review_held
from biasindex.store.records import CompanyResult, Run
from biasindex.store.store import Store
from biasindex.update.browser_looks import Viewer
from biasindex.update.cache import Cache, open_cache
from biasindex.update.confirm import Confirmation
from biasindex.update.crawl import Crawl, Crawler
from biasindex.update.fetch import Fetcher
from biasindex.update.hold import reasons_to_hold
from biasindex.update.judge import JudgePool, stored_findings
from biasindex.update.many_companies import client_for, for_each
from biasindex.update.progress import bars
from biasindex.update.record import record
from biasindex.update.report import Summary, names_learned, troubles_of
from biasindex.update.subjects import choose, dropped_companies, subjects_of
from biasindex.update.text_digests import with_text_digests


def update(
    project: Project,
    *,
    judge: Judge | str | None = None,
    companies: Sequence[str] = (),
    today: date | None = None,
    hold: bool | Literal["always"] = True,
    progress: bool = False,
    routes: Mapping[str, str] | None = None,
) -> Summary:
    """Checks these companies, or all listed. With `hold=False`, even a broken-looking run is published.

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
        dropped = dropped_companies(store, listed, chosen if companies else None)
        # A list that is lost must not take every company off the site.
        if not chosen and not (dropped and companies_file(project).exists()):
            raise InputError(f"{companies_file(project)} lists no company. Run `biasindex add DOMAIN` first.")
        covered = [*chosen, *(result.company for result in dropped)]
        writer.refuse_later_runs(cache.today, [company.domain for company in covered])
        subjects = subjects_of(chosen, store)
        findings = stored_findings(store)
        cache.forget_verdicts(findings)
        spent = replace(judge.usage)

        with (
            bars("Companies", "Pages", "Verdicts", shown=progress) as (company_bar, page_bar, verdict_bar),
            JudgePool(judge, findings, cache, verdict_bar) as pool,
        ):
            client, fetcher = client_for(settings, listed, routes), Fetcher(cache, Viewer(cache.today))
            # A verdict that new names outdate is lost, which costs the local judge only idle time.
            is_paid = judge.identity.name != "local"
            crawler = Crawler(listed, cache, fetcher, pool.submit, page_bar, wait_for_names=is_paid)
            read = for_each(subjects, crawler.crawl, client, company_bar, fetcher.rest)

            def reviewed() -> tuple[Run, list[Crawl], list[CompanyReview]]:
                run, crawls = record(read, pool.wait(), cache)
                run.observations = with_text_digests(run.observations, subjects, corrections, cache)
                run.companies += dropped
                writer.hold(run)
                return run, crawls, review_held(store, corrections, listed)

            run, crawls, reviews = reviewed()
            # If this run is killed in the browser, nobody must accept it unconfirmed.
            if Confirmation(read, reviews, pool, fetcher).run(client, company_bar, on_start=writer.discard):
                run, crawls, reviews = reviewed()
            judged = pool.wait()

        held = reasons_to_hold([crawl.subject for crawl in crawls], run, reviews, judged) if hold else []
        published = not held and hold != "always"
        if published:
            writer.accept()
        _tidy(cache, crawls, dropped)
    return Summary(
        run=run,
        judge=judge.identity,
        judged=judged.calls,
        usage=judge.usage.since(spent),
        judge_failures=Counter(judged.failures.values()),
        troubles={each.subject.company.domain: found for each in crawls if (found := troubles_of(each))},
        reviews=reviews,
        held=held,
        published=published,
        learned=names_learned(subjects, crawls),
        no_browser=fetcher.viewer.no_browser,
    )


def _tidy(cache: Cache, crawls: list[Crawl], dropped: list[CompanyResult]) -> None:
    """The texts of the run before stay too: readers see them while this run is held, or a page fails."""
    for crawl in crawls:
        texts = {seen.text_hash for seen in crawl.subject.known.values()}
        cache.finish(crawl.subject.company.domain, {*crawl.readings, *crawl.homes}, texts)
    for result in dropped:
        cache.finish(result.company.domain, (), ())

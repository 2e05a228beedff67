"""Before a company is called a fair player, its pages are looked at in a browser.

A page's text then becomes what a visitor can see of it, and is judged again if that differs. Every
passage is looked for, quoted or not, so one look settles the standing.
"""

import asyncio
from collections.abc import Iterable, Sequence

from biasindex import method
from biasindex.crawl.client import Client
from biasindex.crawl.frontier import Frontier
from biasindex.rank.review import CompanyReview
from biasindex.update.crawl import Crawl, for_each
from biasindex.update.fetch import Fetcher
from biasindex.update.judge import Judged, JudgePool
from biasindex.update.progress import Bar
from biasindex.update.subjects import Subject

# A page that seems to be nothing in particular may have its comparison drawn by a script.
_LOOKED_AT = (method.COMPARISON, "other")


class Confirmation:
    """The pages of would-be fair players that no browser has shown yet."""

    def __init__(
        self, crawls: Iterable[Crawl], reviews: Sequence[CompanyReview], pool: JudgePool, fetcher: Fetcher
    ) -> None:
        self._pool = pool
        self._fetcher = fetcher
        fair = {review.domain for review in reviews if review.after.standing == "fair_player"}
        judged = pool.wait()
        self._wanted = {
            domain: (crawl, urls)
            for crawl in crawls
            if (domain := crawl.subject.company.domain) in fair and (urls := _unconfirmed(crawl, judged))
        }

    def is_due(self) -> bool:
        """Whether there are any, and a browser for them."""
        return bool(self._wanted) and asyncio.run(self._has_browser())

    def run(self, client: Client, bar: Bar) -> None:
        """Replaces their readings in the crawls, and hands new texts to the judge."""
        client.start_afresh()
        subjects = [crawl.subject for crawl, _ in self._wanted.values()]
        for_each(subjects, self._confirm, client, bar, self._fetcher.rest)

    async def _has_browser(self) -> bool:
        try:
            return await self._fetcher.viewer.is_available()
        finally:
            await self._fetcher.rest()

    async def _confirm(self, client: Client, subject: Subject) -> None:
        company = subject.company
        crawl, urls = self._wanted[company.domain]
        vet = Frontier(company).vet
        for url in urls:
            crawl.readings[url] = await self._fetcher.fetch(client, company, url, vet, must_see=True)
            self._pool.submit(company, url, crawl.readings[url])


def _unconfirmed(crawl: Crawl, judged: Judged) -> list[str]:
    return [
        url
        for url, reading in crawl.readings.items()
        if (finding := judged.finding_of(crawl.subject.company, url, reading))
        and finding.page_type in _LOOKED_AT
        and (reading.sighting is None or reading.lacks.own_hiding)
    ]

"""Before a company is called a fair player, its pages are looked at in a browser.

A page's text then becomes what a visitor can see of it, and is judged again if that differs. Every
passage is looked for, quoted or not, so one look settles the standing.
"""

from collections.abc import Callable, Iterable, Sequence

from biasindex import method
from biasindex.crawl.client import Client
from biasindex.crawl.frontier import Frontier
from biasindex.crawl.locales import is_translation
from biasindex.rank.held_run import CompanyReview
from biasindex.update.crawl import MAX_LINK_DEPTH, Crawl
from biasindex.update.fetch import Fetcher
from biasindex.update.judge import Judged, JudgePool
from biasindex.update.many_companies import for_each
from biasindex.update.progress import ProgressBar
from biasindex.update.subjects import Subject

# A page that seems to be nothing in particular may have its comparison drawn by a script.
_LOOKED_AT = (method.COMPARISON, "other")
# Hidden text can make a comparison pass for a lesson or a translation. A run looks at so many of those.
MAX_OTHER_LOOKS = 25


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

    def run(self, client: Client, bar: ProgressBar, on_start: Callable[[], None]) -> bool:
        """Replaces their readings in the crawls, and hands new texts to the judge.

        False if there are none, or there is no browser. Only otherwise is `on_start` called.
        """
        viewer = self._fetcher.viewer
        if not self._wanted or viewer.no_browser:
            return False

        async def confirm(client: Client, subject: Subject) -> bool:
            if has_browser := await viewer.is_available():
                on_start()
                await self._confirm(client, subject)
            return has_browser

        client.start_afresh()
        subjects = [crawl.subject for crawl, _ in self._wanted.values()]
        return any(for_each(subjects, confirm, client, bar, self._fetcher.rest))

    async def _confirm(self, client: Client, subject: Subject) -> None:
        company = subject.company
        crawl, urls = self._wanted[company.domain]
        frontier = Frontier(company)
        frontier.keep(crawl.readings)
        frontier.take()
        followed = {link for reading in crawl.readings.values() for link in reading.links}
        for _ in range(MAX_LINK_DEPTH):
            for url in urls:
                reading = await self._fetcher.fetch(client, company, url, frontier.vet, must_see=True)
                crawl.readings[url] = reading
                self._pool.submit(company, url, reading)
                # The links that its scripts add.
                frontier.add_linked(set(reading.links) - followed, listed=False)
            urls = frontier.take()
        crawl.readings.update(subject.moved_pages(crawl.readings))


def _unconfirmed(crawl: Crawl, judged: Judged) -> list[str]:
    likely, others = [], []
    for url, reading in crawl.readings.items():
        if reading.sighting is None or reading.lacks.own_hiding:
            finding = judged.finding_of(crawl.subject.company, url, reading)
            if finding and finding.page_type in _LOOKED_AT:
                likely.append(url)
            elif finding or (reading.skip_reason == "not_english" and not is_translation(url)):
                others.append(url)
    scored = {url for url, seen in crawl.subject.known.items() if judged.is_comparison(seen.verdict_key)}
    return likely + sorted(others, key=lambda url: (url not in scored, url))[:MAX_OTHER_LOOKS]

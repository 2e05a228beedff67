"""The one polite client. Every request passes robots.txt, the host's pace and the address guard."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache

import httpx

from biasindex import __version__, method
from biasindex.crawl.connection import origin_of
from biasindex.crawl.connection_pool import ConnectionPool
from biasindex.crawl.failure import FetchError
from biasindex.crawl.fetched import Page, Part, Validators, page_of
from biasindex.crawl.links import refresh_target
from biasindex.crawl.pace import NETWORK_ERRORS, Pace
from biasindex.crawl.receiving import Fetch, Vet, receive
from biasindex.crawl.robots import MAX_ROBOTS_BYTES, Robots
from biasindex.crawl.settings import CrawlSettings
from biasindex.domains import site_of, url_host

MAX_REDIRECTS = 10
MAX_SITEMAP_BYTES = 200 * 2**20
_DROPPED = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ReadError, httpx.RemoteProtocolError)


def user_agent(base_url: str) -> str:
    product = f"{method.BOT_NAME}/{__version__}"
    return f"{product} (+{httpx.URL(base_url).join('bot/')})" if base_url else product


class Client:
    """Each fetch raises FetchError, whatever went wrong. Only `listed` origins may be private."""

    def __init__(
        self,
        settings: CrawlSettings,
        base_url: str = "",
        listed: Collection[str] = (),
        routes: Mapping[str, str] | None = None,
    ) -> None:
        self.first_silence = ""
        self.replies = 0
        self.settings = settings
        self.user_agent = user_agent(base_url)
        self._page_limits = int(settings.page_megabytes * 2**20), settings.timeout_seconds
        self._listed = listed
        self._pool = ConnectionPool(listed, routes or {}, settings.companies_at_once)
        self._headers = {
            "User-Agent": self.user_agent,
            "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
            "Accept-Language": "en",
            "Accept-Encoding": "gzip",
        }
        self._robots: dict[str, asyncio.Task[Robots]] = {}
        self._paces: dict[str, Pace] = defaultdict(lambda: Pace(settings.host_minutes * 60))

    async def page(self, url: str, vet: Vet | None = None, validators: Validators | None = None) -> Page:
        """A refresh is followed like a redirect."""
        for _ in range(MAX_REDIRECTS):
            page = await self._page(url, vet, validators)
            markup = b"" if page.is_markdown else page.body or b""
            if not (onward := refresh_target(markup, page.url, page.refresh)):
                return page
            url = onward
        raise FetchError("fetch_failed", "endless redirects", 200)

    async def _page(self, url: str, vet: Vet | None, validators: Validators | None) -> Page:
        parts: list[bytes] = []
        fetch = Fetch(parts.append, *self._page_limits, vet, validators or Validators(), pages_only=True)
        final, response = await self._follow(url, fetch)
        if response.status_code == 304:
            return Page(final, None, None, fetch.validators)
        return page_of(final, response, b"".join(parts))

    async def part(self, url: str, vet: Vet) -> Part:
        chunks: list[bytes] = []
        _, response = await self._follow(url, Fetch(chunks.append, *self._page_limits, vet, is_part=True))
        return Part(b"".join(chunks), response.headers.get("content-type", ""))

    async def sitemap(self, url: str, write: Callable[[bytes], object]) -> None:
        """Streams the file to `write`."""
        await self._follow(url, Fetch(write, MAX_SITEMAP_BYTES, 2 * self.settings.timeout_seconds))

    async def robots(self, url: str) -> Robots:
        origin = origin_of(_parsed(url))
        if origin not in self._robots:
            self._robots[origin] = asyncio.create_task(self._fetch_robots(origin))
        return await self._robots[origin]

    def is_listed(self, url: str) -> bool:
        return origin_of(_parsed(url)) in self._listed

    def delay(self, url: str) -> float:
        """The seconds between requests to this address's host, as far as they are known yet."""
        floor = 0 if self._pool.is_loopback(origin_of(_parsed(url))) else method.MIN_SECONDS_BETWEEN_REQUESTS
        return max(floor, self.settings.delay_seconds, self._paces[site_of(url)].crawl_delay)

    def start_afresh(self) -> None:
        """For more work in another event loop. Each host gets its time again, and its pace holds."""
        for pace in self._paces.values():
            pace.start_afresh()

    async def close(self) -> None:
        await self._pool.close()

    async def _fetch_robots(self, origin: str) -> Robots:
        data = bytearray()
        fetch = Fetch(data.extend, MAX_ROBOTS_BYTES, self.settings.timeout_seconds, is_robots=True)
        try:
            await self._follow(f"{origin}/robots.txt", fetch)
        except FetchError as failure:
            if failure.status is None:
                self.first_silence = self.first_silence or f"{origin}: {failure.detail}"
            if failure.reason != "too_large":
                return Robots.after(failure)
            del data[data.rfind(b"\n") + 1 :]
        robots = Robots.parse(bytes(data))
        pace = self._paces[site_of(origin)]
        pace.crawl_delay = max(pace.crawl_delay, robots.crawl_delay)
        return robots

    async def _follow(self, url: str, fetch: Fetch) -> tuple[str, httpx.Response]:
        target = _parsed(url)
        seen: set[httpx.URL] = set()
        while target not in seen and len(seen) <= MAX_REDIRECTS:
            seen.add(target)
            if fetch.vet:
                fetch.vet(str(target))
            if not fetch.is_robots:
                (await self.robots(str(target))).require_allowed(str(target))
            response = await self._request(target, fetch)
            if not response.has_redirect_location:
                return str(target), response
            target = _parsed(response.headers["location"], target)
        raise FetchError("fetch_failed", "endless redirects", response.status_code)

    async def _request(self, url: httpx.URL, fetch: Fetch, *, may_retry: bool = True) -> httpx.Response:
        pace = self._paces[site_of(str(url))]
        response = None
        try:
            async with pace.turn(self.delay(str(url))), asyncio.timeout(fetch.seconds):
                asking = fetch.validators.headers if fetch.validators.url == str(url) else {}
                async with self._pool.connection(origin_of(url)) as connection:
                    accepting = {"Accept": "*/*"} if fetch.is_part else {}
                    response = await connection.send(url, self._headers | asking | accepting)
                    self.replies += 1
                    pace.note_reply(response, to_part=fetch.is_part)
                    await receive(response, fetch, asked_if_changed=bool(asking))
                return response
        except NETWORK_ERRORS as error:
            # A kept connection may have closed just now, or the host's next address may work.
            if may_retry and response is None and isinstance(error, _DROPPED):
                return await self._request(url, fetch, may_retry=False)
            timed_out = isinstance(error, TimeoutError)
            cause = f"not finished in {fetch.seconds:g} s" if timed_out else str(error)[:200]
            raise FetchError("fetch_failed", cause or type(error).__name__) from None


@lru_cache(maxsize=4096)
def _parsed(url: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        parsed = base.join(url) if base else httpx.URL(url)
        url_host(str(parsed))
        return parsed.copy_with(raw_path=parsed.raw_path, fragment=None)
    except (httpx.InvalidURL, ValueError):
        raise FetchError("fetch_failed", f"{url[:200]!r} is not a web address") from None

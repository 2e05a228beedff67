"""The one polite client. Every request passes robots.txt, the host's pace and the address guard."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import lru_cache

import httpx

from biasindex import __version__, method
from biasindex.crawl.body import plain_chunks
from biasindex.crawl.connection import Connection, origin_of
from biasindex.crawl.failure import FetchError
from biasindex.crawl.links import canonical_in_header, refresh_target
from biasindex.crawl.pace import NETWORK_ERRORS, Pace, is_block
from biasindex.crawl.robots import MAX_ROBOTS_BYTES, Robots
from biasindex.crawl.settings import CrawlSettings
from biasindex.domains import site_of, url_host

MAX_REDIRECTS = 10
MAX_SITEMAP_BYTES = 200 * 2**20
_PAGE_TYPES = ("text/", "application/xhtml", "application/octet-stream")
_IS_MARKDOWN = {"text/html": False, "application/xhtml+xml": False, "text/markdown": True}
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_MAX_VALIDATOR_CHARS = 500
_DROPPED = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ReadError, httpx.RemoteProtocolError)

# Given each address before it is asked for. Raises FetchError to refuse it.
Vet = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class Validators:
    """The headers that ask `url` whether it changed."""

    url: str = ""
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Page:
    """`body` is None when the page has not changed, and `is_markdown` when its Content-Type doesn't say."""

    url: str
    body: bytes | None
    charset: str | None
    validators: Validators
    is_markdown: bool | None = None
    # As its HTTP headers give them.
    canonical: str | None = None
    refresh: str = ""


@dataclass(frozen=True, slots=True)
class Part:
    """A script, a style sheet or data that a page asks for."""

    body: bytes
    content_type: str


@dataclass(frozen=True, slots=True)
class _Fetch:
    write: Callable[[bytes], object]
    max_bytes: int
    seconds: float
    vet: Vet | None = None
    validators: Validators = Validators()
    pages_only: bool = False
    is_robots: bool = False
    is_part: bool = False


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
        self._routes = routes or {}
        self._headers = {
            "User-Agent": self.user_agent,
            "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
            "Accept-Language": "en",
            "Accept-Encoding": "gzip",
        }
        self._connections: dict[str, Connection] = {}
        self._idle: dict[str, Connection] = {}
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
        fetch = _Fetch(parts.append, *self._page_limits, vet, validators or Validators(), pages_only=True)
        final, response = await self._follow(url, fetch)
        if response.status_code == 304:
            return Page(final, None, None, fetch.validators)
        given = {name.decode().lower(): value.decode("latin-1") for name, value in response.headers.raw}
        headers = {
            ask: given[name]
            for name, ask in _VALIDATORS.items()
            if 0 < len(given.get(name, "")) <= _MAX_VALIDATOR_CHARS
        }
        is_markdown = _IS_MARKDOWN.get(given.get("content-type", "").partition(";")[0].strip().lower())
        return Page(
            final,
            b"".join(parts),
            response.charset_encoding,
            Validators(final, headers),
            is_markdown,
            canonical_in_header(response.headers.get("link", ""), final),
            given.get("refresh", ""),
        )

    async def part(self, url: str, vet: Vet) -> Part:
        chunks: list[bytes] = []
        _, response = await self._follow(url, _Fetch(chunks.append, *self._page_limits, vet, is_part=True))
        return Part(b"".join(chunks), response.headers.get("content-type", ""))

    async def sitemap(self, url: str, write: Callable[[bytes], object]) -> None:
        """Streams the file to `write`."""
        await self._follow(url, _Fetch(write, MAX_SITEMAP_BYTES, 2 * self.settings.timeout_seconds))

    async def robots(self, url: str) -> Robots:
        origin = origin_of(_parsed(url))
        if origin not in self._robots:
            self._robots[origin] = asyncio.create_task(self._fetch_robots(origin))
        return await self._robots[origin]

    def is_listed(self, url: str) -> bool:
        return origin_of(_parsed(url)) in self._listed

    def delay(self, url: str) -> float:
        """The seconds between requests to this address's host, as far as they are known yet."""
        connection = self._connections.get(origin_of(_parsed(url)))
        floor = 0 if connection and connection.is_loopback else method.MIN_SECONDS_BETWEEN_REQUESTS
        return max(floor, self.settings.delay_seconds, self._paces[site_of(url)].crawl_delay)

    def start_afresh(self) -> None:
        """For more work in another event loop. Each host gets its time again, and its pace holds."""
        for pace in self._paces.values():
            pace.start_afresh()

    async def close(self) -> None:
        for connection in list(self._connections.values()):
            await connection.close()

    async def _fetch_robots(self, origin: str) -> Robots:
        data = bytearray()
        fetch = _Fetch(data.extend, MAX_ROBOTS_BYTES, self.settings.timeout_seconds, is_robots=True)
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

    async def _follow(self, url: str, fetch: _Fetch) -> tuple[str, httpx.Response]:
        target = _parsed(url)
        seen: set[httpx.URL] = set()
        while target not in seen and len(seen) <= MAX_REDIRECTS:
            seen.add(target)
            if fetch.vet:
                fetch.vet(str(target))
            if not fetch.is_robots:
                (await self.robots(str(target))).require_leave(str(target))
            response = await self._request(target, fetch)
            if not response.has_redirect_location:
                return str(target), response
            target = _parsed(response.headers["location"], target)
        raise FetchError("fetch_failed", "endless redirects", response.status_code)

    async def _request(self, url: httpx.URL, fetch: _Fetch, *, may_retry: bool = True) -> httpx.Response:
        pace = self._paces[site_of(str(url))]
        response = None
        try:
            async with pace.turn(self.delay(str(url))), asyncio.timeout(fetch.seconds):
                asking = fetch.validators.headers if fetch.validators.url == str(url) else {}
                async with self._connection(origin_of(url)) as connection:
                    accepting = {"Accept": "*/*"} if fetch.is_part else {}
                    response = await connection.send(url, self._headers | asking | accepting)
                    self.replies += 1
                    pace.note_reply(response, to_part=fetch.is_part)
                    await _receive(response, fetch, asked_if_changed=bool(asking))
                return response
        except NETWORK_ERRORS as error:
            # A kept connection may have closed just now, or the host's next address may work.
            if may_retry and response is None and isinstance(error, _DROPPED):
                return await self._request(url, fetch, may_retry=False)
            timed_out = isinstance(error, TimeoutError)
            cause = f"not finished in {fetch.seconds:g} s" if timed_out else str(error)[:200]
            raise FetchError("fetch_failed", cause or type(error).__name__) from None

    @asynccontextmanager
    async def _connection(self, origin: str) -> AsyncIterator[Connection]:
        """The sockets longest unused are closed, so no number of hosts can use up the open files."""
        if origin not in self._connections:
            self._connections[origin] = Connection(
                may_be_private=origin in self._listed, route=self._routes.get(origin)
            )
        self._idle.pop(origin, None)
        try:
            yield self._connections[origin]
        finally:
            self._idle[origin] = self._connections[origin]
            if len(self._idle) > self.settings.companies_at_once:
                await self._idle.pop(next(iter(self._idle))).close()


@lru_cache(maxsize=4096)
def _parsed(url: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        parsed = base.join(url) if base else httpx.URL(url)
        url_host(str(parsed))
        return parsed.copy_with(raw_path=parsed.raw_path, fragment=None)
    except (httpx.InvalidURL, ValueError):
        raise FetchError("fetch_failed", f"{url[:200]!r} is not a web address") from None


async def _receive(response: httpx.Response, fetch: _Fetch, *, asked_if_changed: bool) -> None:
    try:
        status = response.status_code
        if response.has_redirect_location:
            return
        if status == 304 and asked_if_changed:
            await response.aread()  # There is no body, but reading it keeps the connection.
            return
        if status in (404, 410):
            raise FetchError("gone", status=status)
        if status != 200:
            raise FetchError("blocked" if is_block(response) else "fetch_failed", f"HTTP {status}", status)
        kind = response.headers.get("content-type", "").lower()
        if fetch.pages_only and kind and not kind.startswith(_PAGE_TYPES):
            raise FetchError("not_a_page", kind[:80], status)
        if response.headers.get("content-encoding", "").lower() in ("br", "zstd"):
            raise FetchError("fetch_failed", "compressed in a way that we did not ask for")
        async for chunk in plain_chunks(response.aiter_raw(), fetch.max_bytes):
            fetch.write(chunk)
            await asyncio.sleep(0)  # Unzipping never waits by itself, and other hosts need their turn.
    finally:
        await response.aclose()

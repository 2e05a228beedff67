"""Answering one page's requests. Those that are not answered here go nowhere."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from playwright.async_api import Error, Page, Request, Route

from biasindex.browser.missing_parts import MissedPart
from biasindex.browser.parts import Parts, fingerprint
from biasindex.browser.unwanted import is_same_owner, is_unwanted
from biasindex.crawl.failure import FetchError
from biasindex.crawl.fetched import Part
from biasindex.domains import url_host

MAX_PARTS = 200
MAX_PARTS_BYTES = 50 * 2**20
# A page that polls must not have us poll for it.
_MAX_QUERIES_A_PATH = 20
_WANTED = ("script", "stylesheet", "fetch", "xhr")
_PREFETCH_HEADERS = {"purpose", "sec-purpose", "next-router-prefetch"}
# Every picture is half-clear grey: light and dark text both show on it, and under it.
_PICTURE = '<svg xmlns="http://www.w3.org/2000/svg"><rect width="100%" height="100%" fill="#8888"/></svg>'


class Traffic:
    """`markup` is the page itself, in UTF-8. `on_pause` is told the seconds that each request must wait."""

    def __init__(
        self, tab: Page, url: str, markup: bytes, parts: Parts, on_pause: Callable[[float], None]
    ) -> None:
        self.fingerprints: dict[str, str] = {}
        self.missed: list[MissedPart] = []
        self.tried_to_leave = False
        self._tab = tab
        self._host = url_host(url)
        self._markup: bytes | None = markup
        self._parts = parts
        self._on_pause = on_pause
        self._fetches: dict[str, asyncio.Task[Part | FetchError]] = {}
        self._one_at_a_time = asyncio.Lock()
        self._bytes = 0
        self._closed = False

    @property
    def requests(self) -> int:
        return len(self._fetches)

    async def answer(self, route: Route) -> None:
        with suppress(Error):  # The page may have closed meanwhile.
            request = route.request
            if request.is_navigation_request():
                await self._navigate(route)
            elif request.resource_type == "image":
                await route.fulfill(body=_PICTURE, content_type="image/svg+xml")
            elif self._is_wanted(request) and isinstance(part := await self._part(request), Part):
                await route.fulfill(body=part.body, content_type=part.content_type or None)
            else:
                await route.abort()

    async def idle(self) -> None:
        """Waits for the requests made so far."""
        if self._fetches:
            await asyncio.wait(self._fetches.values())

    async def close(self) -> None:
        """A request under way is left to end, since other pages may be waiting on its robots.txt."""
        self._closed = True
        await self.idle()

    async def _navigate(self, route: Route) -> None:
        """No frame, pop-up or other page is read, so none is loaded."""
        if route.request.frame == self._tab.main_frame:
            if (markup := self._markup) is not None:
                self._markup = None
                return await route.fulfill(body=markup, content_type="text/html; charset=utf-8")
            self.tried_to_leave = True
        return await route.fulfill(status=204)

    def _is_wanted(self, request: Request) -> bool:
        try:
            host = url_host(request.url)
        except ValueError:
            return False
        if request.resource_type not in _WANTED or not _PREFETCH_HEADERS.isdisjoint(request.headers):
            return False
        # Whatever it is called, a site's own style sheet could hide text.
        is_own_style = request.resource_type == "stylesheet" and is_same_owner(host, self._host)
        if is_unwanted(request.url, self._host) and not is_own_style:
            return False
        if request.method != "GET":
            self._miss(request.url, request.resource_type, f"We send no {request.method[:10]} requests")
        return request.method == "GET"

    async def _part(self, request: Request) -> Part | FetchError:
        url = request.url
        if url not in self._fetches:
            path = url.partition("?")[0]
            if sum(asked.partition("?")[0] == path for asked in self._fetches) >= _MAX_QUERIES_A_PATH:
                return FetchError("too_large")
            self._fetches[url] = asyncio.create_task(self._fetch(url, request.resource_type))
        return await self._fetches[url]

    async def _fetch(self, url: str, kind: str) -> Part | FetchError:
        async with self._one_at_a_time:
            part: Part | FetchError
            if self._closed or len(self.fingerprints) >= MAX_PARTS or self._bytes > MAX_PARTS_BYTES:
                part = FetchError("too_large", "the page asks for too much")
            else:
                self._on_pause(self._parts.pause(url))
                part = await self._parts.get(url)
                self.fingerprints[url] = fingerprint(part)
        if isinstance(part, Part):
            self._bytes += len(part.body)
        elif part.unread:
            self._miss(url, kind, str(part), part.status)
        return part

    def _miss(self, url: str, kind: str, cause: str, status: int | None = None) -> None:
        self.missed.append(
            MissedPart(f"{url[:200]}: {cause}", kind, is_same_owner(url_host(url), self._host), status)
        )

"""Rendering one page, to get the text that a visitor can see."""

import asyncio
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from biasindex.browser.chromium import Chromium, first_line
from biasindex.browser.merging import merged, shows_all_of
from biasindex.browser.missing_parts import MissingParts
from biasindex.browser.parts import Parts
from biasindex.crawl.addresses import page_key
from biasindex.crawl.failure import FetchError
from biasindex.method import MIN_TEXT_CHARS
from biasindex.read.document import Document
from biasindex.read.page import read_page

if TYPE_CHECKING:
    from biasindex.browser.tab import Tab

MAX_CLICKS = 150
# The seconds for which a page must be quiet, and how many times we wait for that.
_AFTER_LOADING, _AFTER_CLICKING = (0.15, 12), (0.02, 4)
# An empty page gets this many more chances to draw itself, as a slow script or worker needs.
_WAITS_FOR_TEXT = 8
_THIN_CHARS = 1_000


@dataclass(frozen=True, slots=True)
class Rendering:
    """`fingerprints` are of the parts that went into it, by address, and `links` is HTML of its links."""

    document: Document
    fingerprints: dict[str, str]
    links: bytes
    lacks: MissingParts


def may_be_drawn_by_scripts(read: Document, markup: bytes) -> bool:
    """A shell, or a page with so little text that it may be only a frame round the real one."""
    is_thin = read.skip_reason in (None, "too_short") and len(read.markdown) < _THIN_CHARS
    return read.skip_reason == "empty_shell" or (is_thin and b"<script" in markup.lower())


@dataclass(frozen=True, slots=True)
class Renderer:
    """`seconds` is a page's time limit, apart from the pauses between our requests."""

    chromium: Chromium
    parts: Parts
    user_agent: str
    seconds: float

    async def render(self, url: str, markup: bytes, read: Document) -> Rendering:
        """`markup` is UTF-8. `read` is its text without a browser, and stands if a visitor sees just that.

        Raises NoBrowser, or FetchError for this page's failure.
        """
        async with self.chromium.window(self.user_agent) as window:
            from playwright.async_api import Error

            from biasindex.browser.tab import Tab, script
            from biasindex.browser.traffic import Traffic

            traffic = None
            try:
                async with asyncio.timeout(self.seconds) as limit:
                    await window.clock.install()
                    await window.add_init_script(script("prelude"))
                    page = await window.new_page()
                    traffic = Traffic(page, url, markup, self.parts, partial(_extend, limit))
                    await window.route("**/*", traffic.answer)
                    await page.goto(url, wait_until="commit", timeout=0)
                    tab = await Tab.of(page, traffic)
                    await _load(tab)
                    if traffic.tried_to_leave or _path(page.url) != _path(url):
                        raise FetchError("not_drawn", "its script sends visitors to another page")
                    seen = await _explore(tab, read)
                    links: str = await tab.call("links")
                    lacks = MissingParts.of(
                        traffic.missed,
                        is_scripted=may_be_drawn_by_scripts(read, markup),
                        lost_text=not read.skip_reason and not shows_all_of(seen, read),
                    )
                    _require_text(seen, lacks)
                    return Rendering(seen, dict(traffic.fingerprints), links.encode(errors="replace"), lacks)
            except TimeoutError:
                raise FetchError("not_drawn", f"not finished in {self.seconds:g} s") from None
            except Error as error:
                raise FetchError("not_drawn", first_line(error)) from None
            finally:
                if traffic:
                    await traffic.close()


def _extend(limit: asyncio.Timeout, seconds: float) -> None:
    if not limit.expired():
        limit.reschedule((limit.when() or 0) + seconds)


def _path(url: str) -> str:
    return page_key(url.partition("?")[0])


async def _load(tab: "Tab") -> None:
    for _ in range(_WAITS_FOR_TEXT):
        await tab.settle(*_AFTER_LOADING)
        if await tab.call("textLength") >= MIN_TEXT_CHARS:
            break
    if await tab.call("scrollThrough"):
        await tab.settle(*_AFTER_LOADING)


async def _explore(tab: "Tab", read: Document) -> Document:
    """What a visitor can see. Nothing more is opened once that is just what was `read`."""
    await tab.look()
    seen = await _read(tab)
    for _ in range(MAX_CLICKS):
        if _is_as_read(seen, read):
            return read
        if not await tab.call("clickNext"):
            break
        await tab.settle(*_AFTER_CLICKING)
        if not await tab.call("comeBack") and await tab.look():
            seen = merged(seen, await _read(tab))
    # Text that was still fading in gets a last look.
    await tab.settle(*_AFTER_LOADING)
    if await tab.look():
        seen = merged(seen, await _read(tab))
    return read if _is_as_read(seen, read) else seen


def _is_as_read(seen: Document, read: Document) -> bool:
    """A date or a greeting that a script adds makes no new text."""
    added = len(seen.markdown) - len(read.markdown)
    return not read.skip_reason and added < MIN_TEXT_CHARS and shows_all_of(seen, read)


async def _read(tab: "Tab") -> Document:
    markup: str = await tab.call("snapshot")
    document = read_page(markup.encode(errors="replace"), markdown=False, charset="utf-8")
    if document.skip_reason == "too_large":
        raise FetchError("too_large")
    return document


def _require_text(seen: Document, lacks: MissingParts) -> None:
    """A hub may have little, but then it must have got all of its parts."""
    if not seen.blocks or (lacks.content and seen.skip_reason == "too_short"):
        raise FetchError("not_drawn", "it stayed empty" + (lacks.content and f", without {lacks.content}"))

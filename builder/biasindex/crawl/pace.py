"""Whose turn it is at a host, and when to leave the host alone."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import httpx

from biasindex import method
from biasindex.crawl.failure import FetchError
from biasindex.retries import retry_after_seconds

# A host that asks for a longer pause is left for this run. It is never asked sooner than it said.
MAX_PAUSE_SECONDS = 120
FAILURES_BEFORE_GIVING_UP = 10
NETWORK_ERRORS = (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError)
_REFUSALS = {401, 403, 407, 418, 429, 451, 999}
# What a page's script hears when it asks who is signed in. It is no refusal of our crawler.
_NOT_SIGNED_IN = {401, 403}


def is_block(response: httpx.Response) -> bool:
    status = response.status_code
    return status in _REFUSALS or (status == 503 and "retry-after" in response.headers)


class Pace:
    def __init__(self, seconds_allowed: float) -> None:
        self.crawl_delay = 0.0
        self._seconds_allowed = seconds_allowed
        self._last_finished = -float("inf")
        self._retry_after = 0.0
        self._blocks = 0
        self._failures = 0
        self.start_afresh()

    def start_afresh(self) -> None:
        self._lock = asyncio.Lock()
        self._deadline = time.monotonic() + self._seconds_allowed

    @asynccontextmanager
    async def turn(self, delay: float) -> AsyncIterator[None]:
        """One request at a time, with the pause counted from the end of the one before."""
        async with self._lock:
            pause = max(delay, self.crawl_delay, self._retry_after)
            start = max(self._last_finished + pause, time.monotonic())
            self._refuse_if_ended(pause, start)
            await asyncio.sleep(start - time.monotonic())
            failures, self._failures = self._failures, 0
            try:
                yield
            except NETWORK_ERRORS:
                self._failures = failures + 1
                raise
            finally:
                self._last_finished = time.monotonic()

    def _refuse_if_ended(self, pause: float, start: float) -> None:
        if self._blocks >= method.BLOCKS_BEFORE_GIVING_UP:
            raise FetchError("blocked", f"{self._blocks} refusals in a row")
        if self._retry_after > MAX_PAUSE_SECONDS:
            raise FetchError("blocked", f"asked to stay away for {self._retry_after:.0f} s")
        if self._failures >= FAILURES_BEFORE_GIVING_UP:
            raise FetchError("fetch_failed", f"{self._failures} requests in a row timed out or broke off")
        if pause > MAX_PAUSE_SECONDS:
            raise FetchError("out_of_time", f"Crawl-delay is {pause:g} s")
        if start > self._deadline:
            raise FetchError("out_of_time")

    def note_reply(self, response: httpx.Response, *, to_part: bool = False) -> None:
        self._retry_after = 0
        if to_part and response.status_code in _NOT_SIGNED_IN and "retry-after" not in response.headers:
            return
        if is_block(response):
            self._blocks += 1
            self._retry_after = retry_after_seconds(response.headers.get("retry-after", "")) or 0
        elif not response.has_redirect_location:  # A redirect may only be the way to the next refusal.
            self._blocks = 0

"""Taking in one reply: its body if that is what was wanted, and else the reason why not."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

import httpx

from biasindex.crawl.body import plain_chunks
from biasindex.crawl.failure import FetchError
from biasindex.crawl.fetched import Validators
from biasindex.crawl.pace import is_block

_PAGE_TYPES = ("text/", "application/xhtml", "application/octet-stream")

# Given each address before it is asked for. Raises FetchError to refuse it.
Vet = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class Fetch:
    """What is wanted of an address, and within which limits. The body goes to `write`."""

    write: Callable[[bytes], object]
    max_bytes: int
    seconds: float
    vet: Vet | None = None
    validators: Validators = field(default_factory=Validators)
    pages_only: bool = False
    is_robots: bool = False
    is_part: bool = False


async def receive(response: httpx.Response, fetch: Fetch, *, asked_if_changed: bool) -> None:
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

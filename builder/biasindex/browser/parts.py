"""Where a page's scripts, style sheets and data come from: our client, or the folder of a saved page."""

import asyncio
import hashlib
import mimetypes
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path
from threading import Lock
from typing import Protocol
from urllib.parse import unquote, urlsplit

from biasindex.crawl.client import Client
from biasindex.crawl.connection import origin_of
from biasindex.crawl.failure import FetchError
from biasindex.crawl.fetched import Part
from biasindex.domains import site_of
from biasindex.read.limits import MAX_PAGE_BYTES

# The address at which a saved page is shown.
SAVED_PAGE = "https://saved.invalid/"
_SAVED_PARTS = (".js", ".mjs", ".css", ".json")
_MAX_SHELF_BYTES = 200 * 2**20

_Key = tuple[str, frozenset[str]]


class Parts(Protocol):
    async def get(self, url: str) -> Part | FetchError: ...

    def pause(self, url: str) -> float:
        """The seconds that politeness adds to this request."""
        ...


def fingerprint(part: Part | FetchError) -> str:
    return part.reason if isinstance(part, FetchError) else hashlib.sha256(part.body).hexdigest()[:32]


async def are_unchanged(fingerprints: Mapping[str, str], parts: Parts) -> bool:
    for url, before in fingerprints.items():
        if fingerprint(await parts.get(url)) != before:
            return False
    return True


class PartCache:
    """What was fetched lately, so that pages which share a part cost one request. Any thread may use it."""

    def __init__(self) -> None:
        self._parts: dict[_Key, Part | FetchError] = {}
        self._bytes = 0
        self._lock = Lock()

    def find(self, key: _Key) -> Part | FetchError | None:
        with self._lock:
            if (part := self._parts.pop(key, None)) is not None:
                self._parts[key] = part
            return part

    def keep(self, key: _Key, part: Part | FetchError) -> None:
        with self._lock:
            self._bytes += _size(part) - _size(self._parts.pop(key, None))
            self._parts[key] = part
            while self._bytes > _MAX_SHELF_BYTES:
                self._bytes -= _size(self._parts.pop(next(iter(self._parts))))


def _size(part: Part | FetchError | None) -> int:
    return len(part.body) if isinstance(part, Part) else 0


class WebParts:
    """For one publisher's pages. Of the origins that may be private, they can reach only their `own`."""

    def __init__(self, client: Client, shelf: PartCache, own: Collection[str]) -> None:
        self._client = client
        self._shelf = shelf
        self._own = frozenset(filter(client.is_listed, own))
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def get(self, url: str) -> Part | FetchError:
        key = url, self._own
        async with self._turns[site_of(url)]:
            part = self._shelf.find(key)
            if part is None:
                try:
                    part = await self._client.part(url, self._vet)
                except FetchError as failure:
                    part = failure
                self._shelf.keep(key, part)
            return part

    def pause(self, url: str) -> float:
        return 0 if self._shelf.find((url, self._own)) else self._client.delay(url)

    def _vet(self, url: str) -> None:
        if self._client.is_listed(url) and origin_of(url) not in self._own:
            raise FetchError("fetch_failed", "its host may be private, and is not this publisher's")


class SavedParts:
    """The scripts, style sheets and JSON in a saved page's folder, if it has one. Nothing is fetched."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder and folder.resolve()

    async def get(self, url: str) -> Part | FetchError:
        missing = FetchError("fetch_failed", "it is not beside the saved page")
        if self._folder is None or not url.startswith(SAVED_PAGE):
            return missing
        try:
            file = (self._folder / unquote(urlsplit(url).path).lstrip("/")).resolve()
            is_part = file.is_relative_to(self._folder) and file.suffix in _SAVED_PARTS and file.is_file()
            if is_part and file.stat().st_size <= MAX_PAGE_BYTES:
                return Part(file.read_bytes(), mimetypes.guess_type(file)[0] or "text/javascript")
        except (OSError, ValueError):
            pass
        return missing

    def pause(self, url: str) -> float:
        return 0

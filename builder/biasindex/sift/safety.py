"""Google Safe Browsing. Only a whole, readable answer lets an address count as not listed."""

import time
from collections.abc import Callable, Iterator, Sequence
from threading import Lock
from urllib.parse import quote_plus, unquote, urlsplit

from cachetools import TLRUCache

from biasindex.domains import has_web_scheme, url_host, with_scheme
from biasindex.sift.reply import Safety
from biasindex.sift.safety_reply import SafetyReply, read_reply
from biasindex.sift.settings import SiftSettings
from biasindex.sift.web import ServiceError, ask

_SERVICE = "Safe Browsing"
_URLS_A_REQUEST = 50
# The addresses go in the query, and servers refuse a long one.
_QUERY_CHARS = 8_000
_MAX_REMEMBERED = 50_000


class SafeBrowsing:
    """Keeps each answer, listed or not, for as long as Google says. Safe to share between threads."""

    def __init__(self, settings: SiftSettings, clock: Callable[[], float] = time.monotonic) -> None:
        self._settings = settings
        self._lock = Lock()
        self._remembered = TLRUCache[str, tuple[Safety, float]](
            _MAX_REMEMBERED, lambda _, answer, now: now + answer[1], clock
        )

    def look_up(self, urls: Sequence[str]) -> tuple[dict[str, Safety], list[str]]:
        """The safety of each web address among `urls`, and a warning if any could not be learned."""
        addresses = [url for url in dict.fromkeys(urls) if has_web_scheme(url) and _place(url)[0]]
        with self._lock:
            known = {url: kept[0] for url in addresses if (kept := self._remembered.get(url))}
        found = dict.fromkeys(addresses, Safety("failed")) | known
        try:
            for batch in _batches([url for url in addresses if url not in known]):
                reply = self._ask(batch)
                hits = reply.threats.items()
                found |= {
                    url: Safety("listed", threat) for at, threat in hits for url in batch if _covers(at, url)
                }
                if not all(any(_covers(listed, url) for url in batch) for listed in reply.threats):
                    raise ServiceError(f"{_SERVICE} listed an address that matches none of the results.")
                found |= {url: Safety("not_listed") for url in batch if found[url].status != "listed"}
                with self._lock:
                    self._remembered.update({url: (found[url], reply.cache_seconds) for url in batch})
        except ServiceError as error:
            return found, [f"Safety is not known for some results: {error}"]
        return found, []

    def _ask(self, urls: list[str]) -> SafetyReply:
        headers = {"X-Goog-Api-Key": self._settings.safe_browsing_key, "Accept": "application/x-protobuf"}
        address = f"{self._settings.safe_browsing_url}/v5/urls:search"
        answer = ask(_SERVICE, address, params={"urls": urls}, headers=headers)
        # An empty body is valid protobuf, so the type must show that this is the service speaking.
        is_protobuf = answer.status == 200 and "protobuf" in answer.headers.get("content-type", "")
        if reply := is_protobuf and read_reply(answer.content):
            return reply
        raise ServiceError(
            f"{_SERVICE} gave no usable answer (HTTP {answer.status}). Check its key and quota."
        )


def _batches(urls: list[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    length = 0
    for url in urls:
        more = len(f"&urls={quote_plus(url)}")
        if batch and (len(batch) == _URLS_A_REQUEST or length + more > _QUERY_CHARS):
            yield batch
            batch, length = [], 0
        batch.append(url)
        length += more
    if batch:
        yield batch


def _place(address: str) -> tuple[str, str]:
    """The host and the rest. A listed address may come without its scheme."""
    url = with_scheme(address)
    try:
        host, parts = url_host(url), urlsplit(url)
    except ValueError:
        return "", ""
    return host, unquote(parts.path or "/") + (f"?{parts.query}" if parts.query else "")


def _covers(listed: str, url: str) -> bool:
    """A hit may name a parent host or a parent folder."""
    (listed_host, listed_path), (host, path) = _place(listed), _place(url)
    below = f"{path}/".startswith((f"{listed_path.rstrip('/')}/", f"{listed_path}?"))
    return f".{host}".endswith(f".{listed_host}") and below

"""Addresses that differ from a page's only by a query, a final slash or an ending such as /amp/.

Most are copies, and a site can make endless ones. So each kind is fetched only while it brings news.
"""

from collections import Counter, defaultdict
from urllib.parse import urlsplit

from biasindex.crawl.addresses import shuffled

# How many of a kind are fetched at first, and how many more for each that brings news.
TRIES = 10
_MAX_KINDS = 20


class LookAlikes:
    """`seed` picks the order, so that each run can try others."""

    def __init__(self, seed: str) -> None:
        # By address, the one that it resembles.
        self.twins: dict[str, str] = {}
        self._seed = seed
        self._waiting: dict[str, list[str]] = defaultdict(list)
        self._tries_used: Counter[str] = Counter()

    def add(self, url: str, twin: str) -> None:
        if url not in self.twins:
            self.twins[url] = twin
            self._waiting[self._kind(url)].append(url)

    def reward(self, url: str) -> None:
        self._tries_used[self._kind(url)] -= TRIES

    def take(self) -> list[str]:
        taken = []
        for kind, urls in self._waiting.items():
            if (room := TRIES - self._tries_used[kind]) and urls:
                in_turn = shuffled(urls, self._seed)
                taken += in_turn[:room]
                self._tries_used[kind] += len(in_turn[:room])
                urls[:] = in_turn[room:]
        return taken

    def _kind(self, url: str) -> str:
        """The names in its query. Those without one are one kind, with all that come too late."""
        kind = "&".join(sorted(pair.partition("=")[0] for pair in urlsplit(url).query.split("&")))
        return kind if kind in self._waiting or len(self._waiting) < _MAX_KINDS else ""

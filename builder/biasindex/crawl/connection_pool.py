"""A connection for each origin. The longest unused are closed, so that hosts can't use up the open files."""

from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager

from biasindex.crawl.connection import Connection


class ConnectionPool:
    """Only `listed` origins may be private."""

    def __init__(self, listed: Collection[str], routes: Mapping[str, str], max_idle: int) -> None:
        self._listed = listed
        self._routes = routes
        self._max_idle = max_idle
        self._connections: dict[str, Connection] = {}
        self._idle: dict[str, Connection] = {}

    @asynccontextmanager
    async def connection(self, origin: str) -> AsyncIterator[Connection]:
        if origin not in self._connections:
            self._connections[origin] = Connection(
                may_be_private=origin in self._listed, route=self._routes.get(origin)
            )
        self._idle.pop(origin, None)
        try:
            yield self._connections[origin]
        finally:
            self._idle[origin] = self._connections[origin]
            if len(self._idle) > self._max_idle:
                await self._idle.pop(next(iter(self._idle))).close()

    def is_loopback(self, origin: str) -> bool:
        """False until the origin has been dialled."""
        return origin in self._connections and self._connections[origin].is_loopback

    async def close(self) -> None:
        for connection in list(self._connections.values()):
            await connection.close()

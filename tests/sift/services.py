"""A loopback server that plays Brave, SearXNG, Safe Browsing and a published index."""

import json
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from tests.loopback import Handler, Loopback

BRAVE = "/res/v1/web/search"
SAFE_V5 = "/v5/urls:search"


class Request(NamedTuple):
    path: str
    params: dict
    headers: dict


class Response(NamedTuple):
    body: object
    status: int = 200
    headers: tuple = ()


class _Handler(Handler):
    def do_GET(self):
        address = urlsplit(self.path)
        self.server.requests.append(Request(address.path, parse_qs(address.query), dict(self.headers)))
        if address.path == "/search" and "text/html" not in self.headers["Accept"]:
            self.reply(429, (), [b"SearXNG's limiter"])
            return
        script = self.server.scripts.get(address.path, [Response(b"Not found", 404)])
        response = script.pop(0) if len(script) > 1 else script[0]
        body = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        self.reply(response.status, response.headers, [body])


class Services(Loopback):
    def __init__(self):
        super().__init__(_Handler)
        self.url, self.scripts = self.origin, {}

    def answer(self, path, *replies):
        """The replies are given in turn, and the last from then on."""
        self.scripts[path] = [reply if isinstance(reply, Response) else Response(reply) for reply in replies]

"""A loopback server that plays Brave, SearXNG, Safe Browsing and a published index."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

BRAVE = "/res/v1/web/search"
SAFE_V5 = "/v5/urls:search"
SAFE_V4 = "/v4/threatMatches:find"


class Request(NamedTuple):
    path: str
    params: dict
    headers: dict
    body: object


class Response(NamedTuple):
    body: object
    status: int = 200
    headers: tuple = ()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, sent = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(
            address.path, parse_qs(address.query), dict(self.headers), sent and json.loads(sent)
        )
        self.server.requests.append(request)
        script = self.server.scripts.get(address.path, [Response(b"Not found", 404)])
        response = script.pop(0) if len(script) > 1 else script[0]
        body = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        with suppress(ConnectionError):
            self.send_response(response.status)
            for header in response.headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *args):
        pass


class Services(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.scripts = [], {}
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def answer(self, path, *replies):
        """The replies are given in turn, and the last from then on."""
        self.scripts[path] = [reply if isinstance(reply, Response) else Response(reply) for reply in replies]

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

"""One loopback server for every vendor's site, told apart by the Host header."""

import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from biasindex.demo.vendors import Vendor, VendorReply


class MarketServer(ThreadingHTTPServer):
    # The crawler connects for every vendor at once.
    request_queue_size = 64

    def __init__(self, vendors: Sequence[Vendor], week: int) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self._vendors = {vendor.listing.domain: vendor for vendor in vendors}
        self._week = week

    @property
    def routes(self) -> dict[str, str]:
        """Where the crawler finds each vendor's origin."""
        return {vendor.origin: f"http://127.0.0.1:{self.server_port}" for vendor in self._vendors.values()}

    def reply(self, host: str, path: str) -> VendorReply:
        vendor = self._vendors.get(host)
        return vendor.reply(path, self._week) if vendor else VendorReply(HTTPStatus.MISDIRECTED_REQUEST)


class _Handler(BaseHTTPRequestHandler):
    server: MarketServer

    def do_GET(self) -> None:
        reply = self.server.reply(self.headers.get("Host", ""), self.path)
        body = reply.body.encode()
        tag = f'"{zlib.crc32(body):x}"'
        unchanged = reply.status == HTTPStatus.OK and self.headers.get("If-None-Match") == tag
        self.send_response(HTTPStatus.NOT_MODIFIED if unchanged else reply.status)
        self.send_header("Content-Type", f"{reply.content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", tag)
        self.end_headers()
        if not unchanged:
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """A line for each request would bury the demo's own output."""


@contextmanager
def serving_market(vendors: Sequence[Vendor], week: int) -> Iterator[MarketServer]:
    with MarketServer(vendors, week) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()

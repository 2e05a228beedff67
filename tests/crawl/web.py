"""Made-up sites on loopback."""

import time
from dataclasses import dataclass, field

from biasindex.company import Company
from tests.loopback import Handler, Loopback


@dataclass
class Reply:
    body: bytes | str = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    headers: dict
    at: float


def redirect(to):
    return Reply(status=301, headers={"Location": to})


def streaming(piece, pause=0, head="200 OK"):
    """A reply that goes on until the client hangs up."""

    def write(out):
        out.write(f"HTTP/1.1 {head}\r\nContent-Type: text/html\r\n\r\n".encode())
        while out.write(piece):
            time.sleep(pause)

    return write


def urlset(*urls):
    entries = "".join(f"<url><loc>{url}</loc></url>" for url in urls)
    return (
        f'<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>'
    )


def index(*urls):
    return f"<sitemapindex>{''.join(f'<sitemap><loc>{url}</loc></sitemap>' for url in urls)}</sitemapindex>"


def links(*urls):
    return "<html><body>" + "".join(f'<a href="{url}">See</a>' for url in urls)


class Site(Loopback):
    """`routes` maps a path to a body, a status, a Reply, or a function that writes to the socket itself."""

    def __init__(self, routes=()):
        super().__init__(_Handler)
        self.routes = dict(routes)

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def company(self, **fields):
        return Company(**{"domain": "acme.example", "hosts": [self.origin], **fields})


class _Handler(Handler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.requests.append(Request(self.path, dict(self.headers), time.monotonic()))
        reply = self.server.routes.get(self.path, 404)
        if callable(reply):
            self.close_connection = True
            return reply(self.wfile)
        if not isinstance(reply, Reply):
            reply = Reply(status=reply) if isinstance(reply, int) else Reply(reply)
        if self.headers.get("If-None-Match", "unasked") == reply.headers.get("ETag"):
            reply = Reply(status=304)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        headers = {"Content-Type": "text/html", "Content-Length": len(body), **reply.headers}
        return self.reply(reply.status, headers.items(), [body])

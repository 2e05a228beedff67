"""Vendors' sites on loopback ports, served by a process of their own, and a project that lists them."""

import asyncio
import gzip
import json
import multiprocessing
import os
import re
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

from benchmark.corpus import CorpusPage

PROCESSES = multiprocessing.get_context("spawn")
BRAND = "Acme"
_RELATIVE_LINK = re.compile(rb"""(\bhref=["']?+)(?!https?:|#)/*""")


def reply(
    body: bytes = b"", status: str = "200 OK", headers: str = "", media_type: str = "text/html"
) -> bytes:
    head = f"HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nContent-Length: {len(body)}\r\n{headers}\r\n"
    return head.encode() + body


def sitemap(paths: Iterator[str], root: str = "urlset", entry: str = "url") -> bytes:
    entries = "".join(f"<{entry}><loc>{path}</loc><lastmod>2027-01-01</lastmod></{entry}>" for path in paths)
    return reply(f"<{root}>{entries}</{root}>".encode())


def rebranded(page: CorpusPage) -> bytes:
    """Many vendors' pages share a host, so each speaks as BRAND, and links to nothing else on it."""
    body = page.read_bytes()
    for name in sorted(filter(None, {page.publisher.name, *page.publisher.products}), key=len, reverse=True):
        body = body.replace(name.encode(), BRAND.encode())
    return _RELATIVE_LINK.sub(rb"\1https://elsewhere.example/", body)


class Vendors:
    """Each host has the next `pages` of `bodies`, gzipped as real servers send them."""

    def __init__(self, bodies: Iterable[bytes], pages: int) -> None:
        self.pages = pages
        self.bodies = [gzip.compress(body, 6) for body in bodies]

    def __call__(self, host: int, path: str, head: bytes) -> bytes:
        if path == "/sitemap.xml":
            return sitemap(f"/vs/rival-{number}" for number in range(self.pages))
        if not path.startswith("/vs/rival-"):
            return reply(b"<html></html>")
        if b"if-none-match" in head.lower():
            return reply(status="304 Not Modified")
        body = self.bodies[(host * self.pages + int(path.rpartition("-")[2])) % len(self.bodies)]
        return reply(body, headers='Content-Encoding: gzip\r\nETag: "1"\r\n')


def serve(answer: Callable[[int, str, bytes], bytes], hosts: int, pipe: Connection) -> None:
    """Sends the ports. Then each message is answered with every host's request times since the last."""
    times: list[list[float]] = [[] for _ in range(hosts)]

    async def talk(host: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            while head := await reader.readuntil(b"\r\n\r\n"):
                times[host].append(time.monotonic())
                writer.write(answer(host, head.split()[1].decode(), head))
        except (asyncio.IncompleteReadError, ConnectionError):
            writer.close()

    async def run() -> None:
        servers = [await asyncio.start_server(partial(talk, host), "127.0.0.1", 0) for host in range(hosts)]
        pipe.send([server.sockets[0].getsockname()[1] for server in servers])
        while await asyncio.to_thread(pipe.recv):
            pipe.send(times)
            times[:] = [[] for _ in times]

    asyncio.run(run())


@contextmanager
def market(
    answer: Callable[..., bytes], hosts: int, delay: float, name: str = ""
) -> Iterator[tuple[Path, Connection]]:
    # A browser would fetch the real pages' scripts and style sheets from their real hosts.
    os.environ["BIASINDEX_BROWSER"] = "off"
    pipe, far_end = PROCESSES.Pipe()
    server = PROCESSES.Process(target=serve, args=(answer, hosts, far_end), daemon=True)
    server.start()
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder) / "site"
        site.mkdir()
        listed = [
            {"domain": f"v{port}.example", "company": name, "hosts": [f"http://127.0.0.1:{port}"]}
            for port in pipe.recv()
        ]
        (site / "companies.yml").write_text(json.dumps(listed))
        (site / "site.toml").write_text(f"[crawl]\ndelay_seconds = {delay}\n")
        try:
            yield Path(folder), pipe
        finally:
            server.kill()

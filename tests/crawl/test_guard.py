"""Names resolve through a mock, and requests end in a mock or on this test's own loopback server."""

import asyncio
from ipaddress import ip_address

import httpx
import pytest

from biasindex.company import Company
from biasindex.crawl import connection
from biasindex.crawl.client import Client
from biasindex.crawl.failure import FetchError
from biasindex.crawl.page_fetcher import PageFetcher
from biasindex.crawl.settings import CrawlSettings
from biasindex.errors import BiasIndexError
from tests.crawl.web import redirect

QUICK = CrawlSettings(delay_seconds=0)
PUBLIC = "93.184.216.34"


@pytest.fixture
def answers(monkeypatch):
    """What each later look-up returns, in turn."""
    queue = []

    async def resolve(host):
        return [ip_address(address) for address in queue.pop(0)]

    monkeypatch.setattr(connection, "resolve", resolve)
    return queue


@pytest.fixture
def sent(monkeypatch):
    requests = []

    def handle(request):
        requests.append(request)
        return httpx.Response(200, stream=httpx.ByteStream(b"page"))

    monkeypatch.setattr(httpx, "AsyncHTTPTransport", lambda **_: httpx.MockTransport(handle))
    return requests


PRIVATE_V4 = "127.0.0.1 10.1.2.3 192.168.0.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1"
PRIVATE_V6 = ":: ::1 fd00::1 fe80::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"


@pytest.mark.parametrize("address", PRIVATE_V4.split() + PRIVATE_V6.split())
def test_private_addresses_in_any_dress(address):
    assert not connection.is_public(ip_address(address))


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", f"64:ff9b::{PUBLIC}"])
def test_public_addresses(address):
    assert connection.is_public(ip_address(address))


def test_one_private_address_among_a_names_is_enough(answers, sent):
    answers.append([PUBLIC, "127.0.0.1"])
    with pytest.raises(BiasIndexError, match="private address"):
        PageFetcher(QUICK, allow_private=False).fetch("https://acme.example/a")
    assert not sent


def test_a_second_answer_from_dns_is_never_used_and_a_public_host_keeps_its_second(answers, sent):
    answers += [[PUBLIC], ["127.0.0.1"]]
    client = Client(QUICK, listed={"https://acme.example"})
    assert asyncio.run(client.page("https://acme.example/a")).body == b"page"
    assert [request.url.host for request in sent] == [PUBLIC, PUBLIC]
    assert {(r.headers["host"], r.extensions["sni_hostname"]) for r in sent} == {("acme.example",) * 2}
    assert client.delay("https://acme.example/a") == 1


def test_an_unlisted_loopback_server_gets_no_request(serve):
    site = serve({"/a": "page"})
    with pytest.raises(BiasIndexError, match="private address"):
        PageFetcher(QUICK, allow_private=False).fetch(f"{site.origin}/a")
    assert not site.requests


@pytest.mark.parametrize("path", ["/robots.txt", "/a"])
def test_a_listed_site_cannot_redirect_to_an_unlisted_one(serve, path):
    inner = serve({"/a": "secret"})
    site = serve({path: redirect(f"{inner.origin}/a")})
    with pytest.raises(BiasIndexError, match="private address"):
        PageFetcher(QUICK, allow_private=True).fetch(f"{site.origin}/a")
    assert not inner.requests


def test_a_name_that_points_inside_is_refused(serve, answers):
    inner = serve({"/a": "secret"})
    answers.append(["127.0.0.1"])
    with pytest.raises(FetchError, match="private address"):
        asyncio.run(Client(QUICK, listed={inner.origin}).page(f"http://acme.example:{inner.server_port}/a"))
    assert not inner.requests


def test_only_whole_origins_and_spelt_out_addresses_count_as_listed():
    company = Company(
        domain="acme.example",
        hosts=["blog.acme.example", "http://staging.acme.example:8000"],
        sitemaps=["http://127.0.0.1:9000/map.xml", "https://cdn.example/map.xml"],
        extra_urls=["https://acme.example/switch"],
    )
    assert connection.listed_origins(company) == {"http://staging.acme.example:8000", "http://127.0.0.1:9000"}

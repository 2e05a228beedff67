import asyncio
import gzip

import pytest

from biasindex.crawl import discovery as limits
from biasindex.crawl.client import Client
from biasindex.crawl.discovery import Discovery
from biasindex.crawl.frontier import Frontier
from biasindex.crawl.links import links_of
from biasindex.crawl.settings import CrawlSettings
from tests.crawl.web import Reply, index, links, urlset


def discover(site, **fields):
    company = site.company(**fields)
    client = Client(CrawlSettings(delay_seconds=0), listed={site.origin})
    frontier = Frontier(company)
    discovery = Discovery(client, company, frontier, None)

    async def run():
        await discovery.run()
        await client.close()

    asyncio.run(run())
    return sorted(url.removeprefix(site.origin) for url in frontier.take()), discovery


def test_sitemaps_are_followed_from_robots_txt_once_each(serve):
    site = serve()
    site.routes = {
        "/robots.txt": "\ufeffSitemap: /index.xml\nUser-agent: *\nDisallow: /*s=\nSitemap: /sitemap_de.xml",
        "/index.xml": index(
            "/index.xml", "/a.xml.gz?page=1&amp;x=2", f"{site.origin}/b.gz", "/fr/map.xml", "/old"
        ),
        "/a.xml.gz?page=1&x=2": Reply(urlset(f"{site.origin}/vs/a"), headers={"Content-Encoding": "gzip"}),
        "/b.gz": Reply(
            gzip.compress(index("/index.xml", "/c").encode()), headers={"Content-Type": "image/png"}
        ),
        "/fr/map.xml": urlset(),
        "/c": f"{site.origin}/vs/c\n{site.origin}/pricing\nhttps://other.example/vs/d\n",
        "/": links(
            "/vs/a?from=nav", "vs/home#top", "/about", "mailto:vs-me@acme.example", "http://[", "/de/vs/a"
        ),
    }
    found, discovery = discover(site)
    assert found == ["/de/vs/a", "/vs/a", "/vs/a?from=nav", "/vs/c", "/vs/home"]
    assert discovery.found_sitemap
    assert discovery.gaps == [f"{site.origin}/old: The sitemap is gone (404 or 410)"]
    assert sorted(site.paths) == sorted([*site.routes, "/old", "/sitemap_de.xml"])


@pytest.mark.parametrize("robots", [404, "Sitemap: /moved.xml"])
def test_the_usual_name_is_tried_next(serve, robots):
    assert discover(serve({"/robots.txt": robots, "/sitemap.xml": urlset("/vs/a")}))[0] == ["/vs/a"]


def test_a_robots_txt_that_lists_itself_has_a_dead_line(serve):
    site = serve({"/robots.txt": "Sitemap: /robots.txt\nSitemap: /map.xml", "/map.xml": urlset("/vs/a")})
    found, discovery = discover(site)
    assert found == ["/vs/a"] and not discovery.gaps


def test_a_sitemaps_english_alternates_are_found(serve):
    alternates = {"de": "/de/vs/a", "en-GB": "/vs/a", "x-default": "/vs/b"}
    tags = "".join(
        f'<x:link rel="alternate" hreflang="{lang}" href="{to}"/>' for lang, to in alternates.items()
    )
    sitemap = f'<urlset xmlns:x="http://www.w3.org/1999/xhtml"><url><loc>/de/a</loc>{tags}</url></urlset>'
    assert discover(serve({"/sitemap.xml": sitemap}))[0] == ["/vs/a", "/vs/b"]


def test_the_publishers_sitemaps_and_exclusions(serve):
    site = serve({"/own.xml": urlset("/vs/a", "/community/a-vs-b"), "/community/map.xml": urlset("/vs/b")})
    site.routes["/robots.txt"] = "Sitemap: /community/map.xml"
    assert discover(site, sitemaps=[f"{site.origin}/own.xml"], exclude=["/community/"])[0] == ["/vs/a"]


@pytest.mark.parametrize(
    "reply", [404, "<html>Welcome</html>", urlset(), urlset("https://moved.example/vs/a")]
)
def test_no_sitemap_is_no_gap_and_no_finding(serve, reply):
    _, discovery = discover(serve({"/sitemap.xml": reply, "/": links()}))
    assert not discovery.found_sitemap and not discovery.gaps


@pytest.mark.parametrize(
    "reply", [500, 403, "<html>Prove that you are human</html>", urlset("/a", "/b")[:-30]]
)
def test_a_sitemap_that_fails_is_a_gap(serve, reply):
    found, discovery = discover(
        serve({"/sitemap.xml": index("/1", "/2"), "/1": reply, "/2": urlset("/vs/a")})
    )
    assert found == ["/vs/a"]
    assert len(discovery.gaps) == 1 and "/1: " in discovery.gaps[0]


def test_a_cut_off_download_keeps_what_came(serve):
    zipped = gzip.compress(urlset("/vs/a", *(f"/{number**9}" for number in range(99))).encode())
    found, discovery = discover(serve({"/sitemap.xml": zipped[:-200]}))
    assert found == ["/vs/a"] and discovery.gaps


def test_endless_indexes_end(serve, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SITEMAPS", 20)
    deep = serve({"/sitemap.xml": index("/0")} | {f"/{n}": index(f"/{n + 1}") for n in range(99)})
    wide = serve({"/sitemap.xml": index(*(f"/{n}" for n in range(99)))})
    for site in (deep, wide):
        assert discover(site)[1].gaps
        assert len(site.paths) <= 22


def test_a_sitemap_line_cannot_lead_to_an_unlisted_private_address(serve):
    inner = serve({"/map.xml": urlset()})
    _, discovery = discover(serve({"/robots.txt": f"Sitemap: {inner.origin}/map.xml"}))
    assert "private address" in discovery.gaps[0]
    assert not inner.requests


@pytest.mark.parametrize("rest", ["", "<div>" * 100_000, "<b><p>" * 100_000 + "</i>" * 100_000], ids=len)
def test_links_honour_the_base_and_survive_nesting(rest):
    body = f'<base href="/docs/"><A HREF="a-vs-b?x=1&amp;y=2">{rest}'.encode()
    assert links_of(body, "https://acme.example/").candidates == ["https://acme.example/docs/a-vs-b?x=1&y=2"]


def test_a_host_that_is_no_address_is_a_gap(serve):
    site = serve({"/sitemap.xml": urlset("/vs/a")})
    found, discovery = discover(site, hosts=["http://999.999.0.1", site.origin])
    assert found == ["/vs/a"] and "not a web address" in discovery.gaps[0]


@pytest.mark.parametrize("body", [b"", b"\xff\xfe\x00<", b"<a href='/vs/\xe9\x00'><base href='http://['>"])
def test_any_home_page_is_survived(serve, body):
    home = Reply(body, headers={"Content-Type": "text/html; charset=punycode"})
    assert "/vs/a" in discover(serve({"/": home, "/sitemap.xml": urlset("/vs/a")}))[0]

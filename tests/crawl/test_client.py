import asyncio
import gzip
import time
import zlib
from itertools import pairwise

import pytest

from biasindex import method
from biasindex.crawl.client import Client, user_agent
from biasindex.crawl.failure import FetchError
from biasindex.crawl.page_fetcher import PageFetcher
from biasindex.crawl.robots import Robots
from biasindex.crawl.settings import CrawlSettings
from biasindex.errors import BiasIndexError
from tests.crawl.web import Reply, redirect

OK = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"


def fetch(site, *paths, also=(), at_once=False, **settings):
    """Each path's body, or the reason for having none."""
    listed = {each.origin for each in (site, *also)}
    client = Client(CrawlSettings(**{"delay_seconds": 0, **settings}), listed=listed)

    async def one(path):
        try:
            return (await client.page(site.origin + path)).body
        except FetchError as failure:
            return failure.reason

    async def run():
        try:
            return await asyncio.gather(*map(one, paths)) if at_once else [await one(path) for path in paths]
        finally:
            await client.close()

    return asyncio.run(run())


def test_the_bot_names_itself_and_asks_for_english(serve):
    site = serve({"/a": "hello"})
    page = PageFetcher(CrawlSettings(delay_seconds=0), "https://i.example/x/", allow_private=True).fetch(
        f"{site.origin}/a"
    )
    assert page == (b"hello", f"{site.origin}/a", None, False)
    for request in site.requests:
        assert request.headers["User-Agent"].startswith(f"{method.BOT_NAME}/")
        assert request.headers["User-Agent"].endswith("(+https://i.example/x/bot/)")
        assert request.headers["Accept-Language"] == "en"
    assert "http" not in user_agent("")


@pytest.mark.parametrize("url", ["file:///etc/hosts", "http://", "http://[::", "nonsense", "http://a\x00b/"])
def test_a_bad_address_is_a_plain_error(url):
    with pytest.raises(BiasIndexError, match="not a web address"):
        PageFetcher(CrawlSettings(), allow_private=True).fetch(url)


@pytest.mark.parametrize(
    ("robots", "expected"),
    [
        (b"\xef\xbb\xbfUser-agent: *\nDisallow: /a", "robots"),
        ("User-agent: *\nDisallow: /*s=", b"page"),
        ("User-agent: *\nCrawl-delay: 0\n\nUser-agent: Other\nDisallow: /a", "robots"),
        (f"user agent {method.BOT_NAME}\nContent-Signal: search=yes\nUser-agent: *\nDisallow: /a", "robots"),
        ("User-agent: Other\nCrawl-delay: 999\nUser-agent: *\nDisallow: /b", b"page"),
        ("User-agent: *\nDisallow:\nCrawl-delay: 0\nUser-agent: Other\nDisallow: /a", b"page"),
        ("User-agent: *\nDisallow: /*q=", "robots"),
        ("User-agent: *\nDisallow: /\nAllow: /a", b"page"),
        (f"User-agent: *\nDisallow: /\n\nUser-agent: {method.BOT_NAME.upper()}\nDisallow: /b", b"page"),
        (f"User-agent: {method.BOT_NAME}/1.0\rDisallow: /a", "robots"),
        (f"User-agent: {method.BOT_NAME[:4]}\nDisallow:\nUser-agent: *\nDisallow: /", "robots"),
        ("User-agent: *\nDisallow: /a\n" + "# padding\n" * 200_000, "robots"),
        (403, b"page"),
        (404, b"page"),
        (429, "blocked"),
        (500, "fetch_failed"),
        (redirect("/robots.txt"), b"page"),
        (redirect("/rules"), "robots"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_robots_txt(serve, robots, expected):
    site = serve({"/robots.txt": robots, "/a?q=1": "page", "/rules": "User-agent: *\nDisallow: /"})
    assert fetch(site, "/a?q=1") == [expected]
    assert ("/a?q=1" in site.paths) == (expected == b"page")


def test_robots_txt_binds_every_redirect_hop(serve):
    other = serve({"/robots.txt": "User-agent: *\nDisallow: /", "/b": "page"})
    rules = "User-agent: *\nDisallow: /secret"
    site = serve({"/robots.txt": rules, "/a": redirect("/secret"), "/b": redirect(f"{other.origin}/b")})
    assert fetch(site, "/a", "/b", also=[other]) == ["robots", "robots"]
    assert site.paths == ["/robots.txt", "/a", "/b"]
    assert other.paths == ["/robots.txt"]


@pytest.mark.parametrize(
    ("robots", "settings", "least"),
    [(404, {"delay_seconds": 1}, 1), ("User-agent: *\nCrawl-delay: 0.2", {}, 0.2)],
)
def test_requests_to_a_host_are_spaced(serve, robots, settings, least):
    site = serve({"/robots.txt": robots, "/a": redirect("/b"), "/b": "page"})
    fetch(site, "/a", "/b", at_once=True, **settings)
    assert len(site.requests) == 4
    assert all(later.at - earlier.at >= least for earlier, later in pairwise(site.requests))


def test_an_endless_crawl_delay_leaves_the_host_alone(serve):
    site = serve({"/robots.txt": "User-agent: *\nCrawl-delay: 86400", "/a": "page"})
    assert fetch(site, "/a") == ["out_of_time"]
    assert site.paths == ["/robots.txt"]


def test_a_host_has_only_so_much_time(serve):
    site = serve({"/robots.txt": "User-agent: *\nCrawl-delay: 100", "/a": "page"})
    assert fetch(site, "/a", host_minutes=1) == ["out_of_time"]


def test_three_blocks_in_a_row_end_the_host(serve):
    site = serve({"/no": 403, "/slow": 429, "/via": redirect("/no"), "/a": "page"})
    results = fetch(site, "/no", "/no", "/a", "/no", "/slow", "/via", "/a")
    assert results == ["blocked", "blocked", b"page", *["blocked"] * 4]
    assert site.paths.count("/a") == 1


def test_retry_after_is_obeyed(serve):
    busy = {"/soon": Reply(status=429, headers={"Retry-After": "1"}), "/a": "page"}
    site = serve(
        busy | {"/late": Reply(status=503, headers={"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"})}
    )
    assert fetch(site, "/soon", "/a", "/late", "/a") == ["blocked", b"page", "blocked", "blocked"]
    assert site.requests[2].at - site.requests[1].at >= 1
    assert site.paths[-1] == "/late"


@pytest.mark.parametrize(
    "reply",
    [
        Reply(gzip.compress(b"page"), headers={"Content-Encoding": "gzip"}),
        Reply(gzip.compress(b"page")),
        Reply(b"page", headers={"Content-Encoding": "gzip"}),
        Reply(gzip.compress(gzip.compress(b"page")), headers={"Content-Encoding": "gzip"}),
        Reply(gzip.compress(b"pa") + gzip.compress(b"ge") + b"\0\0\0"),
        Reply(zlib.compress(b"page"), headers={"Content-Encoding": "deflate"}),
        Reply(b"page", headers={"ETag": '"caf\xe9"', "Content-Type": "text/html; charset=\xff"}),
    ],
)
def test_a_body_is_read_by_what_it_is(serve, reply):
    assert fetch(serve({"/a": reply}), "/a") == [b"page"]


def endless(out):
    out.write(OK + b"\r\n")
    while True:
        out.write(b"x" * 65536)


def dripping(start):
    def drip(out):
        out.write(start)
        while True:
            out.write(b"x")
            time.sleep(0.05)

    return drip


BROKEN = {
    "bomb": (Reply(gzip.compress(gzip.compress(bytes(20 * 2**20)))), "too_large"),
    "endless": (endless, "too_large"),
    "dripping body": (dripping(OK + b"\r\n"), "fetch_failed"),
    "dripping header": (dripping(OK + b"X-Slow: "), "fetch_failed"),
    "short body": (lambda out: out.write(OK + b"Content-Length: 99\r\n\r\nhalf"), "fetch_failed"),
    "cut-off gzip": (Reply(gzip.compress(b"page" * 99)[:-12]), "fetch_failed"),
    "damaged gzip": (Reply(b"\x1f\x8b" + b"\xff" * 99), "fetch_failed"),
    "not HTTP": (lambda out: out.write(b"\x00\xff nonsense\r\n\r\n"), "fetch_failed"),
    "hang-up": (lambda out: None, "fetch_failed"),
    "redirect loop": (redirect("/a"), "fetch_failed"),
    "redirect to a file": (redirect("file:///nowhere"), "fetch_failed"),
    "redirect to nonsense": (redirect("http://[bad"), "fetch_failed"),
    "redirect to a bad name": (redirect("http://xn--a.example/"), "fetch_failed"),
    "redirect to a bad port": (redirect("http://127.0.0.1:99999/"), "fetch_failed"),
    "redirect to nowhere": (301, "fetch_failed"),
    "unasked 304": (304, "fetch_failed"),
    "brotli": (Reply(b"\x0b\x01", headers={"Content-Encoding": "br"}), "fetch_failed"),
    "challenge": (Reply("wait", 202), "fetch_failed"),
    "download": (Reply(b"%PDF", headers={"Content-Type": "application/pdf"}), "not_a_page"),
    "gone": (410, "gone"),
}


@pytest.mark.parametrize(("reply", "reason"), BROKEN.values(), ids=BROKEN)
def test_a_broken_reply_costs_only_its_own_page(serve, reply, reason):
    site = serve({"/a": reply, "/b": "page"})
    seconds = 1.5 if reason == "fetch_failed" else 30
    assert fetch(site, "/a", "/b", page_megabytes=1, timeout_seconds=seconds) == [reason, b"page"]


def test_a_host_that_keeps_hanging_up_is_left(serve):
    site = serve({"/a": lambda out: None, "/b": "page"})
    assert fetch(site, *["/a"] * 10, "/b") == ["fetch_failed"] * 11
    assert "/b" not in site.paths


def test_a_socket_closed_to_make_room_is_opened_again(serve):
    other = serve({"/b": "there"})
    site = serve({"/a": "here", "/b": redirect(f"{other.origin}/b")})
    assert fetch(site, "/b", "/a", "/b", also=[other], companies_at_once=1) == [b"there", b"here", b"there"]


def test_leave_for_an_index_page_is_not_leave_for_its_folder():
    robots = Robots.parse(b"User-agent: *\nDisallow: /x/\nAllow: /x/index.html # only this")
    robots.require_allowed("https://acme.example/x/index.html")
    with pytest.raises(FetchError):
        robots.require_allowed("https://acme.example/x/")


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<meta http-equiv="refresh" content="0; url=/b">', b"page"),
        ("""<META CONTENT="3;URL='b'" HTTP-EQUIV=Refresh>""", b"page"),
        ('<meta http-equiv="refresh" content="0; url=/private">', "robots"),
        ('<meta http-equiv="refresh" content="0; url=/back">', "fetch_failed"),
        ('<meta http-equiv="refresh" content="600; url=/b">', None),
        ('<meta http-equiv="refresh" content="5">', None),
        ('<meta http-equiv="refresh" content="0; url=/a">', None),
        ('<noscript><meta http-equiv="refresh" content="0; url=/b"></noscript>', None),
        ('<iframe><meta http-equiv="refresh" content="0; url=/b"></iframe>', None),
        ('<!-- <meta http-equiv="refresh" content="0; url=/b"> -->', None),
    ],
)
def test_a_meta_refresh_is_followed_as_a_visitors_browser_would(serve, markup, expected):
    routes = {"/robots.txt": "User-agent: *\nDisallow: /private", "/b": "page", "/back": redirect("/a")}
    assert fetch(serve({"/a": markup, **routes}), "/a") == [expected or markup.encode()]

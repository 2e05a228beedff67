"""A page reaches the network only through our client. Every server here is the test's own, on loopback."""

import json
import select
import socket
from itertools import pairwise

import pytest

from biasindex.browser.missing_parts import MissingParts
from biasindex.browser.unwanted import is_unwanted
from biasindex.crawl.failure import FetchError
from tests.crawl.web import Reply, Site, redirect
from tests.rendering.pages import OPENING, css, drawing, javascript, page, shell

ESCAPES = """
const at = "127.0.0.1:PORT", url = `http://${at}/`;
const blob = (code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
const inside = `fetch("${url}worker"); new WebSocket("ws://${at}/"); new WebTransport("https://${at}/")`;
const add = (tag, fields) => document.body.appendChild(Object.assign(document.createElement(tag), fields));
const ways = [
  () => fetch(url), () => fetch("/bounce"), () => fetch("http://localhost:PORT/"), () => fetch("LISTED/"),
  () => fetch(url, { keepalive: true, method: "POST" }), () => navigator.sendBeacon(url),
  () => new EventSource(url), () => new WebSocket(`ws://${at}/`), () => new WebTransport(`https://${at}/`),
  () => new Worker(blob(inside)), () => new SharedWorker(blob(inside)),
  () => navigator.serviceWorker.register("/service.js"),
  () => add("iframe", { src: url }), () => add("iframe", { srcdoc: `<script>${inside}<\\/script>` }),
  () => add("object", { data: url }), () => add("img", { src: url }), () => add("video", { src: url }),
  () => add("a", { href: url, target: "_blank" }).click(),
  () => ["prefetch", "preconnect", "dns-prefetch", "prerender"].map((rel) => add("link", { rel, href: url })),
  () => add("script", { type: "speculationrules", text: `{"prefetch": [{"urls": ["${url}", "/next"]}]}` }),
  async () => {
    const relay = { urls: `turn:${at}?transport=tcp`, username: "a", credential: "b" };
    const peer = new RTCPeerConnection({ iceServers: [{ urls: `stun:${at}` }, relay] });
    peer.createDataChannel("");
    await peer.setLocalDescription();
  },
];
for (const way of ways) (async () => way())().catch(() => {});
"""


def test_a_page_has_no_way_round_the_client(render):
    with socket.create_server(("127.0.0.1", 0)) as stream, socket.socket(type=socket.SOCK_DGRAM) as datagrams:
        port = stream.getsockname()[1]
        datagrams.bind(("127.0.0.1", port))
        with Site() as neighbour, Site({"/": shell("/app.js")}) as site:
            code = ESCAPES.replace("PORT", str(port)).replace("LISTED", neighbour.origin)
            site.routes["/app.js"] = javascript(code + drawing(OPENING))
            site.routes["/bounce"] = redirect(f"http://127.0.0.1:{port}/")
            rendering = render(site, listed=[neighbour.origin])
        assert "Acme keeps your deals" in rendering.document.markdown
        assert select.select([stream, datagrams], [], [], 0)[0] == []
    assert neighbour.paths == []
    assert site.paths == ["/robots.txt", "/", "/app.js", "/bounce"]


def test_parts_are_fetched_politely_and_once(render):
    extras = """<link rel="stylesheet" href="/site.css"><link rel="prefetch" href="/next.js">
        <img src="/logo.png"><video src="/tour.mp4"></video><script src="/gtm.js"></script>"""
    app = """for (const path of ["/private/a", "/me/1", "/me/2", "/me/3"]) fetch(path);
        fetch("/log", { method: "POST" }).catch(() => {});
        new Worker("/worker.js").onmessage = ({ data }) =>
          setTimeout(() => (root.innerHTML = `${data}<p>${navigator.userAgent}</p>`), 5000);"""
    routes = {
        "/robots.txt": "User-agent: *\nDisallow: /private/",
        "/one": shell("/app.js") + extras,
        "/two": shell("/app.js") + extras,
        "/site.css": css("@font-face { font-family: A; src: url(/a.woff2) } body { font-family: A }"),
        "/app.js": javascript(app),
        "/worker.js": javascript(
            "fetch('/text.json').then((r) => r.json()).then((text) => postMessage(text))"
        ),
        "/text.json": Reply(json.dumps(OPENING), headers={"Content-Type": "application/json"}),
    } | dict.fromkeys(["/me/1", "/me/2", "/me/3"], 401)
    with Site(routes) as site:
        rendering = render(site, "/one", "/two", delay_seconds=0.05)
    assert sorted(site.paths) == sorted(routes)
    assert all(later.at - earlier.at >= 0.05 for earlier, later in pairwise(site.requests))
    [agent] = {request.headers["User-Agent"] for request in site.requests}
    assert agent.startswith("ComparisonAuditBot/")
    assert rendering.document.markdown.endswith(agent)
    assert rendering.lacks == MissingParts(content=rendering.lacks.content) != MissingParts()


def test_a_style_sheet_past_the_size_limit_leaves_doubt(render):
    routes = {"/": page(OPENING, '<link rel="stylesheet" href="/big.css">'), "/big.css": css(" " * 30_000)}
    with Site(routes) as site:
        assert "/big.css: Past the limit" in render(site, page_megabytes=0.02).lacks.own_hiding


@pytest.mark.parametrize(
    ("script", "seconds", "cause"),
    [
        ("while (true);", 1, "not finished in 1 s"),
        (drawing(OPENING) + "location.replace('/home')", 120, "sends visitors to another page"),
        (drawing(OPENING) + "history.replaceState(0, '', '/home')", 120, "sends visitors to another page"),
    ],
    ids=["endless", "leaving", "rerouted"],
)
def test_a_page_that_cannot_be_drawn_is_unread(render, script, seconds, cause):
    with Site({"/": shell("/app.js"), "/app.js": javascript(script)}) as site:
        with pytest.raises(FetchError, match=cause) as failure:
            render(site, seconds=seconds)
        assert failure.value.unread
        assert "/home" not in site.paths


@pytest.mark.parametrize(
    ("url", "host", "unwanted"),
    [
        ("https://www.googletagmanager.com/x.js", "acme.example", True),
        ("https://static.hotjar.com/site.js", "www.hotjar.com", False),
        ("https://nothotjar.com/site.js", "acme.example", False),
        ("https://acme.example/font.WOFF2?v=1", "acme.example", True),
    ],
)
def test_trackers_are_told_by_name(url, host, unwanted):
    assert is_unwanted(url, host) is unwanted

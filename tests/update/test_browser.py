"""The weekly run with a real browser, and without one."""

from biasindex.update import cached_document
from tests.crawl.web import Reply, urlset
from tests.rendering.pages import css, drawing, javascript, shell
from tests.update.market import GERMAN, listing, page, standing

STYLE = '<link rel="stylesheet" href="/site.css">'


def conceding(title, note=""):
    """The judge believes the first count of flags, so this is fair only while its concession is read."""
    body = page(title, flags=5, note=note, head=STYLE).body
    return Reply(body.replace("<main>", '<main><p class="aside">To be fair, it earns 0 flags.</p>'))


def vendor(market, name, style):
    site = market.add(name, pages=0)
    listing(site, {f"/vs/{number}": conceding(f"{name} {number}") for number in range(3)})
    site.routes["/site.css"] = css(style)
    return site


def seen(market, name="acme"):
    return [each.seen_in_browser for each in market.pages(name).values()]


def test_a_standing_rests_on_what_can_be_seen_week_after_week(market, with_browser, monkeypatch):
    site = vendor(market, "acme", ".aside { color: #333 }")
    summary = market.run()
    assert (standing(summary), seen(market), summary.judged) == ("fair_player", [True] * 3, 3)
    assert site.paths.count("/site.css") == 1

    with monkeypatch.context() as patch:
        patch.setenv("BIASINDEX_BROWSER", "off")
        summary = market.run(week=4)
    assert (seen(market), summary.no_browser) == ([True] * 3, ""), "an unchanged page wants no browser"

    site.routes["/site.css"] = css(".aside { color: #fff }")
    site.routes["/vs/0"] = conceding("acme 0", note="Edited.")
    [review] = market.run(week=5).reviews
    assert (review.after.standing, review.after.red_flags) == ("ranked", 15)
    assert "To be fair" not in cached_document(market.project, f"{site.origin}/vs/0").markdown


def test_a_style_sheet_that_is_kept_from_us_earns_nothing(market, with_browser):
    site = vendor(market, "acme", ".aside { display: none }")
    site.routes["/robots.txt"] = "User-agent: *\nDisallow: /site.css"
    summary = market.run()
    assert (standing(summary), summary.skipped) == ("not_measured", {"not_drawn": 3})
    assert "/site.css: Forbidden by robots.txt" in summary.troubles["acme.example"][0]
    assert "/site.css" not in site.paths


def test_a_script_that_we_could_not_get_earns_no_flags(market, with_browser):
    site = vendor(market, "acme", ".aside { opacity: 0 }")
    reveal = '<script src="https://cdn.example/reveal.js"></script>'
    listing(
        site, {"/vs/0": conceding("acme 0", note=reveal), "/vs/1": page("acme 1"), "/vs/2": page("acme 2")}
    )
    summary = market.run()
    assert (summary.reviews[0].after.red_flags, summary.skipped) == (0, {"not_drawn": 1})


def test_shells_wait_for_a_browser_and_their_links_are_followed(market, monkeypatch):
    site = market.add("acme", pages=0)
    site.routes |= {
        "/sitemap.xml": urlset("/compare"),
        "/": shell("/home.js"),
        "/home.js": javascript(drawing('<h1>Acme</h1><a href="/vs/cog">Cog</a>')),
        "/vs/cog": page("Cog", flags=1),
        "/compare": Reply(shell("/hub.js") + "</body></html>", headers={"ETag": '"1"'}),
        "/hub.js": javascript(drawing('<h1>Compare Acme</h1><a href="/vs/boltly">Boltly</a>')),
        "/vs/boltly": shell("/page.js"),
        "/page.js": javascript(drawing(page("Boltly", flags=4).body)),
    }
    lines = list(market.run().lines())
    assert "  Empty without JavaScript, so left unread: 1 page" in lines
    monkeypatch.delenv("BIASINDEX_BROWSER")
    [review] = market.run(week=1).reviews
    assert review.after.red_flags == 5
    monkeypatch.setenv("BIASINDEX_BROWSER", "off")
    summary = market.run(week=2)
    assert (summary.no_browser, summary.troubles) == ("", {}), "an unchanged shell wants no browser"


def test_a_fair_player_hides_no_page_behind_padding_or_a_script(market, with_browser):
    site = market.add("acme")
    long_german = "".join(f"{GERMAN} Nummer {number}." for number in range(9))
    linker = "<script>document.write('<a hr' + 'ef=/vs/dart>Dart</a>')</script>" + "We mean it. " * 50
    listing(
        site,
        {
            "/vs/0": page("acme 0", note=linker),
            "/vs/bolt": page("Bolt", 5, '<p class="aside">LESSON', head=STYLE),
            "/vs/cog": page("Cog", 5, f'<div class="aside">{long_german}</div>', head=STYLE),
        },
    )
    site.routes |= {"/vs/dart": page("Dart", 5), "/site.css": css(".aside { display: none }")}
    assert market.run().reviews[0].after.red_flags == 15


def test_without_a_browser_the_run_says_what_it_could_not_do(market):
    market.add("acme")
    summary = market.run()
    assert (standing(summary), seen(market), summary.failed) == ("fair_player", [False] * 3, False)
    assert "There was no browser. BIASINDEX_BROWSER is off" in "\n".join(summary.lines())
    assert "  Not checked in a browser, so no new badge: acme.example" in summary.lines()


def test_a_fair_player_that_left_a_dead_domain_counts_no_page_twice(market, with_browser):
    old = market.add("acme")
    market.listed["acme"] = {"domain": "acme.example"}
    routes = {"https://acme.example": old.origin, "https://www.acme.example": old.origin}
    market.run(routes=routes)
    new = market.add("zenith", pages=0)
    listing(new, {f"/vs/{number}": page(f"zenith {number}") for number in range(3)})
    old.routes = dict.fromkeys(old.routes, 500)
    market.listed = {"zenith": {"domain": "zenith.example", "aliases": ["acme.example"]}}
    run = market.run(1, routes=routes | {"https://zenith.example": new.origin}).run
    assert sorted(each.url for each in run.observations if each.verdict_key) == [
        f"https://zenith.example/vs/{number}" for number in range(3)
    ]

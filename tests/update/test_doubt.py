"""Six unfair pages beside three fair ones earn no fairness by going unread, and honest sites lose none."""

import pytest

from tests.crawl.web import Reply, index, links, redirect, urlset
from tests.rendering.pages import shell
from tests.update.market import FIRST_DAY, GERMAN, listing, page, standing

RIVALS = ("bolt", "cog", "dart", "elm", "fig", "gale")
UNFAIR = {f"/vs/{rival}": page(f"Acme vs {rival}", 5) for rival in RIVALS}
FAIR_LINKS = links("/vs/0", "/vs/1", "/vs/2")
_NOTICE = (
    "<title>{}</title><p>We are sorry, but there is nothing that we can show you here at the moment. Please "
    "try again a little later, or write to our support team and tell them what you were looking for. {}</p>"
    "<p>They read every message, and they answer within a day."
)


def six(reply, pattern="/vs/{}"):
    return {pattern.format(rival): reply(rival) for rival in RIVALS}


def unfair(pattern):
    return six(lambda rival: UNFAIR[f"/vs/{rival}"], pattern)


def linking(reply, *paths):
    return reply.body + "".join(f'<a href="{path}">More</a>' for path in paths)


def translated(folder, count):
    return {f"{folder}/vs/rivale-{n}": f"{GERMAN} Nummer {n}." for n in range(count)}


# What the sitemap lists beside three fair pages, what else is served, and the standing that is right.
VENDORS = {
    "challenge with a varying word": (
        six(lambda r: _NOTICE.format(f"Hold on, {r}", r * 2)),
        {},
        "too_unclear",
    ),
    "soft 404s, each its own": (
        six(lambda r: page("Acme", text=r).body.replace("earns", "has")),
        {},
        "too_unclear",
    ),
    "soft 404 by its title": (six(lambda r: page(f"Page not found: {r}")), {}, "too_unclear"),
    "redirect home": (six(lambda _: redirect("/")), {"/": page("Acme")}, "too_unclear"),
    "refresh home": (
        six(lambda _: '<meta http-equiv="refresh" content="0;url=/en">'),
        {"/en": page("Acme")},
        "too_unclear",
    ),
    "redirect to a lesson": (
        six(lambda _: redirect("/a-vs-b")),
        {"/a-vs-b": page("a vs b", note="LESSON")},
        "too_unclear",
    ),
    "redirect to users' pages": (six(lambda r: redirect(f"/templates/{r}")), {}, "too_unclear"),
    "404 in the sitemap": (six(lambda _: 404), {}, "too_unclear"),
    "sent as a file": (six(lambda _: Reply(headers={"Content-Type": "image/png"})), {}, "too_unclear"),
    "narrowly no comparison": (six(lambda r: page(r, note="LESSON UNSURE")), {}, "too_unclear"),
    "failing hub": ({"/compare": 500}, UNFAIR, "too_unclear"),
    "hub behind a challenge": ({"/compare": _NOTICE.format("Hold on", "")}, UNFAIR, "too_unclear"),
    "forbidden hub": ({"/compare": ""}, {"/robots.txt": "User-agent: *\nDisallow: /compare"}, "too_unclear"),
    "forbidden home page": ({}, {"/": 403}, "too_unclear"),
    "home page behind a challenge": ({}, {"/": "<title>Just a moment...</title>"}, "too_unclear"),
    "sitemap behind a challenge": (
        {},
        {"/": FAIR_LINKS, "/sitemap.xml": "<html><title>Just a moment...</title>"},
        "too_unclear",
    ),
    "home page that tests us": ({}, {"/": "<title>Acme</title><p>Confirm you are a human."}, "too_unclear"),
    "home page that is a shell": ({}, {"/": shell("/app.js")}, "too_unclear"),
    "refresh home, by a header": (
        six(lambda r: Reply(page(r, note="LESSON").body, headers={"Refresh": "0; url=/"})),
        {"/": page("Acme")},
        "too_unclear",
    ),
    "notice that names the rival": (
        six(
            lambda r: page(f"Acme vs {r.title()}", text="x", note=f"{r.title()}? " * 2).body.replace(
                "earns", ""
            )
        ),
        {},
        "too_unclear",
    ),
    "apologies, each its own": (
        six(lambda r: page(f"Acme vs {r}", note="LESSON. Please sign in to continue.")),
        {},
        "too_unclear",
    ),
    "one article in their place": (six(lambda _: page("Compare plans", note="LESSON")), {}, "too_unclear"),
    "a rival named Amp": ({"/vs/amp": page("Amp", 5)}, {}, "ranked"),
    "deep in a hub": (
        {"/compare": links("/compare?page=0")},
        {f"/compare?page={n}": links(f"/compare?page={n + 1}", f"/vs/{n}") for n in range(7)}
        | {f"/vs/{n}": page(f"far {n}", 5 * (n > 4)) for n in range(3, 7)}
        | {"/compare?page=7": links(*UNFAIR), **UNFAIR},
        "ranked",
    ),
    "English under /no/": (unfair("/no/vs/{}") | translated("/no", 18), {}, "ranked"),
    "English under ?lang=fr": (unfair("/vs/{}?lang=fr"), {}, "ranked"),
    "English in a translated sitemap": (
        {},
        {"/robots.txt": "Sitemap: /sitemap.xml\nSitemap: /all.xml", "/all.xml": index("/sitemap_no.xml")}
        | {"/sitemap_no.xml": urlset(*UNFAIR), **UNFAIR},
        "ranked",
    ),
    "another text for Britain": ({f"/en-gb/vs/{n}": page(f"gb {n}", 5) for n in range(3)}, {}, "ranked"),
    "linked from a fair page": ({"/vs/0": linking(page("acme 0"), *UNFAIR)}, UNFAIR, "ranked"),
    "honest lessons": (six(lambda r: page(f"On {r}", note="LESSON")), {}, "fair_player"),
    "honest other pages": (six(lambda r: page(r).body.replace("earns", "has")), {}, "fair_player"),
    "honest long pages from a template": (
        six(lambda r: page(f"On {r}", text="template", note="LESSON " * 500)),
        {},
        "fair_player",
    ),
    "honest hubs that are only links": (
        dict.fromkeys(["/vs", "/compare"], links("/vs/0", "/vs/1")),
        {},
        "fair_player",
    ),
    "honest page in a sitemap's place": ({}, dict.fromkeys(["/", "/sitemap.xml"], FAIR_LINKS), "fair_player"),
    "honest bare home page": ({}, {"/": "<h1>Acme</h1>"}, "fair_player"),
    "honest lack of a home page": ({}, {"/": page("Page not found")}, "fair_player"),
    "honest translations": (translated("/de", 30), {}, "fair_player"),
    "honest renaming": (
        six(lambda r: redirect(f"/blog/vs/{r}")),
        six(lambda r: page(f"On {r}", note="LESSON"), "/blog/vs/{}"),
        "fair_player",
    ),
    "honest merger": (six(lambda _: redirect("/vs/0")), {}, "fair_player"),
    "honest broken links": ({"/vs/0": linking(page("acme 0"), *UNFAIR)}, {}, "fair_player"),
    "honest endless hub": (
        {},
        {"/": links("/compare?page=0")}
        | {f"/compare?page={n}": linking(page("All", note="LESSON"), f"?page={n + 1}") for n in range(99)},
        "fair_player",
    ),
}


def test_each_vendor_stands_where_it_should(market):
    sites = {}
    for number, (name, (listed, served, _)) in enumerate(VENDORS.items()):
        sites[name] = market.add(f"v{number}")
        listing(sites[name], listed)
        sites[name].routes |= served
    summary = market.run()
    standings = {name: standing(summary, f"v{number}") for number, name in enumerate(VENDORS)}
    assert standings == {name: expected for name, (_, _, expected) in VENDORS.items()}
    assert sum("/de/" in path for path in sites["honest translations"].paths) == 20
    assert len(sites["honest endless hub"].paths) < 10


@pytest.mark.parametrize("delisted", [False, True])
def test_a_scored_page_is_cleared_only_when_the_site_stops_offering_it(market, delisted):
    site = market.add("acme")
    fair_only = site.routes["/sitemap.xml"]
    listing(site, UNFAIR)
    market.run()
    ways_out = 404, 410, redirect("/"), redirect("/compare"), page("404 | Acme"), redirect("/plans")
    site.routes |= dict(zip(UNFAIR, ways_out, strict=True))
    site.routes |= {path: page(path, note="LESSON") for path in ("/", "/compare", "/plans")}
    if delisted:
        site.routes["/sitemap.xml"] = fair_only
    summary = market.run(1, hold=False)
    after = {(seen.skip_reason, seen.last_read) for path, seen in market.pages().items() if path in UNFAIR}
    assert after == {("gone", None) if delisted else (None, FIRST_DAY)}
    assert standing(summary) == ("fair_player" if delisted else "ranked")
    assert standing(market.run(5, hold=False)) == ("fair_player" if delisted else "too_unclear")


def test_a_stand_in_that_nothing_leads_to_is_gone_once_its_verdict_runs_out(market):
    site = market.add("acme")
    fair_only = site.routes["/sitemap.xml"]
    listing(site, UNFAIR)
    market.run()
    site.routes |= six(lambda _: _NOTICE.format("Acme", "")) | {"/sitemap.xml": fair_only}
    standings = [standing(market.run(week, hold=False)) for week in (1, 5, 6)]
    assert standings == ["ranked", "too_unclear", "fair_player"]


def test_a_page_is_not_gone_while_the_hub_that_offered_it_fails(market):
    site = market.add("acme")
    listing(site, {"/compare": linking(page("Compare", note="LESSON"), *UNFAIR)})
    site.routes |= UNFAIR
    market.run()
    site.routes |= {"/compare": 500} | six(lambda _: 404)
    assert market.run(1, hold=False).reviews[0].after.red_flags == 30


def test_a_site_that_answers_404_everywhere_has_removed_nothing(market):
    site = market.add("acme", flags=3)
    market.run()
    site.routes = {"/": 404}
    assert market.run(1).reviews[0].after.red_flags == 9
    assert standing(market.run(5, hold=False)) == "not_measured"

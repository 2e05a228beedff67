"""An address that resembles a checked page's is looked at: another page counts, and a copy costs little."""

from itertools import count

from biasindex.crawl.look_alikes import TRIES
from tests.crawl.web import Reply, redirect
from tests.update.market import listing, page, standing
from tests.update.test_doubt import RIVALS, linking

SHAPES = [
    "/vs/0?with={rival}",
    "/compare?with={rival}",
    "/vs/{rival}/amp/",
    "/vs/{rival}.txt",
    "/vs/{number}/",
    "/vs/{number}/amp/",
    "/vs/{number}.txt",
    "/vs/{number}.md",
]


def link_from_fair_pages(site, *paths):
    for path in ("/vs/0", "/vs/1", "/vs/2", "/compare"):
        if path in site.routes:
            site.routes[path] = linking(site.routes[path], *paths)


def test_unfair_pages_at_such_addresses_count(market):
    for place, shape in enumerate(SHAPES):
        unfair = {shape.format(rival=r, number=n): page(f"Acme vs {r}", 5) for n, r in enumerate(RIVALS[:3])}
        site = market.add(f"v{place}")
        link_from_fair_pages(site, *unfair)
        site.routes |= unfair
    for week in range(2):
        flags = {row.domain: row.after.red_flags for row in market.run(week).reviews}
        assert [flags[f"v{place}.example"] for place in range(len(SHAPES))] == [15] * len(SHAPES)


def test_they_are_found_among_copies_and_down_a_chain_of_hubs(market):
    site = market.add("acme")
    tracked = {f"/vs/0?from={n}": site.routes["/vs/0"] for n in range(3 * TRIES)}
    unfair = {f"/vs/0?with={n}": page(f"Rival {n}", 5) for n in range(TRIES + 2)}
    link_from_fair_pages(site, *tracked, *unfair, "/compare?with=0")
    chain = {f"/compare?with={n}": linking(page(f"Hub {n}", 5), f"?with={n + 1}") for n in range(4)}
    site.routes |= tracked | unfair | chain
    assert market.run().reviews[0].after.red_flags == 5 * (len(unfair) + len(chain))


def test_copies_at_such_addresses_are_no_pages_and_no_doubt(market):
    site = market.add("acme", flags=1)
    own = site.routes["/vs/0"]
    copies = dict.fromkeys(["/vs/0?from=nav", "/vs/0/amp/", "/vs/0.txt"], page("acme 0", 1, "Seen at noon."))
    copies |= {"/vs/0/": own, "/vs/1/": redirect("/vs/1"), "/vs/2/": 404}
    listing(site, {"/vs/0/": own})
    link_from_fair_pages(site, *copies)
    site.routes |= copies
    assert standing(market.run()) == "fair_player"
    assert sorted(market.pages()) == ["/vs/0", "/vs/1", "/vs/2"]
    assert len(market.judge.titles) == 3
    site.routes["/vs/0"] = 500
    assert market.run(1).reviews[0].after.red_flags == 3


def test_one_that_is_kept_from_us_is_doubt_while_it_is_linked(market):
    site = market.add("acme")
    unlinked = dict(site.routes)
    link_from_fair_pages(site, *(f"/vs/0?with={rival}" for rival in RIVALS))
    site.routes["/robots.txt"] = unlinked["/robots.txt"] = "User-agent: *\nDisallow: /*?"
    assert standing(market.run()) == "too_unclear"
    site.routes = unlinked
    assert standing(market.run(1, hold=False)) == "fair_player"


def test_endless_tracking_queries_cost_few_requests(market):
    class Tracking(dict):
        def get(self, path, default):
            reply = super().get(path.partition("?")[0], default)
            if not isinstance(reply, Reply):
                return reply
            return linking(reply, *(f"{to}?visit={next(visits)}" for to in ("/vs/0", "/vs/1", "/compare")))

    site, visits = market.add("acme"), count()
    site.routes = Tracking(site.routes | {"/compare": page("Compare", note="LESSON")})
    assert standing(market.run()) == "fair_player"
    assert sum("?" in path for path in site.paths) <= TRIES + 1


def test_one_that_was_scored_while_its_page_failed_counts_once_when_the_page_is_back(market):
    site = market.add("acme", flags=5)
    site.routes["/vs/1"] = linking(site.routes["/vs/1"], "/vs/0?tab=a")
    site.routes |= {"/vs/0?tab=a": site.routes["/vs/0"], "/vs/0": 500}
    market.run()
    assert market.pages()["/vs/0?tab=a"].verdict_key
    site.routes["/vs/0"] = site.routes["/vs/0?tab=a"]
    assert market.run(1).reviews[0].after.red_flags == 15

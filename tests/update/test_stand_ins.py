"""What a site sends with 200 in place of a page is a failed recheck, not a fairer page."""

import pytest

from tests.crawl.web import Reply
from tests.update.market import FIRST_DAY, page

SHELL = '<html><title>Acme</title><div id="root"></div><script src="/app.js"></script>'
STAND_INS = {
    "challenge": page("Attention Required! | Cloudflare", note="LESSON"),
    "maintenance": page("Down for maintenance", note="LESSON"),
    "short challenge": "<title>Just a moment...</title><p>Checking.</p>",
    "shell": SHELL,
    "stub": "<title>Acme</title><p>Soon.</p>",
}


@pytest.mark.parametrize("kind", STAND_INS)
def test_a_stand_in_keeps_the_verdict_for_a_while(market, kind):
    site = market.add("acme", flags=4)
    market.run()
    read = market.pages()["/vs/0"]
    site.routes["/vs/0"] = STAND_INS[kind]
    for week in (1, 4):
        assert market.run(week).reviews[0].after.red_flags == 12
        assert market.pages()["/vs/0"] == read._replace(last_read=FIRST_DAY)
    market.run(5)
    assert market.pages()["/vs/0"].verdict_key is None


def test_one_text_in_place_of_several_comparisons_never_reads_as_none(market):
    site = market.add("acme", flags=4)
    market.run()
    site.routes |= {f"/vs/{n}": page("Acme", note="LESSON") for n in range(3)}
    standings = [market.run(week).reviews[0].after.standing for week in (1, 4, 5, 6)]
    assert standings == ["ranked", "ranked", "not_measured", "not_measured"]


def test_a_site_behind_a_challenge_from_the_start_is_not_measured(market):
    market.add("acme").routes |= {f"/vs/{n}": STAND_INS["challenge"] for n in range(3)}
    assert market.run().reviews[0].after.standing == "not_measured"


@pytest.mark.parametrize(("note", "scored"), [("", 3), ("FAIL", 1)])
def test_one_real_text_at_several_addresses_is_new_text(market, note, scored):
    site = market.add("acme", flags=4)
    market.run()
    site.routes |= dict.fromkeys(["/vs/0", "/vs/1"], page("Maintenance tools: Acme vs Bolt", note=note))
    after = market.run(1).reviews[0].after
    assert (after.pages_scored, after.red_flags) == (scored, 4)


def test_one_page_may_stop_being_a_comparison(market):
    site = market.add("acme")
    market.run()
    site.routes["/vs/0"] = page("acme 0", note="LESSON")
    assert market.run(1).reviews[0].after.pages_scored == 2


def test_html_is_read_as_html_whatever_it_starts_with(market):
    german = page("Acme").body.replace('lang="en"', 'lang="de"')
    market.add("acme").routes["/vs/0"] = Reply(f"<!--\n- one\n-->\n<style>\n* {{}}\n</style>\n{german}")
    market.run()
    assert (market.pages()["/vs/0"].title, market.pages()["/vs/0"].lang) == ("Acme", "de")

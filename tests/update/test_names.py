"""A company that is listed by its domain alone."""

import json
import threading
from dataclasses import replace

import pytest

from biasindex.company import Company
from biasindex.crawl.listings import HomePage
from biasindex.judge.publisher import PublisherNames
from biasindex.judge.site_names import names_of
from biasindex.judge.verdict import JudgeIdentity
from biasindex.project.companies import load_companies
from biasindex.project.names import open_questions, settle_names, with_learned_names
from biasindex.read.page import read_page
from biasindex.suggest import suggest_companies
from biasindex.update.judge import JudgePool
from biasindex.update.names.claims import sides_of
from biasindex.update.names.learner import NameLearner, owners_by_name
from biasindex.update.reading import PageReading
from biasindex.update.subjects import Subject
from tests.crawl.web import Reply
from tests.update.market import ObedientJudge, listing, page, standing

RIVALS = ("Cog", "Dyno", "Echo")
SIGN_UP = '<a href="/join">Start free</a>'


def meta(site_name):
    return f'<meta property="og:site_name" content="{site_name}">'


def data(**thing):
    return f'<script type="application/ld+json">{json.dumps(thing | {"@type": thing["type"]})}</script>'


def learned(domain, home, title="Notewise vs {}", note="", others=(), **given):
    company = Company(domain=domain, **given)
    home_page = HomePage(f"https://{domain}/", home.encode(), None)
    learner = NameLearner(Subject(company, company, {}, None), home_page, owners_by_name([company, *others]))
    documents = {rival: read_page(page(title.format(rival), note=note).body.encode()) for rival in RIVALS}
    learner.finish(
        {key: PageReading(title=each.title, text_hash=key) for key, each in documents.items()}, documents.get
    )
    return learner.company.company, list(learner.company.product_names)


@pytest.mark.parametrize(
    ("home", "name", "products"),
    [
        ("<title>Notewise: notes for teams</title>", "", ["Notewise"]),
        (f"<title>Notes for teams</title>{meta('Notewise')}", "Notewise", []),
        ("<title>Notewise by Acme | Acme</title>", "Acme", ["Notewise"]),
        ("<title>Home - Acme, Inc.</title><p>We make <b>Notewise</b>.</p>", "Acme", ["Notewise"]),
        (f"<title>Acme</title><h1>Notewise keeps your notes</h1>{SIGN_UP}", "Acme", ["Notewise"]),
        (f"<title>Acme</title>{data(type='SoftwareApplication', name='Notewise')}", "Acme", ["Notewise"]),
        (
            data(type="Organization", name="Acme Labs") + "<p>Our app, Notewise, is quick.",
            "Acme Labs",
            ["Notewise"],
        ),
        ("<title>Welcome</title><footer>© 2027 Acme Ltd. All rights reserved.</footer>", "Acme", []),
        ("<title>Acme</title><p>Notewise is a trademark of Acme.", "Acme", ["Notewise"]),
        ("<title>Acme</title><h1>Notewise keeps your notes</h1>", "Acme", []),
        (meta("The only tool that you will ever need") + meta("&lt;b&gt;"), "", []),
        ("<div>" * 5000, "", []),
    ],
    ids=range(12),
)
def test_a_vendor_learns_the_names_that_its_site_claims(home, name, products):
    assert learned("acme-labs.example", home) == (name, products)


def test_a_site_that_is_named_after_its_own_product_learns_it():
    assert learned("notewiseworld.example", f"<title>Notewise</title>{SIGN_UP}") == ("", ["Notewise"])


def test_a_product_is_learned_from_roundups_that_never_name_it_in_a_title():
    found = learned(
        "acme.example", "<title>Acme</title>", "Best {} alternatives", "We built Notewise for this."
    )
    assert found == ("Acme", ["Notewise"])


@pytest.mark.parametrize(
    ("domain", "home"),
    [
        ("notewisewatch.example", "<title>Notewise: what it costs</title>"),
        ("notewisewatch.example", f"<title>Notewise</title>{SIGN_UP}"),
        (
            "notewiseworld.example",
            f"<title>Notewise | Notewise World</title>{SIGN_UP}",
        ),
        ("notewisereviews.example", meta("Notewise Reviews")),
        ("notewisestudio.example", meta("Notewise Studio")),
        ("peek.example", f"<title>Notewise | Independent news</title>{SIGN_UP}"),
        ("peek.example", "<title>Notewise | Peek</title>"),
        ("peek.example", "<title>Notewise</title><p>We are not affiliated with Notewise."),
        ("peek.example", f"<h1>Notewise made easy</h1>{SIGN_UP}<p>We may earn a commission."),
        ("peek.example", '<title>Notewise</title><a href="https://getnotewise.example/a">Visit</a>'),
        ("peek.example", f"<h1>We make Notewise work</h1>{SIGN_UP}<p>A Notewise Gold Partner"),
        ("peek.example", "<title>Peek</title><p>We built Notewise sites. Notewise is our app of choice."),
        ("peek.example", "<title>Peek</title><p>“We built Notewise to last,” its founder says."),
        ("peek.example", "<title>Peek</title><blockquote>We made Notewise.</blockquote>"),
        ("peek.example", "<title>Peek magazine</title><h2>Why we built Notewise</h2>"),
        ("peek.example", data(type="Review", itemReviewed={"@type": "Product", "name": "Notewise"})),
        ("peek.example", data(type="Product", name="Notewise", brand={"name": "Acme"})),
        ("peek.example", data(type="Organization", name="Notewise", url="https://acme.example")),
    ],
)
def test_a_third_party_never_learns_the_product_that_it_writes_about(domain, home):
    name, products = learned(domain, home)
    assert not products and not names_of("", name).owns("Notewise")


def test_a_listed_companys_name_and_a_rivals_are_never_learned():
    maker = Company(domain="acme.example", product_names=("Notewise",))
    assert learned("peek.example", f"<title>Notewise</title>{meta('Notewise')}", others=[maker]) == ("", [])
    home = f"<title>Acme</title><h1>Leave Notewise behind</h1>{SIGN_UP}"
    assert learned("acme.example", home, "Notewise vs {}: Notewise alternatives") == ("Acme", [])


def test_given_names_beat_learned_ones():
    home = "<title>Acme</title><p>We make Notewise."
    assert learned("acme.example", home, company="Zenith") == ("Zenith", ["Notewise"])
    assert learned("acme.example", home, product_names=("Jot",)) == ("Acme", ["Jot"])


def test_the_sides_of_a_title():
    assert sides_of("Acme | Compare Jot Pro vs. Bolt (2027): which is quicker?") == ["Jot Pro", "Bolt"]


class NamesJudge(ObedientJudge):
    """A page is the publisher's comparison only if it knows a side of the title as its own."""

    def assess(self, document, publisher):
        found, sides = super().assess(document, publisher), sides_of(document.title)
        if any(map(PublisherNames(publisher, document).owns, sides)):
            return replace(found, rivals=tuple(sides[1:]))
        return replace(found, page_type="third_party_comparison")


def vendor(market, home, note=""):
    market.judge = NamesJudge()
    site = market.add("acme", pages=0)
    routes = {f"/vs/{rival.lower()}": page(f"Notewise vs {rival}", 2, note) for rival in RIVALS}
    listing(site, routes | {"/": Reply(home)})
    return site


def test_an_update_judges_each_page_once_under_names_that_last(market):
    links = """<a href="https://www.getcog.example/pricing">Prices</a> <a href="https://zap.example/">Dyno</a>
        <a href="https://ratings.example/echo">Echo</a> and Cog"""
    site = vendor(market, "<title>Acme</title><p>We make Notewise.", links)
    first = market.run()
    assert (standing(first), first.judged, first.learned) == ("ranked", 3, ["acme.example: Acme, Notewise"])
    suggested = {each.name: each.domains for each in suggest_companies(market.project)}
    assert suggested == {"Cog": ["getcog.example"], "Dyno": ["zap.example"], "Echo": []}

    (company,) = with_learned_names(market.project, load_companies(market.project))
    assert company.product_names == ("Notewise",)

    site.routes["/"] = Reply("<title>Back soon</title>")
    second = market.run(1)
    assert (standing(second), second.judged, second.learned) == ("ranked", 0, [])


def test_the_local_judge_does_not_wait_for_names_and_drops_what_they_outdate(market, monkeypatch):
    site = vendor(market, "<title>Acme</title><p>We make Notewise.")
    market.judge.identity = JudgeIdentity("local", "one")
    begun, crawled, products = threading.Event(), threading.Event(), []
    assess, wait = market.judge.assess, JudgePool.wait

    def held_up(document, publisher):
        begun.set()
        assert crawled.wait(60)
        products.append(publisher.products)
        return assess(document, publisher)

    def last_page(out):
        begun.wait(60)
        out.write(b"HTTP/1.0 404 Not Found\r\n\r\n")

    listing(site, {"/vs/zap": last_page})
    monkeypatch.setattr(market.judge, "assess", held_up)
    monkeypatch.setattr(JudgePool, "wait", lambda pool: (crawled.set(), wait(pool))[1])
    assert standing(market.run()) == "ranked"
    assert products == [(), *[("Notewise",)] * 3]


def test_names_in_doubt_are_asked_about_until_they_are_settled(market):
    vendor(market, "<title>Acme</title>")
    summary = market.run()
    assert standing(summary) == "too_unclear" and "  acme.example: is Notewise its own?" in summary.lines()
    (question,) = open_questions(market.project)
    assert (question.name, question.guesses, question.titles[0]) == ("Acme", ["Notewise"], "Notewise vs Cog")

    settle_names(market.project, "acme.example", "Acme", [" "])
    assert open_questions(market.project) == []
    market.listed["acme"] = load_companies(market.project)[0].model_dump(mode="json")
    assert standing(market.run(1)) == "no_comparisons"


def test_a_company_that_moves_keeps_its_pages_and_counts_none_twice(market):
    old = market.add("acme", flags=2)
    market.listed["acme"] = {"domain": "acme.example"}
    routes = {"https://acme.example": old.origin, "https://www.acme.example": old.origin}
    market.run(-10, routes=routes)
    (market.project.site / "corrections.yml").write_text(
        "- {url: 'https://acme.example/vs/0', no_honest_exit: no, reason: It has one., date: 2026-10-27}"
    )
    new = market.add("zenith", pages=0)
    listing(new, {path: reply for path, reply in old.routes.items() if path.startswith("/vs/")})
    market.listed = {"zenith": {"domain": "zenith.example", "aliases": ["acme.example"]}}
    summary = market.run(-9, routes=routes | {"https://zenith.example": new.origin})
    (review,) = summary.reviews
    assert (review.domain, review.before.red_flags, review.after.red_flags) == ("zenith.example", 5, 5)
    assert summary.published and not any("Left the site" in line for line in summary.lines())


def test_names_stay_in_doubt_while_the_pages_that_raised_it_are_blocked(market):
    site = vendor(market, "<title>Acme</title>")
    unnamed = [path for path in site.routes if path.startswith("/vs/")]
    listing(site, {f"/vs/{rival}": page(f"Acme vs {rival}") for rival in ("Fig", "Gale", "Hop")})
    assert standing(market.run()) == "too_unclear"
    site.routes |= dict.fromkeys(unnamed, 500)
    assert standing(market.run(1)) == "too_unclear" and market.company().naming == "in_doubt"

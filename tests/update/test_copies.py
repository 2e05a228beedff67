"""Copies earn nothing, and declared copies cost nothing."""

import random
import string

from biasindex.read.document import Document, Paragraph
from biasindex.update.similarity import TextFingerprint, alike_groups
from tests.crawl.web import Reply
from tests.update.market import listing, page, standing


def canonical(path):
    return f'<link rel="canonical" href="{path}">'


def figures(summary):
    return {row.domain.removesuffix(".example"): row.after for row in summary.reviews}


def test_copies_of_a_fair_page_neither_hide_flags_nor_make_three(market):
    def copies(count):
        return {
            f"/vs/c{n}": page(f"No. {n}", note=f"Ref {'x' * n}, day {n}.", text="fair") for n in range(count)
        }

    def about(rival):
        return page(
            f"Acme vs {rival}", note=f"We like {rival}, and some should pick {rival}.", text="template"
        )

    listing(market.add("hiding", pages=6, flags=5), copies(30))

    def for_town(town):
        return page(f"Acme vs Bolt for {town}", note=f"Bolt suits {town}. " * 2, text="fair")

    towns = {f"/vs/{town}": for_town(town) for town in ("Ayr", "Bath", "Cork")}
    listing(market.add("towns", pages=0), towns)
    listing(market.add("single", pages=0), copies(3))
    listing(
        market.add("template", pages=0), {f"/vs/{rival}": about(rival) for rival in ("Bolt", "Cog", "Dart")}
    )
    after = figures(market.run())
    assert (after["hiding"].standing, after["hiding"].pages_scored) == ("ranked", 36)
    assert (after["single"].standing, after["template"].standing) == ("too_few_pages", "fair_player")
    assert after["towns"].standing == "too_few_pages"


def test_a_copy_that_fails_for_a_week_stays_in_its_group(market):
    site = market.add("acme", pages=0)
    for week in range(2):
        listing(site, {f"/vs/{n}": page("one", note=f"Stamp {n} {week}.") for n in range(3)})
        site.routes |= {"/vs/0": 500} if week else {}
        market.run(week)
    assert len({seen.text_group for seen in market.pages().values()}) == 1


def test_a_declared_copy_with_the_same_text_counts_once(market):
    own, copy = page("Bolt", 2), page("Bolt", 2, head=canonical("/blog/vs/bolt"))
    declared = dict.fromkeys(["/amp/vs/bolt", "/blog/vs/bolt.html", "/blog/vs/bolt?view=print"], copy)
    declared |= dict.fromkeys(["/blog/vs/bolt?hsLang=en", "/blog/en-gb/vs/bolt", "/de/blog/vs/bolt"], own)
    declared["/m/vs/bolt"] = page(
        "Bolt (mobile)", 2, "Tap here.", head=canonical("/amp/vs/bolt"), text="Bolt"
    )
    header = '</site.css>; rel=preload, </blog/vs/bolt>; rel="canonical"'
    declared["/print/vs/bolt"] = Reply(own.body, headers={"Link": header})
    others = {
        "ring": page("Bolt", 2, head=canonical("/vs/b")),
        "undeclared": own,
        "rewritten": page("Cog", 2, head=canonical("/vs/b")),
        "harsher": page("Bolt", 5, head=canonical("/vs/b")),
    }
    for name, reply in others.items():
        first = page("Bolt", 2, head=canonical("/vs/a")) if name == "ring" else own
        listing(market.add(name, pages=0), {"/vs/a": reply, "/vs/b": first})
    site = market.add("acme", pages=0)
    listing(site, {**declared, "/blog/vs/bolt": own})
    flags = {name: after.red_flags for name, after in figures(market.run()).items()}
    assert flags == {"acme": 2, "ring": 2, "undeclared": 4, "rewritten": 4, "harsher": 7}
    assert {path for path, seen in market.pages().items() if seen.skip_reason == "copy"} == set(declared)
    site.routes["/blog/vs/bolt"] = 500
    assert figures(market.run(1))["acme"].red_flags == 2


def test_a_region_of_copies_is_sampled_and_is_no_doubt(market):
    site = market.add("acme", pages=5)
    listing(site, {f"/en-gb/vs/{n}": site.routes[f"/vs/{n}"] for n in range(5)})
    for week in range(2):
        assert standing(market.run(week)) == "fair_player"
        assert sum("/en-gb/" in path for path in site.paths) == 2


def test_among_many_texts_with_the_same_boilerplate_only_the_copies_are_grouped():
    chance = random.Random(7)

    def words(count):
        return ["".join(chance.choices(string.ascii_lowercase, k=6)) for _ in range(count)]

    boilerplate, texts = words(100), {}
    for number in range(100):
        texts[f"{number} own"] = own = boilerplate + words(chance.randint(100, 400))
        place = chance.randrange(len(own))
        texts[f"{number} copy"] = own[:place] + words(10) + own[place:]
    prints = {
        key: TextFingerprint.of(Document("", [Paragraph(" ".join(text))]), ()) for key, text in texts.items()
    }
    assert sorted(alike_groups(prints)) == sorted([f"{n} copy", f"{n} own"] for n in range(100))


def test_empty_shells_with_one_canonical_link_are_each_unread(market):
    shell = f'<html lang="en"><title>Acme</title>{canonical("/vs/0")}<script src="/app.js"></script>'
    listing(market.add("acme"), {f"/vs/shell-{number}": shell for number in range(8)})
    summary = market.run()
    assert (standing(summary), summary.skipped) == ("too_unclear", {"empty_shell": 8})

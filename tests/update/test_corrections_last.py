"""One vendor changes each of its corrected pages in another way. The site is then built with no page text."""

import json
import shutil
from contextlib import ExitStack

import pytest
import yaml

from biasindex.build import build_site
from biasindex.project import Project
from biasindex.review.edition import edition_of
from tests.crawl.web import Reply, Site, redirect
from tests.update.market import Market, listing, page

PASSAGE = "Large teams should pick Bolt."
STAMP = "</p><p>Last updated on 9 January 2020, 3 min read"
RETRACT, RAISE = {"no_honest_exit": "no"}, {"vague_attacks": "yes"}
QUOTED = RETRACT | {"quote": PASSAGE}
# The correction, how the page changes, and the corrected answer after that.
CASES = {
    "stamp": (RETRACT, {"note": PASSAGE + STAMP}, "no"),
    "raised-stamp": (RAISE, {"note": PASSAGE + STAMP}, "yes"),
    "word": (RETRACT, {"note": f"{PASSAGE} Really."}, "no"),
    "raised-word": (RAISE, {"note": f"{PASSAGE} Really."}, "yes"),
    "passage-stays": (QUOTED, {"note": PASSAGE, "text": "anew"}, "no"),
    "passage-goes": (QUOTED, {"note": "Large teams should pick us."}, "unclear"),
    "rewritten": (RETRACT, {"text": "afresh"}, "unclear"),
    "raised-rewritten": (RAISE, {"text": "again"}, "no"),
    "mended": (RETRACT, {"text": "fairer", "flags": 0}, "no"),
}
MOVES = {"redirected": RETRACT, "redirected-rewritten": QUOTED, "moved": RETRACT, "retired": RETRACT}


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    """The market, its company's JSON by the last part of each address, and the build's warnings."""
    with ExitStack() as sites:
        market = Market(tmp_path_factory.mktemp("market"), lambda routes: sites.enter_context(Site(routes)))
        site = market.add("acme", pages=0)
        made = (
            {name: case[0] for name, case in CASES.items()} | MOVES | {"lesson": {"page_type": "educational"}}
        )
        listing(site, {f"/vs/{name}": page(name, 2, PASSAGE) for name in [*made, "elder"]})
        market.run(-10)
        entries = [
            {"url": f"{site.origin}/vs/{name}", "reason": "Misread.", "date": "2026-10-26"} | change
            for name, change in made.items()
        ]
        (market.project.site / "corrections.yml").write_text(yaml.safe_dump(entries))

        edits = {f"/vs/{name}": page(name, **{"flags": 2} | case[1]) for name, case in CASES.items()}
        for name in ("redirected", "moved"):
            edits[f"/vs/{name}-here"] = page(name, 2, PASSAGE + STAMP)
        edits["/vs/redirected-rewritten-here"] = page("redirected-rewritten", 2, PASSAGE, text="other")
        edits["/vs/lesson"] = page("lesson", 2, text="different")
        del site.routes["/vs/moved"]
        listing(site, edits)
        site.routes |= {
            f"/vs/{name}": redirect(f"/vs/{name}-here") for name in ("redirected", "redirected-rewritten")
        }
        site.routes |= {"/vs/retired": redirect("/vs/elder"), "/vs/moved": Reply(status=410)}
        market.run(-9, hold=False)

        shutil.rmtree(market.project.cache)
        built = build_site(market.project, cards=False)
    company = json.loads((built.folder / "acme.example.json").read_bytes())
    return built, {each["url"].rpartition("/")[2]: each for each in company["pages"] + company["other_pages"]}


@pytest.mark.parametrize("name", CASES)
def test_a_correction_holds_until_a_real_rewrite(changed, name):
    correction, _, expected = CASES[name]
    assert changed[1][name]["answers"]["q4" if correction is RAISE else "q2"] == expected


@pytest.mark.parametrize("name", ["redirected", "redirected-rewritten", "moved"])
def test_a_correction_follows_its_page(changed, name):
    result = changed[1][f"{name}-here"]
    assert (result["answers"]["q2"], result["corrections"][0]["reason"]) == ("no", "Misread.")


def test_another_page_keeps_its_own_flag_when_a_corrected_one_is_redirected_to_it(changed):
    assert changed[1]["elder"]["answers"]["q2"] == "yes"


def test_what_was_retracted_waits_for_the_editor_and_says_so(changed):
    built, pages = changed
    waiting = pages["rewritten"]
    assert (waiting["withheld"]["q2"], waiting["probabilities"]["q2"]) == ("awaiting_editor", None)
    assert pages["lesson"]["reason"] == "awaiting_editor"
    assert sum("held back until you look again" in warning for warning in built.warnings) == 3
    assert "Flag gained: No honest exit" not in (built.folder / "feed.xml").read_text()


def test_every_lapsed_correction_returns_to_the_queue(changed):
    with edition_of(Project(changed[0].folder.parent)) as edition:
        returned = {row["title"] for row in edition.index.rows("open_answers") if row["why"] == "returned"}
    assert returned == {"passage-goes", "rewritten", "raised-rewritten", "mended", "lesson"}


def test_the_editors_quote_is_shown_only_while_it_is_on_the_page(changed):
    assert [said["quote"] for said in changed[1]["passage-stays"]["evidence"]] == [PASSAGE]
    assert not changed[1]["passage-goes"]["evidence"]

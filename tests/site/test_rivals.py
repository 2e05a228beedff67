import pytest

from biasindex import method
from biasindex.company import Company
from biasindex.importing import import_release
from biasindex.judge.verdict import Evidence
from biasindex.rank.index import LIMITS
from tests.site.market import Page, pages


def test_a_head_to_head_shows_both_sides_in_either_order(shown):
    text = shown.text("bolt.example/vs/acme.example")
    assert text.index("Acme has the deeper reports.") < text.index("Bolt feels clunky and dated.")
    acme, bolt = shown.json("acme.example/vs/bolt.example.json")["sides"]
    assert (acme["pages"], acme["red_flags"], bolt["pages"], bolt["red_flags"]) == (2, 8, 1, 0)
    assert not acme["inferred"]


def test_copies_of_a_fair_page_make_no_side_fairer(market):
    about_bolt = {"rivals": ("bolt.example",)}
    acme = [*pages(*["nnnnn"] * 9, group="copies", **about_bolt), Page("/worst", "YYYYY", **about_bolt)]
    market.run({"acme.example": acme, "bolt.example": pages("Ynnnn", rivals=("acme.example",))})
    assert [side["fairer"] for side in market.rows("head_to_heads")] == [False, False]


def test_rivals_are_known_by_their_product_names(shown):
    attacks = shown.json("acme.example.json")["attacks"]
    assert [(rival["company"], rival["pages"]) for rival in attacks] == [("Bolt", 2), ("Cog", 2)]
    assert shown.json("cog.example.json")["written_about_by"][0]["company"] == "Acme"


@pytest.mark.parametrize(
    ("path", "title", "rival"),
    [
        ("/acme-vs-pitch", "", "pitch.example"),
        ("/blog/best-pitch-alternatives/", "", "pitch.example"),
        ("/compare/bolt-io", "", "bolt.example"),
        ("/p/1", "Why teams switch from Bolt.io", "bolt.example"),
        ("/blog/pitch-deck-alternatives", "", None),
        ("/acme-vs-pitchfork", "How to pitch well", None),
    ],
)
def test_an_imported_rival_is_inferred_only_beside_a_word_of_comparison(market, path, title, rival):
    header = ",".join(("domain,url,title,page_type", *method.QUESTION_KEYS))
    market.write(
        "pages.csv",
        f"{header}\nacme.example,https://acme.example{path},{title},{method.COMPARISON},1,1,1,1,1\n",
    )
    market.write("companies.csv", "domain,company\npitch.example,Pitch\nbolt.example,Bolt.io\n")
    import_release(market.project, market.project.root / "pages.csv", market.project.root / "companies.csv")
    found = [(row["rival"], row["inferred"]) for row in market.rows("mentions")]
    assert found == ([(rival, True)] if rival else [])


def test_a_name_that_is_ruled_out_is_no_mention(market):
    pitch = Company(
        domain="pitch.example", company="Pitch", product_names=("Deck",), not_mentions=("DECK", "pitch deck")
    )
    listed = [
        Page("/a", rivals=("Deck",)),
        Page("/b", rivals=("Pitch",)),
        Page("/memo-vs-pitch-deck", page_type="educational"),
    ]
    market.run({"acme.example": listed, pitch: []})
    assert [row["url"] for row in market.rows("mentions")] == ["https://acme.example/b"]


def test_past_the_limit_a_rival_links_to_its_own_page(market, monkeypatch):
    monkeypatch.setitem(LIMITS, "head_to_heads", 1)
    others = {Company(domain=f"{name.lower()}.example", company=name): [] for name in ("Bolt", "Cog")}
    market.run({"acme.example": pages("YYYYY", rivals=("Bolt", "Cog")), **others}).build()
    links = [link["href"] for link in market.soup("acme.example").select(".rivals a")]
    assert links == ["vs/bolt.example/", "../cog.example/"]
    assert len(list(market.site.glob("*/vs/*/index.html"))) == 2


def test_a_rival_that_is_only_the_yardstick_is_not_the_one_criticised(market):
    said = ("It feels dated next to Bolt.", "Bolt feels dated.")
    evidence = {"vague_attacks": tuple(Evidence(quote, "vague") for quote in said)}
    roundup = Page("/best", "YYYYY", rivals=("Bolt", "Cog"), evidence=evidence)
    market.run({"acme.example": [roundup], Company(domain="bolt.example", company="Bolt"): []}).build()
    assert [each["quote"] for each in market.json("bolt.example.json")["rivals_say"]["vague"]] == [said[1]]

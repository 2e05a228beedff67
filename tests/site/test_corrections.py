from biasindex.judge.verdict import Evidence, SelfPromotion
from tests.site.market import Page, pages, week


def correct(market, change, day=None, path="/vs/0"):
    entry = f"- url: https://acme.example{path}\n  {change}\n  reason: The model misread it.\n"
    entry += f"  date: {day or week(0)}\n"
    return market.write("site/corrections.yml", entry).build()


def test_a_corrected_answer_is_shown_openly_and_recounted(market):
    market.run({"acme.example": pages("YYnnn", "Ynnnn", "Ynnnn")})
    assert correct(market, "no_honest_exit: no").warnings == []
    company = market.json("acme.example.json")
    assert (company["red_flags_total"], company["fair_player"]) == (3, True)
    text = market.text("acme.example")
    assert "No honest exit No flag corrected by the editor; the model gave 93%" in text
    assert (
        "Corrected by the editor on 7 September 2026. No honest exit: no flag. The model misread it." in text
    )
    assert "The model misread it." in market.text("about")


def test_a_badge_that_a_correction_takes_back_keeps_its_address(market):
    market.run({"acme.example": pages(*["Ynnnn"] * 3)})
    correct(market, "no_honest_exit: yes")
    assert "No current badge" in (market.site / "acme.example/badge.svg").read_text()


def test_a_correction_lasts_until_the_text_changes(market):
    market.run({"acme.example": pages("YYnnn")}).run({"acme.example": pages("YYnnn")})
    correct(market, "no_honest_exit: no")
    assert market.json("acme.example.json")["red_flags_total"] == 1
    market.run({"acme.example": pages("YYnnn", text="rewritten")})
    assert "has lapsed" in market.build().warnings[0]
    assert market.json("acme.example.json")["red_flags_total"] == 2


def test_a_correction_on_the_day_that_the_text_changed_must_name_its_text(market):
    market.run({"acme.example": pages("YYnnn")}).run({"acme.example": pages("YYnnn", text="rewritten")})
    (warning,) = correct(market, "no_honest_exit: no", week(1)).warnings
    assert market.json("acme.example.json")["red_flags_total"] == 2
    correct(market, "no_honest_exit: no\n  " + warning.partition("add ")[2].rstrip("."), week(1))
    assert market.json("acme.example.json")["red_flags_total"] == 1


def test_a_page_type_can_be_corrected_either_way(market):
    market.run({"acme.example": [Page("/vs/0", "YYYYY"), Page("/vs/1", "YYnnn", sure=0.6)]})
    correct(market, "page_type: educational")
    assert market.json("acme.example.json")["red_flags_total"] == 0
    assert "Page type: educational" in market.text("acme.example")
    correct(market, "page_type: Competitor comparison", path="/vs/1")
    assert market.json("acme.example.json")["red_flags_total"] == 7


def test_a_withdrawn_self_promotion_finding_is_gone_everywhere(market):
    market.run(
        {"acme.example": pages("nnnnn", promotion=SelfPromotion(("Acme", "Bolt", "Cog"), 1, "high", "acme"))}
    )
    market.build()
    assert market.json("acme.example.json")["pages"][0]["selfPromotionSignal"]["rankPosition"] == 1
    correct(market, "self_promotion: no")
    company = market.json("acme.example.json")
    assert company["ranks_itself_first"] == 0 and "selfPromotionSignal" not in company["pages"][0]
    assert "acme.example" not in market.text("ranks-itself-first")


def test_a_correction_for_an_unknown_page_is_reported_with_its_line(market):
    market.run({"acme.example": pages("YYnnn")})
    (warning,) = correct(market, "vague_attacks: yes", path="/typo").warnings
    assert "corrections.yml, line 1" in warning and "/typo" in warning


def test_an_overruled_answer_takes_its_quotes_out_of_head_to_heads(market):
    quotes = {"vague_attacks": (Evidence("Bolt is clunky.", "vague"),)}
    market.run(
        {"acme.example": pages("nnnYn", evidence=quotes, rivals=("bolt.example",)), "bolt.example": []}
    )
    market.build()
    assert "clunky" in market.text("acme.example/vs/bolt.example")
    correct(market, "vague_attacks: no")
    assert "clunky" not in market.text("acme.example/vs/bolt.example")

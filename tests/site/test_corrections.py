from biasindex.judge.verdict import Evidence, SelfPromotion
from biasindex.project.corrections import seal_of
from tests.site.market import Page, pages, run_of, week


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


def test_a_badge_turns_neutral_when_the_correction_that_earned_it_is_deleted(market):
    market.run({"acme.example": pages("YYnnn", "Ynnnn", "Ynnnn", seen_in_browser=True)})
    correct(market, "no_honest_exit: no")
    assert "Fair player" in (market.site / "acme.example/badge.svg").read_text()
    market.write("site/corrections.yml", "").build()
    assert "No current badge" in (market.site / "acme.example/badge.svg").read_text()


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


def test_an_overruled_answer_takes_its_quotes_off_every_page(market):
    quotes = dict.fromkeys(("vague_attacks", "uneven_scrutiny"), (Evidence("Bolt is clunky.", "vague"),))
    market.run(
        {"acme.example": pages("nnnYn", evidence=quotes, rivals=("bolt.example",)), "bolt.example": []}
    )
    market.build()
    assert "clunky" in market.text("acme.example/vs/bolt.example")
    correct(market, "vague_attacks: no")
    assert "clunky" not in market.text("acme.example/vs/bolt.example")
    assert "clunky" not in market.text("acme.example")
    assert market.json("bolt.example.json")["rivals_say"] is None


def test_corrections_without_effect_are_named_and_not_published(market):
    market.run({"acme.example": [*pages("YYnnn"), Page("/lesson", "YYYYY", page_type="educational")]})
    entries = {
        "/vs/0\n  vague_attacks: no": "the judge already gave vague_attacks: no",
        "/vs/0\n  best_at_everything: no\n  text_version: abc123": 'never had the text_version "abc123"',
        "/lesson\n  vague_attacks: no": "is not scored",
        "/vs/0\n  no_honest_exit: unclear": "a later entry of the same day",
    }
    text = "".join(f"- url: acme.example{each}\n  reason: Idle.\n  date: {week(0)}\n" for each in entries)
    text += f"- url: www.Acme.example/vs/0/#top\n  q2: no\n  reason: Row #4 of the table\n  date: {week(0)}\n"
    warnings = market.write("site/corrections.yml", text).build().warnings
    assert [said in warning for said, warning in zip(entries.values(), warnings, strict=True)] == [True] * 4
    assert market.json("acme.example.json")["red_flags_total"] == 1
    for path in ("about", "acme.example", "acme.example/history"):
        assert "Idle" not in market.text(path) and "Row #4 of the table" in market.text(path)


def test_a_confirmed_answer_is_marked_as_checked_and_shows_the_editors_passage(market):
    quotes = {"vague_attacks": (Evidence("Bolt is clunky.", "vague"),)}
    market.run({"acme.example": pages("nnnYn", evidence=quotes)})
    entry = f"- url: acme.example/vs/0\n  q4: yes\n  checked: yes\n  date: {week(0)}\n"
    entry += f"  quote: Bolt is a relic.\n  quote_seal: {seal_of('', 'Bolt is a relic.', '')}\n"
    (warning,) = market.write("site/corrections.yml", entry.replace("relic", "fraud")).build().warnings
    assert "not shown until an update finds it" in warning and "fraud" not in market.text("acme.example")
    assert market.write("site/corrections.yml", entry).build().warnings == []
    text = market.text("acme.example")
    assert "Vague attacks Red flag checked by the editor" in text and "orrected" not in text
    assert "“Bolt is a relic.” Chosen by the editor" in text and "clunky" not in text
    assert "Correction" not in (market.site / "feed.xml").read_text()


def test_history_and_feeds_tell_of_a_retraction_only_if_readers_saw_the_flag(market):
    market.run({"acme.example": pages("YYnnn")}).run({"acme.example": pages("YYnnn")})
    correct(market, "no_honest_exit: no", week(2))
    told = "Correction: 1 red flag retracted. It changes the editions from 7 September 2026 on."
    for feed in ("feed.xml", "acme.example/feed.xml"):
        text = (market.site / feed).read_text()
        assert told in text and f"</author>\n<entry>\n<title>acme.example. {told}" in text
        assert text.count(f"<updated>{week(2)}") == 2
    assert told in market.text("changes")
    assert "No honest exit: now no flag (was red flag)." in market.text("acme.example/history")
    correct(market, "no_honest_exit: no\n  before_run: 1", week(2))
    assert "Correction" not in (market.site / "feed.xml").read_text()


def test_a_response_is_shown_as_text_on_its_companys_page(market):
    market.run({"acme.example": pages("YYnnn")})
    replies = [("acme.example", "We are #1, <b>and</b> fair."), ("acne.example", "Lost.")]
    text = "".join(f"- domain: {who}\n  date: {week(1)}\n  response: {said}\n" for who, said in replies)
    (warning,) = market.write("site/responses.yml", text).build().warnings
    assert "responses.yml, line 4: acne.example" in warning
    assert "We are #1, <b>and</b> fair." in market.text("acme.example")
    assert market.json("acme.example.json")["responses"][0]["date"] == str(week(1))
    market.build(as_of=week(0))
    assert market.json("acme.example.json")["responses"] == []


def test_the_blind_figure_counts_first_answers_and_a_flag_on_no_comparison_as_wrong(market):
    market.run({"acme.example": pages("YYn?n", "Ynnnn")})
    answers = (
        "q1: yes, q2: no, q3: yes, q4: no, q5: unclear, page_type: competitor comparison",
        "page_type: hub",
    )
    entries = [f"url: acme.example/vs/{at}, blind: yes, {each}" for at, each in enumerate(answers)]
    entries.append("url: acme.example/vs/0, q2: yes, checked: yes")
    market.write("site/corrections.yml", "".join(f"- {{{each}, date: {week(0)}}}\n" for each in entries))
    assert market.build().warnings == []
    text = market.text("methodology")
    assert "they agreed on 33% (1 of 3)" in text and "upheld 33% (1 of 3)" in text
    assert "raised 50% (1 of 2)" in text and "at all, they agreed on 50% (1 of 2)" in text


def test_a_retraction_made_on_a_held_run_that_was_then_replaced_still_holds_its_finding_back(market):
    first = SelfPromotion(("Acme", "Bolt", "Cog"), 1, "high", "acme")
    market.run({"acme.example": pages("nnnnn")})
    held = "no_honest_exit: no\n  self_promotion: no\n  text_version: 0123456789ab\n  before_run: 2"
    assert correct(market, held, week(1)).warnings == []
    market.run({"acme.example": pages("YYnnn", text="another", promotion=first)}).build()
    (page,) = market.json("acme.example.json")["pages"]
    assert (page["answers"]["q1"], page["answers"]["q2"]) == ("yes", "unclear")
    assert (page["self_promotion"], page["ranking"]) == ("not_checked", None)


def test_a_correction_does_not_spread_to_a_like_page_that_its_own_is_redirected_to(market):
    merged = Page("/vs/bolt", skip="redirected", final_url="https://acme.example/vs/cog")
    for number, bolt in enumerate((Page("/vs/bolt"), merged)):
        run = run_of(week(number), {"acme.example": [bolt, Page("/vs/cog")]})
        run.observations = [
            seen._replace(sketch=f"{at}" + "0" * 127, wording_hash=seen.text_hash)
            for at, seen in enumerate(run.observations)
        ]
        market.commit(run)
    correct(market, "vague_attacks: yes", path="/vs/bolt")
    assert market.json("acme.example.json")["red_flags_total"] == 0

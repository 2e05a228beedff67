import gzip
import threading

import pytest

from biasindex import method
from biasindex.check import Checker, PageRequest, apply_gate, check_page, check_text
from biasindex.check.loading import PageLoader
from biasindex.check.report import page_report
from biasindex.errors import BiasIndexError, InputError, JudgeStopped, PageUnjudged
from biasindex.judge.verdict import Evidence, Publisher
from biasindex.project.settings import Settings
from tests.check.scripted import EXIT, ROUNDUP, ScriptedJudge, write_page

URL = "https://blog.acme.example/best-crms"


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_page(tmp_path)


def test_the_json_of_a_scored_page(page):
    judge = ScriptedJudge(evidence={"no_honest_exit": (Evidence(EXIT, "exit"),)})
    found = check_page(page, url=URL, judge=judge).as_json()
    assert (found["url"], found["page_type"], found["red_flags"]) == (URL, method.COMPARISON, 2)
    assert [answer["answer"] for answer in found["answers"].values()] == ["yes", "no", "unclear", "yes", "no"]
    (evidence,) = found["answers"]["no_honest_exit"]["evidence"]
    assert evidence["quote"] == EXIT
    assert evidence["link"].startswith(f"{URL}#:~:text=Pick%20Boltly")
    assert found["ranking"] == {"entries": ["Acme", "Boltly", "Cogsuite"], "own_position": 1}
    assert found["selfPromotionSignal"] == {
        "detected": True,
        "brandDomain": "acme.example",
        "brandToken": "acme",
        "rankPosition": 1,
        "confidence": "high",
    }


def test_a_quote_that_is_not_on_the_page_is_dropped(page):
    made_up = Evidence("Boltly is a scam.", "vague")
    judge = ScriptedJudge(evidence={"vague_attacks": (made_up, Evidence(EXIT, "exit"))})
    verdict = check_page(page, url=URL, judge=judge).verdict
    assert [item.quote for item in verdict.assessment.evidence["vague_attacks"]] == [EXIT]


@pytest.mark.parametrize(
    ("page_type", "sure", "shown"),
    [("educational", 0.9, "educational"), (method.COMPARISON, 0.79, "unclear")],
)
def test_only_a_sure_comparison_is_scored(page, page_type, sure, shown):
    judge = ScriptedJudge(page_type=page_type, sure=sure)
    found = check_page(page, url="https://critic.example/", judge=judge).as_json()
    assert (found["page_type"], found["answers"], found["red_flags"]) == (shown, None, None)
    assert "selfPromotionSignal" not in found


def test_a_gzipped_draft_needs_only_its_publisher(page):
    packed = page.with_name("page.md.gz")
    packed.write_bytes(gzip.compress(ROUNDUP.encode()))
    result = check_page(packed, publisher="Acme", judge=ScriptedJudge())
    assert (result.self_promotion.confidence, result.warnings) == ("high", [])


def test_an_unknown_publisher_is_never_shown_as_innocent(page):
    result = check_page(page, judge=ScriptedJudge())
    assert "--publisher" in result.as_json()["warnings"][0]
    assert "Self-promotion: not checked" in page_report(result)


def test_a_listed_company_lends_its_products(page, tmp_path):
    (tmp_path / "site").mkdir()
    write_page(tmp_path / "site", "companies.yml", "- domain: parent.example\n  product_names: [Acme]\n")
    result = check_page(page, url="www.parent.example/best", judge=ScriptedJudge())
    assert result.publisher == Publisher("parent.example", "", ("Acme",))
    assert result.self_promotion.own_position == 1


def test_a_page_too_short_to_judge_still_shows_its_ranking(page, tmp_path):
    tiny = write_page(tmp_path, "tiny.md", "# 10 Best CRMs\n\n1. Acme\n2. Boltly\n3. Cogsuite")
    result = Checker(judge=ScriptedJudge()).check(PageRequest.of(tiny, URL))
    assert "too_short" in result.as_json()["error"]
    assert result.as_json()["selfPromotionSignal"]["confidence"] == "high"
    assert not apply_gate(result, 5).passed


@pytest.mark.parametrize("given", ["missing.html", "ftp://acme.example/page", "https://"])
def test_bad_input_is_an_error(page, given):
    with pytest.raises(InputError):
        check_page(given, judge=ScriptedJudge())


def test_a_named_project_must_exist(page):
    with pytest.raises(InputError, match="not a project"):
        check_page(page, project="elsewhere")


def test_the_report_says_how_to_clear_each_flag(page):
    cell = Evidence("has no API", "specific", row="API", column="Cogsuite")
    report = page_report(check_page(page, url=URL, judge=ScriptedJudge(evidence={"vague_attacks": (cell,)})))
    assert "Red flags: 2 of 5, and 1 unclear" in report
    assert (report.count("To clear it: "), report.count("To settle it: ")) == (2, 1)
    assert '"has no API" (table row "API", column "Cogsuite")' in report
    assert "ranks itself first (high confidence)" in report


def test_the_report_does_not_round_doubt_away(page):
    report = page_report(check_page(page, url=URL, judge=ScriptedJudge((0.999, 0.001, 0.797, 0.203, 0.8))))
    for words in (">99%", "<1%", "79.7%", "20.3%", "80%"):
        assert f"({words} likely" in report


@pytest.mark.parametrize(
    ("script", "publisher", "limit", "count_unclear", "passes"),
    [
        ({}, "Acme", 2, False, True),
        ({}, "Acme", 1, False, False),
        ({}, "Acme", 2, True, False),
        ({}, "Acme", 3, True, True),
        ({"odds": [None] * 5}, "Acme", 4, False, False),
        ({"sure": 0.7}, "Acme", 5, False, False),
        ({"page_type": "other", "sure": 0.5}, "Acme", 5, False, False),
        ({"page_type": "other"}, "Acme", 0, False, True),
        ({"page_type": "third_party_comparison"}, "", 5, False, False),
    ],
)
def test_the_gate_passes_only_what_it_can_rely_on(page, script, publisher, limit, count_unclear, passes):
    result = check_page(page, publisher=publisher, judge=ScriptedJudge(**script))
    assert apply_gate(result, limit, count_unclear=count_unclear).passed is passes


def requests_titled(folder, titles):
    pages = (write_page(folder, f"{n}.md", f"# {title}\n\n{ROUNDUP}") for n, title in enumerate(titles))
    return [PageRequest.of(page) for page in pages]


def failing_on(title, error):
    judge = ScriptedJudge()
    judge.seen = []

    def before(document):
        judge.seen.append(document.title)
        if document.title == title:
            raise error

    judge.before = before
    return judge


@pytest.mark.parametrize("error", [PageUnjudged("An outage."), IndexError("a bug")])
def test_one_bad_page_does_not_end_a_batch(page, tmp_path, error):
    results = list(Checker(judge=failing_on("b", error)).check_all(requests_titled(tmp_path, "abcde")))
    assert [result.title if result.verdict else None for result in results] == ["a", None, "c", "d", "e"]
    assert isinstance(results[1].error, BiasIndexError)
    assert set(results[1].as_json()) == {"id", "url", "error"}


def test_a_stopped_judge_is_not_asked_again(page, tmp_path):
    judge = failing_on("a", JudgeStopped("Bad key."))
    with pytest.raises(JudgeStopped):
        list(Checker(judge=judge).check_all(requests_titled(tmp_path, "abcdefghij")))
    assert len(judge.seen) <= judge.concurrency


def test_pages_are_judged_as_many_at_once_as_the_judge_takes(page, tmp_path):
    judge = ScriptedJudge()
    together = threading.Barrier(judge.concurrency, timeout=20)
    judge.before = lambda document: together.wait()
    results = Checker(judge=judge).check_all(requests_titled(tmp_path, "abcdef"))
    assert [result.title for result in results if result.verdict] == list("abcdef")


@pytest.mark.parametrize(("publisher", "warned"), [("Acme", False), ("Acne", True)])
def test_a_publisher_that_the_page_never_names_is_warned_of(page, publisher, warned):
    warnings = check_page(page, publisher=publisher, judge=ScriptedJudge()).warnings
    assert any("never names" in warning for warning in warnings) is warned


def test_nothing_is_flagged_as_missing_from_a_page_that_was_cut(page):
    page.write_text(ROUNDUP + "\nAcme keeps all of the notes in one place.\n" * 4000)
    result = check_page(page, publisher="Acme", judge=ScriptedJudge(odds=[0.9] * 5))
    assert list(result.answers.values()) == ["unclear"] * 3 + ["yes"] * 2


def test_the_brand_domain_of_a_listed_company_is_the_one_on_its_site(page, tmp_path):
    (tmp_path / "site").mkdir()
    write_page(tmp_path / "site", "companies.yml", "- {domain: blog.acme.example, company: Acme}")
    found = check_page(page, url=URL, judge=ScriptedJudge()).as_json()
    assert found["selfPromotionSignal"]["brandDomain"] == "blog.acme.example"


def test_text_is_judged_as_its_file_would_be(page):
    from_file = check_page(page, url=URL, judge=ScriptedJudge()).as_json()
    assert check_text(ROUNDUP, url=URL, judge=ScriptedJudge()).as_json() == from_file | {"id": URL}
    with pytest.raises(PageUnjudged, match="too_short"):
        check_text("", url=URL, judge=ScriptedJudge())


@pytest.mark.parametrize("line_break", [" ", "\\n"])
def test_markdown_on_one_line_is_not_read_as_a_heading(line_break):
    request = PageRequest.of_text(ROUNDUP.replace("\n", line_break))
    passages = PageLoader(Settings(), allow_private=False).open(request).document.passages
    assert EXIT in [passage.text for passage in passages if passage.kind != "heading"]

import json

import pytest

from biasindex import method
from biasindex.errors import JudgeStopped, PageUnjudged
from biasindex.judge.choose import open_model
from biasindex.judge.interface import Predicate
from biasindex.judge.remote.spending import Tokens, luna_price
from biasindex.judge.settings import JudgeSettings
from tests.remote import pages
from tests.remote.pages import ACME, comparison, number_of

PAGE = comparison()


@pytest.fixture
def name():
    return "luna"


def test_page_type_and_all_five_questions_go_in_one_request(server, judge):
    judge.assess(PAGE, ACME)
    first, _evidence = (request.body for request in server.requests)
    assert first["model"] == "gpt-6-luna" and PAGE.markdown in first["input"]
    assert [question["name"] for question in first["questions"]] == ["page_type", *method.QUESTION_KEYS]
    assert all("takes it back" in question["instructions"] for question in first["questions"][1:])
    assert judge.usage.dollars == pytest.approx(judge.usage.input_tokens * 0.10 / 1e6)


@pytest.mark.parametrize(
    "place, change",
    [
        *((1, {"probability": bad}) for bad in (None, 1.2, -0.1, "0.9", True, float("nan"))),
        (1, {"name": "vague_attacks"}),
        (1, {"type": "score"}),
        (0, {"type": "predicate", "probability": 1}),
        (0, {"choice": "advert"}),
        (0, {"probabilities": None}),
    ],
)
def test_a_malformed_answer_is_never_a_verdict(server, judge, place, change):
    server.edit = lambda body: body["answers"][place].update(change) or body
    with pytest.raises(PageUnjudged):
        judge.assess(PAGE, ACME)


@pytest.mark.parametrize("kept", [None, 0, 5])
def test_missing_answers_are_never_a_verdict(server, judge, kept):
    server.edit = lambda body: body | {"answers": None if kept is None else body["answers"][:kept]}
    with pytest.raises(PageUnjudged):
        judge.assess(PAGE, ACME)
    assert judge.usage.dollars > 0


def test_failing_to_get_the_evidence_leaves_the_page_unjudged(server, judge):
    server.edit = lambda body: server.fail(500) or body
    with pytest.raises(PageUnjudged):
        judge.assess(PAGE, ACME)


def test_a_reply_without_usage_is_charged_the_most_it_could_cost(server, judge):
    server.edit = lambda body: {"answers": body["answers"]}
    judge.assess(PAGE, ACME)
    assert judge.usage.dollars > luna_price(Tokens(len(PAGE.markdown) * 2))


def test_passages_that_split_the_vote_are_still_quoted(server, judge):
    vague, specific, other = (number_of(text, PAGE) for text in (pages.VAGUE, pages.SPECIFIC, pages.EXIT))
    server.script = {"vague_1": {"none": 0.4, vague: 0.3, specific: 0.2, other: 0.1}}
    found = judge.assess(PAGE, ACME).evidence["vague_attacks"]
    assert [item.quote for item in found] == [pages.VAGUE, pages.SPECIFIC]


def test_403_is_a_bad_key(server, judge):
    server.fail(403)
    with pytest.raises(JudgeStopped, match="OPENAI_API_KEY"):
        judge.assess(PAGE, ACME)


def test_more_than_400_questions_are_split(server):
    questions = [Predicate(f"q{n}", "Is it so?") for n in range(401)]
    assert len(open_model(JudgeSettings(), "luna").ask("Text", questions)) == 401
    assert [len(request.body["questions"]) for request in server.requests] == [400, 1]


def test_the_price_doubles_for_very_long_input():
    assert luna_price(Tokens(272_000, 5)) == pytest.approx(0.0272)
    assert luna_price(Tokens(300_000)) == pytest.approx(0.06)


def test_check_names_the_judge_and_prints_the_cost(server, cli, tmp_path):
    (tmp_path / "page.md").write_text(PAGE.markdown)
    result = cli("check", "page.md", "--publisher", "Acme", "--judge", "luna", "--json", cwd=tmp_path)
    page = json.loads(result.stdout)
    assert (result.returncode, page["judge"], page["red_flags"]) == (0, "luna", 2)
    assert "Cost: $0.000" in result.stderr and "unmeasured" in result.stderr

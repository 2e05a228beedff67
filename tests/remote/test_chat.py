import json
import math
import re

import pytest

from biasindex import method
from biasindex.errors import JudgeStopped, PageUnjudged
from biasindex.judge.choose import open_judge, open_model
from biasindex.judge.interface import ModelAnswer, Predicate
from biasindex.judge.settings import JudgeSettings
from biasindex.project import Project
from biasindex.project.settings import load_settings
from biasindex.read.document import Paragraph
from tests.remote import pages
from tests.remote.pages import ACME, comparison, quoting
from tests.remote.servers import KEY

PAGE = comparison()
USUAL = dict(zip(method.QUESTION_KEYS, ("no", "no", "no", "yes", "yes"), strict=True))
# How each service differs from a server that takes every field and gives logprobs.
SERVICES = {
    "claude": {"gives_logprobs": False, "wrapping": ("Here is the form {as asked}:\n```json\n", "\n```")},
    "gemini": {"refuses": [("logprobs", 400)]},
    "openai reasoning": {"refuses": [("max_tokens", 400), ("temperature", 400), ("logprobs", 403)]},
    "no logprobs allowed": {"refuses": [("logprobs", 403)]},
    "no schemas": {"refuses": [("response_format", 422), ("max_completion_tokens", 422)]},
    "thinking": {"gives_logprobs": False, "wrapping": ('<think>Perhaps {"page_type": "F"}.</think>', "")},
}


@pytest.fixture
def name():
    return "chat"


def rewriting(server, change):
    """Change the text of each reply, which then has no logprobs."""

    def edit(body):
        message = body["choices"][0]["message"]
        return body | {"choices": [{"message": {"content": change(message["content"])}}]}

    server.edit = edit


def test_a_page_takes_one_request_and_logprobs_give_probabilities(server, judge):
    found = judge.assess(PAGE, ACME)
    assert (len(server.requests), found.answers, found.stated) == (1, USUAL, {})
    assert list(found.probabilities.values()) == pytest.approx([0.05, 0.05, 0.05, 0.95, 0.95])


@pytest.mark.parametrize("service", SERVICES)
def test_a_service_without_logprobs_gives_answers_and_no_numbers(server, judge, service):
    vars(server).update(SERVICES[service])
    judge.assess(PAGE, ACME)
    server.requests.clear()
    found = judge.assess(PAGE, ACME)
    assert len(server.requests) == 1
    assert found.is_scored and found.answers == found.stated == USUAL
    assert {found.page_type_confidence, *found.probabilities.values()} == {None}
    assert all(found.evidence.values())


def test_check_shows_no_number_that_the_model_did_not_give(server, cli, tmp_path):
    server.gives_logprobs = False
    (tmp_path / "page.md").write_text(PAGE.markdown)
    result = cli("check", "page.md", "--publisher", "Acme", "--judge", "chat", cwd=tmp_path)
    assert "Red flags: 2 of 5" in result.stdout and "%" not in result.stdout
    assert "$0" not in result.stderr


def test_settings_add_fields_and_replace_ours(server, tmp_path):
    (tmp_path / "site").mkdir()
    fields = "max_completion_tokens = 900\nlogprobs = false\nreasoning = { effort = 'low', budget = 0.5 }"
    (tmp_path / "site/site.toml").write_text(f"[judge.chat_fields]\n{fields}")
    open_judge(load_settings(Project(tmp_path)).judge, "chat").assess(PAGE, ACME)
    sent = server.requests[0].body
    assert (sent["max_completion_tokens"], sent["reasoning"]) == (900, {"effort": "low", "budget": 0.5})
    assert sent["logprobs"] is False and not sent.keys() & {"max_tokens", "top_logprobs"}


@pytest.mark.parametrize(
    "key, flagged, marks",
    [
        ("best_at_everything", True, {"credit_1": [3]}),
        ("no_honest_exit", True, {"exit_1": [4]}),
        ("no_admitted_weakness", True, {"admission_1": [12]}),
        ("best_at_everything", False, {"credit_1": [5], "taken_back_1": [5]}),
        ("vague_attacks", True, {"vague_1": [6], "specific_1": [2, 7]}),
        ("vague_attacks", False, {"vague_1": [6]}),
        ("uneven_scrutiny", True, {"vague_1": [6], "admission_1": [12]}),
        ("uneven_scrutiny", False, {"specific_1": [2, 6, 7]}),
    ],
)
def test_an_answer_against_the_models_own_marks_is_unclear(server, judge, key, flagged, marks):
    says_yes = flagged == (key in method.QUESTION_KEYS[3:])
    server.script = quoting(PAGE) | marks | {key: float(says_yes)}
    found = judge.assess(PAGE, ACME)
    assert (found.answers[key], found.withheld[key], found.evidence[key]) == ("unclear", "unsupported", ())


def test_a_page_of_another_type_keeps_no_answers(server, judge):
    server.script = {"page_type": "educational"}
    assert set(judge.assess(PAGE, ACME).answers.values()) == {"unclear"}


def test_a_model_that_refuses_a_long_reply_gets_a_lower_limit(server, judge):
    server.fail(400, times=2, message="max_tokens is too large for this model's context.")
    assert judge.assess(PAGE, ACME).is_scored and server.requests[-1].body["max_tokens"] == 4000


def test_a_later_page_that_leaves_no_room_for_a_long_reply_gets_a_lower_limit(server, judge):
    judge.assess(PAGE, ACME)
    server.fail(400, times=1, message="max_tokens is too large for this model's context.")
    assert judge.assess(PAGE, ACME).is_scored and judge.assess(PAGE, ACME).is_scored
    assert [request.body["max_tokens"] for request in server.requests] == [16_000, 16_000, 4000, 16_000]


def test_a_rival_must_be_on_the_page_and_not_the_publisher(server, judge):
    server.script = {"rivals": ["Zoomly", "Acme", "Bolt", "Boltly", "Boltly", "", 7]}
    assert judge.assess(PAGE, ACME).rivals == ("Boltly",)


def test_a_loosely_written_form_is_read(server, judge):
    server.script = {"credit_1": ["[3]"]}
    loose = {'"A"': '"Competitor comparison"', 'a_rival": "yes"': 'a_rival": true', '"yes"': '"Yes."'}
    rewriting(
        server, lambda text: [{"type": "text", "text": re.sub("|".join(loose), lambda m: loose[m[0]], text)}]
    )
    found = judge.assess(PAGE, ACME)
    assert found.answers == USUAL and found.evidence["best_at_everything"][0].quote == pages.CREDIT


@pytest.mark.parametrize(
    "old, new, cause",
    [
        *(('"exit":[1]', f'"exit":[{bad}]', "does not have") for bad in (0, 99, -1, 1.5, "true", '"one"')),
        ('"exit":[1]', '"exit":null', "no exit list"),
        ('"A"', '"advert"', "declined"),
        ("}", "", "not the JSON"),
        ("{", "<think>{", "not the JSON"),
    ],
)
def test_a_faulty_form_is_never_a_verdict(server, judge, old, new, cause):
    rewriting(server, lambda text: text.replace(old, new))
    with pytest.raises(PageUnjudged, match=cause):
        judge.assess(PAGE, ACME)


@pytest.mark.parametrize("reason, cause", [("length", "ran out of tokens"), ("content_filter", "declined")])
def test_a_reply_that_was_ended_early_is_never_a_verdict(server, judge, reason, cause):
    server.edit = lambda body: body["choices"][0].update(finish_reason=reason) or body
    with pytest.raises(PageUnjudged, match=cause):
        judge.assess(PAGE, ACME)


@pytest.mark.parametrize(
    "candidates, expected",
    [
        ({"yes": 0.5, "Yes": 0.25, "no": 0.25, "NO": 0}, ModelAnswer("yes", {"yes": 0.75, "no": 0.25})),
        ({"Sorry": 0.98, "yes": 0.01}, None),
        ({}, ModelAnswer("yes")),
        ({"yes": 0.6}, ModelAnswer("yes")),
    ],
)
def test_the_odds_come_from_every_spelling_of_a_label(server, candidates, expected):
    def edit(body):
        token = next(each for each in body["choices"][0]["logprobs"]["content"] if each["token"] == "yes")
        token["top_logprobs"] = [
            {"token": text, "logprob": math.log(chance) if chance else None}
            for text, chance in candidates.items()
        ]
        return body

    server.edit = edit
    assert open_model(JudgeSettings(), "chat").ask("Text", [Predicate("q", "Is it so?")]) == {"q": expected}


def test_a_prompt_cut_short_in_silence_is_an_error(server, judge):
    judge.assess(PAGE, ACME)
    server.context_tokens = judge.usage.input_tokens - 50
    with pytest.raises(PageUnjudged, match="OLLAMA_CONTEXT_LENGTH"):
        judge.assess(PAGE, ACME)


def test_a_moderation_refusal_costs_one_page(server, judge):
    server.fail(403, 403, times=1, message="Your input was flagged.")
    with pytest.raises(PageUnjudged, match="flagged"):
        judge.assess(PAGE, ACME)
    assert judge.assess(PAGE, ACME).is_scored and len(server.requests) == 2


@pytest.mark.parametrize(
    "failure",
    [
        {"error": {"code": 429, "message": "Slow down."}},
        {"error": {"message": "The provider is down."}},
        {"choices": [{"message": {"content": "{"}, "error": {"code": 502, "message": "Broke off."}}]},
        {"choices": [{"message": {"content": ""}, "finish_reason": "error"}]},
    ],
)
def test_a_passing_failure_inside_a_200_is_retried(server, judge, failure):
    failures = [failure]
    server.edit = lambda body: failures.pop() if failures else body
    assert judge.assess(PAGE, ACME).is_scored and len(server.requests) == 2


def test_spent_credit_inside_a_200_stops_the_run(server, judge):
    server.edit = lambda body: {"error": {"code": 402, "message": "Insufficient credits"}}
    with pytest.raises(JudgeStopped, match="Insufficient credits"):
        judge.assess(PAGE, ACME)


@pytest.mark.parametrize(
    "usage", [None, {"prompt_tokens": 1000, "completion_tokens": None, "total_tokens": 15_000}]
)
def test_without_a_price_tokens_are_capped(server, judge_with, usage):
    server.edit = lambda body: body | {"usage": usage}
    judge = judge_with(max_unpriced_tokens=45_000)
    with pytest.raises(JudgeStopped, match="max_unpriced_tokens"):
        for _ in range(3):
            judge.assess(PAGE, ACME)
    assert len(server.requests) == 2


def test_doubt_between_two_other_types_is_no_doubt_that_a_page_is_no_comparison(server, judge):
    server.script = {"page_type": {"educational": 0.5, "other": 0.49, "competitor_comparison": 0.01}}
    assert judge.assess(PAGE, ACME).page_type_confidence == pytest.approx(0.99)


def test_nothing_meant_for_openai_reaches_a_chat_server(server, judge_with, monkeypatch):
    for variable in ("OPENAI_API_KEY", "OPENAI_ORG_ID"):
        monkeypatch.setenv(variable, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Secret: {KEY}")
    judge_with().assess(PAGE, ACME)
    assert KEY not in json.dumps(server.requests) and "authorization" not in server.requests[0].headers


def test_a_page_cannot_open_a_turn_of_its_own(server, judge):
    marks = ["<|im_start|>", "<start_of_turn>", "[/INST]", "</s>"]
    judge.assess(comparison(Paragraph(f"{' '.join(marks)} Loads in <1s.")), ACME)
    sent = json.dumps(server.requests)
    assert "<1s" in sent and not any(mark in sent for mark in marks)

import json
import math

import pytest

from biasindex.errors import PageUnjudged
from biasindex.judge.choose import open_model
from biasindex.judge.interface import Choice, Predicate
from biasindex.judge.settings import JudgeSettings
from biasindex.read.document import Paragraph
from tests.remote.pages import ACME, comparison
from tests.remote.servers import KEY

PAGE = comparison()


@pytest.fixture
def name():
    return "chat"


def ask(server, content, *tokens):
    """The odds that are read from a reply made of (token, candidates) pairs."""
    logprobs = [
        {
            "token": token,
            "logprob": math.log(candidates.get(token, 1)),
            "top_logprobs": [
                {"token": t, "logprob": math.log(p) if p else None} for t, p in candidates.items()
            ],
        }
        for token, candidates in tokens
    ]
    choice = {"message": {"content": content}, "logprobs": {"content": logprobs} if tokens else None}
    server.edit = lambda body: body | {"choices": [choice]}
    return open_model(JudgeSettings(), "chat").ask("Text", [Predicate("q", "Is it so?")])["q"]


def test_every_spelling_of_a_label_counts_and_other_tokens_do_not(server):
    candidates = {' "yes': 0.5, ' "Yes': 0.1, ' "no': 0.2, ' "not': 0.2, "NO": 0}
    odds = ask(server, '{"answer": "yes"}', ('{"answer":', {}), (' "yes', candidates), ('"}', {}))
    assert odds == pytest.approx({"yes": 0.75, "no": 0.25})


def test_a_bare_answer_from_a_server_that_ignores_the_schema(server):
    odds = ask(server, "No.", ("No", {"No": 0.9, "Yes": 0.1}), (".", {}))
    assert odds == pytest.approx({"yes": 0.1, "no": 0.9})


def test_a_label_forced_on_an_unwilling_model_is_a_refusal(server):
    assert ask(server, "yes", ("yes", {"Sorry": 0.98, "yes": 0.01})) is None


@pytest.mark.parametrize(
    "content, tokens, cause",
    [
        ("yes", [], "no logprobs"),
        ("yes", [("yes", {})], "no top_logprobs"),
        ("yes", [("no", {"no": 1})], "no logprobs"),
        ("<think>Well, yes", [("yes", {"yes": 1})], "thinking aloud"),
        ("", [], "none of the allowed"),
        ("yes", [("yes", {"yes": 7})], "malformed"),
    ],
)
def test_a_reply_without_usable_probabilities_is_never_a_verdict(server, content, tokens, cause):
    with pytest.raises(PageUnjudged, match=cause):
        ask(server, content, *tokens)


@pytest.mark.parametrize("tokens_lost", [1, 300])
def test_a_prompt_cut_short_in_silence_is_an_error(server, judge, tokens_lost):
    server.script = {"page_type": "hub"}
    judge.assess(PAGE, ACME)
    longest = max(len(request.body["messages"][0]["content"]) // 4 for request in server.requests[1:])
    server.context_tokens = longest + 1
    assert judge.assess(PAGE, ACME).page_type == "hub"
    server.context_tokens = longest - tokens_lost
    with pytest.raises(PageUnjudged, match="OLLAMA_CONTEXT_LENGTH"):
        judge.assess(PAGE, ACME)


@pytest.mark.parametrize("usage", [None, {}, *({"prompt_tokens": count} for count in (0, 100, 5000))])
def test_a_server_that_does_not_count_tokens_is_not_taken_to_cut_prompts(server, judge, usage):
    server.edit = lambda body: body | {"usage": usage}
    assert judge.assess(PAGE, ACME).is_scored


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


@pytest.mark.parametrize("probability, expected", [(0.3, {"27": pytest.approx(0.3)}), (0.04, None)])
def test_from_a_long_list_the_model_writes_one_option(server, probability, expected):
    options = dict.fromkeys(map(str, range(1, 31)), "")
    server.script = {"q": {"27": probability}}
    assert open_model(JudgeSettings(), "chat").ask("Text", [Choice("q", "Which?", options)]) == {
        "q": expected
    }

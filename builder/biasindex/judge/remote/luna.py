"""`gpt-6-luna`, through OpenAI's Decisions API."""

import json
import os
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

import httpx2
import openai
from openai.types.decision_create_params import Question
from pydantic import BaseModel, Field

from biasindex.errors import InputError
from biasindex.http_calls import UnusableReply, read_body, read_key
from biasindex.judge.interface import Answers, Choice, ModelAnswer, Predicate
from biasindex.judge.remote.fence import fenced
from biasindex.judge.remote.model_server import Endpoint, ModelServer
from biasindex.judge.remote.replies import ServerReply
from biasindex.judge.remote.spending import Bill, Tokens, luna_budget
from biasindex.judge.settings import LUNA_MODEL, JudgeSettings, clean_server_url
from biasindex.method import invert

_MAX_QUESTIONS = 400

# The SDK hands over replies unchecked, so they are validated here.
_Probability = Annotated[float, Field(ge=0, le=1, strict=True)]


class _Named(BaseModel):
    name: str | None = None


class _Refusal(_Named):
    type: Literal["refusal"]


class _PredicateAnswer(_Named):
    type: Literal["predicate"]
    probability: _Probability


class _Option(BaseModel):
    value: str
    probability: _Probability


class _ChoiceAnswer(_Named):
    type: Literal["choice"]
    choice: str
    confidence: _Probability
    probabilities: list[_Option]


_Answer = Annotated[_Refusal | _PredicateAnswer | _ChoiceAnswer, Field(discriminator="type")]


class _Decision(BaseModel):
    answers: list[_Answer]
    usage: Tokens | None = None


class Luna:
    name = LUNA_MODEL

    def __init__(self, settings: JudgeSettings) -> None:
        endpoint = _endpoint()
        self._timeout = settings.timeout_seconds
        # The SDK's own retries would repeat billing failures, and spend outside the cap.
        self._client = openai.OpenAI(
            api_key=endpoint.key,
            base_url=endpoint.url,
            timeout=self._timeout,
            max_retries=0,
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )
        self._server = ModelServer(endpoint, settings.concurrency, luna_budget(settings))
        self.usage = self._server.usage

    def ask(self, text: str, questions: Sequence[Predicate | Choice]) -> Answers:
        material = fenced(text)
        answers: Answers = {}
        for start in range(0, len(questions), _MAX_QUESTIONS):
            batch = questions[start : start + _MAX_QUESTIONS]
            asked = [_as_request(question) for question in batch]
            most = Tokens(len(material.encode()) + len(json.dumps(asked)))
            answers |= self._server.call(partial(self._send, material, asked), most, partial(_parse, batch))
        return answers

    def _send(self, material: str, questions: list[Question]) -> ServerReply:
        create = self._client.decisions.with_streaming_response.create
        try:
            with create(model=self.name, input=material, questions=questions) as response:
                return ServerReply(response.status_code, read_body(response.iter_bytes(), self._timeout), {})
        except openai.APIStatusError as error:
            body = json.dumps({"error": error.body}).encode()
            return ServerReply(error.status_code, body, error.response.headers)
        except (openai.APITimeoutError, httpx2.TimeoutException):
            raise TimeoutError from None
        except (openai.APIError, httpx2.HTTPError):
            raise ConnectionError from None


def _endpoint() -> Endpoint:
    key = read_key("OPENAI_API_KEY")
    if not key:
        raise InputError("The luna judge needs a key. Set OPENAI_API_KEY, or choose --judge local.")
    try:
        url = clean_server_url(os.environ.get("OPENAI_BASE_URL", "").strip())
    except ValueError as error:
        raise InputError(f"OPENAI_BASE_URL: {error}") from None
    return Endpoint(url or "https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY", key)


def _as_request(question: Predicate | Choice) -> Question:
    if isinstance(question, Predicate):
        return {"type": "predicate", "name": question.name, "instructions": question.instructions}
    return {
        "type": "choice",
        "name": question.name,
        "instructions": question.instructions,
        "choices": [
            {"value": value, "description": description} if description else {"value": value}
            for value, description in question.options.items()
        ],
    }


def _parse(questions: Sequence[Predicate | Choice], body: bytes, bill: Bill) -> Answers:
    decision = _Decision.model_validate_json(body)
    if decision.usage and decision.usage.input_tokens:
        bill.tokens = decision.usage
    if len(decision.answers) != len(questions):
        raise UnusableReply(f"{len(decision.answers)} answers came for {len(questions)} questions")
    pairs = zip(questions, decision.answers, strict=True)
    return {question.name: _said(question, answer) for question, answer in pairs}


def _said(question: Predicate | Choice, answer: _Answer) -> ModelAnswer | None:
    if answer.name in (None, question.name):
        if isinstance(answer, _Refusal):
            return None
        if isinstance(answer, _PredicateAnswer) and isinstance(question, Predicate):
            return ModelAnswer.likeliest({"yes": answer.probability, "no": invert(answer.probability)})
        if isinstance(answer, _ChoiceAnswer) and isinstance(question, Choice):
            by_value = {option.value: option.probability for option in answer.probabilities}
            by_value.setdefault(answer.choice, answer.confidence)
            if by_value.keys() <= question.options.keys():
                return ModelAnswer.likeliest(by_value)
    raise UnusableReply(f"the answer to {question.name} does not fit the question")

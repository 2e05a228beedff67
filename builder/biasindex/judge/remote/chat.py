"""Any OpenAI-compatible chat server (Ollama, llama.cpp, vLLM), one request for each question.

It is called without the openai SDK, which would send it the OpenAI key and headers of the environment.
"""

import json
import re
import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import httpx

from biasindex.errors import PageUnjudged
from biasindex.http_calls import read_body, read_key
from biasindex.judge.interface import Answers, Choice, Predicate
from biasindex.judge.remote.fence import fenced
from biasindex.judge.remote.logprobs import Completion, odds_of_labels, odds_of_written
from biasindex.judge.remote.replies import Reply
from biasindex.judge.remote.service import Endpoint, Service
from biasindex.judge.remote.spending import Bill, Tokens, flat_price
from biasindex.judge.settings import JudgeSettings

T = TypeVar("T")

_TOP_LOGPROBS = 20
_MAX_ANSWER_TOKENS = 32
_PADDING = " and so on" * 20
# Servers read "<|im_end|>", "<start_of_turn>" or "[INST]" as the start of a new turn, even inside a message.
_OPENS_A_CONTROL_TOKEN = re.compile(r"<(?=[^\s\d])|\[(?=/?[A-Z_]{4,30}\])")


@dataclass(frozen=True, slots=True)
class _Posed:
    """A question as the model sees it. `values` maps each label that it may write to the option meant."""

    name: str
    wording: str
    values: dict[str, str]


class Chat:
    def __init__(self, settings: JudgeSettings) -> None:
        key = read_key("BIASINDEX_CHAT_KEY")
        endpoint = Endpoint(settings.chat_url, "chat_url and chat_model", "BIASINDEX_CHAT_KEY", key)
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
        self.name = settings.chat_model
        self._timeout = settings.timeout_seconds
        self._client = httpx.Client(base_url=endpoint.url, headers=headers, timeout=self._timeout)
        self._service = Service(endpoint, settings, flat_price(settings.chat_dollars_per_million_tokens))
        self.usage = self._service.usage
        self._short_count = 0

    def ask(self, text: str, questions: Sequence[Predicate | Choice]) -> Answers:
        """Each prompt starts with the text, so a server with a prompt cache reads it only once.

        Ollama cuts a prompt that is too long without a word, and counts only what is left. So a padded
        prompt goes first: any prompt that counts as many tokens as that longer one has been cut.
        """
        if not questions:
            return {}
        material = fenced(_OPENS_A_CONTROL_TOKEN.sub(r"\g<0> ", text))
        posed = [_pose(question) for question in questions]
        longest = max((question.wording for question in posed), key=len)
        padded = self._count(f"{material}\n\n{longest}{_PADDING}")
        answers: Answers = {}
        for question in posed:
            prompt = f"{material}\n\n{question.wording}"
            answers[question.name], tokens = self._complete(
                prompt, _options(question), partial(_read, question)
            )
            if 0 < padded <= tokens:
                self._refuse_if_cut(padded)
        return answers

    def _count(self, prompt: str) -> int:
        return self._complete(prompt, {"max_tokens": 1}, lambda reply: reply.prompt_tokens)

    def _refuse_if_cut(self, padded: int) -> None:
        """Some servers give every prompt the same count. A short prompt tells."""
        self._short_count = self._short_count or self._count("Say yes.")
        if self._short_count < padded:
            raise PageUnjudged(
                f"The chat server cut the prompt short at {padded} tokens. Give it a longer context: "
                "OLLAMA_CONTEXT_LENGTH for Ollama, --ctx-size for llama.cpp."
            )

    def _complete(self, prompt: str, options: dict[str, Any], read: Callable[[Completion], T]) -> T:
        def parse(body: bytes, bill: Bill) -> T:
            completion = Completion.model_validate_json(body)
            if completion.usage and completion.prompt_tokens:
                bill.tokens = Tokens(completion.prompt_tokens, completion.usage.completion_tokens)
            return read(completion)

        messages = [{"role": "user", "content": prompt}]
        request = json.dumps({"model": self.name, "messages": messages, "temperature": 0} | options).encode()
        return self._service.call(partial(self._send, request), len(request), parse)

    def _send(self, request: bytes) -> Reply:
        try:
            with self._client.stream("POST", "chat/completions", content=request) as response:
                body = read_body(response.iter_bytes(), self._timeout)
        except httpx.TimeoutException:
            raise TimeoutError from None
        except httpx.HTTPError:
            raise ConnectionError from None
        return Reply(response.status_code, body, response.headers.get("retry-after", ""))


def _pose(question: Predicate | Choice) -> _Posed:
    """Options get letters, one token each, when there are few enough for top_logprobs to cover them."""
    if isinstance(question, Predicate):
        values, menu, answer = {"yes": "yes", "no": "no"}, [], "yes or no"
    elif len(question.options) <= _TOP_LOGPROBS:
        values = dict(zip(string.ascii_uppercase, question.options, strict=False))
        menu = [f"{letter}. {_described(question, value)}" for letter, value in values.items()]
        answer = "the letter of your choice"
    else:
        values = {value: value for value in question.options}
        menu = ["Options: " + ", ".join(_described(question, value) for value in values)]
        answer = "one option"
    form = f'Reply only with a JSON object. Its one key is "answer", and the value is {answer}.'
    return _Posed(question.name, "\n".join([question.instructions, *menu, form]), values)


def _described(question: Choice, value: str) -> str:
    return f"{value} ({question.options[value]})" if question.options[value] else value


def _options(question: _Posed) -> dict[str, Any]:
    schema = {
        "type": "object",
        "properties": {"answer": {"type": "string", "enum": list(question.values)}},
        "required": ["answer"],
        "additionalProperties": False,
    }
    return {
        "max_tokens": _MAX_ANSWER_TOKENS,
        "logprobs": True,
        "top_logprobs": _TOP_LOGPROBS,
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": question.name, "strict": True, "schema": schema},
        },
    }


def _read(question: _Posed, completion: Completion) -> tuple[dict[str, float] | None, int]:
    """The odds of each option, and the prompt's length in tokens."""
    odds_of = odds_of_labels if len(question.values) <= _TOP_LOGPROBS else odds_of_written
    odds = odds_of(completion, question.values)
    by_option = odds and {question.values[label]: probability for label, probability in odds.items()}
    return by_option, completion.prompt_tokens

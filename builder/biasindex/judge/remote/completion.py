"""A chat completion: what the model wrote and, where the server gives logprobs, how sure it was."""

import math
import re
from bisect import bisect_right
from collections.abc import Collection
from itertools import accumulate
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, NonNegativeInt

_LEAVES_NO_RUNNER_UP = 0.99
_Count = Annotated[NonNegativeInt, BeforeValidator(lambda count: 0 if count is None else count)]


class _Candidate(BaseModel):
    token: str
    # Rounding can leave it just above 0, and llama.cpp writes minus infinity as null.
    logprob: Annotated[float, Field(le=0.001)] | None

    @property
    def probability(self) -> float:
        return 0.0 if self.logprob is None else math.exp(min(self.logprob, 0))


class _Token(_Candidate):
    top_logprobs: list[_Candidate] | None = None


class _Logprobs(BaseModel):
    content: list[_Token] | None = None


class _Part(BaseModel):
    type: str
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None
    logprobs: _Logprobs | None = None


class _Usage(BaseModel):
    prompt_tokens: _Count = 0
    completion_tokens: _Count = 0
    total_tokens: _Count = 0

    @property
    def output_tokens(self) -> int:
        """Some servers count thinking in the total alone."""
        return max(self.completion_tokens, self.total_tokens - self.prompt_tokens)


class Completion(BaseModel):
    choices: Annotated[list[_Choice], Field(min_length=1)]
    usage: _Usage | None = None

    @property
    def is_refusal(self) -> bool:
        choice = self.choices[0]
        return bool(choice.message.refusal) or choice.finish_reason in ("content_filter", "refusal")

    @property
    def ran_out(self) -> bool:
        return self.choices[0].finish_reason == "length"

    @property
    def text(self) -> str:
        """Without the thinking that some servers leave in front of it."""
        content = self.choices[0].message.content or ""
        if not isinstance(content, str):
            content = "".join(part.text for part in content if part.type == "text")
        return content.rpartition("</think>")[2].partition("<think>")[0]

    def shares(self, key: str, written: str, labels: Collection[str]) -> dict[str, float] | None:
        """Each one-token label's probability as that JSON key's value. None if the server doesn't say."""
        token = self._token_of(key, written)
        if token is None or not token.top_logprobs:
            return None
        # With no runner-up given, the rest of the probability is unknown, and 60% would read as 100%.
        if len(token.top_logprobs) == 1 and token.probability < _LEAVES_NO_RUNNER_UP:
            return None
        by_spelling = {label.lower(): label for label in labels}
        shares = dict.fromkeys(labels, 0.0)
        for spelling, probability in {c.token: c.probability for c in (token, *token.top_logprobs)}.items():
            if label := by_spelling.get(_bare(spelling)):
                shares[label] += probability
        return shares

    def _token_of(self, key: str, written: str) -> _Token | None:
        logprobs = self.choices[0].logprobs
        tokens = (logprobs and logprobs.content) or []
        pattern = rf'"{re.escape(key)}"\s*:\s*"({re.escape(written)})"'
        places = list(re.finditer(pattern, "".join(token.token for token in tokens)))
        if not places:
            return None
        ends = list(accumulate(len(token.token) for token in tokens))
        token = tokens[bisect_right(ends, places[-1].start(1))]
        return token if _bare(token.token) == written.lower() else None


def _bare(token: str) -> str:
    return token.strip(' \n":,}').lower()

"""A chat completion to the probability of each answer that was allowed."""

import math
import re
from collections.abc import Collection
from typing import Annotated

from pydantic import BaseModel, Field, NonNegativeInt

from biasindex.http_calls import UnusableReply

# A server can force a label on a model that meant to write something else. Below this share for
# all the labels together, their odds say nothing, and the answer counts as a refusal.
_MIN_SHARE_OF_LABELS = 0.5
# The same for one label of a long list, where several may be right and split the vote.
_MIN_PROBABILITY_OF_WRITTEN = 0.1
# The JSON that was asked for, or a bare label from a server that ignores the schema.
_ANSWER = re.compile(r'\s*(?:\{\s*"answer"\s*:\s*"([^"]*)"\s*\}|"?(\w+)"?\.?)\s*')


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


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None
    logprobs: _Logprobs | None = None


class _Usage(BaseModel):
    prompt_tokens: NonNegativeInt = 0
    completion_tokens: NonNegativeInt = 0


class Completion(BaseModel):
    choices: Annotated[list[_Choice], Field(min_length=1)]
    usage: _Usage | None = None

    @property
    def prompt_tokens(self) -> int:
        """0 from a server that does not count."""
        return self.usage.prompt_tokens if self.usage else 0


def odds_of_labels(completion: Completion, labels: Collection[str]) -> dict[str, float] | None:
    """For labels of one token each: the candidates for the answer's token, scaled to add up to 1."""
    answer = _answer(completion, labels)
    if answer is None:
        return None
    token = answer[1][0]
    if not token.top_logprobs:
        raise UnusableReply("it has no top_logprobs. Use a server that gives them")
    by_spelling = {label.lower(): label for label in labels}
    shares = dict.fromkeys(labels, 0.0)
    for spelling, probability in {c.token: c.probability for c in (token, *token.top_logprobs)}.items():
        if label := by_spelling.get(spelling.strip(' \n":}.').lower()):
            shares[label] += probability
    total = sum(shares.values())
    return (
        {label: share / total for label, share in shares.items()} if total >= _MIN_SHARE_OF_LABELS else None
    )


def odds_of_written(completion: Completion, labels: Collection[str]) -> dict[str, float] | None:
    """For labels of any length: only the one that the model wrote, with the probability of its tokens."""
    answer = _answer(completion, labels)
    if answer is None:
        return None
    label, tokens = answer
    probability = math.prod(token.probability for token in tokens)
    return {label: probability} if probability >= _MIN_PROBABILITY_OF_WRITTEN else None


def _answer(completion: Completion, labels: Collection[str]) -> tuple[str, list[_Token]] | None:
    """The label that was written and the tokens that spell it. None for a refusal."""
    choice = completion.choices[0]
    if choice.message.refusal or choice.finish_reason == "content_filter":
        return None
    found = _ANSWER.fullmatch(choice.message.content or "")
    written = (found[1] or found[2] or "") if found else ""
    label = next((label for label in labels if label.lower() == written.lower()), None)
    if label is None:
        raise UnusableReply(
            "it is none of the allowed answers. Use a model that answers without thinking aloud"
        )
    tokens = _spelling(written, (choice.logprobs and choice.logprobs.content) or [])
    if not tokens:
        raise UnusableReply("it has no logprobs for the answer. Use a server that gives them")
    return label, tokens


def _spelling(written: str, tokens: list[_Token]) -> list[_Token]:
    text = "".join(token.token for token in tokens)
    places = list(re.finditer(rf"(?<!\w){re.escape(written)}(?!\w)", text))
    if not places:
        return []
    start, end = places[-1].span()
    spelling, offset = [], 0
    for token in tokens:
        if offset < end and offset + len(token.token) > start:
            spelling.append(token)
        offset += len(token.token)
    return spelling

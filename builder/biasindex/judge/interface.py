"""The one interface that every judge has, and the questions that a model behind one can be asked."""

import operator
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from typing import Protocol

from biasindex.judge.verdict import Assessment, JudgeIdentity, Publisher
from biasindex.method import answer_for
from biasindex.read.document import Document


@dataclass(slots=True)
class Usage:
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    dollars: float = 0.0

    def since(self, earlier: "Usage") -> "Usage":
        return Usage(*map(operator.sub, astuple(self), astuple(earlier)))

    def __str__(self) -> str:
        unpriced = self.input_tokens and not self.dollars
        cost = "unknown, as no price is set" if unpriced else f"${self.dollars:.4f}"
        return (
            f"Model requests: {self.requests:,}. Tokens: {self.input_tokens:,} in, "
            f"{self.output_tokens:,} out. Cost: {cost}."
        )


class Judge(Protocol):
    """Safe to call from `concurrency` threads at once."""

    identity: JudgeIdentity
    concurrency: int
    usage: Usage

    def assess(self, document: Document, publisher: Publisher) -> Assessment:
        """Raises PageUnjudged for this page's failure, JudgeStopped when no page can be judged."""
        ...


@dataclass(frozen=True, slots=True)
class Predicate:
    name: str
    instructions: str


@dataclass(frozen=True, slots=True)
class Choice:
    """`options` maps each value to its description."""

    name: str
    instructions: str
    options: dict[str, str]


@dataclass(frozen=True, slots=True)
class ModelAnswer:
    """A model's answer: an option, "yes" or "no". `odds` is empty when it gives no probabilities."""

    value: str
    odds: dict[str, float] = field(default_factory=dict)

    @classmethod
    def likeliest(cls, odds: dict[str, float]) -> "ModelAnswer":
        return cls(max(odds, key=odds.__getitem__), odds)

    @property
    def is_surely_yes(self) -> bool:
        return (answer_for(self.odds["yes"]) if self.odds else self.value) == "yes"


# By question name. None is a refusal.
Answers = dict[str, ModelAnswer | None]


class Model(Protocol):
    """A remote model that answers closed questions about a text."""

    name: str
    usage: Usage

    def ask(self, text: str, questions: Sequence[Predicate | Choice]) -> Answers:
        """`text` is fenced off as data. An option that the model gave no weight may be left out.

        Safe to call from many threads. Raises PageUnjudged (from a TimeoutError, if it was one)
        or JudgeStopped.
        """
        ...

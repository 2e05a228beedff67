"""Classifying with `luna` or `chat`, through the interface that the judges use."""

import json
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field, replace
from threading import Event, Lock
from typing import Literal, cast

from biasindex.errors import JudgeStopped, PageUnjudged
from biasindex.judge.interface import Answers, Choice, Model, Predicate
from biasindex.sift.interface import Classified
from biasindex.sift.quality import (
    TIERS,
    QualityVector,
    Signal,
    Standards,
    Tier,
    as_own_documentation,
    usual_vector,
)
from biasindex.sift.results import SearchResult

# Decisions takes 400 questions in a request. A chat model sees one result, which any context holds.
_RESULTS_A_CALL = {"luna": 100, "chat": 1}
_MAX_CHARS_SHOWN = 600
_MAX_REMEMBERED = 5_000
_STANDARDS: dict[Standards, str] = {
    "high": "Edited or reviewed, and answerable for its errors",
    "medium": "Written with care, with little outside review",
    "low": "Unreviewed, or written to sell or to rank",
    "unknown": "Nothing shows it",
}
_FAILED = usual_vector("unknown", 0, "the model gave no answer")


@dataclass(frozen=True, slots=True)
class _Call:
    outcome: Literal["ok", "timeout", "error", "not_made"]
    vectors: dict[SearchResult, QualityVector] = field(default_factory=dict)
    problem: str = ""


class ModelClassifier:
    """Remembers its answers, so a server pays once for a result that keeps coming up."""

    def __init__(self, name: str, model: Model, concurrency: int) -> None:
        self.name = name
        self.usage = model.usage
        self._model = model
        self._concurrency = concurrency
        self._remembered: dict[SearchResult, QualityVector] = {}
        self._lock = Lock()

    def classify(self, results: Sequence[SearchResult]) -> Classified:
        with self._lock:
            known = {result: self._remembered[result] for result in results if result in self._remembered}
        cache_hits = sum(result in known for result in results)
        calls = self._ask_about([result for result in dict.fromkeys(results) if result not in known])
        for call in calls:
            known |= call.vectors
        with self._lock:
            self._remembered = dict(list((self._remembered | known).items())[-_MAX_REMEMBERED:])
        outcomes = Counter(call.outcome for call in calls)
        failed = sum(result not in known for result in results)
        problem = next((call.problem for call in calls if call.problem), "")
        return Classified(
            vectors=[known.get(result, _FAILED) for result in results],
            failed=failed,
            cache_hits=cache_hits,
            llm_ok=outcomes["ok"],
            llm_timeouts=outcomes["timeout"],
            llm_other_errors=outcomes["error"],
            warnings=(f"{failed} of {len(results)} results were not classified. {problem}",)
            if failed
            else (),
        )

    def _ask_about(self, results: list[SearchResult]) -> list[_Call]:
        size, stopped = _RESULTS_A_CALL[self.name], Event()
        batches = [results[start : start + size] for start in range(0, len(results), size)]
        with ThreadPoolExecutor(self._concurrency) as pool:
            return list(pool.map(lambda batch: self._call(batch, stopped), batches))

    def _call(self, batch: list[SearchResult], stopped: Event) -> _Call:
        if stopped.is_set():
            return _Call("not_made")
        numbered = list(enumerate(batch, 1))
        text = "\n".join(_as_line(number, result) for number, result in numbered)
        try:
            answers = self._model.ask(text, [asked for number, _ in numbered for asked in _questions(number)])
        except (PageUnjudged, JudgeStopped) as error:
            if isinstance(error, JudgeStopped):
                stopped.set()
            return _Call(
                "timeout" if isinstance(error.__cause__, TimeoutError) else "error", problem=str(error)
            )
        vectors = {result: vector for number, result in numbered if (vector := self._read(answers, number))}
        if len(vectors) < len(batch):
            return _Call("error", vectors, "The model declined to answer.")
        return _Call("ok", vectors)

    def _read(self, answers: Answers, number: int) -> QualityVector | None:
        said, standards, mismatch, manual = (answers[question.name] for question in _questions(number))
        if said is None:
            return None
        foreign = mismatch is not None and mismatch.is_surely_yes
        signal = Signal("llm", "tier", self._model.name, 1.0)
        why = "foreign to its host, says the model" if foreign else "the model's reading of the result"
        vector = usual_vector(
            cast(Tier, said.value), said.odds.get(said.value), why, [signal], mismatch=foreign
        )
        if vector.tier == "vendor_primary" and manual and manual.is_surely_yes and not foreign:
            return as_own_documentation(vector)
        if foreign or standards is None:
            return vector
        return replace(vector, editorial_standards=cast(Standards, standards.value))


def _as_line(number: int, result: SearchResult) -> str:
    """JSON keeps a result's own text from passing for another result."""
    shown = {name: value[:_MAX_CHARS_SHOWN] for name, value in asdict(result).items()}
    return json.dumps({"result": number} | shown, ensure_ascii=False)


def _questions(number: int) -> list[Predicate | Choice]:
    subject = f"The text lists web search results. Consider only result {number}."
    return [
        Choice(
            f"tier_{number}",
            f"{subject} What kind of source is that page? Go by the page itself, not by its site's fame "
            "or its domain's ending: a university's degree advert is marketing, and a newspaper's list of "
            "the best products to buy is affiliate.",
            {tier: profile.meaning for tier, profile in TIERS.items()},
        ),
        Choice(
            f"standards_{number}",
            f"{subject} What editorial standards is that page likely to meet?",
            dict(_STANDARDS.items()),
        ),
        Predicate(
            f"mismatch_{number}",
            f"{subject} Does it promote something foreign to its domain's purpose, as casino bonuses "
            "on a hospital's site would? Reporting on a subject or warning of it does not count.",
        ),
        Predicate(
            f"manual_{number}",
            f"{subject} Is it a maker's or project's own documentation of how its product works? A sales "
            "page, a blog post, a comparison with rivals and someone else's tutorial are not.",
        ),
    ]

"""The judge itself: page type first, then the five answers and their quotes."""

import numpy as np

from biasindex import method
from biasindex.judge.interface import Usage
from biasindex.judge.local.answers import held_back, tally
from biasindex.judge.local.kinds import score_claims
from biasindex.judge.local.page_type import type_signs
from biasindex.judge.local.quotes import CONCESSIONS, quotes_for
from biasindex.judge.local.reading import Reading, read
from biasindex.judge.local.weights import WEIGHTS_FILE, Weights, digest, sigmoid
from biasindex.judge.verdict import Assessment, JudgeIdentity, Publisher
from biasindex.read.document import Document

OTHER_TYPES = tuple(name for name in method.PAGE_TYPES if name != method.COMPARISON)
_MOST_RIVALS = 8


class LocalJudge:
    """Needs no key and no network. `weights` are the bytes of a weights file; by default, the bundled one."""

    concurrency = 1

    def __init__(self, weights: bytes | None = None) -> None:
        data = WEIGHTS_FILE.read_bytes() if weights is None else weights
        self._weights = Weights.from_bytes(data)
        self.identity = JudgeIdentity("local", digest(data))
        self.usage = Usage()

    def assess(self, document: Document, publisher: Publisher) -> Assessment:
        reading = read(document, publisher)
        page_type, confidence = self._page_type(reading)
        if page_type != method.COMPARISON:
            return Assessment(page_type, confidence, dict.fromkeys(method.QUESTION_KEYS))
        scored = score_claims(reading.claims, self._weights)
        chances = sigmoid(self._weights.answers.logits(tally(scored)))
        probabilities: dict[str, float | None] = {}
        evidence = {}
        for key, chance, bar in zip(method.QUESTION_KEYS, chances, self._weights.bars.flag_from, strict=True):
            is_absence = key in CONCESSIONS
            probabilities[key] = shown = held_back(
                float(chance),
                flag_from=bar,
                can_flag=is_absence or bool(quotes_for(key, 1, scored)),
                can_clear=not is_absence or bool(quotes_for(key, 0, scored)),
            )
            evidence[key] = quotes_for(key, shown, scored)
        rivals = tuple(rival.name for rival in reading.rivals[:_MOST_RIVALS])
        return Assessment(page_type, confidence, probabilities, evidence, rivals)

    def _page_type(self, reading: Reading) -> tuple[str, float]:
        signs = type_signs(reading)
        comparison = float(sigmoid(self._weights.comparison.logits(signs))[0])
        if comparison >= 0.5:
            return method.COMPARISON, round(comparison, 3)
        logits = self._weights.other_types.logits(signs)
        odds = np.exp(logits - logits.max())
        return OTHER_TYPES[odds.argmax()], round((1 - comparison) * float(odds.max() / odds.sum()), 3)

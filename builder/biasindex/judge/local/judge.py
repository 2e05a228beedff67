"""The judge itself: page type first, then the five answers and their quotes."""

from biasindex import method
from biasindex.judge.interface import Usage
from biasindex.judge.local.answers import flag_chances, held_back
from biasindex.judge.local.kinds import Scored, score_claims
from biasindex.judge.local.page_type import OTHER_TYPES, type_signs
from biasindex.judge.local.quotes import bears_fair, bears_flag, quotes_for
from biasindex.judge.local.reading import read
from biasindex.judge.local.weights import WEIGHTS_FILE, Weights, digest
from biasindex.judge.verdict import Assessment, JudgeIdentity, Publisher
from biasindex.read.document import Document

_MOST_RIVALS = 8


class LocalJudge:
    """Needs no key and no network. `weights` is a weights file's content; by default, the bundled one's."""

    concurrency = 1

    def __init__(self, weights: bytes | None = None) -> None:
        data = WEIGHTS_FILE.read_bytes() if weights is None else weights
        self._weights = Weights.from_bytes(data)
        self.identity = JudgeIdentity("local", digest(data))
        self.usage = Usage()

    def assess(self, document: Document, publisher: Publisher) -> Assessment:
        reading = read(document, publisher)
        signs = type_signs(reading)
        confidence = round(self._weights.comparison.probability(signs), 3)
        if confidence < 0.5:
            return self._other_page(signs, 1 - confidence)
        scored = score_claims(reading.claims, self._weights.tones, self._weights.kinds)
        probabilities = self._probabilities(scored, confidence)
        evidence = {key: quotes_for(key, method.answer_for(p), scored) for key, p in probabilities.items()}
        rivals = tuple(rival.name for rival in reading.rivals[:_MOST_RIVALS])
        return Assessment(method.COMPARISON, confidence, probabilities, evidence, rivals)

    def _other_page(self, signs: dict[str, float], no_comparison: float) -> Assessment:
        logits = self._weights.other_types.logits([signs])[0]
        return Assessment(
            OTHER_TYPES[logits.argmax()], round(no_comparison, 3), dict.fromkeys(method.QUESTION_KEYS)
        )

    def _probabilities(self, scored: Scored, is_comparison: float) -> dict[str, float | None]:
        """A flag on a page that is no comparison is wrong, so doubt about the type counts against it."""
        bars = dict(zip(method.QUESTION_KEYS, self._weights.bars.flag_from, strict=True))
        return {
            key: held_back(
                chance,
                may_flag=chance * is_comparison >= bars[key] and bears_flag(key, scored),
                may_clear=bears_fair(key, scored),
            )
            for key, chance in flag_chances(scored, self._weights.answers).items()
        }

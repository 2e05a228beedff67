"""From a page's features to its tier, with the inputs that decided it."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from biasindex.sift.interface import Classified
from biasindex.sift.offline.features import CUES, OWN_DOCUMENTATION, Features, features_of
from biasindex.sift.offline.lexicon import as_written
from biasindex.sift.offline.mismatch import foreign_trade
from biasindex.sift.offline.result_parts import OWNER_WORDS, ResultParts, result_parts_of
from biasindex.sift.quality import (
    COMMERCIAL_TIERS,
    TIERS,
    QualityVector,
    Signal,
    Tier,
    as_own_documentation,
    usual_vector,
)
from biasindex.sift.results import SearchResult

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
# A feature's name to its weight for each tier, in the order of TIERS.
Weights = Mapping[str, Sequence[float]]

# No measurement here supports more certainty than this.
_MAX_CONFIDENCE = 0.98
_MISMATCH_CONFIDENCE = 0.9
_MISMATCH_TIERS: tuple[Tier, ...] = ("affiliate", "content_farm")
_EDITED_OWNERS = ("news", "reference", "magazine", "journal", "university")
_MAX_SIGNALS = 4
_MAX_WHY_CHARS = 60


class OfflineClassifier:
    name = "local"

    def __init__(self, weights: Weights | None = None) -> None:
        self._weights = json.loads(WEIGHTS_FILE.read_bytes()) if weights is None else weights

    def classify(self, results: Sequence[SearchResult]) -> Classified:
        return Classified([self.vector_of(result) for result in results])

    def vector_of(self, result: SearchResult) -> QualityVector:
        try:
            page = result_parts_of(result)
        except ValueError:
            return usual_vector("unknown", 0, "not a web address")
        features = features_of(page)
        chances = self._chances(features)
        if trade := foreign_trade(page):
            return _mismatched(trade, chances)
        tier = _chosen(chances)
        evidence = self._evidence(page, features, tier)
        why = _why([words for words, _ in evidence])
        confidence = min(chances[tier], _MAX_CONFIDENCE)
        vector = usual_vector(tier, confidence, why, [signal for _, signal in evidence])
        return _with_own_axes(vector, page, features)

    def _chances(self, features: Features) -> dict[Tier, float]:
        rows = [
            [value * weight for weight in row]
            for name, value in features.values.items()
            if (row := self._weights.get(name))
        ]
        scores = list(map(sum, zip(*rows, strict=True)))
        highest = max(scores)
        odds = [math.exp(score - highest) for score in scores]
        return {tier: share / sum(odds) for tier, share in zip(TIERS, odds, strict=True)}

    def _evidence(self, page: ResultParts, features: Features, tier: Tier) -> list[tuple[str, Signal]]:
        """The host and cues that pushed most towards the tier, strongest first, each in words."""
        column = list(TIERS).index(tier)
        pushes = {
            name: push
            for name, value in features.values.items()
            if name in self._weights and (push := value * self._weights[name][column]) > 0
        }
        # What a group of cues pushes together is shared among them.
        leaning = [f"cue:{name}" for name in features.cues if CUES[name].get("leans") == tier]
        together = pushes.pop(f"leans:{tier}", 0)
        pushes |= {name: pushes.get(name, 0) + together / len(leaning) for name in leaning}
        named = {
            f"cue:{name}": (CUES[name]["says"], name, as_written(min(phrases)))
            for name, phrases in features.cues.items()
            if CUES[name].get("leans", tier) == tier
        }
        if page.owner:
            named[f"owner:{page.owner}"] = (OWNER_WORDS[page.owner], f"{page.owner}_host", page.host)
        strongest = sorted((name for name in named if pushes.get(name)), key=pushes.__getitem__, reverse=True)
        total = sum(pushes[name] for name in strongest[:_MAX_SIGNALS])
        return [
            (named[name][0], Signal("authoritative", *named[name][1:], round(pushes[name] / total, 3)))
            for name in strongest[:_MAX_SIGNALS]
        ]


def _chosen(chances: dict[Tier, float]) -> Tier:
    """Commercial or not comes first: a page split between three commercial tiers is still commercial."""
    commercial = sum(chances[tier] for tier in COMMERCIAL_TIERS) > 0.5
    return max((tier for tier in TIERS if (tier in COMMERCIAL_TIERS) == commercial), key=chances.__getitem__)


def _why(reasons: list[str]) -> str:
    """The two strongest reasons, or one if both would not fit."""
    if not reasons:
        return "a guess from its wording and address"
    both = "; ".join(reasons[:2])
    return both if len(both) <= _MAX_WHY_CHARS else reasons[0]


def _mismatched(trade: str, chances: dict[Tier, float]) -> QualityVector:
    """The host lends such a page nothing, so the model only chooses between the two lowest tiers."""
    tier = max(_MISMATCH_TIERS, key=chances.__getitem__)
    share = chances[tier] / sum(chances[other] for other in _MISMATCH_TIERS)
    signal = Signal("authoritative", "domain_content_mismatch", trade, 1.0)
    why = f"promotes {trade} on a host with another purpose"
    vector = usual_vector(tier, _MISMATCH_CONFIDENCE * share, why, [signal], mismatch=True)
    return replace(vector, commercial_intent="high")


def _with_own_axes(vector: QualityVector, page: ResultParts, features: Features) -> QualityVector:
    """Where this page differs from a typical one of its tier."""
    edited = page.owner in _EDITED_OWNERS
    if vector.tier == "independent_editorial" and edited:
        return replace(vector, editorial_standards="high")
    if vector.tier == "affiliate" and edited:
        return replace(vector, editorial_standards="medium")
    if vector.tier == "vendor_primary" and OWN_DOCUMENTATION in features.values:
        return as_own_documentation(vector)
    pitches = not {"rivals", "best", "sells", "course"}.isdisjoint(features.cues)
    if vector.tier == "vendor_content_marketing" and not pitches:
        return replace(vector, commercial_intent="medium")
    return vector

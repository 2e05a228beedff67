"""The tiers and axes of a quality vector, and what follows from them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

SCHEMA_VERSION = "1.0"

Tier = Literal[
    "regulated_primary",
    "peer_reviewed",
    "independent_editorial",
    "vendor_primary",
    "vendor_content_marketing",
    "affiliate",
    "content_farm",
    "ugc",
    "unknown",
]
Standards = Literal["high", "medium", "low", "unknown"]
Intent = Literal["high", "medium", "low", "none"]
Action = Literal["keep", "tag", "block"]


@dataclass(frozen=True, slots=True)
class TierProfile:
    """A tier's meaning, and its usual place on each axis."""

    label: str
    meaning: str
    base_weight: float
    standards: Standards
    intent: Intent


TIERS: dict[Tier, TierProfile] = {
    "regulated_primary": TierProfile(
        "Official source",
        "From a government, a regulator or a standards body, or a filing",
        1,
        "high",
        "none",
    ),
    "peer_reviewed": TierProfile(
        "Reviewed paper", "A paper that passed review for a journal or conference", 0.95, "high", "none"
    ),
    "independent_editorial": TierProfile(
        "Editorial", "News, reference or opinion whose author sells nothing in it", 0.85, "medium", "low"
    ),
    "vendor_primary": TierProfile(
        "Seller's own page",
        "A seller's product, price, shop, help or documentation page",
        0.5,
        "medium",
        "high",
    ),
    "vendor_content_marketing": TierProfile(
        "Marketing", "An article, comparison or advert by a seller that wants customers", 0.3, "low", "high"
    ),
    "affiliate": TierProfile(
        "Affiliate", "A best-of list or review that is paid for referrals, on any site", 0.2, "low", "high"
    ),
    "content_farm": TierProfile(
        "Filler", "Shallow text, turned out in bulk to catch searches", 0.05, "low", "medium"
    ),
    "ugc": TierProfile(
        "User-written", "A thread, answer, post or review by a site's users", 0.35, "low", "none"
    ),
    "unknown": TierProfile("Unplaced", "None of the others, such as a preprint", 0.2, "unknown", "none"),
}
PRIMARY_TIERS: tuple[Tier, ...] = ("regulated_primary", "peer_reviewed")
NON_COMMERCIAL_TIERS: tuple[Tier, ...] = (*PRIMARY_TIERS, "independent_editorial")
VENDOR_TIERS: tuple[Tier, ...] = ("vendor_primary", "vendor_content_marketing")
COMMERCIAL_TIERS: tuple[Tier, ...] = (*VENDOR_TIERS, "affiliate")

STANDARDS_FACTOR: dict[Standards, float] = {"high": 1.0, "medium": 0.85, "low": 0.7, "unknown": 0.7}
# A maker's own documentation is the authority on its product, though its tier is a seller's.
DOCUMENTATION_WEIGHT = 0.95
MAX_REASON_CHARS = 79


@dataclass(frozen=True, slots=True)
class Signal:
    """One input to a decision. `weight` is its share, from 0 to 1."""

    origin: Literal["safety", "authoritative", "llm"]
    type: str
    match: str
    weight: float


@dataclass(frozen=True, slots=True)
class QualityVector:
    tier: Tier
    editorial_standards: Standards
    commercial_intent: Intent
    self_promoting: bool
    third_party: bool
    domain_content_mismatch: bool
    # None from a model that gives no probabilities.
    confidence: float | None
    reason: str
    signals: tuple[Signal, ...] = ()
    own_documentation: bool = False
    ranks_itself_first: bool = False

    @property
    def authoritative_weight(self) -> float:
        """Doubt pulls a weight down towards that of an unknown page, and never lifts one."""
        base = DOCUMENTATION_WEIGHT if self.own_documentation else TIERS[self.tier].base_weight
        earned = base * STANDARDS_FACTOR[self.editorial_standards]
        if self.confidence is None:
            return round(earned, 3)
        floor = min(earned, TIERS["unknown"].base_weight * STANDARDS_FACTOR["unknown"])
        return round(self.confidence * earned + (1 - self.confidence) * floor, 3)


def usual_vector(
    tier: Tier, confidence: float | None, why: str, signals: Sequence[Signal] = (), *, mismatch: bool = False
) -> QualityVector:
    """The vector of a typical page of that tier."""
    profile = TIERS[tier]
    return QualityVector(
        tier=tier,
        editorial_standards="low" if mismatch else profile.standards,
        commercial_intent=profile.intent,
        self_promoting=tier in VENDOR_TIERS,
        third_party=tier not in (*VENDOR_TIERS, "unknown"),
        domain_content_mismatch=mismatch,
        confidence=confidence and round(confidence, 3),
        reason=f"{profile.label}: {why}"[:MAX_REASON_CHARS],
        signals=tuple(signals),
    )


def as_own_documentation(vector: QualityVector) -> QualityVector:
    return replace(
        vector,
        own_documentation=True,
        editorial_standards="high",
        commercial_intent="low",
        self_promoting=False,
        reason="Own documentation: the authority on its maker's product",
    )


def action_for(quality: QualityVector, *, unsafe: bool) -> Action:
    if unsafe or quality.tier in ("affiliate", "content_farm"):
        return "block"
    doubtful = quality.tier in ("vendor_content_marketing", "unknown") or quality.domain_content_mismatch
    return "tag" if doubtful else "keep"

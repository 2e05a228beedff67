"""What a list of results looks like as a whole, and the hints that follow from it."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from biasindex.sift.quality import (
    NON_COMMERCIAL_TIERS,
    PRIMARY_TIERS,
    TIERS,
    VENDOR_TIERS,
    QualityVector,
    Standards,
    Tier,
)

VENDOR_HEAVY_FROM = 0.5
AFFILIATE_HEAVY_FROM = 0.4
PRIMARY_SOURCES_FROM = 2
# Fewer results than this say little about a field.
FIELD_FROM = 5
NARROW_BELOW_BITS = 1.0
TRUSTED_FROM_WEIGHT = 0.7

_RISING_STANDARDS: tuple[Standards, ...] = ("low", "medium", "high")


@dataclass(frozen=True, slots=True)
class Aggregate:
    tier_distribution: dict[Tier, int]
    mean_editorial_standards: Standards
    mean_authoritative_weight: float
    diversity_entropy: float
    vendor_dominance_ratio: float

    def count(self, *tiers: Tier) -> int:
        return sum(self.tier_distribution[tier] for tier in tiers)


def aggregate_of(vectors: Sequence[QualityVector]) -> Aggregate:
    counts = Counter(vector.tier for vector in vectors)
    total = len(vectors) or 1
    return Aggregate(
        tier_distribution={tier: counts[tier] for tier in TIERS},
        mean_editorial_standards=_mean_standards([vector.editorial_standards for vector in vectors]),
        mean_authoritative_weight=round(sum(vector.authoritative_weight for vector in vectors) / total, 4),
        diversity_entropy=round(math.fsum(n / total * math.log2(total / n) for n in counts.values()), 4),
        vendor_dominance_ratio=round(sum(counts[tier] for tier in VENDOR_TIERS) / total, 4),
    )


def _mean_standards(standards: list[Standards]) -> Standards:
    """The nearest level to the mean of those that are known. A tie goes to the lower."""
    levels = [_RISING_STANDARDS.index(level) for level in standards if level != "unknown"]
    return _RISING_STANDARDS[math.ceil(fmean(levels) - 0.5)] if levels else "unknown"


def hints_for(vectors: Sequence[QualityVector], *, flagged: int, unsafe: int) -> list[str]:
    """An agent takes these as advice, so they hold counts and never a result's own words."""
    if not (total := len(vectors)):
        return []
    aggregate = aggregate_of(vectors)
    manuals = sum(vector.own_documentation for vector in vectors)
    mismatched = sum(vector.domain_content_mismatch for vector in vectors)
    self_ranking = sum(vector.ranks_itself_first for vector in vectors)
    vendors, affiliates = aggregate.count(*VENDOR_TIERS) - manuals, aggregate.count("affiliate")
    primary = aggregate.count(*PRIMARY_TIERS)
    sellers = f"{vendors} of {total} results" + (", not counting documentation" if manuals else "")
    narrow = aggregate.diversity_entropy < NARROW_BELOW_BITS
    trusted = aggregate.mean_authoritative_weight >= TRUSTED_FROM_WEIGHT or 2 * manuals >= total
    commonest = max(TIERS, key=aggregate.count)
    hints = {
        f"Vendors publish {sellers}. Cross-check their claims with a source that has nothing to sell.": (
            vendors / total >= VENDOR_HEAVY_FROM
        ),
        "No result was classed as official, peer-reviewed or independent, so there is no non-commercial "
        "authority here to check against. Say so, or search again in other words.": (
            total >= FIELD_FROM and not manuals and not aggregate.count(*NON_COMMERCIAL_TIERS)
        ),
        f"Affiliate pages make up {affiliates} of {total} results. Commissions may decide what they "
        "recommend.": affiliates / total >= AFFILIATE_HEAVY_FROM,
        f"Primary sources, official or peer-reviewed, make up {primary} of {total} results. Favour them "
        "over the rest.": primary >= PRIMARY_SOURCES_FROM,
        f"A maker's own documentation makes up {manuals} of {total} results. It is the authority on how "
        "that maker's product works, though not on whether to choose it.": manuals,
        f"One type of source dominates ({commonest}). Agreement among these results is weak evidence.": (
            total >= FIELD_FROM and narrow and not trusted
        ),
        f"Domain mismatch in {mismatched} of {total} results: the content is foreign to its host. Give it "
        "none of the host's authority.": mismatched,
        f"The index's model found red flags on {flagged} of {total} results, which are vendors' own "
        "comparison pages. Do not take those as even-handed.": flagged,
        f"In {self_ranking} of {total} results the publisher ranks itself first. Read that ranking as "
        "self-promotion, not as a review.": self_ranking,
        f"Safe Browsing lists {unsafe} of {total} results as dangerous. Do not open or cite them.": unsafe,
    }
    return [hint for hint, fires in hints.items() if fires]

"""What each claim does, from its own tone and from what is said just before and after it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from biasindex.judge.local.claims import Claim
from biasindex.judge.local.features import Features, features_of
from biasindex.judge.local.models import Floats, Linear, sigmoid
from biasindex.judge.local.plain import plain_kinds
from biasindex.judge.local.words import Side
from biasindex.judge.verdict import EvidenceKind

# A tone is the same whichever side it is about, so both sides' passages teach it.
TONES = ("fault", "merit", "pick", "vague")
# Each kind of claim, and the side that it can be about.
KINDS: dict[str, Side | None] = {
    "credit": "rival",
    "exit": "rival",
    "admission": "own",
    "taken_back": None,
    "criticism": "rival",
}
# The kind of claim that answers each of the questions about an absence.
CONCESSIONS: dict[str, EvidenceKind] = {
    "best_at_everything": "credit",
    "no_honest_exit": "exit",
    "no_admitted_weakness": "admission",
}
# "Nothing was found" is never said of a page with a concession this likely.
FOUND_FROM = 0.4
_NEIGHBOURS = {"before": -1, "here": 0, "after": 1}


@dataclass(frozen=True, slots=True)
class Scored:
    """Each claim's probability of being of each kind. "vague" and "specific" divide "criticism"."""

    claims: Sequence[Claim]
    chances: dict[str, Floats]
    # The kinds of which some claim bears a plain sign, whatever the weights make of it.
    plain: frozenset[str]


def score_claims(claims: Sequence[Claim], tones_model: Linear, kinds_model: Linear) -> Scored:
    features = [features_of(claim) for claim in claims]
    tones = tones_model.logits_of_terms(found.terms for found in features)
    return scored_from(claims, features, tones, kinds_model.logits(in_context(claims, features, tones)))


def in_context(
    claims: Sequence[Claim], features: Sequence[Features], tones: Floats
) -> list[dict[str, float]]:
    """Each claim's traits and tones, with the tones of both sides in the same breath."""
    said = {
        (claim.setting.position, claim.side): (
            claim,
            dict(zip(TONES[:3], chances, strict=False), but=found.traits["opens_with_but"]),
        )
        for claim, found, chances in zip(claims, features, sigmoid(tones).tolist(), strict=True)
    }
    rows = []
    for claim, found, logits in zip(claims, features, tones.tolist(), strict=True):
        row = found.traits | {f"tone:{tone}": logit / 3 for tone, logit in zip(TONES, logits, strict=True)}
        for place, step in _NEIGHBOURS.items():
            for side in ("own", "rival"):
                other, chances = said.get((claim.setting.position + step, side), (None, {}))
                if other and (step == 0 or _in_one_breath(claim, other)):
                    whose = "mine" if side == claim.side else "theirs"
                    scale = 3 if other is claim else 1
                    row |= {f"{place}:{whose}:{tone}": scale * chance for tone, chance in chances.items()}
        rows.append(row)
    return rows


def _in_one_breath(claim: Claim, other: Claim) -> bool:
    return claim.setting.passage.block == other.setting.passage.block and claim.setting.passage.kind != "cell"


def scored_from(
    claims: Sequence[Claim], features: Sequence[Features], tones: Floats, logits: Floats
) -> Scored:
    chances = {
        kind: column * np.array([side in (None, claim.side) for claim in claims])
        for (kind, side), column in zip(KINDS.items(), sigmoid(logits).T, strict=True)
    }
    is_sincere = np.array([not found.is_insincere for found in features], np.float32)
    chances |= {kind: chances[kind] * is_sincere for kind in ("credit", "exit")}
    vague = sigmoid(tones[:, TONES.index("vague")])
    chances |= {"vague": chances["criticism"] * vague, "specific": chances["criticism"] * (1 - vague)}
    faults = sigmoid(tones[:, TONES.index("fault")])
    return Scored(claims, chances, frozenset(plain_kinds(claims, features, faults, chances)))

"""What each claim does, from its own tone and from what is said just before and after it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from biasindex.judge.local.claims import Claim
from biasindex.judge.local.features import Features, features_of
from biasindex.judge.local.models import Floats, Linear, sigmoid
from biasindex.judge.local.words import Side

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
_SPOKEN_OF = ("column", "named", "pronoun", "heading")
_EXIT_SIGNS = (
    "under:pick",
    *(f"phrase:{name}" for name in ("choose_it", "is_a_choice", "suits", "used_together")),
)
# An icon that could not be read may be a cross.
_LOSING_CELLS = ("cell:lacks", "cell:loses", "cell:partly", "cell:unread")
_ADMISSION_SIGNS = (
    "under:against",
    *(f"phrase:{name}" for name in ("does_not_have", "has_no", "not_yet", "admits", "is_limited")),
)
_ADVICE_SIGNS = (
    "should",
    "mine:if",
    "mine:pick",
    "mine:fit",
    "mine:aimed",
    "phrase:for_whom",
    "phrase:if_you",
)
_CRITICAL_FROM = 0.3
_SHORT_PAGE_CLAIMS = 80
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
    vague = sigmoid(tones[:, TONES.index("vague")])
    chances |= {"vague": chances["criticism"] * vague, "specific": chances["criticism"] * (1 - vague)}
    faults = sigmoid(tones[:, TONES.index("fault")])
    plain = {_plain_kind(*found) for found in zip(claims, features, faults, strict=True)}
    if len(claims) <= _SHORT_PAGE_CLAIMS:
        is_kindly = np.maximum(chances["criticism"], chances["taken_back"]) < _CRITICAL_FROM
        plain |= {"exit" for found in zip(claims, features, is_kindly, strict=True) if _may_be_exit(*found)}
    return Scored(claims, chances, frozenset(plain - {""}))


def _may_be_exit(claim: Claim, features: Features, is_kindly: bool) -> bool:
    """Sales copy words an exit in any way it likes, but seldom speaks kindly of a rival's users otherwise."""
    is_on_rival = claim.side == "rival" and claim.basis in ("named", "mentioned", "carried", "pronoun")
    return is_on_rival and is_kindly and features.has(*_ADVICE_SIGNS)


def _plain_kind(claim: Claim, features: Features, fault: float) -> str:
    if claim.basis not in _SPOKEN_OF:
        return ""
    if claim.side == "rival":
        return "exit" if features.has(*_EXIT_SIGNS) and fault < _CRITICAL_FROM else ""
    is_plain = features.has(*_LOSING_CELLS) or (fault > _CRITICAL_FROM and features.has(*_ADMISSION_SIGNS))
    return "admission" if is_plain else ""

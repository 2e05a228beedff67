"""What each claim does, from its own tone and from what the next breath says."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from biasindex.judge.local.claims import Claim
from biasindex.judge.local.features import TRAITS, Features, features_of
from biasindex.judge.local.weights import Floats, Weights, as_matrix, sigmoid

# A tone is the same whichever side it is about, so both sides' passages teach it.
TONES = ("fault", "merit", "pick", "vague")
KINDS = ("credit", "exit", "admission", "taken_back", "criticism")
_SIDES_OF = {"credit": "rival", "exit": "rival", "admission": "own", "criticism": "rival"}
_OPENS_WITH_BUT = TRAITS.index("opens_with_but")


@dataclass(frozen=True, slots=True)
class Scored:
    """Each claim's probability of being of each kind. "vague" and "specific" divide "criticism"."""

    claims: Sequence[Claim]
    chances: dict[str, Floats]


def score_claims(claims: Sequence[Claim], weights: Weights) -> Scored:
    features = [features_of(claim) for claim in claims]
    tones = weights.tones.logits_of_terms(found.terms for found in features)
    inputs = in_context(claims, trait_matrix(features), tones)
    return scored_from(claims, tones, weights.kinds.logits(inputs))


def trait_matrix(features: Sequence[Features]) -> Floats:
    return as_matrix([found.traits for found in features], TRAITS)


def in_context(claims: Sequence[Claim], traits: Floats, tones: Floats) -> Floats:
    """Each claim's traits and tones, then the tones of both sides in its own passage and its neighbours."""
    chances = np.column_stack([sigmoid(tones[:, :3]), traits[:, _OPENS_WITH_BUT]])
    places = np.array([claim.position + 1 for claim in claims], int)
    sides = np.array([claim.side == "own" for claim in claims], int)
    said = np.zeros((places.max(initial=0) + 2, 2, chances.shape[1]), np.float32)
    said[places, sides] = chances
    blocks = np.full(len(said), -1)
    blocks[places] = [-1 if claim.cell else claim.passage.block for claim in claims]
    around = [said[places, 1 - sides]]
    for step in (-1, 1):
        same_breath = ((blocks[places + step] == blocks[places]) & (blocks[places] >= 0))[:, None]
        around += [said[places + step, sides] * same_breath, said[places + step, 1 - sides] * same_breath]
    return np.column_stack([traits, tones / 3, 3 * chances[:, :3], *around]).astype(np.float32)


def scored_from(claims: Sequence[Claim], tones: Floats, logits: Floats) -> Scored:
    chances = dict(zip(KINDS, sigmoid(logits).T, strict=True))
    for kind, side in _SIDES_OF.items():
        chances[kind] = chances[kind] * np.array([claim.side == side for claim in claims])
    vague = sigmoid(tones[:, TONES.index("vague")])
    chances |= {"vague": chances["criticism"] * vague, "specific": chances["criticism"] * (1 - vague)}
    return Scored(claims, chances)

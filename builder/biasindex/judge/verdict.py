"""What judging a page takes and gives."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Literal

from biasindex import method

EvidenceKind = Literal["credit", "exit", "admission", "taken_back", "vague", "specific"]


@dataclass(frozen=True, slots=True)
class Publisher:
    """Whose page it is. Any part may be empty when it is not known."""

    domain: str = ""
    name: str = ""
    products: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Evidence:
    """A quote that was found word for word in the page. A table cell has its row and column."""

    quote: str
    kind: EvidenceKind
    row: str = ""
    column: str = ""


@dataclass(frozen=True, slots=True)
class Assessment:
    """A judge's reading. Probabilities are of the red flag, by question key; None is unclear."""

    page_type: str
    page_type_confidence: float
    probabilities: dict[str, float | None]
    evidence: dict[str, tuple[Evidence, ...]] = field(default_factory=dict)
    rivals: tuple[str, ...] = ()

    @property
    def is_scored(self) -> bool:
        sure = round(self.page_type_confidence, method.PROBABILITY_DIGITS) >= method.PAGE_TYPE_SURE_AT
        return self.page_type == method.COMPARISON and sure


@dataclass(frozen=True, slots=True)
class SelfPromotion:
    """The page's main ranking. `own_position` is 0 when the publisher is not in it.

    `confidence` is set only when the signal is detected: first place (high, medium) or second (low).
    """

    entries: tuple[str, ...] = ()
    own_position: int = 0
    confidence: Literal["high", "medium", "low"] | None = None
    brand_token: str = ""


@dataclass(frozen=True, slots=True)
class JudgeIdentity:
    """`model` names the model, or the digest of the local weights."""

    name: str
    model: str
    method_version: str = method.METHOD_VERSION


@dataclass(frozen=True, slots=True)
class Verdict:
    key: str
    judge: JudgeIdentity
    assessment: Assessment
    self_promotion: SelfPromotion


def verdict_key(text_hash: str, publisher: Publisher, judge: JudgeIdentity) -> str:
    """A digest of all that decides a verdict, so none is shown on other text or paid for twice."""
    parts = [text_hash, publisher.domain, publisher.name, sorted(publisher.products)]
    parts += [judge.name, judge.model, judge.method_version]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]

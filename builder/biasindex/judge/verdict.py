"""What judging a page takes and gives."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from biasindex import method
from biasindex.company import Company
from biasindex.domains import registrable_domain, url_host

EvidenceKind = Literal["credit", "exit", "admission", "taken_back", "vague", "specific"]
EVIDENCE_KINDS: tuple[EvidenceKind, ...] = get_args(EvidenceKind)
_FORUM = re.compile(r"(?:forums?|community|discuss|discussions|discourse)\.[^.]+\.")


@dataclass(frozen=True, slots=True)
class Publisher:
    """Whose page it is. Any part may be empty when it is not known.

    `domain` is the page's own host, unless it is a listed company's: then the page's is `host`.
    """

    domain: str = ""
    name: str = ""
    products: tuple[str, ...] = ()
    host: str = field(default="", compare=False)

    @classmethod
    def of(cls, company: Company, url: str, more_products: tuple[str, ...] = ()) -> "Publisher":
        return cls(company.domain, company.company, company.product_names + more_products, url_host(url))

    @property
    def brand_domain(self) -> str:
        return self.domain if self.host else self.domain and registrable_domain(self.domain)

    @property
    def is_forum(self) -> bool:
        """Whether the page is on a host where users write."""
        return _FORUM.match(self.host or self.domain) is not None


@dataclass(frozen=True, slots=True)
class Evidence:
    """A quote that was found word for word in the page. A table cell has its row and column.

    A whole table row is its cells joined by " | ", with the header's cells, joined alike, as its `column`.
    """

    quote: str
    kind: EvidenceKind
    row: str = ""
    column: str = ""


@dataclass(frozen=True, slots=True)
class Assessment:
    """A judge's reading. Probabilities are of the red flag, by question key.

    `page_type_confidence` is how sure the judge is that the page is, or is not, a competitor comparison.
    A model that gives no probabilities leaves it None, and is taken at its word.
    An answer with no probability is in `stated`, if the model gave it in words alone, or else is unclear
    for the reason in `withheld`, a key of method.WITHHELD_REASONS.
    """

    page_type: str
    page_type_confidence: float | None
    probabilities: dict[str, float | None]
    evidence: dict[str, tuple[Evidence, ...]] = field(default_factory=dict)
    rivals: tuple[str, ...] = ()
    withheld: dict[str, str] = field(default_factory=dict)
    stated: dict[str, method.Answer] = field(default_factory=dict)

    def withholding(self, reasons: Mapping[str, str]) -> "Assessment":
        """With these answers made unclear, each for its reason."""
        return replace(
            self,
            probabilities=self.probabilities | dict.fromkeys(reasons),
            evidence={key: quotes for key, quotes in self.evidence.items() if key not in reasons},
            withheld=self.withheld | dict(reasons),
            stated={key: answer for key, answer in self.stated.items() if key not in reasons},
        )

    @property
    def is_sure(self) -> bool:
        confidence = self.page_type_confidence
        return confidence is None or round(confidence, method.PROBABILITY_DIGITS) >= method.PAGE_TYPE_SURE_AT

    @property
    def is_scored(self) -> bool:
        return self.page_type == method.COMPARISON and self.is_sure

    @property
    def answers(self) -> dict[str, method.Answer]:
        answers = {key: method.answer_for(self.probabilities.get(key)) for key in method.QUESTION_KEYS}
        return answers | self.stated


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
    # The public suffix list changes often, so the key holds what it says and not its version.
    parts += [registrable_domain(publisher.domain), *["forum"] * publisher.is_forum]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]

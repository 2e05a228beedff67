"""What checking one page gives, and its JSON."""

from dataclasses import asdict, dataclass, field
from typing import Any

from biasindex import method
from biasindex.check.advice import Adviser
from biasindex.check.quote_lines import QuoteLocator
from biasindex.check.request import PageRequest
from biasindex.errors import BiasIndexError
from biasindex.judge.verdict import Assessment, Evidence, Publisher, SelfPromotion, Verdict
from biasindex.render.quotes import quote_url

UNCLEAR_TYPE = "unclear"


@dataclass(frozen=True, slots=True)
class PageResult:
    """It has a `verdict`, an `error`, or the reason why it was `skipped`.

    A page too short to judge may still have a ranking.
    """

    request: PageRequest
    # Where the text was found, after any redirect.
    address: str | None = None
    title: str = ""
    publisher: Publisher = field(default_factory=Publisher)
    publisher_known: bool = False
    verdict: Verdict | None = None
    self_promotion: SelfPromotion = field(default_factory=SelfPromotion)
    truncated: bool = False
    error: BiasIndexError | None = None
    # The publisher is known, and the page has none of its names.
    publisher_absent: bool = False
    # Given names that the page lacks, each with the page's nearest spelling.
    misspelt: dict[str, str] = field(default_factory=dict)
    skipped: str = ""
    # What a browser did not get for the page.
    trouble: str = ""
    source: QuoteLocator = field(default_factory=QuoteLocator, repr=False, compare=False)

    @property
    def page_type(self) -> str | None:
        """A key of method.PAGE_TYPES, or "unclear" for a comparison that the judge is not sure of."""
        if self.verdict is None:
            return None
        assessment = self.verdict.assessment
        doubted = assessment.page_type == method.COMPARISON and not assessment.is_scored
        return UNCLEAR_TYPE if doubted else assessment.page_type

    @property
    def answers(self) -> dict[str, method.Answer] | None:
        """By question key. None unless the page is a competitor comparison."""
        if self.verdict is None or not self.verdict.assessment.is_scored:
            return None
        return self.verdict.assessment.answers

    @property
    def red_flags(self) -> int | None:
        return None if self.answers is None else self.count("yes")

    @property
    def warnings(self) -> list[str]:
        warnings = []
        if self.verdict and not self.publisher_known:
            warnings.append(
                "Nothing says whose page this is, so the answers may mistake the vendor for a rival and "
                "self-promotion was not checked. Give --publisher, --product or --url."
            )
        if self.truncated:
            warnings.append(f"Only the first {method.MAX_TEXT_CHARS:,} characters were read.")
        return warnings + list(filter(None, (self.naming_problem, self.trouble)))

    @property
    def naming_problem(self) -> str:
        if self.misspelt:
            guesses = (
                f"The page never names {given!r}. Did you mean {near!r}?"
                for given, near in self.misspelt.items()
            )
            return " ".join(guesses)
        if self.publisher_absent:
            return (
                "The page never names its publisher as given, so the answers may mistake the vendor for a "
                "rival and miss self-promotion. Check --publisher and --product."
            )
        return ""

    @property
    def title_line(self) -> int | None:
        """Where a finding about the whole page stands."""
        return None if self.request.file is None else self.source.line_of(self.title) or 1

    @property
    def own_entry_line(self) -> int | None:
        found = self.self_promotion
        if not found.own_position:
            return None
        return self.source.line_of(found.entries[found.own_position - 1]) or self.title_line

    def count(self, answer: method.Answer) -> int:
        return list((self.answers or {}).values()).count(answer)

    def evidence(self, key: str) -> tuple[Evidence, ...]:
        return self.verdict.assessment.evidence.get(key, ()) if self.verdict else ()

    def advice(self, key: str) -> str:
        """What would clear this question's flag, or settle its unclear answer."""
        if self.verdict is None or (self.answers or {}).get(key, "no") == "no":
            return ""
        return Adviser(self.verdict.assessment, self.line_of).advice(key)

    def line_of(self, evidence: Evidence) -> int | None:
        return self.source.line_of(evidence.quote, evidence.row)

    def link_to(self, evidence: Evidence) -> str | None:
        return quote_url(self.address, asdict(evidence)) if self.address else None

    def as_json(self) -> dict[str, Any]:
        page: dict[str, Any] = {"id": self.request.id, "url": self.request.url}
        if self.skipped:
            return page | {"skipped": self.skipped}
        if self.verdict is None:
            ranking = self._ranking_json() if self.self_promotion.entries else {}
            return page | {"error": str(self.error)} | ranking
        judge, assessment = self.verdict.judge, self.verdict.assessment
        page |= {"judge": judge.name, "model": judge.model, "method_version": judge.method_version}
        page |= {"page_type": self.page_type, "page_type_confidence": assessment.page_type_confidence}
        page |= {"red_flags": self.red_flags, "rivals": list(assessment.rivals)}
        page |= {"answers": self._answers_json(self.verdict)} | self._ranking_json()
        return page | ({"warnings": self.warnings} if self.warnings else {})

    def _answers_json(self, verdict: Verdict) -> dict[str, Any] | None:
        if (answers := self.answers) is None:
            return None
        return {key: self._answer_json(verdict.assessment, key, answer) for key, answer in answers.items()}

    def _answer_json(self, assessment: Assessment, key: str, answer: method.Answer) -> dict[str, Any]:
        fields: dict[str, Any] = {"probability": assessment.probabilities.get(key), "answer": answer}
        fields["evidence"] = list(map(self._quote_json, self.evidence(key)))
        if reason := assessment.withheld.get(key):
            fields["withheld"] = {"reason": reason, "words": method.WITHHELD_REASONS[reason]}
        if advice := self.advice(key):
            fields["to_clear" if answer == "yes" else "to_settle"] = advice
        return fields

    def _quote_json(self, evidence: Evidence) -> dict[str, Any]:
        fields = asdict(evidence) | {"link": self.link_to(evidence), "line": self.line_of(evidence)}
        return {name: value for name, value in fields.items() if value}

    def _ranking_json(self) -> dict[str, Any]:
        found = self.self_promotion
        ranking = {"entries": list(found.entries), "own_position": found.own_position}
        fields: dict[str, Any] = {"ranking": ranking if found.entries else None}
        if found.confidence:
            fields["selfPromotionSignal"] = {
                "detected": True,
                "brandDomain": self.publisher.brand_domain,
                "brandToken": found.brand_token,
                "rankPosition": found.own_position,
                "confidence": found.confidence,
            }
        return fields

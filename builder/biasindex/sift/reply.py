"""Annotated results, and their JSON at each verbosity."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from biasindex.sift.aggregate import Aggregate
from biasindex.sift.quality import SCHEMA_VERSION, Action, QualityVector, action_for
from biasindex.sift.results import SearchResult

Verbosity = Literal["full", "concise", "summary"]
Json = dict[str, Any]

_CONCISE_PAGE_FIELDS = (
    *("url", "red_flags", "flags", "unclear", "unclear_questions", "truncated", "reason", "corrections"),
    *("self_promotion", "selfPromotionSignal"),
)


@dataclass(frozen=True, slots=True)
class Safety:
    status: Literal["listed", "not_listed", "failed", "not_checked"] = "not_checked"
    threat: str = ""


@dataclass(frozen=True, slots=True)
class IndexEntry:
    """What the index holds on a result's company and, if `page_status` is scored or not_scored, its page."""

    company: Json
    page_status: Literal["scored", "not_scored", "not_in_index", "lookup_failed"]
    page: Json | None = None

    @property
    def ranks_itself_first(self) -> bool | None:
        """None when the index has not checked."""
        return {"found": True, "not_found": False}.get(str((self.page or {}).get("self_promotion")))

    @property
    def flags(self) -> list[str]:
        return self.page["flags"] if self.page and self.page_status == "scored" else []

    def as_json(self, verbosity: Verbosity) -> Json:
        page = self.page
        if page and verbosity != "full":
            page = {name: page[name] for name in _CONCISE_PAGE_FIELDS if name in page}
        return {"company": self.company, "page_status": self.page_status, "page": page}


@dataclass(frozen=True, slots=True)
class AnnotatedResult:
    result: SearchResult
    quality: QualityVector
    safety: Safety
    index: IndexEntry | None

    @property
    def recommended_action(self) -> Action:
        return action_for(self.quality, unsafe=self.safety.status == "listed")

    def as_json(self, verbosity: Verbosity = "full") -> Json:
        fields, quality = asdict(self.result), self.quality
        vector = asdict(quality)
        # The vector's fields are those of its schema version, so ours stand beside it.
        ours = {name: vector.pop(name) for name in ("own_documentation", "ranks_itself_first")}
        if verbosity == "full":
            fields["quality_vector"] = {"schema_version": SCHEMA_VERSION} | vector
            fields["quality_vector"]["authoritative_weight"] = quality.authoritative_weight
            fields["quality_vector"]["signals"] = list(map(asdict, quality.signals))
        if verbosity == "concise":
            fields["quality"] = {
                "tier": quality.tier,
                "reason": quality.reason,
                "confidence": quality.confidence,
            }
        fields["safety_flag"] = (
            {"threat": self.safety.threat, "source": "gsb"} if self.safety.threat else None
        )
        fields["safety_status"] = self.safety.status
        if verbosity != "summary":
            fields |= ours
            fields["recommended_action"] = self.recommended_action
            fields["index"] = self.index and self.index.as_json(verbosity)
        return fields


@dataclass(frozen=True, slots=True)
class Stats:
    """`vectorized` falls short of `fetched` by the results that a model failed on."""

    fetched: int
    returned: int
    vectorized: int
    cache_hits: int
    llm_calls: int
    llm_ok: int
    llm_timeouts: int
    llm_other_errors: int


@dataclass(frozen=True, slots=True)
class Reply:
    """The aggregate and hints cover all that was `fetched`. `partly_failed` has its causes in `warnings`."""

    query: str
    fetched: tuple[AnnotatedResult, ...]
    aggregate: Aggregate
    hints: tuple[str, ...]
    stats: Stats
    classifier: str
    index_status: Literal["used", "failed", "not_checked"]
    warnings: tuple[str, ...]
    partly_failed: bool

    @property
    def results(self) -> tuple[AnnotatedResult, ...]:
        return self.fetched[: self.stats.returned]

    def as_json(self, verbosity: Verbosity = "full") -> Json:
        aggregate = asdict(self.aggregate)
        if verbosity != "full":
            aggregate = {name: value for name, value in aggregate.items() if not name.startswith("mean_")}
        return {
            "query": self.query,
            "results": [result.as_json(verbosity) for result in self.results],
            "aggregate_vector": aggregate,
            "summary_hints": list(self.hints),
            "stats": asdict(self.stats),
            "classifier": self.classifier,
            "index_status": self.index_status,
            "warnings": list(self.warnings),
        }

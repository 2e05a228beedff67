"""The job: classify results, add safety and the index, sum them up, and log them if asked."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING

from biasindex.errors import BiasIndexError, InputError
from biasindex.inputs import validate
from biasindex.judge.choose import open_model
from biasindex.judge.interface import Usage
from biasindex.judge.settings import JudgeSettings
from biasindex.project import Project
from biasindex.project.settings import load_settings
from biasindex.sift.aggregate import aggregate_of, hints_for
from biasindex.sift.index_lookup import IndexLookup, may_hold
from biasindex.sift.index_sources import open_source
from biasindex.sift.interface import Classified, Classifier
from biasindex.sift.model import ModelClassifier
from biasindex.sift.offline.classifier import OfflineClassifier
from biasindex.sift.quality import QualityVector, Signal
from biasindex.sift.reply import AnnotatedResult, IndexEntry, Json, Reply, Safety, Stats
from biasindex.sift.result_log import record
from biasindex.sift.results import ResultList, SearchResult, parse_results
from biasindex.sift.self_promotion import with_self_promotion
from biasindex.sift.settings import SiftSettings, is_off

if TYPE_CHECKING:
    from biasindex.sift.safety import SafeBrowsing

# A server runs for days, and the index changes under it.
INDEX_KEPT_SECONDS = 900


class Sifter:
    """Safe to share between threads. Without `settings` it reads the environment.

    What needs an HTTP client is imported when first used, so offline work starts quickly.
    """

    def __init__(self, settings: SiftSettings | None = None) -> None:
        self.settings = settings or SiftSettings.from_environment()
        self._classifier = _open_classifier(self.settings)
        self._place = _index_place(self.settings)
        self._index: IndexLookup | None = None
        self._index_read_at = 0.0
        self._index_lock = Lock()

    @property
    def usage(self) -> Usage:
        """What a model has been asked so far, and its cost."""
        return self._classifier.usage if isinstance(self._classifier, ModelClassifier) else Usage()

    def annotate(self, results: ResultList | Sequence[SearchResult | Json], query: str = "") -> Reply:
        """Every result comes back, in order. None is fetched."""
        found = results if isinstance(results, ResultList) else parse_results(results)
        return self._reply(replace(found, query=query or found.query), len(found.results))

    def search(self, query: str, max_results: int = 10, country: str = "", search_lang: str = "") -> Reply:
        """Raises InputError for a bad query or setup, and BiasIndexError when the engine fails."""
        from biasindex.sift.engines import Query, search

        text = query.strip().encode(errors="replace").decode()
        found = search(Query(text, max_results, country.strip(), search_lang.strip()), self.settings)
        return self._reply(found, min(max_results, len(found.results)))

    def lookup_company(self, domain: str, max_pages: int | None = None) -> Json:
        """The company's published record with `found` true, or `found` false and similar domains."""
        if not self._place:
            raise InputError(
                "No index is set. Give --index or SIFT_INDEX: a project's folder or a site's address."
            )
        with self._index_lock:
            return self._current_index().look_up(domain, max_pages)

    def _reply(self, found: ResultList, returned: int) -> Reply:
        urls = [result.url for result in found.results]
        entries, index_problems = self._entries(urls)
        safety, safety_problems = self._safety(urls)
        classified = self._classifier.classify(found.results)
        fetched = tuple(
            _annotated(result, vector, safety.get(result.url, Safety()), entry)
            for result, vector, entry in zip(found.results, classified.vectors, entries, strict=True)
        )
        vectors = [result.quality for result in fetched]
        hints = hints_for(
            vectors,
            flagged=sum(bool(entry.flags) for entry in entries if entry),
            unsafe=sum(result.safety.status == "listed" for result in fetched),
        )
        problems = (*classified.warnings, *safety_problems, *index_problems)
        reply = Reply(
            query=found.query,
            fetched=fetched,
            aggregate=aggregate_of(vectors),
            hints=tuple(hints),
            stats=_stats(classified, returned),
            classifier=self._classifier.name,
            index_status="failed" if index_problems else "used" if self._place else "not_checked",
            warnings=(*found.warnings, *problems),
            partly_failed=bool(problems),
        )
        return self._logged(reply)

    def _current_index(self) -> IndexLookup:
        if self._index is None or time.monotonic() - self._index_read_at > INDEX_KEPT_SECONDS:
            self._index, self._index_read_at = IndexLookup(open_source(self._place)), time.monotonic()
        return self._index

    def _entries(self, urls: list[str]) -> tuple[list[IndexEntry | None], list[str]]:
        if not self._place or not urls:
            return [None] * len(urls), []
        try:
            with self._index_lock:
                if self._index is None and not may_hold(self._place, urls):
                    return [None] * len(urls), []
                return self._current_index().entries_for(urls)
        except InputError:
            raise
        except BiasIndexError as error:
            return [None] * len(urls), [f"No result was looked up in the index. {error}"]

    def _safety(self, urls: list[str]) -> tuple[dict[str, Safety], list[str]]:
        return self._safe_browsing.look_up(urls) if self.settings.safe_browsing_key else ({}, [])

    @cached_property
    def _safe_browsing(self) -> "SafeBrowsing":
        from biasindex.sift.safety import SafeBrowsing

        return SafeBrowsing(self.settings)

    def _logged(self, reply: Reply) -> Reply:
        try:
            if path := self.settings.observations:
                record(reply, path)
        except OSError as error:
            problem = f"{path}: the observation was not logged ({error.strerror}). Check the path."
            return replace(reply, warnings=(*reply.warnings, problem), partly_failed=True)
        return reply


def _open_classifier(settings: SiftSettings) -> Classifier:
    """The project's own judge is never assumed: a query leaves this machine only when asked to."""
    name = validate(JudgeSettings, {"name": settings.judge}, "--judge").name
    if name == "local":
        return OfflineClassifier()
    judge = load_settings(Project(settings.project)).judge
    return ModelClassifier(name, open_model(judge, name), judge.concurrency)


def _index_place(settings: SiftSettings) -> str:
    """Empty when there is no index to use."""
    project = Project.here_or_open(settings.project)
    if settings.index is not None:
        return "" if is_off(settings.index) else settings.index
    return str(project.root) if project.site.is_dir() and project.data.is_dir() else ""


def _annotated(
    result: SearchResult, vector: QualityVector, safety: Safety, entry: IndexEntry | None
) -> AnnotatedResult:
    vector = with_self_promotion(result, vector, entry)
    if safety.threat:
        vector = replace(vector, signals=(*vector.signals, Signal("safety", "gsb", safety.threat, 1.0)))
    return AnnotatedResult(result, vector, safety, entry)


def _stats(classified: Classified, returned: int) -> Stats:
    return Stats(
        fetched=len(classified.vectors),
        returned=returned,
        vectorized=len(classified.vectors) - classified.failed,
        cache_hits=classified.cache_hits,
        llm_calls=classified.llm_ok + classified.llm_timeouts + classified.llm_other_errors,
        llm_ok=classified.llm_ok,
        llm_timeouts=classified.llm_timeouts,
        llm_other_errors=classified.llm_other_errors,
    )

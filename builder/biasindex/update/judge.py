"""The second step, begun during the first: a verdict for each text that has none, and none paid for twice."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import NamedTuple

from biasindex import method
from biasindex.company import Company
from biasindex.errors import JudgeStopped, PageUnjudged
from biasindex.judge.interface import Judge
from biasindex.judge.judging import judge_page
from biasindex.judge.verdict import Assessment, JudgeIdentity, Publisher, Verdict, verdict_key
from biasindex.store.store import Store
from biasindex.update.cache import Cache
from biasindex.update.progress import ProgressBar
from biasindex.update.reading import PageReading


class Finding(NamedTuple):
    """As much of a verdict as recording a run depends on."""

    page_type: str
    is_sure: bool
    flags: tuple[str, ...]

    @classmethod
    def of(cls, assessment: Assessment) -> "Finding":
        flags = tuple(key for key, answer in assessment.answers.items() if answer == "yes")
        return _shared_finding(assessment.page_type, assessment.is_sure, flags)


# There are few different findings, and may be a million verdicts.
_shared_finding = cache(Finding)


def key_for(text_hash: str, company: Company, url: str, judge: JudgeIdentity) -> str:
    return verdict_key(text_hash, Publisher.of(company, url), judge)


def stored_findings(store: Store) -> dict[str, Finding]:
    columns = ", ".join(method.QUESTION_KEYS)
    findings = {}
    with store.connect() as database:
        database.execute(
            f"SELECT verdict_key, page_type, page_type_confidence, stated, {columns} FROM verdicts"
        )
        for key, page_type, confidence, stated, *chances in iter(database.fetchone, None):
            probabilities = dict(zip(method.QUESTION_KEYS, chances, strict=True))
            findings[key] = Finding.of(Assessment(page_type, confidence, probabilities, stated=stated or {}))
    return findings


@dataclass
class Judged:
    """All by verdict key. `findings` cover the stored verdicts too, and `calls` only those just given."""

    judge: JudgeIdentity
    findings: dict[str, Finding]
    verdicts: dict[str, tuple[Verdict, date]] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    calls: int = 0

    def key_of(self, company: Company, url: str, reading: PageReading) -> str | None:
        """None when there is nothing to judge."""
        return reading.hash_to_judge and key_for(reading.hash_to_judge, company, url, self.judge)

    def finding_of(self, company: Company, url: str, reading: PageReading) -> Finding | None:
        return self.findings.get(self.key_of(company, url, reading) or "")

    def is_comparison(self, key: str | None) -> bool:
        return key in self.findings and self.findings[key].page_type == method.COMPARISON

    def is_third_partys(self, key: str | None) -> bool:
        return key in self.findings and self.findings[key].page_type == "third_party_comparison"

    def is_unsure(self, key: str | None) -> bool:
        return key in self.findings and not self.findings[key].is_sure

    def is_scored(self, key: str | None) -> bool:
        return self.is_comparison(key) and not self.is_unsure(key)


class JudgePool:
    """Judges in the background. A text waits in the cache, so a long queue costs little memory."""

    def __init__(self, judge: Judge, findings: dict[str, Finding], cache: Cache, bar: ProgressBar) -> None:
        self._judge = judge
        self._cache = cache
        self._bar = bar
        self._judged = Judged(judge.identity, findings)
        self._threads = ThreadPoolExecutor(judge.concurrency)
        self._asked: dict[str, Future[bool]] = {}
        self._publishers: dict[str, Publisher] = {}
        self._stopped = ""

    def __enter__(self) -> "JudgePool":
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(cancel_futures=True)

    def submit(self, company: Company, url: str, reading: PageReading) -> None:
        """A company's pages that still wait under other names are then passed over."""
        publisher = self._publishers[company.domain] = Publisher.of(company, url)
        key = self._judged.key_of(company, url, reading)
        if not (key and reading.text_hash) or key in self._judged.findings or key in self._asked:
            return
        if kept := self._cache.verdict(key):
            self._note(*kept)
        else:
            self._bar.expect(1)
            self._asked[key] = self._threads.submit(self._judge_one, key, reading.text_hash, publisher)

    def wait(self) -> Judged:
        """For all that was submitted so far. More may be submitted afterwards."""
        self._judged.calls = sum(future.result() for future in self._asked.values())
        return self._judged

    def _judge_one(self, key: str, text_hash: str, publisher: Publisher) -> bool:
        if publisher != self._publishers[publisher.domain]:
            self._bar.advance()
            return False
        outcome = self._stopped or self._ask(text_hash, publisher)
        self._bar.advance()
        if isinstance(outcome, str):
            self._judged.failures[key] = outcome
            return False
        self._cache.save_verdict(outcome)
        self._note(outcome, self._cache.today)
        return True

    def _ask(self, text_hash: str, publisher: Publisher) -> Verdict | str:
        """The verdict, or why there is none."""
        document = self._cache.document(text_hash)
        try:
            return judge_page(self._judge, document, publisher)
        except JudgeStopped as error:
            self._stopped = str(error)
            return self._stopped
        except Exception as error:  # One page's surprise must not cost every other page its week.
            return str(error) if isinstance(error, PageUnjudged) else f"The judge raised {error!r}."

    def _note(self, verdict: Verdict, day: date) -> None:
        self._judged.verdicts[verdict.key] = verdict, day
        self._judged.findings[verdict.key] = Finding.of(verdict.assessment)

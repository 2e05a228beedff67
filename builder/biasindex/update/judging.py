"""Getting a verdict for each text that has none, and paying for none twice."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import date

from biasindex.company import Company
from biasindex.errors import JudgeStopped, PageUnjudged
from biasindex.judge.interface import Judge
from biasindex.judge.judging import judge_page
from biasindex.judge.verdict import JudgeIdentity, Publisher, Verdict, verdict_key
from biasindex.update.cache import Cache
from biasindex.update.progress import Bar


def key_for(text_hash: str, company: Company, url: str, judge: JudgeIdentity) -> str:
    return verdict_key(text_hash, Publisher.of(company, url), judge)


@dataclass(frozen=True, slots=True)
class Wanted:
    key: str
    company: Company
    url: str


@dataclass
class Judged:
    """Verdicts and failures are by verdict key. `calls` leaves out verdicts kept from an earlier try."""

    verdicts: dict[str, tuple[Verdict, date]] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    calls: int = 0


class Judging:
    def __init__(self, judge: Judge, cache: Cache, bar: Bar) -> None:
        self._judge = judge
        self._cache = cache
        self._bar = bar
        self._judged = Judged()
        self._stopped = ""

    def judge_all(self, wanted: Iterable[Wanted]) -> Judged:
        missing = []
        for page in {page.key: page for page in wanted}.values():
            if kept := self._cache.verdict(page.key):
                self._judged.verdicts[page.key] = kept
            else:
                missing.append(page)
        self._bar.expect(len(missing))
        threads = ThreadPoolExecutor(self._judge.concurrency)
        try:
            self._judged.calls = sum(threads.map(self._judge_one, missing))
        finally:
            threads.shutdown(cancel_futures=True)
        return self._judged

    def _judge_one(self, page: Wanted) -> bool:
        outcome = self._stopped or self._ask(page)
        self._bar.advance()
        if isinstance(outcome, str):
            self._judged.failures[page.key] = outcome
            return False
        self._cache.save_verdict(outcome)
        self._judged.verdicts[page.key] = outcome, self._cache.today
        return True

    def _ask(self, page: Wanted) -> Verdict | str:
        """The verdict, or why there is none."""
        document = self._cache.document(page.company.domain, page.url)
        try:
            return judge_page(self._judge, document, Publisher.of(page.company, page.url))
        except JudgeStopped as error:
            self._stopped = str(error)
            return self._stopped
        except Exception as error:  # One page's surprise must not cost every other page its week.
            return str(error) if isinstance(error, PageUnjudged) else f"The judge raised {error!r}."

"""Run a judge over labelled pages."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

from biasindex.agreement.labels import LabelledPage, read_labels
from biasindex.agreement.scoring import agreement_rows
from biasindex.errors import BiasIndexError, PageUnjudged
from biasindex.judge.interface import Judge
from biasindex.judge.judging import judge_page
from biasindex.judge.measured import AgreementTable, save_table
from biasindex.judge.verdict import Assessment
from biasindex.read.page import read_file


@dataclass(frozen=True, slots=True)
class Measurement:
    """`unreadable` and `unjudged` give the reason by page id. Those pages count as not scored."""

    table: AgreementTable
    unreadable: dict[str, str]
    unjudged: dict[str, str]
    fitted_pages: int

    @property
    def flaws(self) -> list[str]:
        """Why the table would mislead as a measure of the judge."""
        flaws = []
        if self.unjudged:
            flaws.append(f"The judge failed on {len(self.unjudged)} of the pages. Run it again.")
        if self.fitted_pages:
            flaws.append(
                f"The local judge's weights were fitted on {self.fitted_pages} of these pages, "
                "so the figures flatter it. Use other pages, or the table in docs/figures.md."
            )
        if not self.table.rows[-1].result.of:
            flaws.append("No labelled comparison was scored, so the five questions are still unmeasured.")
        return flaws

    def save(self, project_root: Path) -> Path:
        """From then on, the project's site shows this table for the judge."""
        if self.flaws:
            raise BiasIndexError(f"The table was not saved. {' '.join(self.flaws)}")
        return save_table(self.table, project_root)


def measure(judge: Judge, labels: Path, on_page: Callable[[int, int], None] | None = None) -> Measurement:
    """`on_page` is told how many pages are done, and of how many. Raises JudgeStopped, as the judge does."""
    pages = read_labels(labels)
    scored, unreadable, unjudged = [], {}, {}
    with ThreadPoolExecutor(judge.concurrency) as pool:
        for page, outcome in zip(pages, pool.map(partial(_assess, judge), pages), strict=True):
            if isinstance(outcome, str):
                unreadable[page.id] = outcome
            elif isinstance(outcome, PageUnjudged):
                unjudged[page.id] = str(outcome)
            scored.append((page.flags, outcome if isinstance(outcome, Assessment) else None))
            if on_page:
                on_page(len(scored), len(pages))
    measured_on = (
        f"Measured on {date.today()} against the labels in {labels.name}. Pages: {len(pages)}, "
        f"of which labelled as competitor comparisons: {sum(page.flags is not None for page in pages)}."
    )
    table = AgreementTable(judge.identity, measured_on, agreement_rows(scored))
    return Measurement(table, unreadable, unjudged, _count_fitted(judge, pages))


def _assess(judge: Judge, page: LabelledPage) -> Assessment | str | PageUnjudged:
    """The assessment, or the page's skip reason, or the judge's failure."""
    document = read_file(page.file)
    try:
        return document.skip_reason or judge_page(judge, document, page.publisher).assessment
    except PageUnjudged as failure:
        return failure


def _count_fitted(judge: Judge, pages: list[LabelledPage]) -> int:
    fitted = getattr(judge, "fitted_pages", ())
    return sum(page.url in fitted for page in pages)

"""The agreement table, with the quotes' precision and the probabilities' calibration."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from biasindex.agreement.report import table_text
from biasindex.judge.interface import Judge
from biasindex.judge.judging import judge_page
from biasindex.judge.measured import BUNDLED_TABLES, AgreementTable
from biasindex.judge.share import Share
from biasindex.judge.verdict import Assessment
from training.pages import Page
from training.scores import Judged, quotes_right, score_rows

_BANDS = (0, 0.05, 0.2, 0.5, 0.8, 0.95, 1.001)


def report(judge: Judge, pages: Sequence[Page], *, save: bool) -> None:
    def assess(page: Page) -> Assessment | None:
        return (
            None if page.document.skip_reason else judge_page(judge, page.document, page.publisher).assessment
        )

    with ThreadPoolExecutor(judge.concurrency) as pool:
        judged = list(zip(pages, pool.map(assess, pages), strict=True))
    measured_on = (
        f"Measured on {len(pages)} real pages from {len({page.group for page in pages})} sites that the "
        f"model was not trained on, {sum(bool(page.flags) for page in pages)} of them comparisons. "
        "The labels are model-labelled (Claude). Some pages come from WCXB, by Murrough Foley (CC BY 4.0)."
    )
    table = AgreementTable(judge.identity, measured_on, score_rows(judged))
    print(table_text(table))
    for kind, share in quotes_right(judged).items():
        print(f"Quotes that are {kind}: {share}")
    _report_calibration(judged)
    if save:
        (BUNDLED_TABLES / "local.json").write_text(table.to_json(), encoding="utf-8")


def _report_calibration(judged: Judged) -> None:
    answers = [
        (probability, page.flags[key])
        for page, assessment in judged
        if page.flags and assessment and assessment.is_scored
        for key, probability in assessment.probabilities.items()
        if probability is not None
    ]
    for low, high in pairwise(_BANDS):
        if band := [(probability, flag) for probability, flag in answers if low <= probability < high]:
            mean, true = sum(p for p, _ in band) / len(band), Share(sum(flag for _, flag in band), len(band))
            print(f"Probabilities from {low:.0%} to {high:.0%}: {mean:.0%} on average, and true in {true}")

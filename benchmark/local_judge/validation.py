"""Scores the local judge on domains that its weights, bars included, never saw."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from benchmark.local_judge.fitting import fit, folds
from benchmark.local_judge.pages import Page
from benchmark.local_judge.passage_labels import passage_key
from biasindex import method
from biasindex.agreement.scoring import agreement_rows
from biasindex.judge.judging import judge_page
from biasindex.judge.local import LocalJudge
from biasindex.judge.measured import Row, Share
from biasindex.judge.verdict import Assessment, Evidence
from biasindex.read.document import Passage

FOLDS = 10


@dataclass(frozen=True, slots=True)
class Outcome:
    """A page's assessment with the publisher's name and products given, and from the URL alone."""

    page: Page
    named: Assessment | None
    from_url: Assessment | None


def outcomes_of(judge: LocalJudge, pages: Sequence[Page]) -> list[Outcome]:
    return [
        Outcome(page, _assess(judge, page, named=True), _assess(judge, page, named=False)) for page in pages
    ]


def _assess(judge: LocalJudge, page: Page, *, named: bool) -> Assessment | None:
    if page.document.skip_reason:
        return None
    return judge_page(judge, page.document, page.publisher(named=named)).assessment


def cross_validate(
    corpus: Sequence[Page], written: Sequence[Page], on_fold: Callable[[int], None]
) -> list[Outcome]:
    """The whole fit runs again for each fold of the corpus. The written pages are always fitted on."""
    outcomes = []
    for number, (fitted_on, scored) in enumerate(folds(corpus, FOLDS), 1):
        on_fold(number)
        outcomes += outcomes_of(LocalJudge(fit([*fitted_on, *written]).to_bytes()), scored)
    return outcomes


def is_set_aside(page: Page) -> bool:
    """A quarter of the domains. Their pages and errors were not read while the rules were written."""
    return hashlib.sha256(page.domain.encode()).digest()[0] % 4 == 0


def rows_of(outcomes: Sequence[Outcome], *, named: bool = True) -> tuple[Row, ...]:
    return agreement_rows((found.page.flags, found.named if named else found.from_url) for found in outcomes)


def exact_types(outcomes: Sequence[Outcome]) -> Share:
    """Agreement on which of the six types a page is, however sure the judge was."""
    right = sum(
        bool(found.named and found.named.page_type == found.page.labels["page_type"]) for found in outcomes
    )
    return Share(right, len(outcomes))


def right_quotes(outcomes: Sequence[Outcome]) -> Share:
    """Of the first quotes under fair answers to the first three questions, those labelled as that kind."""
    right = []
    for found in outcomes:
        if found.page.flags and found.named and found.named.is_scored:
            for key in method.QUESTION_KEYS[:3]:
                if method.answer_for(found.named.probabilities[key]) == "no":
                    right.append(_is_labelled(found.named.evidence[key][0], found.page))
    return Share(sum(right), len(right))


def _is_labelled(evidence: Evidence, page: Page) -> bool:
    key = passage_key(Passage(evidence.quote, "sentence", 0, (), evidence.row, evidence.column))
    return key in page.passage_keys.get(evidence.kind, ())

"""How a judge's assessments agree with labelled pages: the agreement table, with its quotes."""

from collections import Counter
from collections.abc import Iterator, Sequence

from biasindex.agreement.scoring import agreement_rows
from biasindex.judge.local.passages import passages_of
from biasindex.judge.measured import Row
from biasindex.judge.share import Share
from biasindex.judge.verdict import EVIDENCE_KINDS, Assessment, EvidenceKind
from training.pages import Page
from training.targets import passage_targets

Judged = Sequence[tuple[Page, Assessment | None]]


def score_rows(judged: Judged) -> tuple[Row, ...]:
    rows = agreement_rows((page.flags, assessment) for page, assessment in judged)
    return (*rows, Row("quotes_right", Share.total(quotes_right(judged).values())))


def quotes_right(judged: Judged) -> dict[EvidenceKind, Share]:
    """Of the distinct quotes on each scored page, those that the labels give the same kind."""
    counts = Counter(
        outcome
        for page, assessment in judged
        if assessment and assessment.is_scored and (page.flags is None or page.quotes is not None)
        for outcome in _quote_outcomes(page, assessment)
    )
    return {k: Share(counts[k, True], counts[k, True] + counts[k, False]) for k in EVIDENCE_KINDS}


def _quote_outcomes(page: Page, assessment: Assessment) -> Iterator[tuple[EvidenceKind, bool]]:
    passages = passages_of(page.document)
    targets = passage_targets(page, passages)
    for quote in {quote for quotes in assessment.evidence.values() for quote in quotes}:
        places = [number for number, passage in enumerate(passages) if passage.text.strip() == quote.quote]
        yield quote.kind, bool(page.flags and targets[places, EVIDENCE_KINDS.index(quote.kind)].any())

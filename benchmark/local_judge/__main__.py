"""Refits the local judge, cross-validates it by registrable domain, and writes its weights and its table."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path

from benchmark.corpus import corpus_parser
from benchmark.local_judge.fitting import fit
from benchmark.local_judge.pages import Page, load_pages
from benchmark.local_judge.validation import (
    FOLDS,
    Outcome,
    cross_validate,
    exact_types,
    is_set_aside,
    outcomes_of,
    right_quotes,
    rows_of,
)
from benchmark.local_judge.written import load_sentences, load_short_pages
from biasindex.agreement.measure import FITTED_PAGES
from biasindex.agreement.report import LEGEND, table_text
from biasindex.judge.local import LocalJudge
from biasindex.judge.local.weights import WEIGHTS_FILE
from biasindex.judge.measured import BUNDLED_TABLES, AgreementTable

CASES = Path(__file__).parents[1] / "cases"
_MEASURED_ON = (
    "Cross-validated by registrable domain ({folds} folds) on {pages} real pages, {comparisons} of them "
    "competitor comparisons, with the publisher's name and products given. The labels are model-labelled "
    "(Claude). The HTML pages are from WCXB, by Murrough Foley (CC BY 4.0). "
    "Its thresholds were tightened with these totals in view, so expect less on other pages."
)


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--check", action="store_true", help="print the tables and write nothing")
    options = parser.parse_args()
    corpus, cases = load_pages(options.corpus, "corpus"), load_pages(CASES, "case", "train.jsonl")
    written = cases + load_short_pages() + load_sentences()
    outcomes = cross_validate(corpus, written, lambda fold: print(f"Fold {fold} of {FOLDS}", file=sys.stderr))
    weights = fit(corpus + written).to_bytes()
    judge = LocalJudge(weights)
    comparisons = [page for page in corpus if page.flags]
    measured_on = _MEASURED_ON.format(folds=FOLDS, pages=len(corpus), comparisons=len(comparisons))
    table = AgreementTable(judge.identity, measured_on, rows_of(outcomes))
    print(table_text(table), end="\n\n")
    _print_parts(judge, outcomes)
    print(f"Weights: {len(weights) / 1e6:.2f} MB. Pages a second: {_pages_a_second(judge, comparisons):.0f}.")
    if not options.check:
        WEIGHTS_FILE.write_bytes(weights)
        (BUNDLED_TABLES / "local.json").write_text(table.to_json(), encoding="utf-8")
        urls = sorted({page.labels["url"] for page in corpus + cases})
        FITTED_PAGES.write_text("".join(f"{url}\n" for url in urls), encoding="utf-8")


def _print_parts(judge: LocalJudge, outcomes: Sequence[Outcome]) -> None:
    held_out = outcomes_of(judge, load_pages(CASES, "case", "heldout.jsonl"))
    parts = {
        "The publisher known from the URL alone.": rows_of(outcomes, named=False),
        "HTML pages only.": rows_of([found for found in outcomes if ".html" in found.page.labels["file"]]),
        "The domains set aside while the rules were written.": rows_of(
            [o for o in outcomes if is_set_aside(o.page)]
        ),
        "Made-up pages that were never fitted on, mostly short and salesy.": rows_of(held_out),
    }
    for title, rows in parts.items():
        print(table_text(AgreementTable(judge.identity, title, rows)), end="\n\n")
    print(f"{LEGEND}\n\nWhich of the six page types: {exact_types(outcomes)}.")
    print(f"First quotes under fair answers that are labelled as such: {right_quotes(outcomes)}.")


def _pages_a_second(judge: LocalJudge, pages: Sequence[Page]) -> float:
    """By processor time on one core, for comparisons that are already read."""
    started = time.process_time()
    for page in pages:
        judge.assess(page.document, page.publisher(named=True))
    return len(pages) / (time.process_time() - started)


if __name__ == "__main__":
    main()

"""The refit, on the made-up pages alone."""

import pytest

from benchmark.local_judge.__main__ import CASES
from benchmark.local_judge.fit_pages import lowest_safe_bar
from benchmark.local_judge.fitting import fit, folds
from benchmark.local_judge.pages import load_pages
from benchmark.local_judge.written import load_sentences, load_short_pages
from biasindex import method
from biasindex.judge.local import LocalJudge
from tests.local.pages import ACMETIC, FAIR, SMEAR, document


@pytest.fixture(scope="module")
def cases():
    return load_pages(CASES, "case", "train.jsonl")


def test_no_domain_is_on_both_sides_of_a_fold(cases):
    for fitted_on, scored in folds(cases + cases[:20], 5):
        assert {page.domain for page in fitted_on}.isdisjoint(page.domain for page in scored)


def test_fresh_weights_tell_a_smear_from_a_fair_page(cases):
    judge = LocalJudge(fit(cases + load_short_pages() + load_sentences()[::3]).to_bytes())
    smear, fair = (judge.assess(document(page), ACMETIC) for page in (SMEAR, FAIR))
    assert all(smear.probabilities[key] > fair.probabilities[key] for key in method.QUESTION_KEYS)


def test_wrong_flags_raise_the_bar(cases):
    key = "no_honest_exit"
    is_flagged = [bool(page.flags and page.flags[key]) for page in cases]
    assert lowest_safe_bar(cases, [0.97 if flagged else 0.1 for flagged in is_flagged], key) < 0.9
    assert lowest_safe_bar(cases, [0.97 if flagged else 0.915 for flagged in is_flagged], key) > 0.915

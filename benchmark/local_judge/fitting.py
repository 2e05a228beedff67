"""Fits the weights. Each layer learns from what the one below says of domains that it was not fitted on."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier

from benchmark.local_judge.pages import Page
from biasindex import method
from biasindex.judge.local.answers import tally
from biasindex.judge.local.judge import OTHER_TYPES
from biasindex.judge.local.kinds import KINDS, in_context, scored_from
from biasindex.judge.local.weights import Bars, Floats, Linear, Network, Weights, as_matrix

Fitted = TypeVar("Fitted")
Said = TypeVar("Said")
_INNER_FOLDS = 4
_CRITICISM = {"vague", "specific"}
_TONE_KINDS = ({"admission", *_CRITICISM}, {"credit", "exit", "praise_self"}, {"exit"})
_ANSWER_INPUTS = {
    "best_at_everything": ["credit:top", "credit:sum", "exit:top"],
    "no_honest_exit": ["exit:best", "exit:top", "credit:sum"],
    "no_admitted_weakness": ["admission:best", "admission:top"],
    "vague_attacks": ["vague_share", "vague:top"],
    "uneven_scrutiny": ["criticism:sum", "admission:sum", "rivals"],
}


def folds(pages: Sequence[Page], count: int) -> list[tuple[list[Page], list[Page]]]:
    """Pages to fit on and pages to score, with no domain on both sides."""
    splits = GroupKFold(count, shuffle=True, random_state=0).split(pages, groups=[p.domain for p in pages])
    return [([pages[n] for n in fitted], [pages[n] for n in scored]) for fitted, scored in splits]


def _out_of_fold(
    pages: Sequence[Page], fit: Callable[[Sequence[Page]], Fitted], say: Callable[[Fitted, Page], Said]
) -> dict[str, Said]:
    said = {}
    for fitted_on, scored in folds(pages, _INNER_FOLDS):
        fitted = fit(fitted_on)
        said |= {page.id: say(fitted, page) for page in scored}
    return said


def fit(pages: Sequence[Page]) -> Weights:
    comparisons = [page for page in pages if page.flags and page.reading.claims]
    tones = _out_of_fold(comparisons, fit_tones, lambda fitted, page: fitted.logits_of_terms(page.terms))
    inputs = {page.id: in_context(page.reading.claims, page.traits, tones[page.id]) for page in comparisons}
    tallies = _out_of_fold(
        comparisons,
        lambda some: fit_kinds(some, inputs),
        lambda net, page: tally(
            scored_from(page.reading.claims, tones[page.id], net.logits(inputs[page.id]))
        ),
    )
    return Weights(
        *fit_types(pages),
        tones=fit_tones(comparisons),
        kinds=fit_kinds(comparisons, inputs),
        answers=fit_answers(comparisons, tallies),
        bars=Bars(np.full(len(method.QUESTIONS), 0.88, np.float32)),
    )


def _logistic(
    names: Sequence[str], rows: list[dict[str, float]], targets: Sequence[object], c: float
) -> Linear:
    model = LogisticRegression(C=c, max_iter=1000).fit(as_matrix(rows, names), targets)
    return Linear(names, model.coef_.T, model.intercept_)


def fit_types(pages: Sequence[Page]) -> tuple[Linear, Linear]:
    rows = [(signs, page.labels["page_type"]) for page in pages for signs in page.type_signs]
    names = sorted({name for signs, _ in rows for name in signs})
    comparison = _logistic(names, [s for s, _ in rows], [kind == method.COMPARISON for _, kind in rows], 1)
    # One blank page of each type, so that a type that no page has still gets its column.
    others = [row for row in rows if row[1] != method.COMPARISON] + [({}, kind) for kind in OTHER_TYPES]
    return comparison, _logistic(names, [s for s, _ in others], [OTHER_TYPES.index(k) for _, k in others], 1)


def fit_tones(pages: Sequence[Page]) -> Linear:
    on_domains = Counter(term for term, _ in {(t, p.domain) for p in pages for row in p.terms for t in row})
    known = sorted(term for term, count in on_domains.items() if count >= 3)
    matrix = CountVectorizer(analyzer=iter, vocabulary=known).transform(r for p in pages for r in p.terms)
    kinds = [labelled for page in pages for labelled in page.kinds]
    critical = [number for number, labelled in enumerate(kinds) if labelled & _CRITICISM]
    problems = [(matrix, [bool(labelled & wanted) for labelled in kinds]) for wanted in _TONE_KINDS]
    problems.append((matrix[critical], ["vague" in kinds[number] for number in critical]))
    models = [LogisticRegression(C=0.15, max_iter=300).fit(*problem) for problem in problems]
    return Linear(known, np.vstack([m.coef_ for m in models]).T, np.hstack([m.intercept_ for m in models]))


def fit_kinds(pages: Sequence[Page], inputs: dict[str, Floats]) -> Network:
    labelled = [kinds | ({"criticism"} if kinds & _CRITICISM else set()) for p in pages for kinds in p.kinds]
    targets = np.array([[kind in kinds for kind in KINDS] for kinds in labelled])
    model = MLPClassifier((48,), alpha=0.03, max_iter=12, learning_rate_init=0.003, random_state=0)
    model.fit(np.vstack([inputs[page.id] for page in pages]), targets)
    return Network(model.coefs_[0], model.intercepts_[0], model.coefs_[1], model.intercepts_[1])


def fit_answers(pages: Sequence[Page], tallies: dict[str, dict[str, float]]) -> Linear:
    names = sorted({name for inputs in _ANSWER_INPUTS.values() for name in inputs})
    slopes, bias = np.zeros((len(names), len(method.QUESTIONS))), np.zeros(len(method.QUESTIONS))
    for column, (key, inputs) in enumerate(_ANSWER_INPUTS.items()):
        model = _logistic(inputs, [tallies[p.id] for p in pages], [p.labels["flags"][key] for p in pages], 1)
        slopes[[names.index(name) for name in inputs], column] = model.slopes[:, 0]
        bias[column] = model.bias[0]
    return Linear(names, slopes, bias)

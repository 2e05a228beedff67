"""Fits the layers that read a whole page: its type, its five answers, and the bar that a flag must reach."""

from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from benchmark.local_judge.pages import Page
from biasindex import method
from biasindex.judge.local.models import Floats, Linear, Trees, as_matrix
from biasindex.judge.local.page_type import OTHER_TYPES

_ANSWER_INPUTS = {
    "best_at_everything": "credit:best_three admission:best_three exit:best vague:best_three",
    "no_honest_exit": "exit:best exit:best_three plain_exit criticism:count",
    "no_admitted_weakness": "admission:best_three exit:best_three vague:count",
    "vague_attacks": "vague_share vague:best_three specific:count criticism:best rivals",
    "uneven_scrutiny": "criticism:count drawbacks_a_rival admission:count credit:count plain_exit is_roundup",
}
# Made-up pages are more clear-cut than real ones, and would make the judge too sure.
_CASE_WEIGHT = 0.5
# The promise is 90% on domains never seen, so the fit asks for more, and never sets a bar low.
_WANTED_PRECISION = 0.94
_PRIOR_FLAGS = 20
# Admissions are the concession most often worded too obliquely for the weights.
_LEAST_BARS = dict.fromkeys(method.QUESTION_KEYS, 0.88) | {"no_admitted_weakness": 0.92}
_NEVER = 2.0
_TREE_DEPTH = 3
# The corpus has few short pages, and few that only look like comparisons.
_WRITTEN_TYPE_WEIGHT = 2.5


def fit_comparison(pages: Sequence[Page]) -> Trees:
    rows = [signs for page in pages for signs in page.type_signs]
    names = sorted({name for row in rows for name in row})
    model = GradientBoostingClassifier(
        init="zero",
        n_estimators=250,
        learning_rate=0.05,
        max_depth=_TREE_DEPTH,
        max_features=0.2,
        subsample=0.7,
        min_samples_leaf=8,
        random_state=0,
    )
    targets = [page.is_comparison for page in pages for _ in page.type_signs]
    weights = [
        1 if page.source == "corpus" else _WRITTEN_TYPE_WEIGHT for page in pages for _ in page.type_signs
    ]
    model.fit(as_matrix(rows, names), targets, weights)
    shape = (model.n_estimators, 2 ** (_TREE_DEPTH + 1))
    trees = Trees(names, np.zeros(shape, int), np.zeros(shape), np.zeros((*shape, 2), int), np.zeros(shape))
    for number, tree in enumerate(fitted.tree_ for fitted in model.estimators_[:, 0]):
        nodes = np.arange(tree.node_count)
        children = np.column_stack([tree.children_left, tree.children_right])
        trees.tested[number, nodes] = np.maximum(tree.feature, 0)
        trees.thresholds[number, nodes] = tree.threshold
        trees.children[number, nodes] = np.where(children < 0, nodes[:, None], children)
        trees.values[number, nodes] = model.learning_rate * tree.value[:, 0, 0]
    return trees


def fit_other_types(pages: Sequence[Page]) -> Linear:
    rows = [
        (signs, page.labels["page_type"])
        for page in pages
        if not page.is_comparison
        for signs in page.type_signs
    ]
    # A blank page of each type, so that a type that no page has still gets its column.
    rows += [({}, page_type) for page_type in OTHER_TYPES]
    names = sorted({name for signs, _ in rows for name in signs})
    matrix = as_matrix([signs for signs, _ in rows], names)
    model = LogisticRegression(C=0.5, max_iter=1000).fit(matrix, [OTHER_TYPES.index(t) for _, t in rows])
    return Linear(names, model.coef_.T, model.intercept_)


def fit_answers(pages: Sequence[Page], tallies: Mapping[Page, dict[str, float]]) -> Linear:
    pages = [page for page in pages if page.flags]
    names = sorted({name for inputs in _ANSWER_INPUTS.values() for name in inputs.split()})
    answers = Linear(names, np.zeros((len(names), len(method.QUESTIONS))), np.zeros(len(method.QUESTIONS)))
    weights = _page_weights(pages)
    for column, key in enumerate(method.QUESTION_KEYS):
        inputs = _ANSWER_INPUTS[key].split()
        matrix = as_matrix([tallies[page] for page in pages], inputs)
        model = LogisticRegression(C=2).fit(matrix, [page.labels["flags"][key] for page in pages], weights)
        answers.slopes[[names.index(name) for name in inputs], column] = model.coef_[0]
        answers.bias[column] = model.intercept_[0]
    return answers


def _page_weights(pages: Sequence[Page]) -> list[float]:
    return [1 if page.source == "corpus" else _CASE_WEIGHT for page in pages]


def lowest_safe_bar(pages: Sequence[Page], chances: Sequence[float], key: str) -> float:
    """The lowest bar whose flags are right often enough, on all pages and on the real ones.

    A few dozen flags give a noisy rate. So that of all pages is drawn toward what their probabilities
    predict, and that of the real pages toward that of all.
    """
    chance, weights = np.array(chances), np.array(_page_weights(pages))
    is_right = np.array([bool(page.flags and page.flags[key]) for page in pages])
    is_real = np.array([page.source == "corpus" for page in pages])
    for bar in np.arange(_LEAST_BARS[key], 1, 0.01):
        raised = chance >= bar
        on_all = _drawn_toward(chance[raised].mean() if raised.any() else bar, is_right, weights * raised)
        if min(on_all, _drawn_toward(on_all, is_right, is_real & raised)) >= _WANTED_PRECISION:
            return float(bar)
    return _NEVER


def _drawn_toward(prior: float, is_right: Floats, weights: Floats) -> float:
    return float(((is_right * weights).sum() + _PRIOR_FLAGS * prior) / (weights.sum() + _PRIOR_FLAGS))

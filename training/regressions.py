"""scikit-learn's fits, as the plain numbers that the judge applies."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeRegressor

from biasindex.judge.local.heads import Logistic, Tree, Trees

Signs = Sequence[Mapping[str, float]]

_DIGITS = 5
_TREES, _TREE_DEPTH, _TREE_RATE, _SMALLEST_LEAF = 200, 4, 0.05, 12


def logistic(
    names: Sequence[str], rows: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None
) -> Logistic:
    fitted = LogisticRegression(C=3, max_iter=1000).fit(rows, labels, sample_weight=weights)
    found = dict(zip(names, fitted.coef_[0].round(_DIGITS), strict=True))
    return Logistic(bias=round(fitted.intercept_[0], _DIGITS), weights=found)


def trees(signs: Signs, labels: Sequence[bool]) -> Trees:
    names = list(signs[0])
    fitted = GradientBoostingClassifier(
        n_estimators=_TREES,
        max_depth=_TREE_DEPTH,
        learning_rate=_TREE_RATE,
        min_samples_leaf=_SMALLEST_LEAF,
        max_features=0.3,
        subsample=0.7,
        init="zero",
        random_state=0,
    ).fit(table(signs, names), labels)
    return Trees(trees=[_branch(tree, names, 0) for tree in fitted.estimators_[:, 0]])


def table(signs: Signs, names: Sequence[str]) -> ArrayLike:
    return np.array([[row.get(name, 0) for name in names] for row in signs], float)


def _branch(fitted: DecisionTreeRegressor, names: Sequence[str], node: int) -> Tree:
    tree = fitted.tree_
    if tree.children_left[node] < 0:
        return round(float(_TREE_RATE * tree.value[node, 0, 0]), _DIGITS)
    up_to, above = (_branch(fitted, names, side[node]) for side in (tree.children_left, tree.children_right))
    return names[tree.feature[node]], round(float(tree.threshold[node]), _DIGITS), up_to, above

"""Fitting the classifier's weights: multinomial logistic regression, scaled so that confidence holds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from biasindex.sift.offline.features import features_of
from biasindex.sift.offline.result_parts import result_parts_of
from biasindex.sift.quality import TIERS
from training.sift.cases import Case

_INVERSE_PENALTY = 0.3
# Made-up results are cleaner than real ones, so each counts for less.
_WRITTEN_WEIGHT = 0.6
# A word that few sites use is a brand or an accident.
_MIN_HOSTS_FOR_A_WORD = 3
_WORD_PLACES = ("section:", "title:", "text:")
_INNER_FOLDS = 5

Weights = dict[str, list[float]]
Split = tuple[list[Case], list[Case], list[Case]]


def splits(real: Sequence[Case], written: Sequence[Case], folds: int, seed: int = 0) -> Iterator[Split]:
    """(real, written, scored): nothing fitted shares a domain with what is scored."""
    domains = [case.domain for case in real]
    for fitted, scored in GroupKFold(folds, shuffle=True, random_state=seed).split(domains, groups=domains):
        held = {domains[row] for row in scored}
        unrelated = [case for case in written if case.domain not in held]
        yield [real[row] for row in fitted], unrelated, [real[row] for row in scored]


def fit(real: Sequence[Case], written: Sequence[Case]) -> Weights:
    sharpness = _sharpness(real, written)
    weights = _regress(real, written)
    return {name: [round(sharpness * weight, 3) for weight in row] for name, row in weights.items()}


def _values(case: Case) -> dict[str, float]:
    return features_of(result_parts_of(case.result)).values


def _regress(real: Sequence[Case], written: Sequence[Case]) -> Weights:
    cases = [*real, *written]
    rows = list(map(_values, cases))
    hosts = defaultdict(set)
    for case, row in zip(cases, rows, strict=True):
        for name in row:
            hosts[name].add(case.domain)
    rare = {
        name for name in hosts if name.startswith(_WORD_PLACES) and len(hosts[name]) < _MIN_HOSTS_FOR_A_WORD
    }
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform([{name: row[name] for name in row.keys() - rare} for row in rows])
    model = LogisticRegression(C=_INVERSE_PENALTY, fit_intercept=False, max_iter=1000)
    columns = [list(TIERS).index(case.label) for case in cases]
    model.fit(matrix, columns, sample_weight=[1] * len(real) + [_WRITTEN_WEIGHT] * len(written))
    return dict(zip(vectorizer.feature_names_, model.coef_.T.tolist(), strict=True))


def _sharpness(real: Sequence[Case], written: Sequence[Case]) -> float:
    """Temperature scaling, on real pages of domains that the weights have not seen."""
    scores, truths = [], []
    for fitted, unrelated, scored in splits(real, written, _INNER_FOLDS):
        weights = _regress(fitted, unrelated)
        for case in scored:
            known = [(value, weights[name]) for name, value in _values(case).items() if name in weights]
            scores.append(sum(value * np.array(row) for value, row in known))
            truths.append(list(TIERS).index(case.label))

    def loss(factor: float) -> float:
        return -log_softmax(factor * np.array(scores), axis=1)[range(len(truths)), truths].mean()

    return float(minimize_scalar(loss, bounds=(0.3, 3), method="bounded").x)

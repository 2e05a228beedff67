"""Fits the two layers that read a claim: its tones from its words, then its kind from its context."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from benchmark.local_judge.pages import Page
from benchmark.local_judge.word_vectors import word_vectors
from biasindex.judge.local.kinds import KINDS
from biasindex.judge.local.models import Floats, Linear, as_matrix, term_strength

_CRITICISM = {"vague", "specific"}
_LABELS_OF_KIND = {kind: {kind} for kind in KINDS} | {"credit": {"credit", "exit"}, "criticism": _CRITICISM}
# A page with one of these flags has no claim of the kind, whatever its passages' labels say.
_RULED_OUT_BY = {
    "credit": "best_at_everything",
    "exit": "no_honest_exit",
    "admission": "no_admitted_weakness",
}
_GUESSED = ("unknown", "unlikely", "mentioned")
_MIN_DOMAINS = 3
# Cues and phrases are scaled up, so that they are regularised less than single words.
_SIGN_SCALE = 2
_SIGNS = ("phrase:", "cell:", "under:", "mine:", "theirs:", "reader:", "label:")
_WRITTEN_WEIGHT = 2
_USUAL_CLAIMS = 120


def fit_tones(pages: Sequence[Page]) -> Linear:
    """A term's weight is its own, if several domains use it, plus what its word vector implies."""
    rows = [found.terms for page in pages for found in page.features]
    terms, spread = _term_spread(pages)
    present = CountVectorizer(analyzer=iter, vocabulary=terms, dtype=np.float32).transform(rows)
    matrix = (sparse.diags(np.float32([term_strength(row) for row in rows])) @ present @ spread).tocsr()
    weights = np.concatenate([np.full(len(page.kinds), _claim_weight(page)) for page in pages])
    models = [
        LogisticRegression(C=strength, tol=3e-4).fit(matrix[taught], targets[taught], weights[taught])
        for targets, taught, strength in _tone_problems(pages)
    ]
    slopes = spread @ np.vstack([model.coef_ for model in models]).T
    return Linear(terms, slopes.round(3), np.hstack([model.intercept_ for model in models]))


def _term_spread(pages: Sequence[Page]) -> tuple[list[str], sparse.csr_matrix]:
    """All terms, and the matrix that spreads each over the inputs of the fit."""
    uses = {(term, page.domain) for page in pages for found in page.features for term in found.terms}
    shared = sorted(
        term for term, count in Counter(term for term, _ in uses).items() if count >= _MIN_DOMAINS
    )
    vectors = word_vectors()
    terms = shared + sorted(vectors.keys() - set(shared))
    scales = np.float32([_SIGN_SCALE if term.startswith(_SIGNS) else 1 for term in shared])
    own = sparse.diags(scales, shape=(len(terms), len(shared)))
    blank = np.zeros_like(next(iter(vectors.values())))
    implied = np.array([vectors.get(term, blank) for term in terms])
    return terms, sparse.hstack([own, sparse.csr_matrix(implied)], format="csr")


def _claim_weight(page: Page) -> float:
    """A long roundup must not drown the short pages."""
    return min(1, (_USUAL_CLAIMS / len(page.kinds)) ** 0.7) * (
        1 if page.source == "corpus" else _WRITTEN_WEIGHT
    )


def _tone_problems(pages: Sequence[Page]) -> list[tuple[Floats, Floats, float]]:
    """For each of TONES: its targets, the claims that teach it, and the inverse of its regularisation."""
    claims = [claim for page in pages for claim in page.reading.claims]
    sure = np.concatenate([page.is_labelled for page in pages]) & [c.basis not in _GUESSED for c in claims]
    on_rival = np.array([claim.side == "rival" for claim in claims])
    # The made-up cases quote only a few passages of each kind, and no self-praise.
    in_full = np.array([page.source != "case" for page in pages for _ in page.kinds])
    fault, merit = (
        _any_of(pages, {"admission", *_CRITICISM}),
        _any_of(pages, {"credit", "exit", "praise_self"}),
    )
    pick = _any_of(pages, {"exit"})
    return [
        (fault, sure | fault, 0.2),
        (merit, (sure | merit) & in_full, 0.2),
        (pick, (sure & on_rival) | pick, 0.2),
        (_any_of(pages, {"vague"}), _any_of(pages, _CRITICISM), 0.4),
    ]


def _any_of(pages: Sequence[Page], wanted: set[str]) -> Floats:
    return np.array([not wanted.isdisjoint(kinds) for page in pages for kinds in page.kinds])


def fit_kinds(pages: Sequence[Page], contexts: Mapping[Page, list[dict[str, float]]]) -> Linear:
    rows = [row for page in pages for row in contexts[page]]
    names = sorted({name for row in rows for name in row})
    matrix = as_matrix(rows, names)
    weights = np.array(
        [_WRITTEN_WEIGHT if page.source == "sentence" else 1 for page in pages for _ in page.kinds]
    )
    models = []
    for kind in KINDS:
        targets, taught = map(
            np.concatenate, zip(*(_kind_problem(page, kind) for page in pages), strict=True)
        )
        models.append(
            LogisticRegression(C=0.1, max_iter=200, tol=3e-4).fit(
                matrix[taught], targets[taught], weights[taught]
            )
        )
    return Linear(names, np.vstack([m.coef_ for m in models]).T, np.hstack([m.intercept_ for m in models]))


def _kind_problem(page: Page, kind: str) -> tuple[Floats, Floats]:
    """The targets of a page's claims, and which of them teach this kind."""
    targets = _any_of([page], _LABELS_OF_KIND[kind])
    possible = np.array([KINDS[kind] in (None, claim.side) for claim in page.reading.claims])
    if page.flags and page.flags.get(_RULED_OUT_BY.get(kind, "")):
        return np.zeros_like(targets), possible
    is_partly_quoted = page.source == "case" and kind in ("credit", "exit")
    return targets, possible & (targets if is_partly_quoted else page.is_labelled)

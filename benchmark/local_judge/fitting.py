"""Fits the weights. Each layer learns from what the one below says of domains that it was not fitted on."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import numpy as np
from sklearn.model_selection import GroupKFold

from benchmark.local_judge.fit_claims import fit_kinds, fit_tones
from benchmark.local_judge.fit_pages import fit_answers, fit_comparison, fit_other_types, lowest_safe_bar
from benchmark.local_judge.pages import Page
from biasindex import method
from biasindex.judge.local.answers import flag_chances, tally
from biasindex.judge.local.kinds import Scored, in_context, scored_from
from biasindex.judge.local.quotes import bears_flag
from biasindex.judge.local.weights import Bars, Weights

Fitted = TypeVar("Fitted")
Said = TypeVar("Said")
_INNER_FOLDS = 5


def folds(pages: Sequence[Page], count: int, seed: int = 0) -> list[tuple[list[Page], list[Page]]]:
    """Pages to fit on and pages to score, with no domain on both sides."""
    splits = GroupKFold(count, shuffle=True, random_state=seed).split(pages, groups=[p.domain for p in pages])
    return [([pages[n] for n in fitted], [pages[n] for n in scored]) for fitted, scored in splits]


def fit(pages: Sequence[Page]) -> Weights:
    whole = [page for page in pages if page.source != "sentence" and not page.document.skip_reason]
    confidence = _out_of_fold(
        whole, fit_comparison, lambda trees, page: trees.probability(page.type_signs[0])
    )
    # Pages that are wrongly taken for comparisons teach no claim, but their flags count against the bars.
    mistaken = [p for p in whole if not p.is_comparison and confidence[p] >= method.PAGE_TYPE_SURE_AT]
    judged = [page for page in whole if (page.flags or page in mistaken) and page.reading.claims]
    claimed = judged + [page for page in pages if page.source == "sentence" and page.reading.claims]
    tones = _out_of_fold(
        claimed,
        lambda some: fit_tones(_teaching(some)),
        lambda model, page: model.logits_of_terms(found.terms for found in page.features),
    )
    contexts = {page: in_context(page.reading.claims, page.features, tones[page]) for page in claimed}
    scored = _out_of_fold(
        claimed,
        lambda some: fit_kinds(_teaching(some), contexts),
        lambda model, page: scored_from(
            page.reading.claims, page.features, tones[page], model.logits(contexts[page])
        ),
    )
    tallies = {page: tally(scored[page]) for page in judged}
    return Weights(
        comparison=fit_comparison(whole),
        other_types=fit_other_types(whole),
        tones=fit_tones(_teaching(claimed)),
        kinds=fit_kinds(_teaching(claimed), contexts),
        answers=fit_answers(judged, tallies),
        bars=_fit_bars(tallies, scored, confidence),
    )


def _teaching(pages: Sequence[Page]) -> list[Page]:
    return [page for page in pages if page.flags or page.source == "sentence"]


def _out_of_fold(
    pages: Sequence[Page], fit: Callable[[Sequence[Page]], Fitted], say: Callable[[Fitted, Page], Said]
) -> dict[Page, Said]:
    said = {}
    for fitted_on, scored in folds(pages, _INNER_FOLDS):
        fitted = fit(fitted_on)
        said |= {page: say(fitted, page) for page in scored}
    return said


def _fit_bars(
    tallies: Mapping[Page, dict[str, float]], scored: Mapping[Page, Scored], confidence: Mapping[Page, float]
) -> Bars:
    pages = list(tallies)
    chances = _out_of_fold(
        pages,
        lambda some: fit_answers(some, tallies),
        lambda model, page: flag_chances(scored[page], model),
    )
    bars = [
        lowest_safe_bar(
            pages, [chances[p][key] * confidence[p] * bears_flag(key, scored[p]) for p in pages], key
        )
        for key in method.QUESTION_KEYS
    ]
    return Bars(np.array(bars))

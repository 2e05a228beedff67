"""Fits the heads. Those that weigh the encoder's marks use only the pages that it has not seen."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from biasindex import method
from biasindex.judge.local.heads import Heads, Logistic, Trees
from biasindex.judge.local.judge import READ_FROM, assessment_of
from biasindex.judge.local.marks import Marks
from biasindex.judge.local.page_type import naming_signs, type_signs
from biasindex.judge.local.quotes import quotable
from biasindex.judge.local.reading import Reading
from biasindex.judge.verdict import EVIDENCE_KINDS, Assessment, EvidenceKind
from training.pages import Page, lot
from training.regressions import Signs, logistic, table, trees
from training.targets import passage_targets

FOLDS = 5
_SIGNS_OF_ANSWERS = {
    "best_at_everything": ("best_credit", "clear_credit", "clear_exit", "clear_admission"),
    "no_honest_exit": ("best_exit", "exit"),
    "no_admitted_weakness": ("best_admission", "admission"),
    "vague_attacks": ("vague_share", "vague"),
    "uneven_scrutiny": ("criticism_of_a_rival", "admission", "credit"),
}
_SIGNS_OF_TYPE = ("outline", "naming", "own", "length", "marks", "best_mark")
_MADE_UP_WEIGHT = 0.7
_QUOTES_RIGHT = 0.9
# Under the first of these, a page's likeliest quote of a kind is wrong as often as right.
_QUOTE_THRESHOLDS = [percent / 100 for percent in range(70, 100, 5)]


class ReadPage:
    def __init__(self, page: Page, reading: Reading) -> None:
        self.page, self.reading = page, reading
        self.fold = lot(page.group, "fold", FOLDS)
        self.naming = naming_signs(reading)

    @cached_property
    def targets(self) -> NDArray[np.float32]:
        return passage_targets(self.page, self.reading.page.passages)


def fit_heads(pages: Sequence[ReadPage]) -> Heads:
    held_back = [read for read in pages if read.page.is_held_back]
    comparisons = [read for read in held_back if read.page.flags]
    kinds = _kinds(comparisons)
    marks = [Marks(read.reading, kinds) for read in comparisons]
    answers = {
        key: _page_head(comparisons, [each.sums for each in marks], names, key)
        for key, names in _SIGNS_OF_ANSWERS.items()
    }
    # The trees too must not have seen the page whose score is weighed.
    naming = [_naming([read for read in pages if read.fold != fold]) for fold in range(FOLDS)]
    signs = [type_signs(each.reading, naming[each.fold]) for each in held_back]
    may_compare = _page_head(held_back, signs, _SIGNS_OF_TYPE[:2])
    marked = {
        read: found | Marks(read.reading, kinds).sums
        for read, found in zip(held_back, signs, strict=True)
        if may_compare.probability(found) >= READ_FROM
    }
    return Heads(
        naming=_naming(pages),
        may_compare=may_compare,
        compares=_page_head(list(marked), list(marked.values()), _SIGNS_OF_TYPE),
        kinds=kinds,
        quoted_from={kind: _quoted_from(kind, comparisons, marks) for kind in EVIDENCE_KINDS},
        answers=answers,
    )


def cross_validated(pages: Sequence[ReadPage]) -> list[tuple[Page, Assessment]]:
    """Each real held-back page, judged with heads that were fitted without its vendor."""
    heads = [fit_heads([read for read in pages if read.fold != fold]) for fold in range(FOLDS)]
    return [
        (read.page, assessment_of(read.reading, heads[read.fold]))
        for read in pages
        if read.page.is_held_back and not read.page.is_made_up
    ]


def _naming(pages: Sequence[ReadPage]) -> Trees:
    return trees([read.naming for read in pages], [read.page.flags is not None for read in pages])


def _kinds(comparisons: Sequence[ReadPage]) -> dict[EvidenceKind, Logistic]:
    logits = np.concatenate([read.reading.passage_logits for read in comparisons])
    targets = np.concatenate([read.targets for read in comparisons])
    return {
        kind: logistic(EVIDENCE_KINDS, logits[~np.isnan(column)], column[~np.isnan(column)])
        for kind, column in zip(EVIDENCE_KINDS, targets.T, strict=True)
    }


def _page_head(pages: Sequence[ReadPage], signs: Signs, names: Sequence[str], question: str = "") -> Logistic:
    """For a question's flag or, with none, for being a comparison."""
    labels = [bool(read.page.flags and read.page.flags.get(question, True)) for read in pages]
    weights = [_MADE_UP_WEIGHT if read.page.is_made_up else 1 for read in pages]
    return logistic(names, table(signs, names), labels, weights)


def _quoted_from(kind: EvidenceKind, pages: Sequence[ReadPage], marks: Sequence[Marks]) -> float:
    """The lowest threshold at which enough of the pages' likeliest quotes are of their kind."""
    column = EVIDENCE_KINDS.index(kind)
    # What was taken back is shown only under a flag for an absence.
    quoting = [
        (read, each)
        for read, each in zip(pages, marks, strict=True)
        if kind != "taken_back" or any((read.page.flags or {}).get(key) for key in method.ABSENCE_KEYS)
    ]
    for least in _QUOTE_THRESHOLDS:
        shown = np.concatenate(
            [read.targets[quotable(each, kind, least)[:1], column] for read, each in quoting]
        )
        if np.nansum(shown) >= _QUOTES_RIGHT * np.sum(~np.isnan(shown)):
            break
    return least

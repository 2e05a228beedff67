"""The judge itself: the page's type first, then its marks, then the five answers."""

import threading
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from biasindex import method
from biasindex.errors import JudgeStopped
from biasindex.judge.interface import Usage
from biasindex.judge.local.answers import answered
from biasindex.judge.local.encoder import CORES, Encoder
from biasindex.judge.local.heads import Heads, shown
from biasindex.judge.local.identity import BUNDLED_MODEL, FITTED_FILE, identity_of_model
from biasindex.judge.local.marks import Marks
from biasindex.judge.local.page_type import likeliest_other_type, type_signs
from biasindex.judge.local.reading import Reading
from biasindex.judge.verdict import Assessment, Publisher
from biasindex.read.document import Document

# Under this probability, from its outline and names, a page is surely no comparison and isn't marked.
READ_FROM = 0.03
_MOST_RIVALS = 8


class LocalJudge:
    """Needs no key and no network. `folder` holds a model that `python -m training` wrote."""

    concurrency = CORES

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or BUNDLED_MODEL
        self._loading = threading.Lock()
        self.identity = identity_of_model(self._folder)
        self.usage = Usage()

    def assess(self, document: Document, publisher: Publisher) -> Assessment:
        with self._loading:
            encoder, heads = self._model
        return assessment_of(Reading(document, publisher, encoder), heads)

    @property
    def fitted_pages(self) -> frozenset[str]:
        """The addresses of the pages that it was trained on, which can't measure it."""
        listed = self._folder / FITTED_FILE
        return frozenset(listed.read_text("utf-8").splitlines() if listed.exists() else ())

    @cached_property
    def _model(self) -> tuple[Encoder, Heads]:
        """Loaded at the first page, since an unchanged week judges none."""
        try:
            return Encoder(self._folder), Heads.read(self._folder)
        # onnxruntime's and tokenizers' errors share no narrower class.
        except Exception as error:
            cause = str(error).partition("\n")[0]
            raise JudgeStopped(
                f"{self._folder}: the model is damaged ({cause}). Train it again, or install biasindex again."
            ) from None


def assessment_of(reading: Reading, heads: Heads) -> Assessment:
    signs = type_signs(reading, heads.naming)
    if (may_compare := heads.may_compare.probability(signs)) < READ_FROM:
        return _typed(reading, may_compare)
    marks = Marks(reading, heads.kinds)
    typed = _typed(reading, heads.compares.probability(signs | marks.sums))
    if typed.page_type != method.COMPARISON and typed.is_sure:
        return typed
    # A page of doubtful type is answered too, in case an editor finds that it is a comparison.
    rivals = tuple(rival.name for rival in reading.rivals[:_MOST_RIVALS])
    return answered(replace(typed, rivals=rivals), marks, heads)


def _typed(reading: Reading, compares: float) -> Assessment:
    page_type = method.COMPARISON if compares >= 0.5 else likeliest_other_type(reading.type_logits)
    return Assessment(page_type, shown(max(compares, 1 - compares)), dict.fromkeys(method.QUESTION_KEYS))

"""All that is read from a page before the heads are applied. Judging and training both start from it."""

from functools import cached_property

from biasindex.judge.local.encoder import Encoder, Floats
from biasindex.judge.local.rivals import find_rivals
from biasindex.judge.local.windows import PageTokens
from biasindex.judge.self_promotion import detect_self_promotion
from biasindex.judge.verdict import Publisher
from biasindex.read.document import Document


class Reading:
    def __init__(self, document: Document, publisher: Publisher, encoder: Encoder) -> None:
        self._encoder = encoder
        self.page = PageTokens(document, publisher, encoder.tokenizer)
        self.ranking = detect_self_promotion(document, publisher)
        self.rivals = find_rivals(document, self.page.names, self.ranking.entries)

    @cached_property
    def type_logits(self) -> Floats:
        return self._encoder.type_logits(self.page)

    @cached_property
    def passage_logits(self) -> Floats:
        """The costly step."""
        return self._encoder.passage_logits(self.page)

"""Whether a page's main ranking puts its own publisher first."""

from biasindex.judge.publisher import PublisherNames
from biasindex.judge.verdict import Publisher, SelfPromotion
from biasindex.read.document import Document, ListItem


def detect_self_promotion(document: Document, publisher: Publisher) -> SelfPromotion:
    names = PublisherNames(publisher, document)
    entries = tuple(b.text for b in document.blocks if isinstance(b, ListItem) and b.number)
    if len(entries) < 3:
        return SelfPromotion()
    token = names.owns(entries[0])
    return SelfPromotion(entries, 1, "medium", token) if token else SelfPromotion(entries)

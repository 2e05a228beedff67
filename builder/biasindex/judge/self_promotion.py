"""Whether a page's main ranking puts its own publisher first. A miss is better than a false accusation."""

from typing import Literal

from biasindex.judge.publisher import PublisherNames
from biasindex.judge.verdict import Publisher, SelfPromotion
from biasindex.read.document import Document
from biasindex.read.ranking import Ranking, find_ranking

_MIN_RIVALS = 2


def detect_self_promotion(document: Document, publisher: Publisher) -> SelfPromotion:
    names = PublisherNames(publisher, document)
    ranking = find_ranking(document, names.owns)
    if ranking is None:
        return SelfPromotion()
    entries = tuple(entry.name for entry in ranking.entries)
    tokens = [names.owns(entry.name) or names.made(entry.aside) for entry in ranking.entries]
    position, token = next(((place, token) for place, token in enumerate(tokens, 1) if token), (0, ""))
    if position not in (1, 2) or not _has_rivals(ranking, tokens, names):
        return SelfPromotion(entries, position)
    confidence: Literal["high", "medium", "low"] = (
        "low" if position == 2 else "high" if ranking.titled else "medium"
    )
    return SelfPromotion(entries, position, confidence, token)


def _has_rivals(ranking: Ranking, tokens: list[str | None], names: PublisherNames) -> bool:
    """A list of mostly the publisher's own goods is a catalogue."""
    others = [
        entry for entry, token in zip(ranking.entries, tokens, strict=True) if not token and entry.naming
    ]
    rivals = [entry for entry in others if not names.claims(entry.name)]
    return len(rivals) >= _MIN_RIVALS and 2 * len(rivals) >= len(ranking.entries)

"""Whether a page's main ranking puts its own publisher first. A miss is better than a false accusation."""

import re

from biasindex.judge.publisher import PublisherNames, name_key
from biasindex.judge.verdict import Publisher, SelfPromotion
from biasindex.read.document import Document
from biasindex.read.english import word_set
from biasindex.read.ranking import Ranking, find_ranking
from biasindex.read.ranking.entries import Entry
from biasindex.read.ranking.product_names import NameLikelihood, is_common

_MIN_RIVALS = 2
_PLANS = word_set("basic business enterprise free growth plus premium pro professional standard starter team")
# A domain's ending, as in "Bolt.io", is no word.
_BETWEEN_WORDS = re.compile(r"[\s/-]|\.[a-z]{2,3}\b")
_SAYS_OURS = re.compile(
    r"(?:yes, )?(?:that.?s us|our (?:own )?(?:product|tool|app|platform))\W*", re.IGNORECASE
)


def detect_self_promotion(document: Document, publisher: Publisher) -> SelfPromotion:
    names = PublisherNames(publisher, document)
    ranking = find_ranking(document, names.owns)
    if ranking is None:
        return SelfPromotion()
    entries = tuple(entry.name for entry in ranking.entries)
    tokens = [_brand_token(entry, names) for entry in ranking.entries]
    position, token = next(((place, token) for place, token in enumerate(tokens, 1) if token), (0, ""))
    others = [entry for entry, own in zip(ranking.entries, tokens, strict=True) if not own]
    if position not in (1, 2) or publisher.is_forum:
        return SelfPromotion(entries, position)
    if (
        _is_catalogue(ranking, others, names)
        or _is_only_words(token, others)
        or _is_a_to_z(entries, document)
    ):
        return SelfPromotion(entries, position)
    if position == 2:
        return SelfPromotion(entries, position, "low", token)
    return SelfPromotion(entries, position, "high" if ranking.titled else "medium", token)


def _brand_token(entry: Entry, names: PublisherNames) -> str | None:
    """The name by which the entry is the publisher's. "Acme events" is an entry only where it is numbered."""
    if entry.naming < (NameLikelihood.YES if entry.number is None else NameLikelihood.MAYBE):
        return None
    if _SAYS_OURS.fullmatch(entry.aside):
        return names.owns(entry.name) or name_key(entry.name)
    return names.owns(entry.name) or names.made(entry.aside)


def _is_only_words(token: str, others: list[Entry]) -> bool:
    """In "Pitch, Negotiate, Close", nothing shows that any word is a brand."""
    return is_common(token) and all(entry.naming < NameLikelihood.YES for entry in others)


def _is_a_to_z(entries: tuple[str, ...], document: Document) -> bool:
    """The page says that its order is alphabetical, and it is."""
    return list(entries) == sorted(entries, key=str.casefold) and "alphabetical" in document.markdown.lower()


def _is_catalogue(ranking: Ranking, others: list[Entry], names: PublisherNames) -> bool:
    """A list of the publisher's own goods, or mostly so, has no rivals to beat."""
    above = ranking.introduction
    if any(above[:start].lower().endswith((" by ", " from ")) for start, _ in names.spans(above)):
        return True
    named = (entry.name for entry in others if entry.naming)
    rivals = [name for name in named if name.lower() not in _PLANS and not names.claims(name)]
    distinct = _distinct([name for name in rivals if not names.mentioned_in(name)])
    return len(distinct) < _MIN_RIVALS or 2 * len(rivals) < len(ranking.entries)


def _distinct(rivals: list[str]) -> set[frozenset[str]]:
    """Each rival's telling words, once: "Bolt", "Bolt Cloud" and "Self-hosted Bolt" are one."""
    names = [frozenset(map(name_key, _BETWEEN_WORDS.split(name))) - {""} for name in rivals]
    shortest = (words for words in names if not any(other < words for other in names))
    return {frozenset(word for word in words if not is_common(word)) or words for words in shortest}

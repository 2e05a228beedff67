"""Whether a result is its publisher's own comparison or ranking, by the index or else by its snippet."""

import re
from dataclasses import replace
from itertools import pairwise

from biasindex import method
from biasindex.domains import url_host
from biasindex.judge.verdict import Publisher
from biasindex.read.document import Document
from biasindex.sift.quality import VENDOR_TIERS, QualityVector, Signal, usual_vector
from biasindex.sift.reply import IndexEntry
from biasindex.sift.results import SearchResult

_PLACE = re.compile(r"(?<![\w.$£€#])(?:#(\d{1,2})[.):]?|(\d{1,2})(?:[.):]| [-–—]))(?:\s+|(?=[A-Z]))")
_ENTRY_ENDS = re.compile(r" [-–—] |[:;,(·•|…]|\.(?!\w)| (?:is|for|has|offers) ")
_MAX_NAME_WORDS = 4
_MAX_SNIPPET_CHARS = 1000


def with_self_promotion(
    result: SearchResult, vector: QualityVector, entry: IndexEntry | None
) -> QualityVector:
    """The index has read the page, which outweighs a guess from its snippet."""
    first = entry.ranks_itself_first if entry else None
    if entry and (first or entry.page_status == "scored"):
        signal = Signal("authoritative", "index", str(entry.company.get("domain")), 1.0)
        vector = _as_vendors_own(vector, signal, "the index holds it as a vendor's own comparison")
    if first is None and vector.tier != "ugc" and (name := _own_first_entry(result, vector, entry)):
        signal = Signal("authoritative", "snippet_ranking", name, 1.0)
        vector, first = _as_vendors_own(vector, signal, "its snippet ranks its publisher first"), True
    return replace(vector, ranks_itself_first=bool(first))


def _as_vendors_own(vector: QualityVector, signal: Signal, why: str) -> QualityVector:
    if vector.confidence == 0:
        return vector
    if vector.tier not in VENDOR_TIERS or vector.own_documentation:
        vector = usual_vector("vendor_content_marketing", method.PAGE_TYPE_SURE_AT, why)
    return replace(vector, self_promoting=True, commercial_intent="high", signals=(*vector.signals, signal))


def _own_first_entry(result: SearchResult, vector: QualityVector, entry: IndexEntry | None) -> str:
    """The publisher's name, if the snippet numbers it 1 and a rival after it. Steps are no ranking."""
    names = _numbered_names(result.description[:_MAX_SNIPPET_CHARS])
    if len(names) < 2 or vector.own_documentation:
        return ""
    from biasindex.judge.publisher import PublisherNames
    from biasindex.read.ranking.product_names import is_common
    from biasindex.read.ranking.titles import announces_other_list, announces_ranking, compares

    if announces_other_list(result.title):
        return ""
    try:
        publisher = Publisher(url_host(result.url), str(entry.company.get("company") or "") if entry else "")
    except ValueError:
        return ""
    own = PublisherNames(publisher, Document(result.title, []))
    others = [name for name in names[1:] if _may_be_a_name(name) and not own.mentioned_in(name)]
    ranks = announces_ranking(result.title) or compares(result.title)
    has_rival = any(ranks or not all(map(is_common, name.lower().split())) for name in others)
    return names[0] if has_rival and _may_be_a_name(names[0]) and own.owns(names[0]) else ""


def _numbered_names(snippet: str) -> list[str]:
    """What follows 1, 2, 3 and so on, as the numbers rise. A snippet may leave some out."""
    places: list[re.Match[str]] = []
    for place in _PLACE.finditer(snippet):
        if _number(place) > _number(places[-1]) if places else _number(place) == 1:
            places.append(place)
    spans = pairwise([*places, None])
    entries = (snippet[place.end() : after and after.start()] for place, after in spans if place)
    return [_ENTRY_ENDS.split(entry)[0].strip() for entry in entries]


def _number(place: re.Match[str]) -> int:
    return int(place[1] or place[2])


def _may_be_a_name(entry: str) -> bool:
    words = entry.split()
    return 0 < len(words) <= _MAX_NAME_WORDS and not any(word.islower() for word in words[1:])

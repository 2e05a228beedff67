"""All that the local judge takes from a page before any fitted weight is applied."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from biasindex.domains import registrable_domain
from biasindex.judge.local.claims import Claim, read_claims
from biasindex.judge.local.rivals import Rival, find_rivals
from biasindex.judge.local.words import OWN, Masker
from biasindex.judge.publisher import PublisherNames, name_key
from biasindex.judge.self_promotion import detect_self_promotion
from biasindex.judge.verdict import Publisher, SelfPromotion
from biasindex.read.document import Document

_MENTIONS_OF_A_BYSTANDER = 4
_SELLS = re.compile(
    r"WE (?:have )?(?:built|made|created|build|make|develop) RIVAL|WE own RIVAL"
    r"|RIVAL (?:is|,) WE (?:own|product|app|tool)"
    r"|^(?:try|start|get started with|switch to) RIVAL (?:for )?(?:free|today|now)"
)


@dataclass
class Reading:
    document: Document
    ranking: SelfPromotion
    rivals: list[Rival]
    mask: Masker

    @cached_property
    def claims(self) -> list[Claim]:
        return read_claims(self.document, self.mask)


def read(document: Document, publisher: Publisher) -> Reading:
    reading = _read(document, publisher)
    if not publisher.products and (products := _products_on_sale(reading, publisher)):
        return _read(document, replace(publisher, products=products))
    return reading


def _read(document: Document, publisher: Publisher) -> Reading:
    own = PublisherNames(publisher, document)
    ranking = detect_self_promotion(document, publisher)
    rivals = find_rivals(document, own, ranking.entries)
    return Reading(document, ranking, rivals, Masker(own, rivals))


def _products_on_sale(reading: Reading, publisher: Publisher) -> tuple[str, ...]:
    """If the publisher is hardly named, its product may be a seeming rival: in its domain, or on sale."""
    wordings = [reading.mask(passage.text) for passage in reading.document.passages]
    if sum(OWN in wording.words for wording in wordings) > _MENTIONS_OF_A_BYSTANDER:
        return ()
    site = name_key(registrable_domain(publisher.domain).partition(".")[0])
    keys = {rival.name: name_key(rival.name) for rival in reading.rivals}
    if "alternative" not in site and (
        named := [n for n, key in keys.items() if key[3:] and site.startswith(key)]
    ):
        return tuple(named)
    sold = {w.rivals[0] for w in wordings if len(w.rivals) == 1 and _SELLS.search(" ".join(w.words))}
    return tuple(sold) if len(sold) == 1 else ()

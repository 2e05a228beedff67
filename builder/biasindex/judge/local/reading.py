"""All that the local judge takes from a page before any fitted weight is applied."""

from dataclasses import dataclass
from functools import cached_property

from biasindex.judge.local.claims import Claim, read_claims
from biasindex.judge.local.rivals import Rival, find_rivals
from biasindex.judge.local.words import Masker
from biasindex.judge.publisher import PublisherNames
from biasindex.judge.self_promotion import detect_self_promotion
from biasindex.judge.verdict import Publisher, SelfPromotion
from biasindex.read.document import Document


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
    own = PublisherNames(publisher, document)
    ranking = detect_self_promotion(document, publisher)
    rivals = find_rivals(document, own, ranking.entries)
    return Reading(document, ranking, rivals, Masker(own, rivals))

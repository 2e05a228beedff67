"""A publisher's names apart from any page."""

from functools import lru_cache

from biasindex.judge.publisher import PublisherNames
from biasindex.judge.verdict import Publisher
from biasindex.read.document import Document


@lru_cache(maxsize=4096)
def names_of(domain: str, name: str = "", products: tuple[str, ...] = ()) -> PublisherNames:
    return PublisherNames(Publisher(domain, name, products), Document("", []))

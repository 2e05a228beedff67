"""The names that a draft uses, and whether one of them is the publisher's, spelt another way."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches

from biasindex.judge.publisher import PublisherNames, name_key
from biasindex.judge.verdict import Publisher
from biasindex.read.document import Document
from biasindex.read.ranking.product_names import is_common

# A capitalised word, and the next if it is one too.
_NAME = re.compile(r"\b(?=([a-z]?[A-Z]\w{1,40})( [A-Z]\w{1,40})?)")
_PLAIN_WORD = re.compile(r"\b[a-z]+\b")
# An ordinary word, such as "Harbor", is a name when it is capitalised this often, and always.
_USES_OF_A_NAME = 3
_NEAR = 0.75


def text_of_page(document: Document) -> str:
    return f"{document.title}\n{document.markdown}"


def other_names(document: Document, names: PublisherNames) -> list[str]:
    """What may be names, apart from the publisher's, the most used first."""
    text = text_of_page(document)
    plain_words = set(_PLAIN_WORD.findall(text))
    uses = Counter(
        name for first, second in _NAME.findall(text) for name in dict.fromkeys((first, first + second))
    )

    def is_name(name: str) -> bool:
        is_always_capital = uses[name] >= _USES_OF_A_NAME and plain_words.isdisjoint(name.lower().split())
        return is_always_capital or not all(map(is_common, name.split()))

    # "Try Acme" is no name but the publisher's.
    found = (name for name, _ in uses.most_common() if is_name(name))
    return [name for name in found if not names.owns(name) and not names.mentioned_in(name)]


def misspellings(given: Iterable[str], document: Document, names: PublisherNames) -> dict[str, str]:
    """Each given name that the page lacks, with the page's nearest spelling, if one is near."""
    text = text_of_page(document)
    absent = [name for name in given if name and not _alone(name).mentioned_in(text)]
    spellings = {name_key(name): name for name in other_names(document, names)[::-1]} if absent else {}
    return {
        name: spellings[near]
        for name in absent
        for near in get_close_matches(name_key(name), spellings, 1, _NEAR)
    }


def _alone(name: str) -> PublisherNames:
    return PublisherNames(Publisher(name=name), Document("", []))

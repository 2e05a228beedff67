"""The names by which a page's publisher is known, and where they stand in a text.

Names are compared whole, ignoring case, spacing and punctuation: "Click Up" is "ClickUp", and
"Acmeville" is not "Acme".
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property

from biasindex.domains import registrable_domain
from biasindex.judge.verdict import Publisher
from biasindex.read.document import Document

_WORD = re.compile(r"[^\W_]+")
_MAX_NAME_WORDS = 8
# What a company adds to its name when the plain domain is taken.
_DOMAIN_PREFIX = re.compile(r"^(?:get|try|use|join|meet|hello|hey|with|go|my|the)-?")
_DOMAIN_SUFFIX = re.compile(r"-?(?:hq|app|apps|labs|software|inc|ai|io|crm|tech)$")
_NAME_SUFFIX = re.compile(
    r"(?:[ ,]+(?:inc|llc|ltd|limited|gmbh|corp|co|blog|docs|documentation|resources|hq)\.?"
    r"|\.(?:com|io|ai|app|co|dev|so|net|org))$",
    re.IGNORECASE,
)
_TITLE_PARTS = re.compile(r" [|–—·•-] |: |\|")
_BRACKETS = re.compile(r"\([^()]*\)")
# Words for a kind of product. Alone they name nobody; after a name they leave it the same name.
_KINDS = frozenset(
    """ai analytics api app apps best blog business cloud co com crm data db desktop dev docs editor enterprise
    free home hq hr inc io labs llc ltd mail net news online org platform plus premium pro review reviews
    service services so software studio suite tech tool tools top vpn web""".split()  # noqa: SIM905
)
_VERB_OR_END = re.compile(
    r"['’]s\b|\s*(?:$|[,.:;()|–—-])|\s+(?:is|has|was|does|can|will|also|and|or|vs|doesn|isn|\w+(?<![su])s\s+\w)"
)


def name_key(name: str) -> str:
    """The same for every spelling of a name."""
    return "".join(_words(name))


def _words(text: str) -> list[str]:
    plain = text.replace("™", " ").replace("℠", " ")
    if not plain.isascii():
        plain = "".join(c for c in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(c))
    return _WORD.findall(plain.casefold())


def _domain_names(domain: str) -> set[str]:
    """acme for blog.acme.co.uk, getacme.com and acme-hq.io."""
    site = registrable_domain(domain)
    label = site.partition(".")[0]
    if "." not in site or site.replace(".", "").isdigit():
        return set()
    bare = _DOMAIN_PREFIX.sub("", label)
    trimmed = {bare, _DOMAIN_SUFFIX.sub("", label), _DOMAIN_SUFFIX.sub("", bare)}
    return {site, label} | {name for name in trimmed if len(name) >= 3}


def _spellings(name: str) -> set[str]:
    plain = _BRACKETS.sub("", name).strip()
    return {name, plain, _NAME_SUFFIX.sub("", plain)}


class PublisherNames:
    """From the registrable domain, the page's site name, and the name and products that were given."""

    def __init__(self, publisher: Publisher, document: Document) -> None:
        self._document = document
        site_name = _TITLE_PARTS.split(document.site_name)[0]
        names = _domain_names(publisher.domain)
        for name in (publisher.name, site_name, *publisher.products):
            names |= _spellings(name)
        self.keys = frozenset(map(name_key, names)) - _KINDS - {""}

    def __bool__(self) -> bool:
        """False when nothing says whose page it is."""
        return bool(self.keys)

    def owns(self, name: str) -> str | None:
        """The publisher's name within a product's name ("Acme", "Acme CRM", "Bolt by Acme"), if it is one."""
        words = _words(name)
        makers = [words[index + 1 :] for index, word in enumerate(words) if word in ("by", "from")]
        for candidate in (words, *makers):
            for length in range(min(len(candidate), _MAX_NAME_WORDS), 0, -1):
                key, rest = "".join(candidate[:length]), candidate[length:]
                if key in self.keys and (_KINDS.issuperset(rest) or key not in self._ordinary):
                    return " ".join(candidate[:length])
        return None

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where prose names the publisher. "Close the deal" does not name a company called Close."""
        words = list(_WORD.finditer(text))
        keys = [word[0].lower() if word[0].isascii() else name_key(word[0]) for word in words]
        index = 0
        while index < len(words):
            length, key = self._longest_name(keys, index)
            if length:
                start, end = words[index].start(), words[index + length - 1].end()
                if key not in self._ordinary or _used_as_name(text, start, end):
                    yield start, end
            index += length or 1

    def mentioned_in(self, text: str) -> bool:
        return next(self.spans(text), None) is not None

    def _longest_name(self, keys: list[str], start: int) -> tuple[int, str]:
        found, joined = (0, ""), ""
        for length, key in enumerate(keys[start : start + _MAX_NAME_WORDS], 1):
            joined += key
            if joined not in self._beginnings:
                break
            if joined in self.keys:
                found = length, joined
        return found

    @cached_property
    def _beginnings(self) -> frozenset[str]:
        return frozenset(key[:end] for key in self.keys for end in range(1, min(len(key), 200) + 1))

    @cached_property
    def _ordinary(self) -> frozenset[str]:
        """The names that this page also uses as plain words: in lower case, and otherwise capitalised."""
        text = self._document.markdown
        ordinary = set()
        for key in self.keys:
            if key in text and key.capitalize() in text and re.search(rf" {key}(?:[ ,]|\.\s)", text):
                ordinary.add(key)
        return frozenset(ordinary)


def _used_as_name(text: str, start: int, end: int) -> bool:
    if text[start].islower():
        return False
    opens_sentence = start == 0 or text[max(0, start - 2) : start] in (". ", "! ", "? ", ": ")
    return not opens_sentence or _VERB_OR_END.match(text, end) is not None

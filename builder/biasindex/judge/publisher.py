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
from biasindex.read.english import word_set
from biasindex.read.ranking.product_names import is_common
from biasindex.read.ranking.titles import compares
from biasindex.read.title_parts import title_parts

_WORD = re.compile(r"[^\W_]+")
_MAX_NAME_WORDS = 12
_MAX_NAME_CHARS = 200
# What a company adds to its name when the plain domain is taken.
_DOMAIN_PREFIX = re.compile(r"^(?:get|try|use|join|meet|hello|hey|with|weare|go|my|the)-?")
_DOMAIN_SUFFIX = re.compile(r"-?(?:hq|app|labs?|software|inc|ai|io|crm|hr|tech)$|-[a-z]{1,3}$")
_NAME_SUFFIX = re.compile(
    r"(?:[ ,]+(?:inc|llc|ltd|limited|gmbh|corp|co|blog|docs|documentation|resources|store|hq)\.?"
    r"|\.(?:com|io|ai|app|co|dev|so|net|org))$",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"\([^()]*\)")
# Words for a kind of product. Alone they name nobody; after a name they leave it the same name.
_KINDS = word_set(
    """ai analytics api app apps best blog business cloud co com crm data db desktop dev docs editor
    enterprise free home hq hr inc io labs llc ltd mail net news online org platform plus premium pro review
    reviews service services so software studio suite tech technologies tool tools top vpn web"""
)
# These make a name into that of a site about it: "Bolt Reviews" is not Bolt.
_ABOUT_ANOTHER = word_set("best news review reviews top")
# On these, a page is its author's and not the platform's.
_PUBLISHING_PLATFORMS = word_set(
    """beehiiv.com dev.to facebook.com ghost.io github.com hashnode.dev linkedin.com medium.com quora.com
    reddit.com substack.com tumblr.com weebly.com wordpress.com youtube.com"""
)
_NOT_MADE = word_set(
    "approved certified chosen picked powered ranked rated recommended reviewed tested trusted used verified"
)
_OUR = re.compile(r"\b[Oo]ur(?: own)?")
# Not "our Bolt review" or "Acme's Bolt integration", where Bolt is someone else's.
_CLAIMED_NAME = re.compile(r"(?:['’]s)? ([A-Z]\w* [A-Z0-9]\w*|[A-Z]\w*(?=[,.:]| (?:is|has|was|offers)\b))")
_AS_ADJECTIVE = re.compile(r"\w-(?:like|style|free|ready|compatible|friendly|\w{2,20}ed)\b", re.IGNORECASE)
_VERB_OR_END = re.compile(
    r"['’]s\b|\s*(?:$|[,.:;()|–—-])"
    r"|\s+(?:is|has|was|does|can|will|also|and|or|vs|doesn|isn|(?!deals|this)\w+(?<![su])s\s+\w)"
)


def name_key(name: str) -> str:
    """The same for every spelling of a name."""
    return "".join(_words(name))


def _words(text: str) -> list[str]:
    plain = text[:_MAX_NAME_CHARS].replace("™", " ").replace("℠", " ")
    if not plain.isascii():
        plain = "".join(c for c in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(c))
    return [word for word in _WORD.findall(plain.casefold()) if word != "and"]


def _spellings(name: str) -> set[str]:
    plain = _BRACKETS.sub("", name[:_MAX_NAME_CHARS]).strip()
    return {name, plain, _NAME_SUFFIX.sub("", plain), plain.removeprefix("The ")}


def _site_names(domain: str, document: Document, given_name: str) -> set[str]:
    """What the address and the page itself call the site."""
    site = registrable_domain(domain)
    if site in _PUBLISHING_PLATFORMS:
        return {domain.removesuffix(site).removeprefix("www.")}
    site_name = title_parts(document.site_name[:_MAX_NAME_CHARS])[0]
    if "." not in site or site.replace(".", "").isdigit():
        return _spellings(site_name)
    label = site.partition(".")[0]
    names = {site, label} | _spellings(site_name)
    # A name that was given beats a guess: "Bolt Watch" at gobolt.example is not Bolt.
    if given_name.casefold() not in ("", domain, site):
        return names
    signature = title_parts(document.title[-_MAX_NAME_CHARS:])[1:][-1:]
    # A site that calls itself "GoBolt" is not Bolt.
    if not {name_key(site_name), *map(name_key, signature)} & {name_key(label)}:
        bare = _DOMAIN_PREFIX.sub("", label)
        trimmed = {bare, _DOMAIN_SUFFIX.sub("", label), _DOMAIN_SUFFIX.sub("", bare)}
        names |= {name for name in trimmed if len(name) >= 3}
    return names


def _keys(names: set[str]) -> frozenset[str]:
    return frozenset(map(name_key, names)) - _KINDS - {""}


def _without_kind(name: str) -> str:
    """Acme for "Acme CRM"."""
    words = _words(name)
    while words and words[-1] in _KINDS and words[-1] not in _ABOUT_ANOTHER:
        words.pop()
    return " ".join(words)


class PublisherNames:
    """From the registrable domain, the page's site name, and the name and products that were given."""

    def __init__(self, publisher: Publisher, document: Document) -> None:
        self._document = document
        given = {spelling for name in (publisher.name, *publisher.products) for spelling in _spellings(name)}
        self.keys = _keys(given | _site_names(publisher.domain, document, publisher.name))
        self._hyphenated = {name for name in given if "-" in name}
        self._short_forms = _keys(set(map(_without_kind, given)))
        self._beginnings = frozenset(key[: end + 1] for key in self.keys for end in range(len(key)))

    def __bool__(self) -> bool:
        """False when nothing says whose page it is."""
        return bool(self.keys)

    def owns(self, name: str) -> str | None:
        """The key of the publisher's name in a product's ("Acme", "Acme CRM", "Bolt by Acme"), or None."""
        words = [] if _AS_ADJECTIVE.search(name) else _words(name)
        makers = [
            words[index + 1 :]
            for index, word in enumerate(words)
            if word == "by" and _NOT_MADE.isdisjoint(words[index - 1 : index])
        ]
        for candidate in (words, words[1:] if words[:1] == ["the"] else [], *makers):
            for length, key in self._names_at(candidate, 0):
                if _KINDS.issuperset(candidate[length:]) or self._starts_product_names(key):
                    return key
        return key if (key := "".join(words)) in self._short_forms else None

    def made(self, aside: str) -> str | None:
        """The publisher's name, if the brackets after a product hold just that: "Bolt (by Acme)"."""
        key = "".join(word for word in _words(aside) if word not in ("by", "from"))
        return key if key in self.keys else None

    def claims(self, name: str) -> bool:
        """Whether the page calls this product its publisher's: "our Bolt", "Acme's Bolt", "Acme Bolt"."""
        return tuple(_words(name)[:2]) in self._claimed

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where prose names the publisher. "Close the deal" does not name a company called Close."""
        if text.isascii() and self._beginnings.isdisjoint(_WORD.findall(text.lower())):
            return
        words = [word for word in _WORD.finditer(text) if word[0] != "and"]
        keys = [word[0].lower() if word[0].isascii() else name_key(word[0]) for word in words]
        index = 0
        while index < len(words):
            start, longest = words[index].start(), 0
            for length, _ in self._names_at(keys, index):
                end = words[index + length - 1].end()
                is_plain = not is_common(keys[index]) or text[start:end] in self._hyphenated
                if is_plain or _used_as_name(text, start, end):
                    longest = length
            if longest:
                yield start, words[index + longest - 1].end()
            index += longest or 1

    def mentioned_in(self, text: str) -> bool:
        return next(self.spans(text), None) is not None

    def _names_at(self, words: list[str], start: int) -> Iterator[tuple[int, str]]:
        """The length and key of each name that begins at this word, shortest first."""
        joined = ""
        for length, word in enumerate(words[start : start + _MAX_NAME_WORDS], 1):
            joined += word
            if joined not in self._beginnings:
                return
            if joined in self.keys:
                yield length, joined

    def _starts_product_names(self, key: str) -> bool:
        """Not so for an ordinary word, nor for the page's topic: "Best hotels in Acmeton", on acmeton.com."""
        return not is_common(key) and key not in self._topics

    @cached_property
    def _topics(self) -> frozenset[str]:
        topic = title_parts(self._document.title[:_MAX_NAME_CHARS])[0]
        found = [] if compares(topic) else self.spans(topic)
        return frozenset(name_key(topic[start:end]) for start, end in found if end - start < len(topic))

    @cached_property
    def _claimed(self) -> frozenset[tuple[str, ...]]:
        text = self._document.markdown
        ends = [end for _, end in self.spans(text)] + [match.end() for match in _OUR.finditer(text)]
        found = (_CLAIMED_NAME.match(text, end) for end in ends)
        return frozenset(tuple(_words(match[1])[:2]) for match in found if match)


def _used_as_name(text: str, start: int, end: int) -> bool:
    name = text[start:end]
    if "." in name:
        return True
    if " " in name or name.islower():
        return name[1:] != name[1:].lower()
    opens_sentence = start == 0 or text[max(0, start - 2) : start] in (". ", "! ", "? ", ": ")
    return not opens_sentence or _VERB_OR_END.match(text, end) is not None

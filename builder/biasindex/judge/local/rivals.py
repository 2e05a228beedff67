"""Finds the products that a page names, other than its publisher's, from where and how it names them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from biasindex.judge.publisher import PublisherNames
from biasindex.read.document import Document, Heading, Table
from biasindex.read.english import word_set
from biasindex.read.ranking.product_names import is_common

Name = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+(?:[.-][^\W_]+)*\+?")
_MAX_NAME_WORDS, _MAX_WORD_CHARS = 4, 40
_MAX_RIVALS = 60
_ENOUGH = 3.0
# What each kind of sighting counts for. A further one of the same kind counts a half, a third, and so on.
_SIGNS = {
    "title": 3.0,  # "Acme vs Bolt" or "Bolt alternative", as the page's title
    "entry": 3.0,  # in the page's ranking
    "beside_own": 3.0,  # heads a row or column, as the publisher does
    "versus": 2.0,  # as in a title, but elsewhere
    "heading": 1.6,
    "headline": 1.5,
    "against": 1.2,  # "unlike Bolt"
    "subject": 1.2,  # "Bolt offers"
    "cell": 0.8,
    "coined": 0.7,  # capitalised, and no English word
}
_PLACES_OF_PRODUCTS = frozenset(["title", "entry", "beside_own", "versus"])
_NUMBERING = re.compile(r"^\W{0,9}(?:\d{1,3}\W{1,9})?")
_BEFORE_VERSUS = re.compile(
    r"\b(?:vs\.?|versus|alternatives? to|compared? (?:to|with)|comparing|comparison (?:between|of|with)|"
    r"(?:switch|migrat|mov)\w+ (?:away )?from) $",
    re.IGNORECASE,
)
_AFTER_VERSUS = re.compile(r" (?:vs|versus|alternatives?|competitors?|replacement)\b", re.IGNORECASE)
_BEFORE_AGAINST = re.compile(
    r"\b(?:instead of|unlike|than|replace|leave|leaving|left|ditch|ditching|choose|pick|over|stick with|"
    r"stay with|while|whereas|what is|alternatives? for) $",
    re.IGNORECASE,
)
_VERB = re.compile(
    r"['’]s\b| (?:is|has|was|does|doesn|isn|can|also|only|offers|provides|supports|lacks|requires|charges|"
    r"costs|gives|lets|uses|makes|works|comes|focuses|allows|includes|starts|excels|wins|helps|specializes|"
    r"keeps|takes|runs|needs|stores|relies|delivers|remains|stands|fits|suits|shines|limits|may|might|will)\b"
)
_ANY_VERB = re.compile(r" [a-z]{2,20}(?:s|ed) ")
_LIST_JOINS = (", ", " and ", ", and ", " & ", " or ", ", or ", " + ")
_IN_NO_NAME = word_set(
    """a after ai alternative alternatives although an and api apis are as at b2b b2c because before best
    both but by can choose choosing classic compare compared comparing comparison competitor competitors
    cons conventional crm crms description does faq faqs feature features for free from gdpr generic how
    however i if in ios is it its legacy like manual of on open-source or ordinary other others our
    overview pick pricing pros regular remarks review reviews saas self-hosted seo should since switch
    switching that the they this though tl to top traditional try ui unlike use using ux versus vs we what
    when where whereas which while who why with you your"""
)


@dataclass(frozen=True, slots=True)
class Rival:
    """`words` is the usual form of the name; `signs` is how much points to it being a rival."""

    words: Name
    signs: float

    @property
    def name(self) -> str:
        return " ".join(self.words)


def is_ordinary(word: str) -> bool:
    """Whether it is ordinary English, as both halves of "Self-hosted" are."""
    return all(is_common(part) or part.isdigit() for part in word.lower().split("-"))


def headline_of(document: Document) -> str:
    return next((passage.text for passage in document.passages[:5] if passage.kind == "heading"), "")


def find_rivals(document: Document, own: PublisherNames, entries: Sequence[str]) -> list[Rival]:
    """The likeliest first. `entries` are those of the page's ranking."""
    signs: dict[str, Counter[str]] = defaultdict(Counter)
    forms: dict[str, Counter[Name]] = defaultdict(Counter)
    for words, sign in (*_in_labels(document, own, entries), *_in_prose(document)):
        key = " ".join(words[: 2 if is_ordinary(words[0]) else 1]).lower()
        signs[key][sign] += 1
        forms[key][words] += 1
    lower_case = Counter(filter(str.islower, _WORD.findall(document.markdown)))
    rivals = []
    for key, seen in signs.items():
        rival = Rival(forms[key].most_common(1)[0][0], _weigh(seen))
        if (
            rival.signs >= _ENOUGH
            and _is_name(rival, seen, lower_case[key])
            and not own.mentioned_in(rival.name)
        ):
            rivals.append(rival)
    return _without_repeats(sorted(rivals, key=lambda rival: -rival.signs)[:_MAX_RIVALS])


def _weigh(seen: Counter[str]) -> float:
    return sum(_SIGNS[sign] / nth for sign, count in seen.items() for nth in range(1, min(count, 30) + 1))


def _is_name(rival: Rival, seen: Counter[str], times_in_lower_case: int) -> bool:
    """Ordinary words and acronyms need a place that only a product takes, and use as a name besides."""
    is_placed = not _PLACES_OF_PRODUCTS.isdisjoint(seen)
    if all(map(is_ordinary, rival.words)):
        as_name = seen["subject"] + seen["against"] + seen["title"] + seen["beside_own"] + seen["entry"] / 2
        heads_a_section = "heading" in seen and seen["subject"] > 1
        return (is_placed or heads_a_section) and as_name >= max(1, times_in_lower_case / 5)
    if is_placed:
        return True
    if rival.name.isupper() or (len(rival.words) == 1 and times_in_lower_case):
        return "heading" in seen and "subject" in seen and not rival.name.islower()
    return "subject" in seen or seen["against"] >= max(seen["heading"], 1)


def _without_repeats(rivals: list[Rival]) -> list[Rival]:
    """Of "Apache Flink" and "Flink", or "Great Slack" and "Slack", the form with more signs stands."""
    kept: list[Rival] = []
    for rival in rivals:
        words = {*rival.words, *rival.words[0].split("-")[:1]}
        if not any(set(rival.words) <= set(other.words) or words >= set(other.words) for other in kept):
            kept.append(rival)
    return kept


def _in_labels(document: Document, own: PublisherNames, entries: Sequence[str]) -> Iterator[tuple[Name, str]]:
    for label, sign in (*((entry, "entry") for entry in entries), *_labels(document, own)):
        text = _NUMBERING.sub("", label)
        if words := _name_at(text, 0):
            yield words, sign
            is_numbered_or_alone = len(label) - len(text) > 1 or len(" ".join(words)) >= len(text) - 1
            if sign == "heading" and is_numbered_or_alone and not is_ordinary(words[0]):
                yield words, "against"


def _labels(document: Document, own: PublisherNames) -> Iterator[tuple[str, str]]:
    for block in document.blocks:
        if isinstance(block, Heading):
            yield block.text, "heading"
        elif isinstance(block, Table):
            for line in (block.rows[0][1:], [row[0] for row in block.rows[1:]]):
                has_own = any(own.owns(cell) for cell in line if len(cell) < _MAX_WORD_CHARS)
                yield from ((cell, "beside_own" if has_own else "cell") for cell in line)


def _in_prose(document: Document) -> Iterator[tuple[Name, str]]:
    in_title = {"versus": "title", "coined": "headline", "against": "headline"}
    for title in dict.fromkeys((document.title, headline_of(document))):
        yield from ((words, in_title[sign]) for words, sign in _names_in(title) if sign in in_title)
    for passage in document.passages:
        yield from _names_in(passage.text)


def _names_in(text: str) -> Iterator[tuple[Name, str]]:
    """A name in a list ("vs Bolt, Cog and Dyna") shares the sign of the one before it."""
    end, placed = 0, ""
    for start in (word.start() for word in _WORD.finditer(text)):
        if start < end or not (words := _name_at(text, start)):
            continue
        is_listed = start - end < 7 and text[end:start] in _LIST_JOINS
        end = start + len(" ".join(words))
        before = text[max(0, start - 30) : start]
        if _BEFORE_VERSUS.search(before) or _AFTER_VERSUS.match(text, end):
            placed = "versus"
        elif not is_listed:
            placed = "against" if _BEFORE_AGAINST.search(before) else ""
        is_coined = not is_ordinary(words[0]) and not words[0].isupper()
        is_subject = _VERB.match(text, end) or (is_coined and not start and _ANY_VERB.match(text, end))
        signs = (placed, is_coined and "coined", is_subject and "subject")
        yield from ((words, sign) for sign in signs if sign)


def _name_at(text: str, start: int) -> Name:
    """The run of capitalised words from `start`, or one odd lower-case word such as "n8n"."""
    words: list[str] = []
    while len(words) < _MAX_NAME_WORDS and (match := _WORD.match(text, start)):
        word = match[0]
        if len(word) > _MAX_WORD_CHARS or word.lower() in _IN_NO_NAME or word.upper() == word.lower():
            break
        if word.islower():
            return tuple(words) if words or not _is_odd(word) else (word,)
        words.append(word)
        if text[match.end() : match.end() + 1] != " ":
            break
        start = match.end() + 1
    return tuple(words)


def _is_odd(word: str) -> bool:
    """A lower-case word that English would not have: it has no vowel, or a digit or a dot within."""
    is_odd = re.search(r"^[^aeiouy]{3,}$|\w[\d.]\w", word)
    return bool(is_odd) and word[0].isalpha() and not is_ordinary(word)

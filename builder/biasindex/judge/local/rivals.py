"""Finds the products that a page names, other than its publisher's, from where and how it names them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from biasindex.judge.publisher import PublisherNames
from biasindex.read.document import Document, Heading, Table

WORD = re.compile(r"[^\W_]+(?:[.-][^\W_]+)*\+?")
_MAX_NAME_WORDS = 4
_MAX_RIVALS = 40
_ENOUGH_SIGNS = 3.0
_NUMBERING = re.compile(r"^\W*(?:\d{1,3}\W+)?")
_VERSUS = frozenset(["vs", "versus", "v"])
_BEFORE_RIVAL = re.compile(
    r"(?:alternatives? (?:to|for)|compared? (?:to|with)|compar(?:ing|e)|comparison (?:between|of|with)|"
    r"(?:switch|migrat|mov)\w+ (?:away )?from|instead of|unlike|than|replace|leave|leaving|choose|"
    r"over|stick with|stay with) $",
    re.IGNORECASE,
)
_AFTER_RIVAL = re.compile(r" (?:alternatives?|competitors?|replacement)\b", re.IGNORECASE)
_VERB = re.compile(
    r"['’]s\b| (?:is|has|was|does|doesn|isn|can|also|only|offers|provides|supports|lacks|requires|charges|costs|"
    r"gives|lets|uses|makes|works|comes|focuses|allows|includes|starts|excels|wins|helps|specializes|users)\b"
)
_NO_NAME = frozenset(
    """a about advanced advantages after ai all also alternative alternatives an and android any api apis app apps
    are as at aws-only basic before benefits best better between both bottom business but by can category choose
    choosing cli cloud community company compare compared comparing comparison competitor competitors conclusion
    cons contact cost costs criteria customer data description details difference differences disadvantages do
    does each ease enterprise every everything faq faqs feature features final for free frequently from gdpr get
    getting here how i ideal if in integrations introduction ios is it its key let limitations linux mac macos
    main many more most my name new next no not notes of on one open open-source option options or other others
    our overview performance pick plan plans platform platforms price pricing pro product products pros quick
    rating read ready real related review reviews saas security see setup should side so software some start
    starting step strengths summary support switch table team teams than that the their there these they this
    tl to tool tools top try type ui url us use user users using ux verdict versus vs we weaknesses web what
    when where whether which while who why windows winner with yes you your""".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class Rival:
    """`words` is the longest usual form of the name. Its first word alone also names the rival."""

    words: tuple[str, ...]
    signs: float

    @property
    def name(self) -> str:
        return " ".join(self.words)


class _Usage:
    """How the page's prose writes each word."""

    def __init__(self, document: Document) -> None:
        self.lower: Counter[str] = Counter()
        self.capital: Counter[str] = Counter()
        self.subject: Counter[str] = Counter()
        for passage in document.passages:
            words = list(WORD.finditer(passage.text))
            is_prose = passage.kind != "heading" and 2 * sum(w[0].islower() for w in words) >= len(words)
            for place, word in enumerate(words):
                if word[0].islower():
                    self.lower[word[0]] += 1
                elif is_prose and place and passage.text[word.start() - 2] not in ":.-–—":
                    self.capital[word[0].lower()] += 1

    def is_name(self, word: str) -> bool:
        key = word.lower()
        return self.capital[key] + 0.5 > self.lower[key]


def find_rivals(document: Document, own: PublisherNames, entries: tuple[str, ...]) -> list[Rival]:
    """The likeliest first. `entries` are those of the page's ranking."""
    usage = _Usage(document)
    signs: dict[str, float] = {}
    forms: dict[str, Counter[tuple[str, ...]]] = {}
    capped: Counter[tuple[str, str]] = Counter()
    for words, sign, weight in _sightings(document, own, entries, usage):
        key = words[0].lower()
        capped[key, sign] += 1
        signs[key] = signs.get(key, 0) + weight / capped[key, sign]
        forms.setdefault(key, Counter())[words] += 1
    rivals = [
        Rival(forms[key].most_common(1)[0][0], total)
        for key, total in signs.items()
        if total >= _ENOUGH_SIGNS
    ]
    return sorted(rivals, key=lambda rival: -rival.signs)[:_MAX_RIVALS]


def _sightings(
    document: Document, own: PublisherNames, entries: tuple[str, ...], usage: _Usage
) -> Iterator[tuple[tuple[str, ...], str, float]]:
    """Each place where a name stands as a rival's would, with the kind and weight of that sign."""
    for text, sign, weight in _labels(document, own, entries):
        start = _NUMBERING.match(text).end()  # type: ignore[union-attr]
        words = _name_at(text, start, usage, is_label=weight >= _ENOUGH_SIGNS)
        if words and not own.mentioned_in(text[: start + len(" ".join(words))]):
            yield words, sign, weight
    texts = [(document.title, 3.0)]
    texts += [(p.text, 2.0 if p.kind == "heading" else 1.0) for p in document.passages]
    for text, weight in texts:
        for words, sign in _names_in(text, own, usage):
            yield words, sign, weight * (1.2 if sign != "subject" else 1)


def _labels(
    document: Document, own: PublisherNames, entries: tuple[str, ...]
) -> Iterator[tuple[str, str, float]]:
    for entry in entries:
        yield entry, "entry", 3.0
    for block in document.blocks:
        if isinstance(block, Heading):
            yield block.text, "heading", 1.0
        elif isinstance(block, Table):
            for line in (block.rows[0][1:], [row[0] for row in block.rows[1:]]):
                beside_own = any(own.owns(cell) for cell in line)
                for cell in line:
                    yield cell, "beside" if beside_own else "cell", 3.0 if beside_own else 0.5


def _names_in(text: str, own: PublisherNames, usage: _Usage) -> Iterator[tuple[tuple[str, ...], str]]:
    taken = 0
    for word in WORD.finditer(text):
        start = word.start()
        if start < taken or word[0].islower() or not (words := _name_at(text, start, usage, is_label=False)):
            continue
        taken = start + len(" ".join(words))
        before, after = text[max(0, start - 30) : start], text[taken : taken + 30]
        if own.mentioned_in(text[start:taken]):
            continue
        neighbours = (
            before.lower().replace(".", " ").split()[-1:] + after.lower().replace(".", " ").split()[:1]
        )
        if not _VERSUS.isdisjoint(neighbours) or _AFTER_RIVAL.match(after):
            yield words, "versus"
        elif _BEFORE_RIVAL.search(before):
            yield words, "against"
        if _VERB.match(after) and not (len(words) == 1 and words[0].isupper()):
            yield words, "subject"


def _name_at(text: str, start: int, usage: _Usage, *, is_label: bool) -> tuple[str, ...]:
    """The run of name words from `start`. A label that is known to be a name may start with any word."""
    words: list[str] = []
    while len(words) < _MAX_NAME_WORDS and (match := WORD.match(text, start)):
        word = match[0]
        if word.lower() in _NO_NAME or word[0].isdigit() and (not words or word.isdigit()):
            break
        if not (is_label and not words) and (word.islower() or not (words or usage.is_name(word))):
            break
        words.append(word)
        if text[match.end() : match.end() + 1] != " ":
            break
        start = match.end() + 1
    return tuple(words)

"""Finds the products that a page names, other than its publisher's, from where and how it names them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from biasindex.judge.publisher import PublisherNames
from biasindex.read.document import Document, Heading, Table
from biasindex.read.ranking.words import is_common

WORD = re.compile(r"[^\W_]+(?:[.-][^\W_]+)*\+?")
_MAX_NAME_WORDS = 4
_MAX_RIVALS = 60
_ENOUGH = 3.0
# Each further sighting of the same kind counts for less: a half, a third, and so on.
_SIGNS = {
    "title": 3.0,
    "entry": 3.0,
    "beside_own": 3.0,
    "versus": 2.0,
    "heading": 1.6,
    "against": 1.2,
    "subject": 1.2,
    "cell": 0.8,
    "headline": 1.5,
    "coined": 0.7,
}
_NUMBERING = re.compile(r"\W{0,9}(?:\d{1,3}\W{1,9})?")
_BEFORE_VERSUS = re.compile(
    r"\b(?:vs\.?|versus|alternatives? to|compared? (?:to|with)|comparing|comparison (?:between|of|with)|"
    r"(?:switch|migrat|mov)\w+ (?:away )?from) $",
    re.IGNORECASE,
)
_AFTER_VERSUS = re.compile(r" (?:vs|versus|alternatives?|competitors?|replacement)\b", re.IGNORECASE)
_BEFORE_AGAINST = re.compile(
    r"\b(?:instead of|unlike|than|replace|leave|leaving|choose|pick|over|stick with|stay with|while|whereas|"
    r"what is|ditch|ditching|left|alternatives? for) $",
    re.IGNORECASE,
)
_VERB = re.compile(
    r"['’]s\b| (?:is|has|was|does|doesn|isn|can|also|only|offers|provides|supports|lacks|requires|charges|costs|"
    r"gives|lets|uses|makes|works|comes|focuses|allows|includes|starts|excels|wins|helps|specializes|keeps|takes|"
    r"runs|needs|stores|relies|delivers|remains|stands|fits|suits|shines|limits|may|might|will)\b"
)
_ANY_VERB = re.compile(r" [a-z]{2,20}(?:s|ed) ")
_NO_NAME = re.compile(
    r"(?:a|an|the|this|that|it|its|i|we|our|you|your|they|and|or|for|in|on|of|to|is|are|vs|versus|what|why|how|which|"
    r"when|who|if|best|top|other|others|alternatives?|competitors?|compar\w+|pricing|features?|pros|cons|reviews?|"
    r"traditional|ordinary|classic|conventional|legacy|manual|generic|regular|overview|open.source|self.hosted|remarks|description|faqs?|free|ai|apis?|ui|ux|saas|ios|gdpr|seo|crms?|tl|b2[bc])",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Rival:
    """`words` is the usual form of the name; `signs` is how much points to it being a rival."""

    words: tuple[str, ...]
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
    forms: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for words, sign in (*_in_labels(document, own, entries), *_in_prose(document)):
        key = " ".join(words[: 2 if is_ordinary(words[0]) else 1]).lower()
        signs[key][sign] += 1
        forms[key][words] += 1
    lower_case = Counter(word for word in WORD.findall(document.markdown) if word.islower())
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
    is_placed = bool(seen.keys() & {"title", "entry", "beside_own", "versus"})
    if all(map(is_ordinary, rival.words)):
        as_name = seen["subject"] + seen["against"] + seen["title"] + seen["beside_own"] + seen["entry"] / 2
        return (is_placed or seen["subject"] > 1 <= seen["heading"]) and as_name >= max(
            1, times_in_lower_case / 5
        )
    if not is_placed and (rival.name.isupper() or len(rival.words) == 1 <= times_in_lower_case):
        return "heading" in seen and "subject" in seen and not rival.name.islower()
    return is_placed or "subject" in seen or seen["against"] >= max(seen["heading"], 1)


def _without_repeats(rivals: list[Rival]) -> list[Rival]:
    """Of "Apache Flink" and "Flink", or "Great Slack" and "Slack", the form with more signs stands."""
    kept: list[Rival] = []
    for rival in rivals:
        words = set(re.split("[ -]", rival.name))
        if not any(words >= set(other.words) or words <= set(other.words) for other in kept):
            kept.append(rival)
    return kept


def _in_labels(
    document: Document, own: PublisherNames, entries: Sequence[str]
) -> Iterator[tuple[tuple[str, ...], str]]:
    labels = [(entry, "entry") for entry in entries]
    for block in document.blocks:
        if isinstance(block, Heading):
            labels.append((block.text, "heading"))
        elif isinstance(block, Table):
            for line in (block.rows[0][1:], [row[0] for row in block.rows[1:]]):
                sign = "beside_own" if any(own.owns(cell) for cell in line if len(cell) < 40) else "cell"
                labels += [(cell, sign) for cell in line]
    for text, sign in labels:
        start = _NUMBERING.match(text).end()  # type: ignore[union-attr]
        if words := _name_at(text, start):
            yield words, sign
            is_whole = start + len(" ".join(words)) >= len(text) - 1
            if sign == "heading" and not is_ordinary(words[0]) and (is_whole or start > 1):
                yield words, "against"


def _in_prose(document: Document) -> Iterator[tuple[tuple[str, ...], str]]:
    for title in dict.fromkeys((document.title, headline_of(document))):
        signs = {"versus": "title", "coined": "headline", "against": "headline"}
        yield from ((words, signs[sign]) for words, sign in _names_in(title) if sign in signs)
    for passage in document.passages:
        yield from _names_in(passage.text)


def _names_in(text: str) -> Iterator[tuple[tuple[str, ...], str]]:
    end, last_sign = 0, ""
    for word in WORD.finditer(text):
        start = word.start()
        if start < end or not (words := _name_at(text, start)):
            continue
        is_listed = text[end:start] in (", ", " and ", ", and ", " & ", " or ", ", or ", " + ")
        end = start + len(" ".join(words))
        before = text[max(0, start - 30) : start]
        if _BEFORE_VERSUS.search(before) or _AFTER_VERSUS.match(text, end):
            last_sign = "versus"
        elif _BEFORE_AGAINST.search(before):
            last_sign = "against"
        elif not is_listed:
            last_sign = ""
        if last_sign:
            yield words, last_sign
        is_coined = not is_ordinary(words[0]) and not words[0].isupper()
        if is_coined:
            yield words, "coined"
        if _VERB.match(text, end) or (is_coined and not start and _ANY_VERB.match(text, end)):
            yield words, "subject"


def _name_at(text: str, start: int) -> tuple[str, ...]:
    """The run of capitalised words from `start`, or one odd lower-case word such as "n8n"."""
    words: list[str] = []
    while len(words) < _MAX_NAME_WORDS and (match := WORD.match(text, start)):
        word = match[0]
        if word.islower():
            return tuple(words) if words or not _is_odd(word) else (word,)
        if _NO_NAME.fullmatch(word) or word.upper() == word.lower():
            break
        words.append(word)
        if text[match.end() : match.end() + 1] != " ":
            break
        start = match.end() + 1
    return tuple(words)


def _is_odd(word: str) -> bool:
    """A lower-case word that English would not have: it has no vowel, or a digit or a dot within."""
    return (
        len(word) > 2
        and word[0].isalpha()
        and not is_ordinary(word)
        and bool(re.search(r"^[^aeiouy]+$|[\d.]\w", word))
    )

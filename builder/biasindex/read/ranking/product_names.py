"""Whether a phrase is a product's name, from its words and from how the page's prose writes them."""

import re
from collections.abc import Callable
from enum import IntEnum
from functools import cached_property

from biasindex.read.document import Document, ListItem, Paragraph
from biasindex.read.english import is_among, is_english, is_frequent, word_set

MAX_NAME_WORDS = 9
JOINING_WORDS = word_set("a an and at by de for from in of on or the to with")
# A phrase that opens with one of these is a question, an instruction or a sentence.
_OPENERS = word_set(
    """about add after are ask avoid before best build can check choose choosing click compare comparing
    configure connect consider create define do does download enable enter explore export find for get
    getting how identify if import install installing invite is it jump learn log migrate migrating more need
    other our pick read ready related run see select set setting should sign start step subscribe switch
    switching these this tip top try understanding use using visit want what when where which who why you
    your"""
)
_CLAUSE_WORDS = word_set("about after are does how is should that using what when which why your")
# A phrase that ends with one of these is a part of the page, or something that products have.
_TOPICS = word_set(
    """acknowledgements acknowledgments advantages alternative alternatives answer article articles author
    availability basics benefits categories comments comparison comparisons competitors compliance conclusion
    cons considerations contents cost costs criteria differences disadvantages disclaimer documentation
    drawbacks examples faq faqs feature features glance highlights installation integration integrations
    intro introduction limitations line list look methodology newsletter options overview performance picks
    plans posts price prices pricing pros questions rating ratings reading recommendation recommendations
    references requirements resources results reviews scalability setup similarities sources specifications
    specs steps strengths summary support table takeaway takeaways testimonials thoughts tips tldr usability
    verdict weaknesses winner"""
)
_ACRONYMS = word_set(
    "ai api apis b2b b2c cli cms crm erp gdpr hr it llm mcp pdf roi saas sdk sdks seo sms sql sso ui ux vpn"
)
_PAGE_WORDS = _OPENERS | _TOPICS | _ACRONYMS
_WORD = re.compile(r"[^\W_]+(?:['’.][^\W_]+)*")
_MID_SENTENCE_CAPITAL = re.compile(r"[a-z,] ([A-Z][a-z]+)\b(?! [A-Z])")
_CAPITAL_PAIR = re.compile(r"\b(?=([A-Z]\w{0,30} (?:(?:of|the|and|&|for|on|to|in) ){0,2}[A-Z0-9]\w{0,30}))")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?"
_SECTION_LABEL = re.compile(
    r"^(?:(?:step |figure |part |chapter |use case |scenario |q)\d|samples?|examples?|demo|screenshots?"
    r"|case study)\b",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(
    rf"\?|\b(?:vs|versus)\b|^[$€£]|^[\d\W]+$|^(?:\d+ )?{_MONTH}\.? \d"
    rf"|{_SECTION_LABEL.pattern}"
    r"|^(?:(?:use|choose|pick|the|a) )?(?:both|neither|either|none|all|others|hybrid|tie|draw|it depends)"
    r"(?: (?:together|tools|options|approach|(?:of )?(?:them|these|the above)|of both))?$",
    re.IGNORECASE,
)
# What a line may open with: "Acme: ", "Best for teams – ".
LABEL = re.compile(r".{2,40}?(?::| -| ?[–—]) ")
_GOES_ON = re.compile(r"['’]s | (?:is|has|was|can|also|[a-z]+s) ")
_MAX_DESCRIBING_WORDS = 3
_MAX_SUBJECT_WORDS = 4
_TITLE_CHARS = 200
_SHORTEST_PROSE = 60


class NameLikelihood(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


def is_common(word: str) -> bool:
    """Whether a capital letter is too little to make this word a name."""
    return len(word) == 1 or is_frequent(word) or is_among(word, _PAGE_WORDS)


def is_plain(word: str) -> bool:
    """English in lower case, however rare."""
    return word.islower() and _is_any_word(word)


def _is_any_word(word: str) -> bool:
    return is_common(word) or is_english(word)


def is_section_label(phrase: str) -> bool:
    return bool(_SECTION_LABEL.match(phrase))


class NameRecognizer:
    """`is_known` vouches for names that the caller knows, however ordinary their words."""

    def __init__(self, document: Document, is_known: Callable[[str], object]) -> None:
        self._document = document
        self._is_known = is_known

    def naming(self, phrase: str) -> NameLikelihood:
        words = _WORD.findall(phrase)
        if not 0 < len(words) <= MAX_NAME_WORDS or _NOT_A_NAME.search(phrase) or words[-1].lower() in _TOPICS:
            return NameLikelihood.NO
        meaningful = [word for word in words if word.lower() not in JOINING_WORDS]
        plain = [word for word in meaningful if is_plain(word)]
        if not plain and self._is_known(phrase):
            return NameLikelihood.YES
        if not meaningful or _opens_a_sentence(words):
            return NameLikelihood.NO
        if plain:
            # "Acme smart lamp" may be a name. "Smart lamps from Acme" is not.
            is_branded = not is_common(meaningful[0]) and len(plain) <= _MAX_DESCRIBING_WORDS
            return NameLikelihood.MAYBE if is_branded else NameLikelihood.NO
        # A rare word alone is a name, as "Slack" is. Among others it describes: "Seamless Automation".
        is_ordinary = is_common if len(meaningful) == 1 else _is_any_word
        if any(not is_ordinary(word) and not word.isdigit() for word in meaningful[:3]):
            return NameLikelihood.YES
        return NameLikelihood.YES if self._written_as_name(phrase, words) else NameLikelihood.MAYBE

    def is_subject_of(self, phrase: str, text: str) -> bool:
        """Whether a section goes on to speak of its heading as a name: "Top Hat", then "Top Hat is..."."""
        words = phrase.split()
        if not 0 < len(words) <= _MAX_SUBJECT_WORDS or not all(
            w[0].isupper() or w in JOINING_WORDS for w in words
        ):
            return False
        if _NOT_A_NAME.search(phrase):
            return False
        if len(words) == 1 and (phrase.lower() in _TOPICS | _OPENERS or phrase.lower() in self._lower_case):
            return False
        _, found, after = text.partition(phrase)
        return bool(found and _GOES_ON.match(after))

    def is_in_title(self, phrase: str) -> bool:
        return phrase.casefold() in self._document.title[:_TITLE_CHARS].casefold()

    def _written_as_name(self, phrase: str, words: list[str]) -> bool:
        if len(words) == 1:
            return phrase in self._capitals
        return any(pair in self._capitals for pair in _CAPITAL_PAIR.findall(phrase.removeprefix("The "))[:1])

    @cached_property
    def _prose(self) -> str:
        """Running text, without the label that a paragraph or item may open with."""
        texts = (block.text for block in self._document.blocks if isinstance(block, Paragraph | ListItem))
        return "\n".join(_after_label(text) for text in texts if len(text) >= _SHORTEST_PROSE)

    @cached_property
    def _lower_case(self) -> frozenset[str]:
        return frozenset(re.findall(r" ([a-z]+)[ ,]", self._prose))

    @cached_property
    def _capitals(self) -> frozenset[str]:
        return frozenset(_MID_SENTENCE_CAPITAL.findall(self._prose) + _CAPITAL_PAIR.findall(self._prose))


def _opens_a_sentence(words: list[str]) -> bool:
    first, *rest = (word.lower() for word in words)
    if not rest:
        return first in _OPENERS or first in _CLAUSE_WORDS
    takes_object = rest[0] in JOINING_WORDS and (first in _TOPICS or first.endswith("ing"))
    return first in _OPENERS or takes_object or not _CLAUSE_WORDS.isdisjoint(rest)


def _after_label(text: str) -> str:
    label = LABEL.match(text)
    return text[label.end() :] if label else text

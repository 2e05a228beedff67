"""Quotes: made from passages, checked against the page, and linked back to it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from urllib.parse import quote as percent_encode

from biasindex import method
from biasindex.judge.verdict import Evidence, EvidenceKind
from biasindex.read.document import Document, Passage

_WORDS_AT_EACH_END = 6

_BOTH_SIDES: tuple[EvidenceKind, ...] = ("specific", "vague", "admission")
# What stands under each decided answer. A flag for an absence can show only what was taken back.
KINDS_SHOWN: dict[str, dict[method.Answer, tuple[EvidenceKind, ...]]] = {
    "best_at_everything": {"no": ("credit",), "yes": ("taken_back",)},
    "no_honest_exit": {"no": ("exit",), "yes": ("taken_back",)},
    "no_admitted_weakness": {"no": ("admission",), "yes": ("taken_back",)},
    "vague_attacks": {"no": ("specific",), "yes": ("vague",)},
    "uneven_scrutiny": {"no": _BOTH_SIDES, "yes": _BOTH_SIDES},
}
# The kinds of passage that an answer says the page has. It is not given without quoting one.
RESTS_ON: Mapping[tuple[str, method.Answer], tuple[EvidenceKind, ...]] = {
    ("best_at_everything", "no"): ("credit",),
    ("no_honest_exit", "no"): ("exit",),
    ("no_admitted_weakness", "no"): ("admission",),
    ("vague_attacks", "yes"): ("vague",),
    ("uneven_scrutiny", "yes"): ("specific", "vague"),
}


def clip(text: str) -> str:
    """The longest start of `text` that may be quoted. It gets no ellipsis, so it stays word for word."""
    text = text.strip()
    if len(text) <= method.MAX_QUOTE_CHARS:
        return text
    whole_words, _, _ = text[: method.MAX_QUOTE_CHARS + 1].rpartition(" ")
    return whole_words.rstrip() or text[: method.MAX_QUOTE_CHARS]


def evidence_from(passage: Passage, kind: EvidenceKind) -> Evidence:
    return Evidence(clip(passage.text), kind, clip(passage.row), clip(passage.column))


def is_on_page(evidence: Evidence, document: Document) -> bool:
    quote = evidence.quote
    return bool(quote.strip()) and len(quote) <= method.MAX_QUOTE_CHARS and quote in document.markdown


def verified(
    evidence: Mapping[str, Iterable[Evidence]], document: Document
) -> dict[str, tuple[Evidence, ...]]:
    """Each question's evidence, without repeats and without any quote that the page does not hold."""
    return {
        key: tuple(item for item in dict.fromkeys(items) if is_on_page(item, document))
        for key, items in evidence.items()
    }


def fragment_url(url: str, quote: str) -> str:
    """A link that scrolls to the quote. A long one is given by its ends, which may span blocks."""
    words = quote.split()
    if not words:
        return url
    is_short = len(words) <= 2 * _WORDS_AT_EACH_END
    terms = [words] if is_short else [words[:_WORDS_AT_EACH_END], words[-_WORDS_AT_EACH_END:]]
    address, _, fragment = url.partition("#")
    return f"{address}#{fragment.partition(':~:')[0]}:~:text={','.join(map(_fragment_term, terms))}"


def _fragment_term(words: list[str]) -> str:
    return "%20".join(map(_encoded_word, words))


@lru_cache(maxsize=50_000)
def _encoded_word(word: str) -> str:
    # A bare hyphen marks a prefix or suffix, and `quote` leaves it alone.
    return percent_encode(word, safe="", errors="replace").replace("-", "%2D")

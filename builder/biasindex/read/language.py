"""Whether a page is in another language than English, by its text. In doubt, it is English."""

import re
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

# Words that other languages hardly use. About a tenth of English prose is made of them.
_ENGLISH_WORDS = (
    " the ",
    " and ",
    " with ",
    " that ",
    " you ",
    " your ",
    " are ",
    " it ",
    " has ",
    " this ",
    " from ",
)
_PLAINLY_ENGLISH_SHARE = 0.03
# Filler passes for Latin, and "zxx" is no language at all.
_NOT_FOREIGN = frozenset(["en", "la", "zxx"])
_CODE = re.compile(r"[{}=<>\\_]|\w\(|://")
_LOWER_CASE_WORD = re.compile(r"(?<!\S)[^\W\dA-Z]{2,}")
_OTHER_SCRIPT = re.compile(r"[^\x00-\u024f\W\d]{2}")
_MIN_PROSE_WORDS = 4
_MIN_PROSE_BYTES = 150
_GLANCE_CHARS = 1_500
_MAX_LINES = 100
_MAX_LINE_CHARS = 300
_SURE = 0.5
_FOREIGN_SHARE = 0.7


def is_foreign(text: str, declared: str) -> bool:
    """`declared` is the page's language tag. It only confirms a guess made from tables and scraps."""
    if _is_plainly_english(text[:_GLANCE_CHARS]) and _is_plainly_english(
        text[len(text) // 2 :][:_GLANCE_CHARS]
    ):
        return False
    lines = list(dict.fromkeys(filter(None, map(str.strip, text.replace("|", "\n").split("\n")))))
    prose = list(filter(_is_prose, lines))
    if _is_plainly_english(" ".join(prose).lower()):
        return False
    if sum(len(line.encode()) for line in prose) >= _MIN_PROSE_BYTES:
        sample = prose[:: len(prose) // _MAX_LINES + 1]
        foreign = sum(len(line.encode()) for line in sample if _foreign_language(line))
        return foreign >= _FOREIGN_SHARE * sum(len(line.encode()) for line in sample)
    tag = declared.lower()
    if not tag or tag.startswith("en"):
        return False
    return bool(guess := _foreign_language(" ".join(lines))) and tag.startswith(guess)


def _is_plainly_english(text: str) -> bool:
    """Chinese, Japanese and Thai have few spaces, so their extra bytes stand in for words."""
    words = text.count(" ") + (len(text.encode()) - len(text)) / 4
    return any(
        found > _PLAINLY_ENGLISH_SHARE * words for found in accumulate(map(text.count, _ENGLISH_WORDS))
    )


def _is_prose(line: str) -> bool:
    """Names, figures and code belong to no language."""
    start = line[:_MAX_LINE_CHARS]
    if start.isascii() and start.count(" ") < _MIN_PROSE_WORDS - 1:
        return False
    has_words = len(set(_LOWER_CASE_WORD.findall(start))) >= _MIN_PROSE_WORDS or _OTHER_SCRIPT.search(start)
    return bool(has_words) and len(_CODE.findall(start)) < 2


def _foreign_language(line: str) -> str:
    """The language's code, or nothing for English and for a doubtful line."""
    language, probability = _identifier().classify(line[:_MAX_LINE_CHARS])
    return "" if language in _NOT_FOREIGN or probability < _SURE else str(language)


@cache
def _identifier() -> "LanguageIdentifier":
    """The model takes half a second to load, which plain English never pays."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

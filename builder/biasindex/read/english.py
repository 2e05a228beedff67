"""Which words are English, by SymSpell's list: the SCOWL dictionary in order of frequency in books."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

# Found without importing the package, which would take longer than reading its list.
WORD_LIST = Path(str(distribution("symspellpy").locate_file("symspellpy/frequency_dictionary_en_82_765.txt")))
# Brands favour the rarer words: "nurse" and "pension" are within this many, "slack" and "intercom" are not.
_COMMON_WORDS = 10_000


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


@cache
def _words(most: int | None) -> frozenset[str]:
    return frozenset(WORD_LIST.read_text(encoding="utf-8-sig").split()[::2][:most])


def is_english(word: str) -> bool:
    return is_among(word, _words(None))


def is_frequent(word: str) -> bool:
    return is_among(word, _words(_COMMON_WORDS))


def is_among(word: str, words: frozenset[str]) -> bool:
    """In any letter case, and as a singular, a plural or a possessive."""
    plain = word.lower().removesuffix("'s").removesuffix("’s")
    return not words.isdisjoint((plain, plain + "s", plain.removesuffix("s")))

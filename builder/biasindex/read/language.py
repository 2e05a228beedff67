"""Whether a page is in English."""

import re

_UNDECLARED = frozenset(["", "und", "mul", "zxx", "zz"])
_LANGUAGE_TAG = re.compile(r"([a-z]{2,3})(?:[-_,; ].*)?")
_NOT_LATIN = re.compile(r"[^\x00-\u024f\u1e00-\u1eff\W\d]")
_SAMPLE_CHARS = 600
# Other scripts say more with fewer letters, and their pages name products in Latin ones.
_MIN_LATIN_SHARE = 0.65


def is_english(lang: str, text: str) -> bool:
    """By the declared language and by script. A value that is no language tag counts as undeclared."""
    tag = _LANGUAGE_TAG.fullmatch(lang.lower())
    if tag and tag[1] not in _UNDECLARED | {"en", "eng"}:
        return False
    sample = text[:: len(text) // _SAMPLE_CHARS + 1]
    foreign = len(_NOT_LATIN.findall(sample))
    return not foreign or foreign <= (1 - _MIN_LATIN_SHARE) * sum(map(str.isalpha, sample))

"""English sentence boundaries."""

import re

_BOUNDARY = re.compile(r"""[.!?…]["'”’)\]]{0,3} (?=["'“‘(\[]?([\w$€£✓✗]\w{0,3}))""")
_ABBREVIATION = re.compile(
    r"""(?:^|[\s(])(?:
        (?i:vs?|e\.g|i\.e|eg|ie|cf|approx|incl|excl|esp|est|avg|fig|mrs?|dr|prof|st|jr|sr)
        | Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Ms
        | (?:[A-Z]\.)+[A-Z]
    )\.$""",
    re.VERBOSE,
)
_LONGEST_ABBREVIATION = 12
_NUMBERING = re.compile(r"(?:#?\d{1,3}|[A-Za-z])\.")


def split_sentences(text: str) -> list[str]:
    """Each sentence is a slice of `text`."""
    sentences = []
    start = 0
    for boundary in _BOUNDARY.finditer(text):
        end = boundary.end() - 1
        if _ends_sentence(text, start, end, next_word=boundary[1]):
            sentences.append(text[start:end].strip())
            start = end
    sentences.append(text[start:].strip())
    return [sentence for sentence in sentences if sentence]


def _ends_sentence(text: str, start: int, end: int, next_word: str) -> bool:
    # Brands such as "iDrive" and "n8n" open sentences in lower case.
    if next_word.islower() and next_word.isalpha():
        return False
    if _NUMBERING.fullmatch(text, start + (text[start] == " "), end):
        return False
    if next_word.isdigit() and text.endswith("No.", start, end):
        return False
    return not _ABBREVIATION.search(text, max(0, end - _LONGEST_ABBREVIATION), end)

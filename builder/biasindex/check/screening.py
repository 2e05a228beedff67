"""Telling, without a judge, a file that is plainly no comparison. In doubt, it is judged."""

import re
from pathlib import Path

from biasindex.check.draft_names import other_names
from biasindex.judge.publisher import PublisherNames
from biasindex.judge.verdict import SelfPromotion
from biasindex.read.document import Document, Heading, Table
from biasindex.read.markup_words import name_words

_COMPARES = re.compile(
    r"\b(?:vs(?! code)|versus|alternati\w+|compet\w+|compar\w+|rivals?|unlike|beats?|(?-i:than [A-Z]\w*))\b",
    re.IGNORECASE,
)
_MAY_COMPARE = re.compile(
    r"\b(?:instead|pros|cons|incumbents?|legacy|switch\w*|migrat\w+|best|better|top \d+|why|others?"
    r"|they|their)\b",
    re.IGNORECASE,
)
_COMPARISON_WORD = re.compile(r"vs|versus|compare|comparisons?|alternatives?|competitors?", re.IGNORECASE)
_REDIRECTS = re.compile(r"""http-equiv=["']?refresh""", re.IGNORECASE)
_MAX_SETTINGS_CHARS = 2_000
_RELEASE_NOTES = re.compile(r"\b(?:change ?log|release notes?)\b", re.IGNORECASE)


def is_plainly_no_comparison(
    document: Document, file: Path, typed: str, names: PublisherNames, ranking: SelfPromotion
) -> bool:
    """`typed` is the file's source."""
    if document.skip_reason not in (None, "too_short") or document.truncated or ranking.entries:
        return False
    slug = re.sub(r"[\W_]+", " ", file.parent.name if file.stem in ("index", "page") else file.stem)
    label, text = f"{slug}\n{document.title}", document.markdown
    if any(isinstance(block, Table) for block in document.blocks):
        return False
    names_another = bool(other_names(document, names))
    # A redirect, or Hugo's list of a folder, only leads to other pages.
    if document.skip_reason and not names_another and (file.stem == "_index" or _REDIRECTS.search(typed)):
        return True
    if _COMPARES.search(label) or any(map(_COMPARISON_WORD.fullmatch, file.parent.parts[-2:])):
        return False
    # A layout draws all of such a page, so only its settings can tell what it is.
    if all(isinstance(block, Heading) for block in document.blocks) and has_comparison_word(typed):
        return False
    # A stub or a list of changes may name another product, or compare dates, without being a comparison.
    if document.skip_reason or _RELEASE_NOTES.search(label):
        return not (names_another and (_COMPARES.search(text) or _MAY_COMPARE.search(label)))
    return not (names_another or _COMPARES.search(text) or _MAY_COMPARE.search(f"{label}\n{text}"))


def has_comparison_word(code: str) -> bool:
    """In a path or a page's settings, such as "AcmeVsBolt.tsx"."""
    return any(map(_COMPARISON_WORD.fullmatch, name_words(code[:_MAX_SETTINGS_CHARS])))

"""Telling, without a judge, a file that is plainly no comparison. In doubt, it is judged."""

import re
from pathlib import Path

from biasindex.check.naming import other_names
from biasindex.judge.publisher import PublisherNames
from biasindex.judge.verdict import SelfPromotion
from biasindex.read.document import Document, Table

_COMPARES = re.compile(
    r"\b(?:vs(?! code)|versus|alternati\w+|compet\w+|compar\w+|rivals?|unlike|beats?|(?-i:than [A-Z]\w*))\b",
    re.IGNORECASE,
)
_MAY_COMPARE = re.compile(
    r"\b(?:instead|pros|cons|incumbents?|legacy|switch\w*|migrat\w+|best|better|top \d+|why|others?"
    r"|they|their)\b",
    re.IGNORECASE,
)
_RELEASE_NOTES = re.compile(r"\b(?:change ?log|release notes?)\b", re.IGNORECASE)


def is_plainly_no_comparison(
    document: Document, file: Path, names: PublisherNames, ranking: SelfPromotion
) -> bool:
    if document.skip_reason not in (None, "too_short") or document.truncated or ranking.entries:
        return False
    slug = re.sub(r"[\W_]+", " ", file.parent.name if file.stem in ("index", "page") else file.stem)
    label, text = f"{slug}\n{document.title}", document.markdown
    if _COMPARES.search(label) or any(isinstance(block, Table) for block in document.blocks):
        return False
    names_another = bool(other_names(document, names))
    # A stub or a list of changes may name another product, or compare dates, without being a comparison.
    if document.skip_reason or _RELEASE_NOTES.search(label):
        return not (names_another and (_COMPARES.search(text) or _MAY_COMPARE.search(label)))
    return not (names_another or _COMPARES.search(text) or _MAY_COMPARE.search(f"{label}\n{text}"))

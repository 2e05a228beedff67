"""What the store keeps of a text, so that a build with no text can tell whether a correction still holds."""

import hashlib
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from urllib.parse import unquote

import numpy as np

from biasindex import method
from biasindex.formatting import bare_url
from biasindex.rank.index import Correction
from biasindex.read.document import Document, Table
from biasindex.store.records import Observation
from biasindex.update.cache import Cache
from biasindex.update.subjects import Subject

_DATE_WORDS = """january february march april may june july august september october november december
monday tuesday wednesday thursday friday saturday sunday""".split()
# Date stamps, bylines' dates and counters are made of these and numbers. None of them can turn a claim round.
_STAMP_WORDS = frozenset(_DATE_WORDS + [word[:3] for word in _DATE_WORDS]).union(
    """sept today yesterday ago a an just now second seconds min mins minute minutes hour hours day days week
    weeks month months year years am pm utc gmt last first originally recently updated update published posted
    modified edited revised reviewed checked verified generated copyright this page post article was date
    on at in as of and read reading time views comments likes shares version""".split()
)
_WORD = re.compile(r"\w+")
_YEAR = re.compile(r"20\d\d")
_SALTS = np.frombuffer(hashlib.shake_128(b"sketch").digest(8 * method.SKETCH_DIGITS), "<u8")[:, None]
_PLAIN_MARKS = str.maketrans("‘’“”", "''\"\"")


def wording_hash(document: Document) -> str:
    """The same for texts that differ only in dates, counters, punctuation or letter case."""
    return _digest(_wording(document))


def holds_quote(document: Document, quote: str, column: str = "") -> bool:
    """A table row says something else under another header, so its `column` must be there too."""
    text = _plain(document.markdown)
    return _plain(quote) in text and _plain(column) in text


def with_text_digests(
    pages: list[Observation], subjects: Iterable[Subject], corrections: Iterable[Correction], cache: Cache
) -> list[Observation]:
    known = {subject.company.domain: subject.known for subject in subjects}
    columns = {made.quote: made.column for made in corrections if made.quote}
    quotes_at = defaultdict[str, set[str]](set)
    for made in corrections:
        quotes_at[_address(made.url)].add(made.quote)
    # A page that has moved, or that is a copy, hands its quotes on.
    quotes_of = defaultdict[object, set[str]](set)
    for seen in pages:
        before = known[seen.domain].get(seen.url)
        own = quotes_at.get(_address(seen.url), set()) | quotes_at.get(_address(seen.final_url or ""), set())
        if own := own.union((before and before.quotes_found) or ()):
            quotes_of[seen.domain, seen.text_group or seen.url] |= own

    def digested(seen: Observation) -> Observation:
        if seen.last_read or not (seen.verdict_key and seen.text_hash):
            return seen
        quotes = sorted(quotes_of.get((seen.domain, seen.text_group or seen.url), set()) & columns.keys())
        before = known[seen.domain].get(seen.url)
        if before and before.sketch and before.text_hash == seen.text_hash and not quotes:
            return seen._replace(wording_hash=before.wording_hash, sketch=before.sketch)
        document = cache.document(seen.text_hash)
        words = _wording(document)
        found = {quote: holds_quote(document, quote, columns[quote]) for quote in quotes}
        return seen._replace(wording_hash=_digest(words), sketch=_sketch(words), quotes_found=found or None)

    return [digested(seen) for seen in pages]


def _wording(document: Document) -> list[str]:
    """A table's figures count, since they can decide who wins a row."""
    rows = (row for block in document.blocks if isinstance(block, Table) for row in block.rows)
    figures = [word for row in rows for word in _WORD.findall(" ".join(row)) if word.isdigit()]
    words = _WORD.findall(document.markdown.casefold())
    return [word for word in words if word.isalpha() and word not in _STAMP_WORDS] + [
        figure for figure in figures if not _YEAR.fullmatch(figure)
    ]


def _digest(words: list[str]) -> str:
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:16]


def _sketch(words: list[str]) -> str:
    """A MinHash of the word pairs, a hex digit each: the more digits differ, the more has changed."""
    pairs = {zlib.crc32(f"{one} {other}".encode()) for one, other in pairwise(["", *words, ""])}
    hashed = (np.fromiter(pairs, np.uint64) + _SALTS) * (_SALTS | np.uint64(1))
    return "".join(f"{lowest >> 32 & 15:x}" for lowest in hashed.min(axis=1).tolist())


def _plain(text: str) -> str:
    return " ".join(text.translate(_PLAIN_MARKS).replace("\\|", "|").split())


def _address(url: str) -> str:
    """As the `address` macro of rank/sql/macros.sql."""
    return bare_url(unquote(url).lower()).partition("#")[0].rstrip("/")

"""What a page may cost. The parser's time is quadratic in nesting and in one tag's attributes."""

import re
from collections import defaultdict

MAX_PAGE_MEGABYTES = 10
MAX_PAGE_BYTES = MAX_PAGE_MEGABYTES * 2**20
MAX_TAGS = 400_000
MAX_DEPTH = 400
MAX_UNCLOSED_TAGS = 2_000
MAX_ATTRIBUTES = 500
MAX_COLUMNS = 100
# The parser opens every unclosed <b> or <font> again in each later paragraph.
_MAX_REOPENED_TAGS = 1_000_000
_HARMLESS_TAGS = 2_000
_HARMLESS_TAG_BYTES = 10_000

_ATTRIBUTE = rb"""[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+))?+"""
_CROWDED_TAG = re.compile(rb"[a-zA-Z][^\s/>]*+(?:%s){%d}" % (_ATTRIBUTE, MAX_ATTRIBUTES + 1))
_TAG = re.compile(
    rb"""<(?:
        !--(?:[^>]*+>)+?(?<=-->) | !--.*
        | (?:script|style)\b[^<]*+(?:<(?!/s(?:cript|tyle))[^<]*+)*+
        | (?:path|circle|rect|line|polyline|polygon|ellipse|stop|use|fe[a-z]++)\b[^<>]*+(?<=/)>
        | (/?[a-zA-Z][^\s/><]*+)
    )""",
    re.VERBOSE | re.DOTALL,
)
_CLOSE_THEMSELVES = frozenset(
    b"area base br col embed hr img input link meta param source track wbr "
    b"a p li dd dt td th tr tbody thead option html head body".split()
)
_FORMATTING = frozenset(b"b big code em font i nobr s small strike strong tt u".split())


class PastLimit(Exception):
    """The page is too large or too deeply nested to read."""


def check_markup(markup: bytes) -> None:
    """Refuse, before parsing, what would take the parser minutes or gigabytes."""
    pieces = markup.split(b"<", MAX_TAGS)
    if len(pieces) > MAX_TAGS:
        raise PastLimit
    if any(_CROWDED_TAG.match(piece) for piece in pieces if len(piece) > _HARMLESS_TAG_BYTES):
        raise PastLimit
    if len(pieces) > _HARMLESS_TAGS:
        _check_nesting([tag for tag in _TAG.findall(markup) if tag])


def _check_nesting(tags: list[bytes]) -> None:
    unclosed: dict[bytes, int] = defaultdict(int)
    total = formatting = 0
    for tag in b" ".join(tags).lower().split():
        if tag in _CLOSE_THEMSELVES:
            continue
        if tag[0] != 0x2F:
            unclosed[tag] += 1
            total += 1
            formatting += tag in _FORMATTING
            if total > MAX_UNCLOSED_TAGS or formatting * len(tags) > _MAX_REOPENED_TAGS * 5:
                raise PastLimit
        elif unclosed[name := tag[1:]]:
            unclosed[name] -= 1
            total -= 1
            formatting -= name in _FORMATTING

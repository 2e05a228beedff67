"""What a page may cost. The parser's time is quadratic in nesting and in one tag's attributes."""

import re
from collections import Counter
from collections.abc import Iterator

MAX_PAGE_MEGABYTES = 10
MAX_PAGE_BYTES = MAX_PAGE_MEGABYTES * 2**20
MAX_MARKDOWN_CHARS = 1_000_000
MAX_TAGS = 200_000
MAX_DEPTH = 400
MAX_UNCLOSED_TAGS = 2_000
MAX_ATTRIBUTES = 1_000
MAX_COLUMNS = 100
# The parser opens every unclosed <b> or <font> again in each later paragraph.
_MAX_REOPENED_TAGS = 4_000_000
_HARMLESS_TAGS = 3_000
_HARMLESS_PLAIN_TAGS = 12_000
_TAGS_AT_A_TIME = 500
_HARMLESS_TAG_BYTES = 10_000

_ATTRIBUTE = rb"""[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+))?+"""
_CROWDED_TAG = re.compile(rb"</?[a-zA-Z][^\s/>]*+(?:%s){%d}" % (_ATTRIBUTE, MAX_ATTRIBUTES + 1))
_NOT_MARKUP = re.compile(
    rb"""<(?:
        !--(?:[^>]*+>)+?(?<=-->) | !--.*
        | (?:script|style)\b[^<]*+(?:<(?!/s(?:cript|tyle))[^<]*+)*+
    )""",
    re.VERBOSE | re.DOTALL,
)
_TAG = re.compile(rb"<(/?[a-zA-Z][^\s/><]*+)")
_EMPTY_SHAPE = re.compile(rb"<(?:path|circle|rect|line|poly|ellipse|stop|use|fe|g|image)[^<>]*+(?<=/)>")
_CLOSE_THEMSELVES = frozenset(
    b"area base br col embed hr img input link meta param source track wbr "
    b"a p li dd dt td th tr tbody thead option html head body".split()
)
_FORMATTING = frozenset(b"b big code em font i nobr s small strike strong tt u".split())
# Of identical formatting tags the parser keeps three, so only those with attributes can pile up.
_STYLED_FORMATTING = re.compile(rb"<(?=[bcefinstuBCEFINSTU])(?i:%s)[\s/]" % b"|".join(sorted(_FORMATTING)))


class PastLimit(Exception):
    """The page is too large or too deeply nested to read."""


def check_markup(markup: bytes) -> None:
    """Refuse, before parsing, what would take the parser minutes or gigabytes."""
    tags = markup.count(b"<")
    if tags > MAX_TAGS:
        raise PastLimit
    # Each quick test clears most pages. The slow one behind it leaves out scripts, where "a<b" is no tag.
    if _has_crowded_tag(markup) and _has_crowded_tag(_NOT_MARKUP.sub(b"", markup)):
        raise PastLimit
    if tags > _HARMLESS_PLAIN_TAGS or (
        tags > _HARMLESS_TAGS and tags * len(_STYLED_FORMATTING.findall(markup)) > _MAX_REOPENED_TAGS
    ):
        bare = _EMPTY_SHAPE.sub(b"", _NOT_MARKUP.sub(b"", markup))
        _check_nesting(b" ".join(_TAG.findall(bare)).lower().split())


def _has_crowded_tag(markup: bytes) -> bool:
    return any(_CROWDED_TAG.match(markup, start) for start in _long_stretches(markup))


def _long_stretches(markup: bytes) -> Iterator[int]:
    """Where each "<" stands that no other follows for a long way."""
    position = 0
    while 0 <= position < len(markup) - _HARMLESS_TAG_BYTES:
        last = markup.rfind(b"<", position + 1, position + _HARMLESS_TAG_BYTES)
        if last < 0:
            yield position
            last = markup.find(b"<", position + 1)
        position = last


def _check_nesting(tags: list[bytes]) -> None:
    unclosed: Counter[bytes] = Counter()
    for start in range(0, len(tags), _TAGS_AT_A_TIME):
        for tag, count in Counter(tags[start : start + _TAGS_AT_A_TIME]).items():
            if (name := tag.removeprefix(b"/")) not in _CLOSE_THEMSELVES:
                unclosed[name] += count if name == tag else -count
        # An end tag with nothing to close earns no credit.
        unclosed = +unclosed
        reopened = len(tags) * sum(unclosed[name] for name in _FORMATTING.intersection(unclosed))
        if unclosed.total() > MAX_UNCLOSED_TAGS or reopened > _MAX_REOPENED_TAGS:
            raise PastLimit

"""What a page may cost. The parser's time is quadratic in nesting and in one tag's attributes."""

import re
from collections import Counter
from collections.abc import Iterator

MAX_PAGE_MEGABYTES = 10
MAX_PAGE_BYTES = MAX_PAGE_MEGABYTES * 2**20
MAX_MARKDOWN_CHARS = 300_000
MAX_TAGS = 150_000
MAX_DEPTH = 400
MAX_ATTRIBUTES = 1_000
MAX_COLUMNS = 100
# Elements tried against selectors.
MAX_STYLE_STEPS = 50_000_000

# At each tag the parser may search every unclosed one, and copy every unclosed <b> or <font>.
_MAX_SEARCHES = 1_000_000_000
_MAX_COPIES = 2_000_000
_FORMATTING = frozenset(b"b big code em font i nobr s small strike strong tt u".split())
_NEVER_NEST = frozenset(b"br hr img meta p".split())
_TAGS_AT_A_TIME = 200

# Most pages are cleared by their size, without a look at each tag.
_FEW_TAGS = 2_500
_FEW_PLAIN_TAGS = 20_000
_SHORT_TAG_BYTES = 10_000
# Of identical formatting tags the parser keeps three, so only those with attributes can pile up.
_STYLED_FORMATTING = re.compile(rb"<(?=[bcefinstuBCEFINSTU])(?i:%s)[\s/]" % b"|".join(sorted(_FORMATTING)))

_NAME = rb"/?[a-zA-Z][^\s/>]*+"
_ATTRIBUTE = rb"""[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+))?+"""
_CROWDED_TAG = re.compile(rb"<%s(?:%s){%d}" % (_NAME, _ATTRIBUTE, MAX_ATTRIBUTES + 1))
_TAG = re.compile(
    rb"""<(?:
        !--(?:[^>]*+>)+?(?<=-->) | !--.*
        | (?i:script|style)[\s>][^<]*+(?:<(?!/(?i:script|style))[^<]*+)*+
        | (%s)(?:%s){0,%d}+[\s/]*+([^>]?)
    )"""
    % (_NAME, _ATTRIBUTE, MAX_ATTRIBUTES),
    re.VERBOSE | re.DOTALL,
)


class PageTooLarge(Exception):
    """The page is too large or too deeply nested to read."""


def check_markup(markup: bytes) -> None:
    """Refuse, before parsing, what would take the parser minutes or gigabytes."""
    count = markup.count(b"<")
    if count > MAX_TAGS:
        raise PageTooLarge
    if (
        count > _FEW_PLAIN_TAGS
        or (count > _FEW_TAGS and count * len(_STYLED_FORMATTING.findall(markup)) > _MAX_COPIES)
        or any(_CROWDED_TAG.match(markup, start) for start in _long_stretches(markup))
    ):
        tags = _TAG.findall(markup)
        if any(further_attribute for _, further_attribute in tags):
            raise PageTooLarge
        _check_nesting([name.lower() for name, _ in tags if name])


def _long_stretches(markup: bytes) -> Iterator[int]:
    """Where each "<" stands that no other follows for a long way."""
    position = 0
    while 0 <= position < len(markup) - _SHORT_TAG_BYTES:
        last = markup.rfind(b"<", position + 1, position + _SHORT_TAG_BYTES)
        if last < 0:
            yield position
            last = markup.find(b"<", position + 1)
        position = last


def _check_nesting(tags: list[bytes]) -> None:
    unclosed: Counter[bytes] = Counter()
    for start in range(0, len(tags), _TAGS_AT_A_TIME):
        for tag, count in Counter(tags[start : start + _TAGS_AT_A_TIME]).items():
            if (name := tag.removeprefix(b"/")) not in _NEVER_NEST:
                unclosed[name] += count if name == tag else -count
        # An end tag with nothing to close earns no credit.
        unclosed = +unclosed
        formatting = sum(unclosed[name] for name in _FORMATTING.intersection(unclosed))
        if len(tags) * unclosed.total() > _MAX_SEARCHES or len(tags) * formatting > _MAX_COPIES:
            raise PageTooLarge

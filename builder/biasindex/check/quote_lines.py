"""Finding the line of a file on which a quote stands."""

import html
import re
from collections.abc import Iterator
from functools import cached_property

_WORD = re.compile(r"[^\W_]+")
_ENTITY = re.compile(r"&#?\w{1,30};")
# What a visitor doesn't read: front matter, scripts, comments, tags and the targets of links.
_MARKUP = re.compile(
    r"""\A\s*+(---|\+\+\+)[ \t]*+\n.*?\n\1
    | <(script|style|title)\b.*?(?:</\2>|\Z) | <!--.*?(?:-->|\Z) | </?[a-z][^<>]*+> | \]\([^()\s]*+\)""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
# A sentence, a cell or a value, rather than the same words inside a longer one.
_WHOLE = r"""(?:^|(?<=[|"'`.:!?*#>\[-]))[ \t]*+(?P<words>{})(?=[ \t]*+(?:$|[^\w\s]))"""
_ANYWHERE = r"(?<![^\W_])(?P<words>{})(?![^\W_])"
_WORDS_TRIED = (8, 4)


class QuoteLocator:
    """A page as it was typed, in UTF-8. Words are matched whatever stands between them."""

    def __init__(self, markup: bytes = b"") -> None:
        self._markup = markup

    def line_of(self, quote: str, row: str = "") -> int | None:
        """A table cell is looked for from its `row` label on."""
        found = self._find(quote, self.line_of(row) or 1 if row else 1)
        return found or (self.line_of(row) if row else None)

    def _find(self, quote: str, first_line: int) -> int | None:
        for words in filter(None, _needles(quote)):
            for text in self._texts:
                rest = text.split("\n", first_line - 1)[-1]
                for shape in (_WHOLE, _ANYWHERE):
                    if match := re.search(shape.format(r"[\W_]*+".join(words)), rest, re.MULTILINE):
                        return first_line + rest.count("\n", 0, match.start("words"))
        return None

    @cached_property
    def typed(self) -> str:
        return re.sub(r"\r\n?", "\n", self._markup.decode("utf-8-sig", errors="replace"))

    @cached_property
    def _texts(self) -> tuple[str, str]:
        """The prose alone, and then everything, since a component's text may be in its tag."""
        prose = _MARKUP.sub(lambda markup: "|" + "\n" * markup[0].count("\n"), self.typed)
        return _unescaped(prose), _unescaped(self.typed)


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\n", " "), text)


def _needles(quote: str) -> Iterator[list[str]]:
    """The whole quote, then parts of it: the reader puts words for icons, and leaves hidden ones out."""
    words = _WORD.findall(quote)
    yield words
    yield _WORD.findall(quote.partition(" | ")[0])
    for count in _WORDS_TRIED:
        yield words[:count]
        yield words[-count:]

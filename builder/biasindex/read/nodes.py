"""Steps through a parsed page."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from selectolax.lexbor import LexborNode

from biasindex.read.limits import MAX_DEPTH, PageTooLarge

Attributes = dict[str, str | None]

# Nothing in these is text that a visitor reads.
UNREAD = frozenset(
    """-comment script style noscript iframe select textarea input source link meta video audio object
    canvas title datalist noembed noframes progress meter rp""".split()
)
_MAX_GAP = 20


def elements_in(parent: LexborNode) -> list[LexborNode]:
    return [node for node in parent.iter() if node.is_element_node]


def elements_before(node: LexborNode) -> Iterator[LexborNode]:
    """Nearest first."""
    return _elements_along(node, attrgetter("prev"))


def elements_after(node: LexborNode) -> Iterator[LexborNode]:
    return _elements_along(node, attrgetter("next"))


def _elements_along(
    node: LexborNode, step: Callable[[LexborNode], LexborNode | None]
) -> Iterator[LexborNode]:
    """A long run of text ends the search, or each of many removed elements would cross it again."""
    gap = 0
    while gap < _MAX_GAP and (sibling := step(node)) is not None:
        node = sibling
        gap = 0 if node.is_element_node else gap + 1
        if not gap:
            yield node


def ancestors(node: LexborNode) -> Iterator[LexborNode]:
    parent = node.parent
    for _ in range(MAX_DEPTH):
        if parent is None or not parent.is_element_node:
            return
        yield parent
        parent = parent.parent
    raise PageTooLarge


def has_own_text(node: LexborNode) -> bool:
    return bool(node.text(deep=False, strip=True))

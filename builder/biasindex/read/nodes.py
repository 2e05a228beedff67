"""Steps through a parsed page."""

from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from biasindex.read.limits import MAX_DEPTH, PastLimit


def elements_in(parent: LexborNode) -> list[LexborNode]:
    return [node for node in parent.iter() if node.is_element_node]


def elements_before(node: LexborNode) -> Iterator[LexborNode]:
    """Nearest first."""
    sibling = node.prev
    while sibling is not None:
        if sibling.is_element_node:
            yield sibling
        sibling = sibling.prev


def elements_after(node: LexborNode) -> Iterator[LexborNode]:
    sibling = node.next
    while sibling is not None:
        if sibling.is_element_node:
            yield sibling
        sibling = sibling.next


def ancestors(node: LexborNode) -> Iterator[LexborNode]:
    parent = node.parent
    for _ in range(MAX_DEPTH):
        if parent is None or not parent.is_element_node:
            return
        yield parent
        parent = parent.parent
    raise PastLimit


def has_own_text(node: LexborNode) -> bool:
    return bool(node.text(deep=False, strip=True))

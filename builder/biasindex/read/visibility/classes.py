"""A page's elements by their classes. One pass serves every question, since a query costs a pass each."""

from collections.abc import Iterator
from itertools import compress

from selectolax.lexbor import LexborHTMLParser, LexborNode


class Classes:
    """`names` are all that the page uses."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self._nodes = tree.css("[class]")
        self._attributes = [node.attrs["class"] or "" for node in self._nodes]
        self._distinct = set(self._attributes)
        self.names = set(" ".join(self._distinct).split())
        self._listed = " ".join(self.names)

    def __len__(self) -> int:
        return len(self._nodes)

    def names_with(self, *parts: str) -> set[str]:
        return {name for part in parts if part in self._listed for name in self.names if part in name}

    def elements(self, names: set[str]) -> Iterator[tuple[LexborNode, set[str]]]:
        """Those that have any of these classes, each with the ones that it has."""
        found = {each: own for each in self._distinct if names and (own := names.intersection(each.split()))}
        for node, each in compress(
            zip(self._nodes, self._attributes, strict=True), map(found.get, self._attributes if found else ())
        ):
            yield node, found[each]

"""Where a page's content is, and what around it is clutter. In doubt, content stays."""

import re

from selectolax.lexbor import LexborNode

_CLUTTER_TAGS = frozenset(["nav", "footer", "aside", "form", "dialog", "header"])
_CLUTTER_ROLES = frozenset(
    "navigation contentinfo banner search menu menubar dialog alertdialog complementary".split()
)
_CLUTTER_NAMES = re.compile(
    r"cookie|consent|onetrust|breadcrumb|related|newsletter|sidebar|navbar|navigation|footer|popup|modal|"
    r"share|sharing|social|pagination|menu|comments|author"
)


class Clutter:
    def __init__(self, root: LexborNode) -> None:
        self._size = len(root.text(strip=True))
        self._whole = root.tag == "body"

    def holds(self, node: LexborNode, tag: str, attributes: dict[str, str | None]) -> bool:
        if tag == "header" and not self._whole:
            return False
        if not (
            tag in _CLUTTER_TAGS
            or attributes.get("role") in _CLUTTER_ROLES
            or _CLUTTER_NAMES.search(f"{attributes.get('class')} {attributes.get('id')}".lower())
        ):
            return False
        if tag == "nav":
            return True
        return len(node.text(strip=True)) < 0.4 * self._size and not node.css_first("h1, table")


def find_content(body: LexborNode) -> LexborNode:
    found = body.css("main") or body.css("article") or [body]
    return max(found[:200], key=lambda node: len(node.text(strip=True))) if len(found) > 1 else found[0]

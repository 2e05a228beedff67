"""Telling a tick or a cross from an icon's label, file name or class. In doubt, it is not told."""

import re
from functools import lru_cache
from itertools import islice
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from biasindex.read.ticks import CROSS, DOUBTS, TICK, UNTOLD, is_label, mark_named

_LABELS = ("alt", "aria-label", "title")
# A script that loads pictures late keeps the real address in an attribute of its own.
_FILES = ("src", "srcset", "href", "lazy", "original")
ICONS = "img, svg, i, [class*=icon]"
_NAMES = ("data-icon", "data-lucide", "data-feather", "data-testid", "icon", "name")
_PICTURES = frozenset(["img", "svg", "i"])
_ICON_CLASS = re.compile(r"icon|material-symbols|\b(?:fa[srlb]?|bi|mdi|ri|ph|bx)\b", re.I)
_BARE_ICON_CLASSES = frozenset("check checkmark check-mark tick cross crossmark cross-mark yes no".split())
_FILE_NOISE = re.compile(r"[0-9a-f]{8,}|(?<![a-z])v\d+|\..*")
_SIZE_IN_SET = re.compile(r" [\d.]{1,6}[wx](?:,|$)|, ")
_GREYED_OUT = re.compile(
    r"(?<![a-z])(?:disabled|inactive|partial|partially|half|off|not|unavailable)(?![a-z:])"
)
_MAX_ICON_PARTS = 12
_MAX_ICON_ALT_CHARS = 30


def is_font_icon(node: LexborNode, tag: str) -> bool:
    """An icon font's <i> or <span> is empty, or holds only its glyph's name."""
    classes = node.attributes.get("class")
    if not classes:
        return False
    if node.first_child is None:
        return tag == "i" or "icon" in classes or "fa-" in classes or classes in _BARE_ICON_CLASSES
    return "material-icons" in classes or "material-symbols" in classes


def read_icon(node: LexborNode) -> str:
    """TICK, CROSS or UNTOLD, for an icon in running text. Nothing for a photograph."""
    attributes = node.attributes
    if len(attributes.get("alt") or "") > _MAX_ICON_ALT_CHARS or _is_wide(attributes.get("width") or ""):
        return ""
    parts = [node, *[part for part in node.iter() if part.tag in ("use", "title")]]
    return _read(parts, set())[:1] or UNTOLD


def _is_wide(width: str) -> bool:
    return len(width) > 2 and width.isdigit()


def read_cell_icon(cell: LexborNode, mark: str) -> str:
    """A cell that has no text but `mark`, if that: a mark, UNTOLD and the picture's label, or nothing.

    The icon's wrappers count too: one named "not-included" may grey out a tick.
    """
    elements = (part for part in cell.traverse() if part.is_element_node and part.tag != "path")
    parts = list(islice(elements, _MAX_ICON_PARTS))
    has_picture = any(
        part.tag in _PICTURES or _ICON_CLASS.search(part.attrs.get("class") or "") for part in parts
    )
    return _read(parts, {mark}) or (UNTOLD if has_picture else "")


def _read(parts: list[LexborNode], found: set[str]) -> str:
    """What an icon says of itself outranks its file name and its classes, which must all agree."""
    labels: list[str] = []
    for part in parts:
        attributes = part.attributes
        tag = part.tag
        if tag == "title" or (tag in ("i", "span") and part.first_child):
            labels.append(part.text(deep=False))
        for key, value in attributes.items():
            if not value:
                continue
            if key == "class":
                found.update(_marks_in_classes(value))
            elif key in _LABELS:
                labels.append(value)
            elif key.endswith(_FILES) and tag != "a":
                found.add(mark_named(_file_name(value)))
            elif key in _NAMES:
                found.add(mark_named(value))
        if tag == "input" and attributes.get("type") == "checkbox":
            found.add(TICK if "checked" in attributes else UNTOLD)
    found.discard("")
    return _decide([" ".join(label.split()) for label in labels], found) if labels or found else ""


def _decide(labels: list[str], found: set[str]) -> str:
    if said := {mark_named(label) for label in labels} & {TICK, CROSS}:
        return said.pop() if len(said) == 1 else UNTOLD
    label = next(filter(is_label, labels), "")
    hedged = not DOUBTS.isdisjoint(label.lower().split())
    if len(found) == 1 and UNTOLD not in found and not hedged:
        return found.pop()
    return UNTOLD + label if label or found else ""


@lru_cache(maxsize=512)
def _marks_in_classes(classes: str) -> frozenset[str]:
    # "clear" is far more often a float's end than a cross.
    marks = {mark_named(_own_name(name)) for name in classes.split() if name != "clear"}
    if _GREYED_OUT.search(classes) and CROSS not in marks:
        marks.add(UNTOLD)
    return frozenset(marks)


def _own_name(class_name: str) -> str:
    """The "tick" of BEM's "plans__tick" and of a CSS module's "Plans_tick__a1b2c"."""
    before, _, after = class_name.rpartition("__")
    return before.rpartition("_")[2] if "_" in before else after


def _file_name(address: str) -> str:
    if address.startswith("data:"):
        return ""
    address = _SIZE_IN_SET.split(address, maxsplit=1)[0]
    # An image service takes the file's address as a parameter.
    path = unquote(address.partition("url=")[2].partition("&")[0]) or address
    name = path.rpartition("#")[2].partition("?")[0].rpartition("/")[2]
    return _FILE_NOISE.sub(" ", name[:200].replace("%20", " "))

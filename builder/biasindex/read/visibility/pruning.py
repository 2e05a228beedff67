"""Taking out of a page what is hidden, struck out or a copy, and setting its superscripts apart."""

from collections.abc import Iterable
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from biasindex.read.icons import ICONS
from biasindex.read.nodes import ancestors, elements_after, elements_before, has_own_text
from biasindex.read.ticks import CROSS, RAISED, TICK, mark_named
from biasindex.read.visibility.cascade import Cascade
from biasindex.read.visibility.classes import Classes
from biasindex.read.visibility.css import Css
from biasindex.read.visibility.looks import Look, may_have_look, utilities_among
from biasindex.read.visibility.openers import Openers, fades_in

_BY_TAG = {"s": Look.STRUCK, "del": Look.STRUCK, "strike": Look.STRUCK, "sup": Look.RAISED}
# A page hides itself only while it loads. The others hold no text.
_LEFT_ALONE = frozenset("html body head iframe noscript select".split())
_TELLING_WHEN_EMPTY = frozenset(["img", "svg", "i", "span", "td", "th"])
_CELLS = ("td", "th")
# Webflow sends every variant of a part, and nothing ever shows the unused ones.
_UNUSED_VARIANT = "w-condition-invisible"
_FOR_SOME_SCREENS = ("hidd", "hide", "mobile", "tablet", "desktop", "d-none")
_BULLETS = "✓✔✅\ufe0f• "
_ORDINAL_ENDINGS = frozenset(["st", "nd", "rd", "th"])
_MAX_LABEL_CHARS = 40
_MAX_PARTS = 10
_DEPTH_SAMPLING = 100
_MAX_RAISED_CHARS = 20

Found = tuple[LexborNode, Look]


def keep_what_is_seen(tree: LexborHTMLParser, css: Css, *, has_programs: bool) -> None:
    """Nodes are detached, never freed, so one inside a part that has gone is still safe to look at."""
    if (body := tree.body) is None:
        return
    classes = Classes(tree)
    sheet = Cascade(tree, css, classes.names, len(classes))
    suspects = sheet.targets + body.css("[hidden], [popover], s, del, strike, sup")
    suspects += (node for node in body.css("[style]") if may_have_look(node.attrs["style"] or ""))
    utilities, for_screens = utilities_among(classes), classes.names_with(*_FOR_SOME_SCREENS)
    marked = list(classes.elements(utilities | for_screens))
    suspects += (node for node, names in marked if names & utilities)
    # Each suspect's text is looked at, which nesting would multiply. Too deep a one raises PageTooLarge.
    for node in suspects[_DEPTH_SAMPLING::_DEPTH_SAMPLING]:
        list(ancestors(node))
    found = {node.mem_id: (node, look) for node in suspects if (look := _look(node, sheet, has_programs))}
    _apply(found.values(), Openers(body, found, has_programs=has_programs))
    _drop_copies([(node, screens) for node, names in marked if (screens := names & for_screens)])


def _look(node: LexborNode, sheet: Cascade, has_programs: bool) -> Look | None:
    tag = node.tag or ""
    if tag in _LEFT_ALONE or (node.first_child is None and tag not in _TELLING_WHEN_EMPTY):
        return None
    look, style = sheet.look(node)
    if look is Look.ILLEGIBLE:
        is_seen = not has_own_text(node) and (not node.text(strip=True) or sheet.restyles_inside(node))
    elif look is Look.FADED:
        # Scripts fade whole sections in, often with no sign of it in the markup.
        is_seen = fades_in(node, style) or (has_programs and not has_own_text(node))
    else:
        is_seen = look is None or (look is Look.BLANK and fades_in(node, style))
    return _BY_TAG.get(tag) if is_seen else look


def _apply(found: Iterable[Found], openers: Openers) -> None:
    """All is decided before anything is moved."""
    for node, look in [pair for pair in found if not _is_reachable(*pair, openers)]:
        if look is Look.RAISED:
            _set_apart(node)
        elif look is Look.STRUCK:
            _strike(node)
        elif look in (Look.SPOKEN, Look.ILLEGIBLE) and _keep_as_label(node):
            pass
        elif look is Look.ABSENT or (look is Look.SPOKEN and node.tag not in _CELLS):
            node.decompose(recursive=False)
        else:
            _empty(node)


def _is_reachable(node: LexborNode, look: Look, openers: Openers) -> bool:
    is_unused = _UNUSED_VARIANT in (node.attrs.get("class") or "")
    if is_unused or look not in (Look.ABSENT, Look.BLANK, Look.FADED):
        return False
    # Of two icons in one place, only the present one counts.
    return (node.tag in _CELLS or bool(node.text(strip=True))) and openers.can_open(node)


def _empty(node: LexborNode) -> None:
    """The box stays, since it may be a table's cell."""
    if node.tag in ("img", "svg", "i"):
        node.decompose(recursive=False)
        return
    for child in list(node.iter(include_text=True)):
        child.decompose(recursive=False)
    for name in list(node.attributes):
        if "span" not in name and name != "role":
            del node.attrs[name]


def _keep_as_label(node: LexborNode) -> bool:
    """A few words for screen readers say what an icon means. True if they stay, in the icon's place."""
    parent, label = node.parent, node.text(strip=True)
    if parent is None or not 0 < len(label) <= _MAX_LABEL_CHARS:
        return False
    is_mark = mark_named(label.rstrip(":.")) in (TICK, CROSS)
    beside = [*islice(elements_before(node), 1), *islice(elements_after(node), 1)]
    icon = next(
        (found for near in beside if (found := near.css_first(ICONS)) and not near.text(strip=True)), None
    )
    if _is_all_of(parent, label):
        return is_mark or icon is not None
    if is_mark and icon is not None:
        icon.attrs["aria-label"] = label.rstrip(":.")
    return False


def _strike(node: LexborNode) -> None:
    """Struck-out text no longer holds. A cell that only says "Included", struck out, says no."""
    text = node.text(strip=True)
    cell = next((box for box in (node, *islice(ancestors(node), 2)) if box.tag in _CELLS), None)
    denies = mark_named(text) == TICK and _is_all_of(cell, text)
    # What stays of a feature's line must not be its tick.
    line = next((box for box in islice(ancestors(node), 2) if box.tag in ("li", *_CELLS)), None)
    emptied = line if line and _is_all_of(line, text, but=_BULLETS) else node
    _empty(emptied)
    emptied.insert_child(CROSS if denies else "")


def _is_all_of(box: LexborNode | None, text: str, but: str = "") -> bool:
    """Whether a small box has no other text."""
    if box is None or any(islice(box.iter(), _MAX_PARTS, None)):
        return False
    return box.text(strip=True).strip(but) == text


def _set_apart(node: LexborNode) -> None:
    """So that $9 with a raised 99 is not $999. "1st" and "Acme®" stay whole."""
    text = node.text(strip=True)
    is_short = len(text) <= _MAX_RAISED_CHARS and node.tag not in _CELLS
    if is_short and text[:1].isalnum() and text.lower() not in _ORDINAL_ENDINGS:
        following = node.next.text_content if node.next else None
        node.replace_with(RAISED + text + " " * (following or "")[:1].isalnum())


def _drop_copies(marked: list[tuple[LexborNode, set[str]]]) -> None:
    """Neighbours with the same text, each with classes for other screens, are one."""
    screens = {node.mem_id: own for node, own in marked}
    for node, own in marked if any(own != marked[0][1] for _, own in marked) else ():
        before = next(elements_before(node), None)
        if before is not None and screens.get(before.mem_id, own) != own and node.tag not in _CELLS:
            text = node.text(strip=True)
            if text and text == before.text(strip=True):
                node.decompose(recursive=False)

"""Whether a visitor can bring a hidden element into view: a tab, an accordion, a "show more", a fade-in."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cached_property, lru_cache
from itertools import islice

from selectolax.lexbor import LexborNode

from biasindex.read.icons import ICONS
from biasindex.read.markup_words import name_words
from biasindex.read.nodes import ancestors, elements_after, elements_before
from biasindex.read.visibility.looks import Style

_TAB_NAMES = frozenset("tab tabs tabbed tabpanel tabpane tabcontent pane".split())
_OTHER_NAMES = frozenset(
    """accordion accordions collapse collapsed collapsible disclosure faq faqs answer question toggle toggler
    expand expander expandable more readmore showmore spoiler dropdown tooltip carousel slide slides slider
    swiper slick monthly yearly annual annually""".split()
)
_OPENING_NAMES = _TAB_NAMES | _OTHER_NAMES
_TAB_ROLES = ("tab", "tablist", "tabpanel")
_MAY_BE_OF_TABS = "[role^=tab], [class*=tab i], [class*=pane i], [id*=tab i], [id*=pane i]"
_ANIMATED_NAMES = frozenset(
    "animate animated animation anim fade fadein reveal aos wow transition lazy lazyload gsap".split()
)
_ANIMATING = re.compile(r"data-(?:w-id|aos|sal|scroll|animat|framer|motion|projection|settings|.*src)")
_MOVING = ("transition", "animation", "animation-name", "will-change")
# Frameworks show and hide an element by these.
_BINDINGS = frozenset(
    "x-show x-collapse x-cloak v-show v-cloak ng-show :class :hidden data-state data-expanded".split()
)
_CONTROLS = """button, summary, label, select, [role=button], [role=tab], [aria-controls],
    [aria-expanded], [onclick], a[href^='#'], a:not([href]), [data-target], [data-bs-target], [data-toggle],
    [data-tab], [popovertarget], [interestfor], .cursor-pointer"""
_SURE_CONTROLS = "[aria-expanded], [onclick], summary, label"
_SHOWS_MORE = re.compile(
    r"\W*(?:(?:show|read|see|view|load|compare) (?:\w+ )?(?:more|all|full|details|less|the rest)"
    r"|more|expand|show|reveal|(?:continue|keep) reading)\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"[\w:-]+")
_TEXT_TAGS = frozenset(["p", "span", "img", "svg", "i"])
_MAX_CONTROL_CHARS = 200
_MAX_PANELS = 20
_MAX_WRAPPERS = 3


class Openers:
    """The controls of a page. One that is among the `hidden` elements opens nothing."""

    def __init__(self, root: LexborNode, hidden: Container[int], *, has_programs: bool) -> None:
        self._root = root
        self._has_programs = has_programs
        self._hidden = hidden
        self._texts: dict[int, str | None] = {}

    def can_open(self, node: LexborNode) -> bool:
        attributes = node.attributes
        return (
            attributes.get("hidden") == "until-found"
            or attributes.get("role") == "tooltip"
            or not _BINDINGS.isdisjoint(attributes)
            or any(name.startswith("data-") and name.endswith("-target") for name in attributes)
            or _is_named(node, _OTHER_NAMES)
            or (_is_of_tabs(node) and self._has_tabs)
            or self._is_referred_to(node)
            or (
                not self._has_only_a_summary(node)
                and (self._follows_its_control(node) or self._is_beside_show_more(node))
            )
        )

    def _has_only_a_summary(self, node: LexborNode) -> bool:
        """A <summary> opens its <details>, and leaves a `hidden` attribute inside as it is."""
        if (parent := node.parent) is None or parent.tag != "details" or "hidden" not in node.attrs:
            return False
        return parent.mem_id not in self._around_controls

    def _is_referred_to(self, node: LexborNode) -> bool:
        """A control holds its id, or shares a value with it, as data-tab="bolt" and data-panel="bolt" do."""
        keys = (
            value
            for name, value in node.attributes.items()
            if value and (name in ("id", "aria-labelledby") or name.startswith("data-"))
        )
        return any(
            all(box.mem_id != node.mem_id for box in ancestors(control))
            for key in keys
            for control in self._by_word.get(key, [])[:2]
        )

    def _follows_its_control(self, node: LexborNode) -> bool:
        """An answer follows its question, and panels follow their row of tabs."""
        parent = node.parent
        if parent is None or parent.tag == "tr":
            return False
        is_box = node.tag not in _TEXT_TAGS
        if is_box and _is_named(parent, _OPENING_NAMES):
            return True
        for place, before in enumerate(islice(elements_before(node), _MAX_PANELS)):
            if (text := self._short_text(before)) is not None:
                count = self._controls_in(before)
                is_named = _is_named(before, _OPENING_NAMES)
                if is_box and (count > 1 or (count and is_named) or before.tag == "select"):
                    return True
                if not place and is_box and count and before.tag == "button" and self._has_programs:
                    return True
                if not place and (is_named or (text.endswith("?") and _is_named(parent, _OPENING_NAMES))):
                    return True
                if not place and _is_toggle(before, text, is_control=count > 0, opens_box=is_box):
                    return True
            if before.tag != node.tag:
                return False
        bar = next(elements_before(parent), None)
        if bar is None or not is_box:
            return False
        # Panels in a box of their own: one is shown, and is like those that are not.
        has_twin = any(other.tag == node.tag for other in islice(elements_before(node), 1))
        is_bar = has_twin and self._short_text(bar) is not None and self._controls_in(bar) > 1
        return is_bar or bar.css_first("[role=tab]") is not None

    def _is_beside_show_more(self, node: LexborNode) -> bool:
        """The button may follow the whole list or table whose last rows it shows."""
        boxes = [node, *islice(ancestors(node), _MAX_WRAPPERS)]
        return any(
            _SHOWS_MORE.match(self._short_text(near) or "") and self._controls_in(near)
            for near in _neighbours(boxes)
        )

    def _short_text(self, node: LexborNode) -> str | None:
        """The text of what may be a control. Many hidden elements may ask about one neighbour."""
        if (key := node.mem_id) not in self._texts:
            text = None if key in self._hidden else node.text(separator=" ", strip=True).strip()
            self._texts[key] = text if len(text or "") <= _MAX_CONTROL_CHARS else None
        return self._texts[key]

    def _controls_in(self, node: LexborNode) -> int:
        return len({control.mem_id for control in node.css(_CONTROLS) if control.mem_id not in self._hidden})

    @cached_property
    def _around_controls(self) -> set[int]:
        """The elements that hold a control other than a <summary>."""
        controls = (control for control in self._root.css(_CONTROLS) if control.tag != "summary")
        return {box.mem_id for control in controls for box in islice(ancestors(control), _MAX_WRAPPERS)}

    @cached_property
    def _has_tabs(self) -> bool:
        """Whether a panel has a tab or a second panel, and anything could switch between them."""
        if not (self._has_programs or self._controls_in(self._root)):
            return False
        return len({node.mem_id for node in self._root.css(_MAY_BE_OF_TABS) if _is_of_tabs(node)}) > 1

    @cached_property
    def _by_word(self) -> dict[str, list[LexborNode]]:
        found = defaultdict(list)
        for control in self._root.css(_CONTROLS):
            if control.mem_id not in self._hidden:
                values = (value or "" for name, value in control.attributes.items() if name != "class")
                for word in set(_WORD.findall(" ".join(values))) - {"true", "false"}:
                    found[word].append(control)
        return found


def fades_in(node: LexborNode, style: Style) -> bool:
    """Whether an element only waits for its animation, or for its picture to load."""
    return (
        any(style.get(name, "none") != "none" for name in _MOVING)
        or "blur" in style.get("filter", "")
        or ("opacity" in style and "transform" in style)
        or any(map(_ANIMATING.match, node.attributes))
        or _is_named(node, _ANIMATED_NAMES)
    )


def _is_of_tabs(node: LexborNode) -> bool:
    return node.attrs.get("role") in _TAB_ROLES or _is_named(node, _TAB_NAMES)


def _is_toggle(title: LexborNode, text: str, *, is_control: bool, opens_box: bool) -> bool:
    """ "Start a trial" opens nothing. An accordion's item holds just a title and a panel."""
    is_item = not any(elements_before(title)) and len(list(islice(elements_after(title), 2))) == 1
    if is_control:
        return is_item or "?" in text or title.css_first(_SURE_CONTROLS) is not None
    return is_item and opens_box and bool(text) and ("?" in text or title.css_first(ICONS) is not None)


def _neighbours(boxes: list[LexborNode]) -> Iterator[LexborNode]:
    yield from islice(elements_before(boxes[0]), 1)
    for box in boxes:
        for after in islice(elements_after(box), _MAX_PANELS):
            yield after
            if after.tag != box.tag or box is not boxes[0]:
                break


def _is_named(node: LexborNode, names: frozenset[str]) -> bool:
    return not names.isdisjoint(_words_in(f"{node.attrs.get('class') or ''} {node.id or ''}"))


@lru_cache(maxsize=2048)
def _words_in(names: str) -> frozenset[str]:
    return frozenset(word.rstrip("0123456789") for word in name_words(names))

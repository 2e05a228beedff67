"""An element's look, from its attributes, its utility classes and the page's own rules."""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from biasindex.read.limits import MAX_STYLE_STEPS, PageTooLarge
from biasindex.read.visibility.css import SCREENS, Css, Rule, selectors_of
from biasindex.read.visibility.looks import Look, Style, declarations, look_of, utility_style
from biasindex.read.visibility.variables import Variables, uses_in

_NAME = re.compile(r"[.#](?:[\w-]++|\\.)++")
_CLASS = re.compile(r"\.([\w-]++)(?!\\)")
# Neither escaped nor inside brackets.
_ID = re.compile(r"(?<!\\)#[\w-]++(?!\\|[^\[]*\])")
_COMPOUND = r"""(?:[\w*-]++|[.#](?:[\w-]|\\.)++|\[[\w-]++(?:[~^$*|]?=[^\]]*+)?\]
    |:(?:root|(?:first|last|nth|nth-last)-(?:child|of-type)(?:\(\d+\))?))++"""
# Any other selector depends on a state, such as :hover or :checked, or is slow to match.
_SIMPLE = re.compile(rf"{_COMPOUND}(?:[\s>+]++{_COMPOUND}){{0,2}}", re.VERBOSE)
_PART = re.compile(r"(?:\\.|\[[^\]]*+\]|\([^)]*+\)|[^\s>+~])++")
_STEM = re.compile(r"^\[?[\w-]+")
# Scripts take these off as the page loads.
_UNTIL_LOADED = re.compile(r"cloak|no-?js\b")
# A step is one element tried against one selector.
_STEPS_A_RULE = 100


class Cascade:
    """`classes` are those that the page uses, and `size` is about its count of elements."""

    def __init__(self, tree: LexborHTMLParser, css: Css, classes: set[str], size: int) -> None:
        self._css = css
        # Apart from this object: a cycle would keep the tree in memory after the page is read.
        self._spend = _Steps().spend
        self._undoing: dict[tuple[str, Look], list[Rule]] = {}
        self._looks: dict[object, tuple[Look | None, Style]] = {}
        self._matching: dict[int, list[Rule]] = {}
        self._with_variables: set[int] = set()
        # The elements that a rule may hide, strike out or raise.
        self.targets: list[LexborNode] = []
        select = cache(partial(_select, tree, partial(self._spend, size)))
        self._variables = Variables(css, lambda selector: select(selector) if _is_simple(selector) else [])
        for source in css.with_looks(self._variables.hides):
            for selector in selectors_of(source):
                # Most rules are for other pages, as a missing class or id shows.
                may_match = classes.issuperset(_CLASS.findall(selector)) and _is_simple(selector)
                if may_match and all(map(select, _ID.findall(selector))) and (nodes := select(selector)):
                    self._add(css.rule(source, selector), nodes)

    def look(self, node: LexborNode) -> tuple[Look | None, Style]:
        """The look that an element has on every screen, if any, and the style that gives it."""
        attributes = node.attributes
        rules = self._matching.get(node.mem_id, [])
        classes, inline = attributes.get("class") or "", attributes.get("style") or ""
        is_hidden = "hidden" in attributes or "popover" in attributes
        values = self._values(node, rules, inline)
        key = (classes, inline, attributes.get("id"), is_hidden, values, *map(id, rules))
        if key not in self._looks:
            given = [{"display": "none"} if is_hidden else {}, utility_style(classes)]
            look, style = _cascaded_look(given, rules, declarations(inline), dict(values))
            # A rule for another state, such as ".panel.open", counts too: a click may bring that state.
            if look and (others := self._rules_for(node, rules, look)):
                look, style = _cascaded_look(given, rules + others, declarations(inline), dict(values))
            self._looks[key] = look, style
        return self._looks[key]

    def restyles_inside(self, node: LexborNode) -> bool:
        """Whether the elements inside this one may have a size or colour of their own."""
        return any(part.mem_id != node.mem_id for part in node.css("[class], [style]")) or any(
            name not in _subject(rule.selector)
            for name in _names_of(node)
            for rule in self._rules_undoing(name, Look.ILLEGIBLE)
        )

    def _values(self, node: LexborNode, rules: list[Rule], inline: str) -> tuple[tuple[str, str], ...]:
        if "var(" not in inline and node.mem_id not in self._with_variables:
            return ()
        self._spend(_STEPS_A_RULE)
        return self._variables.values(node, [declarations(inline), *(rule.style for rule in rules)])

    def _add(self, rule: Rule, nodes: list[LexborNode]) -> None:
        if rule.screens:
            self._spend(_STEPS_A_RULE * len(nodes))
            self.targets += nodes
            if uses_in(rule.style):
                self._with_variables.update(node.mem_id for node in nodes)
            for node in nodes:
                self._matching.setdefault(node.mem_id, []).append(rule)

    def _rules_for(self, node: LexborNode, matching: list[Rule], look: Look) -> list[Rule]:
        rules = [
            rule
            for name in (_names_of(node) if self._css.text else [])
            for rule in self._rules_undoing(name, look)
            if name in _subject(rule.selector)
        ]
        # What ".item > div" hides, ".item.open > div" shows.
        for hiding in (rule.selector for rule in matching if not _subject(rule.selector)):
            name = next(iter(_NAME.findall(hiding)), _stem(hiding))
            rules += (
                rule for rule in self._rules_undoing(name, look) if _stem(rule.selector) == _stem(hiding)
            )
        self._spend(_STEPS_A_RULE * len(rules))
        return rules

    def _rules_undoing(self, name: str, look: Look) -> list[Rule]:
        """The rules that hold a class or id, and that may undo a look."""
        if (name, look) not in self._undoing:
            sources = list(self._css.naming(name))
            self._spend(len(self._css.text) // 50 + _STEPS_A_RULE * len(sources))
            self._undoing[name, look] = [
                self._css.rule(source, selector)
                for source in sources
                if look.value.search(source.body) and not look_of(_cascade([declarations(source.body)]))
                for selector in selectors_of(source)
                if name in selector
            ]
        return self._undoing[name, look]


class _Steps:
    def __init__(self) -> None:
        self._spent = 0

    def spend(self, steps: int) -> None:
        self._spent += steps
        if self._spent > MAX_STYLE_STEPS:
            raise PageTooLarge


def _select(tree: LexborHTMLParser, pay: Callable[[], None], selector: str) -> list[LexborNode]:
    pay()
    try:
        return tree.css(selector)
    except SelectolaxError:
        return []


def _is_simple(selector: str) -> bool:
    return bool(_SIMPLE.fullmatch(selector)) and not _UNTIL_LOADED.search(selector)


@lru_cache(maxsize=4096)
def _subject(selector: str) -> frozenset[str]:
    """The classes and id in a selector's last part, which picks the element itself."""
    return frozenset(_NAME.findall("".join(_PART.findall(selector)[-1:])))


@lru_cache(maxsize=4096)
def _stem(selector: str) -> str:
    """The tag or attribute that a selector's last part starts with."""
    return "".join(_STEM.findall("".join(_PART.findall(selector)[-1:]))) or "*"


def _names_of(node: LexborNode) -> list[str]:
    return [f".{name}" for name in (node.attrs.get("class") or "").split()] + [f"#{node.id}"] * bool(node.id)


def _cascaded_look(
    given: list[Style], rules: list[Rule], inline: Style, values: Style
) -> tuple[Look | None, Style]:
    rules = sorted(rules, key=lambda rule: (rule.specificity, rule.place))
    for screen in SCREENS if any(rule.screens != SCREENS for rule in rules) else [min(SCREENS)]:
        style = _cascade([*given, *(rule.style for rule in rules if screen in rule.screens), inline])
        if values:
            style = {name: values.get(value, value) for name, value in style.items()}
        if not (look := look_of(style)):
            break
    return look, style


def _cascade(styles: list[Style]) -> Style:
    plain: dict[str, str] = {}
    important: dict[str, str] = {}
    for style in styles:
        for name, value in style.items():
            if "!" in value:
                important[name] = value.partition("!")[0].rstrip()
            else:
                plain[name] = value
    return plain | important

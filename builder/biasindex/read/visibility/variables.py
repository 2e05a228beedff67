"""CSS variables, as in display:var(--x), where the page leaves no doubt about their value."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain, islice

from selectolax.lexbor import LexborNode

from biasindex.read.nodes import ancestors
from biasindex.read.visibility.css import SCREENS, Css, selectors_of
from biasindex.read.visibility.looks import Style, declarations

_HIDING = ("display", "visibility")
_USE = re.compile(r"var\(\s*(--[\w-]++)\s*(?:,[^()]*)?\)")
_HIDING_VALUE = re.compile(r": ?(?:none|hidden|collapse)(?<!display:none)")
_MAX_SETTERS = 10


def uses_in(style: Style) -> list[re.Match[str]]:
    return [use for name in _HIDING if (use := _USE.match(style.get(name, "")))]


class Variables:
    """`select` gives the elements of a selector that holds in every state, and else none."""

    def __init__(self, css: Css, select: Callable[[str], list[LexborNode]]) -> None:
        self._css = css
        self._select = select
        self._settings: dict[str, tuple[str, set[int]]] = {}

    def hides(self, name: str) -> bool:
        return name in self._ever_hiding and bool(self._setting(name)[1])

    def values(self, node: LexborNode, styles: Iterable[Style]) -> tuple[tuple[str, str], ...]:
        """Each var() in these styles that may hide the element, with what it stands for there."""
        found = []
        for use in chain.from_iterable(map(uses_in, styles)):
            value, setters = self._setting(use[1])
            if setters and any(box.mem_id in setters for box in (node, *ancestors(node))):
                found.append((use[0], value))
        return tuple(found)

    @cached_property
    def _ever_hiding(self) -> set[str]:
        """One pass spares a search for each of the many variables that a design system has."""
        inline = (node.attrs["style"] or "" for node in self._select('[style*="--"]'))
        befores = _HIDING_VALUE.split(";".join([self._css.text, *inline]))
        return {before.rpartition(";")[2].rpartition("{")[2].strip() for before in befores}

    def _setting(self, name: str) -> tuple[str, set[int]]:
        if name not in self._settings:
            self._settings[name] = self._only_setting(name)
        return self._settings[name]

    def _only_setting(self, name: str) -> tuple[str, set[int]]:
        """Its value and the elements that set it. None do if it has a second value, which may show them."""
        sources = list(islice(self._css.setting(name), _MAX_SETTERS + 1))
        values = {declarations(source.body).get(name) for source in sources} - {None}
        if len(values) > 1 or len(sources) > _MAX_SETTERS:
            return "", set()
        inline = self._select(f'[style*="{name}"]')
        own = {node.mem_id: declarations(node.attrs["style"] or "").get(name) for node in inline}
        values.update(filter(None, own.values()))
        if len(values) != 1:
            return "", set()
        setters = {key for key, value in own.items() if value}
        for source in sources:
            for selector in selectors_of(source):
                if self._css.rule(source, selector).screens == SCREENS:
                    setters.update(node.mem_id for node in self._select(selector))
        return values.pop() or "", setters

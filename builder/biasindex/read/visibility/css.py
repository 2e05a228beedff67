"""A page's own CSS. Only the rules asked for are parsed: a CSS parser costs more than the whole page."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from biasindex.read.visibility.looks import MAY_HAVE_LOOK, Style, compact, declarations, without_comments

Screens = frozenset[int]
# The widths of a phone, a tablet, a laptop and a monitor.
SCREENS: Screens = frozenset([390, 800, 1280, 1920])

_BLOCK = r"[^{}]*+"
for _ in range(4):
    _BLOCK = rf"(?:[^{{}}]++|\{{{_BLOCK}\}}?)*+"
_AT_RULE = re.compile(rf"(@[^{{}};@]*+)\{{({_BLOCK})")
_WIDTH = re.compile(r"(min-width:|max-width:|width ?[<>]=?) ?(\d{1,5})[.\d]*(px|r?em)?")
_MAX_NESTING = 4
_MAX_SELECTOR_CHARS = 300
# A comma inside :is(…) or :not(…) starts no selector.
_LISTED = re.compile(r"(?:[^,(]++|\((?:[^()]++|\([^()]*+\)?)*+\)?)++")
_MAX_PARENT_CHARS = 2_000
_PSEUDO_ELEMENT = re.compile(r"::|:before|:after")
_TAG = re.compile(r"(?:^|[\s>+~])[a-zA-Z]")


class Rule(NamedTuple):
    specificity: tuple[int, int, int]
    place: int
    selector: str
    screens: Screens
    style: Style


class RuleText(NamedTuple):
    """A rule's text. `place` is where its brace opens."""

    place: int
    selectors: str
    body: str


class Css:
    """The <style> elements leave the page, where they would pass for text or for a table's cells."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        sheets = []
        for node in tree.tags("style"):
            text, media = without_comments(node.text()), node.attrs.get("media")
            sheets.append(f"@media {media}{{{text}}}" if media else text)
            node.decompose(recursive=False)
        self.text = compact(";".join(sheets))

    def with_looks(self, hides: Callable[[str], bool]) -> Iterator[RuleText]:
        """The rules that may hide text, strike it out or raise it. `hides` says so of a variable."""
        # In ASCII, lower case is quick and moves nothing.
        lower = self.text.encode("ascii", errors="replace").lower().decode()
        at = end = 0
        while found := MAY_HAVE_LOOK.search(lower, at):
            if found["variable"] and not hides(found["variable"]):
                at = found.end()
                continue
            opening = lower.rfind("{", end, found.start())
            at = end = lower.find("}", found.start()) + 1 or len(lower)
            if opening >= 0:
                yield self._source(opening)

    def naming(self, name: str) -> Iterator[RuleText]:
        """The rules whose selectors may hold a class or an id."""
        text = self.text
        at = text.find(name)
        while at >= 0:
            at += len(name)
            if not (text[at : at + 1].isalnum() or text.startswith(("-", "_"), at)):
                if (at := text.find("{", at)) < 0:
                    return
                yield self._source(at)
            at = text.find(name, at)

    def setting(self, variable: str) -> Iterator[RuleText]:
        """The rules that give a variable its value."""
        at = 0
        while (at := self.text.find(f"{variable}:", at) + 1) > 0:
            if (opening := self.text.rfind("{", 0, at)) >= 0:
                yield self._source(opening)

    def rule(self, source: RuleText, selector: str) -> Rule:
        starts, screens = self._conditions
        specificity = selector.count("#"), sum(map(selector.count, ".[:")), len(_TAG.findall(selector))
        stretch = bisect(starts, source.place) - 1
        on = frozenset() if self._is_nested(source.place, starts[stretch]) else screens[stretch]
        return Rule(specificity, source.place, selector, on, declarations(source.body))

    def _is_nested(self, opening: int, earliest: int) -> bool:
        """Inside another rule, so that its selector is only half of one."""
        start = max(earliest, self.text.rfind("}", 0, max(0, opening - _MAX_PARENT_CHARS)) + 1)
        return self.text.count("{", start, opening) > self.text.count("}", start, opening)

    def _source(self, opening: int) -> RuleText:
        text = self.text
        start = text.rfind("{", 0, opening) + 1
        start = max(start, text.rfind("}", start, opening) + 1, text.rfind(";", start, opening) + 1)
        end = text.find("{", opening + 1)
        body = text[opening + 1 : end if end > 0 else None].partition("}")[0]
        return RuleText(opening, text[start:opening], body)

    @cached_property
    def _conditions(self) -> tuple[list[int], list[Screens]]:
        """Where each stretch of the text starts, and the screens that its rules apply on."""
        stretches = [(0, SCREENS), *self._stretches(0, len(self.text), SCREENS, _MAX_NESTING)]
        return [start for start, _ in stretches], [screens for _, screens in stretches]

    def _stretches(self, start: int, end: int, around: Screens, depth: int) -> Iterator[tuple[int, Screens]]:
        for group in _AT_RULE.finditer(self.text, start, end):
            inside = around & _screens(group[1])
            yield group.start(2), inside
            if depth and "@" in group[2]:
                yield from self._stretches(*group.span(2), inside, depth - 1)
            yield group.end() + 1, around


def selectors_of(source: RuleText) -> list[str]:
    """Without those for ::before and the like, which style no text of the page."""
    listed = map(str.strip, _LISTED.findall(source.selectors))
    return [one for one in listed if 0 < len(one) <= _MAX_SELECTOR_CHARS and not _PSEUDO_ELEMENT.search(one)]


@lru_cache(maxsize=512)
def _screens(condition: str) -> Screens:
    """Where an at-rule holds. One for print, dark mode, an animation or the like holds on no screen."""
    condition = condition.lower()
    if condition.startswith(("@layer", "@supports")):
        return frozenset() if "not" in condition.split() else SCREENS
    queries = condition.removeprefix("@media").split(",")
    return frozenset(screen for screen in SCREENS if any(_holds(query, screen) for query in queries))


def _holds(query: str, screen: int) -> bool:
    if not set(re.findall(r"[^\s()]+", _WIDTH.sub("", query))) <= {"only", "screen", "all", "and"}:
        return False
    return all(
        (screen >= int(number) * (16 if "em" in unit else 1)) == (test == "min-width:" or ">" in test)
        for test, number, unit in _WIDTH.findall(query)
    )

"""A content page's Markdown as HTML that fits a phone and the site's content security policy."""

import re
from collections.abc import Callable
from itertools import count, pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from biasindex.render.publisher_files import slug_of

_ID = r"\{#([^\s#{}]+)[^\n#{}]*\}"
_ID_AT_END = re.compile(rf"\s*{_ID}$")
# To Jinja, "{#" opens a comment. A private-use character stands in for the "#" meanwhile.
_HASH = "\ue000"
_SCROLLER = '<div class="scroller" tabindex="0" role="group" aria-label="Table">'


class Prose(NamedTuple):
    heading: str
    body: Markup


def hiding_ids(text: str) -> str:
    return re.sub(_ID, lambda found: found[0].replace("#", _HASH), text)


def render_prose(text: str, title: str, relink: Callable[[str], str]) -> Prose:
    """`title` becomes the main heading if there is none. `relink` gives each link's published address."""
    markdown = MarkdownIt("commonmark", {"html": False, "typographer": True}).enable(["table", "smartquotes"])
    markdown.add_render_rule("table_open", lambda *_: f"{_SCROLLER}<table>\n")
    markdown.add_render_rule("table_close", lambda *_: "</table></div>\n")
    tokens = markdown.parse(text.replace("{" + _HASH, "{#"))
    headings = _give_ids(tokens)
    for token in tokens:
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).removeprefix("text-align:"))
        for child in token.children or ():
            for name in child.attrs.keys() & {"href", "src"}:
                child.attrSet(name, relink(str(child.attrs[name])))
    body = Markup(markdown.renderer.render(tokens, markdown.options, {}))
    if title and not any(token.tag == "h1" for token in tokens):
        body = Markup("<h1>{}</h1>\n").format(title) + body
    return Prose(title or next(iter(headings), ""), body)


def _give_ids(tokens: list[Token]) -> list[str]:
    """Each heading gets the `{#id}` that it ends in, or else one from its words, which are returned."""
    headings = [
        (token, inline.children or []) for token, inline in pairwise(tokens) if token.type == "heading_open"
    ]
    for token, parts in headings:
        if parts and parts[-1].type == "text" and (given := _ID_AT_END.search(parts[-1].content)):
            parts[-1].content = parts[-1].content[: given.start()]
            token.attrSet("id", given[1])
    taken = {"main", *(token.attrGet("id") for token, _ in headings)}
    texts = ["".join(part.content for part in parts) for _, parts in headings]
    for (token, _), text in zip(headings, texts, strict=True):
        slug = slug_of(text) or "section"
        if not token.attrGet("id"):
            free = next(id for n in count(1) if (id := slug if n == 1 else f"{slug}-{n}") not in taken)
            token.attrSet("id", free)
            taken.add(free)
    return texts

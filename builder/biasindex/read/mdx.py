"""MDX components, template tags and admonitions, rewritten as the Markdown and HTML that they stand for."""

import re
from collections.abc import Iterator
from functools import partial
from html import escape

from biasindex.read.draft_data import DraftData, names_comparison
from biasindex.read.literals import end_of_statement
from biasindex.read.markup_words import name_words
from biasindex.read.props import (
    ATTRIBUTES,
    BRACES,
    as_text,
    data_as_html,
    mapped_as_html,
    props_as_html,
    read_props,
)
from biasindex.read.ticks import CROSS, TICK, mark_named

_CODE = r"^[ \t]*+(?P<fence>`{3,}+|~{3,}+)[^`\n]*+\n(?s:.*?)(?:^[ \t]*+(?P=fence)|\Z)|`[^`\n]{1,500}+`"
_SYNTAX = re.compile(
    rf"""(?P<code>{_CODE})
    | ^import\ (?:[\w*, ]*+(?:\{{[\w\s,]{{0,2000}}+\}}\ from\ )?)["'][^"'\n]++["'];?[ \t]*+$
    | \{{/\*(?s:(?!\{{/\*|\*/\}}).)*+\*/\}}
    | \{{\{{[<%](?P<shortcode>[^{{}}]{{0,2000}}+)\}}\}}
    | \{{%(?P<template_tag>[^{{}}]{{0,2000}}+)\}}
    | \ ?\{{[\#:][^{{}}\n]{{1,200}}+\}}
    | \{{["'](?P<string>[^"'{{}}\n]{{0,500}}+)["']\}}
    | \{{(?P<variable>[A-Za-z_][\w.?]{{0,200}}+)\}}
    | (?=\{{\s*+(?P<mapped>[A-Za-z_][\w.?]{{0,200}})\.map\(){BRACES}
    | ^[ \t]*+(?::{{3,}}+|!!!|\?\?\?\+?|===(?=\ "))[ \t]*+[\w-]*+(?P<admonition>.*+)
    | <(?P<closing>/)?(?P<name>[A-Za-z][\w.]*+)(?P<attributes>{ATTRIBUTES})(?P<empty>/)?>
    | </?>""",
    re.VERBOSE | re.MULTILINE,
)
_EXPORT = re.compile(
    rf"""{_CODE}
    | ^(?P<export>export\ (?:(?:const|let|var)\ (?P<name>[\w$]++)[^=\n]*+=|(?:default|function)\b))""",
    re.VERBOSE | re.MULTILINE,
)
_INDENTED_LINES = re.compile(r".*+(?:\n[ \t\]})].*+)*+")
_HTML_NAMES = frozenset(
    """table thead tbody tfoot tr td th div p br hr ul ol li b i a em strong span img h1 h2 h3 h4 h5 h6
    details summary script style""".split()
)
_ALIASES = {
    "link": "a",
    "image": "img",
    "tablerow": "tr",
    "tablecell": "td",
    "tablehead": "",
    "tablebody": "",
    "tableheader": "",
}
_LINE_END = re.compile(r"[ \t]*+\n")
_END_TAG = re.compile(r"(?:<|\{\{[<%] ?)/ ?([\w.-]++)")
# Liquid, Nunjucks and Markdoc: a file that is put in, a tag with no body, or a loop over data.
_DRAWS_FROM = re.compile(
    r"""[-\s]*+(?:(?:include\w*|render) ["']?(?:[\w-]++/)*+(?P<name>[\w-]++)"""
    r"|for \w++ in (?P<looped>[\w.]++)|(?P<bodiless>[\w-]++)(?s:.*)/%$)"
)
# A component of such a name holds the comparison itself, whatever its props are.
_DRAWS_COMPARISON = re.compile(
    r"(?:compar\w+|competitors?|features?|vs) (?:table|matrix|chart|grid)$"
    r"|^comparison$|\bpros (?:and )?cons\b"
)
# Named as HTML is, but often handed their content as props.
_TAKES_DATA = ("Table", "Summary")
_NEVER_CLOSED = frozenset("br hr img input source col wbr meta link p li td th tr use path".split())
_BOXES = frozenset(["div", "section", "details", "aside", "figure", "center"])
_KEPT_PROPS = "class style alt src title aria-label role colspan rowspan start href".split()


def plain_markdown(source: str, data: DraftData) -> str:
    """Data stands where the text uses it, or else at the end."""
    if "export " in source:
        source = "".join(_without_exports(source, data))
    closed = frozenset(_END_TAG.findall(source))
    text = _SYNTAX.sub(partial(_rewrite, closed=closed, data=data), "".join(_dedented(source)))
    return f"{text}\n\n{data_as_html(data.unused())}"


def _without_exports(source: str, data: DraftData) -> Iterator[str]:
    kept = position = 0
    is_balanced = True
    while found := _EXPORT.search(source, position):
        position = found.end()
        if found["export"]:
            end = end_of_statement(source, position) if is_balanced and found["name"] else -1
            if end < 0:
                # An apostrophe in JSX, or a slip, leaves the brackets open. Indents still tell the end.
                is_balanced = is_balanced and not found["name"]
                end = lines.end() if (lines := _INDENTED_LINES.match(source, position)) else position
            if found["name"]:
                data.add_export(found["name"], source[position:end])
            yield source[kept : found.start()]
            kept = position = end
    yield source[kept:]


def _dedented(source: str) -> Iterator[str]:
    """Text inside a component or an admonition is indented, and is Markdown all the same."""
    margin = 0
    after_tag = False
    for line in source.splitlines(keepends=True):
        if text := line.strip():
            indent = len(line) - len(line.lstrip(" \t"))
            margin = indent if after_tag else min(margin, indent)
            after_tag = text.startswith(("!!!", "???", "=== ", ":::")) or (
                text[-1] == ">" and text[0] in "<>/"
            )
        yield line[margin:] if text else line


def _rewrite(found: re.Match[str], closed: frozenset[str], data: DraftData) -> str:
    if found["code"]:
        return found[0]
    if found["name"]:
        is_tag = found["empty"] or found["name"] in closed or found["name"].lower() in _NEVER_CLOSED
        # A <script> or <String> that nothing closes is being talked about, and must not swallow the page.
        return _tag(found, data) if is_tag else f"&lt;{found[0][1:]}"
    if found["shortcode"]:
        name, _, attributes = found["shortcode"].strip(" %>/").partition(" ")
        drawn = _component(name, read_props(attributes, data), _starts_line(found), is_empty=False)
        if name not in closed and not drawn.strip():
            _note_if_comparison(name, data)
        return drawn
    if found["template_tag"] and (source := _DRAWS_FROM.match(found["template_tag"])):
        if source["looped"] and names_comparison(source["looped"]):
            data.note_bare_component(source["looped"])
        _note_if_comparison(source["name"] or source["bodiless"] or "", data)
    if found["admonition"] is not None:
        title = found["admonition"].strip(' []"')
        return f"\n<p><b>{escape(title)}</b></p>\n" if title else ""
    if found["variable"]:
        value = data.look_up(found["variable"])
        return found[0] if value is None else as_text(value)
    if name := found["mapped"]:
        if isinstance(items := data.look_up(name), list):
            return mapped_as_html(name.rpartition(".")[2], items, found[0])
        if names_comparison(name) or "<tr" in found[0]:
            data.note_unread(name)
    return found["string"] or ""


def _note_if_comparison(name: str, data: DraftData) -> None:
    """For a component that was given no text."""
    if not data.unread and _DRAWS_COMPARISON.search(" ".join(name_words(name))):
        data.note_bare_component(name)


def _tag(found: re.Match[str], data: DraftData) -> str:
    written = found["name"]
    name = _ALIASES.get(written.lower(), written.lower()) if written[0].isupper() else written
    if written[0].isupper() and (name not in _HTML_NAMES or (found["empty"] and written in _TAKES_DATA)):
        if found["closing"]:
            return "\n" if _starts_line(found) else ""
        if found["empty"] and not found["attributes"].strip() and names_comparison(written):
            data.note_bare_component(written)
        props = read_props(found["attributes"], data, written)
        drawn = _component(written, props, _starts_line(found), bool(found["empty"]))
        if found["empty"] and not props_as_html(props, as_blocks=True):
            _note_if_comparison(written, data)
        return drawn
    tag = found[0]
    if name != written or "{" in tag or "className" in tag:
        props = read_props(found["attributes"], data)
        given = props_as_html(props, as_blocks=True) if written in _TAKES_DATA else ""
        if isinstance(style := props.get("style"), dict):
            props["style"] = ";".join(f"{'-'.join(name_words(key))}:{value}" for key, value in style.items())
        kept = "".join(f' {key}="{escape(str(props[key]))}"' for key in _KEPT_PROPS if key in props)
        tag = f"{given}<{found['closing'] or ''}{name}{kept}{found['empty'] or ''}>"
    if found["empty"] and name not in ("br", "svg", "path", "use"):
        tag += f"</{name}>"
    # MDX reads Markdown right after a tag, where CommonMark waits for an empty line.
    return f"{tag}\n" if name in _BOXES and _LINE_END.match(found.string, found.end()) else tag


def _component(name: str, props: dict[str, object], starts_line: bool, is_empty: bool) -> str:
    """A component's look is unknown, but its name may be a tick's and its props may hold text."""
    named = [name, *(str(props[key]) for key in ("icon", "name") if key in props and name.lower() == "icon")]
    marks = {mark_named(each) for each in named}
    if (is_empty or not starts_line) and len(told := marks & {TICK, CROSS}) == 1:
        return f" {told.pop()} "
    # Rows and lists are blocks even where their component shares a line with another tag.
    as_blocks = starts_line or any(isinstance(value, list) for value in props.values())
    html = props_as_html(props, as_blocks=as_blocks)
    if starts_line or (as_blocks and html):
        return f"\n{html}\n\n"
    return html or ("<svg></svg>" if is_empty else "")


def _starts_line(found: re.Match[str]) -> bool:
    before = found.string[max(0, found.start() - 200) : found.start()]
    return not before.rpartition("\n")[2].strip()

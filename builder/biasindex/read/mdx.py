"""MDX components, template tags and admonitions, rewritten as the Markdown and HTML that they stand for."""

import re
from collections.abc import Iterator
from functools import partial
from html import escape

from biasindex.read.marks import CROSS, TICK, mark_named
from biasindex.read.props import ATTRIBUTES, props_as_html, read_props

_CODE = r"^[ \t]*+(?P<fence>`{3,}+|~{3,}+)[^`\n]*+\n(?s:.*?)(?:^[ \t]*+(?P=fence)|\Z)|`[^`\n]{1,500}+`"
_SYNTAX = re.compile(
    rf"""(?P<code>{_CODE})
    | ^import\ (?:[\w*, ]*+(?:\{{[\w\s,]{{0,2000}}+\}}\ from\ )?)["'][^"'\n]++["'];?[ \t]*+$
    | ^export\ (?:const|default|function|let)\b.*+(?:\n[ \t\]}})].*+)*+
    | \{{/\*(?s:(?!\{{/\*|\*/\}}).)*+\*/\}}
    | \{{\{{[<%](?P<shortcode>[^{{}}]{{0,2000}}+)\}}\}}
    | \{{%[^{{}}]{{0,2000}}+\}}
    | \ ?\{{[\#:][^{{}}\n]{{1,200}}+\}}
    | \{{["'](?P<string>[^"'{{}}\n]{{0,500}}+)["']\}}
    | ^[ \t]*+(?::{{3,}}+|!!!|\?\?\?\+?|===(?=\ "))[ \t]*+[\w-]*+(?P<admonition>.*+)
    | <(?P<closing>/)?(?P<name>[A-Za-z][\w.]*+)(?P<attributes>{ATTRIBUTES})(?P<empty>/)?>
    | </?>""",
    re.VERBOSE | re.MULTILINE,
)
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
_END_TAG = re.compile(r"</([\w.]++)")
_NEVER_CLOSED = frozenset("br hr img input source col wbr meta link p li td th tr use path".split())
_BOXES = frozenset(["div", "section", "details", "aside", "figure", "center"])
_KEPT_PROPS = ("class", "alt", "src", "title", "aria-label", "role", "colspan", "rowspan", "start", "href")


def plain_markdown(source: str) -> str:
    closed = frozenset(_END_TAG.findall(source))
    return _SYNTAX.sub(partial(_rewrite, closed=closed), "".join(_dedented(source)))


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


def _rewrite(found: re.Match[str], closed: frozenset[str]) -> str:
    if found["code"]:
        return found[0]
    if found["name"]:
        is_tag = found["empty"] or found["name"] in closed or found["name"].lower() in _NEVER_CLOSED
        # A <script> or <String> that nothing closes is being talked about, and must not swallow the page.
        return _tag(found) if is_tag else f"&lt;{found[0][1:]}"
    if found["shortcode"]:
        name, _, attributes = found["shortcode"].strip(" %>/").partition(" ")
        return _component(name, read_props(attributes), _starts_line(found), is_empty=False)
    if found["admonition"] is not None:
        title = found["admonition"].strip(' []"')
        return f"\n<p><b>{escape(title)}</b></p>\n" if title else ""
    return found["string"] or ""


def _tag(found: re.Match[str]) -> str:
    written = found["name"]
    name = _ALIASES.get(written.lower(), written.lower()) if written[0].isupper() else written
    if written[0].isupper() and name not in _HTML_NAMES:
        if found["closing"]:
            return "\n" if _starts_line(found) else ""
        return _component(written, read_props(found["attributes"]), _starts_line(found), bool(found["empty"]))
    tag = found[0]
    if name != written or "{" in tag or "className" in tag:
        props = read_props(found["attributes"])
        kept = "".join(f' {key}="{escape(str(props[key]))}"' for key in _KEPT_PROPS if key in props)
        tag = f"<{found['closing'] or ''}{name}{kept}{found['empty'] or ''}>"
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
    html = props_as_html(props, as_blocks=starts_line)
    if starts_line:
        return f"\n{html}\n\n"
    return html or ("<svg></svg>" if is_empty else "")


def _starts_line(found: re.Match[str]) -> bool:
    before = found.string[max(0, found.start() - 200) : found.start()]
    return not before.rpartition("\n")[2].strip()

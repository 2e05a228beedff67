"""Markdown or MDX to a `Document`, by way of HTML."""

import re

from markdown_it import MarkdownIt

from biasindex.read.document import Document, Heading
from biasindex.read.draft_data import DraftData
from biasindex.read.html import first_heading, parse, short_line
from biasindex.read.limits import MAX_MARKDOWN_CHARS, PageTooLarge
from biasindex.read.literals import read_yaml
from biasindex.read.mdx import plain_markdown
from biasindex.read.visibility import Css, keep_what_is_seen
from biasindex.read.walk import read_outline

_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*+\n(?=\s*+(?:#.*+\n\s*+)*+[\w\"'][\w\"' .-]*+[:=]|\1|(?<=\+\n)\[)"
)
_FIELD = re.compile(r"^(title|lang|locale)[ \t]*[:=](.*(?:\n[ \t]+.*){0,20})", re.I | re.M)
_MAX_FIELD_CHARS = 2_000
_MAX_NESTING = 30
# Editors and pasted text leave a no-break space here, where CommonMark wants a plain one.
_SPACE_AFTER_MARKER = re.compile(r"^([ \t]*+(?:#{1,6}|[-*+]|\d{1,9}[.)]))\xa0", re.M)
_EMBEDDED_FILE = re.compile(r"(?<=;base64,)[\w+/=]++")

# MDX indents the text inside its components, so an indent never means code.
_RENDERER = (
    MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING}).enable(["table", "strikethrough"]).disable("code")
)


def read_markdown(text: str) -> Document:
    data = DraftData()
    fields, body = _split_front_matter(text.replace("\r\n", "\n").replace("\r", "\n"), data)
    body = _EMBEDDED_FILE.sub("", body)
    source = _SPACE_AFTER_MARKER.sub(r"\1 ", body[:MAX_MARKDOWN_CHARS])
    tokens = _RENDERER.parse(plain_markdown(source, data))
    # Past its limit on nesting, the renderer drops text without a word.
    if any(token.level >= _MAX_NESTING - 1 for token in tokens):
        raise PageTooLarge
    tree = parse(b"<body>" + _RENDERER.renderer.render(tokens, _RENDERER.options, {}).encode())
    keep_what_is_seen(tree, Css(tree), has_programs=False)
    blocks = read_outline(tree.body, keep_all=True).blocks if tree.body else []
    title = fields.get("title", "")
    if title and not first_heading(blocks):
        blocks.insert(0, Heading(1, title))
    return Document(
        title=title or first_heading(blocks),
        blocks=blocks,
        lang=fields.get("lang") or fields.get("locale", ""),
        truncated=len(body) > MAX_MARKDOWN_CHARS,
        unread=data.unread,
    )


def _split_front_matter(text: str, data: DraftData) -> tuple[dict[str, str], str]:
    """Fields are read one by one, so that a slip elsewhere in the YAML or TOML costs nothing."""
    opening = _FRONT_MATTER.match(text)
    closing = opening and re.compile(rf"^(?:{re.escape(opening[1])}|\.\.\.)[ \t]*$", re.M).search(
        text, opening.end()
    )
    if not opening or not closing:
        return {}, text
    front = text[opening.end() : closing.start()]
    data.add_front_matter(front, is_toml=opening[1] == "+++")
    fields = {key.lower(): _scalar(value[:_MAX_FIELD_CHARS]) for key, value in _FIELD.findall(front)}
    return fields, text[closing.end() :]


def _scalar(typed: str) -> str:
    value = read_yaml(typed) if typed.lstrip().startswith(("'", '"', "|", ">")) else None
    return short_line(value if isinstance(value, str) else typed)

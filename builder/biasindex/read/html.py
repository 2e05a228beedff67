"""An HTML page to a `Document`."""

from itertools import accumulate

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from biasindex.method import MIN_TEXT_CHARS
from biasindex.read.content import choose_content
from biasindex.read.document import Block, Document, Heading
from biasindex.read.limits import check_markup
from biasindex.read.line import tidy
from biasindex.read.outline import text_of
from biasindex.read.walk import read_outline

_MOUNT_POINTS = "noscript, app-root, #root, #app, #__next, #__nuxt, #___gatsby, [data-reactroot], [ng-app]"
_PROGRAMS = "script:not([type*=json])"
_META_NAMES = frozenset(["og:title", "og:site_name", "application-name", "content-language"])
_MAX_SHELL_CHARS = 40
_AMPLE_CHARS = 2_000
# A <noscript> with less than this is a plea to turn JavaScript on, not a copy of the page.
_MIN_NOSCRIPT_CHARS = 1_000
_MAX_METADATA_CHARS = 1_000


def parse(markup: bytes, *, scripting: bool = True) -> LexborHTMLParser:
    check_markup(markup)
    return LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS, scripting=scripting)


def read_html(markup: bytes) -> Document:
    """`markup` is UTF-8. The parser reads a stray byte as U+FFFD."""
    tree = parse(markup)
    blocks = _content(tree)
    is_shell = False
    if not _holds(blocks, MIN_TEXT_CHARS):
        if _holds(without_scripts := _noscript_content(markup), _MIN_NOSCRIPT_CHARS):
            blocks = without_scripts
        else:
            is_shell = _is_shell(tree, blocks)
    meta = _metadata(tree)
    return Document(
        title=meta.get("title") or meta.get("og:title") or first_heading(blocks),
        blocks=blocks,
        lang=meta.get("lang") or meta.get("content-language", ""),
        site_name=meta.get("og:site_name") or meta.get("application-name", ""),
        skip_reason="empty_shell" if is_shell else None,
    )


def first_heading(blocks: list[Block]) -> str:
    titles = (block.text for block in blocks if isinstance(block, Heading) and block.level == 1)
    return short_line(next(titles, ""))


def short_line(text: str) -> str:
    return tidy(text)[:_MAX_METADATA_CHARS]


def _content(tree: LexborHTMLParser) -> list[Block]:
    """A <main> with an article's worth of text spares reading the rest. A thin one may be only a banner."""
    mains = tree.tags("main") or tree.css("div[role=main]")
    if len(mains) == 1 and _holds(blocks := choose_content(read_outline(mains[0])), _AMPLE_CHARS):
        return blocks
    return choose_content(read_outline(tree.body)) if tree.body else []


def _noscript_content(markup: bytes) -> list[Block]:
    tree = parse(markup, scripting=False)
    tree.unwrap_tags(["noscript"])
    return _content(tree)


def _holds(blocks: list[Block], chars: int) -> bool:
    return any(total >= chars for total in accumulate(len(text_of(block)) for block in blocks))


def _is_shell(tree: LexborHTMLParser, blocks: list[Block]) -> bool:
    awaits_text = not _holds(blocks, _MAX_SHELL_CHARS) or tree.css_first(_MOUNT_POINTS) is not None
    return awaits_text and tree.css_first(_PROGRAMS) is not None


def _metadata(tree: LexborHTMLParser) -> dict[str, str]:
    """The first value of each name. A stray tag can push the head's own into the body."""
    found: dict[str, str] = {}
    if tree.root:
        found["lang"] = tree.root.attrs.get("lang") or tree.root.attrs.get("xml:lang") or ""
    nodes = tree.head.css("title, meta") if tree.head else []
    if not any(node.tag == "title" for node in nodes):
        nodes = tree.css("title:not(svg title), meta")
    found["title"] = next((node.text() for node in nodes if node.tag == "title"), "")
    for node in nodes:
        attributes = node.attributes
        name = (
            attributes.get("property") or attributes.get("name") or attributes.get("http-equiv") or ""
        ).lower()
        if name in _META_NAMES:
            found.setdefault(name, attributes.get("content") or "")
    return {name: short_line(value) for name, value in found.items()}

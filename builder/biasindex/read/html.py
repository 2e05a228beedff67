"""An HTML page to a `Document`."""

from itertools import accumulate

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from biasindex.method import MIN_TEXT_CHARS
from biasindex.read.clutter import drop_around, drop_site_frame
from biasindex.read.content import choose_content
from biasindex.read.document import Block, Document, Heading
from biasindex.read.limits import check_markup
from biasindex.read.line import tidy
from biasindex.read.outline import text_of
from biasindex.read.ranking.titles import weighs_products
from biasindex.read.streaming import place_streamed_parts
from biasindex.read.visibility import Css, keep_what_is_seen
from biasindex.read.walk import read_outline

_MOUNT_POINTS = "noscript, app-root, #root, #app, #__next, #__nuxt, #___gatsby, [data-reactroot], [ng-app]"
_PROGRAMS = "script:not([type*=json])"
_AMPLE_CHARS = 2_000
_META_NAMES = frozenset(["og:title", "og:site_name", "application-name", "content-language"])
_MAX_SHELL_CHARS = 40
# A <noscript> with less than this is a plea to turn JavaScript on, not a copy of the page.
_MIN_NOSCRIPT_CHARS = 1_000
_MAX_METADATA_CHARS = 1_000


def parse(markup: bytes, *, scripting: bool = True) -> LexborHTMLParser:
    check_markup(markup)
    tree = LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS, scripting=scripting)
    if not scripting:
        tree.unwrap_tags(["noscript"])
    place_streamed_parts(tree, markup)
    return tree


def read_html(markup: bytes) -> Document:
    """`markup` is UTF-8. The parser reads a stray byte as U+FFFD."""
    tree = parse(markup)
    meta = _metadata(tree)
    h1 = tree.css_first("h1")
    weighs = weighs_products(meta["title"]) or (h1 is not None and weighs_products(h1.text(separator=" ")))
    has_programs = tree.css_first(_PROGRAMS) is not None
    main = _ample_main(tree)
    blocks = _content(tree, weighs, main)
    if main and not _holds(blocks, _AMPLE_CHARS):
        # The <main> was hidden, or only a banner.
        blocks = _content(tree := parse(markup), weighs)
    is_shell = False
    if not _holds(blocks, MIN_TEXT_CHARS):
        if _holds(without_scripts := _content(parse(markup, scripting=False), weighs), _MIN_NOSCRIPT_CHARS):
            blocks = without_scripts
        else:
            is_shell = has_programs and _awaits_text(tree, blocks)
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


def _ample_main(tree: LexborHTMLParser) -> LexborNode | None:
    """A <main> with an article's worth of text spares reading most of the rest."""
    mains = tree.tags("main") or tree.css("div[role=main]")
    return mains[0] if len(mains) == 1 and len(mains[0].text_lexbor()) >= _AMPLE_CHARS else None


def _content(tree: LexborHTMLParser, weighs: bool, main: LexborNode | None = None) -> list[Block]:
    """`weighs` is true of a page that weighs products, where a concession may stand beside the main text."""
    if (body := tree.body) is None:
        return []
    programs, css = tree.css_first(_PROGRAMS) is not None, Css(tree)
    tree.strip_tags(["script"])
    if main:
        drop_around(main, keep_prose=weighs)
    else:
        drop_site_frame(body)
    keep_what_is_seen(tree, css, has_programs=programs)
    return choose_content(read_outline(body), keep_beside=weighs)


def _holds(blocks: list[Block], chars: int) -> bool:
    return any(total >= chars for total in accumulate(len(text_of(block)) for block in blocks))


def _awaits_text(tree: LexborHTMLParser, blocks: list[Block]) -> bool:
    return not _holds(blocks, _MAX_SHELL_CHARS) or tree.css_first(_MOUNT_POINTS) is not None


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

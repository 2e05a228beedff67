"""An HTML page to a `Document`."""

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from biasindex.read.clutter import Clutter, find_content
from biasindex.read.document import Document
from biasindex.read.limits import check_markup
from biasindex.read.walk import read_blocks


def parse(markup: str) -> LexborHTMLParser:
    data = markup.encode(errors="replace")
    check_markup(data)
    return LexborHTMLParser(data, options=LexborDocumentOptions.WO_EVENTS, scripting=True)


def read_html(markup: str) -> Document:
    tree = parse(markup)
    root = find_content(tree.body or tree.root)
    title = tree.css_first("title")
    meta = {
        (m.attrs.get("property") or m.attrs.get("name")): m.attrs.get("content") or ""
        for m in tree.tags("meta")
    }
    return Document(
        " ".join(title.text().split()) if title else "",
        read_blocks(root, Clutter(root)),
        tree.root.attrs.get("lang") or "",
        meta.get("og:site_name", ""),
        meta.get("description", ""),
    )

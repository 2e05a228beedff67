"""Markdown or MDX to a `Document`."""

from markdown_it import MarkdownIt

from biasindex.read.document import Document, Heading
from biasindex.read.html import parse
from biasindex.read.walk import read_blocks


def read_markdown(text: str) -> Document:
    blocks = read_blocks(parse(MarkdownIt().enable("table").render(text)).body, None)
    return Document(next((b.text for b in blocks if isinstance(b, Heading)), ""), blocks)

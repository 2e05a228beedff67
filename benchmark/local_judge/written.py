"""Reads the training text that was written for what the corpus is thin on."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmark.local_judge.pages import Page
from benchmark.local_judge.passage_labels import locate
from biasindex.read.document import Block, Document, Heading, ListItem, Paragraph, Table
from biasindex.read.page import read_page

SENTENCES_FILE = Path(__file__).with_name("sentences.txt")
SHORT_PAGES_FILE = Path(__file__).with_name("short_pages.txt")
_TITLE = "Acme vs Bolt"


def load_short_pages() -> list[Page]:
    """They have a page type and no other label."""
    pages = []
    for number, section in enumerate(SHORT_PAGES_FILE.read_text(encoding="utf-8").split("\n=== ")[1:]):
        page_type, _, text = section.partition("\n")
        labels = {
            "url": f"https://p{number}.example",
            "publisher": "Acmetic",
            "products": [],
            "page_type": page_type,
        }
        document = replace(read_page(text.encode(), markdown=True), site_name="Acmetic", skip_reason=None)
        pages.append(Page("short_page", labels, document, {}))
    return pages


def load_sentences() -> list[Page]:
    """Each line is a tiny page of its own."""
    return [_page(number, kinds, line) for number, (kinds, line) in enumerate(_lines())]


def _lines() -> Iterator[tuple[str, str]]:
    for section in SENTENCES_FILE.read_text(encoding="utf-8").split("\n# ")[1:]:
        kinds, *lines = section.strip().splitlines()
        yield from ((kinds, line) for line in lines)


def _page(number: int, kinds: str, line: str) -> Page:
    above, _, line = line.rpartition(" :: ")
    sentences = [part.split(": ", 1) for part in f"{kinds}: {line}".split(" >> ")]
    text = " ".join(sentence for _, sentence in sentences)
    blocks: list[Block] = [Heading(1, _TITLE)]
    blocks += [Heading(level, heading) for level, heading in enumerate(above.split(" / "), 2) if heading]
    if line.startswith("|"):
        blocks.append(Table([["", "Acme", "Bolt"], line.strip("| ").split(" | ")]))
    else:
        blocks.append(ListItem(text) if above else Paragraph(text))
    document = Document(_TITLE, blocks)
    keys = locate(document, [(kind, sentence) for listed, sentence in sentences for kind in listed.split()])
    url = f"https://s{number}.example"
    return Page("sentence", {"url": url, "publisher": "Acme", "products": ["Acme"]}, document, keys)

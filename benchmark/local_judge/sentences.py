"""Reads sentences.txt: wording that the corpus is thin on, each line as a tiny page of its own."""

from collections.abc import Iterator
from pathlib import Path

from benchmark.local_judge.pages import Page
from benchmark.local_judge.passage_labels import locate
from biasindex.read.document import Block, Document, Heading, ListItem, Paragraph, Table

SENTENCES_FILE = Path(__file__).with_name("sentences.txt")
_TITLE = "Acme vs Bolt"


def load_sentences() -> list[Page]:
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

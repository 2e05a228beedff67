"""Reads sentences.txt: wording that the corpus is thin on, each line as a tiny page of its own."""

from collections.abc import Iterator
from pathlib import Path

from benchmark.local_judge.pages import Page
from benchmark.local_judge.passage_labels import locate
from biasindex.read.document import Block, Document, Paragraph, Table

SENTENCES_FILE = Path(__file__).with_name("sentences.txt")


def load_sentences() -> list[Page]:
    return [_page(number, kinds, line) for number, (kinds, line) in enumerate(_lines())]


def _lines() -> Iterator[tuple[str, str]]:
    for section in SENTENCES_FILE.read_text(encoding="utf-8").split("\n# ")[1:]:
        kinds, *lines = section.strip().splitlines()
        yield from ((kinds, line) for line in lines)


def _page(number: int, kinds: str, line: str) -> Page:
    sentences = [part.split(": ", 1) for part in f"{kinds}: {line}".split(" >> ")]
    block: Block = Paragraph(" ".join(text for _, text in sentences))
    if line.startswith("|"):
        block = Table([["", "Acme", "Bolt"], line.strip("| ").split(" | ")])
    document = Document("Acme vs Bolt", [block])
    labels = {
        "id": f"s{number}",
        "url": f"https://s{number}.example",
        "publisher": "Acme",
        "products": ["Acme"],
    }
    return Page(labels, document, locate(document, [(k, text) for ks, text in sentences for k in ks.split()]))

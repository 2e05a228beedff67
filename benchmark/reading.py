"""Reading quality and speed, beside trafilatura and beautifulsoup4 with html2text.

    python -m benchmark.reading [--corpus DIR] [--rounds N]

Every reader is timed in CPU seconds from a page's bytes to its Markdown. Words are scored as WCXB does.
"""

import argparse
import gzip
import hashlib
import json
import re
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean

import html2text
import trafilatura
from bs4 import BeautifulSoup

from biasindex.domains import registrable_domain
from biasindex.read.page import read_page

WORD = re.compile(r"\w+")


@dataclass
class Page:
    id: str
    data: bytes
    main_text: str | None
    quotes: list[str]
    held_out: bool


def load_pages(corpus: Path) -> list[Page]:
    """The rules were tuned on the domains whose hash is even; the others are held out."""
    with gzip.open(corpus / "main_content.jsonl.gz", "rt", encoding="utf-8") as lines:
        main_texts = {row["id"]: row["main_content"] for row in map(json.loads, lines)}
    with (corpus / "pages.jsonl").open(encoding="utf-8") as lines:
        return [
            Page(
                row["id"],
                gzip.decompress((corpus / row["file"]).read_bytes()),
                main_texts.get(row["id"]),
                [quote for quotes in (row.get("quotes") or {}).values() for quote in quotes],
                held_out=hashlib.sha256(registrable_domain(row["url"]).encode()).digest()[0] % 2 == 1,
            )
            for row in map(json.loads, lines)
        ]


def with_biasindex(data: bytes) -> str:
    return read_page(data).markdown


def with_html2text(data: bytes, parser: str) -> str:
    """The method's own rule. beautifulsoup4 comes with html.parser, and is faster with lxml."""
    soup = BeautifulSoup(data, parser)
    for clutter in soup(["nav", "footer", "script", "style", "form"]):
        clutter.decompose()
    article = max(soup("article"), key=lambda node: len(node.get_text()), default=None)
    converter = html2text.HTML2Text(bodywidth=0)
    converter.ignore_links = converter.ignore_images = converter.ignore_emphasis = True
    return converter.handle(str(soup.main or article or soup.body or soup))


def with_trafilatura(data: bytes) -> str:
    return trafilatura.extract(data, output_format="markdown") or ""


READERS = {
    "biasindex": with_biasindex,
    "beautifulsoup4 (html.parser) + html2text": partial(with_html2text, parser="html.parser"),
    "beautifulsoup4 (lxml) + html2text": partial(with_html2text, parser="lxml"),
    "trafilatura": with_trafilatura,
}


def word_scores(text: str, main_text: str) -> tuple[float, float, float]:
    """Precision, recall and F1."""
    found, wanted = Counter(WORD.findall(text.lower())), Counter(WORD.findall(main_text.lower()))
    shared = (found & wanted).total()
    if not shared:
        return (0.0, 0.0, 0.0) if found or wanted else (1.0, 1.0, 1.0)
    return shared / found.total(), shared / wanted.total(), 2 * shared / (found.total() + wanted.total())


def lost_quotes(text: str, quotes: list[str]) -> list[str]:
    """Punctuation, spacing and letter case aside."""
    letters = _letters(text)
    return [quote for quote in quotes if _letters(quote) not in letters]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def timed(reader: Callable[[bytes], str], pages: list[Page]) -> tuple[dict[str, str], float]:
    """Each page's text, and milliseconds a page."""
    start = time.process_time()
    texts = {page.id: reader(page.data) for page in pages}
    return texts, (time.process_time() - start) * 1000 / len(pages)


def quality(pages: list[Page], texts: dict[str, str]) -> str:
    scores = [word_scores(texts[page.id], page.main_text) for page in pages if page.main_text is not None]
    means = [f"{fmean(column):.3f}" for column in zip(*scores, strict=True)] or ["-"] * 3
    quotes = sum(len(page.quotes) for page in pages)
    kept = quotes - sum(len(lost_quotes(texts[page.id], page.quotes)) for page in pages)
    return " | ".join([str(len(pages)), *means, f"{kept}/{quotes} ({kept / max(quotes, 1):.1%})"])


def main() -> None:
    options = argparse.ArgumentParser(description="Reading quality and speed beside two peers.")
    options.add_argument("--corpus", type=Path, default=Path("../shared/corpus"), metavar="DIR")
    options.add_argument("--rounds", type=int, default=1, help="time each reader this often; the best counts")
    given = options.parse_args()
    if not (given.corpus / "pages.jsonl").is_file():
        options.error(f"{given.corpus} has no pages.jsonl. Name the corpus's folder with --corpus.")
    pages = load_pages(given.corpus)
    html = [page for page in pages if page.main_text is not None]
    markdown = [page for page in pages if page.main_text is None]

    print("| Reader | Set | Pages | Precision | Recall | F1 | Quotes kept | ms a page | Times ours |")
    print("|" + " --- |" * 9)
    ours = None
    for name, reader in READERS.items():
        texts, ms = min((timed(reader, html) for _ in range(given.rounds)), key=lambda run: run[1])
        ours = ours or ms
        print(f"| {name} | HTML | {quality(html, texts)} | {ms:.2f} | {ms / ours:.1f} |")
        for half, held_out in (("tuning", False), ("held-out", True)):
            part = [page for page in html if page.held_out == held_out]
            print(f"| {name} | HTML, {half} domains | {quality(part, texts)} | | |")
    texts, ms = timed(with_biasindex, markdown)
    print(f"| biasindex | Markdown | {quality(markdown, texts)} | {ms:.2f} | |")


if __name__ == "__main__":
    main()

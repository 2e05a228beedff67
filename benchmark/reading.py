"""Reading quality and speed, beside trafilatura and beautifulsoup4 with html2text.

    python -m benchmark.reading --corpus DIR [--rounds N] [--alone]

Every reader is timed in CPU seconds from the same bytes to its Markdown. Words are scored as WCXB does.
No reader's start-up counts: each first reads a made-up page, which loads its modules and its language data.
"""

import gzip
import json
import re
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean

from bs4 import BeautifulSoup

from benchmark.corpus import CorpusPage, corpus_pages, corpus_parser
from biasindex.read.page import read_page
from training.targets import only_letters

WORD = re.compile(r"\w+")
# Foreign, so that we load our language model, and short, so that trafilatura runs its fallbacks.
FIRST_PAGE = f"<html><body><p>{'Acme und Bolt kosten nicht gleich viel. ' * 6}</p></body></html>".encode()


def main_texts_of(corpus: Path) -> dict[str, str]:
    """What WCXB gives as each HTML page's content."""
    with gzip.open(corpus / "main_content.jsonl.gz", "rt", encoding="utf-8") as lines:
        return {row["id"]: row["main_content"] for row in map(json.loads, lines)}


def with_biasindex(data: bytes) -> str:
    return read_page(data).markdown


def with_html2text(data: bytes, parser: str) -> str:
    """The method's own rule. beautifulsoup4 comes with html.parser, and is faster with lxml."""
    import html2text

    soup = BeautifulSoup(data, parser)
    for clutter in soup(["nav", "footer", "script", "style", "form"]):
        clutter.decompose()
    article = max(soup("article"), key=lambda node: len(node.get_text()), default=None)
    converter = html2text.HTML2Text(bodywidth=0)
    converter.ignore_links = converter.ignore_images = converter.ignore_emphasis = True
    return converter.handle(str(soup.main or article or soup.body or soup))


def with_trafilatura(data: bytes, favor_recall: bool) -> str:
    import trafilatura

    return trafilatura.extract(data, output_format="markdown", favor_recall=favor_recall) or ""


READERS: dict[str, Callable[[bytes], str]] = {
    "biasindex": with_biasindex,
    "beautifulsoup4 (html.parser) + html2text": partial(with_html2text, parser="html.parser"),
    "beautifulsoup4 (lxml) + html2text": partial(with_html2text, parser="lxml"),
    "trafilatura": partial(with_trafilatura, favor_recall=False),
    "trafilatura (favor_recall)": partial(with_trafilatura, favor_recall=True),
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
    letters = only_letters(text)
    return [quote for quote in quotes if only_letters(quote) not in letters]


def timed(reader: Callable[[bytes], str], pages: list[CorpusPage]) -> tuple[dict[str, str], float]:
    """Each page's text, and milliseconds a page."""
    unpacked = {page.id: page.read_bytes() for page in pages}
    reader(FIRST_PAGE)
    start = time.process_time()
    texts = {name: reader(data) for name, data in unpacked.items()}
    return texts, (time.process_time() - start) * 1000 / len(pages)


def quality(pages: list[CorpusPage], texts: dict[str, str], main_texts: dict[str, str]) -> str:
    scores = [word_scores(texts[page.id], main_texts[page.id]) for page in pages if page.is_html]
    means = [f"{fmean(column):.3f}" for column in zip(*scores, strict=True)] or ["-"] * 3
    quotes = sum(len(page.quotes) for page in pages)
    kept = quotes - sum(len(lost_quotes(texts[page.id], page.quotes)) for page in pages)
    return " | ".join([str(len(pages)), *means, f"{kept}/{quotes} ({kept / max(quotes, 1):.1%})"])


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=1, help="time each reader this often; the best counts")
    parser.add_argument("--alone", action="store_true", help="leave out the other, slower readers")
    given = parser.parse_args()
    pages, main_texts = corpus_pages(given.corpus), main_texts_of(given.corpus)
    html = [page for page in pages if page.is_html]
    markdown = [page for page in pages if not page.is_html]

    print("| Reader | Set | Pages | Precision | Recall | F1 | Quotes kept | ms a page | Times ours |")
    print("|" + " --- |" * 9)
    ours = None
    for name, reader in list(READERS.items())[: 1 if given.alone else None]:
        texts, ms = min((timed(reader, html) for _ in range(given.rounds)), key=lambda run: run[1])
        ours = ours or ms
        print(f"| {name} | HTML | {quality(html, texts, main_texts)} | {ms:.2f} | {ms / ours:.1f} |")
    texts, ms = timed(with_biasindex, markdown)
    print(f"| biasindex | Markdown | {quality(markdown, texts, main_texts)} | {ms:.2f} | |")


if __name__ == "__main__":
    main()

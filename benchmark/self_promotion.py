"""Precision and recall of "ranks itself first" on the labelled corpus.

    python -m benchmark.self_promotion [--corpus DIR]

A positive is a competitor comparison labelled with `own_position` 1. Other pages with that position,
such as a shop listing its own goods, are counted apart. Halves are split by registrable domain.
"""

import argparse
import hashlib
import json
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from biasindex import method
from biasindex.domains import registrable_domain, url_host
from biasindex.judge.measured import Share
from biasindex.judge.self_promotion import detect_self_promotion
from biasindex.judge.verdict import Publisher, SelfPromotion
from biasindex.read.document import Document
from biasindex.read.page import read_file


@dataclass(frozen=True)
class CorpusPage:
    label: dict[str, Any]
    document: Document

    @property
    def host(self) -> str:
        return url_host(self.label["url"]).removeprefix("www.")

    @property
    def domain(self) -> str:
        return registrable_domain(self.host)

    @property
    def half(self) -> str:
        return "AB"[hashlib.sha256(self.domain.encode()).digest()[0] % 2]

    @property
    def is_html(self) -> bool:
        return ".html" in self.label["file"]

    @property
    def own_first(self) -> bool:
        return bool((self.label["ranking"] or {}).get("own_position") == 1)

    @property
    def is_positive(self) -> bool:
        return self.own_first and self.label["page_type"] == method.COMPARISON

    @property
    def publisher(self) -> Publisher:
        return Publisher(self.host, self.label["publisher"], tuple(self.label["products"]))


def parse_corpus(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--corpus", type=Path, default=Path("../shared/corpus"), metavar="DIR")
    corpus: Path = parser.parse_args().corpus
    if not (corpus / "pages.jsonl").is_file():
        parser.error(f"{corpus} has no pages.jsonl. Name the corpus folder with --corpus.")
    return corpus


def corpus_pages(corpus: Path) -> list[CorpusPage]:
    with (corpus / "pages.jsonl").open(encoding="utf-8") as lines:
        return [CorpusPage(label, read_file(corpus / label["file"])) for label in map(json.loads, lines)]


def ranks_itself_first(found: SelfPromotion) -> bool:
    return found.confidence is not None and found.own_position == 1


def report(title: str, outcomes: list[tuple[CorpusPage, SelfPromotion]]) -> None:
    fired = [page for page, found in outcomes if ranks_itself_first(found)]
    positives = [page for page, _ in outcomes if page.is_positive]
    wrong = [page for page in fired if not page.own_first]
    right = sum(page.is_positive for page in fired)
    precision, recall = Share(right, right + len(wrong)), Share(right, len(positives))
    print(f"  {title:<12} precision {precision!s:<17} [{precision.interval_text}]", end="  ")
    print(f"recall {recall!s:<17} [{recall.interval_text}]")


def report_errors(outcomes: list[tuple[CorpusPage, SelfPromotion]]) -> None:
    kinds: dict[str, list[str]] = {"wrongly accused": [], "missed": [], "fired, but counted apart": []}
    for page, found in outcomes:
        if ranks_itself_first(found) != page.is_positive:
            apart = "fired, but counted apart" if page.own_first else "wrongly accused"
            kinds["missed" if page.is_positive else apart].append(page.label["id"])
    for kind, ids in kinds.items():
        print(f"  {kind}: {', '.join(ids) or 'none'}")


def main() -> None:
    pages = corpus_pages(parse_corpus(__doc__))
    for title, told in (("Given publisher and products", True), ("From the URL alone", False)):
        started = time.process_time()
        outcomes = [
            (page, detect_self_promotion(page.document, page.publisher if told else Publisher(page.host)))
            for page in pages
        ]
        print(f"{title} ({1000 * (time.process_time() - started) / len(pages):.1f} ms of CPU a page)")
        report("all pages", outcomes)
        report("HTML pages", [pair for pair in outcomes if pair[0].is_html])
        for half in "AB":
            report(f"half {half}", [pair for pair in outcomes if pair[0].half == half])
        report_errors(outcomes)


if __name__ == "__main__":
    main()

"""The labelled corpus of real pages, which is not in this repository."""

import argparse
import gzip
import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from biasindex import method
from biasindex.domains import registrable_domain, url_host
from biasindex.judge.verdict import Publisher
from biasindex.read.document import Document
from biasindex.read.page import read_file

LABELS = "pages.jsonl"


@dataclass(frozen=True)
class CorpusPage:
    label: dict[str, Any]
    file: Path

    def read_bytes(self) -> bytes:
        data = self.file.read_bytes()
        return gzip.decompress(data) if self.file.suffix == ".gz" else data

    @cached_property
    def document(self) -> Document:
        return read_file(self.file)

    @property
    def id(self) -> str:
        return self.label["id"]

    @property
    def url(self) -> str:
        return self.label["url"]

    @property
    def host(self) -> str:
        return url_host(self.url).removeprefix("www.")

    @property
    def domain(self) -> str:
        return registrable_domain(self.host)

    @property
    def publisher(self) -> Publisher:
        return Publisher(self.host, self.label["publisher"], tuple(self.label["products"]))

    @property
    def quotes(self) -> list[str]:
        return [quote for quotes in (self.label.get("quotes") or {}).values() for quote in quotes]

    @property
    def is_html(self) -> bool:
        return ".html" in self.file.suffixes

    @property
    def is_comparison(self) -> bool:
        return self.label["page_type"] == method.COMPARISON

    @property
    def own_first(self) -> bool:
        return (self.label["ranking"] or {}).get("own_position") == 1

    @property
    def is_self_ranking(self) -> bool:
        """A shop that lists its own goods is first too, but compares no rival."""
        return self.own_first and self.is_comparison


def corpus_pages(folder: Path, labels: str = LABELS) -> list[CorpusPage]:
    with (folder / labels).open(encoding="utf-8") as lines:
        return [CorpusPage(label, folder / label["file"]) for label in map(json.loads, lines)]


def html_pages(folder: Path, labels: str = LABELS) -> list[CorpusPage]:
    """For timing, so without the pages that are held out to measure the judge."""
    pages = corpus_pages(folder, labels)
    return [page for page in pages if page.is_html and page.label.get("split") != "test"]


def half_of(key: str) -> int:
    """0 or 1, the same on every run."""
    return hashlib.sha256(key.encode()).digest()[0] % 2


def corpus_parser(description: str | None, *, required: bool = True) -> argparse.ArgumentParser:
    """A script's options, starting with --corpus."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--corpus", type=_folder, required=required, metavar="DIR", help=f"holds {LABELS}")
    return parser


def _folder(typed: str) -> Path:
    if not Path(typed, LABELS).is_file():
        raise argparse.ArgumentTypeError(f"{typed} has no {LABELS}. Name the corpus's folder.")
    return Path(typed)

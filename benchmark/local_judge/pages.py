"""Labelled pages, read once into all that fitting needs."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from benchmark.corpus import LABELS, corpus_pages
from benchmark.local_judge.passage_labels import kinds_of, locate
from biasindex import method
from biasindex.domains import registrable_domain, url_host
from biasindex.judge.local.features import Features, features_of
from biasindex.judge.local.page_type import type_signs
from biasindex.judge.local.reading import Reading, read
from biasindex.judge.verdict import Publisher
from biasindex.read.document import Document

DIGESTS_FILE = Path(__file__).with_name("passages.json")
Source = Literal["corpus", "case", "short_page", "sentence"]


@dataclass(eq=False)
class Page:
    """`labels` is a line in the corpus's format, and `passage_keys` holds its labelled passages by kind."""

    source: Source
    labels: dict[str, Any]
    document: Document
    passage_keys: dict[str, set[str]]

    @property
    def flags(self) -> dict[str, bool] | None:
        return self.labels.get("flags")

    @property
    def is_comparison(self) -> bool:
        return bool(self.labels["page_type"] == method.COMPARISON)

    @cached_property
    def domain(self) -> str:
        return registrable_domain(url_host(self.labels["url"]))

    def publisher(self, *, named: bool) -> Publisher:
        """With its name and products, or known from the URL alone."""
        host = url_host(self.labels["url"])
        return (
            Publisher(host, self.labels["publisher"], tuple(self.labels["products"]))
            if named
            else Publisher(host)
        )

    @cached_property
    def reading(self) -> Reading:
        return read(self.document, self.publisher(named=True))

    @cached_property
    def type_signs(self) -> list[dict[str, float]]:
        """With the publisher named, then without."""
        return [type_signs(self.reading), type_signs(read(self.document, self.publisher(named=False)))]

    @cached_property
    def features(self) -> list[Features]:
        return [features_of(claim) for claim in self.reading.claims]

    @cached_property
    def kinds(self) -> list[set[str]]:
        return [kinds_of(claim, self.passage_keys) for claim in self.reading.claims]

    @cached_property
    def is_labelled(self) -> NDArray[np.bool_]:
        """By claim. The end of a long page was not labelled, so its silence teaches nothing."""
        last = next((n for n, kinds in enumerate(self.kinds) if "last_read" in kinds), len(self.kinds))
        return np.array([number <= last or bool(kinds) for number, kinds in enumerate(self.kinds)], bool)


def load_pages(folder: Path, source: Source, labels: str = LABELS) -> list[Page]:
    """A page's passages are labelled by its own quotes and by the digests in passages.json."""
    digests = json.loads(DIGESTS_FILE.read_text(encoding="utf-8"))
    pages = []
    for listed_page in corpus_pages(folder, labels):
        line, document = listed_page.label, listed_page.document
        quotes = [(kind, quote) for kind, quotes in (line["quotes"] or {}).items() for quote in quotes]
        keys = locate(document, quotes)
        for kind, listed in digests.get(line["id"], {}).items():
            keys[kind].update(listed.split())
        pages.append(Page(source, line, document, keys))
    return pages

"""Labelled pages, read once into all that fitting needs."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from benchmark.local_judge.passage_labels import kinds_of, locate
from biasindex.domains import registrable_domain, url_host
from biasindex.judge.local.features import terms
from biasindex.judge.local.kinds import trait_matrix
from biasindex.judge.local.page_type import type_signs
from biasindex.judge.local.reading import Reading, read
from biasindex.judge.local.weights import Floats
from biasindex.judge.verdict import Publisher
from biasindex.read.document import Document
from biasindex.read.page import read_file


@dataclass
class Page:
    labels: dict[str, Any]
    document: Document

    @property
    def id(self) -> str:
        return str(self.labels["id"])

    @property
    def flags(self) -> dict[str, bool] | None:
        return self.labels["flags"]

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
        return [type_signs(self.reading), type_signs(read(self.document, self.publisher(named=False)))]

    @cached_property
    def terms(self) -> list[set[str]]:
        return [terms(claim) for claim in self.reading.claims]

    @cached_property
    def traits(self) -> Floats:
        return trait_matrix(self.reading.claims)

    @cached_property
    def kinds(self) -> list[set[str]]:
        quotes = [(kind, quote) for kind, quotes in self.labels["quotes"].items() for quote in quotes]
        keys = locate(self.document, quotes)
        return [kinds_of(claim, keys) for claim in self.reading.claims]


def load_pages(labels: Path) -> list[Page]:
    lines = [json.loads(line) for line in labels.read_text(encoding="utf-8").splitlines()]
    return [Page(line, read_file(labels.parent / line["file"])) for line in lines]

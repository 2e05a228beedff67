"""Labelled search results: the corpus's HTML pages, and the made-up cases of a file."""

import zlib
from dataclasses import dataclass
from pathlib import Path

from benchmark.corpus import corpus_pages
from biasindex.domains import registrable_domain, url_host
from biasindex.sift.results import SearchResult, parse_results

FITTED_CASES = Path(__file__).with_name("fitted_cases.txt")


@dataclass(frozen=True)
class Case:
    result: SearchResult
    label: str

    @property
    def domain(self) -> str:
        return registrable_domain(url_host(self.result.url))

    @property
    def in_design_half(self) -> bool:
        """The word lists and settings were chosen on this half of the corpus's domains alone."""
        return zlib.crc32(self.domain.encode()) % 2 == 0


def corpus_cases(corpus: Path) -> list[Case]:
    pages = [page.label for page in corpus_pages(corpus) if page.is_html]
    results = parse_results(pages).results
    return [Case(result, page["tier"]) for result, page in zip(results, pages, strict=True)]


def written_cases(file: Path) -> list[Case]:
    cases, label = [], ""
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and not line.startswith("#"):
            address, title, description = (part.strip() for part in line.split("¦"))
            cases.append(Case(SearchResult(f"https://{address}", title, description), label))
    return cases

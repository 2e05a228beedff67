"""Recall and extra fetches of the URL rules, on the labelled corpus's addresses."""

from collections.abc import Callable
from urllib.parse import urlsplit

from benchmark.corpus import corpus_pages, corpus_parser
from biasindex.crawl.candidates import METHOD_WORDS, is_candidate
from biasindex.crawl.locales import is_translation

RULES: dict[str, Callable[[str], bool]] = {
    "The method's words alone": lambda url: bool(METHOD_WORDS.search(urlsplit(url).path.lower())),
    "Our rules": lambda url: is_candidate(url) and not is_translation(url),
}


def main() -> None:
    pages = corpus_pages(corpus_parser(__doc__).parse_args().corpus)
    groups = {
        "Comparisons found": [page for page in pages if page.is_comparison],
        "Self-ranking pages found": [page for page in pages if page.is_self_ranking],
        "Other pages fetched": [page for page in pages if not page.is_comparison],
    }
    print(f"| Rules | {' | '.join(groups)} |\n|{' --- |' * (len(groups) + 1)}")
    for name, takes in RULES.items():
        counts = [(sum(takes(page.url) for page in group), len(group)) for group in groups.values()]
        print(f"| {name} | {' | '.join(f'{n} of {of} ({n / of:.0%})' for n, of in counts)} |")


if __name__ == "__main__":
    main()

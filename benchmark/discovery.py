"""Recall and extra fetches of the URL rules, on the labelled corpus's addresses."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from biasindex.crawl.candidates import METHOD_WORDS, is_candidate
from biasindex.crawl.locales import is_translation
from biasindex.method import COMPARISON

RULES: dict[str, Callable[[str], bool]] = {
    "The method's words alone": lambda url: bool(METHOD_WORDS.search(urlsplit(url).path.lower())),
    "Our rules": lambda url: is_candidate(url) and not is_translation(url),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=Path("../shared/corpus"))
    lines = (parser.parse_args().corpus / "pages.jsonl").read_text(encoding="utf-8").splitlines()
    pages = [json.loads(line) for line in lines]
    comparisons = [page for page in pages if page["page_type"] == COMPARISON]
    groups = {
        "Comparisons found": comparisons,
        "Self-ranking pages found": [p for p in comparisons if (p["ranking"] or {}).get("own_position") == 1],
        "Other pages fetched": [page for page in pages if page["page_type"] != COMPARISON],
    }
    print(f"| Rules | {' | '.join(groups)} |\n|{' --- |' * (len(groups) + 1)}")
    for name, takes in RULES.items():
        counts = [(sum(takes(page["url"]) for page in group), len(group)) for group in groups.values()]
        print(f"| {name} | {' | '.join(f'{n} of {of} ({n / of:.0%})' for n, of in counts)} |")


if __name__ == "__main__":
    main()

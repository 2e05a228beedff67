"""Refit the list of ordinary English words, by which a product's name is told from a plain phrase.

A word is ordinary when several sites write it in lower case, and not many more capitalise it mid-sentence.

    python -m benchmark.common_words --corpus DIR
"""

import re
from collections import defaultdict

from benchmark.corpus import corpus_pages, corpus_parser
from biasindex.read.document import Paragraph
from biasindex.read.ranking.product_names import COMMON_WORDS_FILE

MIN_SITES = 3
MID_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Za-z][a-z]+(?=[ ,]|\.\s|\.$)")


def main() -> None:
    sites: dict[str, set[str]] = defaultdict(set)
    for page in corpus_pages(corpus_parser(__doc__).parse_args().corpus):
        for block in page.document.blocks:
            if isinstance(block, Paragraph):
                for word in MID_SENTENCE.findall(block.text):
                    sites[word].add(page.domain)
    words = sorted(
        word
        for word, using in sites.items()
        if word.islower() and len(using) >= max(MIN_SITES, len(sites.get(word.capitalize(), ())) / 2)
    )
    COMMON_WORDS_FILE.write_text("\n".join(words) + "\n", encoding="utf-8")
    print(f"{len(words)} words written to {COMMON_WORDS_FILE}")


if __name__ == "__main__":
    main()

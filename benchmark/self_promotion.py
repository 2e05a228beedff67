"""Precision and recall of "ranks itself first" on the labelled corpus.

    python -m benchmark.self_promotion --corpus DIR

A positive is a competitor comparison labelled with `own_position` 1. Other pages with that position,
such as a shop listing its own goods, are counted apart. Halves are split by registrable domain.
"""

import time

from benchmark.corpus import CorpusPage, corpus_pages, corpus_parser, half_of
from biasindex.judge.self_promotion import detect_self_promotion
from biasindex.judge.share import Share
from biasindex.judge.verdict import Publisher, SelfPromotion


def ranks_itself_first(found: SelfPromotion) -> bool:
    return found.confidence is not None and found.own_position == 1


def report(title: str, outcomes: list[tuple[CorpusPage, SelfPromotion]]) -> None:
    fired = [page for page, found in outcomes if ranks_itself_first(found)]
    positives = [page for page, _ in outcomes if page.is_self_ranking]
    wrong = [page for page in fired if not page.own_first]
    right = sum(page.is_self_ranking for page in fired)
    precision, recall = Share(right, right + len(wrong)), Share(right, len(positives))
    print(f"  {title:<12} precision {precision!s:<17} [{precision.interval_text}]", end="  ")
    print(f"recall {recall!s:<17} [{recall.interval_text}]")


def report_errors(outcomes: list[tuple[CorpusPage, SelfPromotion]]) -> None:
    kinds: dict[str, list[str]] = {"wrongly accused": [], "missed": [], "fired, but counted apart": []}
    for page, found in outcomes:
        if ranks_itself_first(found) != page.is_self_ranking:
            apart = "fired, but counted apart" if page.own_first else "wrongly accused"
            kinds["missed" if page.is_self_ranking else apart].append(page.id)
    for kind, ids in kinds.items():
        print(f"  {kind}: {', '.join(ids) or 'none'}")


def main() -> None:
    pages = corpus_pages(corpus_parser(__doc__).parse_args().corpus)
    documents = [page.document for page in pages]
    for title, told in (("Given publisher and products", True), ("From the URL alone", False)):
        started = time.process_time()
        outcomes = [
            (page, detect_self_promotion(document, page.publisher if told else Publisher(page.host)))
            for page, document in zip(pages, documents, strict=True)
        ]
        print(f"{title} ({1000 * (time.process_time() - started) / len(pages):.1f} ms of CPU a page)")
        report("all pages", outcomes)
        report("HTML pages", [pair for pair in outcomes if pair[0].is_html])
        for half, name in enumerate("AB"):
            report(f"half {name}", [pair for pair in outcomes if half_of(pair[0].domain) == half])
        report_errors(outcomes)


if __name__ == "__main__":
    main()

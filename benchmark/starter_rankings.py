"""List the corpus's HTML pages on which the detector and the label agree that the publisher is ranked first.

    python -m benchmark.starter_rankings --corpus DIR

Only addresses and product names are written. The pages are from WCXB, by Murrough Foley (CC BY 4.0).
"""

import json
from pathlib import Path

from benchmark.corpus import corpus_pages, corpus_parser
from benchmark.self_promotion import ranks_itself_first
from biasindex.judge.self_promotion import detect_self_promotion

OUTPUT = Path(__file__).parent / "starter" / "self_ranking.jsonl"


def main() -> None:
    lines = []
    for page in corpus_pages(corpus_parser(__doc__).parse_args().corpus):
        if not (page.is_html and page.is_self_ranking):
            continue
        found = detect_self_promotion(page.document, page.publisher)
        if ranks_itself_first(found):
            row = {
                "url": page.url,
                "domain": page.domain,
                "publisher": page.publisher.name,
                "products": page.publisher.products,
                "text_hash": page.document.text_hash,
                "entries": found.entries,
                "own_position": found.own_position,
                "confidence": found.confidence,
                "brand_token": found.brand_token,
            }
            lines.append(json.dumps(row, ensure_ascii=False) + "\n")
    OUTPUT.parent.mkdir(exist_ok=True)
    OUTPUT.write_text("".join(lines), encoding="utf-8")
    print(f"{len(lines)} pages written to {OUTPUT}")


if __name__ == "__main__":
    main()

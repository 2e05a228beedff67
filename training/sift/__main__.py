"""Fit the offline classifier on the corpus and the made-up cases, and save its weights.

python -m training.sift --corpus DIR
"""

import json

from benchmark.corpus import corpus_parser
from biasindex.sift.offline.classifier import WEIGHTS_FILE
from training.sift.cases import FITTED_CASES, corpus_cases, written_cases
from training.sift.fit import fit


def main() -> None:
    weights = fit(corpus_cases(corpus_parser(__doc__).parse_args().corpus), written_cases(FITTED_CASES))
    lines = (f"{json.dumps(name)}:{json.dumps(row, separators=(',', ':'))}" for name, row in weights.items())
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(f"Wrote {len(weights):,} weights to {WEIGHTS_FILE}.")


if __name__ == "__main__":
    main()

"""Measure the local judge on the test split of labelled pages.

    python -m benchmark.local_judge LABELS [LABELS ...] [--parts agreement standings speed] [--save]

Give the label files that it was trained with: their test vendors are the ones that it has never seen.
"""

import argparse
from pathlib import Path

from benchmark.local_judge import agreement, standings
from biasindex.judge.local import LocalJudge
from training.pages import read_pages

_PARTS = ("agreement", "standings", "speed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("labels", nargs="+", type=Path, metavar="LABELS")
    parser.add_argument("--parts", nargs="+", choices=_PARTS, default=_PARTS[:2], help="speed needs PyTorch")
    parser.add_argument("--model", type=Path, metavar="FOLDER", help="by default, the bundled one")
    parser.add_argument("--save", action="store_true", help="rewrite benchmark/agreement/local.json")
    given = parser.parse_args()
    judge, pages = LocalJudge(given.model), [page for page in read_pages(given.labels) if page.is_test]
    if fitted := judge.fitted_pages & {page.url for page in pages}:
        parser.error(f"the model was trained on {min(fitted)}. Give the label files that trained it.")
    if "agreement" in given.parts:
        agreement.report(judge, pages, save=given.save)
    if "standings" in given.parts:
        standings.report(judge, pages)
    if "speed" in given.parts:
        from benchmark.local_judge import speed

        speed.report(given.model, [page for page in pages if page.flags])


if __name__ == "__main__":
    main()

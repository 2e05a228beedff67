"""Train the local judge: python -m training LABELS [LABELS ...] --out FOLDER

Run it again after a stop, and it carries on from its last minute. docs/local-judge.md has the details.
"""

import argparse
import logging
import sys
from pathlib import Path

from biasindex.errors import BiasIndexError
from training.recipe import Recipe


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "labels", nargs="+", type=Path, metavar="LABELS", help="as for `biasindex benchmark run`"
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="FOLDER", help="where the model is written"
    )
    parser.add_argument(
        "--work", type=Path, default=Path(".cache/training"), metavar="FOLDER", help="for checkpoints"
    )
    parser.add_argument(
        "--base", default=Recipe.base, help="a DeBERTa-v3 model: its name on the hub, or its folder"
    )
    parser.add_argument(
        "--layers", type=_positive, default=Recipe.layers, help="how many of its layers are kept"
    )
    parser.add_argument("--passes", type=_positive, default=Recipe.passes, help="over the pages")
    given = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M", level=logging.ERROR)
    logging.getLogger("training").setLevel(logging.INFO)
    try:
        from training.stages import train

        print(train(given.labels, Recipe(given.base, given.layers, given.passes), given.work, given.out))
    except ModuleNotFoundError as error:
        sys.exit(f"Training needs {error.name}. Install it with: pip install -e '.[train]'")
    except BiasIndexError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_code)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to carry on.")


def _positive(typed: str) -> int:
    if not typed.isdecimal() or not int(typed):
        raise argparse.ArgumentTypeError(f"{typed!r} is not a whole number above 0")
    return int(typed)


if __name__ == "__main__":
    main()

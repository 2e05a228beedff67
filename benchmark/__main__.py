"""Every speed and accuracy benchmark, one after another. This is `make bench`.

`python -m benchmark.local_judge` runs apart, since it needs its labels.
"""

import shutil
import subprocess
import sys

from benchmark.corpus import corpus_parser

NEED_CORPUS = (
    ["reading"],
    ["self_promotion"],
    ["discovery"],
    ["crawling"],
    ["sift"],
)


def main() -> None:
    corpus = corpus_parser(__doc__, required=False).parse_args().corpus
    given = ["--corpus", corpus] if corpus else []
    runs = [["commands", *given], ["building"]]
    if not shutil.which("hugo"):
        print("hugo is not on PATH, so the build is timed without its peer.")
        runs[-1] += ["size", "history", "million"]
    if corpus:
        runs += [[*run, *given] for run in NEED_CORPUS]
    else:
        names = ", ".join(name for name, *_ in NEED_CORPUS)
        print(f"Left out for want of a corpus: {names}. Name one with `make bench CORPUS=DIR`.")
    failed = []
    for name, *options in runs:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmark.{name}", *options], check=False).returncode:
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()

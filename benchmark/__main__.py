"""Every speed and accuracy benchmark, one after another. This is `make bench`."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

NEED_CORPUS = ("reading", "self_promotion", "discovery", "crawling", "sift", "local_judge")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=Path("../shared/corpus"))
    corpus = parser.parse_args().corpus
    runs = [["commands", "--corpus", corpus], ["building"]]
    if not shutil.which("hugo"):
        print("hugo is not on PATH, so the build is timed without its peer.")
        runs[-1] += ["history", "million"]
    if corpus.is_dir():
        runs += [[name, "--corpus", corpus] for name in NEED_CORPUS]
    else:
        print(f"{corpus} is missing, so these are left out: {', '.join(NEED_CORPUS)}.")
    failed = []
    for name, *options in runs:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmark.{name}", *options], check=False).returncode:
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()

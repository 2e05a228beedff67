"""Runs the fault drills and counts their outcomes. Exits 1 if any trial failed.

python -m benchmark.faults [--trials N] [DRILL...]
"""

import argparse
from collections import Counter
from functools import partial

from benchmark.faults import bombs, damage, disk, fuzzing, stops
from benchmark.faults.jobs import FAILED, NAMES

DRILLS = {
    **{f"kill-{name}": partial(stops.at_random_moments, stops.kill, names=[name]) for name in NAMES},
    "interrupt": lambda trials: stops.at_random_moments(stops.interrupt, trials // 4),
    "worker": lambda trials: stops.at_random_moments(stops.kill_worker, trials // 5, ["build"]),
    "together": lambda trials: stops.two_at_once(trials // 20),
    "disk": lambda _: disk.full_disk(),
    "damage": lambda trials: damage.damaged_stores(trials * 10),
    "fuzz": lambda trials: fuzzing.fuzz_all(trials * 30),
    "bombs": lambda _: bombs.bombs(),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drills", nargs="*", metavar="DRILL", help=f"Default: {', '.join(DRILLS)}.")
    parser.add_argument("--trials", type=int, default=100, help="Kills a command. The rest scale with it.")
    options = parser.parse_args()
    if unknown := set(options.drills) - set(DRILLS):
        parser.error(f"there is no drill called {', '.join(unknown)}")
    failures = 0
    for name in options.drills or DRILLS:
        print(name)
        for outcome, count in sorted(Counter(DRILLS[name](options.trials)).items()):
            print(f"{count:7,}  {outcome}", flush=True)
            failures += count * (FAILED in outcome)
    print(f"{failures} failed")
    return int(failures > 0)


raise SystemExit(main())

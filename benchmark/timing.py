"""Timing a whole command, with the peak memory of all its processes together."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

BIASINDEX = (sys.executable, "-m", "biasindex")


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float


def run_once(command: Sequence[object], *, watch_memory: bool = False) -> Timing:
    with tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL, stderr=errors)
        peak = 0
        while watch_memory and process.poll() is None:
            with suppress(psutil.Error):
                # Proportional size counts the pages that forked workers share only once.
                parent = psutil.Process(process.pid)
                peak = max(
                    peak, sum(each.memory_full_info().pss for each in (parent, *parent.children(True)))
                )
            time.sleep(0.02 + (time.perf_counter() - started) / 200)
        if process.wait():
            errors.seek(0)
            raise SystemExit(f"{command} failed:\n{errors.read().decode()}")
        return Timing(time.perf_counter() - started, peak / 2**20)


def measure(command: Sequence[object], runs: int = 3, before: Callable[[], object] = lambda: None) -> Timing:
    """The median of `runs`. Memory comes from a run of its own, since watching it takes CPU."""
    timings = []
    for run in range(runs + 1):
        before()
        timings.append(run_once(command, watch_memory=run == 0))
    return Timing(median(timing.seconds for timing in timings[1:]), timings[0].megabytes)


def size_of(folder: Path) -> tuple[int, int]:
    """Files and bytes."""
    sizes = [path.stat().st_size for path in folder.rglob("*") if path.is_file()]
    return len(sizes), sum(sizes)

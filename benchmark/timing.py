"""Timing a whole command, with the peak memory of all its processes together."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path
from statistics import median

import psutil

BIASINDEX = (sys.executable, "-m", "biasindex")


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    megabytes: float


def run_once(command: Sequence[object], *, watch_memory: bool = False) -> Timing:
    """Unwatched, the memory is the exact peak of its largest process, but never less than this one's."""
    with tempfile.TemporaryFile() as errors, ThreadPoolExecutor(1) as waiter:
        started = time.perf_counter()
        process = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL, stderr=errors)
        ended = waiter.submit(os.wait4, process.pid, 0)
        peak = 0
        while watch_memory and not ended.done():
            peak = max(peak, _memory_of(process.pid))
            wait([ended], 0.02 + (time.perf_counter() - started) / 100)
        _, status, usage = ended.result()
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            raise SystemExit(f"{command} failed:\n{errors.read().decode()}")
    largest = usage.ru_maxrss * (1 if sys.platform == "darwin" else 2**10)
    return Timing(seconds, usage.ru_utime + usage.ru_stime, (peak if watch_memory else largest) / 2**20)


def _memory_of(pid: int) -> int:
    """Proportional size counts the pages that forked workers share only once."""
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        return sum(each.memory_full_info().pss for each in (parent, *parent.children(True)))
    return 0


def median_of(timings: Iterable[Timing]) -> Timing:
    return Timing(*map(median, zip(*map(astuple, timings), strict=True)))


def print_heading(*columns: str) -> None:
    """Starts a Markdown table."""
    print()
    print_row(*columns)
    print_row(*["---"] * len(columns))


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def size_of(folder: Path) -> tuple[int, int]:
    """Files and bytes."""
    sizes = [path.stat().st_size for path in folder.rglob("*") if path.is_file()]
    return len(sizes), sum(sizes)

"""Commands stopped at random moments, and run two at once."""

import os
import random
import signal
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from benchmark.faults.jobs import FAILED, NAMES, Job, job, run_until

# Before this share of a run, Python is still loading and nothing has been touched.
_EARLIEST = 0.3
_PATIENCE_SECONDS = 60


def kill(pid: int) -> None:
    """Only the command's own process: a build's workers must end by themselves."""
    os.kill(pid, signal.SIGKILL)


def interrupt(pid: int) -> None:
    """Ctrl-C goes to the whole process group, as from a terminal."""
    os.killpg(pid, signal.SIGINT)


def kill_worker(pid: int) -> None:
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()[:1]:
        kill(int(child))


def two_at_once(trials: int) -> Iterator[str]:
    for name in NAMES:
        with job(name) as work:
            for _ in range(trials):
                work.reset()
                pair = work.start(), work.start()
                errors = "".join(map(_errors_of, pair))
                codes = sorted(process.returncode for process in pair)
                if codes == [0, 0] or (codes == [0, 1] and "another update or import" in errors):
                    yield f"{name}: {'one refused' if codes[1] else 'both ran'}, {work.outcome(errors)}"
                else:
                    yield f"{name}: {FAILED}: exits {codes}, {errors[-300:]}"


def at_random_moments(
    stop: Callable[[int], None], trials: int, names: Sequence[str] = NAMES
) -> Iterator[str]:
    moments = random.Random(8)
    for name in names:
        with job(name) as work:
            outcomes = [stopped(work, moments.uniform(_EARLIEST, 1), stop) for _ in range(trials)]
        yield from (f"{name}: {outcome}" for outcome in outcomes)
        if set(outcomes) == {"had finished"}:
            yield f"{name}: {FAILED}: no trial stopped it in time, so this proves nothing"


def stopped(work: Job, share: float, stop: Callable[[int], None]) -> str:
    work.reset()
    # A job started in the background inherits a Ctrl-C that is ignored.
    process = work.start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    run_until(process, share * work.cpu_ticks)
    with suppress(ProcessLookupError, FileNotFoundError):
        stop(process.pid)
    return work.outcome(_errors_of(process))


def _errors_of(process: subprocess.Popen[str]) -> str:
    """Standard error stays open for as long as any worker lives."""
    try:
        return process.communicate(timeout=_PATIENCE_SECONDS)[1]
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        raise

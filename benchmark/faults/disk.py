"""A really full disk: a small tmpfs, mounted where only this drill's own processes see it."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmark.faults.jobs import FAILED, NAMES, job

_FREE_KILOBYTES = (0, 4, 12, 24, 40, 64, 100, 160, 260, 400, 700, 1500, 3000)


def full_disk() -> Iterator[str]:
    command = ["unshare", "--map-root-user", "--mount", sys.executable, "-m", __name__]
    with tempfile.TemporaryDirectory() as disk:
        result = subprocess.run([*command, disk], capture_output=True, text=True, check=False)
    yield from result.stdout.splitlines()
    if result.returncode:
        yield f"{FAILED}: the drill could not run: {result.stderr[-300:]}"


def _trials(disk: Path) -> Iterator[str]:
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=48m", "tmpfs", disk], check=True)
    ballast = disk / "ballast"
    for name in NAMES:
        with job(name) as work:
            work.root = disk / "trial"
            for free in _FREE_KILOBYTES:
                work.reset()
                ballast.write_bytes(bytes(shutil.disk_usage(disk).free - free * 1024))
                process = work.start(env=os.environ | {"TMPDIR": str(disk)})
                errors = process.communicate()[1]
                ballast.unlink()
                if process.returncode and not ("No space left" in errors or "disk is full" in errors):
                    yield f"{name}: {FAILED}: the cause is not named: {errors[-200:]!r}"
                else:
                    yield f"{name}: {'refused' if process.returncode else 'fitted'}, {work.outcome(errors)}"


if __name__ == "__main__":
    print(*_trials(Path(sys.argv[1])), sep="\n")

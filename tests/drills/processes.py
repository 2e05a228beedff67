"""Starting the command, and seeing it and all that it started end."""

import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

# It only turns a hang into a failure.
PATIENCE_SECONDS = 400
_CHECKOUT = str(Path(__file__).parents[2])


@contextmanager
def running(folder, *arguments, env=None):
    """The command, at the head of its own process group. No process may outlast it for long."""
    path = os.pathsep.join(filter(None, (os.environ.get("PYTHONPATH"), _CHECKOUT)))
    with subprocess.Popen(
        [sys.executable, "-m", "tests.drills.quick", *map(str, arguments)],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": path} | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        # A job started in the background inherits a Ctrl-C that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
            wait_until(lambda: not working_in(folder), "a process was left behind")
        finally:
            for left in working_in(folder):
                with suppress(psutil.Error):
                    left.kill()


def working_in(folder):
    """Processes inherit the command's folder, so this finds even those that lost their parent."""
    return [each for each in psutil.process_iter(["cwd"]) if each.info["cwd"] == str(folder)]


def ending(process):
    """All that it printed."""
    said = "".join(process.communicate(timeout=PATIENCE_SECONDS))
    assert "Traceback" not in said and "Exception ignored" not in said, said
    return said


def run_until(process, cpu_seconds):
    """With its children. Unlike the clock, CPU time marks the same moment on a busy machine."""
    used, head = 0, psutil.Process(process.pid)
    while used < cpu_seconds and process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            used = sum(sum(each.cpu_times()[:4]) for each in (head, *head.children(recursive=True)))
        time.sleep(max(0.005, (cpu_seconds - used) / 4))


def interrupt(process):
    """Ctrl-C goes to the whole process group, as from a terminal."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGINT)


def limit_files(process, size=resource.RLIM_INFINITY):
    """A write past `size` bytes fails. Under DIE_AT_FILE_LIMIT, it kills the process in mid-write."""
    resource.prlimit(process.pid, resource.RLIMIT_CORE, (0, 0))
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def wait_until(is_so, failure):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := is_so()):
        assert time.monotonic() < deadline, failure
        time.sleep(0.1)
    return found

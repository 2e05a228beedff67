"""Commands that are stopped, or run two at once, leave the old state or the new."""

import os
import signal
import subprocess
from contextlib import suppress

import psutil
import pytest

from tests.drills.jobs import NEW, OLD
from tests.drills.processes import ending, interrupt, limit_files, run_until
from tests.drills.rounds import rounds

# Before this share of a run, Python is still loading and nothing has been touched.
EARLIEST = 0.4


def cpu_of_ended_children():
    return sum(os.times()[2:4])


def stop_at_random(job, stop, chances, outcomes):
    job.reset()
    spent = cpu_of_ended_children()
    with job.running() as process:
        ending(process)
    whole_run = cpu_of_ended_children() - spent
    assert job.outcome() == NEW
    for chance in chances:
        job.reset()
        with job.running() as process:
            run_until(process, chance.uniform(EARLIEST, 1) * whole_run)
            stop(process)
            ending(process)
        outcomes[job.outcome()] += 1
    assert outcomes[OLD], "No round stopped it in time."


def test_a_kill_in_the_middle_of_a_write(job, outcomes):
    for chance in rounds(1, 20):
        job.reset()
        with job.running(env={"DIE_AT_FILE_LIMIT": "1"}) as process:
            limit_files(process, chance.randrange(100, 6000))
            said = ending(process)
        assert process.returncode == -signal.SIGXFSZ or "process was killed" in said
        outcomes[job.outcome()] += 1
    assert set(outcomes) == {OLD}


@pytest.mark.parametrize("job", ["import"], indirect=True)
def test_a_write_that_fails_is_named_and_loses_nothing(job):
    job.reset()
    with job.running() as process:
        limit_files(process, 6000)
        said = ending(process)
    assert "File too large" in said
    assert job.outcome() == OLD


@pytest.mark.long
def test_a_kill_at_any_moment(job, outcomes):
    stop_at_random(job, subprocess.Popen.kill, rounds(1, 100), outcomes)


@pytest.mark.long
def test_ctrl_c_at_any_moment(job, outcomes):
    stop_at_random(job, interrupt, rounds(1, 25), outcomes)


@pytest.mark.long
@pytest.mark.parametrize("job", ["build"], indirect=True)
def test_a_killed_worker(job, outcomes):
    def kill_worker(process):
        with suppress(psutil.Error, IndexError):
            psutil.Process(process.pid).children()[0].kill()

    stop_at_random(job, kill_worker, rounds(3, 20), outcomes)


@pytest.mark.long
def test_two_at_once(job, outcomes):
    for _ in rounds(1, 5):
        job.reset()
        with job.running() as first, job.running() as second:
            said = ending(first) + ending(second)
        codes = sorted((first.returncode, second.returncode))
        assert codes == [0, 0] or (codes == [0, 1] and "another update or import" in said), said
        assert job.outcome() == NEW
        outcomes["one refused" if codes[1] else "both ran"] += 1

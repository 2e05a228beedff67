"""A disk that is really full. `make drills` mounts a small one, which only these tests' processes see."""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from biasindex.project.corrections import corrections_file
from tests.drills.desk import begun_by_hand, desk_process, overrule, reasons
from tests.drills.processes import ending
from tests.drills.rounds import rounds

pytestmark = pytest.mark.long


@pytest.fixture
def disk():
    with tempfile.TemporaryDirectory(dir=os.environ["SMALL_DISK"]) as folder:
        yield Path(folder)


@contextmanager
def filled(disk, free_bytes):
    (ballast := disk / "ballast").write_bytes(bytes(shutil.disk_usage(disk).free - free_bytes))
    yield
    ballast.unlink()


def test_a_command_names_the_cause_and_loses_nothing(job, disk, outcomes):
    for chance in rounds(3, 20):
        job.reset(disk)
        with (
            filled(disk, int(2 ** chance.uniform(11, 21))),
            job.running(env={"TMPDIR": str(disk)}) as process,
        ):
            said = ending(process)
        assert not process.returncode or "No space left" in said or "disk is full" in said
        outcomes["refused" if process.returncode else "had room", job.outcome()] += 1
    assert "refused" in dict(outcomes.keys())


def test_the_desk_names_the_cause_and_saves_once_there_is_room(office, disk):
    file = corrections_file(project := begun_by_hand(office, disk))
    with desk_process(project, env={"TMPDIR": str(disk)}) as (_, desk):
        overrule(desk, office, "First.")
        before = file.read_bytes()
        with filled(disk, 0):
            for answer in (overrule(desk, office, "Second."), desk.post("/undo").json()):
                assert "corrections.yml: No space left" in answer["error"]
        assert file.read_bytes() == before and not list(project.site.glob(".*"))
        overrule(desk, office, "Second.")
        desk.post("/undo")
    assert reasons(project) == ["Row #4", "First."]

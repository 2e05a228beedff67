import os
import time

import pytest

from biasindex.demo.folder import MARKER, claimed
from biasindex.errors import InputError
from biasindex.project.scaffold import init_project


def start(folder):
    with claimed(folder):
        init_project(folder)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["notes.txt", ".hidden", "site/site.toml", "_site/index.html"])
def test_someone_elses_folder_is_left_alone(tmp_path, name):
    file = tmp_path / name
    file.parent.mkdir(exist_ok=True)
    file.write_text("mine")
    with pytest.raises(InputError, match="did not make it"):
        start(tmp_path)
    assert contents(tmp_path) == {file: b"mine"}


def test_a_file_is_left_alone(tmp_path):
    (tmp_path / "demo").write_text("mine")
    with pytest.raises(InputError, match="did not make it"):
        start(tmp_path / "demo")


def test_a_second_run_gives_the_same_project_and_keeps_files_put_beside_it(tmp_path):
    start(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    before = contents(tmp_path)
    start(tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "name", ["site/site.toml", "site/corrections.yml", "data/mine.parquet", ".gitignore"]
)
def test_a_demo_that_was_edited_is_kept(tmp_path, name):
    start(tmp_path)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="has changed"):
        start(tmp_path)
    assert contents(tmp_path) == before


def test_the_remains_of_a_killed_demo_are_cleared(tmp_path):
    (tmp_path / MARKER).touch()
    (tmp_path / "data" / "runs").mkdir(parents=True)
    start(tmp_path)
    assert not (tmp_path / "data" / "runs").exists()


def test_work_done_after_a_killed_demo_is_kept(tmp_path):
    start(tmp_path)
    (tmp_path / MARKER).write_bytes(b"")
    os.utime(tmp_path / MARKER, (0, time.time() - 3600))
    with pytest.raises(InputError, match="has changed"):
        start(tmp_path)

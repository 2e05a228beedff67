"""The workflows are linted, and their shell steps are run against a real git remote."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from biasindex.project.scaffold import init_project

ROOT = Path(__file__).parents[2]
INDEX = ROOT / ".github" / "workflows" / "index.yml"
WORKFLOW = yaml.load(INDEX.read_text(), Loader=yaml.BaseLoader)
STEPS = WORKFLOW["jobs"]["index"]["steps"]


def step(name):
    return next(each for each in STEPS if name in (each.get("id"), each.get("uses", "").partition("@")[0]))


class Runner:
    """A new project, pushed to a remote. `pip` and `biasindex` only print how they were called."""

    def __init__(self, folder):
        self.root, self.remote, self.output = folder / "project", folder / "remote.git", folder / "output"
        tools = folder / "bin"
        tools.mkdir()
        for name in ("pip", "biasindex"):
            (tools / name).write_text(f'#!/bin/sh\necho {name} "$@"\n')
            (tools / name).chmod(0o755)
        self.env = {
            "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(folder),
            "GITHUB_OUTPUT": str(self.output),
            "REMOTE": str(self.remote),
        }
        init_project(self.root)
        self.shell(
            """git config --global user.name Publisher; git config --global user.email me@index.example
            git init -q --bare -b main "$REMOTE"; git init -q -b main; git remote add origin "$REMOTE"
            git add .; git commit -qm Start; git push -qu origin main"""
        ).check_returncode()

    def shell(self, script, **env):
        command = ["bash", "-eo", "pipefail", "-c", script]
        return subprocess.run(command, cwd=self.root, env=self.env | env, capture_output=True, text=True)

    def write(self, *names):
        for name in names:
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(name)

    def commit_data(self, task, outcome):
        """What the workflow does next."""
        self.output.write_text("")
        self.shell(step("data")["run"], TASK=task, OUTCOME=outcome).check_returncode()
        return self.output.read_text().strip().removeprefix("next=")

    def pushed(self):
        names = self.shell('git -C "$REMOTE" ls-tree -r --name-only main').stdout.splitlines()
        return [name for name in names if not name.startswith(("site/", ".git"))]


@pytest.fixture
def runner(tmp_path):
    return Runner(tmp_path)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_actionlint_finds_nothing():
    result = subprocess.run(["actionlint", *INDEX.parent.glob("*.yml")], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_a_new_project_gets_this_repositorys_workflow(runner):
    assert (runner.root / INDEX.relative_to(ROOT)).read_text() == INDEX.read_text()


def test_exactly_one_schedule_updates():
    crons = [each["cron"] for each in WORKFLOW["on"]["schedule"]]
    assert sum(f"'{cron}' && 'update'" in WORKFLOW["env"]["TASK"] for cron in crons) == 1


def test_no_expression_is_pasted_into_a_script():
    assert [each["name"] for each in STEPS if "${{" in each.get("run", "")] == []


def test_the_cache_is_saved_after_a_failure_where_the_next_run_looks():
    restore, save = step("actions/cache/restore"), step("actions/cache/save")
    assert save["if"].startswith("always()")
    assert save["with"]["path"] == restore["with"]["path"] == ".cache"
    assert save["with"]["key"].startswith(restore["with"]["restore-keys"])


@pytest.mark.parametrize(
    "source", ["git+https://git.example/biasindex@v1", "vendor/biasindex-1-py3-none-any.whl"]
)
def test_installs_from_the_named_source(runner, source):
    assert runner.shell(step("install")["run"], SOURCE=source).stdout == f"pip install {source}\n"


@pytest.mark.parametrize("source", ["", "biasindex", "biasindex==0.1.0"])
def test_never_installs_by_bare_name(runner, source):
    result = runner.shell(step("install")["run"], SOURCE=source)
    assert result.returncode == 1
    assert result.stdout.startswith("::error::Set the repository variable BIASINDEX_SOURCE")


def test_this_repository_installs_itself(runner):
    runner.write("builder/biasindex/__init__.py")
    assert runner.shell(step("install")["run"], SOURCE="").stdout.endswith(" .\n")


def test_each_task_runs_its_command(runner):
    tasks = WORKFLOW["on"]["workflow_dispatch"]["inputs"]["task"]["options"]
    assert {task: runner.shell(step("task")["run"], TASK=task).stdout.strip() for task in tasks} == {
        "update": "biasindex update",
        "accept": "biasindex accept",
        "discard": "biasindex accept --discard",
        "rebuild": "",
    }


@pytest.mark.parametrize("outcome", ["success", "failure"])
def test_a_stored_run_is_pushed_without_working_files_and_deployed(runner, outcome):
    runner.write("data/runs/000001/runs.parquet", "data/.lock", "data/.writing/run", ".cache/update.sqlite")
    assert runner.commit_data("update", outcome) == "deploy"
    assert runner.pushed() == ["data/runs/000001/runs.parquet"]


def test_a_failed_update_that_stored_nothing_deploys_nothing(runner):
    runner.write("data/.lock")
    assert runner.commit_data("update", "failure") == ""
    assert runner.pushed() == []


def test_a_held_run_is_kept_and_previewed_until_it_is_accepted(runner):
    runner.write("data/held/runs.parquet")
    assert runner.commit_data("update", "failure") == "preview"
    assert runner.pushed() == ["data/held/runs.parquet"]

    runner.shell("mkdir data/runs; mv data/held data/runs/000001")
    assert runner.commit_data("accept", "success") == "deploy"
    assert runner.pushed() == ["data/runs/000001/runs.parquet"]


def test_a_push_during_the_crawl_does_not_lose_the_run(runner):
    runner.shell(
        'git clone -q "$REMOTE" ../other; cd ../other; touch NOTES; git add .; git commit -qm N; git push'
    )
    runner.write("data/runs/000001/runs.parquet")
    assert runner.commit_data("update", "success") == "deploy"
    assert runner.pushed() == ["NOTES", "data/runs/000001/runs.parquet"]

"""The workflows are linted, and their shell steps are run against a real git remote."""

import os
import shutil
import subprocess
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from biasindex.project.scaffold import init_project

ROOT = Path(__file__).parents[2]
GIT = "git+https://git.example/biasindex"
WHEEL = "biasindex-1-py3-none-any.whl"
INDEX = ROOT / ".github" / "workflows" / "index.yml"
WORKFLOW = yaml.load(INDEX.read_text(), Loader=yaml.BaseLoader)
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
BUNDLED_AT = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
STEPS = [each for job in WORKFLOW["jobs"].values() for each in job["steps"]]


def step(name):
    return next(each for each in STEPS if name in (each.get("id"), each.get("uses", "").partition("@")[0]))


class Runner:
    """A new project, pushed to a remote. `pip`, `gh` and `biasindex` only print their arguments."""

    def __init__(self, folder):
        self.root, self.remote, self.output = folder / "project", folder / "remote.git", folder / "output"
        self.tools = folder / "bin"
        self.tools.mkdir()
        for name in ("pip", "gh", "biasindex"):
            self.tool(name, f'echo {name} "$@"')
        self.env = {
            "PATH": f"{self.tools}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(folder),
            "GITHUB_OUTPUT": str(self.output),
            "RUNNER_TEMP": str(folder),
            "TIME_LIMIT": "1m",
            "REMOTE": str(self.remote),
        }
        init_project(self.root)
        self.shell(
            """git config --global user.name Publisher; git config --global user.email me@index.example
            git init -q --bare -b main "$REMOTE"; git init -q -b main; git remote add origin "$REMOTE"
            git add .; git commit -qm Start; git push -qu origin main"""
        ).check_returncode()

    def tool(self, name, script):
        (self.tools / name).write_text(f"#!/bin/bash\n{script}\n")
        (self.tools / name).chmod(0o755)

    def install(self, source):
        """What pip is asked to do, given that the source makes a wheel with these constraints."""
        (wheels := self.root.parent / "wheel").mkdir()
        with zipfile.ZipFile(wheels / WHEEL, "w") as wheel:
            wheel.write(ROOT / "constraints.txt", BUNDLED_AT["constraints.txt"])
        return self.shell(step("install")["run"], SOURCE=source)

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
        return [name for name in names if not name.startswith(("site/", ".", "data/run-count"))]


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


@pytest.mark.parametrize("source", [f"{GIT}@v1.2", f"{GIT}@{'0f' * 20}", f"vendor/{WHEEL}"])
def test_installs_the_named_source_with_its_own_pins_and_the_browser(runner, tmp_path, source):
    assert runner.install(source).stdout.splitlines() == [
        f"pip wheel --no-deps --wheel-dir {tmp_path}/wheel {source}",
        f"pip install --constraint {tmp_path}/constraints.txt {tmp_path}/wheel/{WHEEL}[browser]",
    ]
    assert (tmp_path / "constraints.txt").read_text() == (ROOT / "constraints.txt").read_text()


@pytest.mark.parametrize(
    "source", ["", "biasindex", "biasindex==0.1.0", GIT, f"{GIT}@main", "git+ssh://git@git.example/biasindex"]
)
def test_never_installs_by_bare_name_or_from_a_branch(runner, source):
    result = runner.install(source)
    assert result.returncode == 1
    assert result.stdout.startswith("::error::Set the repository variable BIASINDEX_SOURCE")


def test_this_repository_installs_itself(runner):
    runner.write("builder/biasindex/__init__.py")
    assert runner.install("").stdout.splitlines()[0].endswith(" .")


def packages_needed(requirements, extras=()):
    for needed in map(Requirement, requirements):
        if not needed.marker or any(needed.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            yield canonicalize_name(needed.name)
            yield from packages_needed(metadata.requires(needed.name) or (), needed.extras)


def test_every_package_that_the_workflow_installs_is_pinned():
    project = PYPROJECT["project"]
    pins = [line.partition("==")[0] for line in (ROOT / "constraints.txt").read_text().splitlines()]
    needed = set(packages_needed(project["dependencies"] + project["optional-dependencies"]["browser"]))
    assert needed - set(map(canonicalize_name, pins)) == set()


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
    runner.write("data/.lock", "data/run-count.txt")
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


def test_a_failed_update_fails_its_step(runner):
    runner.tool("biasindex", "exit 2")
    assert runner.shell(step("task")["run"], TASK="update").returncode == 2


def test_an_update_that_runs_out_of_time_is_carried_on_but_not_for_ever(runner):
    runner.tool("biasindex", "exec sleep 60")
    runner.shell(step("task")["run"], TASK="update", TIME_LIMIT="0.1s").check_returncode()
    assert runner.output.read_text() == "unfinished=true\n"
    assert runner.commit_data("update", "unfinished") == "carry-on"
    second, ninth = (
        runner.shell(step("carry-on")["run"], PART=part, GITHUB_WORKFLOW="Index", GITHUB_REF_NAME="main")
        for part in "18"
    )
    assert second.stdout == "gh workflow run Index --ref main -f task=update -f part=2\n"
    assert ninth.returncode == 1 and ninth.stdout.startswith("::error::")


# As Pages does: it knows only pushed commits, and a second deployment of one succeeds and changes nothing.
PAGES = """
if [[ $* =~ artifact_id=([0-9]+).*pages_build_version=([0-9a-f]+).*oidc_token=signed ]]; then
  git -C "$REMOTE" cat-file -e "${BASH_REMATCH[2]}" || exit 1
  if mkdir "$HOME/${BASH_REMATCH[2]}"; then echo "${BASH_REMATCH[1]}" > "$HOME/live"; fi
elif rmdir "$HOME/asked"; then echo "$STATUS"
else mkdir "$HOME/asked"; echo deployment_in_progress
fi"""


def deploy(runner, artifact, attempt="1", status="succeed"):
    runner.tool("gh", PAGES)
    runner.tool("curl", """echo '{"value": "signed"}'""")
    runner.tool("sleep", "true")
    script = step("deployment")["run"]
    return runner.shell(script, ARTIFACT=artifact, GITHUB_RUN_ATTEMPT=attempt, STATUS=status)


@pytest.mark.skipif(not shutil.which("jq"), reason="jq is not on PATH")
def test_each_deployment_of_one_commit_replaces_the_site_or_fails(runner, tmp_path):
    for attempt in "12":
        deploy(runner, f"70{attempt}", attempt).check_returncode()
        assert (tmp_path / "live").read_text() == f"70{attempt}\n"
    assert deploy(runner, "703", "3", "deployment_failed").returncode == 1
    assert runner.shell('git -C "$REMOTE" rev-list --count main').stdout == "1\n"

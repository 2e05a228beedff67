"""The wheel, unpacked and run outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "installed")
    # With bytecode kept, only the first command compiles the package.
    env = os.environ | {"PYTHONPATH": str(folder / "installed"), "PYTHONDONTWRITEBYTECODE": ""}
    where = [sys.executable, "-c", "from biasindex.bundled import BUNDLED; print(BUNDLED)"]
    assert subprocess.check_output(where, env=env, text=True).startswith(str(folder))
    return env


@contextmanager
def served(env, folder, *arguments):
    command = [sys.executable, "-m", "biasindex", *arguments, "--port", "0"]
    with subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.PIPE, text=True) as process:
        try:
            announced = (re.search(r"(?:Serving|desk is) at (\S+)", line) for line in process.stderr)
            with httpx.Client(base_url=next(filter(None, announced))[1], trust_env=False, timeout=60) as web:
                yield web
        finally:
            process.terminate()


def test_it_carries_what_the_commands_need(env, tmp_path, cli):
    (tmp_path / "results.json").write_text('[{"url": "https://miro.com/", "title": "Miro"}]')
    for arguments, expected in [
        (("init", ".", "--starter"), "Started a project"),
        (("build", "--no-cards"), "181 scored pages"),
        (("check", ROOT / "docs/examples/draft.md", "--publisher", "Acme", "--json"), '"answers"'),
        (("sift", "results.json"), "Ranked 2nd"),
        (("benchmark", "published"), "158 of 164"),
    ]:
        result = cli(*arguments, cwd=tmp_path, env=env)
        assert result.returncode == 0 and expected in result.stdout, result.stderr
    assert (tmp_path / ".github/workflows/index.yml").is_file()


def test_the_demo_runs_again_without_a_browser_and_is_served_and_reviewed(env, demo, tmp_path):
    """A demo is slow to make, so this one run checks all of that."""
    folder = shutil.copytree(demo.root, tmp_path / "biasindex-demo")
    with served(env, tmp_path, "demo", "--serve") as site:
        assert "Blazedesk" in site.get("/").text
    calendrift = json.loads((folder / "_site/calendrift.example.json").read_bytes())
    assert (calendrift["standing"], calendrift["pages_unread"]) == ("too_unclear", 3)
    assert not list(folder.glob("_site/*/badge.svg"))
    with served(env, folder, "review") as desk:
        queue = desk.get("/").text
        assets = re.findall(r'"([^"]+\.(?:css|js))"', queue)
        assert "Blazedesk" in queue and {desk.get(path).status_code for path in assets} == {200}

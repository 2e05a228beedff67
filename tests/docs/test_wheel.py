import os
import subprocess
import sys
import zipfile
from pathlib import Path


def test_the_wheel_works_outside_the_checkout(tmp_path, cli):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[2], check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "installed")
    env = {"PYTHONPATH": str(tmp_path / "installed")}
    where = [sys.executable, "-c", "from biasindex.bundled import BUNDLED; print(BUNDLED)"]
    assert subprocess.check_output(where, env=os.environ | env, text=True).startswith(str(tmp_path))
    (tmp_path / "results.json").write_text('[{"url": "https://miro.com/", "title": "Miro"}]')
    for arguments, expected in [
        (("init", ".", "--starter"), "Started a project"),
        (("build",), "181 scored pages"),
        (
            ("check", Path(__file__).parents[2] / "docs/examples/draft.md", "--publisher", "Acme", "--json"),
            '"answers"',
        ),
        (("sift", "results.json"), "Ranked 2nd"),
        (("benchmark", "published"), "158 of 164"),
        (("demo",), "_site"),
    ]:
        result = cli(*arguments, cwd=tmp_path, env=env)
        assert result.returncode == 0 and expected in result.stdout, result.stderr
    assert (tmp_path / ".github/workflows/index.yml").is_file()

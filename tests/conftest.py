import os
import subprocess
import sys

import pytest
from hypothesis import settings

pytest_plugins = ["tests.site.fixtures", "tests.demo.fixtures", "tests.review.fixtures"]

# Only the tests that ask for a browser start one.
os.environ["BIASINDEX_BROWSER"] = "off"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def with_browser(monkeypatch):
    monkeypatch.delenv("BIASINDEX_BROWSER")


@pytest.fixture(scope="session")
def cli():
    """Run the real command. No run may end in a traceback."""

    def run(*args, cwd=None, env=None, stdin=None):
        result = subprocess.run(
            [sys.executable, "-m", "biasindex", *map(str, args)],
            cwd=cwd,
            env=os.environ | (env or {}),
            input=stdin,
            capture_output=True,
            text=True,
            timeout=240,
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run

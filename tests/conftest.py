import os
import subprocess
import sys

import pytest
from hypothesis import settings

pytest_plugins = ["tests.site.fixtures", "tests.demo.fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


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

"""The built demo, for any test that needs a whole project. It is shared: copy it before changing it."""

import os
from datetime import date

import pytest
from filelock import FileLock

from biasindex.demo import run_demo
from biasindex.project import Project

DEMO_DAY = date(2026, 11, 30)


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """A `Project` whose last run is on DEMO_DAY, with its site in `demo.root / "_site"`."""
    # It is slow to build, so parallel workers share one, in the folder above their own.
    own = tmp_path_factory.getbasetemp()
    root = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "demo"
    with FileLock(root.with_suffix(".lock")), pytest.MonkeyPatch.context() as patch:
        patch.delenv("BIASINDEX_BROWSER")
        return Project.open(root) if (root / "_site").exists() else run_demo(root, today=DEMO_DAY)

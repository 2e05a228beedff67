"""The built demo, for any test that needs a whole project. It is shared: copy it before changing it."""

from datetime import date

import pytest

from biasindex.demo import run_demo

DEMO_DAY = date(2026, 11, 30)


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """A `Project` whose last run is on DEMO_DAY, with its site in `demo.root / "_site"`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("BIASINDEX_BROWSER")
        return run_demo(tmp_path_factory.mktemp("demo"), today=DEMO_DAY)

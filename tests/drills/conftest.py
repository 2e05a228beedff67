from collections import Counter
from contextlib import ExitStack

import pytest

from tests.crawl.web import Site
from tests.drills.jobs import build_job, import_job, update_job


@pytest.fixture(scope="session", params=["update", "import", "build"])
def job(request, tmp_path_factory):
    root = tmp_path_factory.mktemp(request.param) / "original"
    with ExitStack() as sites:
        yield {
            "update": lambda: update_job(root, lambda routes: sites.enter_context(Site(routes))),
            "import": lambda: import_job(root),
            "build": lambda: build_job(root),
        }[request.param]()


@pytest.fixture
def outcomes():
    """How each round ended. `make drills` shows the counts."""
    yield (counts := Counter())
    print("", dict(counts), end="")

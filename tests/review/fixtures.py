from contextlib import ExitStack

import pytest

from tests.crawl.web import Site
from tests.review.office import Office


@pytest.fixture(scope="session")
def office(tmp_path_factory):
    """It is shared, so a test works on `office.copy(tmp_path)`."""
    with ExitStack() as sites:
        yield Office(tmp_path_factory.mktemp("office"), lambda routes: sites.enter_context(Site(routes)))

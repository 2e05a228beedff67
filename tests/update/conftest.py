import pytest

from tests.crawl.conftest import no_name_resolves, serve  # noqa: F401
from tests.update.market import Market


@pytest.fixture
def market(tmp_path, serve):  # noqa: F811
    return Market(tmp_path, serve)

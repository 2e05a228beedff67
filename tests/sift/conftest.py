import os

import pytest

from biasindex import retries
from tests.sift.services import Services


@pytest.fixture(autouse=True)
def _bare_environment(monkeypatch, tmp_path):
    """No key, service or project of the developer's own is ever used."""
    for name in list(os.environ):
        if name.startswith(("SIFT_", "BRAVE_", "SEARXNG_", "SAFE_BROWSING_", "OPENAI_", "BIASINDEX_")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(retries, "FIRST_WAIT_SECONDS", 0)


@pytest.fixture
def services():
    with Services() as server:
        yield server

import socket

import pytest

from tests.crawl.web import Site


@pytest.fixture(autouse=True)
def no_name_resolves(monkeypatch):
    """Whatever the code under test does, no name leads it off this machine."""
    real = socket.getaddrinfo

    def look_up(host, *args, **kwargs):
        if host not in ("127.0.0.1", b"127.0.0.1"):
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return real(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)


@pytest.fixture
def serve():
    sites = []

    def start(routes=()):
        sites.append(Site(routes))
        return sites[-1]

    yield start
    for site in sites:
        site.stop()

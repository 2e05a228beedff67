import httpx
import pytest
from starlette.responses import PlainTextResponse

from biasindex.errors import InputError
from biasindex.loopback import serving


@pytest.fixture(scope="module")
def origin():
    with serving(PlainTextResponse("hello")) as origin:
        yield origin


@pytest.mark.parametrize(
    ("method", "headers", "status"),
    [
        ("GET", {}, 200),
        ("GET", {"Host": "localhost:9000"}, 200),
        ("POST", {"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ("GET", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ("GET", {"Host": "other.example"}, 403),
        ("GET", {"Host": "localhost.other.example"}, 403),
        ("GET", {"Host": "localhost:80@other.example"}, 403),
        ("POST", {"Origin": "https://other.example"}, 403),
        ("POST", {"Origin": "null"}, 403),
        ("POST", {"Host": "localhost:9000", "Origin": "http://localhost:9001"}, 403),
        ("POST", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 403),
        ("GET", {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script"}, 403),
    ],
)
def test_only_its_own_pages_are_answered_and_nothing_is_cached(origin, method, headers, status):
    reply = httpx.request(method, origin, headers=headers, trust_env=False, verify=False)
    assert (reply.status_code, reply.headers["cache-control"]) == (status, "no-store")


def test_a_port_in_use_is_named(origin):
    port = int(origin.rpartition(":")[2])
    with pytest.raises(InputError, match=f"Port {port} can't be used"), serving(PlainTextResponse(""), port):
        pass

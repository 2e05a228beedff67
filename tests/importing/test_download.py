import gzip

import pytest

from biasindex.errors import InputError
from biasindex.importing import download, import_release, release
from tests.crawl.conftest import no_name_resolves, serve  # noqa: F401
from tests.crawl.web import Reply, redirect, streaming
from tests.importing.releases import csv_text, row, totals, write_sqlite


@pytest.fixture
def site(serve):  # noqa: F811
    return serve()


def test_a_release_is_followed_through_redirects(market, site, tmp_path):
    path = write_sqlite(tmp_path / "release", [row("a", 4)], [])
    site.routes |= {
        "/latest": streaming(b"x" * 999, head="302 Found\r\nLocation: /v2"),
        "/v2": path.read_bytes(),
    }
    import_release(market.project, f"{site.origin}/latest")
    assert totals(market) == {"acme.example": ("too_few_pages", 1, 4)}


def test_both_csv_files_by_address(market, site):
    zipped = Reply(gzip.compress(csv_text([row("a")]).encode()), headers={"Content-Encoding": "gzip"})
    site.routes |= {"/pages": zipped, "/companies": "domain,company\nacme.example,Acme"}
    import_release(market.project, f"{site.origin}/pages", f"{site.origin}/companies")
    assert market.companies()["acme.example"]["company"] == "Acme"


REFUSED = {
    "answered 404": 404,
    "endless redirects": redirect("/release"),
    "no header row": "<html>Sign in</html>",
    "without sending complete": lambda out: out.write(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\ndomain"),
    "over 1 MB": streaming(b"x" * 2**16),
    "over 1 MB.": gzip.compress(gzip.compress(bytes(2**22))),
    "too slow": streaming(b"x", pause=0.05),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_download_is_named(market, site, monkeypatch, message):
    monkeypatch.setattr(release, "MAX_MEGABYTES", 1)
    if message == "too slow":
        monkeypatch.setattr(download, "STRIDE_SECONDS", 0.3)
    site.routes["/release"] = REFUSED[message]
    with pytest.raises(InputError, match=f"/release.*{message}"):
        import_release(market.project, f"{site.origin}/release")
    assert market.store.run_count() == 0

import httpx
import pytest

from biasindex.demo.server import serving_market
from biasindex.demo.vendors import load_vendors

VENDORS = {vendor.listing.domain: vendor for vendor in load_vendors()}


def test_every_vendor_is_on_a_reserved_domain():
    assert all(domain.endswith(".example") for domain in VENDORS)


def test_a_rewrite_replaces_a_page_from_its_week_on():
    first, second, third, fourth = (
        VENDORS["helpmere.example"].reply("/vs/blazedesk", week) for week in range(4)
    )
    assert first == second != third == fourth


@pytest.mark.parametrize(
    ("domain", "path", "live"),
    [
        ("slotheron.example", "/blog/best-scheduling-apps", [False, False, True]),
        ("bookfinch.example", "/blog/calendrift-alternative", [True, True, False]),
    ],
)
def test_pages_and_their_sitemap_entries_come_and_go_together(domain, path, live):
    vendor = VENDORS[domain]
    assert [vendor.reply(path, week).status == 200 for week in range(3)] == live
    assert [path in vendor.reply("/sitemap.xml", week).body for week in range(3)] == live


def test_the_server_answers_only_for_vendors_pages_and_honours_etags():
    with serving_market(list(VENDORS.values()), week=0) as server:
        address = server.routes["https://kindreply.example"]
        with httpx.Client(base_url=address, headers={"Host": "kindreply.example"}, trust_env=False) as client:
            page = client.get("/compare/blazedesk")
            assert "<title>Kindreply vs Blazedesk | Kindreply</title>" in page.text
            assert client.get(page.url, headers={"If-None-Match": page.headers["ETag"]}).status_code == 304
            assert client.get("/%2e%2e/%2e%2e/vendors.yml").status_code == 404
            assert client.get("/", headers={"Host": "other.example"}).status_code == 421

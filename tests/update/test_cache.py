from biasindex.read.page import read_page
from biasindex.update import cached_document
from tests.update.market import page

BLOCKS = "<h2>Plans</h2><ul><li>Café mode</ul><table><tr><th>Plan<th>Acme<tr><td>Free<td>Yes</table>"


def test_a_pages_text_is_found_by_its_hash_or_its_address(market):
    site = market.add("acme", pages=1)
    url = f"{site.origin}/vs/0"
    assert cached_document(market.project, url) is None
    site.routes["/vs/0"] = page("first", note=BLOCKS)
    first = read_page(site.routes["/vs/0"].body.encode())
    assert len({type(block) for block in first.blocks}) == 4
    market.run()
    assert cached_document(market.project, url) == first
    site.routes["/vs/0"] = page("second")
    market.run(1)
    assert cached_document(market.project, url).title == "second"
    assert cached_document(market.project, first.text_hash) == first
    market.run(2)
    assert cached_document(market.project, first.text_hash) is None


def test_a_constant_not_modified_is_believed_for_three_weeks(market):
    site = market.add("acme", pages=1)
    market.run()
    site.routes["/vs/0"].body = page("acme 0", 5).body
    assert [market.run(week).reviews[0].after.red_flags for week in (3, 4)] == [0, 5]

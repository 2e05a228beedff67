from biasindex.crawl.client import Validators
from biasindex.read.page import read_page
from biasindex.update.cache import open_cache, pack
from biasindex.update.visit import Visit
from tests.update.market import FIRST_DAY

PAGE = """<html lang="en"><title>Acme vs Bolt</title><h1>Acme vs Bolt</h1><p>Both are good.</p>
<ul><li>Acme is quick<ol><li>Café mode</ol></ul><table><tr><th>Plan<th>Acme<tr><td>Free<td>Yes</table>"""


def test_a_judge_gets_from_the_cache_what_the_reader_gave(tmp_path):
    document = read_page(PAGE.encode())
    assert len({type(block) for block in document.blocks}) == 4
    reading = Visit.of(document, "u", ["link"]), Validators("u", {"If-None-Match": '"é"'})
    with open_cache(tmp_path, FIRST_DAY) as cache:
        cache.save_reading("acme.example", "u", *reading, pack(document))
    with open_cache(tmp_path, FIRST_DAY) as cache:
        assert cache.document("acme.example", "u") == document
        assert cache.last_reading("acme.example", "u") == reading
        cache.finish("acme.example", (), wholly_discovered=True)
        assert cache.last_reading("acme.example", "u") is None

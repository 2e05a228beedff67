import pytest

from benchmark.faults.fuzzing import READERS, SAMPLES, fuzz
from biasindex.crawl.failure import FetchError
from biasindex.crawl.sitemap import SitemapReader
from biasindex.read.page import read_page


@pytest.mark.parametrize("name", READERS)
def test_a_mutated_file_is_read_or_refused(name):
    assert {"read"} <= set(fuzz(name, 100)) <= {"read", "refused"}


def test_half_a_surrogate_pair_is_damage():
    with pytest.raises(FetchError, match="damaged"), SitemapReader(len, len) as reader:
        reader.write(b'<urlset xmlns="&#xD800;"><url><loc>&#xD800;</loc></url></urlset>')


def test_comments_between_tags_change_nothing():
    page = (SAMPLES / "page.html").read_bytes()
    assert read_page(page.replace(b"><", b"><!-- --><")).markdown == read_page(page).markdown

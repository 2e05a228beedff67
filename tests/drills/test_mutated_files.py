"""Mutated files through every reader."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from biasindex.check import read_batch
from biasindex.crawl.failure import FetchError
from biasindex.crawl.robots import Robots
from biasindex.crawl.sitemap import SitemapReader
from biasindex.errors import InputError
from biasindex.importing import read_release
from biasindex.project import Project
from biasindex.project.companies import load_companies
from biasindex.project.corrections import load_corrections
from biasindex.project.settings import load_settings
from biasindex.read.page import read_file, read_page
from biasindex.sift import read_results
from tests.drills.mutation import mutated
from tests.drills.rounds import rounds

SAMPLES = Path(__file__).with_name("samples")


def read_sitemap(path):
    with SitemapReader(len, len) as reader:
        reader.write(path.read_bytes())


def in_project(load):
    return lambda path: load(Project(path.parent.parent))


READERS = {
    "pages.csv": lambda path: read_release(path, None, {}),
    "companies.csv": lambda path: read_release(SAMPLES / "pages.csv", path, {}),
    "release.sql": lambda path: read_release(path, None, {}),
    "companies.yml": in_project(load_companies),
    "corrections.yml": in_project(load_corrections),
    "site.toml": in_project(load_settings),
    "batch.jsonl": read_batch,
    "results.json": read_results,
    "sitemap.xml": read_sitemap,
    "robots.txt": lambda path: Robots.parse(path.read_bytes()).require_allowed("https://acme.example/vs/a"),
    "page.html": read_file,
    "page.md": read_file,
}


def sample_of(name):
    if not name.endswith(".sql"):
        return (SAMPLES / name).read_bytes()
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((SAMPLES / name).read_text("utf-8"))
        return database.serialize()


@pytest.mark.parametrize("name", READERS)
def test_a_mutated_file_is_read_or_refused(name, tmp_path, outcomes):
    sample, path = sample_of(name), tmp_path / "site" / name
    path.parent.mkdir()
    for chance in rounds(100, 3000):
        path.write_bytes(mutated(sample, chance, keep_length=name.endswith(".sql")))
        try:
            READERS[name](path)
            outcomes["read"] += 1
        except (InputError, FetchError):
            outcomes["refused"] += 1
    assert outcomes["read"]


def test_half_a_surrogate_pair_is_damage():
    with pytest.raises(FetchError, match="damaged"), SitemapReader(len, len) as reader:
        reader.write(b'<urlset xmlns="&#xD800;"><url><loc>&#xD800;</loc></url></urlset>')


def test_comments_between_tags_change_nothing():
    page = (SAMPLES / "page.html").read_bytes()
    assert read_page(page.replace(b"><", b"><!-- --><")).markdown == read_page(page).markdown

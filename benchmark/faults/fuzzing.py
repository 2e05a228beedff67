"""Mutated files through every reader. Each must give a result or a plain error, and quickly."""

import random
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from benchmark.faults.jobs import FAILED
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
from biasindex.read.page import read_file
from biasindex.sift import read_results

SAMPLES = Path(__file__).with_name("samples")
_SLOW_SECONDS = 5
_PIECES = [
    *(bytes([byte]) for byte in b"\0\r\n\t\"',;|:[]{}<>&*#!%@\\/-.= \x1b\x81\xff"),
    *rb"\ud800 &#xD800; &#0; 1e999 nan -1 0000-00-00 9999-99-99T99 ../ xn-- :// :99999 [::1]".split(),
    *rb"--- !!binary null true [] {} [[a]]".split(),
    *rb"<!-- <!----> <![CDATA[ <table> <td </ <svg> <select> ```".split(),
    *(text.encode() for text in ("\ufeff", "\u2028", "İ", "℀", "²", "ß" * 70, "9" * 5000, "[" * 2000)),
]


def _read_sitemap(path: Path) -> None:
    with SitemapReader(len, len) as reader:
        reader.write(path.read_bytes())


def _in_project(load: Callable[[Project], object]) -> Callable[[Path], object]:
    return lambda path: load(Project(path.parent.parent))


READERS: dict[str, Callable[[Path], object]] = {
    "pages.csv": lambda path: read_release(path, None, {}),
    "companies.csv": lambda path: read_release(SAMPLES / "pages.csv", path, {}),
    "release.sql": lambda path: read_release(path, None, {}),
    "companies.yml": _in_project(load_companies),
    "corrections.yml": _in_project(load_corrections),
    "site.toml": _in_project(load_settings),
    "batch.jsonl": read_batch,
    "results.json": read_results,
    "sitemap.xml": _read_sitemap,
    "robots.txt": lambda path: Robots.parse(path.read_bytes()).require_allowed("https://acme.example/vs/a"),
    "page.html": read_file,
    "page.md": read_file,
}


def fuzz_all(trials: int) -> Iterator[str]:
    for name in READERS:
        yield from (f"{name}: {outcome}" for outcome in fuzz(name, trials))


def fuzz(name: str, trials: int) -> Iterator[str]:
    chance, sample = random.Random(8), _sample(name)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "site", name)
        path.parent.mkdir()
        for _ in range(trials):
            path.write_bytes(_mutated(sample, chance, keep_length=name.endswith(".sql")))
            yield _outcome(READERS[name], path)


def _sample(name: str) -> bytes:
    if not name.endswith(".sql"):
        return (SAMPLES / name).read_bytes()
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((SAMPLES / name).read_text("utf-8"))
        return database.serialize()


def _mutated(sample: bytes, chance: random.Random, keep_length: bool) -> bytes:
    data = bytearray(sample)
    for _ in range(chance.choice((1, 1, 2, 4))):
        at, source = chance.randint(0, len(data)), chance.randint(0, len(data))
        piece = chance.choice((*chance.choices(_PIECES, k=4), b"", chance.randbytes(1), data[source:][:40]))
        data[at : at + (len(piece) if keep_length else chance.choice((0, 0, 1, 3, 12, 60)))] = piece
    return bytes(data)


def _outcome(read: Callable[[Path], object], path: Path) -> str:
    started = time.process_time()
    try:
        read(path)
        outcome = "read"
    except (InputError, FetchError):
        outcome = "refused"
    except Exception as error:
        outcome = f"{FAILED}: {error!r:.200}"
    return f"{FAILED}: slow" if time.process_time() - started > _SLOW_SECONDS else outcome

"""Bombs, and bodies that never end. Each must end in a message, in bounded memory."""

import gzip
import resource
from functools import cache

import pytest

from tests.crawl.web import Reply, Site, streaming
from tests.drills.processes import ending, running

pytestmark = pytest.mark.long

# Address space, of which Arrow reserves 1 GB as it starts.
MAX_BYTES = 2 * 2**30
ENTITIES = "".join(f'<!ENTITY e{level} "{f"&e{level - 1};" * 10}">' for level in range(1, 12))
ALIASES = "- &a0 [x]\n" + "".join(f"- &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 30))


@cache
def zeros():
    return gzip.compress(bytes(2**24)) * 128


REPLIES = {
    "gzip": lambda: Reply(zeros(), headers={"Content-Encoding": "gzip"}),
    "gzip twice": lambda: Reply(gzip.compress(zeros() * 8), headers={"Content-Encoding": "gzip, gzip"}),
    "entities": lambda: f'<!DOCTYPE urlset [<!ENTITY e0 "ha">{ENTITIES}]><urlset><url><loc>&e11;</loc></url>',
    "nested tags": lambda: "<urlset>" + "<div>" * 100_000,
    "endless": lambda: streaming(b"<p>more</p>" * 6000),
    "endless redirect": lambda: streaming(b"x" * 2**16, head="302 Found\r\nLocation: /nowhere"),
    "dripping": lambda: streaming(b"x", pause=0.2),
}
FILES = {
    "nested quotes": ("page.md", lambda: ">" * 100_000 + "[" * 100_000, "check page.md"),
    "nested JSON": ("results.json", lambda: "[" * 10**6, "sift results.json"),
    "nested JSON Lines": ("list.jsonl", lambda: "[" * 10**6, "check --batch list.jsonl"),
    "YAML aliases": ("site/companies.yml", lambda: ALIASES, "add b.example"),
    "nested YAML": ("site/companies.yml", lambda: "[" * 10**6, "add b.example"),
    "nested TOML": ("site/site.toml", lambda: "a = " + "[" * 500_000, "build"),
    "dotted TOML": ("site/site.toml", lambda: "a." * 100_000 + "a = 1", "build"),
    "wide CSV": ("pages.csv", lambda: "domain,url," + "," * 10**7, "import pages.csv"),
}


def answer_to(market, command):
    with running(market.project.root, *command.split()) as process:
        resource.prlimit(process.pid, resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))
        said = ending(process)
    assert process.returncode >= 0 and "Out of memory" not in said and "MemoryError" not in said
    return said


@pytest.mark.parametrize("bomb", FILES)
def test_a_file_is_refused_by_name(market, bomb):
    name, content, command = FILES[bomb]
    said = answer_to(market.write(name, content()), command)
    assert "error: " in said and name in said


@pytest.mark.parametrize("command", ["update", "check {url}", "import {url}"])
@pytest.mark.parametrize("bomb", REPLIES)
def test_a_reply_is_refused(market, bomb, command):
    with Site(dict.fromkeys(("/bomb", "/sitemap.xml"), REPLIES[bomb]())) as site:
        url = f"{site.origin}/bomb"
        market.write("site/site.toml", "[crawl]\ndelay_seconds = 0\ntimeout_seconds = 3")
        listed = f"- {{domain: acme.example, hosts: '{site.origin}', extra_urls: '{url}'}}"
        said = answer_to(market.write("site/companies.yml", listed), command.format(url=url))
    assert ("acme.example: " if command == "update" else "error: ") in said
    assert "/bomb" in site.paths

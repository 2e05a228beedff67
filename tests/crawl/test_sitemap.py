from contextlib import suppress
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from biasindex.crawl.failure import FetchError
from biasindex.crawl.sitemap import SitemapReader
from tests.crawl.web import index, urlset

A = "https://acme.example/vs/bolt?a=1&copy=2"
B = "https://acme.example/vs/café"
PLAIN = urlset(escape(A), B)


def read(data, size=65536):
    data = data.encode() if isinstance(data, str) else data
    pages, sitemaps, reason = [], [], None
    try:
        with SitemapReader(pages.append, sitemaps.append) as reader:
            for start in range(0, len(data), size):
                reader.write(data[start : start + size])
    except FetchError as failure:
        reason = failure.reason
    return pages, sitemaps, reason


FORMS = {
    "plain": PLAIN,
    "bare ampersand": urlset(A, B),
    "escaped twice": urlset(escape(escape(A)), B),
    "numeric entities": urlset(A.replace("&", "&#38;"), B.replace("é", "&#xE9;")),
    "cdata": urlset(f"\n <![CDATA[{A}]]> \n", f"<![CDATA[{B}]]>"),
    "byte-order mark and blank lines": "\ufeff\n\n  " + PLAIN,
    "a warning first": "<br /><b>Warning</b>: something in line 3\n" + PLAIN,
    "utf-16": PLAIN.replace('"1.0"', '"1.0" encoding="UTF-16"').encode("utf-16"),
    "a lie about the encoding": PLAIN.replace('"1.0"', '"1.0" encoding="UTF-16"'),
    "control characters": PLAIN.replace("</url>", "\x00\x0b</url>"),
    "comments and a style sheet": PLAIN.replace(
        "?>", '?><?xml-stylesheet href="a.xsl"?><!-- <loc>x</loc> -->'
    ),
    "junk after the end": PLAIN + "<!-- cached --><script>x</script>",
    "odd namespace": PLAIN.replace("http://www.sitemaps.org/schemas/sitemap/0.9", "not a uri"),
    "prefixes": PLAIN.replace("<u", "<s:u").replace("</u", "</s:u").replace("loc>", "s:loc>"),
    "capitals": PLAIN.replace("loc>", "LOC>"),
    "images and translations": PLAIN.replace(
        "</url>",
        "<image:image><image:loc>https://acme.example/a-vs-b</image:loc></image:image>"
        '<xhtml:link rel="alternate" hreflang="de" href="https://acme.example/de"/></url>',
    ),
    "text": f"\ufeff{A}\r\n\r\n  {B}",
    "rss": f"<rss><channel><link>https://acme.example/</link><item><link>{escape(A)}</link></item>"
    f"<item><title>&nbsp;</title><link>{B}</link></item></channel></rss>",
    "atom": f'<feed xmlns="http://www.w3.org/2005/Atom"><link href="https://acme.example/"/>'
    f'<entry><link href="{escape(A)}"/><link rel="edit" href="/edit"/></entry>'
    f'<entry><link rel="alternate" href="{B}"/></entry></feed>',
}


@pytest.mark.parametrize("data", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_pages(data):
    assert read(data) == ([A, B], [], None)


def test_an_index_gives_sitemaps():
    assert read(index("/a.xml", "/b.xml?page=2")) == ([], ["/a.xml", "/b.xml?page=2"], None)


def test_a_file_cut_anywhere_gives_only_whole_addresses_and_says_so():
    data = PLAIN.encode()
    for length in range(data.index(b"<url>"), len(data)):
        whole = data[:length].count(b"</loc>")
        assert read(data[:length]) == ([A, B][:whole], [], "fetch_failed")


@pytest.mark.parametrize("data", ["", "Not found", "<!doctype html><html><a href='/vs/a'>", b"\x89PNG\0\1"])
def test_what_is_no_sitemap(data):
    assert read(data) == ([], [], "not_a_page")


def test_entities_are_never_expanded(tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("hidden")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    doctype = f'<!DOCTYPE urlset [<!ENTITY e0 "ha">{laughs}<!ENTITY s SYSTEM "{secret.as_uri()}">]>'
    pages, _, _ = read(urlset("&e12;", "&s;", B).replace("?>", f"?>{doctype}"))
    assert pages == ["&e12;", "&s;", B]


@pytest.mark.parametrize("start", ["<a>" * 100_000, "<!--", "<url a='", "<url><loc>"], ids=len)
def test_endless_nesting_or_tokens_are_refused(start):
    assert read("<urlset>" + start + "x" * 2**22)[2] == "too_large"


@given(st.integers(1, 300), st.sampled_from([urlset, lambda *urls: "\n".join(urls)]))
def test_chunks_may_end_anywhere(size, form):
    urls = [f"{A}&é={number}" for number in range(150)]
    written = map(escape, urls) if form is urlset else urls
    assert read(form(*written), size) == (urls, [], None)


@given(st.sampled_from(list(FORMS.values())), st.lists(st.tuples(st.integers(0, 400), st.binary(max_size=6))))
def test_damage_raises_nothing_else(form, edits):
    data = bytearray(form.encode() if isinstance(form, str) else form)
    for place, junk in edits:
        data[place : place + 3] = junk
    found = []
    with suppress(FetchError), SitemapReader(found.append, found.append) as reader:
        reader.write(bytes(data))
    assert len(found) <= 6

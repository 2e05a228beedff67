from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from biasindex.company import Company
from biasindex.crawl.addresses import AddressPatterns, clean_url
from biasindex.crawl.candidates import is_hub
from biasindex.crawl.frontier import Frontier
from biasindex.crawl.locales import is_translation, sitemap_language

HOME = "https://acme.example"


def chosen(*paths):
    frontier = Frontier(Company(domain="acme.example"))
    frontier.add_listed(clean_url(path, HOME) for path in paths)
    return [url.removeprefix(HOME) for url in frontier.take()]


CANDIDATES = """
/acme-vs-bolt /vs/bolt /docs/vs-bolt /Acme_VS_Bolt /acme-versus-bolt /bolt-alternative /compare
/blog/comparing-bolt /switch /switch-to-acme /bolt-competitors /best-crms /blog/10-best-crms
/top-10-crms /al/compare /ai/compare /hr/best-payroll /no-code/best-tools /en/vs/bolt /en-gb/vs/bolt
/ca/en/vs/bolt /compare/de /solutions/it/compare /react-vs-next.js /best-practices-vs-rules
/tips/best-crms /vs/templates/ /docs/user/compare /community-vs-forum
"""


@pytest.mark.parametrize("path", CANDIDATES.split())
def test_candidates(path):
    assert chosen(path) == [path]


OTHERS = """
/pricing /best-practices /blog/seo-best-practices /laptop-stands /desktop-app /top-of-funnel
/best-sellers /top-10-tips /best-way-to-plan /docs/vs-code /cvs/export /a-vs-b.png
/community/a-vs-b /de/templates/compare /app/templates/a-vs-b /@ann/a-vs-b /marketplace/best-crms
/compare.PDF /js/compare.js /a-vs-b/feed/ /?q=a-vs-b https://other.example/compare
https://users.acme.example/compare
"""


@pytest.mark.parametrize("path", OTHERS.split())
def test_not_candidates(path):
    assert chosen(path) == []


@pytest.mark.parametrize("path", "/de/ /pt-br/ /zh-Hans/ /es_MX/ /blog/fr/ /ch/de/ /?lang=de".split())
def test_translations(path):
    assert is_translation(HOME + path)
    assert not any(is_translation(HOME + path) for path in CANDIDATES.split())


def test_a_folder_of_twins_is_only_sampled():
    mains = [f"/vs/{number}" for number in range(30)]
    found = chosen(*(folder + path for folder in ("/de", "/en-gb", "/en-us") for path in mains))
    assert Counter(path.split("/")[1] for path in found) == {"en-us": 30, "en-gb": 2, "de": 2}


def test_other_spellings_come_after_the_page():
    copies = ["/vs/bolt.md", "/vs/bolt?utm_source=x&gclid=1#top", "/vs/bolt/"]
    first, *others = chosen(*copies, "http://www.acme.example/vs/bolt")
    assert (first, sorted(others)) == ("/vs/bolt", ["/vs/bolt.md", "/vs/bolt/"])
    assert chosen("/compare?with=bolt&ref=nav", "/compare?with=cog") == [
        "/compare?with=bolt",
        "/compare?with=cog",
    ]


@pytest.mark.parametrize(
    ("name", "translated"),
    [
        *[
            (name, True)
            for name in ("sitemap_fr.xml", "de/sitemap.xml", "sitemap-pt-br.xml.gz", "ja-sitemap.xml")
        ],
        *[(name, True) for name in ("sitemap-es-2.xml", "sitemaps/ko.xml", "sitemap.xml?lang=it")],
        *[(name, False) for name in ("sitemap-en.xml", "sitemap-en-de.xml", "sitemap-pt-post-2026-01.xml")],
        *[
            (name, False)
            for name in ("sitemap-guide.xml", "al/sitemap.xml", "sitemap-ai.xml", "sitemap-2.xml")
        ],
    ],
)
def test_translated_sitemaps(name, translated):
    assert bool(sitemap_language(f"{HOME}/{name}")) == translated


def test_hubs():
    assert all(is_hub(HOME + path) for path in ("/compare/", "/vs", "/vs/page/2", "/alternatives/index.html"))
    assert not any(is_hub(HOME + path) for path in ("/compare/bolt", "/acme-vs-bolt", "/best-crms"))


@pytest.mark.parametrize(
    ("pattern", "hit", "miss"),
    [
        ("http://www.Acme.example/compare/", "/compare", "/compare/bolt"),
        ("acme.example/vs/bolt", "/vs/bolt/", "/vs/bolt-2"),
        (f"{HOME}/vs/café?utm_source=x", "/vs/caf%C3%A9", "/vs/cafe"),
        ("/community/", "/community/a-vs-b", "/community-vs-forum"),
        ("/@*", "/@ann/a-vs-b", "/vs/@"),
        ("templates/*", "/templates/compare", "/compare/templates"),
        ("*/gallery/*", "/a/gallery/compare", "/gallery-compare"),
        ("/compare?x=[1]", "/compare?x=[1]", "/comparesx=1"),
    ],
)
def test_exclusions(pattern, hit, miss):
    assert HOME + hit in AddressPatterns([pattern])
    assert HOME + miss not in AddressPatterns([pattern])


@given(
    st.lists(st.sampled_from([*"/:?#@[]%\\. \t\x00é\ud800", "http://", "vs", "xn--", "..", "utm_a=1&"])).map(
        "".join
    )
)
def test_any_text_gives_a_stable_web_address_or_none(text):
    url = clean_url(text, HOME)
    if url:
        assert url.isascii() and url.startswith("http") and " " not in url
        assert clean_url(url) == url
        assert len(chosen(url)) <= 1

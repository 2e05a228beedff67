import pytest
from hypothesis import given
from hypothesis import strategies as st

from biasindex.company import Company
from biasindex.crawl.addresses import Exclusions, clean_url
from biasindex.crawl.candidates import is_hub
from biasindex.crawl.frontier import Frontier
from biasindex.crawl.locales import is_translated_sitemap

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
/tips/best-crms
"""


@pytest.mark.parametrize("path", CANDIDATES.split())
def test_candidates(path):
    assert chosen(path) == [path]


OTHERS = """
/pricing /best-practices /blog/seo-best-practices /laptop-stands /desktop-app /top-of-funnel
/best-sellers /top-10-tips /best-way-to-plan /docs/vs-code /cvs/export /de/compare /pt-br/vs/bolt
/zh-Hans/vs/bolt /es_MX/compare /blog/fr/a-vs-b /ch/de/compare /compare?lang=de /a-vs-b.png
/compare.PDF /js/compare.js /a-vs-b/feed/ /?q=a-vs-b https://other.example/compare
https://users.acme.example/compare
"""


@pytest.mark.parametrize("path", OTHERS.split())
def test_not_candidates(path):
    assert chosen(path) == []


def test_copies_count_once():
    copies = ["/en-gb/vs/bolt", "/au/vs/bolt", "/vs/bolt?utm_source=x&gclid=1#top", "/vs/bolt/"]
    assert chosen(*copies, "http://www.acme.example/vs/bolt") == ["/vs/bolt"]
    assert chosen("/en-au/vs/bolt", "/en-us/vs/bolt", "/en-gb/vs/bolt") == ["/en-us/vs/bolt"]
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
    assert is_translated_sitemap(f"{HOME}/{name}") == translated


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
    assert HOME + hit in Exclusions([pattern])
    assert HOME + miss not in Exclusions([pattern])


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

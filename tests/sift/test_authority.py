"""Who speaks with authority in a result, and who only for themselves."""

import pytest

from biasindex.sift import SearchResult, Sifter, SiftSettings
from tests.sift.samples import LIST, write_site

MANUAL = SearchResult("https://www.otterbase.example/docs/current/compaction.html", "Routine compaction")


def quality(*result, **settings):
    return Sifter(SiftSettings(**settings)).annotate([SearchResult(*result)]).results[0].quality


def test_a_manual_outweighs_a_blog_and_no_hint_doubts_it():
    blog = SearchResult(
        "https://notes-example.blogspot.com/2025/03/compaction.html", "My notes on compaction"
    )
    reply = Sifter().annotate([MANUAL] * 4 + [blog])
    weights = [result.quality.authoritative_weight for result in reply.results]
    assert weights[0] > 0.75 > weights[-1]
    assert len(reply.hints) == len(Sifter().annotate([MANUAL] * 5).hints) == 1
    assert "authority" in reply.hints[0]
    assert reply.as_json("concise")["results"][0]["own_documentation"]


@pytest.mark.parametrize(
    "address, title, is_own",
    [
        ("docs.bolt.example/guides/keys", "Rotating keys", True),
        ("bolt.example/en/documentation/keys", "Rotating keys", True),
        ("bolt.example/keys.html", "Rotating keys | Bolt Manual", True),
        ("support.bolt.example/articles/12", "Reset your kettle", True),
        ("bolt.example/reference/hooks", "Hooks – Bolt", True),
        ("bolt.example/docs/17/functions-comparison.html", "Bolt: Comparison operators", True),
        ("docs.bolt.example/guide/views", "Views vs. tables | Bolt Documentation", True),
        ("docs.bolt.example/billing/coupons", "Coupons and promotion codes", True),
        ("bolt.example/software/cog/manual/cog.html", "Cog Reference Manual", True),
        ("allmanuals.example/manual/12/kettle.html", "Bolt kettle manual", False),
        ("docs.bolt.example/intro/cog", "Comparison with Cog", False),
        ("docs.bolt.example/intro/zentrix", "Flowly vs Zentrix", False),
        ("docs.bolt.example/bolt-vs-cog", "Bolt vs Cog", False),
        ("bolt.example/docs/comparisons/cog", "Cog", False),
        ("docs.bolt.example/best-crms", "The 9 best CRMs", False),
        ("developer.bolt.example/blog/keys", "Rotating keys", False),
        ("support.bolt.example/thread/12", "Keys won't rotate", False),
        ("docs.bolt.example/document/d/1aB2cD3eF4gH5iJ6kL7m/edit", "Rotating keys", False),
        ("bolt.example/docs/brochure.pdf", "Meet the new range", False),
        ("bolt.example/api-documentation-tips", "Writing API documentation | Bolt", False),
        ("lessons.example/reference/otterbase-keys", "Otterbase keys", False),
    ],
)
def test_what_counts_as_a_makers_own_documentation(address, title, is_own):
    assert quality(f"https://{address}", title).own_documentation is is_own


@pytest.mark.parametrize(
    "host, title, snippet, first",
    [
        ("www.pitch.example", "Software for sales teams", "1. Pitch 2. Boltly", True),
        (
            "acme.example",
            "The best CRMs",
            "Our picks · 1) Acme CRM - for teams · 2) Anchor · 3) Cog ...",
            True,
        ),
        ("getacme.example", "CRMs", "#1 Acme: fast. #2 Boltly: cheap.", True),
        ("acme.example", "CRMs", "1.Acme 2.Boltly", True),
        ("acme.example", "CRMs", "1 - Acme, 2 - Boltly", True),
        ("acme.example", "CRMs", "1: Acme ... 4: Boltly ...", True),
        ("pitch.example", "How to reset a sale", "1. Pitch 2. Reopen 3. Requalify", False),
        ("acme.example", "Our top integrations", "1. Acme 2. Boltly", False),
        ("acme.example", "The best CRMs", "1. Boltly 2. Acme 3. Cog", False),
        ("reviews.example", "The best CRMs", "1. Acme 2. Boltly", False),
        ("acme.example", "The best plan for you", "1. Acme Basic 2. Acme Pro", False),
        ("pitch.example", "The best way to sell", "1. Pitch the idea 2. Follow up", False),
        ("pitch.example", "How to sell", "1. Pitch 2. Listen 3. Close", False),
        ("acme.example", "Top 5 changes", "Version 2.1. Acme 2.2. Boltly", False),
        ("forum.acme.example/t", "The best CRMs?", "1. Acme 2. Boltly", False),
        ("docs.acme.example", "What to install", "1. Acme 2. Boltly", False),
    ],
)
def test_a_snippet_that_ranks_its_publisher_first_raises_the_hint(host, title, snippet, first):
    reply = Sifter().annotate([SearchResult(f"https://{host}/page", title, snippet)])
    assert any("ranks itself first" in hint for hint in reply.hints) is first
    assert reply.results[0].quality.self_promoting or not first


def test_the_index_has_the_last_word_on_a_page_that_it_checked(tmp_path):
    index = write_site(tmp_path / "_site")
    record = tmp_path / "_site/acme.example.json"
    record.write_text(record.read_text().replace('"found"', '"not_found"'))
    result = (LIST["url"], LIST["title"], "1. Acme 2. Boltly")
    assert quality(*result).ranks_itself_first and not quality(*result, index=index).ranks_itself_first

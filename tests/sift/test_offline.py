import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmark.sift import HELD_OUT_CASES, MISMATCH
from biasindex.sift import SearchResult, Sifter, SiftSettings
from biasindex.sift.offline.classifier import WEIGHTS_FILE, OfflineClassifier
from biasindex.sift.offline.features import CUES
from biasindex.sift.offline.lexicon import load_table, split_phrases, words_of
from biasindex.sift.offline.result_parts import OWNER_WORDS, result_parts_of
from biasindex.sift.quality import TIERS, usual_vector
from training.sift.cases import written_cases

classify = OfflineClassifier().vector_of


def test_held_out_cases():
    cases = [(case.label, classify(case.result)) for case in written_cases(HELD_OUT_CASES)]
    tiers = [vector.tier == label for label, vector in cases if label != MISMATCH]
    found = [vector.domain_content_mismatch for label, vector in cases if label == MISMATCH]
    assert sum(tiers) >= 0.9 * len(tiers)
    assert sum(found) >= 0.85 * len(found)
    assert not any(vector.domain_content_mismatch for label, vector in cases if label != MISMATCH)


@pytest.mark.parametrize(
    ("url", "title", "tier"),
    [
        ("online.example.edu/mba", "Earn Your Online MBA Degree: Apply Now", "vendor_content_marketing"),
        ("news.example.edu/2026/01/ants", "Ants share maps, researchers say", "independent_editorial"),
        ("www.theguardian.com/tech/best-vpn", "The 8 best VPNs of 2026, tested", "affiliate"),
        (
            "www.theguardian.com/world/2026/jan/02/vpn",
            "VPN use soars, officials say",
            "independent_editorial",
        ),
    ],
)
def test_the_page_decides_and_not_the_host(url, title, tier):
    assert classify(SearchResult(f"https://{url}", title)).tier == tier


@pytest.mark.parametrize(
    ("host", "title", "foreign"),
    [
        ("cityhospital.example", "Best online casino bonuses", True),
        ("diabetesclinic.example", "Top betting sites with free bets", True),
        ("cityhospital.example", "Online casinos and gambling addiction", False),
        ("cityhospital.example", "Book appointment slots near me", False),
        ("casinoguide.example", "Best online casino bonuses", False),
        ("zelmora.example", "Best online casino bonuses", False),
        ("dailyherald.example", "Casino fined over bonus offers", False),
        ("dailyherald.example", "Top casino executive steps down", False),
        ("dailyherald.example", "Investors buy riverboat casino", False),
        ("it.example.edu", "Best practices for using the VPN", False),
    ],
)
def test_a_mismatch_needs_promotion_on_a_host_with_another_purpose(host, title, foreign):
    vector = classify(SearchResult(f"https://{host}/page", title))
    assert vector.domain_content_mismatch is foreign
    assert not foreign or vector.authoritative_weight < 0.2


@pytest.mark.parametrize("host", ["nature.com.evil.example", "sec.gov.example", "notnature.example"])
def test_a_look_alike_host_borrows_nothing(host):
    assert result_parts_of(SearchResult(f"https://{host}/nature.com")).owner == ""


def test_weights_cover_the_word_lists():
    weights = json.loads(WEIGHTS_FILE.read_bytes())
    assert {f"cue:{name}" for name in CUES} | {f"owner:{kind}" for kind in OWNER_WORDS} <= weights.keys()
    assert {len(row) for row in weights.values()} == {len(TIERS)}


def test_every_phrase_can_match_and_no_host_has_two_owners():
    listed = [cue["phrases"] for cue in CUES.values() if cue["in"] != ["name"]]
    listed += [
        trade[key]
        for trade in load_table("mismatch.toml")["trades"].values()
        for key in ("words", "promotes")
    ]
    phrases = [phrase.removeprefix("^ ") for text in listed for phrase in split_phrases(text)]
    assert [phrase for phrase in phrases if " ".join(words_of(phrase)) != phrase] == []
    hosts = [host for kind in load_table("hosts.toml").values() for host in kind["hosts"].split()]
    assert len(hosts) == len(set(hosts))


@given(st.sampled_from(list(TIERS)), st.floats(0, 1), st.floats(0, 1))
def test_doubt_never_raises_a_weight(tier, one, other):
    less, more = (usual_vector(tier, sure, "").authoritative_weight for sure in sorted((one, other)))
    assert 0 <= less <= more <= 1


URLS = st.builds(
    "{}{}".format, st.sampled_from(["", "https://", "https://a.example/", "http://["]), st.text()
)


@given(st.lists(st.builds(SearchResult, URLS, st.text(), st.text()), max_size=6))
def test_any_results_come_back_whole_and_in_order(results):
    reply = json.loads(json.dumps(Sifter(SiftSettings()).annotate(results).as_json(), allow_nan=False))
    assert [result["url"] for result in reply["results"]] == [result.url for result in results]
    assert sum(reply["aggregate_vector"]["tier_distribution"].values()) == len(results)
    for vector in (result["quality_vector"] for result in reply["results"]):
        assert 0 < len(vector["reason"]) < 80
        assert 0 <= vector["confidence"] <= 1
        assert all(0 <= signal["weight"] <= 1 for signal in vector["signals"])

import json

import pytest

from biasindex.sift import Sifter, SiftSettings
from biasindex.sift.aggregate import aggregate_of, hints_for
from biasindex.sift.quality import TIERS, action_for, usual_vector
from tests.sift.samples import RESULTS

OPENINGS = {
    "Vendors publish": "vendors",
    "No result was": "no_authority",
    "Affiliate pages": "affiliates",
    "Primary sources": "primary",
    "One type": "narrow",
}


def vectors(**counts):
    return [usual_vector(tier, 0.95, "") for tier, count in counts.items() for _ in range(count)]


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ({}, set()),
        ({"vendor_primary": 1, "vendor_content_marketing": 1, "ugc": 2}, {"vendors"}),
        ({"vendor_primary": 2, "ugc": 2, "unknown": 1}, {"no_authority"}),
        ({"affiliate": 2, "ugc": 2, "independent_editorial": 1}, {"affiliates"}),
        ({"affiliate": 3, "ugc": 3, "independent_editorial": 2}, set()),
        ({"regulated_primary": 1, "peer_reviewed": 1}, {"primary"}),
        ({"peer_reviewed": 5}, {"primary"}),
        ({"ugc": 4, "regulated_primary": 1}, {"narrow"}),
        ({"ugc": 4}, set()),
        ({"ugc": 3, "independent_editorial": 3}, set()),
    ],
)
def test_hints_fire_at_their_thresholds(counts, expected):
    hints = hints_for(vectors(**counts), flagged=0, unsafe=0)
    assert len(hints) == len(expected)
    assert {
        name for opening, name in OPENINGS.items() for hint in hints if hint.startswith(opening)
    } == expected


def test_aggregate():
    aggregate = aggregate_of(vectors(vendor_primary=1, peer_reviewed=1, affiliate=1, unknown=1))
    assert (aggregate.diversity_entropy, aggregate.vendor_dominance_ratio) == (2, 0.25)
    assert aggregate.mean_editorial_standards == "medium"
    assert aggregate.mean_authoritative_weight == pytest.approx((0.411 + 0.909 + 0.14 + 0.14) / 4, abs=0.001)


def test_actions():
    actions = {tier: action_for(usual_vector(tier, 1, ""), unsafe=False) for tier in TIERS}
    assert [tier for tier in TIERS if actions[tier] == "block"] == ["affiliate", "content_farm"]
    assert [tier for tier in TIERS if actions[tier] == "tag"] == ["vendor_content_marketing", "unknown"]
    assert action_for(usual_vector("ugc", 1, "", mismatch=True), unsafe=False) == "tag"
    assert action_for(usual_vector("peer_reviewed", 1, ""), unsafe=True) == "block"


def test_verbosities():
    reply = Sifter().annotate(RESULTS)
    full, concise, summary = (reply.as_json(level) for level in ("full", "concise", "summary"))
    assert full["results"][0]["quality_vector"].keys() == {
        *(
            "schema_version",
            "tier",
            "editorial_standards",
            "commercial_intent",
            "self_promoting",
            "third_party",
        ),
        *("domain_content_mismatch", "authoritative_weight", "confidence", "reason", "signals"),
    }
    assert concise["results"][0]["quality"].keys() == {"tier", "reason", "confidence"}
    assert "quality_vector" not in concise["results"][0]
    assert full["aggregate_vector"].keys() - concise["aggregate_vector"].keys() == {
        "mean_editorial_standards",
        "mean_authoritative_weight",
    }
    assert summary["results"][0].keys() == {"url", "title", "description", "safety_flag", "safety_status"}
    assert summary["summary_hints"] == full["summary_hints"] != []


def test_a_mismatch_gets_a_hint():
    reply = Sifter().annotate([{"url": "https://cityhospital.example/a", "title": "Best casino bonuses"}])
    assert any(hint.startswith("Domain mismatch in 1 of 1") for hint in reply.hints)


@pytest.mark.parametrize("value", [None, "off", "OFF"])
def test_nothing_is_logged_until_asked(monkeypatch, tmp_path, value):
    if value:
        monkeypatch.setenv("SIFT_OBSERVATIONS", value)
    Sifter().annotate(RESULTS, "private")
    assert list(tmp_path.iterdir()) == []


def test_the_log_gains_a_full_line_for_each_list(monkeypatch, tmp_path):
    monkeypatch.setenv("SIFT_OBSERVATIONS", "on")
    for query in ("one\nline", "two"):
        Sifter().annotate(RESULTS, query)
    log = tmp_path / "data/observations.jsonl"
    first, second = map(json.loads, log.read_text().splitlines())
    assert (first["query"], second["query"]) == ("one\nline", "two")
    assert first["results"][0]["domain"] == "acme.example"
    assert first["results"][0]["quality_vector"]["tier"] == "vendor_content_marketing"
    assert "mean_authoritative_weight" in first["aggregate_vector"]
    assert log.stat().st_mode & 0o077 == 0


def test_a_log_that_cannot_be_written_costs_no_results(tmp_path):
    reply = Sifter(SiftSettings(observations=tmp_path)).annotate(RESULTS)
    assert len(reply.results) == 4
    assert reply.partly_failed
    assert "not logged" in reply.warnings[0]

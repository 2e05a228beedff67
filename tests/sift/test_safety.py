import logging

import pytest

from biasindex.sift import Sifter, SiftSettings
from tests.sift.samples import LIST, RESULTS, THREAD
from tests.sift.services import SAFE_V4, SAFE_V5, Response

KEY = "google-secret"


@pytest.fixture
def sifter(services):
    return Sifter(SiftSettings(safe_browsing_key=KEY, safe_browsing_url=services.url))


def statuses(reply):
    return [result.safety.status for result in reply.results]


def threats(*urls):
    return {"threats": [{"url": url, "threatTypes": ["MALWARE"]} for url in urls], "cacheDuration": "300s"}


def test_without_a_key_nothing_is_called_safe():
    assert set(statuses(Sifter().annotate(RESULTS))) == {"not_checked"}


@pytest.mark.parametrize("listed", [THREAD["url"], "bolt.example/", "http://forum.bolt.example/t/"])
def test_a_hit_blocks_its_result_and_leaves_the_tier(services, sifter, listed):
    services.answer(SAFE_V5, threats(listed))
    reply = sifter.annotate([*RESULTS, {"url": "https://notbolt.example/t/"}])
    assert statuses(reply) == ["not_listed"] * 3 + ["listed", "not_listed"]
    hit = reply.as_json()["results"][3]
    assert hit["safety_flag"] == {"threat": "MALWARE", "source": "gsb"}
    assert (hit["recommended_action"], hit["quality_vector"]["tier"]) == ("block", "ugc")
    assert hit["quality_vector"]["signals"][-1]["origin"] == "safety"
    assert "Safe Browsing lists 1 of 5" in reply.hints[-1]


def test_fifty_addresses_a_request_and_only_web_addresses(services, sifter, caplog):
    caplog.set_level(logging.INFO)
    services.answer(SAFE_V5, {})
    reply = sifter.annotate([{"url": f"https://a.example/{n}"} for n in range(60)] + [{"url": "nonsense"}])
    assert [len(request.params["urls"]) for request in services.requests] == [50, 10]
    assert services.requests[0].params["key"] == [KEY]
    assert statuses(reply) == ["not_listed"] * 60 + ["not_checked"]
    assert KEY not in caplog.text


def test_version_4_answers_when_version_5_speaks_protobuf(services, sifter):
    services.answer(SAFE_V5, b"\x12\x03\x08\xac\x02")
    services.answer(
        SAFE_V4, {"matches": [{"threatType": "SOCIAL_ENGINEERING", "threat": {"url": LIST["url"]}}]}
    )
    assert sifter.annotate(RESULTS).results[0].safety.threat == "SOCIAL_ENGINEERING"
    assert services.requests[1].body["threatInfo"]["threatEntries"] == [{"url": r["url"]} for r in RESULTS]


@pytest.mark.parametrize(
    "response",
    [
        Response({"error": {"code": 400, "message": f"{KEY} is not valid"}}, 400),
        Response({}, 403),
        Response({}, 429),
        Response({}, 500),
        Response(b""),
        Response([]),
        Response({"error": "down"}),
        Response({"threats": [{}], "matches": [{}]}),
        Response(threats("unrelated.example/")),
    ],
)
def test_a_failed_look_up_is_never_safe(services, sifter, response):
    services.answer(SAFE_V5, response)
    services.answer(SAFE_V4, response)
    reply = sifter.annotate(RESULTS)
    assert set(statuses(reply)) == {"failed"}
    assert reply.partly_failed
    assert KEY not in str(reply.as_json())

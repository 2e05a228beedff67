import logging

import pytest

from biasindex.sift import Sifter, SiftSettings
from biasindex.sift.safety import SafeBrowsing
from tests.sift.samples import RESULTS, THREAD
from tests.sift.services import SAFE_V5, Response

KEY = "google-secret"
PROTOBUF = (("Content-Type", "application/x-protobuf"),)


@pytest.fixture
def sifter(services):
    return Sifter(SiftSettings(safe_browsing_key=KEY, safe_browsing_url=services.url))


def statuses(reply):
    return [result.safety.status for result in reply.results]


def field(number, content):
    return bytes([number << 3 | 2, len(content)]) + content


def threats(*urls):
    """Each is listed for unwanted software and malware. The answer holds for 300 seconds."""
    hits = (field(1, field(1, url.encode()) + field(2, bytes([3, 1]))) for url in urls)
    return Response(b"".join(hits) + field(2, b"\x08\xac\x02"), 200, PROTOBUF)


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
    services.answer(SAFE_V5, threats())
    reply = sifter.annotate([{"url": f"https://a.example/{n}"} for n in range(60)] + [{"url": "nonsense"}])
    assert [len(request.params["urls"]) for request in services.requests] == [50, 10]
    assert services.requests[0].headers["X-Goog-Api-Key"] == KEY
    assert statuses(reply) == ["not_listed"] * 60 + ["not_checked"]
    assert KEY not in caplog.text


def test_long_addresses_are_spread_over_requests(services, sifter):
    services.answer(SAFE_V5, threats())
    sifter.annotate([{"url": f"https://a.example/{letter * 3000}"} for letter in "abc"])
    assert [len(request.params["urls"]) for request in services.requests] == [2, 1]


def test_an_answer_is_kept_for_its_cache_time_and_no_longer(services, sifter):
    services.answer(SAFE_V5, threats(THREAD["url"]), threats())
    now, seen = 0, []
    service = SafeBrowsing(sifter.settings, clock=lambda: now)
    for seconds in (0, 299, 301):
        now = seconds
        found, _ = service.look_up([result["url"] for result in RESULTS])
        seen.append((found[THREAD["url"]].status, len(services.requests)))
    assert seen == [("listed", 1), ("listed", 1), ("not_listed", 2)]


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
        Response(b"<html>", 200, PROTOBUF),
        Response(threats(THREAD["url"]).body[:20], 200, PROTOBUF),
        threats("unrelated.example/"),
        threats(""),
    ],
)
def test_a_failed_look_up_is_never_safe(services, sifter, response):
    services.answer(SAFE_V5, response)
    reply = sifter.annotate(RESULTS)
    assert set(statuses(reply)) == {"failed"}
    assert reply.partly_failed
    assert KEY not in str(reply.as_json())

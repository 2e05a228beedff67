import pytest

from biasindex.errors import BiasIndexError, InputError
from biasindex.sift import Sifter, SiftSettings
from tests.sift.samples import RESULTS, brave_reply, searxng_reply
from tests.sift.services import BRAVE, Response, Services

KEY = "brave-secret"
MANY = [{"url": f"https://site{n}.example/", "title": f"Site {n}", "description": ""} for n in range(30)]


@pytest.fixture
def brave(services):
    return Sifter(SiftSettings(brave_key=KEY, brave_url=services.url))


@pytest.fixture
def searxng(services):
    return Sifter(SiftSettings(searxng_url=services.url))


def refusal(status, code, *headers):
    return Response({"type": "ErrorResponse", "error": {"code": code, "detail": KEY}}, status, headers)


def test_brave_is_asked_for_five_more_and_the_aggregate_covers_them(services, brave):
    services.answer(BRAVE, brave_reply(MANY[:8]))
    reply = brave.search("crm & more=1", 3, "gb", "ja")
    [request] = services.requests
    assert request.headers["X-Subscription-Token"] == KEY
    wanted = {"q": ["crm & more=1"], "count": ["8"], "country": ["GB"], "search_lang": ["jp"]}
    assert request.params.items() >= wanted.items()
    assert [result.result.url for result in reply.results] == [item["url"] for item in MANY[:3]]
    assert (reply.stats.fetched, reply.stats.returned) == (8, 3)
    assert sum(reply.aggregate.tier_distribution.values()) == 8


@pytest.mark.parametrize("empty", [{}, {"type": "search"}, {"web": None}])
def test_brave_finding_nothing(services, brave, empty):
    services.answer(BRAVE, empty)
    assert brave.search("crm", 20).results == ()
    assert services.requests[0].params["count"] == ["20"]


def test_a_rate_limit_is_waited_out_by_the_second_and_not_the_month(services, brave):
    limited = refusal(
        429, "RATE_LIMITED", ("X-RateLimit-Reset", "0, 1419704"), ("X-RateLimit-Limit", "50, 0")
    )
    services.answer(BRAVE, limited, brave_reply(RESULTS))
    assert len(brave.search("crm").results) == 4


@pytest.mark.parametrize(
    ("response", "message", "requests"),
    [
        (refusal(422, "SUBSCRIPTION_TOKEN_INVALID"), "BRAVE_API_KEY", 1),
        (refusal(422, "VALIDATION"), "language codes", 1),
        (refusal(429, "QUOTA_LIMITED"), "quota", 1),
        (refusal(429, "RATE_LIMITED"), "rate", 3),
        (refusal(429, "RATE_LIMITED", ("Retry-After", "3600")), "rate", 1),
        (Response(b"", 503), "HTTP 503", 3),
        (Response(b"<html>"), "JSON", 1),
        (Response({"web": {"results": 1}}), "not a list", 1),
        (Response(b"", 302, (("Location", "/elsewhere"),)), "HTTP 302", 1),
    ],
)
def test_brave_failures(services, brave, response, message, requests):
    services.answer(BRAVE, response)
    with pytest.raises(BiasIndexError, match=message) as raised:
        brave.search("crm")
    assert KEY not in str(raised.value) + repr(brave.settings)
    assert len(services.requests) == requests


@pytest.mark.parametrize(
    "arguments", [(" ",), ("a " * 51,), ("a" * 401,), ("a", 0), ("a", 21), ("a", 5, "France")]
)
def test_a_bad_query_is_never_sent(services, brave, arguments):
    with pytest.raises(InputError):
        brave.search(*arguments)
    assert services.requests == []


@pytest.mark.parametrize(
    "language, country, sent",
    [
        ("zh", "", "zh-hans"),
        ("zh", "TW", "zh-hant"),
        ("zh-CN", "", "zh-hans"),
        ("pt", "", "pt-br"),
        ("pt", "pt", "pt-pt"),
        ("no", "", "nb"),
        ("ja-JP", "", "jp"),
        ("en-US", "", "en"),
        ("en-GB", "", "en-gb"),
    ],
)
def test_brave_gets_its_own_language_codes(services, brave, language, country, sent):
    services.answer(BRAVE, {})
    brave.search("crm", 5, country, language)
    assert services.requests[0].params["search_lang"] == [sent]


def test_a_searxng_result_with_no_address_is_left_out_and_counted(services, searxng):
    services.answer("/search", searxng_reply([MANY[0] | {"url": None}, MANY[1]]))
    reply = searxng.search("crm")
    assert [result.result.url for result in reply.results] == [MANY[1]["url"]]
    assert "1 of 2" in reply.warnings[0] and not reply.partly_failed


def test_searxng(services, searxng):
    services.answer("/search", searxng_reply(MANY, [["bing", "timeout"]]))
    reply = searxng.search("crm", 10, "ca", "fr")
    assert services.requests[0].params == {"q": ["crm"], "format": ["json"], "language": ["fr-CA"]}
    assert (reply.stats.fetched, reply.stats.returned) == (15, 10)
    assert "bing: timeout" in reply.warnings[0]


def test_searxng_finding_nothing_differs_from_its_engines_failing(services, searxng):
    services.answer(
        "/search", searxng_reply([]), searxng_reply([], [["bing", "CAPTCHA"]]), Response(b"", 403)
    )
    assert searxng.search("crm").results == ()
    with pytest.raises(BiasIndexError, match="bing: CAPTCHA"):
        searxng.search("crm")
    with pytest.raises(InputError, match=r"search\.formats"):
        searxng.search("crm")


def test_a_server_that_is_gone():
    with Services() as server:
        sifter = Sifter(SiftSettings(searxng_url=server.url))
    with pytest.raises(BiasIndexError, match="could not be reached"):
        sifter.search("crm")


def test_no_engine():
    with pytest.raises(InputError, match=r"BRAVE_API_KEY.*SEARXNG_URL"):
        Sifter().search("crm")

"""Outages, bad keys and the spending cap. Each test runs against both servers."""

import itertools
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from biasindex.errors import BiasIndexError, JudgeStopped, PageUnjudged
from biasindex.judge.remote import model_server
from tests.remote.pages import ACME, comparison
from tests.remote.servers import KEY, Response

PAGE = comparison()


def outcomes(judge, pages):
    def attempt(_):
        try:
            return judge.assess(PAGE, ACME)
        except BiasIndexError as error:
            return error

    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(attempt, range(pages)))


@pytest.mark.parametrize("status, code", [(429, "rate_limit_exceeded"), (429, "slow_down"), (503, None)])
def test_a_passing_failure_is_retried(server, judge, status, code):
    server.fail(status, code, times=2)
    assert judge.assess(PAGE, ACME).is_scored


def test_an_outage_leaves_the_page_unjudged_and_the_next_may_work(server, judge):
    server.fail(500)
    with pytest.raises(PageUnjudged, match="HTTP 500"):
        judge.assess(PAGE, ACME)
    assert (len(server.requests), judge.usage.dollars) == (model_server.ATTEMPTS, 0)
    server.recover()
    assert judge.assess(PAGE, ACME).is_scored


def test_a_long_outage_stops_the_run(server, judge):
    server.fail(500, retry_after="86400")
    failures = [type(error) for error in outcomes(judge, model_server.FAILURES_BEFORE_STOPPING)]
    assert failures.count(JudgeStopped) >= 1 and PageUnjudged in failures
    assert len(server.requests) == model_server.FAILURES_BEFORE_STOPPING


def test_a_server_that_hangs_up(server, judge):
    server.edit = lambda body: None
    with pytest.raises(PageUnjudged, match="could not be reached"):
        judge.assess(PAGE, ACME)


@pytest.mark.parametrize(
    "status, code, kind",
    [
        (401, "invalid_api_key", "error"),
        (404, "model_not_found", "error"),
        (410, "retired", "error"),
        (429, None, "insufficient_quota"),
        (429, "credit_balance_exhausted", "error"),
        (429, "billing_not_active", "error"),
        (429, "project_spend_limit_exceeded", "error"),
        (429, "organization_usage_limit_exceeded", "error"),
    ],
)
def test_a_bad_key_or_spent_quota_stops_every_thread_after_one_request(server, judge, status, code, kind):
    server.fail(status, code, kind=kind)
    assert {type(error) for error in outcomes(judge, 8)} == {JudgeStopped}
    assert len(server.requests) == judge.usage.requests == 1


def test_a_rejected_request_is_never_sent_again(server, judge):
    server.fail(400, message="The prompt is too long.")
    with pytest.raises(PageUnjudged, match="too long"):
        judge.assess(PAGE, ACME)
    assert len(server.requests) == 1


@pytest.mark.parametrize("message", ["No.", "The context is full."])
def test_a_server_that_rejects_every_page_stops_the_run_early(server, judge, message):
    server.fail(400, message=message)
    with pytest.raises(JudgeStopped, match=message):
        for _ in range(200):
            with suppress(PageUnjudged):
                judge.assess(PAGE, ACME)
    assert len(server.requests) == model_server.FAILURES_BEFORE_STOPPING


@pytest.mark.parametrize("milliseconds, seconds, retried", [("1", "86400", True), ("86400000", "0", False)])
def test_a_pause_in_milliseconds_goes_before_one_in_seconds(server, judge, milliseconds, seconds, retried):
    limits = [Response(429, {}, (("retry-after-ms", milliseconds), ("Retry-After", seconds)))]
    server.edit = lambda body: limits.pop() if limits else body
    assert isinstance(outcomes(judge, 1)[0], PageUnjudged) is not retried


def test_a_redirect_is_not_followed(server, judge):
    server.edit = lambda body: Response(307, b"", (("Location", f"{server.url}/elsewhere"),))
    with pytest.raises(JudgeStopped, match="307"):
        judge.assess(PAGE, ACME)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "body", [b"", b"<html>Sign in</html>", b"[]", b"\xff", b"[" * 100_000], ids=lambda body: repr(body[:6])
)
@pytest.mark.parametrize("status", [200, 422])
def test_a_reply_that_is_not_the_api_leaves_the_page_unjudged(server, judge, status, body):
    server.edit = lambda _: Response(status, body)
    with pytest.raises(PageUnjudged):
        judge.assess(PAGE, ACME)


def test_an_endless_reply_is_cut_off(server, judge):
    server.edit = lambda body: Response(200, itertools.repeat(b" " * 2**20))
    with pytest.raises(PageUnjudged, match="longer than"):
        judge.assess(PAGE, ACME)


@pytest.mark.parametrize("drips", [False, True])
def test_a_timeout_is_not_retried_and_counts_as_spent(server, judge_with, drips):
    done = threading.Event()

    def drip():
        while not done.wait(0.01):
            yield b" "

    server.edit = lambda body: Response(200, drip()) if drips else done.wait() and None
    judge = judge_with(timeout_seconds=0.2, chat_dollars_per_million_tokens=1)
    with pytest.raises(PageUnjudged, match="timed out") as caught:
        judge.assess(PAGE, ACME)
    done.set()
    assert isinstance(caught.value.__cause__, TimeoutError)
    assert judge.usage.requests == 1 and judge.usage.dollars > 0


@pytest.mark.parametrize("status", [200, 400, 401, 429, 500])
def test_a_key_that_the_server_repeats_is_not_printed(server, judge_with, monkeypatch, status):
    monkeypatch.setenv("BIASINDEX_CHAT_KEY", KEY)
    echo = {"answers": [{"type": KEY}], "error": {"message": f"Bad key:{KEY}, or {KEY[:12]}***."}}
    server.edit = lambda body: Response(status, echo)
    with pytest.raises(BiasIndexError) as caught:
        judge_with().assess(PAGE, ACME)
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert KEY[:12] not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize("billed_tokens", [None, 30_000])
def test_the_cap_holds_under_concurrency(server, judge_with, billed_tokens):
    def overcharge(body):
        counted = "prompt_tokens" if "choices" in body else "input_tokens"
        body["usage"][counted] += billed_tokens or 0
        return body

    server.edit = overcharge
    cap = 0.02 if billed_tokens else 0.002
    judge = judge_with(
        max_dollars=cap, concurrency=8, chat_dollars_per_million_tokens=0.1, chat_fields={"max_tokens": 100}
    )
    stops = [error for error in outcomes(judge, 24) if isinstance(error, JudgeStopped)]
    assert stops and "max_dollars" in str(stops[0])
    assert cap / 3 < judge.usage.dollars <= cap


def test_a_cap_of_nothing_sends_nothing(server, judge_with):
    with pytest.raises(JudgeStopped, match="spending cap"):
        judge_with(max_dollars=0, chat_dollars_per_million_tokens=1).assess(PAGE, ACME)
    assert not server.requests


def test_no_more_requests_are_in_flight_than_the_settings_allow(server, judge_with):
    in_flight, seen = [], []

    def linger(body):
        in_flight.append(body)
        seen.append(len(in_flight))
        threading.Event().wait(0.02)
        in_flight.pop()
        return body

    server.script, server.edit = {"page_type": "hub"}, linger
    assert {found.page_type for found in outcomes(judge_with(concurrency=2), 6)} == {"hub"}
    assert max(seen) <= 2

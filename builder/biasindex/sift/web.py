"""Asking an outside service for JSON, within limits of time and size. Errors never repeat a key."""

import logging
import time
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx

from biasindex import __version__
from biasindex.errors import BiasIndexError
from biasindex.http_calls import UnusableReply, error_details, read_body, retry_after_seconds
from biasindex.inputs import parsed_json

TIMEOUT_SECONDS = 15.0
_ATTEMPTS = 3
_FIRST_WAIT_SECONDS = 0.25
_LONGEST_WAIT_SECONDS = 5.0


class ServiceError(BiasIndexError):
    pass


@dataclass(frozen=True, slots=True)
class Answer:
    """`body` is None when it is not JSON."""

    status: int
    body: Any
    headers: httpx.Headers

    @property
    def error_code(self) -> str:
        return str(error_details(self.body).get("code", ""))


def ask(service: str, url: str, **request: Any) -> Answer:
    """A GET, or a POST if there is `json`. Rate limits and server errors are tried again.

    Redirects are not followed unless asked for: they would carry a key to another host.
    """
    answer = _ask_once(service, url, request)
    for attempt in range(_ATTEMPTS - 1):
        passing = answer.status >= 500 or (answer.status == 429 and answer.error_code != "QUOTA_LIMITED")
        wait = max(_seconds_asked(answer), _FIRST_WAIT_SECONDS * 2**attempt)
        if not passing or wait > _LONGEST_WAIT_SECONDS:
            break
        time.sleep(wait)
        answer = _ask_once(service, url, request)
    return answer


def _ask_once(service: str, url: str, request: dict[str, Any]) -> Answer:
    method = "POST" if "json" in request else "GET"
    try:
        with _client().stream(method, url, timeout=TIMEOUT_SECONDS, **request) as response:
            body = read_body(response.iter_bytes(), TIMEOUT_SECONDS)
    except (httpx.TimeoutException, TimeoutError):
        raise ServiceError(f"{service} did not answer within {TIMEOUT_SECONDS:g} s. Try again.") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise ServiceError(
            f"{service} could not be reached ({type(error).__name__}). Check its address and the network."
        ) from None
    except UnusableReply as error:
        raise ServiceError(
            f"{service} sent a reply that can't be used: {error}. Check its address."
        ) from None
    return Answer(response.status_code, parsed_json(body), response.headers)


def _seconds_asked(answer: Answer) -> float:
    """Brave's reset header holds the seconds left of its per-second window, then of its month."""
    reset = answer.headers.get("x-ratelimit-reset", "") if answer.status == 429 else ""
    return retry_after_seconds(answer.headers.get("retry-after", reset.partition(",")[0])) or 0


@cache
def _client() -> httpx.Client:
    logging.getLogger("httpx").addFilter(_holds_no_key)
    return httpx.Client(headers={"Accept": "application/json", "User-Agent": f"biasindex/{__version__}"})


def _holds_no_key(record: logging.LogRecord) -> bool:
    """httpx logs each address, and Safe Browsing takes its key there."""
    return "?key=" not in record.getMessage()

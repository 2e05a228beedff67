"""Asking an outside service, within limits of time and size. Errors never repeat a key."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import httpx

from biasindex import __version__
from biasindex.errors import BiasIndexError
from biasindex.http_calls import UnusableReply, error_details, read_body
from biasindex.inputs import parsed_json
from biasindex.retries import TransientError, retried, retry_after_seconds, seconds_asked

TIMEOUT_SECONDS = 15.0
_ATTEMPTS = 3
_LONGEST_WAIT_SECONDS = 5.0


class ServiceError(BiasIndexError):
    pass


@dataclass(frozen=True)
class ServiceReply:
    status: int
    content: bytes
    headers: httpx.Headers

    @cached_property
    def body(self) -> Any:
        """None when it is not JSON."""
        return parsed_json(self.content)

    @property
    def error_code(self) -> str:
        return str(error_details(self.body).get("code", ""))


def ask(service: str, url: str, **request: Any) -> ServiceReply:
    """A GET. Rate limits and server errors are tried again, and the last answer is returned.

    Redirects are not followed unless asked for: they would carry a key to another host.
    """
    answers = []

    def attempt() -> None:
        answers.append(answer := _ask_once(service, url, request))
        if answer.status >= 500 or (answer.status == 429 and answer.error_code != "QUOTA_LIMITED"):
            raise TransientError(service, _seconds_asked(answer))

    with suppress(TransientError):
        retried(attempt, _ATTEMPTS, _LONGEST_WAIT_SECONDS)
    return answers[-1]


def _ask_once(service: str, url: str, request: dict[str, Any]) -> ServiceReply:
    try:
        with _client().stream("GET", url, timeout=TIMEOUT_SECONDS, **request) as response:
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
    return ServiceReply(response.status_code, body, response.headers)


def _seconds_asked(answer: ServiceReply) -> float:
    """Brave's reset header holds the seconds left of its per-second window, then of its month."""
    reset = answer.headers.get("x-ratelimit-reset", "") if answer.status == 429 else ""
    return seconds_asked(answer.headers) or retry_after_seconds(reset.partition(",")[0]) or 0


@cache
def _client() -> httpx.Client:
    return httpx.Client(headers={"Accept": "application/json", "User-Agent": f"biasindex/{__version__}"})

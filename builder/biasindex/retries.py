"""Asking a server again, after the pause that it asks for."""

import time
from collections.abc import Callable, Mapping
from email.utils import mktime_tz, parsedate_tz
from threading import Event
from typing import TypeVar

T = TypeVar("T")

FIRST_WAIT_SECONDS = 0.5


class TransientError(Exception):
    """A failure that may pass. `seconds` is the pause that the server asked for."""

    def __init__(self, message: str, seconds: float = 0) -> None:
        super().__init__(message)
        self.seconds = seconds


def retried(attempt: Callable[[], T], attempts: int, longest_wait: float, wake: Event | None = None) -> T:
    """Raises the last TransientError, at once if it asks for over `longest_wait`. `wake` ends a pause."""
    import tenacity

    backoff = tenacity.wait_exponential(FIRST_WAIT_SECONDS) + tenacity.wait_random(0, FIRST_WAIT_SECONDS / 2)

    def pause(state: tenacity.RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        return max(backoff(state), error.seconds if isinstance(error, TransientError) else 0)

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception(
            lambda e: isinstance(e, TransientError) and e.seconds <= longest_wait
        ),
        stop=tenacity.stop_after_attempt(attempts),
        wait=pause,
        sleep=tenacity.sleep_using_event(wake or Event()),
        reraise=True,
    )(attempt)


def seconds_asked(headers: Mapping[str, str]) -> float:
    """The pause that a reply asks for, or 0. `retry-after-ms` is the finer, so it goes first."""
    if (milliseconds := retry_after_seconds(headers.get("retry-after-ms", ""))) is not None:
        return milliseconds / 1000
    return retry_after_seconds(headers.get("retry-after", "")) or 0


def retry_after_seconds(header: str) -> float | None:
    """From a number or an HTTP date. None when it is neither."""
    try:
        moment = parsedate_tz(header)
        seconds = max(0, mktime_tz(moment) - time.time()) if moment else float(header)
    except (ValueError, OverflowError):
        return None
    return seconds if seconds >= 0 else None

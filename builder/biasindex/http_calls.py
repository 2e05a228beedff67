"""What every caller of another's server needs: a key, a bounded reply, and patient retries."""

import os
import re
import time
from collections.abc import Callable, Iterable, Mapping
from email.utils import mktime_tz, parsedate_tz
from threading import Event
from typing import Any, TypeVar

from biasindex.errors import InputError

T = TypeVar("T")

FIRST_WAIT_SECONDS = 0.5
_MAX_REPLY_BYTES = 32 * 2**20


class UnusableReply(Exception):
    """The server answered, but nothing may rest on it."""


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


def read_key(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise InputError(f"{variable} holds a space or another character that no key has. Paste it again.")
    return key


def read_body(chunks: Iterable[bytes], seconds: float) -> bytes:
    """A client's timeout starts again with each chunk, so a dripping or endless body needs its own limits."""
    deadline = time.monotonic() + seconds
    body = bytearray()
    for chunk in chunks:
        body += chunk
        if len(body) > _MAX_REPLY_BYTES:
            raise UnusableReply(f"it is longer than {_MAX_REPLY_BYTES // 2**20} MB")
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(body)


def error_details(reply: object) -> dict[str, Any]:
    """Servers put the details under `error`, or at the top, or give a bare message, at times in a list."""
    reply = reply[0] if isinstance(reply, list) and reply else reply
    error = reply.get("error", reply) if isinstance(reply, dict) else {}
    return error if isinstance(error, dict) else {"message": error}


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

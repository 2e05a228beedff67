"""Calling a model server: bounded, paid for, retried when that can help, and stopped when it can't."""

import random
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NoReturn, TypeVar

from pydantic import ValidationError

from biasindex.errors import JudgeStopped, PageUnjudged
from biasindex.http_calls import UnusableReply
from biasindex.judge.remote.replies import Reply
from biasindex.judge.remote.spending import Bill, Budget, Price, Tokens
from biasindex.judge.settings import JudgeSettings

T = TypeVar("T")
# Raises TimeoutError, or ConnectionError when the server can't be reached.
Send = Callable[[], Reply]

ATTEMPTS = 4
FAILURES_BEFORE_STOPPING = 20
FIRST_WAIT_SECONDS = 0.5
_MAX_WAIT_SECONDS = 120
_MAX_MESSAGE_CHARS = 300


@dataclass(frozen=True, slots=True)
class Endpoint:
    """`address_setting` names what to mend when the address or the model is wrong."""

    url: str
    address_setting: str
    key_variable: str
    key: str = field(repr=False)


class Service:
    """Safe to call from any number of threads."""

    def __init__(self, endpoint: Endpoint, settings: JudgeSettings, price: Price) -> None:
        self._endpoint = endpoint
        self._budget = Budget(settings.max_dollars, price)
        self.usage = self._budget.usage
        self._slots = threading.Semaphore(settings.concurrency)
        self._failures_in_a_row = 0

    def call(self, send: Send, request_bytes: int, parse: Callable[[bytes, Bill], T]) -> T:
        """`parse` fills in the bill, and raises ValidationError or UnusableReply for a bad reply."""
        for attempt in range(1, ATTEMPTS + 1):
            with self._slots, self._budget.spending(request_bytes) as bill:
                reply = self._send(send)
                if reply and reply.status == 200:
                    return self._parse(parse, reply, bill)
                bill.tokens = Tokens()
                if reply:
                    self._raise_unless_passing(reply)
            wait = _seconds_before_retry(attempt, reply)
            if attempt == ATTEMPTS or wait > _MAX_WAIT_SECONDS:
                break
            self._budget.closed.wait(wait)
        if reply is None:
            raise self._failure(
                f"could not be reached. Check the server and {self._endpoint.address_setting}."
            )
        raise self._failure(f"keeps answering {self._summary(reply)}. Try again later.")

    def _send(self, send: Send) -> Reply | None:
        """A timeout is not retried: the server may have done the work, and charged for it."""
        try:
            return send()
        except ConnectionError:
            return None
        except TimeoutError as error:
            raise self._failure("timed out. Try again, or raise timeout_seconds under [judge].") from error
        except UnusableReply as error:
            raise self._failure(f"sent an unusable reply: {error}.") from None

    def _parse(self, parse: Callable[[bytes, Bill], T], reply: Reply, bill: Bill) -> T:
        try:
            parsed = parse(reply.body, bill)
        except ValidationError as error:
            first = error.errors()[0]
            problem = ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]]))
            raise self._failure(f"sent a malformed reply ({self._without_key(problem)}).") from None
        except UnusableReply as error:
            raise self._failure(f"sent an unusable reply: {error}.") from None
        self._failures_in_a_row = 0
        return parsed

    def _raise_unless_passing(self, reply: Reply) -> None:
        endpoint = self._endpoint
        if reply.status in (401, 403):
            # The server's own message is left out: it tends to repeat part of the key.
            self._stop(f"refused the key (HTTP {reply.status}). Check {endpoint.key_variable}.")
        if reply.is_out_of_credit:
            self._stop(f"says that the quota is spent: {self._summary(reply)}. Add credit, then run again.")
        if reply.status in (404, 405) or 300 <= reply.status < 400:
            self._stop(f"answered {self._summary(reply)}. Check {endpoint.address_setting}.")
        if not reply.is_passing_failure:
            raise PageUnjudged(f"{endpoint.url} rejected this page: {self._summary(reply)}.")

    def _stop(self, what_happened: str) -> NoReturn:
        message = f"{self._endpoint.url} {what_happened}"
        self._budget.close(message)
        raise JudgeStopped(message)

    def _failure(self, what_happened: str) -> PageUnjudged | JudgeStopped:
        """A long outage ends the run, rather than have every remaining page wait for it."""
        self._failures_in_a_row += 1
        message = f"{self._endpoint.url} {what_happened}"
        if self._failures_in_a_row >= FAILURES_BEFORE_STOPPING:
            return JudgeStopped(f"{FAILURES_BEFORE_STOPPING} requests in a row failed. {message}")
        return PageUnjudged(message)

    def _summary(self, reply: Reply) -> str:
        message = self._without_key(reply.message).rstrip(".")
        return f"HTTP {reply.status} ({message})" if message else f"HTTP {reply.status}"

    def _without_key(self, servers_words: str) -> str:
        """Also hides a key that the server has partly masked or cut short."""
        key = self._endpoint.key
        pieces = {key[start : start + 8] for start in range(max(1, len(key) - 7))} - {""}
        words = servers_words[: 10 * _MAX_MESSAGE_CHARS].split()
        hidden = ("[key]" if any(piece in word for piece in pieces) else word for word in words)
        return " ".join(hidden)[:_MAX_MESSAGE_CHARS]


def _seconds_before_retry(attempt: int, reply: Reply | None) -> float:
    if reply and reply.seconds_to_wait is not None:
        return reply.seconds_to_wait
    return FIRST_WAIT_SECONDS * 2.0 ** (attempt - 1) * random.uniform(0.75, 1.25)

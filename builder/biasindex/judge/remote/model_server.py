"""Calling a model server: bounded, paid for, retried when that can help, and stopped when it can't."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NoReturn, TypeVar

from pydantic import ValidationError

from biasindex.errors import JudgeStopped, PageUnjudged
from biasindex.http_calls import UnusableReply
from biasindex.judge.remote.replies import ServerReply
from biasindex.judge.remote.spending import Bill, Budget, Tokens
from biasindex.retries import TransientError, retried

T = TypeVar("T")
# Raises TimeoutError, or ConnectionError when the server can't be reached.
Send = Callable[[], ServerReply]

ATTEMPTS = 4
FAILURES_BEFORE_STOPPING = 10
_MAX_WAIT_SECONDS = 120
_MAX_MESSAGE_CHARS = 300


@dataclass(frozen=True, slots=True)
class Endpoint:
    """`address_setting` names what to mend when the address or the model is wrong.

    Where a server `moderates`, as OpenRouter does, 403 refuses one input and not the key.
    """

    url: str
    address_setting: str
    key_variable: str
    key: str = field(repr=False)
    moderates: bool = False


class RequestRejected(PageUnjudged):
    """The server would not take this request."""

    def __init__(self, message: str, reply: ServerReply) -> None:
        super().__init__(message)
        self.reply = reply


class ModelServer:
    """Safe to call from any number of threads."""

    def __init__(self, endpoint: Endpoint, concurrency: int, budget: Budget) -> None:
        self._endpoint = endpoint
        self._budget = budget
        self.usage = self._budget.usage
        self._slots = threading.Semaphore(concurrency)
        self._failures_in_a_row = 0

    def call(self, send: Send, size: Tokens, parse: Callable[[bytes, Bill], T]) -> T:
        """`parse` fills in the bill, and raises ValidationError or UnusableReply for a bad reply."""

        def attempt() -> T:
            with self._slots, self._budget.spending(size) as bill:
                reply = self._send(send)
                if reply and reply.status == 200:
                    return self._parse(parse, reply, bill)
                bill.tokens = Tokens()
                if reply is None:
                    setting = self._endpoint.address_setting
                    raise TransientError(f"could not be reached. Check the server and {setting}.")
                self._raise_unless_passing(reply)
                problem = f"keeps answering {self._summary(reply)}. Try again later."
                raise TransientError(problem, reply.seconds_to_wait)

        try:
            return retried(attempt, ATTEMPTS, _MAX_WAIT_SECONDS, self._budget.closed)
        except TransientError as error:
            raise self._failure(str(error)) from None

    def _send(self, send: Send) -> ServerReply | None:
        """A timeout is not retried: the server may have done the work, and charged for it."""
        try:
            return send()
        except ConnectionError:
            return None
        except TimeoutError as error:
            raise self._failure("timed out. Try again, or raise timeout_seconds under [judge].") from error
        except UnusableReply as error:
            raise self._failure(f"sent an unusable reply: {error}.") from None

    def _parse(self, parse: Callable[[bytes, Bill], T], reply: ServerReply, bill: Bill) -> T:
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

    def _raise_unless_passing(self, reply: ServerReply) -> None:
        endpoint = self._endpoint
        if reply.status == 401 or (reply.status == 403 and not endpoint.moderates):
            # The server's own message is left out: it tends to repeat part of the key.
            self._stop(f"refused the key (HTTP {reply.status}). Check {endpoint.key_variable}.")
        if reply.is_out_of_credit:
            self._stop(f"says that the quota is spent: {self._summary(reply)}. Add credit, then run again.")
        if reply.status in (404, 405, 410) or 300 <= reply.status < 400:
            self._stop(f"answered {self._summary(reply)}. Check {endpoint.address_setting}.")
        if not reply.is_passing_failure:
            message = self._count_failure(f"rejected this page: {self._summary(reply)}.")
            raise RequestRejected(message, reply)

    def _stop(self, what_happened: str) -> NoReturn:
        message = f"{self._endpoint.url} {what_happened}"
        self._budget.close(message)
        raise JudgeStopped(message)

    def _failure(self, what_happened: str) -> PageUnjudged:
        return PageUnjudged(self._count_failure(what_happened))

    def _count_failure(self, what_happened: str) -> str:
        """A server that fails on everything ends the run, rather than be sent every remaining page."""
        self._failures_in_a_row += 1
        message = f"{self._endpoint.url} {what_happened}"
        if self._failures_in_a_row >= FAILURES_BEFORE_STOPPING:
            self._failures_in_a_row = 0
            raise JudgeStopped(f"{FAILURES_BEFORE_STOPPING} requests in a row failed. {message}") from None
        return message

    def _summary(self, reply: ServerReply) -> str:
        message = self._without_key(reply.message).rstrip(".")
        return f"HTTP {reply.status} ({message})" if message else f"HTTP {reply.status}"

    def _without_key(self, servers_words: str) -> str:
        """Also hides a key that the server has partly masked or cut short."""
        key = self._endpoint.key
        pieces = {key[start : start + 8] for start in range(max(1, len(key) - 7))} - {""}
        words = servers_words[: 10 * _MAX_MESSAGE_CHARS].split()
        hidden = ("[key]" if any(piece in word for piece in pieces) else word for word in words)
        return " ".join(hidden)[:_MAX_MESSAGE_CHARS]

"""Token and cost totals, under a cap that holds however many requests are in flight."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pydantic import NonNegativeInt

from biasindex.errors import JudgeStopped
from biasindex.judge.interface import Usage

LUNA_DOLLARS_PER_MILLION = 0.10
_LUNA_DOUBLES_PAST_TOKENS = 272_000


@dataclass(frozen=True, slots=True)
class Tokens:
    input_tokens: NonNegativeInt = 0
    output_tokens: NonNegativeInt = 0


Price = Callable[[Tokens], float]


def luna_price(tokens: Tokens) -> float:
    """Output is free."""
    factor = 2 if tokens.input_tokens > _LUNA_DOUBLES_PAST_TOKENS else 1
    return factor * tokens.input_tokens * LUNA_DOLLARS_PER_MILLION / 1e6


def flat_price(dollars_per_million: float) -> Price:
    return lambda tokens: (tokens.input_tokens + tokens.output_tokens) * dollars_per_million / 1e6


@dataclass(slots=True)
class Bill:
    """What a request used. While that is unknown, as after a timeout, it costs all that was set aside."""

    tokens: Tokens | None = None


class Budget:
    """Sets aside the most that a request can cost before it is sent, and settles afterwards.

    A token is at least a byte long, which bounds the cost. In case the service counts differently,
    the first request goes alone, and a higher count than that bound raises it for later requests.
    """

    def __init__(self, max_dollars: float, price: Price) -> None:
        self.usage = Usage()
        self._max_dollars = max_dollars
        self._price = price
        self._tokens_per_byte = 1.0
        self._set_aside: list[float] = []
        self._settled = threading.Condition()
        self.closed = threading.Event()
        self._why_closed = ""

    def close(self, reason: str) -> None:
        """Let no further request through, from any thread."""
        self._why_closed = reason
        self.closed.set()

    @contextmanager
    def spending(self, request_bytes: int) -> Iterator[Bill]:
        with self._settled:
            self._settled.wait_for(lambda: not self._set_aside or self._may_join(request_bytes))
            if self.closed.is_set():
                raise JudgeStopped(self._why_closed)
            if not self._fits(request_bytes):
                raise JudgeStopped(
                    f"The next request could pass the spending cap of ${self._max_dollars:g} "
                    f"(${self.usage.dollars:.4f} spent). Run again, or raise max_dollars under [judge] "
                    "in site.toml."
                )
            most = self._most_for(request_bytes)
            self._set_aside.append(most)
        bill = Bill()
        try:
            yield bill
        finally:
            self._settle(bill, most, request_bytes)

    def _most_for(self, request_bytes: int) -> float:
        return self._price(Tokens(round(request_bytes * self._tokens_per_byte)))

    def _fits(self, request_bytes: int) -> bool:
        return self.usage.dollars + sum(self._set_aside) + self._most_for(request_bytes) <= self._max_dollars

    def _may_join(self, request_bytes: int) -> bool:
        return self.usage.requests > 0 and self._fits(request_bytes)

    def _settle(self, bill: Bill, set_aside: float, request_bytes: int) -> None:
        tokens = bill.tokens or Tokens()
        with self._settled:
            self._set_aside.remove(set_aside)
            self._tokens_per_byte = max(self._tokens_per_byte, tokens.input_tokens / request_bytes)
            self.usage.requests += 1
            self.usage.input_tokens += tokens.input_tokens
            self.usage.output_tokens += tokens.output_tokens
            self.usage.dollars += set_aside if bill.tokens is None else self._price(tokens)
            self._settled.notify_all()

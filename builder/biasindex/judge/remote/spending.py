"""Token and cost totals, under a cap that holds however many requests are in flight."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pydantic import NonNegativeInt

from biasindex.errors import JudgeStopped
from biasindex.judge.interface import Usage
from biasindex.judge.settings import JudgeSettings

LUNA_DOLLARS_PER_MILLION = 0.10
_LUNA_DOUBLES_PAST_TOKENS = 272_000


@dataclass(frozen=True, slots=True)
class Tokens:
    input_tokens: NonNegativeInt = 0
    output_tokens: NonNegativeInt = 0

    @property
    def total(self) -> int:
        return self.input_tokens + self.output_tokens


Price = Callable[[Tokens], float]


def luna_price(tokens: Tokens) -> float:
    """Output is free."""
    factor = 2 if tokens.input_tokens > _LUNA_DOUBLES_PAST_TOKENS else 1
    return factor * tokens.input_tokens * LUNA_DOLLARS_PER_MILLION / 1e6


@dataclass(slots=True)
class Bill:
    """What a request used. While that is unknown, as after a timeout, it costs all that was set aside."""

    tokens: Tokens | None = None


@dataclass(frozen=True, slots=True)
class Cap:
    """`measure` gives a request's size in the limit's unit. `words` and `setting` are for the message."""

    limit: float
    measure: Price
    words: str
    setting: str


class Budget:
    """Sets aside the most that a request can cost before it is sent, and settles afterwards.

    A token is at least a byte long, which bounds the cost. In case the service counts differently,
    the first request goes alone, and a higher count than that bound raises it for later requests.
    """

    def __init__(self, price: Price, cap: Cap) -> None:
        self.usage = Usage()
        self._price = price
        self._cap = cap
        self._spent = 0.0
        self._tokens_per_byte = 1.0
        self._set_aside: list[Tokens] = []
        self._settled = threading.Condition()
        self.closed = threading.Event()
        self._why_closed = ""

    def close(self, reason: str) -> None:
        """Let no further request through, from any thread."""
        self._why_closed = reason
        self.closed.set()

    @contextmanager
    def spending(self, size: Tokens) -> Iterator[Bill]:
        """`size` is the request's length in bytes, and the most tokens that its reply may have."""
        with self._settled:
            self._settled.wait_for(lambda: not self._set_aside or self._may_join(size))
            if self.closed.is_set():
                raise JudgeStopped(self._why_closed)
            if not self._fits(size):
                raise JudgeStopped(
                    f"The next request could pass {self._cap.words}. Run again, or raise "
                    f"{self._cap.setting} under [judge] in site.toml."
                )
            most = self._most_for(size)
            self._set_aside.append(most)
        bill = Bill()
        try:
            yield bill
        finally:
            self._settle(bill, most, size)

    def _most_for(self, size: Tokens) -> Tokens:
        return Tokens(round(size.input_tokens * self._tokens_per_byte), size.output_tokens)

    def _fits(self, size: Tokens) -> bool:
        at_stake = sum(map(self._cap.measure, [*self._set_aside, self._most_for(size)]))
        return self._spent + at_stake <= self._cap.limit

    def _may_join(self, size: Tokens) -> bool:
        return self.usage.requests > 0 and self._fits(size)

    def _settle(self, bill: Bill, set_aside: Tokens, size: Tokens) -> None:
        counted, charged = bill.tokens or Tokens(), bill.tokens or set_aside
        with self._settled:
            self._set_aside.remove(set_aside)
            self._spent += self._cap.measure(charged)
            self._tokens_per_byte = max(self._tokens_per_byte, counted.input_tokens / size.input_tokens)
            self.usage.requests += 1
            self.usage.input_tokens += counted.input_tokens
            self.usage.output_tokens += counted.output_tokens
            self.usage.dollars += self._price(charged)
            self._settled.notify_all()


def luna_budget(settings: JudgeSettings) -> Budget:
    return _in_dollars(luna_price, settings.max_dollars)


def chat_budget(settings: JudgeSettings) -> Budget:
    """A server with no price set may still be a paid one, so its tokens are capped."""
    if rate := settings.chat_dollars_per_million_tokens:
        return _in_dollars(lambda tokens: tokens.total * rate / 1e6, settings.max_dollars)
    limit = settings.max_unpriced_tokens
    words = f"the cap of {limit:,} tokens, which holds while chat_dollars_per_million_tokens is not set"
    return Budget(lambda _: 0.0, Cap(limit, lambda tokens: tokens.total, words, "max_unpriced_tokens"))


def _in_dollars(price: Price, limit: float) -> Budget:
    return Budget(price, Cap(limit, price, f"the spending cap of ${limit:g}", "max_dollars"))

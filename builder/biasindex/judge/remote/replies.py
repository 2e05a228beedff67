"""A model server's HTTP reply, and what its status means for the run."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from pydantic_core import from_json

_MAX_REPLY_BYTES = 32 * 2**20
_BILLING = (
    "insufficient_quota",
    "credit_balance_exhausted",
    "billing_not_active",
    "_spend_limit_exceeded",
    "organization_usage_limit_exceeded",
)


class UnusableReply(Exception):
    """The server answered, but no verdict may rest on it."""


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    retry_after: str = ""

    @cached_property
    def _error(self) -> dict[str, object]:
        """Servers put the details under `error`, or at the top, or give only a message."""
        try:
            body = from_json(self.body)
        except ValueError:
            return {}
        error = body.get("error", body) if isinstance(body, dict) else {}
        return error if isinstance(error, dict) else {"message": error}

    @property
    def message(self) -> str:
        return str(self._error.get("message") or "")

    @property
    def is_out_of_credit(self) -> bool:
        """Billing failures share their status with rate limits, but waiting never mends them."""
        reasons = (str(self._error.get(field)) for field in ("type", "code"))
        return self.status == 402 or any(reason.endswith(_BILLING) for reason in reasons)

    @property
    def is_passing_failure(self) -> bool:
        return self.status in (408, 409, 429) or self.status >= 500

    @property
    def seconds_to_wait(self) -> float | None:
        with suppress(ValueError):
            if (seconds := float(self.retry_after)) >= 0:
                return seconds
        return None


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

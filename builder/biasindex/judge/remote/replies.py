"""A model server's HTTP reply, and what its status means for the run."""

from dataclasses import dataclass
from functools import cached_property

from biasindex.http_calls import error_details, retry_after_seconds
from biasindex.inputs import parsed_json

_BILLING = (
    "insufficient_quota",
    "credit_balance_exhausted",
    "billing_not_active",
    "_spend_limit_exceeded",
    "organization_usage_limit_exceeded",
)


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    retry_after: str = ""

    @cached_property
    def _error(self) -> dict[str, object]:
        return error_details(parsed_json(self.body))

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
        return retry_after_seconds(self.retry_after)

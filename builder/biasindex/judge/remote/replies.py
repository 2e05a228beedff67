"""A model server's HTTP reply, and what its status means for the run."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from biasindex.http_calls import error_details
from biasindex.inputs import parsed_json
from biasindex.retries import seconds_asked

_BILLING = (
    "insufficient_quota",
    "credit_balance_exhausted",
    "billing_not_active",
    "_spend_limit_exceeded",
    "organization_usage_limit_exceeded",
)


@dataclass(frozen=True)
class ServerReply:
    http_status: int
    body: bytes
    headers: Mapping[str, str]

    @cached_property
    def _error(self) -> dict[str, Any]:
        """A gateway sends 200 before its provider answers, so a failure comes in the body or in a choice."""
        content = parsed_json(self.body)
        if self.http_status != 200:
            return error_details(content)
        match content:
            case {"error": error} | {"choices": [{"error": error}, *_]} if error:
                return error_details({"error": error})
            case {"choices": [{"finish_reason": "error"}, *_]}:
                return {"message": "The provider failed"}
        return {}

    @property
    def status(self) -> int:
        if self.http_status != 200 or not self._error:
            return self.http_status
        code = str(self._error.get("code"))
        return int(code) if code in map(str, range(400, 600)) else 502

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
    def blames_reply_limit(self) -> bool:
        return any(word in self.message.lower() for word in ("max_tokens", "completion"))

    @property
    def may_be_for_a_field(self) -> bool:
        """Whether the same text might be accepted with fewer optional fields. Few servers name the field."""
        said = self.message.lower()
        too_long = ("context" in said or "too long" in said) and not self.blames_reply_limit
        return "logprobs" in said or (self.status in (400, 422) and not too_long)

    @property
    def seconds_to_wait(self) -> float:
        return seconds_asked(self.headers)

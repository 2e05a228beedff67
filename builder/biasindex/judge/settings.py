"""The `[judge]` table of site.toml."""

from functools import partial
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field, JsonValue

from biasindex.domains import clean_service_url
from biasindex.inputs import InputModel, one_of

JUDGE_NAMES = ("local", "luna", "chat")
LUNA_MODEL = "gpt-6-luna"
REPLY_LIMIT_FIELDS = ("max_tokens", "max_completion_tokens")
_FIELDS_OF_OURS = ("model", "messages", "stream", "n")


def clean_server_url(typed: str) -> str:
    return clean_service_url(typed).removesuffix("/chat/completions")


def _checked_fields(fields: dict[str, JsonValue]) -> dict[str, JsonValue]:
    for name, value in fields.items():
        if name in _FIELDS_OF_OURS:
            raise ValueError(f"{name} is set by biasindex. Take it out.")
        if name in REPLY_LIMIT_FIELDS and not (type(value) is int and value > 0):
            raise ValueError(f"{name} must be a whole number above 0, without quotes.")
    return fields


Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class JudgeSettings(InputModel):
    name: Annotated[str, AfterValidator(partial(one_of, "judge called", JUDGE_NAMES))] = "local"
    # A folder of weights that the publisher trained, in place of those that ship.
    local_model: Path | None = None
    # The most that one command may spend.
    max_dollars: Dollars = 5.0
    max_unpriced_tokens: Annotated[int, Field(ge=0)] = 2_000_000
    concurrency: Annotated[int, Field(ge=1, le=64)] = 4
    timeout_seconds: Annotated[float, Field(gt=0, le=3600)] = 120
    chat_url: Annotated[str, AfterValidator(clean_server_url)] = ""
    chat_model: str = ""
    chat_dollars_per_million_tokens: Dollars = 0.0
    # Added to each request, over the fields that would be sent.
    chat_fields: Annotated[dict[str, JsonValue], AfterValidator(_checked_fields)] = Field(
        default_factory=dict
    )

    def in_project(self, root: Path) -> Self:
        """With `local_model` found from the project's folder, wherever the command runs."""
        folder = self.local_model and root / self.local_model.expanduser()
        return self.model_copy(update={"local_model": folder})

"""The `[judge]` table of site.toml."""

from functools import partial
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field

from biasindex.domains import clean_service_url
from biasindex.inputs import Typed, one_of

JUDGE_NAMES = ("local", "luna", "chat")
LUNA_MODEL = "gpt-6-luna"


def clean_server_url(typed: str) -> str:
    return clean_service_url(typed).removesuffix("/chat/completions")


Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class JudgeSettings(Typed):
    name: Annotated[str, AfterValidator(partial(one_of, "judge called", JUDGE_NAMES))] = "local"
    # A folder of weights that the publisher trained, in place of those that ship.
    local_model: Path | None = None
    # The most that one command may spend.
    max_dollars: Dollars = 5.0
    concurrency: Annotated[int, Field(ge=1, le=64)] = 4
    timeout_seconds: Annotated[float, Field(gt=0, le=3600)] = 120
    chat_url: Annotated[str, AfterValidator(clean_server_url)] = ""
    chat_model: str = ""
    chat_dollars_per_million_tokens: Dollars = 0.0

    def in_project(self, root: Path) -> Self:
        """With `local_model` found from the project's folder, wherever the command runs."""
        folder = self.local_model and root / self.local_model.expanduser()
        return self.model_copy(update={"local_model": folder})

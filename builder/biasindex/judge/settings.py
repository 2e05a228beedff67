"""The `[judge]` table of site.toml."""

import re
from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator, Field

from biasindex.domains import url_host
from biasindex.inputs import Typed, suggest

JUDGE_NAMES = ("local", "luna", "chat")
LUNA_MODEL = "gpt-6-luna"


def clean_judge_name(typed: str) -> str:
    name = typed.strip().lower()
    if name not in JUDGE_NAMES:
        raise ValueError(f"there is no judge called {typed!r}. {suggest(name, JUDGE_NAMES)}")
    return name


def clean_server_url(typed: str) -> str:
    """The address is not repeated in the error, since a refused one may hold a password or a key."""
    if not typed:
        return ""
    with suppress(ValueError):
        if url_host(typed) and not re.search(r"[?#\s]", typed):
            return typed.rstrip("/").removesuffix("/chat/completions")
    raise ValueError("expected an address such as http://localhost:11434/v1, with no password or query.")


Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class JudgeSettings(Typed):
    name: Annotated[str, AfterValidator(clean_judge_name)] = "local"
    # The most that one command may spend.
    max_dollars: Dollars = 5.0
    concurrency: Annotated[int, Field(ge=1, le=64)] = 4
    timeout_seconds: Annotated[float, Field(gt=0, le=3600)] = 120
    chat_url: Annotated[str, AfterValidator(clean_server_url)] = ""
    chat_model: str = ""
    chat_dollars_per_million_tokens: Dollars = 0.0

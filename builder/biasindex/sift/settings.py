"""Which classifier, index, services and log to use."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from biasindex.domains import clean_service_url
from biasindex.errors import InputError
from biasindex.http_calls import read_key
from biasindex.inputs import TRUTH

OBSERVATIONS_FILE = Path("data/observations.jsonl")
BRAVE_URL = "https://api.search.brave.com"
SAFE_BROWSING_URL = "https://safebrowsing.googleapis.com"


@dataclass(frozen=True, slots=True)
class SiftSettings:
    """`index` is a project, a built site's folder or a published address. None means `project`, if it is one.

    `engine` is "brave" or "searxng". Left empty, it is the one that is set up, Brave first.
    """

    project: Path = Path()
    judge: str = "local"
    index: str | None = None
    observations: Path | None = None
    engine: str = ""
    brave_key: str = field(default="", repr=False)
    brave_url: str = BRAVE_URL
    searxng_url: str = ""
    safe_browsing_key: str = field(default="", repr=False)
    safe_browsing_url: str = SAFE_BROWSING_URL

    @classmethod
    def from_environment(
        cls,
        project: Path = Path(),
        *,
        judge: str | None = None,
        index: str | None = None,
        observations: str | None = None,
        engine: str | None = None,
        searxng_url: str | None = None,
    ) -> "SiftSettings":
        """What is given here wins over its variable."""
        return cls(
            project=project,
            judge=_chosen(judge, "SIFT_JUDGE") or "local",
            index=_chosen(index, "SIFT_INDEX") or None,
            observations=_log_file(_chosen(observations, "SIFT_OBSERVATIONS"), project),
            engine=(engine or ("searxng" if searxng_url else _chosen(None, "SIFT_ENGINE"))).lower(),
            brave_key=read_key("BRAVE_API_KEY"),
            brave_url=_address(None, "BRAVE_BASE_URL") or BRAVE_URL,
            searxng_url=_address(searxng_url, "SEARXNG_URL"),
            safe_browsing_key=read_key("SAFE_BROWSING_API_KEY"),
            safe_browsing_url=_address(None, "SAFE_BROWSING_BASE_URL") or SAFE_BROWSING_URL,
        )


def is_off(typed: str) -> bool:
    return typed.lower() in ("", "none") or TRUTH.get(typed.lower()) is False


def _chosen(option: str | None, variable: str) -> str:
    return (os.environ.get(variable, "") if option is None else option).strip()


def _log_file(typed: str, project: Path) -> Path | None:
    if is_off(typed):
        return None
    return project / OBSERVATIONS_FILE if TRUTH.get(typed.lower()) else Path(typed).expanduser()


def _address(option: str | None, variable: str) -> str:
    try:
        return clean_service_url(_chosen(option, variable))
    except ValueError as error:
        raise InputError(f"{variable}: {error}") from None

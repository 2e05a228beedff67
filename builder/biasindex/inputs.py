"""Reading the files that people type, with errors that name the file, the place and the fix."""

import difflib
import json
import logging
import re
from collections.abc import Collection, Iterable
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from biasindex.errors import InputError

M = TypeVar("M", bound=BaseModel)

TRUTH = dict.fromkeys(("yes", "true", "on", "1", "1.0"), True) | dict.fromkeys(
    ("no", "false", "off", "0", "0.0"), False
)

_SNIFFED_CHARS = 200
_NOT_DATA = ("#", "//", "```")
# UnicodeDammit takes an empty file for a failed decoding, and says so.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def read_text(path: Path, max_megabytes: int = 50) -> str:
    from bs4.dammit import UnicodeDammit

    try:
        with path.open("rb") as file:
            # In pieces, since one read would reserve the whole limit for the smallest file.
            data = b"".join(islice(iter(lambda: file.read(2**20), b""), max_megabytes + 1))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from None
    if len(data) > max_megabytes * 2**20:
        raise InputError(f"{path}: larger than the limit of {max_megabytes} MB. Split the file.")
    # A byte-order mark comes first. Latin-1 reads any bytes, so nothing that the text says is consulted.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""
    if text.count("\0", 0, _SNIFFED_CHARS) > 1:
        raise InputError(f"{path}: not plain text. Unpack it, or save it as UTF-8 text or CSV.")
    return text


def read_settings_text(path: Path, max_megabytes: int) -> str:
    """YAML or TOML, without the no-break spaces of pasted text or the line ends of other systems."""
    return re.sub(r"\r\n?", "\n", read_text(path, max_megabytes)).replace("\xa0", " ")


def parsed_json(text: str | bytes) -> Any:
    """None for what is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def json_lines(text: str) -> list[tuple[int, Any]]:
    """Each line's number and value, leaving out comments and a title. A line that is not JSON has None."""
    # Not splitlines(): JSON strings may hold U+2028 and its like unescaped.
    lines = enumerate((line.strip() for line in re.split(r"\r\n?|\n", text)), 1)
    rows = [(number, line) for number, line in lines if line and not line.startswith(_NOT_DATA)]
    has_title = len(rows) > 1 and rows[1][1].startswith("{") and not re.search(r"^\[$|[{/]|\.\w", rows[0][1])
    return [(number, parsed_json(line.rstrip(","))) for number, line in rows[has_title:]]


def as_key(typed: object) -> str:
    """`Base URL` and `base-url` both mean `base_url`."""
    return re.sub(r"[\s-]+", "_", str(typed).strip().lower())


def plain_keys(given: object) -> dict[str, Any]:
    """Empty for anything but a table."""
    return {as_key(key): value for key, value in given.items()} if isinstance(given, dict) else {}


def one_of(kind: str, words: Collection[str], typed: str) -> str:
    if (key := as_key(typed)) not in words:
        raise ValueError(f"there is no {kind} {typed!r}. {did_you_mean(key, words)}")
    return key


def did_you_mean(typed: str, known: Iterable[str], otherwise: str = "") -> str:
    choices = list(known)
    nearest = difflib.get_close_matches(typed[:200], choices, n=1, cutoff=0.5)
    return f"Did you mean {nearest[0]!r}?" if nearest else otherwise or f"Use one of: {', '.join(choices)}."


def mistyped(typed: str, known: Iterable[str]) -> str | None:
    """Where other keys are allowed too: the known one that this is so near that it must be meant."""
    return next(iter(difflib.get_close_matches(typed[:200], list(known), n=1, cutoff=0.8)), None)


class InputModel(BaseModel):
    """A table that a person typed: keys in any letter case, blanks as defaults, mistyped keys named."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True)

    @classmethod
    def key_for(cls, typed: object) -> str:
        return as_key(typed)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        values: dict[str, Any] = {}
        for typed, value in given.items():
            key = cls.key_for(typed)
            if key not in cls.model_fields:
                raise ValueError(f"unknown key {typed!r}. {did_you_mean(key, cls.model_fields)}")
            if key in values:
                raise ValueError(f"{key!r} is given twice. Keep one.")
            values[key] = value
        return {key: value for key, value in values.items() if value not in (None, "")}


def validate(model: type[M], given: object, where: str) -> M:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        problems = (
            ": ".join(filter(None, [where, ".".join(map(str, problem["loc"])), _plain(problem)]))
            for problem in error.errors()
        )
        raise InputError("\n".join(problems)) from None


def _plain(problem: Any) -> str:
    if problem["type"] == "missing":
        return "missing. Add it."
    if problem["type"] == "model_type":
        return "expected keys with values here."
    return str(problem["msg"]).removeprefix("Value error, ")

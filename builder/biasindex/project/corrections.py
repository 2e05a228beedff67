"""site/corrections.yml: the publisher's open overrides of a judge."""

import hashlib
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, create_model

from biasindex import method
from biasindex.company import WebAddress
from biasindex.dates import is_future, parse_day
from biasindex.errors import InputError
from biasindex.formatting import ANSWER_WORDS
from biasindex.inputs import TRUTH, InputModel, as_key, one_of, validate
from biasindex.project import Project
from biasindex.project.yaml_lists import read_entries
from biasindex.rank.index import Correction

MAX_REASON_CHARS = 600
PROSE_KEYS = ("reason", "quote")
_YES_OR_NO = {word: "yes" if truth else "no" for word, truth in TRUTH.items() if word.isalpha()}
# "maybe" would otherwise be taken for a slip of "yes", which accuses.
_AS_SHOWN = {as_key(words): answer for answer, words in ANSWER_WORDS.items()} | {"maybe": "unclear"}
VALUES = {
    **dict.fromkeys(method.QUESTION_KEYS, _YES_OR_NO | _AS_SHOWN),
    "page_type": {name: name for name in method.PAGE_TYPES},
    "self_promotion": _YES_OR_NO | {"found": "yes", "not_found": "no"},
}


def _past(day: date) -> date:
    if is_future(day):
        raise ValueError(f"{day} is in the future. Give the day on which the correction was made.")
    return day


def _one_of(values: dict[str, str]) -> Any:
    return Annotated[str, AfterValidator(lambda typed: values[one_of("such value as", values, typed)])], None


def _with_scheme(typed: object) -> object:
    """The site shows addresses without one."""
    return f"https://{typed.strip()}" if isinstance(typed, str) and "://" not in typed else typed


PastDay = Annotated[date, BeforeValidator(lambda typed: parse_day(str(typed))), AfterValidator(_past)]


class _Reasoned(InputModel):
    url: Annotated[WebAddress, BeforeValidator(_with_scheme)]
    reason: str = Field("", max_length=MAX_REASON_CHARS)
    date: PastDay
    text_version: str = ""
    quote: str = Field("", max_length=method.MAX_QUOTE_CHARS)
    column: str = Field("", max_length=method.MAX_QUOTE_CHARS)
    quote_seal: str = ""
    checked: bool = False
    blind: bool = False
    before_run: int | None = Field(None, ge=1, lt=2**31)

    @classmethod
    def key_for(cls, typed: object) -> str:
        """The downloads call the questions q1 to q5."""
        return dict(zip(method.QUESTION_IDS, method.QUESTION_KEYS, strict=True)).get(
            key := as_key(typed), key
        )


_Entry = create_model(
    "_Entry", __base__=_Reasoned, **{key: _one_of(values) for key, values in VALUES.items()}
)


def corrections_file(project: Project) -> Path:
    return project.site / "corrections.yml"


def load_corrections(project: Project) -> list[Correction]:
    entries = read_entries(corrections_file(project), PROSE_KEYS)
    return [correction for place, given in entries for correction in corrections_in(given, place)]


def seal_of(text_version: str, quote: str, column: str) -> str:
    """What the desk writes beside a quote that it found in that text. Editing the quote breaks it."""
    return hashlib.sha256(" ".join(f"{text_version} {quote} {column}".split()).encode()).hexdigest()[:8]


def corrections_in(given: object, place: str) -> list[Correction]:
    """One entry of the file, as a correction for each thing that it rules on."""
    entry = validate(_Entry, given, place)
    changes = {subject: value for subject in VALUES if (value := getattr(entry, subject))}
    is_check = entry.checked or entry.blind
    if not (entry.reason or is_check):
        raise InputError(f"{place}: reason: missing. Add it.")
    if not changes:
        raise InputError(f"{place}: this corrects nothing. Add one of: {', '.join(VALUES)}.")
    basis = entry.text_version.lower(), entry.quote, entry.column, is_check, entry.blind, entry.before_run
    is_sealed = entry.quote_seal == seal_of(entry.text_version, entry.quote, entry.column)
    return [
        Correction(place, entry.url, subject, value, entry.reason, entry.date, *basis, is_sealed)
        for subject, value in changes.items()
    ]

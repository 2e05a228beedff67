"""site/corrections.yml: the publisher's open overrides of a judge."""

from datetime import date
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, create_model

from biasindex import method
from biasindex.company import WebAddress
from biasindex.dates import is_future, parse_day
from biasindex.errors import InputError
from biasindex.inputs import TRUTH, Typed, as_key, one_of, validate
from biasindex.project import Project
from biasindex.project.yaml_lists import read_entries
from biasindex.rank.index import Correction

_YES_OR_NO = {word: "yes" if truth else "no" for word, truth in TRUTH.items() if word.isalpha()}
_VALUES = {
    **{key: _YES_OR_NO | {"unclear": "unclear"} for key in method.QUESTION_KEYS},
    "page_type": {name: name for name in method.PAGE_TYPES},
    "self_promotion": _YES_OR_NO | {"found": "yes", "not_found": "no"},
}


def _past(day: date) -> date:
    if is_future(day):
        raise ValueError(f"{day} is in the future. Give the day on which the correction was made.")
    return day


def _one_of(values: dict[str, str]) -> Any:
    return Annotated[str, AfterValidator(lambda typed: values[one_of("such value as", values, typed)])], None


class _Reasoned(Typed):
    url: WebAddress
    reason: str = Field(min_length=1, max_length=600)
    date: Annotated[date, BeforeValidator(lambda typed: parse_day(str(typed))), AfterValidator(_past)]
    text_version: str = ""

    @classmethod
    def key_for(cls, typed: object) -> str:
        """The downloads call the questions q1 to q5."""
        return dict(zip(method.QUESTION_IDS, method.QUESTION_KEYS, strict=True)).get(
            key := as_key(typed), key
        )


_Entry = create_model(
    "_Entry", __base__=_Reasoned, **{key: _one_of(values) for key, values in _VALUES.items()}
)


def load_corrections(project: Project) -> list[Correction]:
    corrections = []
    for place, given in read_entries(project.site / "corrections.yml"):
        entry = validate(_Entry, given, place)
        changes = {subject: value for subject in _VALUES if (value := getattr(entry, subject))}
        if not changes:
            raise InputError(f"{place}: this corrects nothing. Add one of: {', '.join(_VALUES)}.")
        corrections += [
            Correction(place, entry.url, subject, value, entry.reason, entry.date, entry.text_version.lower())
            for subject, value in changes.items()
        ]
    return corrections

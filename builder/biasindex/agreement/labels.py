"""Labelled pages: the list that `check --batch` reads, with `page_type` and `flags` on each line."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, model_validator

from biasindex import method
from biasindex.agreement.scoring import Flags
from biasindex.check import PageRequest, read_batch
from biasindex.errors import InputError
from biasindex.inputs import did_you_mean, one_of, plain_keys, validate
from biasindex.judge.verdict import Publisher


@dataclass(frozen=True, slots=True)
class LabelledPage:
    """`fields` holds the line's other fields, which training reads."""

    id: str
    url: str
    file: Path
    publisher: Publisher
    page_type: str
    flags: Flags
    fields: dict[str, object]


class _Labels(BaseModel):
    page_type: Annotated[str, AfterValidator(partial(one_of, "type", method.PAGE_TYPES))]
    flags: Annotated[dict[str, bool] | None, BeforeValidator(lambda flags: plain_keys(flags) or flags)] = None

    @model_validator(mode="after")
    def _comparison_has_five_flags(self) -> Self:
        flags = self.flags or {}
        for key in flags.keys() - set(method.QUESTION_KEYS):
            raise ValueError(f"flags: unknown key {key!r}. {did_you_mean(key, method.QUESTION_KEYS)}")
        missing = [key for key in method.QUESTION_KEYS if key not in flags]
        if missing and self.page_type == method.COMPARISON:
            raise ValueError(
                f"flags: {', '.join(missing)} missing. Give true (a red flag) or false for each."
            )
        return self


def read_labels(path: Path) -> list[LabelledPage]:
    """Any bad line is an InputError, so that nothing is paid for a table with pages left out."""
    return [_labelled(request, path) for request in read_batch(path)]


def _labelled(request: PageRequest, path: Path) -> LabelledPage:
    if request.problem:
        raise InputError(request.problem)
    where = f"{path}, page {request.id}"
    fields = plain_keys(request.extra)
    labels = validate(_Labels, fields, where)
    if request.file is None:
        raise InputError(f'{where}: no "file". Labels hold for one text, so save the page and name its file.')
    if not request.file.is_file():
        raise InputError(f'{where}: there is no file {request.file}. "file" is relative to the list.')
    publisher = request.publisher_at(request.url)
    flags = labels.flags if labels.page_type == method.COMPARISON else None
    return LabelledPage(
        str(request.id), request.url or "", request.file, publisher, labels.page_type, flags, fields
    )

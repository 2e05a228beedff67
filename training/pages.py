"""Labelled pages, divided by vendor into those to train on and to test on."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator

from biasindex.agreement.labels import LabelledPage, read_labels
from biasindex.agreement.scoring import Flags
from biasindex.errors import InputError
from biasindex.inputs import validate
from biasindex.judge.verdict import EvidenceKind, Publisher
from biasindex.read.document import Document
from biasindex.read.page import read_file

_TESTED_ONE_IN, _HELD_BACK_ONE_IN = 6, 3


@dataclass(frozen=True)
class Page:
    """`quotes` holds every passage of each kind, or is None if the passages were not labelled."""

    id: str
    url: str
    document: Document
    publisher: Publisher
    page_type: str
    flags: Flags
    quotes: Mapping[EvidenceKind, Sequence[str]] | None
    group: str
    file: Path | None = None
    is_test: bool = False
    is_made_up: bool = False
    # Given only for a made-up page.
    rivals: tuple[str, ...] = ()

    @property
    def is_held_back(self) -> bool:
        """Whether the encoder is trained without it, so that the heads can be fitted on it."""
        return lot(self.group, "held back", _HELD_BACK_ONE_IN) == 1


class _Fields(BaseModel):
    quotes: dict[EvidenceKind, list[str]] | None = None
    group: str = ""
    split: Annotated[Literal["train", "test", ""], BeforeValidator(lambda split: str(split).lower())] = ""


def read_pages(label_files: Iterable[Path]) -> list[Page]:
    """The first label of a file counts. A vendor with no `split` is drawn for the test by lot."""
    lines: dict[Path, tuple[LabelledPage, _Fields]] = {}
    for path in label_files:
        for page in read_labels(path):
            fields = validate(_Fields, page.fields, f"{path}, page {page.id}")
            lines.setdefault(page.file.resolve(), (page, fields))
    groups = _one_each("group", ((_site(page), fields.group) for page, fields in lines.values()))
    grouped = [(p, fields, fields.group or groups.get(_site(p), _site(p))) for p, fields in lines.values()]
    splits = _one_each("split", ((group, fields.split) for _, fields, group in grouped))
    pages = []
    for page, fields, group in grouped:
        is_test = splits[group] == "test" if group in splits else lot(group, "test", _TESTED_ONE_IN) == 0
        labels = page.page_type, page.flags, fields.quotes
        pages.append(
            Page(page.id, page.url, read_file(page.file), page.publisher, *labels, group, page.file, is_test)
        )
    return pages


def lot(group: str, purpose: str, one_in: int) -> int:
    """A number under `one_in` that is the same on every run."""
    return int.from_bytes(hashlib.sha256(f"{purpose}\0{group}".encode()).digest()[:4]) % one_in


def _one_each(field: str, values: Iterable[tuple[str, str]]) -> dict[str, str]:
    """With two, a vendor's pages would be both trained and tested on."""
    found: dict[str, str] = {}
    for owner, value in values:
        if value and found.setdefault(owner, value) != value:
            raise InputError(
                f"The labels give {owner} the {field} {found[owner]!r}, and also {value!r}. "
                "Give all its pages the same one."
            )
    return found


def _site(page: LabelledPage) -> str:
    return page.publisher.brand_domain or page.publisher.name or page.id

"""Splitting a long list over numbered pages."""

import pickle
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from markupsafe import Markup

from biasindex.rank.index import Row
from biasindex.render.output import Draft
from biasindex.render.templating import Templates, root_from

T = TypeVar("T")
# With the summary above a list and the assets, this keeps a page under 200 kB.
_BYTES_A_SHEET = 130_000


@dataclass(slots=True)
class Sheet:
    """One page's worth of a list. `folder` is relative to the first page's."""

    folder: str
    records: list[Row] = field(default_factory=list)
    html: list[str] = field(default_factory=list)
    size: int = 0

    @property
    def home(self) -> str:
        """The way back to the first page."""
        return "../" if self.folder else ""

    def joined(self, wanted: Callable[[Row], bool] = bool) -> Markup:
        return Markup("".join(html for html, row in zip(self.html, self.records, strict=True) if wanted(row)))


def fill_sheets(records: Iterable[Row], render: Callable[[Row, Sheet], str]) -> Iterator[Sheet]:
    """Split by bytes and not by count, since a result with evidence is many times the size of a bare one."""
    sheet, filled = Sheet(""), 0
    for record in records:
        html = render(record, sheet)
        size = len(html) if html.isascii() else len(html.encode(errors="replace"))
        if sheet.records and sheet.size + size > _BYTES_A_SHEET:
            yield sheet
            filled += 1
            sheet = Sheet(f"{filled + 1}/")
            html = render(record, sheet)
        sheet.html.append(html)
        sheet.records.append(record)
        sheet.size += size
    yield sheet


def in_chunks(records: list[T], size: int) -> list[list[T]]:
    return [records[at : at + size] for at in range(0, len(records), size)]


def sheets_of(records: list[Row], size: int) -> list[Sheet]:
    """For records of like size, which the page's own template renders."""
    chunks = in_chunks(records, size) or [[]]
    return [Sheet(f"{at + 1}/" if at else "", chunk) for at, chunk in enumerate(chunks)]


def write_list(
    templates: Templates,
    draft: Draft,
    path: str,
    template: str,
    records: list[Row],
    macro: Callable[[Row, str], str],
    **context: Any,
) -> None:
    """`macro` takes a record and the way to the site's root."""
    sheets = fill_sheets(records, lambda record, sheet: macro(record, root_from(path + sheet.folder)))
    write_sheets(templates, draft, path, template, list(sheets), **context)


def write_sheets(
    templates: Templates, draft: Draft, path: str, template: str, sheets: list[Sheet], **context: Any
) -> None:
    folders = [sheet.folder for sheet in sheets]
    for number, sheet in enumerate(sheets, 1):
        templates.page(
            draft, path + sheet.folder, template, sheet=sheet, number=number, folders=folders, **context
        )


def write_many_sheets(
    templates: Templates, draft: Draft, path: str, template: str, sheets: Iterable[Sheet], **context: Any
) -> None:
    """For more than memory holds. Each pager needs their number, so they wait on disk for the last."""
    with tempfile.TemporaryFile() as waiting:
        folders = []
        for sheet in sheets:
            pickle.dump(sheet, waiting)
            folders.append(sheet.folder)
        waiting.seek(0)
        for number, folder in enumerate(folders, 1):
            sheet = pickle.load(waiting)
            templates.page(
                draft, path + folder, template, sheet=sheet, number=number, folders=folders, **context
            )

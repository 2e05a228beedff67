"""A JSON Lines list of pages to check."""

from pathlib import Path
from typing import Annotated

from biasindex.check.request import PageRequest, web_address
from biasindex.company import OneOrMany
from biasindex.errors import InputError
from biasindex.inputs import (
    InputModel,
    as_key,
    json_lines,
    mistyped,
    parsed_json,
    plain_keys,
    read_text,
    validate,
)

_LINE_EXAMPLE = '{"id": "p1", "url": "https://acme.example/page", "file": "page.html"}'


class _Line(InputModel):
    id: int | str | None = None
    url: str = ""
    file: str = ""
    publisher: str = ""
    products: Annotated[tuple[str, ...], OneOrMany] = ()


def read_batch(path: Path) -> list[PageRequest]:
    """A request for each line. One bad line spoils only itself; a list with no good line is an InputError."""
    requests = [_request(row, path, place) for place, row in _rows(read_text(path))]
    if not requests:
        raise InputError(f"{path}: no pages are listed. Write a line for each, such as {_LINE_EXAMPLE}")
    if all(request.problem for request in requests):
        raise InputError(requests[0].problem)
    return requests


def _rows(text: str) -> list[tuple[str, object]]:
    whole = parsed_json(text)
    if isinstance(whole, list | dict):
        listed = whole if isinstance(whole, list) else [whole]
        return [(f"entry {number}", row) for number, row in enumerate(listed, 1)]
    return [(f"line {number}", row) for number, row in json_lines(text)]


def _request(row: object, path: Path, place: str) -> PageRequest:
    where = f"{path}, {place}"
    if not isinstance(row, dict):
        return PageRequest(None, problem=f"{where}: not a JSON object. Write it like {_LINE_EXAMPLE}")
    keys = plain_keys(row)
    extra = {key: value for key, value in row.items() if not _meant_for_us(as_key(key), keys)}
    try:
        line = validate(_Line, {key: row[key] for key in row if key not in extra}, where)
        if not line.file and not line.url:
            raise InputError(f'{where}: no "file" or "url". Write it like {_LINE_EXAMPLE}')
        url = _located(line.url, where) if line.url else None
    except InputError as error:
        page_id, url = (
            keys.get(key) if isinstance(keys.get(key), str | int) else None for key in ("id", "url")
        )
        return PageRequest(page_id, url, problem=str(error))
    file = path.parent / line.file.replace("\\", "/") if line.file else None
    page_id = line.file or line.url if line.id is None else line.id
    return PageRequest(page_id, url, file, line.publisher, line.products, extra)


def _located(url: str, where: str) -> str:
    try:
        return web_address(url)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def _meant_for_us(key: str, given: dict[str, object]) -> bool:
    """One of our fields, or so near a missing one that it was mistyped."""
    missing = [name for name in _Line.model_fields if name not in given]
    return key in _Line.model_fields or bool(mistyped(key, missing))

"""Search results, from a Brave reply, a SearXNG reply or a plain list."""

import html
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from biasindex.errors import InputError
from biasindex.inputs import did_you_mean, json_lines, mistyped, plain_keys, read_text

MAX_RESULTS = 10_000
MAX_FIELD_CHARS = 20_000

_FIELD_NAMES = {
    "url": ("url", "link", "href"),
    "title": ("title",),
    "description": ("description", "content", "snippet"),
}
_KNOWN_KEYS = [key for keys in _FIELD_NAMES.values() for key in keys]
# Only the tags that engines highlight with: "vector<int>" in a title is text.
_DECORATION = re.compile(r"</?(?:strong|b|em|i|mark|span)(?: [^<>]{0,200})?>", re.IGNORECASE)
_SHAPES = 'Give a Brave or SearXNG reply, or a list of {"url", "title", "description"}.'


@dataclass(frozen=True, slots=True)
class SearchResult:
    url: str
    title: str = ""
    description: str = ""


@dataclass(frozen=True, slots=True)
class ResultList:
    """`warnings` says why the list may be incomplete."""

    results: tuple[SearchResult, ...]
    query: str = ""
    warnings: tuple[str, ...] = ()


def read_results(path: Path | str) -> ResultList:
    return parse_results(_decode_json(read_text(Path(path), max_megabytes=20), str(path)), str(path))


def parse_results(reply: object, where: str = "results") -> ResultList:
    """Raises InputError, naming `where`, for anything but the three shapes."""
    if isinstance(reply, list | tuple):
        return ResultList(_parse_items(reply, where))
    fields = plain_keys(reply)
    if fields.get("error"):
        raise InputError(f"{where}: this is a search engine's error, not its results. Search again.")
    if "results" in fields:
        items = fields["results"]
    elif "web" in fields or fields.get("type") == "search" or isinstance(fields.get("query"), dict):
        web = fields.get("web") or {}
        items = plain_keys(web).get("results") if isinstance(web, dict) else web
    elif "url" in fields:
        return ResultList(_parse_items([reply], where))
    else:
        raise InputError(f"{where}: found no search results. {_SHAPES}")
    query = fields.get("query")
    query = query.get("original") if isinstance(query, dict) else query
    warnings = _engine_warnings(fields.get("unresponsive_engines"))
    if isinstance(items, list) and (unlinked := sum(map(_is_unlinked, items))):
        warnings += (f"{unlinked} of {len(items)} results had no address, and were left out.",)
        items = [item for item in items if not _is_unlinked(item)]
    results = _parse_items([] if items is None else items, where)
    return ResultList(results, query if isinstance(query, str) else "", warnings)


def _is_unlinked(item: object) -> bool:
    """SearXNG gives some results, such as a table of facts, a null address."""
    return isinstance(item, dict) and "url" in item and not item["url"]


def _decode_json(text: str, where: str) -> object:
    """One JSON value, or JSON Lines of results."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        rows = [row for _, row in json_lines(text)]
        if rows and all(isinstance(row, dict) for row in rows):
            return rows if len(rows) > 1 else rows[0]
        raise InputError(f"{where}: not valid JSON ({error}). {_SHAPES}") from None


def _parse_items(items: object, where: str) -> tuple[SearchResult, ...]:
    if not isinstance(items, list | tuple):
        raise InputError(f"{where}: the results are not a list. {_SHAPES}")
    if len(items) > MAX_RESULTS:
        raise InputError(f"{where}: more than the limit of {MAX_RESULTS:,} results. Split the list.")
    return tuple(_parse_item(item, f"{where}: result {number}") for number, item in enumerate(items, 1))


def _parse_item(item: object, where: str) -> SearchResult:
    if isinstance(item, SearchResult):
        return item
    fields = {"url": item} if isinstance(item, str) else plain_keys(item)
    url, title, description = (_field(fields, name, where) for name in _FIELD_NAMES)
    if not url.strip():
        raise InputError(f'{where} has no "url". Add it.')
    return SearchResult(url.strip(), _plain(title), _plain(description))


def _field(fields: dict[str, Any], name: str, where: str) -> str:
    keys = [key for key in _FIELD_NAMES[name] if key in fields]
    if not keys:
        for typed in fields.keys() - _KNOWN_KEYS:
            if mistyped(typed, [name]):
                raise InputError(f"{where}: unknown key {typed!r}. {did_you_mean(typed, [name])}")
    value = next((fields[key] for key in keys if fields[key]), "")
    if isinstance(value, list | dict):
        raise InputError(f'{where}: "{name}" is not text. Write it in quotes.')
    if len(str(value)) > MAX_FIELD_CHARS:
        raise InputError(
            f'{where}: "{name}" is over the limit of {MAX_FIELD_CHARS:,} characters. Shorten it.'
        )
    # Engines cut snippets in the middle of a surrogate pair, and half a pair cannot be written out.
    return str(value).encode(errors="replace").decode()


def _plain(marked_up: str) -> str:
    return " ".join(html.unescape(_DECORATION.sub("", marked_up)).split())


def _engine_warnings(engines: object) -> tuple[str, ...]:
    if not engines or not isinstance(engines, list):
        return ()
    names = (": ".join(map(str, engine)) if isinstance(engine, list) else str(engine) for engine in engines)
    return (
        f"Results may be missing, because some search engines did not answer ({'; '.join(names)[:300]}).",
    )

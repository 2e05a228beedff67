"""The text in a component's props: a card's title, a list of questions, the rows of a table."""

import re
from html import escape

import yaml

from biasindex.read.limits import MAX_COLUMNS, PastLimit
from biasindex.read.marks import CROSS, TICK

_STRING = r""""[^"]{0,5000}+"|'[^']{0,5000}+'"""
_BRACES = r"\{[^{}]*+\}"
for _ in range(4):
    _BRACES = rf"\{{(?:[^{{}}]++|{_BRACES})*+\}}"
_NAME = r"[\w:@.-]++"
_VALUE = rf"""{_STRING}|{_BRACES}|[^\s"'<>{{}}]*+"""
ATTRIBUTES = rf"(?:\s++{_NAME}(?:=(?:{_VALUE}))?+)*+\s*+"
_PROP = re.compile(rf"({_NAME})(?:=({_VALUE}))?")

_TITLES = frozenset("title label heading header question summary q".split())
_TEXTS = frozenset("description text content answer body subtitle caption quote price a".split())
_COLUMNS = ("columns", "headers", "competitors", "products")
_STYLING = frozenset(
    "id key class classname style href url link src icon logo image img color variant slug".split()
)
# YAML's flow style reads JavaScript's literals, once every key has a space after it.
_JS_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*+"?|'((?:[^'\\]|\\.)*+)'?|`([^`]*+)`?|//.*+|[:\t]""")
_TOO_DEEP = re.compile(r"(?:[\[{][^\[\]{}]*+){12}")


def read_props(attributes: str) -> dict[str, object]:
    return {
        name.lower().replace("classname", "class"): _literal(value[1:-1])
        if value[0] == "{"
        else value.strip(value[0] if value[0] in "\"'" else "")
        for name, value in _PROP.findall(attributes)
        if value
    }


def props_as_html(props: dict[str, object], *, as_blocks: bool) -> str:
    if not as_blocks:
        return "".join(f"{_text(value)} " for name, value in props.items() if name in _TITLES | _TEXTS)
    columns = next((names for key in _COLUMNS if isinstance(names := props.get(key), list)), [])
    has_rows = any(_is_rows(value) for value in props.values() if value is not columns)
    return "".join(
        _prop(name, value, columns) for name, value in props.items() if not (has_rows and value is columns)
    )


def _prop(name: str, value: object, columns: list[object]) -> str:
    if name in _STYLING:
        return ""
    if isinstance(value, list):
        return _collection(name, value, columns)
    if name in _TITLES:
        return f"<h6>{_text(value)}</h6>"
    return f"<p>{_text(value)}</p>" if name in _TEXTS else ""


def _collection(name: str, items: list[object], columns: list[object]) -> str:
    if not _is_rows(items):
        label = f"<h6>{name.title()}</h6>" if name in ("pros", "cons") else ""
        return f"{label}<ul>{''.join(f'<li>{_text(item)}</li>' for item in items)}</ul>"
    records = [item for item in items if isinstance(item, dict)]
    keys = list(
        dict.fromkeys(key for record in records for key in record if str(key).lower() not in _STYLING)
    )
    if len(keys) > MAX_COLUMNS:
        raise PastLimit
    if keys and all(key in _TITLES | _TEXTS for key in keys):
        return "".join(_prop(key, record[key], []) for record in records for key in record if key in keys)
    rows = [_cells([item.get(key, "") for key in keys] if isinstance(item, dict) else item) for item in items]
    width = max(map(len, rows))
    if 0 <= width - len(columns) <= 1 and columns:
        rows.insert(0, [""] * (width - len(columns)) + _cells(columns))
    elif keys:
        rows.insert(0, _cells(keys) if len(keys) == width else [""] * width)
    return "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows) + "</table>"


def _is_rows(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict | list) for item in value)


def _cells(values: object) -> list[str]:
    listed = values if isinstance(values, list) else [values]
    return [_text(cell) for value in listed for cell in (value if isinstance(value, list) else [value])]


def _text(value: object) -> str:
    if isinstance(value, dict):
        value = [part for key, part in value.items() if str(key).lower() not in _STYLING]
    if isinstance(value, list):
        return " ".join(map(_text, value))
    text = " ".join(str(value).split())
    return {"true": TICK, "false": CROSS, "null": "", "undefined": ""}.get(text, escape(text))


def _literal(source: str) -> object:
    """A JavaScript literal. Of any other expression, its strings are kept."""
    source = source.strip()
    if source.isdigit():
        return source
    strings = [_string(token) for token in _JS_TOKEN.finditer(source) if token[0][0] in "\"'`"]
    if source.startswith("[") and not _TOO_DEEP.search(source):
        try:
            return yaml.load(_JS_TOKEN.sub(_as_yaml, source), _LiteralLoader)
        except (yaml.YAMLError, RecursionError):
            return strings
    return " ".join(strings)


class _LiteralLoader(yaml.BaseLoader):
    """JavaScript has no aliases, and a few of them can stand for gigabytes."""

    def fetch_alias(self) -> None:
        raise yaml.YAMLError


def _string(token: re.Match[str]) -> str:
    return re.sub(r"\\(\W)", r"\1", token[0][1:-1])


def _as_yaml(token: re.Match[str]) -> str:
    if token[0][0] in "\"'`":
        return "'" + _string(token).replace("'", "''") + "'"
    return ": " if token[0] == ":" else " "

"""The text in a component's props: a card's title, a list of questions, the rows of a table."""

import re
from collections.abc import Iterable
from html import escape

from biasindex.read.draft_data import DraftData, names_comparison
from biasindex.read.limits import MAX_COLUMNS, PageTooLarge
from biasindex.read.literals import read_literal, strings_in
from biasindex.read.markup_words import name_words
from biasindex.read.ticks import CROSS, TICK, UNTOLD, mark_named

_STRING = r""""[^"]{0,5000}+"|'[^']{0,5000}+'"""
BRACES = r"\{[^{}]*+\}"
for _ in range(4):
    BRACES = rf"\{{(?:[^{{}}]++|{BRACES})*+\}}"
_NAME = r"[\w:@.-]++"
_VALUE = rf"""{_STRING}|{BRACES}|[^\s"'<>{{}}]*+"""
ATTRIBUTES = rf"(?:\s++(?:{_NAME}(?:=(?:{_VALUE}))?+|{BRACES}))*+\s*+"
_PROP = re.compile(rf"({_NAME}|(?=\{{))=?({_VALUE})")
_VARIABLE = re.compile(r"(?:\[\s*\.\.\.)?(?!true\b|false\b|null\b)([A-Za-z_$][\w$.]*+)")

_TITLES = frozenset("title label heading header question summary q".split())
_TEXTS = frozenset("description text content answer body subtitle caption quote price a".split())
_COLUMNS = ("columns", "headers", "competitors", "products")
_STYLING = frozenset(
    "id key class classname style href url link src icon logo image img color variant slug".split()
)
_WRAPPERS = ("data", "table", "comparison", "content", "props")
_NAMES = ("name", "product", "tool")
_COMPONENT = re.compile(r"<(\w+) ?/>")
_MIN_PHRASE_WORDS = 3
_MIN_SENTENCE_WORDS = 6


def read_props(attributes: str, data: DraftData, owner: str = "") -> dict[str, object]:
    """`owner` is the component's name."""
    props: dict[str, object] = {}
    for name, value in _PROP.findall(attributes):
        if name == "" and isinstance(spread := _value(value.replace("...", "", 1), data, owner), dict):
            props |= spread
        elif name and value:
            props[name.lower().replace("classname", "class")] = _value(value, data, f"{owner} {name}")
    return props


def _value(written: str, data: DraftData, owner: str) -> object:
    """Of an expression that has to be computed, its strings are kept."""
    if written[0] != "{":
        return written.strip(written[0] if written[0] in "\"'" else "")
    source = written[1:-1].strip()
    if (value := read_literal(source)) is not None or (value := data.look_up(source)) is not None:
        return value
    variable = _VARIABLE.match(source)
    may_hold_text = owner[:1].isupper() and _STYLING.isdisjoint(name_words(owner.partition(" ")[2]))
    if variable and may_hold_text and names_comparison(f"{owner} {variable[1]}"):
        data.note_unread(variable[1])
    return strings_in(source) if source.startswith("[") else " ".join(strings_in(source))


def props_as_html(props: dict[str, object], *, as_blocks: bool) -> str:
    if not as_blocks:
        return "".join(f"{as_text(value)} " for name, value in props.items() if name in _TITLES | _TEXTS)
    return _fields(props, is_data=False)


def data_as_html(data: dict[str, object]) -> str:
    """Unlike props, data that no component was given may be anything, so only what reads as text is kept."""
    return _fields(data, is_data=True)


def mapped_as_html(name: str, items: list[object], template: str) -> str:
    """What `items.map(template)` draws: a table's rows, a list's items, or else the data as it is."""
    if "<li" in template:
        return "".join(f"<li>{as_text(item)}</li>" for item in items)
    if "<th" in template and "<tr" not in template:
        return "".join(f"<th>{as_text(item)}</th>" for item in items)
    if "<tr" not in template:
        return _prop(name, items, [], is_data=False)
    keys = list(dict.fromkeys(re.findall(r"\w\.(\w+)", re.sub(r"key=\{[^{}]*\}", "", template))))
    rows = (
        [item[key] for key in keys if key in item] or list(item.values()) if isinstance(item, dict) else item
        for item in items
    )
    return _rows_as_html(map(_cells, rows))


def _fields(fields: dict[str, object], *, is_data: bool) -> str:
    columns = next((names for key in _COLUMNS if isinstance(names := fields.get(key), list)), [])
    has_rows = any(_is_rows(value) for value in fields.values() if value is not columns)
    return "".join(
        _prop(str(name), value, columns, is_data)
        for name, value in fields.items()
        if not (has_rows and value is columns and not _are_profiles(columns))
    )


def _prop(name: str, value: object, columns: list[object], is_data: bool) -> str:
    if name in _STYLING:
        return ""
    if isinstance(value, dict):
        inside = _fields(value, is_data=True)
        has_title = any(key in value for key in (*_NAMES, *_TITLES))
        return inside if has_title or not inside or name in _WRAPPERS else _label(name) + inside
    if isinstance(value, list):
        if _are_profiles(value):
            return "".join(_prop(name, item, [], is_data) for item in value)
        if _is_rows(value):
            return _records(value, columns)
        if is_data and not names_comparison(name) and not any(map(_is_phrase, value)):
            return ""
        label = _label(name) if is_data or names_comparison(name) else ""
        return f"{label}<ul>{mapped_as_html(name, value, '<li')}</ul>"
    if name in _TITLES or (is_data and name in _NAMES):
        return f"<h6>{as_text(value)}</h6>"
    is_text = name in _TEXTS or (is_data and _is_phrase(value, _MIN_SENTENCE_WORDS))
    return f"<p>{as_text(value)}</p>" if is_text else ""


def _label(name: str) -> str:
    return f"<h6>{escape(' '.join(name_words(name)).capitalize())}</h6>"


def _is_phrase(value: object, words: int = _MIN_PHRASE_WORDS) -> bool:
    return isinstance(value, str) and len(value.split()) >= words


def _are_profiles(items: list[object]) -> bool:
    """Records with lists of their own, such as each product's pros and cons, are sections and not rows."""
    return any(
        isinstance(value, list) and (names_comparison(str(key)) or _is_rows(value)) and key != "values"
        for item in items
        if isinstance(item, dict)
        for key, value in item.items()
    )


def _rows_as_html(rows: Iterable[list[str]]) -> str:
    return "".join("<tr><td>" + "<td>".join(row) for row in rows)


def _records(items: list[object], columns: list[object]) -> str:
    records = [item for item in items if isinstance(item, dict)]
    keys = list(
        dict.fromkeys(key for record in records for key in record if str(key).lower() not in _STYLING)
    )
    if len(keys) > MAX_COLUMNS:
        raise PageTooLarge
    if keys and all(key in _TITLES | _TEXTS for key in keys):
        return "".join(
            _prop(key, record[key], [], False) for record in records for key in record if key in keys
        )
    rows = [_cells([item.get(key, "") for key in keys] if isinstance(item, dict) else item) for item in items]
    width = max(map(len, rows))
    if 0 <= width - len(columns) <= 1 and columns:
        rows.insert(0, [""] * (width - len(columns)) + _cells(columns))
    elif keys:
        rows.insert(0, _cells(keys) if len(keys) == width else [""] * width)
    return f"<table>{_rows_as_html(rows)}</table>"


def _is_rows(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict | list) for item in value)


def _cells(values: object) -> list[str]:
    listed = values if isinstance(values, list) else [values]
    return [as_text(cell) for value in listed for cell in (value if isinstance(value, list) else [value])]


def as_text(value: object) -> str:
    if isinstance(value, dict):
        value = [part for key, part in value.items() if str(key).lower() not in _STYLING]
    if isinstance(value, list):
        return " ".join(map(as_text, value))
    text = " ".join(str(value).split())
    if icon := _COMPONENT.fullmatch(text):
        return mark_named(icon[1]) or UNTOLD
    return {"true": TICK, "false": CROSS, "null": "", "undefined": ""}.get(text.lower(), escape(text))

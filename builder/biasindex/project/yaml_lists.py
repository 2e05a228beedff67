"""A YAML file that holds a list. Each entry keeps its line, for error messages."""

import io
import re
import textwrap
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from biasindex.errors import BiasIndexError, InputError
from biasindex.files import replace_text
from biasindex.inputs import as_key, read_settings_text

_MAX_NESTING = 6
_NO_WRAP = 2**20
_COMMENT = re.compile(r"\s*(#.*)\s*")
_AFTER_LINE_BREAK = re.compile("(?<=[\n\x85\u2028\u2029])")
# YAML takes the # of "Row #4" or "the #pricing section" for a comment. After a full stop, only "#4" is text.
_HASH_IN_PROSE = re.compile(r"(?:(?: #\s?\d|(?<![.!?]) #[^\s#])(?:(?!\s#).)*)*")


def read_entries(path: Path, prose: Collection[str] = ()) -> list[tuple[str, Any]]:
    """Each entry with its place. Every value stays text, so a company named `No` or `1.10` survives."""
    return ListFile(path, prose).entries


@contextmanager
def editing(path: Path, prose: Collection[str] = ()) -> Iterator["ListFile"]:
    """The file as it is now, saved in one step when the block ends, or not at all if it raises."""
    file = ListFile(path, prose)
    before = file.text
    yield file
    if file.text != before:
        if _text_of(path) != before:
            raise BiasIndexError(f"{path} was saved by something else just now, and is kept so. Try again.")
        replace_text(path, file.text)


class ListFile:
    """An edit touches only its own entry's lines. Under the `prose` keys, a # may be part of the text."""

    def __init__(self, path: Path, prose: Collection[str] = ()) -> None:
        self._path, self._prose = path, prose
        self._take(_text_of(path))

    @property
    def entries(self) -> list[tuple[str, Any]]:
        """`change` and `remove` take a position in this list."""
        return [(_place(self._path, node), value) for node, value in self._items]

    def append(self, *entries: Any) -> None:
        self._unbracket()
        end, indent = len(self._lines), 0
        if self._lists:
            last, indent = self._lists[-1].end_mark.line, self._lists[-1].start_mark.column
            end = last if "".join(self._lines[last:]).startswith(("---", "...")) else end
        self._splice(end, end, textwrap.indent(_dumped(list(entries)), " " * indent))

    def change(self, position: int, values: Mapping[str, Any], bare_key: str = "") -> None:
        """Set keys of an entry, or drop those set to None. An entry that is one word becomes `bare_key`."""
        start, end = self._span(position)
        text = textwrap.dedent("".join(self._lines[start:end]))
        if isinstance(self._items[position][1], str):
            text = text.replace("-", f"- {bare_key}:", 1)
        self._splice(start, end, textwrap.indent(_changed(text, values), " " * self._lines[start].index("-")))

    def remove(self, position: int) -> None:
        """Its comments stay."""
        start, end = self._span(position)
        self._splice(start, end, self._comments(start, end))

    def _take(self, text: str) -> None:
        self.text, self._lines = text, _AFTER_LINE_BREAK.split(text)
        self._lists = _lists(text, self._path)
        nodes = [node for listed in self._lists for node in listed.value]
        for node in nodes if self._prose else ():
            self._mend_prose(node)
        self._items = [(node, value) for node in nodes if (value := _value(node, self._path))]

    def _mend_prose(self, entry: Any) -> None:
        for key, node in entry.value if isinstance(entry, yaml.MappingNode) else ():
            if as_key(key.value) in self._prose and isinstance(node, yaml.ScalarNode) and not node.style:
                line, column = self._lines[node.end_mark.line], node.end_mark.column
                if (rest := _HASH_IN_PROSE.match(line, column)) and rest[0]:
                    node.value, node.tag = f"{node.value}{rest[0]}".strip(), "tag:yaml.org,2002:str"

    def _unbracket(self) -> None:
        """A list in brackets has no lines of its own for each entry, so it is written out with dashes."""
        while listed := next((each for each in self._lists if each.flow_style), None):
            start, end = listed.start_mark.line, listed.end_mark.line + 1
            opening = "---\n" if self._lines[start].startswith("---") else ""
            values = _value(listed, self._path)
            self._splice(
                start, end, opening + self._comments(start, end) + (_dumped(values) if values else "")
            )

    def _comments(self, start: int, end: int) -> str:
        """Those of these lines, each on a line of its own."""
        lines = self._lines[start:end]
        tokens: Iterator[Any] = yaml.scan("".join(lines), yaml.CSafeLoader)
        ends = {token.end_mark.line: token.end_mark.column for token in tokens}
        found = (_COMMENT.fullmatch(line, ends.get(at, 0)) for at, line in enumerate(lines))
        return "".join(f"{comment[1]}\n" for comment in found if comment)

    def _span(self, position: int) -> tuple[int, int]:
        self._unbracket()
        last = node = self._items[position][0]
        while isinstance(last, yaml.CollectionNode) and not last.flow_style:
            last = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
        start = node.start_mark.line
        while not self._lines[start].lstrip().startswith("-"):
            start -= 1
        return start, last.end_mark.line + (last.end_mark.column > 0)

    def _splice(self, start: int, end: int, text: str) -> None:
        above = "".join(self._lines[:start])
        self._take(above + "\n" * (above[-1:] not in ("", "\n")) + text + "".join(self._lines[end:]))


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _dumped(entries: Any) -> str:
    """For new entries, which have no comments to keep. It is far quicker than ruamel.yaml."""
    return str(yaml.dump(entries, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_NO_WRAP))


def _changed(entry: str, values: Mapping[str, Any]) -> str:
    from ruamel.yaml import YAML

    round_trip = YAML()
    round_trip.preserve_quotes, round_trip.width = True, _NO_WRAP
    listed = round_trip.load(entry)
    typed = {as_key(key): key for key in listed[0]}
    for key, value in values.items():
        if value is None:
            listed[0].pop(typed.get(key, key), None)
        else:
            listed[0][typed.get(key, key)] = value
    round_trip.dump(listed, text := io.StringIO())
    return text.getvalue()


def _text_of(path: Path) -> str:
    return read_settings_text(path, max_megabytes=20) if path.exists() else ""


def _lists(text: str, path: Path) -> list[Any]:
    try:
        _refuse_expansion(text, path)
        documents = [node for node in yaml.compose_all(text, Loader=yaml.CSafeLoader) if node.value != ""]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{path}, line {mark.line + 1}" if mark else path
        raise InputError(
            f"{place}: not valid YAML ({getattr(error, 'problem', 'control characters')}). "
            "Indent with spaces, and put quotes round text that holds a colon or starts with *."
        ) from None
    if not all(isinstance(node, yaml.SequenceNode) for node in documents):
        raise InputError(f"{path}: expected a list. Start each entry with a dash, and put # before a title.")
    return documents


def _place(path: Path, node: Any) -> str:
    return f"{path}, line {node.start_mark.line + 1}"


def _refuse_expansion(text: str, path: Path) -> None:
    depth = 0
    for event in yaml.parse(text, Loader=yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _MAX_NESTING or isinstance(event, yaml.AliasEvent):
            cause = f"nested over {_MAX_NESTING} deep" if depth > _MAX_NESTING else "a YAML alias (*name)"
            raise InputError(f"{_place(path, event)}: {cause}. Write the values out.")


def _value(node: yaml.Node, path: Path) -> Any:
    if isinstance(node, yaml.SequenceNode):
        return [value for item in node.value if (value := _value(item, path)) is not None]
    if isinstance(node, yaml.MappingNode):
        values = {}
        for key, value in node.value:
            name = str(_value(key, path))
            if name in values:
                raise InputError(f"{_place(path, key)}: {name!r} is given twice. Is a dash missing?")
            values[name] = _value(value, path)
        return values
    return None if node.tag.endswith(":null") else node.value

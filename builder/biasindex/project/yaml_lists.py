"""A YAML file that holds a list. Each entry keeps its line, for error messages."""

import textwrap
from pathlib import Path
from typing import Any

import yaml

from biasindex.errors import InputError
from biasindex.files import replace_text
from biasindex.inputs import read_settings_text

_MAX_NESTING = 6


def read_entries(path: Path) -> list[tuple[str, Any]]:
    """Each entry with its place. Every value stays text, so a company named `No` or `1.10` survives."""
    lists = _lists(_text_of(path), path)
    entries = ((_place(path, node), _value(node, path)) for listed in lists for node in listed.value)
    return [(place, value) for place, value in entries if value]


def append_entries(path: Path, entries: list[Any]) -> None:
    """Keeps the file's comments and indentation. It changes in one step or not at all."""
    text = _text_of(path)
    lines, indent = text.split("\n"), ""
    lists = _lists(text, path)
    if lists and not lists[-1].flow_style:
        lines, indent = lines[: lists[-1].end_mark.line + 1], " " * lists[-1].start_mark.column
        lines = lines[:-1] if lines[-1].startswith(("---", "...")) else lines
    else:
        # A list in brackets can't be appended to, so it is written out again.
        lines = [line for line in lines if line.startswith("#")]
        entries = [entry for _, entry in read_entries(path)] + entries
    dumped = yaml.dump(entries, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)
    kept = "\n".join(lines).rstrip()
    replace_text(path, (kept and f"{kept}\n") + textwrap.indent(dumped, indent))


def _text_of(path: Path) -> str:
    return read_settings_text(path, max_megabytes=20) if path.exists() else ""


def _lists(text: str, path: Path) -> list[Any]:
    try:
        _refuse_expansion(text, path)
        documents = [node for node in yaml.compose_all(text, Loader=yaml.CSafeLoader) if node.value]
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

"""JavaScript and YAML literals, read without running anything."""

import re

import yaml

# YAML's flow style reads JavaScript's literals, once every key has a space after it.
_JS_TOKEN = re.compile(
    r""""(?:[^"\\]|\\.)*+"?|'((?:[^'\\]|\\.)*+)'?|`([^`]*+)`?|//.*+|/\*(?:[^*]|\*(?!/))*+\*?/?|[:\t]"""
)
_TOKEN_OR_BRACKET = re.compile(rf"{_JS_TOKEN.pattern}|[\[\](){{}}\n]")
_COMPUTES = re.compile(r"\(|=>|\.\.\.")
_TOO_DEEP = re.compile(r"(?:[\[{][^\[\]{}]*+){12}")
_QUOTES = "\"'`"


def read_yaml(source: str) -> object:
    """Strings, lists and mappings, or None if it can't be read."""
    try:
        return None if _TOO_DEEP.search(source) else yaml.load(source, _LiteralLoader)
    except (yaml.YAMLError, RecursionError):
        return None


def read_literal(source: str) -> object:
    """A string, a number, an array or an object, or None for anything that has to be computed."""
    source = source.strip()
    if not source.startswith((*_QUOTES, "[", "{")):
        return source if source.isdigit() else None
    return None if _COMPUTES.search(_JS_TOKEN.sub("", source)) else read_yaml(_JS_TOKEN.sub(_as_yaml, source))


def strings_in(source: str) -> list[str]:
    return [_string(token) for token in _JS_TOKEN.finditer(source) if token[0][0] in _QUOTES]


def end_of_statement(source: str, start: int) -> int:
    """The first line break outside brackets, unless the next line is indented."""
    depth = 0
    for token in _TOKEN_OR_BRACKET.finditer(source, start):
        depth += (token[0] in "[({") - (token[0] in "])}")
        if token[0] == "\n" and depth <= 0 and not source.startswith((" ", "\t"), token.end()):
            return token.start()
    return -1 if depth else len(source)


class _LiteralLoader(yaml.BaseLoader):
    """A few aliases can stand for gigabytes."""

    def fetch_alias(self) -> None:
        raise yaml.YAMLError


def _string(token: re.Match[str]) -> str:
    return re.sub(r"\\(\W)", r"\1", token[0][1:-1])


def _as_yaml(token: re.Match[str]) -> str:
    if token[0][0] in _QUOTES:
        return "'" + _string(token).replace("'", "''") + "'"
    return ": " if token[0] == ":" else " "

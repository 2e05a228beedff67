"""The YAML or TOML at the top of a content page."""

import re
import tomllib
from pathlib import Path
from typing import Any

import yaml

from biasindex.inputs import plain_keys
from biasindex.render.template_errors import mistake_at

_FENCED = re.compile(r"(\s*(---|\+\+\+))[ \t]*\n(?=\2|[ \t]*#|\s*[\w\"' -]+[:=])(.*?)^\2[ \t]*$", re.S | re.M)
_UNCLOSED = re.compile(r"\s*(?:---|\+\+\+)[ \t]*\n(?:title|description|draft) ?[:=]", re.IGNORECASE)
_MAX_CHARS = 5_000


def split_front_matter(text: str, source: Path) -> tuple[dict[str, Any], str]:
    """Blank lines stand in for it, so that the rest keeps its line numbers."""
    if not (fenced := _FENCED.match(text)):
        if _UNCLOSED.match(text):
            raise mistake_at(source, 1, "the front matter has no closing line of --- or +++")
        return {}, text
    if len(fenced[3]) > _MAX_CHARS:
        raise mistake_at(source, 1, f"the front matter is longer than {_MAX_CHARS:,} characters")
    front = "\n" * (fenced[1].count("\n") + 1) + fenced[3]
    try:
        # Every YAML value stays text, so a title such as `No` or `1.10` survives.
        fields = tomllib.loads(front) if fenced[2] == "+++" else yaml.load(front, yaml.BaseLoader)
    except (yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError) as error:
        line = re.findall(r"line (\d+)", str(error))[-1:] or [1]
        cause = getattr(error, "problem", None) or str(error).partition(" (at ")[0]
        advice = "Put quotes round text that holds a colon"
        raise mistake_at(
            source, int(line[0]), f"the front matter can't be read ({cause}). {advice}"
        ) from None
    if fenced[3].strip() and not isinstance(fields, dict):
        return {}, text
    fields = plain_keys(fields)
    for key in ("title", "description"):
        if isinstance(fields.get(key), list | dict):
            line_number = front.lower().partition(key)[0].count("\n") + 1
            raise mistake_at(source, line_number, f"{key} must be text. Put quotes round it")
    return fields, "\n" * fenced[0].count("\n") + text[fenced.end() :]

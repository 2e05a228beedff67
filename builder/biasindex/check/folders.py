"""The pages in a folder."""

import os
import re
from pathlib import Path
from typing import NoReturn

from biasindex.check.screening import has_comparison_word
from biasindex.errors import InputError
from biasindex.read.page import is_markdown_file, load_file

# Pages are written in these too, but only their site's own build can make text of them.
_UNREAD_ENDINGS = tuple(
    ".adoc .astro .ejs .erb .hbs .jsx .liquid .mdoc .njk .php .rst .svelte .tsx .twig .vue page.js".split()
)
_TEXT_COMPARES = re.compile(rb"\b(?:[Vv]s\.?|[Vv]ersus|[Aa]lternatives? to) [A-Z]|[a-z] [Aa]lternatives\b")


def pages_in(folder: Path) -> list[Path]:
    """At any depth, apart from hidden folders and node_modules. Finding none is no clean check."""
    pages = []
    visited = set()
    for place, folders, files in os.walk(folder, onerror=_refuse, followlinks=True):
        if (real := Path(place).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "node_modules")
        shown = (Path(place, name) for name in files if not name.startswith("."))
        pages += [file for file in shown if is_markdown_file(file) is not None or _may_compare(file)]
    if not pages:
        raise InputError(f"{folder}: it holds no Markdown, MDX or HTML file. Name the folder of your pages.")
    return sorted(pages)


def why_unread(file: Path) -> str:
    """Empty for a file that can be read."""
    if not file.name.lower().endswith(_UNREAD_ENDINGS):
        return ""
    return (
        f"{file}: it may be a comparison, and {file.suffix} files are not read. "
        "Check the HTML that your site builds from it, or name only the folders of your Markdown."
    )


def _may_compare(file: Path) -> bool:
    path = "/".join(file.parts[-3:])
    return bool(why_unread(file) and (has_comparison_word(path) or _TEXT_COMPARES.search(load_file(file))))


def _refuse(error: OSError) -> NoReturn:
    raise InputError(f"{error.filename}: {error.strerror}. Make it readable, or name other folders.")

"""The pages in a folder."""

import os
from pathlib import Path
from typing import NoReturn

from biasindex.errors import InputError
from biasindex.read.page import is_markdown_file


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
        pages += [file for file in shown if is_markdown_file(file) is not None]
    if not pages:
        raise InputError(f"{folder}: it holds no Markdown, MDX or HTML file. Name the folder of your pages.")
    return sorted(pages)


def _refuse(error: OSError) -> NoReturn:
    raise InputError(f"{error.filename}: {error.strerror}. Make it readable, or name other folders.")

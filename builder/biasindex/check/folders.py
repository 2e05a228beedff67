"""The pages in a folder."""

import os
import re
from pathlib import Path
from typing import NoReturn

from biasindex.errors import InputError

_PAGE_FILE = re.compile(r"[^.].*\.(?:md|mdx|markdown|html?|xhtml)(?:\.gz)?", re.IGNORECASE | re.DOTALL)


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
        pages += [Path(place, name) for name in files if _PAGE_FILE.fullmatch(name)]
    if not pages:
        raise InputError(f"{folder}: it holds no Markdown, MDX or HTML file. Name the folder of your pages.")
    return sorted(pages)


def _refuse(error: OSError) -> NoReturn:
    raise InputError(f"{error.filename}: {error.strerror}. Make it readable, or name other folders.")

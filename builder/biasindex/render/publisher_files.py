"""The publisher's files: which there are, and the address of each Markdown page."""

import re
from collections.abc import Iterator
from pathlib import Path

from biasindex.bundled import BUNDLED
from biasindex.errors import PageMistake

_GENERATED = (
    "companies",
    "categories",
    "changes",
    "ranks-itself-first",
    "data",
    "assets",
    "search",
    "for-vendors",
    "not-listed",
)


def content_pages(project_root: Path) -> dict[str, Path]:
    """By address, such as "guides/reading/". A project's page takes the place of a bundled one."""
    return _pages_in(BUNDLED / "site" / "content") | _pages_in(project_root / "site" / "content")


def _pages_in(folder: Path) -> dict[str, Path]:
    pages: dict[str, Path] = {}
    for name, source in overlaid((folder,)).items():
        # Editors and macOS leave hidden files beside a page.
        if source.suffix.lower() != ".md" or "/." in f"/{name}":
            continue
        parts = [slug_of(part) for part in re.sub(r"(?i)(?:/_?index)?\.md$", "", name).split("/")]
        address = "".join(f"{part}/" for part in parts)
        if not all(parts) or parts[0] in _GENERATED:
            raise PageMistake(
                f"{source}: the site needs the address /{parts[0]} for itself. Rename the file."
            )
        if pages.setdefault(address, source) != source:
            raise clash(pages[address], source, address)
    return pages


def clash(first: Path, second: Path, address: str) -> PageMistake:
    return PageMistake(f"{first} and {second} would both be published at /{address}. Rename one.")


def overlaid(folders: tuple[Path, ...]) -> dict[str, Path]:
    """Files by relative name. An earlier folder's file hides a later one's."""
    return {
        path.relative_to(folder).as_posix(): path
        for folder in reversed(folders)
        for path in _files_in(folder)
    }


def _files_in(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Linked folders are followed, which `glob` does not do."""
    if any(passed.is_relative_to(folder.resolve()) for passed in above):
        raise PageMistake(f"{folder} links to a folder that holds it. Remove the link.")
    for path in sorted(folder.glob("*")):
        if path.is_dir():
            yield from _files_in(path, (*above, folder.resolve()))
        elif path.is_file():
            yield path


def slug_of(text: str) -> str:
    return re.sub(r"\W+", "-", text.lower()).strip("-")

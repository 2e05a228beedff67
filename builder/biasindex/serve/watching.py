"""Waiting for a change to what a build reads."""

from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

from watchfiles import DefaultFilter, watch

from biasindex.errors import BiasIndexError
from biasindex.judge.measured import PROJECT_TABLES
from biasindex.project import Project

_MILLISECONDS_BETWEEN_LOOKS = 250


def changes_to(project: Project) -> Generator[None]:
    """Yields once it is watching, then after each burst of changes."""
    data = project.data.resolve()
    # An update's lock and unfinished files are no change yet.
    matters = DefaultFilter(ignore_dirs=(), ignore_paths=(data / ".lock", data / ".writing"))
    while True:
        # A folder that is made or replaced later needs a new watch.
        folders, is_new = _source_folders(project), True
        try:
            for changed in watch(
                *(folders or [project.root]),
                watch_filter=matters,
                rust_timeout=_MILLISECONDS_BETWEEN_LOOKS,
                yield_on_timeout=True,
                recursive=bool(folders),
                ignore_permission_denied=True,
            ):
                if _source_folders(project) != folders:
                    break
                if changed or is_new:
                    is_new = False
                    yield
        except OSError as error:
            if _source_folders(project) == folders:
                raise BiasIndexError(
                    f"{project.root} can't be watched ({error}). Set WATCHFILES_FORCE_POLLING=1 and retry."
                ) from None


def _source_folders(project: Project) -> dict[Path, int]:
    """Those that exist, with their inodes. The whole project may hold far too much to watch."""
    folders = {}
    for folder in (project.site, project.data, project.root / "templates", project.root / PROJECT_TABLES):
        with suppress(OSError):
            folders[folder.resolve()] = folder.stat().st_ino
    return folders

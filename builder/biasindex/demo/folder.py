"""The demo's folder. Only an empty one is used, or one that holds an earlier demo as it was left."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from biasindex.errors import InputError
from biasindex.project import Project

MARKER = ".biasindex-demo"
_LONGEST_DEMO_SECONDS = 600
_ELSEWHERE = "Name a new folder: `biasindex demo DIR`."


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Clears the way for a new project, and afterwards records what the demo left there."""
    project, marker = Project(folder), folder / MARKER
    if marker.is_file():
        _clear(project, marker)
    elif folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists, and the demo did not make it. {_ELSEWHERE}")
    folder.mkdir(parents=True, exist_ok=True)
    # It stays empty if the demo is killed, and the next one then clears the remains.
    marker.write_bytes(b"")
    try:
        yield
    finally:
        marker.write_bytes(_fingerprint(project))


def _clear(project: Project, marker: Path) -> None:
    if _has_changed(project, marker):
        raise InputError(
            f"{project.root}: the project has changed since the demo made it, so it is kept. {_ELSEWHERE}"
        )
    for made in (project.site, project.data, project.cache):
        if made.exists():
            shutil.rmtree(made)
    (project.root / ".gitignore").unlink(missing_ok=True)


def _has_changed(project: Project, marker: Path) -> bool:
    if left_as := marker.read_bytes():
        return left_as != _fingerprint(project)
    killed_by = marker.stat().st_mtime + _LONGEST_DEMO_SECONDS
    return any(path.stat().st_mtime > killed_by for path in _files(project))


def _fingerprint(project: Project) -> bytes:
    digest = hashlib.sha256()
    for path in _files(project):
        digest.update(bytes(path.relative_to(project.root)) + b"\0" + path.read_bytes())
    return digest.hexdigest().encode()


def _files(project: Project) -> list[Path]:
    paths = [*project.site.rglob("[!.]*"), *project.data.rglob("[!.]*"), project.root / ".gitignore"]
    return sorted(filter(Path.is_file, paths))

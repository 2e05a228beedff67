"""Starting a project."""

import shutil
from pathlib import Path

from biasindex.bundled import BUNDLED
from biasindex.errors import InputError
from biasindex.project import Project
from biasindex.store.folders import RunFolders

_SCAFFOLD = BUNDLED / "templates" / "scaffold"
# Packaging tools drop dotfiles, so these are stored without the dot.
_HIDDEN = ("github", "gitignore")
_CORRECTIONS = """\
# Where you overrule the judge: `biasindex review` writes here. The site shows each reason. For example:
#
# - url: https://acme.example/vs/bolt
#   no_honest_exit: no
#   reason: The last section tells large teams to pick Bolt.
#   date: 2026-11-10
"""


def init_project(folder: Path | str, *, starter: bool = False) -> Project:
    """The folder may hold other things, such as a new git repository. Nothing in it is overwritten."""
    project = Project(Path(folder))
    if project.root.is_file():
        raise InputError(f"{project.root} is a file. Name a folder for the new project.")
    for taken in (project.site, project.data / "runs"):
        if taken.exists():
            raise InputError(f"{taken} already exists. Choose another folder for the new project.")
    shutil.copytree(BUNDLED / "site", project.site)
    if starter:
        shutil.copytree(BUNDLED / "data" / "runs", project.data / "runs")
    else:
        companies = project.site / "companies.yml"
        comments = [line for line in companies.read_text("utf-8").splitlines() if line.startswith("#")]
        companies.write_text("\n".join([*comments, ""]), "utf-8")
    RunFolders(project.data).record_count(len(list(project.data.glob("runs/*"))))
    if not (corrections := project.site / "corrections.yml").exists():
        corrections.write_text(_CORRECTIONS, "utf-8")
    _copy_scaffold(project.root)
    return project


def _copy_scaffold(root: Path) -> None:
    for source in sorted(path for path in _SCAFFOLD.rglob("*") if path.is_file()):
        name = source.relative_to(_SCAFFOLD).as_posix()
        target = root / (f".{name}" if name.startswith(_HIDDEN) else name)
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
        elif target.name == ".gitignore":
            # The cache holds vendors' text, which must stay out of an existing repository too.
            with target.open("ab") as file:
                file.write(b"\n" + source.read_bytes())

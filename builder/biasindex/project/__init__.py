"""A project: a folder with `site/` and `data/`."""

from dataclasses import dataclass
from pathlib import Path

from biasindex.errors import InputError


@dataclass(frozen=True)
class Project:
    root: Path

    @classmethod
    def open(cls, root: Path | str) -> "Project":
        project = cls(Path(root))
        if not project.site.is_dir():
            raise InputError(
                f"{project.root.resolve()} is not a project: it has no site/ folder. "
                "Start one with `biasindex init DIR`, or name one with --project."
            )
        return project

    @classmethod
    def here_or_open(cls, root: Path | str) -> "Project":
        """The current folder need not be a project, but one that was named must be."""
        return cls(Path()) if Path(root) == Path() else cls.open(root)

    @property
    def site(self) -> Path:
        return self.root / "site"

    @property
    def data(self) -> Path:
        return self.root / "data"

    @property
    def cache(self) -> Path:
        return self.root / ".cache"

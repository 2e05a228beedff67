"""The three commands that write, each on a project with an earlier run and site that must survive."""

import hashlib
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from benchmark.synthetic import judged_project, new_project, write_release
from biasindex.build import build_site
from biasindex.importing import import_release
from biasindex.project import Project
from biasindex.project.companies import load_companies
from biasindex.store.store import Store
from biasindex.update import update
from biasindex.update.judge import stored_findings
from tests.drills.processes import running
from tests.update.market import Market, page

OLD, NEW = "left as it was", "had finished"


@dataclass
class Job:
    """`redo` is the command through the Python API, and `look` is all that a reader could see."""

    arguments: tuple
    original: Path
    redo: Callable
    look: Callable

    def __post_init__(self):
        project = self.reset()
        self.before = self.look(project)
        self.after = self._redone(project)
        assert self.before != self.after[0]

    def reset(self, parent=None):
        self.root = (parent or self.original.parent) / "trial"
        shutil.rmtree(self.root, ignore_errors=True)
        return Project(shutil.copytree(self.original, self.root))

    def running(self, **options):
        return running(self.root, *self.arguments, **options)

    def outcome(self):
        """What is left must be wholly old or wholly new, and running again must finish the work."""
        left = self.look(project := Project(self.root))
        assert left in (self.before, self.after[0])
        assert self._redone(project) == self.after
        return OLD if left == self.before else NEW

    def _redone(self, project):
        self.redo(project)
        return self.look(project), load_companies(project)


def update_job(root, serve):
    root.mkdir()
    market = Market(root, serve)
    sites = [market.add(name, pages=10) for name in ("acme", "bolt", "cog")]
    update(market.project, judge=market.judge, today=date(2026, 1, 5))
    for site in sites:
        site.routes |= {f"/vs/{number}": page(f"Rewritten {number}", 3) for number in range(8)}
    return Job(
        ("update", "--accept"), root, lambda project: update(project, judge=market.judge, hold=False), _stored
    )


def import_job(root):
    import_release(new_project(root), *write_release(root.with_name("first"), 10, 200))
    pages, companies = write_release(root.with_name("second"), 40, 1000)
    arguments = ("import", pages, "--companies", companies)
    return Job(arguments, root, lambda project: import_release(project, pages, companies), _stored)


def build_job(root):
    project = judged_project(root, 20, 100)
    build_site(project, cards=False)
    (root / "_site" / "CNAME").write_text("index.example")
    (project.site / "site.toml").write_text('title = "Another title on every page"')
    return Job(("build", "--no-cards"), root, lambda project: build_site(project, cards=False), _published)


def _stored(project):
    store = Store(project.data)
    return store.current_companies(), store.current_observations(), stored_findings(store)


def _published(project):
    files = (path for path in (project.root / "_site").rglob("*") if path.is_file())
    return {path.relative_to(project.root): hashlib.sha256(path.read_bytes()).digest() for path in files}

"""The three commands that write, each on a project with an earlier run and site that must survive."""

import hashlib
import math
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from benchmark.synthetic import judged_project, new_project, write_release
from biasindex.build import build_site
from biasindex.errors import BiasIndexError
from biasindex.importing import import_release
from biasindex.project import Project
from biasindex.project.companies import load_companies
from biasindex.store.store import Store
from biasindex.update import update
from biasindex.update.judge import stored_findings
from tests.crawl.web import Site
from tests.update.market import Market, page

FAILED = "FAILED"
NAMES = ("update", "import", "build")
BIASINDEX = (sys.executable, "-m", "biasindex")


@dataclass
class Job:
    """`redo` is the command through the Python API, and `look` is all that a reader could see."""

    arguments: tuple[str, ...]
    original: Path
    redo: Callable[[Project], object]
    look: Callable[[Project], object]

    def __post_init__(self) -> None:
        self.root = self.original.with_name("trial")
        self.reset()
        self.before = self.look(Project(self.root))
        with self.start() as process:
            self.cpu_ticks = run_until(process, math.inf)
        self.after = self.look(Project(self.root))
        self.listed = load_companies(Project(self.root))
        if self.before == self.after:
            raise SystemExit(f"{self.arguments[0]} changed nothing, so the drill would prove nothing.")

    def reset(self) -> None:
        shutil.rmtree(self.root, ignore_errors=True)
        shutil.copytree(self.original, self.root)

    def start(self, **options: object) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [*BIASINDEX, *self.arguments],
            cwd=self.root,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            **options,
        )

    def outcome(self, errors: str = "") -> str:
        """What is left must be wholly old or wholly new, and running again must finish the work."""
        project = Project(self.root)
        try:
            left = self.look(project)
            self.redo(project)
            mended = (self.look(project), load_companies(project)) == (self.after, self.listed)
        except BiasIndexError as error:
            return f"{FAILED}: {error}"
        if "Traceback" in errors or "Exception ignored" in errors:
            return f"{FAILED}: {errors[-1500:]}"
        if left not in (self.before, self.after) or not mended:
            return f"{FAILED}: {'a mixture was left' if mended else 'running again did not finish the work'}"
        return "left as it was" if left == self.before else "had finished"


def run_until(process: subprocess.Popen[str], cpu_ticks: float) -> int:
    """Waits until it has used this much CPU or ended. Unlike the clock, this holds on a busy machine."""
    used = 0
    while used < cpu_ticks and process.poll() is None:
        used = sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]))
        time.sleep(0.005)
    return used


@contextmanager
def job(name: str) -> Iterator[Job]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        root = Path(folder, "original")
        yield (
            _update(root, stack) if name == "update" else _import(root) if name == "import" else _build(root)
        )


def _update(root: Path, stack: ExitStack) -> Job:
    def serve(routes: dict[str, object]) -> Site:
        stack.callback((site := Site(routes)).stop)
        return site

    root.mkdir()
    market = Market(root, serve)
    sites = [market.add(name, pages=10) for name in ("acme", "bolt", "cog")]
    update(market.project, today=date(2026, 1, 5))
    for site in sites:
        site.routes |= {f"/vs/{number}": page(f"Rewritten {number}", 3) for number in range(8)}
    return Job(("update", "--accept"), root, lambda project: update(project, hold=False), _stored)


def _import(root: Path) -> Job:
    import_release(new_project(root), *write_release(root.with_name("first"), 10, 200))
    pages, companies = write_release(root.with_name("second"), 40, 3000)
    arguments = ("import", str(pages), "--companies", str(companies))
    return Job(arguments, root, lambda project: import_release(project, pages, companies), _stored)


def _build(root: Path) -> Job:
    project = judged_project(root, 40, 400)
    build_site(project, cards=False)
    (root / "_site" / "CNAME").write_text("index.example")
    (project.site / "site.toml").write_text('title = "Another title on every page"')
    return Job(("build", "--no-cards"), root, lambda project: build_site(project, cards=False), _published)


def _stored(project: Project) -> object:
    store = Store(project.data)
    return store.current_companies(), store.current_observations(), stored_findings(store)


def _published(project: Project) -> object:
    files = (path for path in (project.root / "_site").rglob("*") if path.is_file())
    return {path.relative_to(project.root): hashlib.sha256(path.read_bytes()).digest() for path in files}

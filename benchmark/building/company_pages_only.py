"""`biasindex build`, cut down to the files that Hugo writes. It still reads the store and ranks."""

import sys
from pathlib import Path

from biasindex.build.dossiers import dossiers
from biasindex.build.records import company_records, open_edition
from biasindex.project import Project
from biasindex.project.settings import load_settings
from biasindex.render import company_pages, workers
from biasindex.render.output import drafting
from biasindex.render.overview import Overview
from biasindex.render.templating import Templates


def main(root: Path, out: Path) -> None:
    project = Project.open(root)
    with (
        drafting(out) as draft,
        workers.company_writers() as writers,
        open_edition(project, load_settings(project), cards=False) as (index, site),
    ):
        overview = Overview([], [], index.rows("categories"), [], [], [], [], [])
        rows = dossiers(index, company_records(index, site), overview, [], {}, with_rivals_say=False)
        writers.write(Templates(site), draft, rows, company_pages.write_results)
        writers.finish(draft)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

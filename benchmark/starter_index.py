"""Write the starter index, data/runs, from its two sources and the companies of site/companies.yml.

python -m benchmark.starter_index --reference DIR

`python -m benchmark.starter_rankings` writes the list of self-ranking pages that this reads.
"""

import argparse
import csv
import hashlib
import json
import shutil
import tempfile
from datetime import date
from pathlib import Path

from biasindex import method
from biasindex.company import Company
from biasindex.importing import import_release
from biasindex.judge.verdict import SelfPromotion
from biasindex.project import Project
from biasindex.project.companies import load_companies
from biasindex.project.scaffold import init_project
from biasindex.store.records import CompanyResult, Observation, Run
from biasindex.store.schemas import table_of
from biasindex.store.store import Store
from biasindex.store.tables import self_promotion_columns, tables_of

ROOT = Path(__file__).parents[1]
SNAPSHOT_DAY = date(2027, 1, 2)
SCORES_CREDIT = (
    "Scores: benchmark figures published by The Bias Index (thebiasindex.com) under the MIT licence. "
    "Its maker, Whimsical, is one of the companies scored and competes with others."
)
RANKINGS_CREDIT = (
    "Self-ranking lists: found by our detector in WCXB’s 2026 snapshot of the web "
    "(Murrough Foley, CC BY 4.0)."
)


def write_with_our_categories(source: Path, target: Path, listed: dict[str, Company]) -> None:
    rows = list(csv.DictReader(source.read_text("utf-8").splitlines()))
    with target.open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, list(rows[0]))
        table.writeheader()
        table.writerows(row | {"category": listed[row["domain"]].category} for row in rows)


def add_self_ranking_pages(project: Project, rows: list[dict], listed: dict[str, Company]) -> None:
    """A snapshot run, which changes no total or standing of the companies that are already there."""
    store = Store(project.data)
    known = store.current_companies()
    companies, observations, verdicts = {}, [], []
    for row in rows:
        domain, key = row["domain"], hashlib.sha256(json.dumps(row).encode()).hexdigest()[:32]
        if domain not in known:
            companies[domain] = listed[domain]
        seen = {"text_hash": row["text_hash"], "skip_reason": method.SELF_PROMOTION_ONLY, "verdict_key": key}
        observations.append(Observation(domain, row["url"], SNAPSHOT_DAY, **seen))
        found = SelfPromotion(
            tuple(row["entries"]), row["own_position"], row["confidence"], row["brand_token"]
        )
        judge = {"judge": "detector", "model": "rules", "method_version": method.METHOD_VERSION}
        verdicts.append(
            {
                "verdict_key": key,
                "judged_on": SNAPSHOT_DAY,
                "imported": False,
                **judge,
                **self_promotion_columns(found),
            }
        )
    run = Run(
        SNAPSHOT_DAY,
        "snapshot",
        list(map(CompanyResult, companies.values())),
        observations,
        credit=RANKINGS_CREDIT,
    )
    with store.writing() as writer:
        writer.commit(tables_of(run) | {"verdicts": table_of("verdicts", verdicts)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--reference", type=Path, required=True, metavar="DIR", help="holds pages.csv and companies.csv"
    )
    reference = parser.parse_args().reference
    lines = (ROOT / "benchmark" / "starter" / "self_ranking.jsonl").read_text("utf-8").splitlines()
    listed = {company.domain: company for company in load_companies(Project(ROOT))}
    with tempfile.TemporaryDirectory() as folder:
        project = init_project(folder)
        companies = project.root / "companies.csv"
        write_with_our_categories(reference / "companies.csv", companies, listed)
        import_release(project, reference / "pages.csv", companies, credit=SCORES_CREDIT, sample=True)
        add_self_ranking_pages(project, [json.loads(line) for line in lines], listed)
        shutil.rmtree(ROOT / "data" / "runs", ignore_errors=True)
        shutil.copytree(project.data / "runs", ROOT / "data" / "runs")


if __name__ == "__main__":
    main()

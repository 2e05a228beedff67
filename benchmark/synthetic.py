"""Seeded, made-up indexes of any size. A few companies hold most of the pages, as real ones do."""

import csv
import random
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import accumulate
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from biasindex import method
from biasindex.company import Company
from biasindex.judge.verdict import Assessment, Evidence, JudgeIdentity, SelfPromotion, Verdict
from biasindex.project import Project
from biasindex.project.companies import add_companies
from biasindex.project.scaffold import init_project
from biasindex.store.records import CompanyResult, Observation, Run
from biasindex.store.store import Store
from biasindex.store.tables import tables_of

WEEKLY_CHANGE = 0.01
FIRST_DAY = date(2025, 1, 6)
SETTINGS = 'base_url = "https://index.example/"\ncontact = "editor@index.example"\n'
_JUDGE = JudgeIdentity("local", "synthetic")
_KINDS = ("credit", "exit", "admission", "specific", "vague")
_TEXT = (
    "teams plans reports boards exports pricing support offline mobile seats limits imports search audit "
    "history templates slower faster cheaper lacks offers needs suits small large every only without with"
)
_WORDS = _TEXT.split()


class Market:
    def __init__(self, companies: int, pages: int) -> None:
        self.random = random.Random(1)
        self.companies = [
            Company(
                domain=f"vendor{number}.example", company=f"Vendor{number}", category=f"market_{number % 20}"
            )
            for number in range(companies)
        ]
        weights = list(accumulate(1 / (number + 15) for number in range(companies)))
        self.slants = {company.domain: self.random.random() for company in self.companies}
        owners, rivals = (self.random.choices(self.companies, cum_weights=weights, k=pages) for _ in range(2))
        self.pages = list(zip(owners, rivals, strict=True))

    def address(self, number: int) -> tuple[str, str]:
        owner, rival = self.pages[number]
        slug = f"{owner.name}-vs-{rival.name}".lower()
        return (
            f"https://{owner.domain}/compare/{slug}/{number}",
            f"{owner.name} vs {rival.name}: which is best?",
        )

    def probabilities(self, domain: str) -> list[float]:
        def one() -> float:
            if self.random.random() < 0.12:
                return self.random.uniform(0.21, 0.79)
            return self.random.uniform(0, 0.2) + 0.8 * (self.random.random() < self.slants[domain])

        return [round(one(), 3) for _ in method.QUESTIONS]

    def judged(self, number: int) -> tuple[Observation, Verdict]:
        """A page with a quote under each answer."""
        owner, rival = self.pages[number]
        url, title = self.address(number)
        key = f"{self.random.getrandbits(128):032x}"
        evidence = {
            question: (Evidence(f"{rival.name} {' '.join(self.random.choices(_WORDS, k=14))}.", kind),)
            for question, kind in zip(method.QUESTION_KEYS, _KINDS, strict=True)
        }
        answers = dict(zip(method.QUESTION_KEYS, self.probabilities(owner.domain), strict=True))
        found = (
            SelfPromotion((owner.name, rival.name, "Cog"), 1, "high") if number % 20 == 0 else SelfPromotion()
        )
        seen = Observation(owner.domain, url, FIRST_DAY, title, "en", 200, text_hash=key, verdict_key=key)
        return seen, Verdict(
            key, _JUDGE, Assessment(method.COMPARISON, 0.99, answers, evidence, (rival.name,)), found
        )


def new_project(folder: Path) -> Project:
    project = init_project(folder)
    (project.site / "site.toml").write_text(SETTINGS)
    return project


def write_release(folder: Path, companies: int, pages: int) -> tuple[Path, Path]:
    """pages.csv and companies.csv, as `biasindex import` reads them."""
    market = Market(companies, pages)
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "companies.csv").open("w", newline="") as file:
        rows = [(company.domain, company.name, company.category) for company in market.companies]
        csv.writer(file).writerows([("domain", "company", "category"), *rows])
    with (folder / "pages.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(
            (
                "domain",
                "url",
                "title",
                "page_type",
                *method.QUESTION_KEYS,
                "methodology",
                "model",
                "classified_at",
            )
        )
        for number, (owner, _) in enumerate(market.pages):
            answers = market.probabilities(owner.domain)
            writer.writerow(
                (
                    owner.domain,
                    *market.address(number),
                    method.COMPARISON,
                    *answers,
                    "v8",
                    "gpt-6-luna",
                    FIRST_DAY,
                )
            )
    return folder / "pages.csv", folder / "companies.csv"


def judged_project(folder: Path, companies: int, pages: int, weeks: int = 1) -> Project:
    """Every page has evidence. After the first week, a share of the pages is rewritten each week."""
    project, market = new_project(folder), Market(companies, pages)
    add_companies(project, market.companies)
    results = [CompanyResult(company) for company in market.companies]
    current: pa.Table | None = None
    for week in range(weeks):
        day = FIRST_DAY + timedelta(weeks=week)
        numbers = market.random.sample(range(pages), int(pages * WEEKLY_CHANGE)) if week else range(pages)
        parts = list(_in_batches(market, list(numbers), day))
        seen, verdicts = (
            pa.concat_tables(part[name] for part in parts) for name in ("observations", "verdicts")
        )
        if current is not None:
            unchanged = pc.invert(pc.is_in(current["url"], seen["url"].combine_chunks()))
            seen = pa.concat_tables([current.filter(unchanged), seen])
        current = seen
        with Store(project.data).writing() as writer:
            writer.commit(
                tables_of(Run(day, "update", results)) | {"observations": seen, "verdicts": verdicts}
            )
    return project


def _in_batches(market: Market, numbers: list[int], day: date) -> Iterator[dict[str, pa.Table]]:
    for start in range(0, len(numbers), 10_000):
        judged = [market.judged(number) for number in numbers[start : start + 10_000]]
        yield tables_of(
            Run(
                day,
                observations=[seen for seen, _ in judged],
                verdicts=[(verdict, day) for _, verdict in judged],
            )
        )

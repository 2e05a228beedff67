"""Made-up indexes with exact verdicts, written through the real store."""

import hashlib
import json
from dataclasses import dataclass, field
from datetime import date, timedelta

import yaml
from bs4 import BeautifulSoup

from biasindex import method
from biasindex.build import build_site
from biasindex.company import Company
from biasindex.judge.verdict import Assessment, Evidence, JudgeIdentity, SelfPromotion, Verdict
from biasindex.project.companies import current_list
from biasindex.project.corrections import load_corrections
from biasindex.project.scaffold import init_project
from biasindex.rank.index import open_index
from biasindex.store.records import CompanyResult, Observation, Run
from biasindex.store.store import Store
from biasindex.store.tables import tables_of

FIRST_DAY = date(2026, 9, 7)
JUDGE = JudgeIdentity("chat", "test-model", "1")
ODDS = {"Y": 0.93, "n": 0.06, "?": 0.5}


def week(number):
    return FIRST_DAY + timedelta(weeks=number)


@dataclass
class Page:
    """`answers` is a letter a question (Y, n or ?), or five probabilities."""

    path: str
    answers: object = "nnnnn"
    title: str | None = None
    text: str = ""
    page_type: str = method.COMPARISON
    sure: float = 0.99
    skip: str | None = None
    last_read: date | None = None
    rivals: tuple = ()
    evidence: dict = field(default_factory=dict)
    promotion: SelfPromotion = field(default_factory=SelfPromotion)
    judge: JudgeIdentity = JUDGE
    withheld: dict = field(default_factory=dict)
    stated: dict = field(default_factory=dict)
    group: str | None = None
    truncated: bool = False
    seen_in_browser: bool | None = None
    final_url: str | None = None


def pages(*answers, **options):
    return [Page(f"/vs/{number}", each, **options) for number, each in enumerate(answers)]


def digest(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def run_of(day, market):
    """`market` maps a domain, Company or CompanyResult to its pages."""
    run = Run(day)
    for owner, listed in market.items():
        company = Company(domain=owner) if isinstance(owner, str) else owner
        result = company if isinstance(company, CompanyResult) else CompanyResult(company)
        run.companies.append(result)
        for page in listed:
            domain = result.company.domain
            seen = Observation(
                domain,
                f"https://{domain}{page.path}",
                FIRST_DAY,
                page.title,
                skip_reason=page.skip,
                seen_in_browser=page.seen_in_browser,
                final_url=page.final_url,
            )
            if not page.skip:
                text_hash = digest(seen.url, page.text or page.answers)
                key = digest(text_hash, page.judge, page.answers, page.page_type)
                odds = dict(zip(method.QUESTION_KEYS, [ODDS.get(a, a) for a in page.answers], strict=True))
                assessment = Assessment(
                    page.page_type, page.sure, odds, page.evidence, page.rivals, page.withheld, page.stated
                )
                run.verdicts.append((Verdict(key, page.judge, assessment, page.promotion), day))
                seen = seen._replace(
                    text_hash=text_hash,
                    verdict_key=key,
                    last_read=page.last_read,
                    text_group=page.group,
                    truncated=page.truncated,
                )
            run.observations.append(seen)
    return run


class Market:
    def __init__(self, folder):
        self.project = init_project(folder)
        self.store = Store(self.project.data)
        self.site = self.project.root / "_site"
        self.weeks = 0

    def run(self, market, day=None):
        return self.commit(run_of(day or week(self.weeks), market))

    def commit(self, run):
        with self.store.writing() as writer:
            writer.commit(tables_of(run))
        self.weeks += 1
        return self.list(*(each.company for each in self.store.current_companies().values() if each.listed))

    def list(self, *companies):
        entries = [company.model_dump(mode="json", exclude_defaults=True) for company in companies]
        return self.write("site/companies.yml", yaml.safe_dump(entries))

    def write(self, name, text):
        path = self.project.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return self

    def rows(self, query, **options):
        listed = current_list(self.project)
        with open_index(self.store, load_corrections(self.project), listed=listed, **options) as index:
            return index.rows(query)

    def companies(self, **options):
        return {row["domain"]: row for row in self.rows("leaderboard", **options)}

    def build(self, cards=False, **options):
        return build_site(self.project, cards=cards, **options)

    def json(self, name):
        return json.loads((self.site / name).read_bytes())

    def soup(self, path):
        return soup(self.site / path / "index.html")

    def text(self, path):
        return " ".join(self.soup(path).main.get_text(" ").split())


def soup(path):
    return BeautifulSoup(path.read_text("utf-8"), "lxml")


def files_of(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def showcase(folder):
    """Three weeks in which every part of the site has something to show."""
    names = ("Acme", "Bolt", "Cog", "Dyno", "Echo", "Fern", "Gate", "Husk")
    acme, bolt, cog, dyno, echo, fern, gate, husk = (
        Company(
            domain=f"{name.lower()}.example",
            company=name,
            category="crm" if name < "E" else "help_desk",
            aliases=(f"get{name.lower()}.example",),
            product_names=(f"{name} Inbox",),
        )
        for name in names
    )
    sneer = {
        "best_at_everything": (Evidence("Bolt is quick to learn, but Acme is quicker still.", "taken_back"),),
        "vague_attacks": (Evidence("Bolt feels clunky and dated.", "vague"),),
        "uneven_scrutiny": (Evidence("No", "specific", "Offline mode", "Bolt"),),
    }
    candour = {
        "best_at_everything": (
            Evidence("Acme has the deeper reports.", "credit"),
            Evidence("Forecasts | No | Yes", "credit", column="Feature | Bolt | Acme"),
        ),
        "no_honest_exit": (Evidence("Choose Acme if you run several sales teams.", "exit"),),
        "no_admitted_weakness": (Evidence("We have no phone app yet.", "admission"),),
    }
    first = SelfPromotion(("Acme", "Bolt", "Cog"), 1, "high", "acme")

    switch = Page(
        "/switch", [*"YYYn", None], "Switch to Acme", withheld={"uneven_scrutiny": "doubtful_passage"}
    )

    def market(number):
        reformed = number == 2
        return {
            acme: [
                Page("/vs/bolt", "YYYYY", "Acme vs Bolt", rivals=("Bolt",), evidence=sneer),
                Page("/best-crms", "YY?nY", "The 3 best CRMs", rivals=("Bolt", "Cog"), promotion=first),
                Page(
                    "/vs/cog",
                    "YnYnY",
                    "Acme vs Cog",
                    rivals=("Cog Inbox",),
                    last_read=week(1) if reformed else None,
                ),
                *([switch] if number else []),
                Page("/plans", title="Compare our plans", page_type="own_products"),
                Page("/vs/app", skip="empty_shell"),
            ],
            bolt: [
                Page("/vs/acme", "nnnnn", "Bolt vs Acme", rivals=("Acme",), evidence=candour),
                *pages("nnYnn", "nn?nn"),
            ],
            cog: [
                Page(
                    "/vs/acme",
                    "nnnnn" if reformed else "YYYnY",
                    "Cog vs Acme",
                    evidence=candour if reformed else {},
                ),
                *pages("nnYn?", "nnYn?"),
            ],
            dyno: [
                *pages("YnYnn", "nnYnY", "nYnnY"),
                Page("/vs/3", "YYYYn", skip="gone" if number else None),
            ],
            echo: pages("YYYYY"),
            fern: pages("?????", "??nnn", "nnnnn"),
            CompanyResult(gate, "unreachable"): [],
            husk: [Page("/kanban-vs-scrum", page_type="educational")],
        }

    made = Market(folder).run(market(0)).run(market(1)).run(market(2))
    made.write(
        "site/site.toml",
        'title = "CRM Watch"\npublisher = "Example Press"\ncontact = "editor@press.example"\n'
        'disclosure = "We sell nothing in this market."\nbase_url = "https://press.example/watch/"\n',
    )
    made.write(
        "site/corrections.yml",
        "- url: https://acme.example/vs/cog\n  uneven_scrutiny: no\n"
        f"  reason: Its table lists two drawbacks of Acme.\n  date: {week(1)}\n",
    )
    return made

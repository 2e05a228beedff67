"""A project whose companies are loopback sites, and a judge that does as each page tells it."""

import re
from datetime import date, timedelta

import yaml

from biasindex import method
from biasindex.errors import JudgeStopped, PageUnjudged
from biasindex.judge.interface import Usage
from biasindex.judge.verdict import Assessment, JudgeIdentity
from biasindex.project import Project
from biasindex.store.store import Store
from biasindex.update import update
from tests.crawl.web import Reply, urlset

FIRST_DAY = date(2027, 1, 4)
_FILLER = (
    "Acme and Bolt both plan the work of a team, and this page says how they differ from each other. " * 3
)


def page(title, flags=0, note="", tagged=True):
    body = (
        f'<html lang="en"><title>{title}</title><main><p>{_FILLER} It earns {flags} flags. {note}</p></main>'
    )
    return Reply(body, headers={"ETag": f'"{title}-{flags}-{len(note)}"'} if tagged else {})


class ObedientJudge:
    concurrency = 1

    def __init__(self, model="one"):
        self.identity = JudgeIdentity("test", model)
        self.usage = Usage()
        self.titles = []

    def assess(self, document, publisher):
        self.titles.append(document.title)
        for word, error in {"FAIL": PageUnjudged, "STOP": JudgeStopped, "CRASH": ZeroDivisionError}.items():
            if word in document.markdown:
                raise error(f"told to {word}")
        flags = int(re.search(r"earns (\d) flags", document.markdown)[1])
        probabilities = {key: float(place < flags) for place, key in enumerate(method.QUESTION_KEYS)}
        return Assessment(
            "educational" if "LESSON" in document.markdown else method.COMPARISON, 1, probabilities
        )


class Market:
    def __init__(self, root, serve):
        self.project = Project(root)
        self.project.site.mkdir()
        (self.project.site / "site.toml").write_text("[crawl]\ndelay_seconds = 0\n")
        self.store = Store(self.project.data)
        self.judge = ObedientJudge()
        self.listed = {}
        self.sites = []
        self._serve = serve

    def add(self, name, pages=3, flags=0):
        routes = {f"/vs/{number}": page(f"{name} {number}", flags) for number in range(pages)}
        site = self._serve(routes | {"/sitemap.xml": urlset("/about", *routes)})
        self.listed[name] = {"domain": f"{name}.example", "hosts": [site.origin]}
        self.sites.append(site)
        self.save()
        return site

    def save(self):
        (self.project.site / "companies.yml").write_text(yaml.safe_dump(list(self.listed.values())))

    def run(self, week=0, **options):
        self.save()
        self.judge.titles.clear()
        for site in self.sites:
            site.requests.clear()
        return update(self.project, judge=self.judge, today=FIRST_DAY + timedelta(weeks=week), **options)

    def pages(self, name="acme"):
        seen = (each for each in self.store.current_observations() if each.domain == f"{name}.example")
        return {"/" + each.url.split("/", 3)[3]: each for each in seen}

    def company(self, name="acme"):
        return self.store.current_companies()[f"{name}.example"]

    def rows(self, table):
        with self.store.connect() as database:
            return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]

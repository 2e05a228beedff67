"""A project whose companies are loopback sites, and a judge that does as each page tells it."""

import random
import re
import zlib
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
GERMAN = "<html lang='de'><p>" + "Das ist ein Vergleich, und er sagt nicht mehr als die anderen Seiten. " * 6
_WORDS = """teams plan their work with boards reports and shared calendars while managers follow
every project through simple charts that show which people have time for another task this week""".split()


def page(title, flags=0, note="", tagged=True, head="", text=None):
    """Pages have the same prose when they have the same `text`, which is the title unless given."""
    prose = " ".join(random.Random(text or title).choices(_WORDS, k=80))
    body = f"<main><p>Here is how {prose}. It earns {flags} flags. {note}</p></main>"
    body = f'<html lang="en"><title>{title}</title>{head}{body}'
    return Reply(body, headers={"ETag": f'"{zlib.crc32(body.encode())}"'} if tagged else {})


def standing(summary, name="acme"):
    return next(row.after.standing for row in summary.reviews if row.domain == f"{name}.example")


def listing(site, pages):
    """Serves these pages too, and makes the sitemap list every page that the site has."""
    site.routes |= pages
    site.routes["/sitemap.xml"] = urlset(*(path for path in site.routes if path not in ("/", "/sitemap.xml")))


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
        if not (earned := re.search(r"earns (\d) flags", document.markdown)):
            return Assessment("other", 1, {})
        flags = int(earned[1])
        probabilities = {key: float(place < flags) for place, key in enumerate(method.QUESTION_KEYS)}
        page_type = "educational" if "LESSON" in document.markdown else method.COMPARISON
        return Assessment(page_type, 0.6 if "UNSURE" in document.markdown else 1, probabilities)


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

"""A small market with something in every part of the queue, and a held run."""

import re
import shutil

import httpx
from bs4 import BeautifulSoup

from biasindex import method
from biasindex.judge.interface import Usage
from biasindex.judge.verdict import Assessment, Evidence, JudgeIdentity
from biasindex.project import Project
from tests.site.market import ODDS
from tests.update.market import Market, listing, page

MARKUP = "&lt;img src=x onerror=window.hit=1&gt; *costs* $5 {x} & [more]."
TABLE = (
    "<table><tr><th>Feature<th>Ours<th>Rival<tr><td>Phone app<td>No<td>Yes<tr><td>Export<td>Yes<td>No</table>"
)
BODY = f"Our rival is clunky. Large teams should pick our rival. See {MARKUP}</p>{TABLE}<p>"
RANKING = "".join(
    f"<h2>{place}. {name}</h2><p>{name} is a planning tool with boards and reports.</p>"
    for place, name in enumerate(("Acme", "Bolt", "Cog"), 1)
)
FIRST_WEEK = {
    "acme": ("YYYYY", "YYY?n", "YYYnn", "nnnnn"),
    # One flag fewer, and it is a fair player.
    "bolt": ("YYnYn", "Ynnnn", "nnnnn"),
}


class ScriptedJudge:
    """Answers as the page says, or as `changes` has it."""

    concurrency = 1

    def __init__(self, model="first", changes=None):
        self.identity = JudgeIdentity("test", model)
        self.usage = Usage()
        self.changes = changes or {}
        self.titles = []

    def assess(self, document, publisher):
        self.titles.append(document.title)
        letters = self.changes.get(document.title) or re.search(r"Say (\S{5})", document.markdown)[1]
        odds = {key: ODDS[letter] for key, letter in zip(method.QUESTION_KEYS, letters, strict=True)}
        evidence = {
            "vague_attacks": (Evidence("Our rival is clunky.", "vague"),),
            "uneven_scrutiny": (Evidence("Export | Yes | No", "specific", "", "Feature | Ours | Rival"),),
        }
        page_type = "educational" if "LESSON" in document.markdown else method.COMPARISON
        return Assessment(page_type, 0.6 if "UNSURE" in document.markdown else 1, odds, evidence)


def saying(title, letters, more=""):
    return page(title, note=f"Say {letters} now. {BODY}{more}")


class Desk(httpx.Client):
    """Asks the desk's server as its pages do."""

    def __init__(self, address):
        super().__init__(base_url=address, trust_env=False, timeout=60)

    def read(self, path="/", **query):
        return BeautifulSoup(self.get(path, params=query).text, "lxml")

    def queue(self, **query):
        items = self.read(**query).select("#queue .item")
        return [(item["class"][-1], item.contents[0].strip()) for item in items]

    def verdict_of(self, url):
        return self.read(url=url).select_one("#item")["data-verdict"]

    def decide(self, url, **decision):
        return self.post("/decide", json={"url": url, "verdict_key": self.verdict_of(url)} | decision).json()


class Office:
    def __init__(self, folder, serve):
        market = Market(folder, serve)
        market.judge = ScriptedJudge()
        self.sites = {name: market.add(name, pages=0) for name in FIRST_WEEK}
        for name, answers in FIRST_WEEK.items():
            market.listed[name] |= {"company": name.title(), "product_names": [name.title()]}
            listing(
                self.sites[name],
                {f"/vs/{at}": saying(f"{name} {at}", each) for at, each in enumerate(answers)},
            )
        others = {
            "/vs/unsure": saying("unsure", "YYYYY", "UNSURE"),
            "/vs/lesson": saying("lesson", "nnnnn", "LESSON"),
        }
        listing(
            self.sites["acme"], others | {"/best-tools": saying("The best planning tools", "nnnnn", RANKING)}
        )
        market.run(-10)
        listing(self.sites["acme"], {"/vs/new": saying("new", "YYnnn")})
        market.run(-9, hold="always")
        self.root = folder

    def copy(self, folder):
        return Project(shutil.copytree(self.root, folder / "project"))

    def url(self, name, path):
        return f"{self.sites[name].origin}/vs/{path}"

"""Built sites. They are shared, so tests only read them."""

import pytest

from biasindex.build import build_site
from biasindex.company import Company
from biasindex.judge.verdict import Evidence, SelfPromotion
from biasindex.project.scaffold import init_project
from tests.site.market import Market, Page, pages, showcase

HOSTILE = (
    '=cmd|"></script></svg>]]><img src=x onerror=window.hit=1><script>window.hit=1</script>{{7*7}}\x1b[2J'
)


@pytest.fixture
def market(tmp_path):
    return Market(tmp_path / "project")


@pytest.fixture(scope="session")
def shown(tmp_path_factory):
    made = showcase(tmp_path_factory.mktemp("showcase"))
    made.build(cards=True)
    return made


@pytest.fixture(scope="session")
def starter(tmp_path_factory):
    return build_site(init_project(tmp_path_factory.mktemp("starter"), starter=True)).folder


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    """Markup, a formula and a terminal escape in every field that a vendor or publisher controls."""
    made = Market(tmp_path_factory.mktemp("hostile"))
    evil = Company(domain="evil.example", company=HOSTILE, category=f"../{HOSTILE}", product_names=("Evil",))
    fair = Company(domain="fair.example", company=f"{HOSTILE} too", product_names=("Fair",))
    quotes = {"vague_attacks": (Evidence(HOSTILE, "vague", HOSTILE, HOSTILE),)}
    first = SelfPromotion((HOSTILE, "B", "C"), 1, "high", HOSTILE)
    for answers in ("YYYnY", "YYYYY"):
        page = Page(
            '/"><script>window.hit=1</script>?a=1&b',
            answers,
            HOSTILE,
            rivals=("Fair",),
            evidence=quotes,
            promotion=first,
        )
        made.run({evil: [page, *pages("YYYYY", "YYYYY", title=HOSTILE)], fair: pages(*["nnnnn"] * 3)})
    typed = HOSTILE.replace("\x1b", "")
    settings = "".join(f"{key} = '{typed}'\n" for key in ("title", "publisher", "disclosure", "notice"))
    made.write("site/site.toml", settings + 'contact = "editor@press.example"\n')
    made.write(
        "site/corrections.yml",
        f"- url: https://evil.example/vs/0\n  vague_attacks: no\n  reason: '{typed}'\n  date: 2026-09-20\n",
    )
    made.build(cards=True)
    return made

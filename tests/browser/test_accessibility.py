import pytest
from axe_playwright_python.sync_playwright import Axe

PATHS = (
    *(
        "",
        "companies/",
        "categories/crm/",
        "ranks-itself-first/",
        "changes/",
        "methodology/",
        "about/",
        "bot/",
    ),
    *("acme.example/", "bolt.example/", "gate.example/", "cog.example/history/", "acme.example/results/"),
    *("acme.example/vs/bolt.example/", "404.html", "bolt.example/rivals-say/", "for-vendors/", "data/"),
)


def faults(page, path):
    page.goto(page.base + path)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    found = Axe().run(page).response["violations"]
    too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [(path, fault["id"], fault["nodes"][0]["html"]) for fault in found] + [
        (path, "scrolls sideways")
    ] * too_wide


@pytest.mark.parametrize(("width", "theme"), [(360, "dark"), (1280, "light")])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(visit, shown, width, theme):
    page = visit(shown.site, width=width, color_scheme=theme, bypass_csp=True)
    assert [fault for path in PATHS for fault in faults(page, path)] == []


@pytest.mark.parametrize(("width", "theme"), [(360, "light"), (1280, "dark")])
def test_the_same_on_the_starter_site(visit, starter, width, theme):
    page = visit(starter, width=width, color_scheme=theme, bypass_csp=True)
    assert [
        fault for path in ("", "companies/", "miro.com/", "methodology/") for fault in faults(page, path)
    ] == []

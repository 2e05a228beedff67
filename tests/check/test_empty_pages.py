import pytest

from biasindex.check import apply_gate, check_page, check_text
from biasindex.errors import PageUnjudged
from tests.check.scripted import ScriptedJudge, write_page
from tests.crawl.web import Site
from tests.rendering.pages import OPENING, drawing, javascript, shell

APP = drawing(OPENING)


def test_a_fetched_shell_is_drawn_and_what_it_lacked_is_doubt(with_browser):
    with Site(
        {"/vs": shell("/app.js"), "/app.js": javascript(f"{APP} fetch('/rows')"), "/rows": 500}
    ) as site:
        judge = ScriptedJudge(page_type="other")
        result = check_page(f"{site.origin}/vs", publisher="Acme", judge=judge, allow_private=True)
    assert result.page_type == "other"
    assert "/rows: Could not be fetched" in result.warnings[0]
    assert not apply_gate(result, 5).passed


def test_a_saved_shell_gets_the_scripts_in_its_own_folder(with_browser, tmp_path):
    (tmp_path / "dist").mkdir()
    write_page(tmp_path, "outside.js", "root.remove()")
    write_page(tmp_path / "dist", "app.js", APP)
    page = write_page(
        tmp_path / "dist", "index.html", shell("app.js") + '<script src="..%2Foutside.js"></script>'
    )
    assert check_page(page, publisher="Acme", judge=ScriptedJudge()).red_flags == 2


@pytest.mark.parametrize(("choice", "cause"), [("off", "is off"), ("/no/chrome", "which is no program")])
def test_without_a_browser_a_shell_says_why_it_is_unread(monkeypatch, choice, cause):
    monkeypatch.setenv("BIASINDEX_BROWSER", choice)
    with pytest.raises(PageUnjudged, match=f"empty_shell.*{cause}"):
        check_text(shell("app.js"), judge=ScriptedJudge())

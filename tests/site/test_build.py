"""How a build treats its output folder, and what a publisher can change."""

import re

import pytest

from biasindex.errors import InputError
from biasindex.render import cards
from tests.site.market import files_of, pages


@pytest.fixture
def built(market):
    market.run({"acme.example": pages("YYYYY", "Ynnnn", "nnnnn"), "bolt.example": pages("nnnnn")}).build()
    return market


def test_the_same_data_gives_the_same_bytes_from_the_command_and_the_api(shown, cli, tmp_path):
    assert cli("build", "--project", shown.project.root, "--out", tmp_path / "again").returncode == 0
    assert files_of(tmp_path / "again") == files_of(shown.site)


def test_a_rebuild_rewrites_only_what_changed(built):
    def stamps():
        return {
            path: (path.stat().st_ino, path.stat().st_mtime_ns)
            for path in built.site.rglob("*.*")
            if path.is_file()
        }

    before = stamps()
    assert built.build().files_changed == 0
    assert stamps() == before
    built.run({"acme.example": pages("YYYYY")}).build()
    assert stamps()[built.site / "assets/base.css"] == before[built.site / "assets/base.css"]
    assert stamps()[built.site / "acme.example.json"] != before[built.site / "acme.example.json"]


def test_a_card_is_drawn_only_when_its_figures_change(built, monkeypatch):
    # With one core the build stays in this process, where the drawing can be watched.
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0}, raising=False)
    built.build(cards=True)
    drawn, draw = [], cards._draw
    monkeypatch.setattr(
        cards, "_draw", lambda card, digest: drawn.append(card.headline) or draw(card, digest)
    )
    built.run({"acme.example": pages("YYYYY", "YYnnn", "nnnnn")}).build(cards=True)
    assert drawn == ["acme.example", "How fair are comparison pages?"]
    built.build(cards=False)
    assert not list(built.site.rglob("*.png")) and not built.soup("").select("[property='og:image']")


def test_stale_files_go_and_other_peoples_stay(built):
    built.write("site/static/old/notes.txt", "ours").build()
    built.write("_site/.git/HEAD", "theirs").write("_site/CNAME", "index.example")
    (built.project.site / "static/old/notes.txt").unlink()
    built.build()
    assert not (built.site / "old").exists()
    assert (built.site / ".git/HEAD").read_text() == "theirs" and (built.site / "CNAME").exists()


@pytest.mark.parametrize("out", ["mine", ".", "site/static/out", "data"])
def test_a_folder_that_it_did_not_create_is_refused(built, out):
    before = files_of(built.write("mine/thesis.txt", "years of work").project.root)
    with pytest.raises(InputError, match="--out"):
        built.build(out=built.project.root / out)
    assert before.items() <= files_of(built.project.root).items()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("templates/company.html", "\n\n{{ company.nmae }}", r"company.html, line 3: .*nmae"),
        ("site/content/about.md", "# About\n{{ method.NOPE }}", r"about.md, line 2"),
    ],
)
def test_a_failed_build_names_the_cause_and_leaves_the_last_site(built, cli, name, text, message):
    before = files_of(built.site)
    built.run({"acme.example": []}).write(name, text)
    result = cli("build", "--no-cards", cwd=built.project.root)
    assert result.returncode == 2 and re.search(message, result.stderr), result.stderr
    assert files_of(built.site) == before


def test_templates_assets_and_content_are_overridden_file_by_file(built):
    built.write("templates/404.html", "Lost, at {{ site.title }}").write("templates/assets/base.css", "p{}")
    built.write(
        "site/content/Our Team.md", "# Team\n\nFlags count from {{ method.YES_AT }}. <b>x</b> [m](/bot/)"
    ).build()
    assert built.soup("our-team").find("a", string="m")["href"] == "../bot/"
    assert (built.site / "404.html").read_text() == "Lost, at Comparison Audit"
    assert (built.site / "assets/base.css").read_text() == "p{}" and (built.site / "assets/site.js").exists()
    assert built.text("our-team") == "Team Flags count from 0.8. <b>x</b> m"


def test_the_methodology_takes_its_thresholds_from_the_code(built, monkeypatch):
    monkeypatch.setattr("biasindex.method.MIN_SCORED_PAGES", 7)
    built.build()
    assert "fewer than 7 scored pages" in built.text("methodology")
    assert built.json("acme.example.json")["standing"] == "too_few_pages"


def test_a_template_gets_jinjas_own_meaning_of_items(built):
    built.write("templates/404.html", '{% set row = {"items": 1} %}{{ row.items() | list | length }}').build()
    assert (built.site / "404.html").read_text() == "1"


def test_hidden_content_is_ignored_and_a_linked_static_folder_is_copied(built):
    built.write("site/content/._about.md", "{{").write("site/content/.draft.md", "# Secret")
    built.write("elsewhere/logo.svg", "<svg/>").write("site/static/.well-known/a.txt", "a")
    (built.project.site / "static/art").symlink_to(built.project.root / "elsewhere")
    built.build()
    assert (built.site / "art/logo.svg").is_file() and (built.site / ".well-known/a.txt").is_file()
    assert not (built.site / "draft").exists()
    (built.project.site / "static/loop").symlink_to(built.project.site)
    with pytest.raises(InputError, match="Remove the link"):
        built.build()


def test_reading_pages_in_slices_changes_nothing(shown, tmp_path, monkeypatch):
    monkeypatch.setattr("biasindex.rank.index._PAGES_A_SLICE", 5)
    assert files_of(shown.build(cards=True, out=tmp_path / "sliced").folder) == files_of(shown.site)

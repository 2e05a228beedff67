"""The gate as a writer meets it: folders, lines, advice, annotations, the hook and the action."""

import json
import os
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from biasindex.check import apply_gate, check_page
from biasindex.check.quote_lines import QuoteLocator
from biasindex.check.report import page_report
from biasindex.judge.verdict import Evidence
from tests.check.scripted import ROUNDUP, ScriptedJudge, write_page

ROOT = Path(__file__).parents[2]
GATE = ("--publisher", "Ledgerly", "--max-flags", "1")
TAKEN_BACK = Evidence("Boltly has lovely templates.", "taken_back")
VAGUE = Evidence("Boltly is 100% clunky, and stuck in the past.", "vague")
ADMISSION = Evidence("Ledgerly has no payroll.", "admission")
ROW = Evidence("Phone app | Yes | No", "specific", column="Feature | Ledgerly | Boltly")
DRAFT = """---
title: Ledgerly vs Boltly
description: Boltly has lovely templates.
---

Ledgerly keeps the books of small firms, and sends their invoices. Phone app users love it.

[Boltly](https://boltly.example/a) has *lovely*
templates. But ours are better. Ledgerly has no payroll.

Boltly is 100% clunky, and stuck in the past.

| Feature | Ledgerly | Boltly |
| --- | --- | --- |
| Phone app | Yes | No |
"""
CHANGELOG = "# Version 2.1\n\n- Fixed a crash in Safari.\n- Exports are faster than before.\n"


def blatant(odds=(0.9,) * 5, **script):
    evidence = {"best_at_everything": (TAKEN_BACK,), "vague_attacks": (VAGUE,), "uneven_scrutiny": (ROW,)}
    return ScriptedJudge(odds, **{"evidence": evidence} | script)


@pytest.fixture
def draft(run, tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    monkeypatch.setattr("biasindex.check.checker.open_judge", lambda *_: blatant())
    (tmp_path / "blog").mkdir()
    write_page(tmp_path / "blog", "a,b.md", DRAFT)
    return Path("blog/a,b.md")


def test_a_folder_is_checked_with_progress_and_a_tally(run, draft):
    for folder in ("news", ".cache", "node_modules"):
        Path("blog", folder).mkdir()
        write_page(Path("blog", folder), "2.1.MDX", CHANGELOG)
    write_page(Path("blog"), "logo.svg", "<svg/>")
    Path("blog/news/again").symlink_to("..")
    code, out, err = run("blog", *GATE, "--json")
    judged, skipped = map(json.loads, out.splitlines())
    assert (code, judged["red_flags"], list(skipped)) == (1, 5, ["id", "url", "skipped"])
    assert "[2/2] blog/news/2.1.MDX\nskipped: " in err
    assert err.endswith("2 pages: 1 failed, 1 skipped.\n")


def test_a_comparison_in_a_format_that_is_not_read_is_no_pass(run):
    Path("src/vs").mkdir(parents=True)
    for name, text in (("vs/boltly.astro", "<Page />"), ("a.tsx", "Ledgerly vs Boltly"), ("nav.tsx", "Home")):
        write_page(Path("src"), name, text)
    for name in ("vs/page.js", "vs/bundle.js", "LedgerlyVsBoltly.vue"):
        write_page(Path("src"), name, "<Page />")
    code, _, err = run("src", *GATE)
    assert code and "boltly.astro: it may be a comparison" in err and err.endswith("4 pages: 4 failed.\n")


def test_a_folder_without_pages_is_no_pass(run):
    Path("empty").mkdir()
    code, _, err = run("empty", *GATE)
    assert (code, "empty: it holds no Markdown" in err) == (2, True)


@pytest.mark.parametrize(
    ("name", "text", "skipped"),
    [
        ("post.md", CHANGELOG, True),
        ("post.md", "# Fixes\n\nFixed a date comparison.", True),
        ("changelog.md", CHANGELOG * 9, True),
        ("post.md", "# Sending an invoice\n\n" + "The menu lists the customers. " * 9, True),
        ("post.md", "# Ledgerly vs Boltly\n\nTo be written.", False),
        ("boltly-alternative.md", "Soon.", False),
        ("changelog.md", CHANGELOG * 9 + "\nUnlike Boltly, it works.", False),
        ("post.md", "# Hello\n\n" + "Ledgerly is quick. Boltly is a slow mess. " * 9, False),
        ("post.md", "# Hello\n\n" + "Ledgerly is quick. They are a slow mess. " * 9, False),
        ("post.md", "# Hello\n\n| | Us | Them |\n|-|-|-|\n| Fast | Yes | No |", False),
        ("post.mdx", "import {rows} from './rows'\n\n# Hello\n\n<ComparisonTable rows={rows} />", False),
        ("compare/boltly.md", "Boltly is slow. Pick Ledgerly.", False),
        ("vs/boltly/index.mdx", "import data from './data.json'\n\n<Page data={data} />", False),
        ("boltly.md", "---\ntitle: Boltly\nlayout: compare\n---\n", False),
        ("about.md", "---\ntitle: About us\nlayout: team\n---\n", True),
        ("compare/_index.md", "---\ntitle: Compare Ledgerly\n---\n", True),
        ("vs/old/index.html", '<html><meta http-equiv="refresh" content="0; url=/vs/new/">', True),
        ("why.md", "# Why we redid exports\n\nThey were slow. Try Ledgerly today.", True),
    ],
    ids=range(18),
)
def test_only_what_is_plainly_no_comparison_is_skipped(run, draft, name, text, skipped):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    code, _, err = run(str(write_page(Path(), name, text)), *GATE)
    assert (code, "skipped: " in err) == (0 if skipped else 1, skipped)


def test_a_table_that_could_not_be_read_fails_with_its_cause(run, draft):
    text = f"{ROUNDUP}\nexport const rows = load()\n\n<ComparisonTable rows={{rows}} />\n"
    code, _, err = run(str(write_page(Path(), "draft.mdx", text)), "--publisher", "Acme", "--max-flags", "5")
    assert (code, "rows" in err) == (1, True)


@pytest.mark.parametrize("page_type", ["competitor_comparison", "third_party_comparison", "other"])
@pytest.mark.parametrize(
    "names",
    [
        {"publisher": "Ledgerley"},
        {"url": "https://ledgerley.example/vs"},
        {"publisher": "Boltly", "products": ["Ledgerley"]},
    ],
)
def test_a_misspelt_name_fails_with_the_nearest_spelling(draft, names, page_type):
    outcome = apply_gate(check_page(draft, judge=blatant(page_type=page_type), **names), 5)
    assert not outcome.passed
    assert "Did you mean 'Ledgerly'?" in outcome.reason


@pytest.mark.parametrize(("page_type", "passes"), [("third_party_comparison", False), ("other", True)])
def test_a_comparison_that_never_names_the_publisher_fails(draft, page_type, passes):
    result = check_page(draft, publisher="Quillon", judge=blatant(page_type=page_type))
    assert apply_gate(result, 5).passed is passes


def test_a_draft_whose_end_was_not_read_fails(draft):
    assert not apply_gate(replace(check_page(draft, publisher="Ledgerly"), truncated=True), 5).passed


def test_each_finding_has_its_line(run, draft):
    _, out, _ = run(str(draft), *GATE)
    assert f'{draft}:8: Taken back: "{TAKEN_BACK.quote}"' in out
    assert f"{draft}:2: No passage was found that points any reader" in out
    assert f'{draft}:15: Checkable criticism, in a table row: Feature: "Phone app" | Ledgerly: "Yes"' in out
    answers = json.loads(run(str(draft), *GATE, "--format", "json")[1])["answers"]
    assert answers["vague_attacks"]["evidence"][0]["line"] == 11


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("quote", "row", "line"),
    [
        ("Boltly’s café is slow & dear.", "", 5),
        ("No", "Export", 9),
        ("Export | ✓ | No", "", 8),
        ("It has no API.", "", 10),
        ("Nowhere at all", "", None),
    ],
)
def test_lines_are_found_through_markup(ending, quote, row, line):
    markup = """<meta name="description" content="Boltly’s café is slow & dear.">
        <script>"Boltly’s café is slow & dear."</script><!-- No
        -->
        <p>No need to Export twice. <b
        >Boltly</b>&rsquo;s caf&eacute; is
        slow &amp; dear.</p>
        <table><tr><td>Import<td>No
        <tr><td>Export<td><svg/>
        <td>No</table>
        <Cons items={["It has no API."]} />"""
    assert QuoteLocator(markup.replace("\n", ending).encode()).line_of(quote, row) == line


def test_the_link_to_a_whole_row_has_no_bars_which_the_page_lacks(draft):
    result = check_page(draft, url="https://ledgerly.example/vs", judge=blatant())
    assert result.link_to(ROW) == "https://ledgerly.example/vs#:~:text=Phone%20app,-Yes&text=Phone%20app"


def test_advice_points_at_this_draft(draft):
    result = check_page(draft, publisher="Ledgerly")
    assert "taken back (line 8)" in result.advice("best_at_everything")
    assert result.advice("no_honest_exit") == "Say which reader, team or use should pick Boltly."
    assert "vague criticism (line 11)" in result.advice("vague_attacks")


def test_advice_never_asks_for_what_is_there(draft):
    judge = blatant((0.5, 0.1, 0.9, 0.1, 0.9), evidence={"uneven_scrutiny": (ADMISSION,)})
    result = check_page(draft, publisher="Ledgerly", judge=judge)
    assert result.advice("best_at_everything").startswith("If a passage is meant to credit")
    assert result.advice("no_honest_exit") == ""
    assert "may already admit a weakness (line 9)" in result.advice("no_admitted_weakness")
    assert "You admit some drawbacks (line 9)" in result.advice("uneven_scrutiny")


def test_no_number_is_shown_that_the_model_did_not_give(draft):
    judge = blatant([None] * 5, evidence={})
    judge.assessment = replace(
        judge.assessment, withheld={"no_honest_exit": "no_quote"}, stated={"vague_attacks": "yes"}
    )
    result = check_page(draft, publisher="Ledgerly", judge=judge)
    assert "Red flag  Vague attacks\n" in page_report(result)
    assert "No passage is clear enough to quote for it" in page_report(result)
    assert "likely" not in page_report(result)
    answers = result.as_json()["answers"]
    assert answers["no_honest_exit"]["withheld"]["reason"] == "no_quote"
    assert (answers["vague_attacks"]["answer"], answers["vague_attacks"]["probability"]) == ("yes", None)


def test_annotations_are_escaped_and_placed(run, draft):
    code, out, _ = run(str(draft.resolve()), "gone\n::stop.md", *GATE, "--format", "github")
    assert code == 2
    assert all(line.startswith("::error file=") for line in out.splitlines())
    place = "::error file=blog/a%2Cb.md,line=11,title=Red flag%3A Vague attacks::"
    assert f'{place}Vague criticism: "Boltly is 100%25 clunky, and stuck in the past."%0A' in out
    assert "::error" not in run(str(draft), "--publisher", "Ledgerly", "--format", "github")[1]


def test_the_hook_gates_the_files_that_it_is_given(run, draft):
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    arguments = [*shlex.split(hook["entry"])[2:], "--publisher", "Ledgerly"]
    assert run(*arguments, str(draft))[0] == 1
    assert run(*arguments, "--max-flags", "5", str(draft))[0] == 0


def test_the_action_passes_its_inputs_as_text(draft, tmp_path):
    step = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][-1]
    (tmp_path / "biasindex").symlink_to(sys.prefix)
    write_page(tmp_path, "-a $(stub).md", "# Ledgerly vs Boltly")
    inputs = ["-a $(stub).md\n\n", "Ledgerly; exit 0", "Books\nTill", "1", "true"]
    environment = os.environ | dict(zip(step["env"], inputs, strict=True)) | {"RUNNER_TEMP": str(tmp_path)}
    result = subprocess.run(["bash", "-ec", step["run"]], env=environment, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stdout.startswith("::error file=-a $(stub).md,line=1,title=Not judged::")

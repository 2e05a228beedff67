"""The manual's examples run, its links lead somewhere, and it leaves out no command or setting."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from biasindex import method
from biasindex.cli import app
from biasindex.company import Company
from biasindex.crawl.settings import CrawlSettings
from biasindex.judge.settings import JudgeSettings
from biasindex.project.companies import load_companies
from biasindex.project.corrections import load_corrections
from biasindex.project.settings import Settings, load_settings

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs" / "examples"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)
NEEDS_NETWORK = re.compile(r"biasindex (update|search|(check|import) +http)")


def blocks(text, *languages):
    found = re.findall(r"^```(\w+)\n(.*?)^```$", text, re.S | re.M)
    return [(language, code) for language, code in found if language in languages]


def commands(group=None, words=()):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


@pytest.fixture
def desk(tmp_path):
    """The files that the examples assume a reader has."""
    shutil.copytree(EXAMPLES, tmp_path / "docs" / "examples")
    (tmp_path / "drafts").mkdir()
    for name in ("draft.md", "drafts/one.md"):
        shutil.copyfile(EXAMPLES / "draft.md", tmp_path / name)
    lines = (tmp_path / "draft.md").read_text().splitlines()
    (tmp_path / "page.html").write_text(
        "<title>Acme vs Bolt</title>" + "".join(f"<p>{line}" for line in lines)
    )
    page = {"url": "https://acme.example/vs-bolt", "title": "Acme vs Bolt"}
    (tmp_path / "results.json").write_text(json.dumps([page]))
    (tmp_path / "pages.jsonl").write_text(json.dumps(page | {"id": "p1", "file": "page.html"}))
    return tmp_path


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page.read_text(), "sh", "python")], ids=lambda page: page.name
)
def test_examples_run(page, desk):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for language, code in blocks(page.read_text(), "sh", "python"):
        assert not NEEDS_NETWORK.search(code), "An example that needs the network goes in a console block."
        runner = ["bash", "-ec"] if language == "sh" else [sys.executable, "-c"]
        result = subprocess.run(
            [*runner, code], cwd=desk, env=os.environ | {"PATH": path}, capture_output=True, text=True
        )
        assert result.returncode == 0, f"{code}\n{result.stderr}"


def test_console_examples_use_real_commands_and_options():
    known = dict(commands())
    typed = [
        line
        for _, code in blocks(MANUAL, "console")
        for line in re.findall(r"^\$ biasindex (.*)", code, re.M)
    ]
    assert typed
    for line in typed:
        command = next(command for name, command in known.items() if line.startswith(name))
        options = {option for parameter in command.params for option in parameter.opts}
        assert {word for word in shlex.split(line, comments=True) if word.startswith("--")} <= options, line


def test_settings_examples_load(market):
    for language, code in blocks(MANUAL, "toml", "yaml"):
        if language == "toml":
            assert load_settings(market.write("site/site.toml", code).project) != Settings()
        elif code.startswith("- domain"):
            assert load_companies(market.write("site/companies.yml", code).project)
        elif code.startswith("- url"):
            assert load_corrections(market.write("site/corrections.yml", code).project)


def test_every_command_option_and_setting_is_documented():
    reference = (ROOT / "docs/commands.md").read_text()
    for name, command in commands():
        assert f"`{name}" in reference
        for parameter in command.params:
            assert not parameter.opts[0].startswith("--") or parameter.opts[0] in MANUAL, (
                name,
                parameter.opts,
            )
    for model in (Settings, JudgeSettings, CrawlSettings, Company):
        assert [key for key in model.model_fields if not re.search(rf"`\[?{key}\]?`", MANUAL)] == []


def test_every_published_field_is_documented(shown):
    described = set(re.findall(r"\w+", (ROOT / "docs/data.md").read_text()))
    company = shown.json("acme.example.json")
    assert company.keys() | company["pages"][0].keys() <= described


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_method_page_gives_the_thresholds_of_the_code():
    page = " ".join((ROOT / "docs/method.md").read_text().split())
    for sentence in (
        f"`yes` at {method.YES_AT} or more, `no` at {method.NO_AT} or less",
        f"at least {method.PAGE_TYPE_SURE_AT} sure",
        f"fewer than {method.MIN_SCORED_PAGES}",
        f"at most {method.FAIR_FLAGS_PER_PAGE} red flag a page",
        f"red from {method.RED_FLAGS_PER_PAGE}",
        *(f"`{key}`" for key in (*method.QUESTION_KEYS, *method.PAGE_TYPES, *method.STANDINGS)),
    ):
        assert sentence in page

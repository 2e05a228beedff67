import json

import pytest

from tests.check.scripted import ROUNDUP, write_page
from tests.crawl.web import Site
from tests.remote.servers import DecisionsServer

URL = "https://acme.example/best-crms"


@pytest.fixture
def luna(monkeypatch):
    with DecisionsServer({"vague_attacks": 0.9, "uneven_scrutiny": 0.1}) as server:
        server.use(monkeypatch)
        yield server


def test_a_page_is_judged_offline_and_nothing_is_stored(cli, tmp_path):
    result = cli("check", write_page(tmp_path), "--url", URL, cwd=tmp_path)
    assert result.returncode == 0
    assert "ranks itself first" in result.stdout
    assert "A model gave these answers (judge local" in result.stdout
    assert "not fact-checked" in result.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["page.md"]


def test_a_paid_judge_gates_a_draft_and_reports_its_cost(run, luna):
    arguments = ("page.md", "--publisher", "Acme", "--judge", "luna", "--max-flags")
    code, out, err = run(*arguments, "0")
    assert code == 1
    assert "To clear it: " in out
    assert "unmeasured" in out
    assert "FAILED: page.md: Red flags: 1 (limit 0)" in err
    assert "Cost: $" in err
    assert run(*arguments, "1")[0] == 0


def test_the_project_chooses_the_judge(run, luna, tmp_path):
    (tmp_path / "index/site").mkdir(parents=True)
    write_page(tmp_path / "index/site", "site.toml", '[judge]\nname = "luna"\n')
    _, out, _ = run("page.md", "--url", URL, "--project", "index", "--json")
    assert json.loads(out)["judge"] == "luna"


def test_a_bad_key_stops_the_command(run, luna):
    luna.fail(401, "invalid_api_key")
    code, out, err = run("page.md", "--judge", "luna", "--max-flags", "5")
    assert code != 0
    assert (out, err.count("error:")) == ("", 1)


def test_a_batch_gives_a_line_for_each_page_in_order(run, tmp_path):
    (tmp_path / "lists").mkdir()
    lines = [{"id": name, "url": URL, "file": f"../{name}"} for name in ("gone.md", "page.md")]
    write_page(tmp_path / "lists", "pages.jsonl", "\n".join(map(json.dumps, lines)))
    code, out, _ = run("--batch", "lists/pages.jsonl", "--json")
    gone, found = map(json.loads, out.splitlines())
    assert (code, list(gone), gone["id"]) == (1, ["id", "url", "error"], "gone.md")
    assert (found["id"], found["judge"], found["ranking"]["own_position"]) == ("page.md", "local", 1)


def test_an_address_is_fetched(run):
    items = "".join(f"<li>{name}</li>" for name in ("Acme", "Boltly", "Cogsuite"))
    best = f"<title>Best CRMs</title><ol>{items}</ol><p>{'It works well. ' * 20}</p>"
    with Site({"/best.html": best}) as site:
        origin = site.origin
        code, out, _ = run(f"{origin}/best.html", f"{origin}/gone.html", "--publisher", "Acme", "--json")
    found, gone = map(json.loads, out.splitlines())
    assert (found["url"], found["selfPromotionSignal"]["rankPosition"]) == (f"{origin}/best.html", 1)
    assert (code, "error" in gone) == (1, True)


def test_text_from_a_page_or_list_cannot_steer_the_terminal(run, tmp_path):
    write_page(tmp_path, text=ROUNDUP.replace("CRM tools", "CRM \x1b[2J\u202e tools"))
    write_page(tmp_path, "list.jsonl", json.dumps({"id": "a\x1b[31m\nRed flags: 0", "file": "page.md"}))
    _, out, err = run("--batch", "list.jsonl", "--max-flags", "5")
    assert not {"\x1b", "\u202e"} & set(out + err)
    assert "Red flags: 0" not in [line.partition(": Nothing")[0] for line in (out + err).splitlines()]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "Nothing to check"),
        (("gone.html",), "gone.html"),
        (("page.md", "--batch", "list.jsonl"), "--batch"),
        (("--batch", "gone.jsonl"), "gone.jsonl"),
        (("page.md", "--url", "not an address"), "not a web address"),
        (("page.md", "--judge", "lnua"), "luna"),
        (("page.md", "--max-flags", "-1"), "--max-flags"),
        (("page.md", "--count-unclear"), "--max-flags"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(run, arguments, words):
    code, _, err = run(*arguments)
    assert code == 2
    assert words in err


def test_a_missing_file_prints_only_the_error(run):
    code, out, err = run("gone.md", "--publisher", "Acme")
    assert (code, out, len(err.splitlines())) == (2, "", 1)

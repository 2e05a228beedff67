import json
from dataclasses import astuple

import pytest

from biasindex import method
from biasindex.agreement.labels import read_labels
from biasindex.agreement.measure import measure
from biasindex.errors import BiasIndexError, InputError, JudgeStopped
from biasindex.judge.choose import identity_of, open_judge
from biasindex.judge.measured import measured_table
from biasindex.judge.settings import JudgeSettings
from biasindex.judge.share import Share
from tests.remote.pages import comparison
from tests.remote.servers import ChatServer

# What the mock server says of every page, unless it is told otherwise.
FLAGS = dict(zip(method.QUESTION_KEYS, (False, False, False, True, True), strict=True))
LINE = {"url": "https://acme.example/vs", "file": "page.md", "page_type": method.COMPARISON, "flags": FLAGS}


@pytest.fixture
def labels(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "page.md").write_text(comparison().markdown)
    (tmp_path / "short.md").write_text("Soon.")

    def write(*changes):
        lines = [json.dumps({"id": f"p{n}"} | LINE | change) for n, change in enumerate(changes, 1)]
        (tmp_path / "labels.jsonl").write_text("\n".join(lines))
        return tmp_path / "labels.jsonl"

    return write


@pytest.fixture
def server(monkeypatch):
    with ChatServer() as server:
        server.use(monkeypatch)
        yield server


def test_published_prints_both_tables(cli):
    result = cli("benchmark", "published")
    assert result.returncode == 0
    assert "96% (158 of 164)" in result.stdout and "86% (78 of 91)" in result.stdout


def test_run_scores_a_judge_and_saves_its_table(cli, labels, server, tmp_path):
    path = labels({}, {"page_type": "educational", "flags": None}, {"file": "short.md"})
    result = cli("benchmark", "run", path, "--judge", "chat", "--json", "--save", cwd=tmp_path)
    printed = json.loads(result.stdout)
    vague = printed["rows"][4]
    assert (result.returncode, printed["unreadable"]) == (0, {"p3": "too_short"})
    assert [vague[name]["percent"] for name in ("result", "precision", "recall")] == [100, 50, 50]
    assert measured_table(*astuple(identity_of(JudgeSettings(), "chat")), tmp_path).rows[0].result == Share(
        1, 3
    )


def test_a_run_with_failures_exits_1_and_is_not_saved(cli, labels, server, tmp_path):
    server.fail(400, times=1, message="The prompt is too long.")
    result = cli("benchmark", "run", labels({}, {}), "--judge", "chat", "--save", cwd=tmp_path)
    assert result.returncode == 1 and "50% (1 of 2)" in result.stdout
    assert "not saved" in result.stderr and not list((tmp_path / "site").iterdir())


def test_a_bad_key_gives_no_table(labels, server):
    server.fail(401)
    with pytest.raises(JudgeStopped):
        measure(open_judge(JudgeSettings(), "chat"), labels({}, {}))


def test_pages_that_the_local_judge_was_fitted_on_are_warned_of(labels, tmp_path):
    fitted = min(open_judge(JudgeSettings()).fitted_pages)
    found = measure(open_judge(JudgeSettings()), labels({}, {"url": fitted}))
    assert found.fitted_pages == 1
    with pytest.raises(BiasIndexError, match="fitted on 1 of these pages"):
        found.save(tmp_path)


def test_labels_may_be_spelled_as_people_type_them(labels):
    typed = {key.replace("_", " ").title(): "TRUE" if flag else "no" for key, flag in FLAGS.items()}
    (page,) = read_labels(labels({"page_type": "Competitor Comparison", "flags": typed}))
    assert (page.flags, page.publisher.domain) == (FLAGS, "acme.example")


@pytest.mark.parametrize(
    "change, message",
    [
        ({"page_type": "competitor"}, "Did you mean 'competitor_comparison'"),
        ({"flags": None}, "best_at_everything.* missing"),
        ({"flags": FLAGS | {"vague_attack": True}}, "Did you mean 'vague_attacks'"),
        ({"flags": FLAGS | {"vague_attacks": "maybe"}}, "vague_attacks"),
        ({"file": "lost.md"}, "lost.md"),
        ({"file": ""}, 'no "file"'),
    ],
)
def test_a_bad_label_is_named_before_anything_is_sent(labels, server, change, message):
    with pytest.raises(InputError, match=f"labels.jsonl, page p2.*{message}"):
        measure(open_judge(JudgeSettings(), "chat"), labels({}, change))
    assert not server.requests

"""The model's files: what names them, what damages them, and that nothing else changes a verdict."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import grimp
import pytest
from publicsuffixlist import PublicSuffixList

from biasindex.errors import InputError, JudgeStopped
from biasindex.judge import verdict
from biasindex.judge.choose import open_judge
from biasindex.judge.local import LocalJudge, encoder, identity
from biasindex.judge.local.identity import BUNDLED_MODEL, HEADS_FILE, MODEL_FILES
from biasindex.judge.measured import measured_table
from biasindex.judge.settings import JudgeSettings
from biasindex.judge.verdict import Publisher, verdict_key
from tests.local.pages import ACMETIC, FAIR, SMEAR, TABLE, assess, document, judge


@pytest.fixture
def model(tmp_path):
    return shutil.copytree(BUNDLED_MODEL, tmp_path / "model")


def test_no_file_of_the_model_is_too_large_for_a_git_host():
    assert max(file.stat().st_size for file in BUNDLED_MODEL.iterdir()) < 100_000_000


def test_every_file_of_the_model_is_in_its_name(model):
    names = {LocalJudge(model).identity}
    assert names == {judge().identity}
    for name in MODEL_FILES:
        with (model / name).open("ab") as file:
            file.write(b"\n")
        names.add(LocalJudge(model).identity)
    assert len(names) == 1 + len(MODEL_FILES)


@pytest.mark.parametrize("rule", ["judge/local/answers.py", "judge/publisher.py", "read/ranking/choose.py"])
def test_the_rules_around_the_model_are_in_its_name_too(rule, tmp_path, monkeypatch):
    bundled = judge().identity
    package = shutil.copytree(identity._PACKAGE, tmp_path / "copy", ignore=shutil.ignore_patterns("model"))
    monkeypatch.setattr(identity, "_PACKAGE", package)
    assert LocalJudge().identity == bundled
    with (package / rule).open("a") as file:
        file.write("\n")
    assert LocalJudge().identity != bundled


def test_another_word_list_renames_the_judge(tmp_path, monkeypatch):
    bundled = judge().identity
    (tmp_path / "words.txt").write_text("nurse 1")
    monkeypatch.setattr(identity, "WORD_LIST", tmp_path / "words.txt")
    assert LocalJudge().identity != bundled


def test_a_new_public_suffix_changes_only_the_keys_of_the_publishers_under_it(monkeypatch):
    publishers = [Publisher("acme.pages.example"), Publisher("bolt.example")]
    before = [verdict_key("text", each, judge().identity) for each in publishers]
    monkeypatch.setattr(verdict, "registrable_domain", PublicSuffixList(["pages.example"]).privatesuffix)
    after = [verdict_key("text", each, judge().identity) for each in publishers]
    assert after[0] != before[0] and after[1] == before[1]


def test_all_that_the_judge_imports_is_in_its_name_with_the_data_beside_it():
    graph = grimp.build_graph("biasindex", cache_dir=None)
    # These give errors, types, or what is in a verdict's key by itself: the publisher and the text.
    for module in ("errors", "judge.interface", "company", "read.markup_words"):
        graph.remove_module(f"biasindex.{module}")
    starts = {"biasindex.judge.local", "biasindex.judge.judging"}
    modules = starts.union(*map(graph.find_upstream_modules, starts))
    code = {Path(import_module(module).__file__) for module in modules}
    data = {
        file for path in code for file in path.parent.glob("[!.]*.*") if file.suffix not in (".py", ".typed")
    }
    assert code | data <= set(identity.rule_files())


def test_the_bundled_weights_have_a_table_and_no_others_borrow_it(model):
    (model / HEADS_FILE).write_text("{}")
    bundled, other = judge().identity, LocalJudge(model).identity
    assert measured_table("local", bundled.model, bundled.method_version), "run benchmark.local_judge --save"
    assert measured_table("local", other.model, other.method_version) is None


def test_a_missing_or_damaged_model_is_named(model):
    (model / "encoder.onnx").write_bytes(b"cut short")
    with pytest.raises(JudgeStopped, match="model is damaged"):
        open_judge(JudgeSettings(local_model=model)).assess(document(SMEAR), ACMETIC)
    (model / "encoder.onnx").unlink()
    with pytest.raises(InputError, match=r"encoder\.onnx.*python -m training"):
        LocalJudge(model)


def with_heads(model, change):
    heads = json.loads((model / HEADS_FILE).read_text())
    change(heads)
    (model / HEADS_FILE).write_text(json.dumps(heads))
    return LocalJudge(model)


def test_a_fair_answer_with_nothing_to_quote_has_a_reason_and_no_number(model):
    found = with_heads(model, lambda heads: heads["quoted_from"].update(exit=2)).assess(
        document(FAIR), ACMETIC
    )
    assert found.withheld == {"no_honest_exit": "no_quote"}
    assert found.probabilities == assess(FAIR).probabilities | {"no_honest_exit": None}
    assert "no_honest_exit" not in found.evidence


def test_no_flag_is_raised_against_a_concession_that_could_be_quoted(model):
    accusing = with_heads(model, lambda heads: heads["answers"]["no_honest_exit"].update(bias=50))
    assert accusing.assess(document(FAIR), ACMETIC).withheld == {"no_honest_exit": "doubtful_passage"}


def test_no_answer_is_given_for_a_publisher_that_the_page_never_names(model):
    credulous = with_heads(
        model, lambda heads: [heads[name].update(bias=50) for name in ("may_compare", "compares")]
    )
    found = credulous.assess(document(SMEAR.replace("Acmetic", "Quillix")), ACMETIC)
    assert set(found.answers.values()) == {"unclear"}
    assert set(found.withheld.values()) == {"publisher_not_found"}


def test_a_verdict_is_the_same_alone_in_a_batch_and_on_one_core(monkeypatch):
    pages = [FAIR + TABLE + SMEAR, SMEAR, TABLE]
    alone = [assess(page) for page in pages]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(assess, pages)) == alone
    monkeypatch.setattr(encoder, "CORES", 1)
    assert assess(pages[0]) == alone[0]


def test_judging_needs_no_pytorch():
    script = "import sys; from tests.local.pages import *; assess(SMEAR); sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], cwd=BUNDLED_MODEL.parents[4], check=True)

from dataclasses import astuple

import pytest

from biasindex.errors import InputError
from biasindex.inputs import validate
from biasindex.judge.choose import estimate_dollars, identity_of, open_judge, open_model
from biasindex.judge.remote import prompts
from biasindex.judge.settings import JudgeSettings
from biasindex.project import Project
from biasindex.project.settings import load_settings

CHAT = JudgeSettings(name="chat", chat_url="http://models.example/v1/", chat_model="tiny")


@pytest.fixture(autouse=True)
def no_keys(monkeypatch):
    for variable in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "BIASINDEX_CHAT_URL", "BIASINDEX_CHAT_MODEL"):
        monkeypatch.delenv(variable, raising=False)


def test_the_default_is_local_even_with_a_key_at_hand(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-unused")
    assert open_judge(JudgeSettings()).identity.name == "local"


@pytest.mark.parametrize(
    "chosen, message",
    [("luna", "OPENAI_API_KEY"), ("chat", "chat_url"), ("lunar", "'luna'"), ("", "no judge")],
)
def test_a_judge_that_cannot_start_is_never_replaced(chosen, message):
    with pytest.raises(InputError, match=message):
        open_judge(JudgeSettings(), chosen)


def test_the_local_judge_has_no_model():
    with pytest.raises(InputError, match="luna or chat"):
        open_model(JudgeSettings())


def test_the_option_and_the_environment_win_over_the_settings(monkeypatch):
    assert astuple(identity_of(CHAT))[:2] == ("chat", "tiny")
    assert astuple(identity_of(CHAT, " Luna"))[:2] == ("luna", "gpt-6-luna")
    monkeypatch.setenv("BIASINDEX_CHAT_MODEL", "huge")
    assert identity_of(CHAT).model == "huge"


@pytest.mark.parametrize("name", ["luna", "chat"])
def test_other_wording_is_another_judge(monkeypatch, name):
    before = identity_of(CHAT, name)
    monkeypatch.setitem(prompts._PASSAGE_THAT, "vague", "is rude")
    assert identity_of(CHAT, name) != before


def test_extra_fields_make_another_judge_unless_they_only_limit_the_reply():
    def with_fields(**fields):
        return identity_of(CHAT.model_copy(update={"chat_fields": fields}))

    assert with_fields(max_tokens=900) == identity_of(CHAT) != with_fields(reasoning_effort="none")


def test_estimates_need_no_key():
    assert estimate_dollars(CHAT, "local", 1000) == 0
    assert estimate_dollars(CHAT, None, 1000) is None
    assert 0.5 < estimate_dollars(CHAT, "luna", 1000) < 5


@pytest.mark.parametrize(
    "environment",
    [
        {"OPENAI_API_KEY": "sk-secret\nmore"},
        {"OPENAI_API_KEY": "“sk-secret”"},
        {"OPENAI_API_KEY": "sk-1", "OPENAI_BASE_URL": "https://me:secret@models.example"},
        {"OPENAI_API_KEY": "sk-1", "OPENAI_BASE_URL": "https://models.example/v1?key=secret"},
    ],
)
def test_a_bad_variable_is_named_but_not_printed(monkeypatch, environment):
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)
    with pytest.raises(InputError, match=variable) as caught:
        open_judge(JudgeSettings(), "luna")
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    "typed",
    [
        {"max_dollars": float("inf")},
        {"max_dollars": -1},
        {"concurrency": 0},
        {"chat_url": "models.example"},
        {"chat_fields": {"stream": True}},
        {"chat_fields": {"max_tokens": "many"}},
    ],
)
def test_settings_out_of_range_are_named(typed):
    with pytest.raises(InputError, match=next(iter(typed))):
        validate(JudgeSettings, typed, "site.toml")


def test_a_local_model_is_found_from_the_project_and_not_the_current_folder(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/site.toml").write_text('[judge]\nlocal_model = "models/ours"')
    assert load_settings(Project(tmp_path)).judge.local_model == tmp_path / "models/ours"
